load("//bazel:rules.bzl", "philox_library")

# Numbers, shapes and arguments as people type them.
philox_library(
    name = "text",
    srcs = glob(["*.cc"]) + ["ambiguity.h"],
    hdrs = [
        "job.h",
        "parse.h",
    ],
    visibility = ["//:__subpackages__"],
    deps = [
        "//kernels:cpu",
        "//state_io",
    ],
)
