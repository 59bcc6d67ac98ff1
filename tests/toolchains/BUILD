load("@rules_shell//shell:sh_test.bzl", "sh_test")
load("//bazel:rules.bzl", "cuda_object", "philox_library", "philox_test")

# Ways that a user might compile a file. The names are in user_code.h too.
HOST_COMMANDS = {
    "ClangDefault": "clang++",
    "ClangHiddenFastMath": "clang++ -O2 -ffast-math -fno-finite-math-only",
    "ClangNative": "clang++ -O3 -march=native -ffp-contract=fast",
    "GccDefault": "g++",
    "GccNative": "g++ -O3 -march=native",
    "GccNoExceptions": "g++ -O2 -fno-exceptions -fno-rtti",
}

[
    genrule(
        name = name,
        srcs = [
            "user_code.cc",
            "user_code.h",
            "//philox:headers",
        ],
        outs = [name + ".pic.o"],
        cmd = command + " -std=c++17 -fPIC -I. -DUSER_CODE=%s -c $(location user_code.cc) -o $@" % name,
    )
    for name, command in HOST_COMMANDS.items()
]

philox_library(
    name = "user_code",
    hdrs = [
        "others_macros.h",
        "user_code.h",
    ],
    deps = ["//philox"],
)

philox_test(
    name = "host_compilers_test",
    srcs = [
        "expected.h",
        "host_compilers_test.cc",
    ] + HOST_COMMANDS.keys(),
    deps = [
        ":user_code",
        "//kernels:cpu",
        "//tests/support:backend",
        "//tests/support:cases",
    ],
)

NVCC_FLAGS = {
    "NvccDefault": [],
    "NvccFastMath": ["--use_fast_math"],
}

[
    cuda_object(
        name = name,
        src = "user_code.cc",
        nvcc_flags = flags + ["-DUSER_CODE=" + name],
        deps = [":user_code"],
    )
    for name, flags in NVCC_FLAGS.items()
]

philox_test(
    name = "cuda_compilers_test",
    srcs = [
        "expected.h",
        "nvcc_test.cc",
        "nvrtc_test.cc",
    ] + NVCC_FLAGS.keys(),
    data = ["//philox:headers"],
    deps = [
        ":user_code",
        "//kernels:cpu",
        "//tests/support:backend",
        "//tests/support:cases",
        "//tests/support:gpu",
        "@philox_cuda//:nvrtc",
    ],
)

# Building these is the test.
[
    cuda_object(
        name = "macros_under_nvcc_" + order.lower(),
        src = "macros.cc",
        nvcc_flags = ["-D" + order],
        deps = [":user_code"],
    )
    for order in [
        "OTHERS_FIRST",
        "OTHERS_LAST",
    ]
]

sh_test(
    name = "compile_test",
    srcs = ["compile_test.sh"],
    data = [
        "macros.cc",
        "others_macros.h",
        "//philox:headers",
    ],
)
