load("//bazel:rules.bzl", "philox_test")

philox_test(
    name = "command_test",
    srcs = [
        "fill_test.cc",
        "run.cc",
        "run.h",
        "state_commands_test.cc",
    ],
    data = ["//cli:philox"],
    linkopts = ["-lutil"],
    deps = [
        "//kernels",
        "//state_io",
        "//tests/state_io:scratch",
        "//tests/support:blocks",
        "//tests/support:cases",
        "//tests/support:skip",
        "@philox_xxhash",
    ],
)
