load("//bazel:rules.bzl", "philox_library")

philox_library(
    name = "cpu",
    srcs = glob(["*.cc"]),
    # Highway has simd.cc include itself, once for each instruction set.
    hdrs = glob(["*.h"]) + ["simd.cc"],
    copts = ["-ffp-contract=off"],
    include_prefix = "philox/kernels/cpu",
    visibility = ["//visibility:public"],
    deps = [
        "//kernels",
        "@philox_highway",
    ],
)
