load("//bazel:rules.bzl", "if_cuda", "philox_binary", "philox_library")

philox_library(
    name = "binding",
    srcs = glob(
        ["binding/*.cc"],
        exclude = ["binding/*cuda.cc"],
    ) + glob(["binding/*.h"]),
    hdrs = ["binding/cuda.h"],
    copts = ["-fvisibility=hidden"],
    deps = [
        "//kernels/cpu",
        "//state_io",
        "@philox_python//:nanobind",
        "@philox_python//:numpy",
    ],
    alwayslink = True,
)

philox_library(
    name = "cuda",
    srcs = ["binding/cuda.cc"],
    copts = ["-fvisibility=hidden"],
    deps = [
        ":binding",
        "//kernels/cuda",
    ],
    alwayslink = True,
)

philox_library(
    name = "no_cuda",
    srcs = ["binding/no_cuda.cc"],
    copts = ["-fvisibility=hidden"],
    deps = [":binding"],
    alwayslink = True,
)

philox_binary(
    name = "philox/_core.so",
    linkshared = True,
    deps = if_cuda(
        [":cuda"],
        otherwise = [":no_cuda"],
    ),
)

# The package, importable with python/ on PYTHONPATH. The wheel is CMake's.
filegroup(
    name = "python",
    srcs = glob([
        "philox/**/*.py",
        "philox/*.pyi",
    ]) + [":philox/_core.so"],
    visibility = ["//visibility:public"],
)
