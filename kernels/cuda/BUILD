load("//bazel:rules.bzl", "cuda_object", "philox_library")

# As many as kCatalogParts.
PARTS = range(8)

philox_library(
    name = "headers",
    hdrs = glob([
        "*.cuh",
        "*.h",
    ]),
    include_prefix = "philox/kernels/cuda",
    deps = [
        "//kernels",
        "@philox_cuda//:runtime",
    ],
)

[
    cuda_object(
        name = "catalog_part_%d" % part,
        src = "catalog_part.cu",
        nvcc_flags = ["-DPHILOX_CATALOG_PART=%d" % part],
        deps = [":headers"],
    )
    for part in PARTS
]

philox_library(
    name = "cuda",
    srcs = glob(
        [
            "*.cc",
            "*.cu",
        ],
        exclude = ["catalog_part.cu"],
    ) + [":catalog_part_%d" % part for part in PARTS],
    visibility = ["//visibility:public"],
    deps = [":headers"],
)
