load("//bazel:rules.bzl", "philox_test")

philox_test(
    name = "cuda_test",
    srcs = glob([
        "*_test.cc",
        "*_test.cu",
    ]),
    deps = [
        "//kernels:cpu",
        "//state_io",
        "//tests/distributions:histogram",
        "//tests/fill:own_distributions",
        "//tests/fill:random_argmax",
        "//tests/fill:suite",
        "//tests/support:cuda_backends",
    ],
)
