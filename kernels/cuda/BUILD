load("//tools:cuda.bzl", "cuda_library")

# The device-wide algorithms of CUB and Thrust are slow to compile, so only these files include them,
# and they depend on no other header here.
cuda_library(
    name = "shims",
    srcs = glob(["shims/*.cu"]),
    hdrs = glob(["shims/*.cuh"]),
    by_architecture = ["shims/sort.cu"],
    deps = ["//kernels/runtime"],
)

cuda_library(
    name = "cuda",
    srcs = glob(
        ["**/*.cu"],
        exclude = ["shims/*"],
    ),
    hdrs = glob(["**/*.cuh"]),
    by_architecture = ["spgemm/dense_block.cu"],
    visibility = ["//kernels:__pkg__"],
    deps = [
        ":shims",
        "//kernels:common",
        "//kernels/jit",
    ],
)

filegroup(
    name = "headers",
    srcs = glob(["**/*.cuh"]),
    visibility = ["//kernels/jit:__pkg__"],
)
