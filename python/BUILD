load("//bazel:rules.bzl", "philox_binary")

philox_binary(
    name = "philox/_core.so",
    srcs = glob([
        "binding/*.cc",
        "binding/*.h",
    ]),
    copts = ["-fvisibility=hidden"],
    linkshared = True,
    deps = [
        "//kernels:run",
        "//state_io",
        "@philox_python//:nanobind",
        "@philox_python//:numpy",
    ],
)

exports_files(["philox/_generated.py"])

# The package, importable with python/ on PYTHONPATH. The wheel is CMake's.
filegroup(
    name = "python",
    srcs = glob([
        "philox/**/*.py",
        "philox/*.pyi",
    ]) + [":philox/_core.so"],
    visibility = ["//visibility:public"],
)
