select: [numba, cuda, kokkos, kernlint]
extend-select: [triton]
ignore: [numba-prange-not-parallel]
rules: {numba-prange-serial: "off", cuda-launch-config: warning}
exclude: [third_party]
overrides:
  - {files: ["tests/**"], ignore: [numba-invalid-dtype]}
versions: {numba: "0.61.0"}
python:
  paths: [src]
  aliases: {mylib.fast_jit: numba.njit}
cpp:
  flags: [-DTHREADS=2048]
  aliases: {"mylib::for_each": "Kokkos::parallel_for"}
kokkos: {targets: [device]}
entry-points:
  ops.first_row: {a: "float32[n]"}
verify:
  fill: {sizes: [1, 100]}
