load("//bazel:rules.bzl", "philox_library")

# Views, windows, checks and host states: what the CPU and CUDA fills share.
philox_library(
    name = "kernels",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    include_prefix = "philox/kernels",
    linkopts = ["-pthread"],
    visibility = ["//visibility:public"],
    deps = ["//philox"],
)
