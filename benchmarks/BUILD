load("//bazel:rules.bzl", "philox_binary", "philox_library")

philox_library(
    name = "rows",
    srcs = ["rows.cc"],
    hdrs = ["rows.h"],
    deps = [
        "//kernels:cpu",
        "//text",
        "@benchmark",
    ],
)

philox_binary(
    name = "cpu",
    srcs = [
        "cpu.cc",
        "cpu_peers.cc",
        "cpu_timing.h",
    ],
    deps = [
        ":rows",
        "//kernels:cpu",
    ],
)

# oneMKL is not set up for you: see docs/speed.md.
philox_binary(
    name = "cpu_mkl",
    srcs = [
        "cpu_mkl.cc",
        "cpu_timing.h",
    ],
    tags = ["manual"],
    deps = [
        ":rows",
        "@mkl",
    ],
)

philox_library(
    name = "cuda_timing",
    hdrs = ["cuda_timing.h"],
    deps = [
        ":rows",
        "//kernels:cuda",
    ],
)

philox_binary(
    name = "cuda",
    srcs = [
        "cuda.cc",
        "cuda_lattice.cu",
        "cuda_peers.cu",
    ],
    deps = [
        ":cuda_timing",
        "@philox_cuda//:curand",
    ],
)
