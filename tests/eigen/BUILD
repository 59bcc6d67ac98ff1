load("//bazel:rules.bzl", "philox_test")

philox_test(
    name = "eigen_test",
    srcs = ["eigen_test.cc"],
    deps = [
        "//philox",
        "@eigen",
    ],
)

philox_test(
    name = "eigen_gpu_test",
    srcs = ["eigen_gpu_test.cu"],
    # Eigen needs the first flag, and its own headers draw warnings.
    nvcc_flags = [
        "--expt-relaxed-constexpr",
        "-w",
    ],
    deps = [
        "//tests/support:gpu",
        "@eigen",
    ],
)
