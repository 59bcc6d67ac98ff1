load("//bazel:rules.bzl", "philox_library")

package(default_visibility = ["//visibility:public"])

# States as bytes, text and files.
philox_library(
    name = "state_io",
    srcs = glob(
        ["*.cc"],
        exclude = ["device_backup.cc"],
    ),
    hdrs = glob(
        ["*.h"],
        exclude = ["device_backup.h"],
    ),
    include_prefix = "philox/state_io",
    deps = [
        "//philox",
        "@philox_xxhash",
    ],
)

philox_library(
    name = "device_backup",
    srcs = ["device_backup.cc"],
    hdrs = ["device_backup.h"],
    include_prefix = "philox/state_io",
    deps = ["//kernels/cuda"],
)
