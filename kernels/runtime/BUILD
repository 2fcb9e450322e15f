load("//tools:c.bzl", "c_library")
load("//tools:cuda.bzl", "HAVE_CUDA", "cuda_library")

c_library(
    name = "portable",
    hdrs = ["portable.h"],
)

c_library(
    name = "mix",
    hdrs = ["mix.h"],
    visibility = ["//tests:__subpackages__"],
    deps = [":portable"],
)

# Those that kernels may include.
filegroup(
    name = "device_headers",
    srcs = [
        "mix.h",
        "portable.h",
        "tuning.h",
    ],
    visibility = ["//kernels/jit:__pkg__"],
)

cuda_library(
    name = "probe",
    srcs = ["probe.cu"],
    hdrs = ["probe.h"],
    deps = [":portable"],
)

c_library(
    name = "runtime",
    srcs = glob(
        ["*.c"],
        exclude = ["no_device.c"] if HAVE_CUDA else [
            "caller.c",
            "cublas.c",
            "device.c",
            "modules.c",
            "streams.c",
            "toolkit.c",
            "transfer.c",
        ],
    ),
    hdrs = glob(["*.h"]),
    linkopts = [
        "-fopenmp",
        "-pthread",
        "-ldl",
        "-lm",
    ],
    visibility = [
        "//kernels:__subpackages__",
        "//lib:__pkg__",
        "//tests:__subpackages__",
    ],
    deps = [
        ":probe",
        "@sprig_cuda//:cudart",
        "@sprig_cuda//:nvtx",
    ],
)
