config_setting(
    name = "warnings_are_errors",
    define_values = {"warnings": "errors"},
    visibility = ["//visibility:public"],
)

config_setting(
    name = "address_sanitizer",
    values = {"copt": "-fsanitize=address,undefined"},
    visibility = ["//visibility:public"],
)

config_setting(
    name = "thread_sanitizer",
    values = {"copt": "-fsanitize=thread"},
    visibility = ["//visibility:public"],
)

exports_files([
    "compile_cuda.sh",
    "run_python.sh",
])
