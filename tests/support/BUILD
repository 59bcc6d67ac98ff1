load("//bazel:rules.bzl", "philox_library")

package(
    default_testonly = True,
    default_visibility = [
        "//examples:__subpackages__",
        "//tests:__subpackages__",
    ],
)

philox_library(
    name = "blocks",
    hdrs = ["blocks.h"],
    deps = ["//philox"],
)

philox_library(
    name = "cases",
    srcs = ["cases.cc"],
    hdrs = ["cases.h"],
    copts = ["-DPHILOX_FORCE_INLINE=inline"],  # It compiles far faster.
    deps = [
        "//conformance",
        "//kernels",
        "//text",
    ],
)

philox_library(
    name = "backend",
    hdrs = ["backend.h"],
    deps = [
        "//kernels",
        "@googletest",
    ],
)

philox_library(
    name = "cpu_backends",
    srcs = ["cpu_backends.cc"],
    deps = [
        ":backend",
        "//kernels:cpu",
    ],
)

philox_library(
    name = "skip",
    hdrs = ["skip.h"],
    deps = ["@googletest"],
)

philox_library(
    name = "gpu",
    hdrs = ["gpu.h"],
    deps = [
        ":skip",
        "//kernels:cuda",
        "@googletest",
    ],
)

philox_library(
    name = "cuda_backends",
    srcs = ["cuda_backends.cc"],
    deps = [
        ":backend",
        ":gpu",
    ],
)
