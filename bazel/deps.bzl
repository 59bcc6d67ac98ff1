"""The system libraries that philox builds on, found with pkg-config."""

load(":cuda_toolkit.bzl", "cuda_toolkit")
load(":python.bzl", "python_environment")

_BUILD = """\
load("@rules_cc//cc:defs.bzl", "cc_library")

cc_library(
    name = "{name}",
    hdrs = glob(["include*/**"], allow_empty = True),
    includes = {includes},
    linkopts = {linkopts},
    visibility = ["//visibility:public"],
)
"""

def _system_library_impl(ctx):
    found = ctx.execute(["pkg-config", "--cflags-only-I", "--libs"] + ctx.attr.modules)
    if found.return_code != 0:
        fail("Install %s, or add it to PKG_CONFIG_PATH: %s" % (ctx.attr.modules, found.stderr))
    includes, linkopts = [], []
    for flag in found.stdout.strip().split(" "):
        if flag.startswith("-I"):
            includes.append("include%d" % len(includes))
            ctx.symlink(flag[2:], includes[-1])
        elif flag.startswith("-L"):
            linkopts += [flag, "-Wl,-rpath," + flag[2:]]
        elif flag:
            linkopts.append(flag)
    ctx.file("BUILD", _BUILD.format(name = ctx.attr.target, includes = includes, linkopts = linkopts))

_system_library = repository_rule(
    _system_library_impl,
    attrs = {"modules": attr.string_list(), "target": attr.string()},
    environ = ["PKG_CONFIG_PATH"],
    local = True,
)

def _system_libraries(libraries):
    for name, modules in libraries.items():
        _system_library(name = name, target = name, modules = modules)

# buildifier: disable=unnamed-macro
def philox_dependencies():
    """Declares what the libraries and the command need."""
    cuda_toolkit(name = "philox_cuda")
    _system_libraries({
        "philox_cli11": ["CLI11"],
        "philox_highway": ["libhwy"],
        "philox_xxhash": ["libxxhash"],
    })

# buildifier: disable=unnamed-macro
def philox_development_dependencies():
    """Declares what the tests, examples and benchmarks need besides."""
    python_environment(name = "philox_python")
    _system_libraries({
        "benchmark": ["benchmark"],
        "eigen": ["eigen3"],
        "googletest": ["gtest_main", "gmock"],
        "mkl": ["mkl-static-lp64-seq"],
        "mpi": ["ompi-c"],
    })
