load("//bazel:families.bzl", "family_objects")
load("//bazel:rules.bzl", "if_cuda", "philox_library")

package(default_visibility = ["//visibility:public"])

philox_library(
    name = "headers",
    hdrs = glob([
        "**/*.cuh",
        "**/*.h",
    ]) + ["cpu/internal/philox_passes.cc"],  # Highway has it include itself.
    include_prefix = "philox/kernels",
    visibility = ["//visibility:private"],
    deps = ["//philox"],
)

# Views, the registry, checks and host states: what the CPU and CUDA share.
philox_library(
    name = "kernels",
    srcs = glob(
        [
            "*.cc",
            "ops/*/schema.cc",
            "plan/*.cc",
            "registry/*.cc",
        ],
        exclude = ["registry/family.cc"],
    ) + family_objects(
        name = "schemas",
        src = "registry/family.cc",
        deps = [":headers"],
    ),
    linkopts = ["-pthread"],
    deps = [":headers"],
)

CPU_COPTS = [
    "-ffp-contract=off",
    # A frame larger than a guard page could otherwise step over it.
    "-fstack-clash-protection",
]

philox_library(
    name = "cpu",
    srcs = glob(
        [
            "cpu/**/*.cc",
            "ops/*/cpu.cc",
        ],
        exclude = ["cpu/internal/family.cc"],
    ) + family_objects(
        name = "cpu",
        src = "cpu/internal/family.cc",
        copts = CPU_COPTS,
        deps = [
            ":headers",
            "@philox_highway",
        ],
    ),
    copts = CPU_COPTS,
    linkopts = ["-ldl"],
    deps = [
        ":kernels",
        "@philox_highway",
    ],
)

philox_library(
    name = "cuda",
    srcs = glob(
        [
            "cuda/**/*.cc",
            "cuda/**/*.cu",
            "ops/*/cuda.cu",
        ],
        exclude = [
            "cuda/internal/family.cu",
            "cuda/no_cuda.cc",
        ],
    ) + family_objects(
        name = "cuda",
        src = "cuda/internal/family.cu",
        deps = [":headers"],
    ),
    linkopts = ["-ldl"],
    deps = [":kernels"],
)

# The run-time call, with CUDA if the toolkit is there.
philox_library(
    name = "run",
    srcs = if_cuda(
        [],
        otherwise = ["cuda/no_cuda.cc"],
    ),
    deps = [":cpu"] + if_cuda([":cuda"]),
)
