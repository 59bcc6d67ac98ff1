load("//bazel:rules.bzl", "philox_library")

package(default_visibility = ["//visibility:public"])

philox_library(
    name = "philox",
    hdrs = glob(["**/*.h"]),
    include_prefix = "philox",
    strip_include_prefix = "/philox",
)

# For tests that run a compiler themselves.
filegroup(
    name = "headers",
    srcs = glob(["**/*.h"]),
)
