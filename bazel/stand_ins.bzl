"""Lets Bazel 7 build with no network.

Bazel wants several rule sets even for plain C++. These stand-ins forward to its
native rules. Only this project's WORKSPACE uses them, so consumers keep theirs.
"""

_CC_RULES = [
    "cc_binary",
    "cc_import",
    "cc_library",
    "cc_test",
    "cc_toolchain",
    "cc_toolchain_suite",
]

def _forward(rules):
    return "".join(["def {0}(**kwargs):\n    native.{0}(**kwargs)\n".format(r) for r in rules])

_FILES = {
    "bazel_skylib": {
        "BUILD": "",
        "bzl_library.bzl": "def bzl_library(**kwargs):\n    pass\n",
        "lib/BUILD": "",
        "lib/paths.bzl": "paths = struct()\n",
    },
    "rules_cc": {
        "cc/BUILD": "",
        "cc/common/BUILD": "",
        "cc/common/cc_common.bzl": 'load(":native.bzl", "common")\ncc_common = common\n',
        "cc/common/cc_info.bzl": 'load(":native.bzl", "info")\nCcInfo = info\n',
        "cc/common/native.bzl": "common = cc_common\ninfo = CcInfo\n",
        "cc/defs.bzl": _forward(_CC_RULES),
    } | {"cc/%s.bzl" % rule: _forward([rule]) for rule in _CC_RULES},
    "rules_license": {
        "rules/BUILD": "",
        "rules/license.bzl": "def license(name, **kwargs):\n    native.filegroup(name = name)\n",
    },
    "rules_python": {
        "python/BUILD": "",
        "python/defs.bzl": _forward(["py_binary", "py_library", "py_test"]),
    },
    "rules_shell": {
        "shell/BUILD": "",
        "shell/sh_test.bzl": _forward(["sh_test"]),
    },
}

def _stand_in_impl(ctx):
    for path, text in ctx.attr.files.items():
        ctx.file(path, text)

_stand_in = repository_rule(_stand_in_impl, attrs = {"files": attr.string_dict()})

# buildifier: disable=unnamed-macro
def stand_ins():
    for name, files in _FILES.items():
        _stand_in(name = name, files = files)
