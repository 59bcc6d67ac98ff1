load("//bazel:rules.bzl", "philox_binary")

philox_binary(
    name = "philox",
    srcs = glob([
        "*.cc",
        "*.h",
    ]),
    visibility = ["//visibility:public"],
    deps = [
        "//conformance",
        "//kernels:run",
        "//state_io",
        "//text",
        "@philox_cli11",
    ],
)
