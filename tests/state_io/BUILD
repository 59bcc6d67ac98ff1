load("//bazel:rules.bzl", "philox_binary", "philox_library", "philox_test")

package(default_testonly = True)

philox_library(
    name = "scratch",
    hdrs = ["scratch.h"],
    visibility = ["//tests/cli:__pkg__"],
    deps = ["@googletest"],
)

philox_library(
    name = "seal",
    hdrs = ["seal.h"],
    deps = [
        "//state_io",
        "@philox_xxhash",
    ],
)

philox_test(
    name = "state_io_test",
    srcs = [
        "checkpoint_test.cc",
        "encoding_test.cc",
        "file_system_test.cc",
        "mock_file_system.cc",
        "mock_file_system.h",
        "saving_test.cc",
        "writers.h",
    ],
    data = ["//tests/data"],
    # Sends these calls to mock_file_system.cc.
    linkopts = ["-Wl,--wrap=flock,--wrap=fcntl,--wrap=fsync"],
    deps = [
        ":scratch",
        ":seal",
        "//state_io",
        "//tests/support:blocks",
    ],
)

# Every build compiles this, and only --config=fuzz can link it.
philox_library(
    name = "fuzz_target",
    srcs = ["fuzzer.cc"],
    deps = [":seal"],
    alwayslink = True,
)

philox_binary(
    name = "fuzzer",
    linkopts = ["-fsanitize=fuzzer"],
    tags = ["manual"],
    deps = [":fuzz_target"],
)
