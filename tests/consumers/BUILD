load("@rules_cc//cc:defs.bzl", "cc_binary")

cc_binary(
    name = "main",
    srcs = ["main.cc"],
    copts = ["-std=c++17"],
    deps = [
        "@philox//:cpu",
        "@philox//:state_io",
    ],
)
