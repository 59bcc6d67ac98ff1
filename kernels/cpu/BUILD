load("//bazel:rules.bzl", "philox_library")

philox_library(
    name = "cpu",
    srcs = glob(["*.cc"]),
    # Highway has simd.cc include itself, once for each instruction set.
    hdrs = glob(["*.h"]) + ["simd.cc"],
    copts = [
        "-ffp-contract=off",
        # A frame larger than a guard page could otherwise step over it.
        "-fstack-clash-protection",
    ],
    include_prefix = "philox/kernels/cpu",
    linkopts = ["-ldl"],
    visibility = ["//visibility:public"],
    deps = [
        "//kernels",
        "@philox_highway",
    ],
)
