load("//bazel:rules.bzl", "philox_library", "philox_test")

# Test bodies that every back end must pass.
philox_library(
    name = "suite",
    testonly = True,
    srcs = glob(["*_suite.cc"]) + [
        "op_test.h",
        "strided_array.h",
    ],
    visibility = ["//tests/cuda:__pkg__"],
    deps = [
        "//tests/support:backend",
        "//tests/support:blocks",
        "//tests/support:cases",
    ],
    alwayslink = True,
)

philox_test(
    name = "suite_on_cpu_test",
    deps = [
        ":suite",
        "//tests/support:cpu_backends",
    ],
)

philox_test(
    name = "cpu_test",
    srcs = glob(["*_test.cc"]),
    copts = ["-fopenmp"],
    linkopts = ["-fopenmp"],
    deps = [
        ":own_distributions",
        ":random_argmax",
        "//kernels:cpu",
        "//tests/support:backend",
        "//tests/support:blocks",
        "//tests/support:cases",
        "//tests/support:cpu_backends",
    ],
)

philox_library(
    name = "random_argmax",
    testonly = True,
    srcs = ["random_argmax.cc"],
    hdrs = ["random_argmax.h"],
    visibility = ["//tests/cuda:__pkg__"],
    deps = ["//tests/support:backend"],
)

philox_library(
    name = "own_distributions",
    testonly = True,
    hdrs = ["own_distributions.h"],
    visibility = ["//tests/cuda:__pkg__"],
    deps = ["//philox"],
)
