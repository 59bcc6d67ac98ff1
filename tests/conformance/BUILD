load("//bazel:rules.bzl", "philox_test")

philox_test(
    name = "digests_test",
    srcs = ["digests_test.cc"],
    deps = [
        "//conformance",
        "//kernels:run",
        "//tests/support:skip",
    ],
)
