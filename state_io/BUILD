load("//bazel:rules.bzl", "philox_library")

philox_library(
    name = "state_io",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    include_prefix = "philox/state_io",
    visibility = ["//visibility:public"],
    deps = [
        "//philox",
        "@philox_xxhash",
    ],
)
