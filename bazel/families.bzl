"""Compiles a file once for each family of distributions."""

load("@rules_cc//cc/common:cc_info.bzl", "CcInfo")
load(":rules.bzl", "cuda_object", "philox_library")

# The headers of philox/families/. CMake reads this line too.
FAMILIES = ["bits", "counts", "directions", "gamma", "integers", "inversion", "normal", "powers", "ratios", "tensorflow", "trials", "uniform"]

def _object_impl(ctx):
    inputs = ctx.attr.library[CcInfo].linking_context.linker_inputs.to_list()
    (own,) = [each for each in inputs if each.owner == ctx.attr.library.label]
    (library,) = own.libraries

    # An archive tells its members apart by their names.
    output = ctx.actions.declare_file(ctx.label.name + ".pic.o")
    ctx.actions.symlink(output = output, target_file = library.pic_objects[0])
    return DefaultInfo(files = depset([output]))

# The object of a library that has one. It and the library that it joins call
# each other, which two archives cannot.
_object = rule(_object_impl, attrs = {"library": attr.label(providers = [CcInfo])})

def family_objects(name, src, deps, copts = []):
    """Returns the objects, for the `srcs` of a library.

    Args:
      name: tells their targets from those for another file.
      src: the file, which includes kernels/registry/this_family.h.
      deps: libraries with its headers.
      copts: for a C++ file.

    Returns:
      A label for each family.
    """
    labels = []
    for family in FAMILIES:
        label = "%s_%s" % (family, name)
        flags = ["-DPHILOX_FAMILY_FILE=" + family, "-DPHILOX_FAMILY=%sFamily" % family.capitalize()]
        if src.endswith(".cu"):
            cuda_object(label, src, deps, flags)
        else:
            philox_library(name = label + "_library", srcs = [src], copts = copts + flags, deps = deps)
            _object(name = label, library = label + "_library")
        labels.append(label)
    return labels
