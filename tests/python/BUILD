load("//bazel:python_test.bzl", "python_test")

python_test(
    name = "python_test",
    args = ["-m pytest"],
    data = glob(["*.py"]) + [
        "//:docs/python.md",
        "//:docs/stream.md",
        "//:pyproject.toml",
        "//conformance:digests.txt",
        "//philox:headers",
        "//tests/data",
    ],
)
