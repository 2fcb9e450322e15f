exports_files([
    "exports.lds",
    "nvcc_deps",
])
