load("//bazel:rules.bzl", "philox_binary", "philox_library", "philox_test")

philox_library(
    name = "accuracy",
    testonly = True,
    hdrs = ["accuracy.h"],
    deps = ["//philox"],
)

philox_test(
    name = "core_test",
    srcs = glob(["*_test.cc"]),
    # Forced inlining of every distribution would take minutes to compile.
    copts = ["-DPHILOX_FORCE_INLINE=inline"],
    data = ["//tests/data"],
    deps = [
        ":accuracy",
        "//philox",
        "//tests/support:blocks",
    ],
)

# Takes minutes, so it is run by hand when the math changes.
philox_binary(
    name = "float32_sweep",
    testonly = True,
    srcs = ["float32_sweep.cc"],
    deps = [":accuracy"],
)
