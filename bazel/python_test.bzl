"""Python programs that can import philox."""

load("@rules_shell//shell:sh_test.bzl", "sh_test")

def python_test(name, args, data):
    """Runs Python with `args`, from the root of the runfiles."""
    sh_test(
        name = name,
        srcs = ["//bazel:run_python.sh"],
        args = ["$(rootpath @philox_python//:python)"] + args,
        data = data + ["//python", "@philox_python//:python"],
        # An interpreter built without a sanitizer cannot load a library built with it.
        target_compatible_with = select({
            "//bazel:address_sanitizer": ["@platforms//:incompatible"],
            "//bazel:thread_sanitizer": ["@platforms//:incompatible"],
            "//conditions:default": [],
        }),
    )
