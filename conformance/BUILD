load("//bazel:rules.bzl", "philox_binary", "philox_library")

package(default_visibility = ["//:__subpackages__"])

exports_files(["digests.txt"])

genrule(
    name = "digests_text",
    srcs = ["digests.txt"],
    outs = ["digests_text.cc"],
    cmd = """{
        echo 'namespace philox::conformance {'
        printf 'extern const char kDigestsText[] = R"text('
        cat $<
        echo ')text";}'
    } >$@""",
)

philox_library(
    name = "conformance",
    srcs = [
        "digests.cc",
        "hash.cc",
        ":digests_text",
    ],
    hdrs = [
        "digests.h",
        "hash.h",
    ],
    deps = [
        "//text",
        "@philox_xxhash",
    ],
)

philox_binary(
    name = "update_digests",
    srcs = ["update_digests.cc"],
    deps = [
        ":conformance",
        "//kernels:cpu",
        "//state_io",
    ],
)
