load("//tools:c.bzl", "c_library")

c_library(
    name = "cpu",
    srcs = glob([
        "**/*.c",
        "**/*.h",
    ]),
    # Nothing reads the flags that floats raise, so loops that choose among floats may be vectorised.
    copts = ["-fno-trapping-math"],
    visibility = ["//kernels:__pkg__"],
    deps = [
        "//kernels:common",
        "//kernels:user_functions",
    ],
)
