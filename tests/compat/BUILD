load("//bazel:rules.bzl", "philox_library", "philox_test")

package(default_testonly = True)

philox_library(
    name = "support",
    hdrs = glob(["*.h"]),
    data = ["//tests/data"],
    deps = ["//philox"],
)

philox_library(
    name = "tensorflow_suite",
    srcs = ["tensorflow_suite.cc"],
    deps = [
        ":support",
        "//tests/support:backend",
        "//tests/support:blocks",
        "//tests/support:cases",
        "//text",
    ],
    alwayslink = True,
)

philox_test(
    name = "cpu_test",
    srcs = glob(["*_test.cc"]),
    deps = [
        ":support",
        ":tensorflow_suite",
        "//tests/support:cpu_backends",
    ],
)

philox_test(
    name = "cuda_test",
    srcs = ["curand_live_test.cu"],
    deps = [
        ":support",
        ":tensorflow_suite",
        "//tests/support:backend",
        "//tests/support:cuda_backends",
        "//tests/support:gpu",
    ],
)
