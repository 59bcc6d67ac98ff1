workspace(name = "philox")

load("//bazel:stand_ins.bzl", "stand_ins")

stand_ins()

load("//bazel:deps.bzl", "philox_dependencies", "philox_development_dependencies")

philox_dependencies()

philox_development_dependencies()
