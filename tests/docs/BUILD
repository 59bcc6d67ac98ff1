load("@rules_cc//cc:defs.bzl", "cc_test")
load("//bazel:rules.bzl", "cuda_object")

# The code in the manual: C++ is run, and CUDA is compiled.
BLOCKS = [
    ("readme", "//:README.md", "cpp"),
    ("readme", "//:README.md", "cuda"),
    ("guide", "//:docs/guide.md", "cpp"),
    ("guide", "//:docs/guide.md", "cuda"),
    ("api", "//:docs/api.md", "cpp"),
    ("sampling", "//:docs/sampling.md", "cpp"),
    ("extending", "//:docs/extending.md", "cpp"),
]

[
    genrule(
        name = "%s_%s_source" % (name, language),
        srcs = [
            "extract.awk",
            page,
        ],
        outs = ["%s_%s.cc" % (name, language)],
        cmd = "awk -v language=%s -f $(location extract.awk) $(location %s) >$@" % (language, page),
    )
    for name, page, language in BLOCKS
]

[
    cc_test(
        name = name + "_test",
        srcs = [name + "_cpp.cc"],
        copts = ["-std=c++17"],
        deps = ["//:cpu"],
    ) if language == "cpp" else cuda_object(
        name = name + "_kernels",
        src = name + "_cuda.cc",
        deps = ["//:cuda"],
    )
    for name, _, language in BLOCKS
]
