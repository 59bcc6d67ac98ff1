load("//bazel:rules.bzl", "philox_library")

package(default_visibility = ["//visibility:public"])

philox_library(
    name = "atomic_file",
    srcs = ["atomic_file.cc"],
    hdrs = ["atomic_file.h"],
    include_prefix = "philox/state_io",
)
