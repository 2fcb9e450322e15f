"""Compiles .cu files with nvcc."""

load("@sprig_cuda//:config.bzl", "CUDA_RELEASE", "NVCC", "NVCC_VERSION")

HAVE_CUDA = bool(NVCC)

# Machine code for Turing, Ampere (which Ada runs too) and Hopper. The driver compiles the PTX for
# later GPUs, if it is as new as the toolkit.
_DEFAULT_ARCHITECTURES = ["sm_75", "sm_80", "sm_90", "compute_90"]

# These take longer again to compile, so only --define=cuda_archs=all adds them.
_BLACKWELL = ["sm_100", "sm_120"] if CUDA_RELEASE >= (12, 8) else []

# Making PTX takes longer than assembling it. So most files make only Turing's, for every GPU.
_SHARED_PTX = "75"

def _architectures(ctx):
    named = ctx.var.get("cuda_archs")
    if named == "all":
        return _DEFAULT_ARCHITECTURES + _BLACKWELL
    return named.split(",") if named else _DEFAULT_ARCHITECTURES

def _gencode(architecture, has_own_ptx):
    kind, _, number = architecture.partition("_")
    if kind not in ("sm", "compute") or not number:
        fail("--define=cuda_archs takes all, or names such as sm_89 or compute_90, not '%s'" % architecture)
    ptx = "compute_" + (number if has_own_ptx else _SHARED_PTX)
    return "-gencode=arch=%s,code=%s" % (ptx, architecture if kind == "sm" else ptx)

def _cuda_objects_impl(ctx):
    context = cc_common.merge_cc_infos(cc_infos = [dep[CcInfo] for dep in ctx.attr.deps]).compilation_context
    architectures = _architectures(ctx)
    headers = depset(ctx.files.hdrs, transitive = [context.headers])
    header_list = ctx.actions.declare_file(ctx.label.name + ".headers")
    own_headers = [header.path for header in headers.to_list() if not header.owner.workspace_name]
    ctx.actions.write(header_list, "".join([path + "\n" for path in own_headers]))
    for source, output in zip(ctx.files.srcs, ctx.outputs.objects):
        unused = ctx.actions.declare_file(output.basename + ".unused", sibling = output)
        args = ctx.actions.args()
        args.add_all([header_list, unused, NVCC])
        args.add_all(["-c", source, "-o", output, "-std=c++17", "-O3", "--extended-lambda"])
        args.add("-fmad=false")  # As on the CPU, so that both round alike.
        args.add("-DCCCL_DISABLE_NVTX")  # A profiler should show operations, not CUB's parts of them.
        args.add_all(["-Werror=all-warnings", "-Xcompiler=-fPIC,-Wall,-Wextra,-Werror"])
        args.add("-Xptxas=--disable-warnings")  # Launch bounds may ask for more than a small GPU has.
        args.add("-Xfatbin=-compress-all")
        if CUDA_RELEASE >= (12, 9):
            args.add("--frandom-seed=" + source.short_path)  # The same source then gives the same bytes.
        has_own_ptx = source in ctx.files.by_architecture
        args.add_all([_gencode(architecture, has_own_ptx) for architecture in architectures], uniquify = True)
        args.add_all(context.quote_includes, format_each = "-I%s")
        args.add_all(context.system_includes, before_each = "-isystem")
        args.add_all(context.defines, format_each = "-D%s")
        ctx.actions.run(
            executable = ctx.file._nvcc_deps,
            arguments = [args],
            inputs = depset([source, header_list], transitive = [headers]),
            outputs = [output, unused],
            unused_inputs_list = unused,
            # The version is there so that a new toolkit rebuilds everything.
            env = {"PATH": "/usr/bin:/bin", "SPRIG_NVCC_VERSION": NVCC_VERSION},
            mnemonic = "Nvcc",
            progress_message = "Compiling %s with nvcc" % source.short_path,
        )
    return [DefaultInfo(files = depset(ctx.outputs.objects))]

_cuda_objects = rule(
    implementation = _cuda_objects_impl,
    attrs = {
        "by_architecture": attr.label_list(allow_files = [".cu"]),
        "deps": attr.label_list(providers = [CcInfo]),
        "hdrs": attr.label_list(allow_files = [".cuh", ".h"]),
        "objects": attr.output_list(),
        "srcs": attr.label_list(allow_files = [".cu"]),
        "_nvcc_deps": attr.label(default = "//tools:nvcc_deps", allow_single_file = True),
    },
)

def cuda_library(name, srcs, by_architecture = [], hdrs = [], deps = [], **kwargs):
    """A library of nvcc's objects, which is empty in a build without CUDA.

    Args:
      name: the library.
      srcs: its .cu files. The object of NAME.cu is also a target, NAME.pic.o.
      by_architecture: those of them that use what a later GPU has, and so need PTX for each.
      hdrs: headers that only those files include.
      deps: C libraries that they use.
      **kwargs: passed to cc_library.
    """
    if not HAVE_CUDA:
        native.cc_library(name = name, **kwargs)
        return
    _cuda_objects(
        name = name + "_objects",
        srcs = srcs,
        by_architecture = by_architecture,
        hdrs = hdrs,
        objects = [source.replace(".cu", ".pic.o") for source in srcs],
        deps = deps,
        testonly = kwargs.get("testonly"),
    )
    native.cc_library(
        name = name,
        srcs = [name + "_objects"],
        deps = deps + ["@sprig_cuda//:cudart"],
        linkstatic = True,
        alwayslink = True,
        **kwargs
    )
