"""The Python that the tests run on, with the headers that the extension needs."""

_BUILD = """\
load("@rules_cc//cc:defs.bzl", "cc_library")

package(default_visibility = ["//visibility:public"])

exports_files(["python"])

cc_library(
    name = "nanobind",
    srcs = ["nanobind/src/nb_combined.cpp"],
    hdrs = glob(["include/**/*.h", "nanobind/**/*.h"]),
    copts = ["-std=c++17", "-fno-strict-aliasing", "-fvisibility=hidden"],
    defines = ["NB_DOMAIN=philox"],
    includes = ["include", "nanobind/include", "nanobind/ext/robin_map/include"],
    textual_hdrs = glob(["nanobind/src/*.cpp"]),
)

cc_library(name = "numpy", hdrs = glob(["numpy/**/*.h"]), includes = ["numpy"])
"""

_PRINT_FOLDERS = """\
import nanobind, numpy, sysconfig
print(sysconfig.get_path("include"), numpy.get_include(), *nanobind.__path__, sep="\\n")
"""

def _run(ctx, *command):
    result = ctx.execute(command, timeout = 3600)
    if result.return_code != 0:
        fail("Cannot set up Python for the tests:\n" + result.stderr)
    return result.stdout.splitlines()

def _python_environment_impl(ctx):
    ctx.watch(Label("//bazel:packages/python.txt"))
    python = _run(ctx, ctx.path(Label("//bazel:python_environment.sh")))[0]
    include, numpy, nanobind = _run(ctx, python, "-c", _PRINT_FOLDERS)
    ctx.symlink(include, "include")
    ctx.symlink(numpy, "numpy")
    ctx.symlink(nanobind, "nanobind")

    # Not a link, which would leave a virtual environment.
    ctx.file("python", '#!/bin/sh\nexec "%s" "$@"\n' % python)
    ctx.file("BUILD", _BUILD)

python_environment = repository_rule(
    _python_environment_impl,
    environ = ["PHILOX_PYTHON"],
    local = True,
)
