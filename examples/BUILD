load("@rules_shell//shell:sh_test.bzl", "sh_test")
load("//bazel:python_test.bzl", "python_test")
load("//bazel:rules.bzl", "if_cuda", "philox_example")

exports_files(
    ["generate_text.py"],
    visibility = ["//tests/python:__pkg__"],
)

philox_example(
    name = "monte_carlo",
    src = "monte_carlo.cc",
    deps = ["//:cpu"],
)

philox_example(
    name = "dropout_op",
    src = "dropout_op.cc",
    deps = ["//:core"],
)

philox_example(
    name = "lattice",
    src = "lattice.cc",
    is_test = False,
    deps = [
        "//:cpu",
        "//:state_io",
        "@mpi",
    ],
)

sh_test(
    name = "lattice_test",
    srcs = ["lattice_test.sh"],
    args = ["$(rootpath :lattice)"] + if_cuda(["with_cuda"]),
    data = [":lattice"],
)

python_test(
    name = "resume_training",
    args = ["examples/resume_training.py"],
    data = ["resume_training.py"],
)

python_test(
    name = "sharded_init",
    args = ["examples/sharded_init.py"],
    data = ["sharded_init.py"],
)
