load("//bazel:rules.bzl", "philox_binary")

philox_binary(
    name = "interleave",
    srcs = ["interleave.cc"],
    deps = ["//philox"],
)
