load("//bazel:rules.bzl", "philox_test")

philox_test(
    name = "parse_test",
    srcs = ["parse_test.cc"],
    deps = [
        "//tests/support:backend",
        "//text",
    ],
)
