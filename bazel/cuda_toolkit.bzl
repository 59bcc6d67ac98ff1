"""Finds the CUDA toolkit. Without one, CUDA targets are skipped.

CUDA_HOME names a toolkit, and PHILOX_CUDA=off ignores any. CUDAARCHS lists the
cards to compile for, in CMake's notation: "90", or "75-virtual;80-real;90".
"""

# The oldest supported card's PTX runs on any later one.
_DEFAULT_ARCHITECTURES = "75-virtual;90"

_BUILD = """\
load("@rules_cc//cc:defs.bzl", "cc_library")

package(default_visibility = ["//visibility:public"])

constraint_setting(name = "presence", default_constraint_value = ":{presence}")

constraint_value(name = "found", constraint_setting = ":presence")

constraint_value(name = "absent", constraint_setting = ":presence")

cc_library(
    name = "runtime",
    srcs = glob(["lib/libcudart_static.a"], allow_empty = True),
    hdrs = glob(["include/*.h*", "include/crt/*", "include/nv/**"], allow_empty = True),
    includes = ["include"],
    linkopts = ["-ldl", "-lrt", "-pthread"],
    target_compatible_with = [":found"],
)

[
    cc_library(
        name = name,
        linkopts = ["-L{lib}", "-Wl,-rpath,{lib}", "-l" + name],
        deps = [":runtime"],
    )
    for name in ["curand", "nvrtc"]
]
"""

def _find_root(ctx):
    if ctx.os.environ.get("PHILOX_CUDA") == "off":
        return None
    named = ctx.os.environ.get("CUDA_HOME")
    nvcc = ctx.which("nvcc")
    on_path = [nvcc.realpath.dirname.dirname] if nvcc else []

    # By its headers, since the nvcc on PATH may be a wrapper.
    for root in [ctx.path(named)] if named else on_path + [ctx.path("/usr/local/cuda")]:
        if root.get_child("include/cuda_runtime.h").exists:
            return root
    if named:
        fail("CUDA_HOME is %s, which has no include/cuda_runtime.h" % named)
    return None

def _gencode(architecture):
    number, _, kind = architecture.partition("-")
    code = {"": "[sm_{0},compute_{0}]", "real": "sm_{0}", "virtual": "compute_{0}"}[kind]
    return ("-gencode=arch=compute_{0},code=" + code).format(number)

def _cuda_toolkit_impl(ctx):
    root = _find_root(ctx)
    lib = ""
    if root:
        lib = root.get_child("lib64" if root.get_child("lib64").exists else "lib")
        ctx.symlink(root.get_child("include"), "include")
        ctx.symlink(lib.get_child("libcudart_static.a"), "lib/libcudart_static.a")
    architectures = ctx.os.environ.get("CUDAARCHS") or _DEFAULT_ARCHITECTURES
    ctx.file("BUILD", _BUILD.format(presence = "found" if root else "absent", lib = lib))
    ctx.file("toolkit.bzl", "NVCC = %r\nGENCODE = %r\n" % (
        "%s/bin/nvcc" % root if root else "",
        [_gencode(architecture) for architecture in architectures.split(";")],
    ))

cuda_toolkit = repository_rule(
    _cuda_toolkit_impl,
    environ = ["CUDA_HOME", "CUDAARCHS", "PHILOX_CUDA"],
    local = True,
)
