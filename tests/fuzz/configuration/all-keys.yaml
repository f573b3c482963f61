select: [pallas, numba]
extend-select: [kokkos]
ignore: [numba-possible-race]
rules: {numba-prange-serial: "off", kokkos-this-capture: error}
exclude: [third_party]
overrides:
  - {files: ["tests/**"], ignore: [pallas-removed-api]}
versions: {jax: "0.8.3"}
python:
  paths: [.]
  aliases: {mylib.fast_jit: numba.njit}
cpp:
  compile-commands: build
  flags: [-Iinclude]
  aliases: {"mylib::for_each": "Kokkos::parallel_for"}
kokkos: {targets: [host]}
entry-points:
  main.attention: {q: "bfloat16[b, n, 128]", causal: true}
verify:
  scatter: {sizes: [1, 100]}
