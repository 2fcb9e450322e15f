load("//tools:c.bzl", "c_library")

# Only C files include this, so it is kept out of the headers that nvcc and the JIT are given.
HOST_ONLY = ["common/user_functions.h"]

c_library(
    name = "user_functions",
    hdrs = HOST_ONLY,
    visibility = ["//kernels/cpu:__pkg__"],
)

# What both back ends compile.
c_library(
    name = "common",
    srcs = glob(["common/*.c"]),
    hdrs = glob(
        [
            "common/**/*.h",
            "table/*.h",
        ],
        exclude = HOST_ONLY,
    ),
    implementation_deps = [":user_functions"],
    visibility = ["//kernels:__subpackages__"],
    deps = ["//kernels/runtime"],
)

filegroup(
    name = "common_headers",
    srcs = glob(
        ["common/**/*.h"],
        exclude = HOST_ONLY,
    ),
    visibility = ["//kernels/jit:__pkg__"],
)

c_library(
    name = "kernels",
    srcs = ["table/table.c"],
    visibility = ["//lib:__pkg__"],
    deps = [
        ":common",
        "//kernels/cpu",
        "//kernels/cuda",
        "//kernels/jit",
    ],
)
