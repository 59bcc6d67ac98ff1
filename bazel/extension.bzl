"""The dependencies of deps.bzl, as a module extension."""

load(":deps.bzl", "philox_dependencies")

system = module_extension(lambda _: philox_dependencies())
