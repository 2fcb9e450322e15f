load("//tools:c.bzl", "c_library")
load("//tools:test.bzl", "c_test")
load(":call_cycles.bzl", "call_cycles")

TRAVERSAL_HELPERS = [
    "apps/algorithms/traversal/checks.c",
    "apps/algorithms/traversal/graphs.c",
]

c_library(
    name = "harness",
    testonly = True,
    srcs = glob(["harness/*.c"]),
    hdrs = glob(["harness/*.h"]),
    visibility = ["//tests:__subpackages__"],
    deps = [
        "//apps:algorithms",
        "//primitives",
        "//tests:support",
        "//tests/model",
    ],
)

# Seeded graphs and the checks of traversals, which the tests on several ranks use too.
c_library(
    name = "traversals",
    testonly = True,
    srcs = TRAVERSAL_HELPERS,
    hdrs = glob(["apps/algorithms/traversal/*.h"]),
    visibility = ["//tests/scaling:__pkg__"],
    deps = [":harness"],
)

# Each folder is one program, named after it. The folders mirror those of the sources.
[
    c_test(
        name = suite.rpartition("/")[2] + "_test",
        srcs = glob(
            [
                suite + "/*.c",
                suite + "/*.h",
            ],
            exclude = TRAVERSAL_HELPERS,
        ),
        data = glob(
            [suite + "/version1/*"],
            allow_empty = True,
        ),
        # Threads that spin while they wait would slow the suites that run beside them.
        env = {"OMP_WAIT_POLICY": "passive"},
        deps = [
            ":traversals" if suite.endswith(("/centrality", "/traversal")) else ":harness",
            "//tests/graphs:files",
        ] + (["//tests/differential:packing"] if suite.endswith("/extensions") else []),
    )
    for suite in [
        "apps/algorithms/centrality",
        "apps/algorithms/projection",
        "apps/algorithms/structure",
        "apps/algorithms/traversal",
        "apps/recommender",
        "kernels/jit",
        "kernels/jit/without_nvrtc",
        "kernels/runtime",
        "lib/execution",
        "lib/memory",
        "lib/objects",
        "lib/operators",
        "lib/progress",
        "lib/promises",
        "lib/soak",
        "primitives/fused",
        "primitives/graphblas/extensions",
        "primitives/graphblas/huge",
        "primitives/graphblas/operations",
        "primitives/graphblas/spgemm",
        "primitives/graphblas/spmv",
        "primitives/interchange",
        "primitives/learning",
        "primitives/learning/spmm",
        "primitives/learning/spmm/without_cublas",
    ]
]

# Some of those again, on hypersparse matrices.
[
    c_test(
        name = suite.rpartition("/")[2] + "_hypersparse_test",
        srcs = ["force_hypersparse.c"] + glob([suite + "/*"]),
        env = {"OMP_WAIT_POLICY": "passive"},
        # On a GPU these two expect SpMV's plans, which no hypersparse matrix gets.
        tags = ["cpu_only"] if suite.endswith(("memory", "spmv")) else [],
        deps = [":harness"],
    )
    for suite in [
        "lib/memory",
        "lib/objects",
        "primitives/fused",
        "primitives/graphblas/operations",
        "primitives/graphblas/spmv",
    ]
]

c_test(
    name = "simulated_gpus_test",
    srcs = glob(["kernels/runtime/simulated_gpus/*"]),
    linkopts = ["-Wl,--wrap=cuda" + call for call in [
        "DriverGetVersion",
        "FreeAsync",
        "FuncGetAttributes",
        "GetDevice",
        "GetDeviceCount",
        "GetDeviceProperties",
        "GetDeviceProperties_v2",
        "GetDriverEntryPoint",
        "GetDriverEntryPointByVersion",
        "MemPoolCreate",
        "MemPoolSetAttribute",
        "MemcpyAsync",
        "SetDevice",
        "StreamCreateWithFlags",
        "StreamSynchronize",
    ]],
    deps = ["//primitives"],
)

genrule(
    name = "cplusplus",
    testonly = True,
    srcs = [
        "lib/standard/bilingual.c",
        "lib/standard/bilingual.h",
        "//lib:header_files",
    ],
    outs = ["bilingual.pic.o"],
    cmd = """g++ -xc++ -std=c++11 -pedantic -Wall -Wextra -Werror -fPIC -fno-exceptions \\
        -I. -Ilib/include -c $(location lib/standard/bilingual.c) -o $@""",
)

c_test(
    name = "standard_test",
    srcs = ["bilingual.pic.o"] + glob(
        ["lib/standard/*"],
        exclude = ["lib/standard/bilingual.c"],
    ),
    deps = [":harness"],
)

# Functions are the names before a parenthesis, and objects the names that follow `extern TYPE`.
genrule(
    name = "declared",
    testonly = True,
    srcs = ["//lib:header_files"],
    outs = ["declared.txt"],
    cmd = r"""
        gcc -E -P lib/include/sprig.h | tr '\n;' ' \n' |
            sed -nE '/^ *typedef/d; s/^ *extern +\w+//p; s/.*\b((GrB|GxB|sprig)_\w+) *\([^*].*/\1/p' |
            grep -oE '(GrB|GxB|sprig|SPRIG)_\w+' >$@
    """,
)

genrule(
    name = "exported",
    testonly = True,
    srcs = ["//:libsprig.so"],
    outs = ["exported.txt"],
    cmd = """nm -D --defined-only $< | awk '$$2 != "A" { sub(/@.*/, "", $$3); print $$3 }' >$@""",
)

call_cycles(
    name = "call_cycles",
    testonly = True,
    library = "//:library",
    report = "call_cycles.txt",
)

c_test(
    name = "shared_library_test",
    srcs = ["shared_library.c"],
    data = [
        "call_cycles.txt",
        "declared.txt",
        "exported.txt",
        "//:libsprig.so",
    ],
    deps = [":harness"],
)
