load("//bazel:rules.bzl", "if_cuda", "philox_binary", "philox_library")

package(default_visibility = [
    "//benchmarks:__pkg__",
    "//tests:__subpackages__",
])

exports_files(["digests.txt"])

philox_library(
    name = "parse",
    srcs = [
        "ambiguity.cc",
        "ambiguity.h",
        "parse.cc",
    ],
    hdrs = ["parse.h"],
    deps = [
        "//kernels",
        "//state_io",
    ],
)

philox_library(
    name = "recipe",
    srcs = ["recipe.cc"],
    hdrs = ["recipe.h"],
    deps = [":parse"],
)

philox_library(
    name = "device",
    srcs = ["cpu_device.cc"],
    hdrs = ["device.h"],
    deps = [
        ":recipe",
        "//kernels/cpu",
    ],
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
    name = "all_devices",
    deps = if_cuda(
        [":cuda_device"],
        otherwise = [":no_cuda_device"],
    ),
)

philox_library(
    name = "hash",
    srcs = ["hash.cc"],
    hdrs = ["hash.h"],
    deps = [
        "//kernels",
        "@philox_xxhash",
    ],
)

genrule(
    name = "digests_text",
    srcs = ["digests.txt"],
    outs = ["digests_text.cc"],
    cmd = """{
        echo 'namespace philox::cli {'
        printf 'extern const char kDigestsText[] = R"text('
        cat $<
        echo ')text";}'
    } >$@""",
)

philox_library(
    name = "digests",
    srcs = [
        "digests.cc",
        ":digests_text",
    ],
    hdrs = ["digests.h"],
    deps = [
        ":device",
        ":hash",
    ],
)

philox_binary(
    name = "update_digests",
    srcs = ["update_digests.cc"],
    deps = [":digests"],
)

philox_library(
    name = "commands",
    srcs = [
        "fill_command.cc",
        "interrupt.cc",
        "menu.cc",
        "menu.h",
        "npy.cc",
        "npy.h",
        "progress.cc",
        "progress.h",
        "seed_command.cc",
        "selftest_command.cc",
        "show_command.cc",
        "skip_command.cc",
        "split_command.cc",
        "standard_streams.cc",
        "state_file.cc",
        "state_file.h",
        "stream_command.cc",
    ],
    hdrs = [
        "commands.h",
        "interrupt.h",
        "standard_streams.h",
    ],
    deps = [
        ":all_devices",
        ":digests",
        ":hash",
        "//state_io",
        "@philox_cli11",
    ],
)

philox_binary(
    name = "philox",
    srcs = ["main.cc"],
    visibility = ["//visibility:public"],
    deps = [":commands"],
)
