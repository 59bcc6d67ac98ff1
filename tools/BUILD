load("@rules_shell//shell:sh_test.bzl", "sh_test")
load("//bazel:rules.bzl", "philox_binary")

philox_binary(
    name = "interleave",
    srcs = ["interleave.cc"],
    deps = ["//philox"],
)

philox_binary(
    name = "generate",
    srcs = ["generate.cc"],
    deps = ["//kernels"],
)

sh_test(
    name = "generated_files_test",
    srcs = [":generate"],
    args = ["--check"],
    data = [
        "//:docs/distributions.md",
        "//python:philox/_generated.py",
    ],
)
