load("//bazel:rules.bzl", "if_cuda", "philox_binary", "philox_library")

philox_library(
    name = "device",
    srcs = ["cpu_device.cc"],
    hdrs = ["device.h"],
    deps = ["//kernels/cpu"],
)

philox_library(
    name = "cuda_device",
    srcs = ["cuda_device.cc"],
    deps = [
        ":device",
        "//kernels/cuda",
    ],
)

philox_library(
    name = "no_cuda_device",
    srcs = ["no_cuda_device.cc"],
    deps = [":device"],
)

philox_library(
    name = "parse",
    srcs = ["parse.cc"],
    hdrs = ["parse.h"],
    visibility = [
        "//benchmarks:__pkg__",
        "//tests:__subpackages__",
    ],
    deps = [
        "//kernels",
        "//state_io",
    ],
)

philox_library(
    name = "commands",
    srcs = [
        "fill_command.cc",
        "interrupt.cc",
        "npy.cc",
        "npy.h",
        "progress.cc",
        "progress.h",
        "seed_command.cc",
        "show_command.cc",
        "skip_command.cc",
        "split_command.cc",
        "state_file.cc",
        "state_file.h",
        "stream_command.cc",
    ],
    hdrs = [
        "commands.h",
        "interrupt.h",
    ],
    deps = [
        ":device",
        ":parse",
        "//state_io",
        "@philox_cli11",
        "@philox_xxhash",
    ],
)

philox_binary(
    name = "philox",
    srcs = ["main.cc"],
    visibility = ["//visibility:public"],
    deps = [":commands"] + if_cuda(
        [":cuda_device"],
        otherwise = [":no_cuda_device"],
    ),
)
