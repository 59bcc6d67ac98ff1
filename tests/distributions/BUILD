load("//bazel:rules.bzl", "philox_library", "philox_test")

philox_library(
    name = "histogram",
    testonly = True,
    srcs = [
        "cdfs.cc",
        "cdfs.h",
        "histogram.cc",
        "laws.cc",
    ],
    hdrs = ["histogram.h"],
    visibility = ["//tests/cuda:__pkg__"],
    deps = ["//tests/support:cases"],
)

philox_test(
    name = "distributions_test",
    srcs = glob(["*_test.cc"]),
    deps = [
        ":histogram",
        "//kernels:cpu",
        "//tests/support:backend",
        "//tests/support:blocks",
    ],
)
