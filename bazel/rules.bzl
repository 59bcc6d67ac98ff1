"""C++ rules with this project's flags. They compile .cu sources with nvcc."""

load("@philox_cuda//:toolkit.bzl", "GENCODE", "NVCC")
load("@rules_cc//cc:defs.bzl", "cc_binary", "cc_library", "cc_test")
load("@rules_cc//cc/common:cc_common.bzl", "cc_common")
load("@rules_cc//cc/common:cc_info.bzl", "CcInfo")

_STRICT = Label("//bazel:warnings_are_errors")
_CUDA_FOUND = Label("@philox_cuda//:found")
_CUDA_RUNTIME = Label("@philox_cuda//:runtime")

# -Wpsabi concerns vectors passed between functions that are always inlined.
_HOST_FLAGS = ["-Wall", "-Wextra", "-Wno-psabi"]
_COPTS = ["-std=c++17"] + _HOST_FLAGS + select({_STRICT: ["-Werror"], "//conditions:default": []})
_NVCC_FLAGS = ["-std=c++17", "-O2", "-Xcompiler=" + ",".join(_HOST_FLAGS + ["-fPIC"])] + select({
    _STRICT: ["-Werror=all-warnings", "-Xcompiler=-Werror"],
    "//conditions:default": [],
})

def if_cuda(then, otherwise = []):
    return select({_CUDA_FOUND: then, "//conditions:default": otherwise})

def _cuda_object_impl(ctx):
    context = cc_common.merge_compilation_contexts(
        compilation_contexts = [dep[CcInfo].compilation_context for dep in ctx.attr.deps],
    )
    output = ctx.actions.declare_file(ctx.label.name + ".pic.o")
    args = ctx.actions.args()
    args.add_all(GENCODE + ctx.attr.flags)
    args.add_all(context.defines, format_each = "-D%s")
    args.add_all(depset(transitive = [context.includes, context.quote_includes]), format_each = "-I%s")
    args.add_all(context.system_includes, before_each = "-isystem")
    args.add_all(["-x", "cu", "-c", ctx.file.src, "-o", output])

    # Bazel is told which headers the file did not include, so that editing one of
    # those does not compile it again.
    headers = ctx.actions.args().use_param_file("%s", use_always = True).set_param_file_format("multiline")
    headers.add_all(context.headers)
    unused = ctx.actions.declare_file(ctx.label.name + ".unused")
    ctx.actions.run(
        executable = ctx.file._compile,
        arguments = [headers, unused.path, NVCC, args],
        inputs = depset([ctx.file.src], transitive = [context.headers]),
        outputs = [output, unused],
        unused_inputs_list = unused,
        mnemonic = "CudaCompile",
        progress_message = "Compiling %{label}",
        use_default_shell_env = True,
    )
    return DefaultInfo(files = depset([output]))

_cuda_object = rule(
    _cuda_object_impl,
    attrs = {
        "deps": attr.label_list(providers = [CcInfo]),
        "flags": attr.string_list(),
        "src": attr.label(allow_single_file = [".cc", ".cu"]),
        "_compile": attr.label(default = Label("//bazel:compile_cuda.sh"), allow_single_file = True),
    },
)

def cuda_object(name, src, deps, nvcc_flags = [], testonly = False):
    """One file, compiled by nvcc for the `srcs` of a C++ rule."""
    _cuda_object(
        name = name,
        src = src,
        flags = _NVCC_FLAGS + nvcc_flags,
        deps = deps + [_CUDA_RUNTIME],
        testonly = testonly,
    )

def _build(native_rule, name, srcs = [], deps = [], copts = [], nvcc_flags = [], **kwargs):
    cuda_srcs = [src for src in srcs if src.endswith(".cu")] if type(srcs) == "list" else []
    objects = ["%s_%s" % (name, src.replace(".", "_").replace("/", "_")) for src in cuda_srcs]
    for object_name, src in zip(objects, cuda_srcs):
        cuda_object(object_name, src, deps, nvcc_flags, kwargs.get("testonly", False))
    native_rule(
        name = name,
        srcs = [src for src in srcs if src not in cuda_srcs] + objects if objects else srcs,
        deps = deps + ([_CUDA_RUNTIME] if objects else []),
        copts = _COPTS + copts,
        **kwargs
    )

def philox_library(name, **kwargs):
    """A cc_library. A .cu source sees only the headers of `deps`."""
    _build(cc_library, name, linkstatic = True, **kwargs)

def philox_binary(name, **kwargs):
    _build(cc_binary, name, **kwargs)

def philox_test(name, deps = [], size = "medium", **kwargs):
    """A GoogleTest binary."""
    _build(cc_test, name, deps = deps + ["@googletest"], size = size, testonly = True, **kwargs)

def philox_example(name, src, deps, is_test = True):
    """A program in one file, which nvcc compiles if it is there.

    Args:
      name: the program.
      src: its source, with the CUDA parts under `#ifdef __CUDACC__`.
      deps: what it needs besides the CUDA library.
      is_test: whether running it with no arguments is a test.
    """
    cuda = [Label("//kernels:cuda")]
    cuda_object(name + "_with_cuda", src, deps + cuda)
    (cc_test if is_test else cc_binary)(
        name = name,
        srcs = if_cuda([name + "_with_cuda"], otherwise = [src]),
        copts = _COPTS,
        deps = deps + if_cuda(cuda),
    )
