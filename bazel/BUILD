config_setting(
    name = "warnings_are_errors",
    define_values = {"warnings": "errors"},
    visibility = ["//visibility:public"],
)
