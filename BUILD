# The names that other projects depend on.

package(default_visibility = ["//visibility:public"])

alias(
    name = "core",
    actual = "//philox",
)

alias(
    name = "cpu",
    actual = "//kernels:cpu",
)

alias(
    name = "cuda",
    actual = "//kernels:cuda",
)

alias(
    name = "run",
    actual = "//kernels:run",
)

alias(
    name = "state_io",
    actual = "//state_io",
)

exports_files(
    [
        "README.md",
        "pyproject.toml",
    ] + glob(["docs/*.md"]),
    visibility = [
        "//tests:__subpackages__",
        "//tools:__pkg__",
    ],
)
