load("//bazel:python_test.bzl", "python_test")

python_test(
    name = "python_test",
    args = ["-m pytest"],
    data = glob(["*.py"]) + [
        "//:docs/numpy.md",
        "//:docs/python.md",
        "//:docs/sampling.md",
        "//:docs/stream.md",
        "//:pyproject.toml",
        "//conformance:digests.txt",
        "//examples:generate_text.py",
        "//philox:headers",
        "//tests/data",
    ],
)
