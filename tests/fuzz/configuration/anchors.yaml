%YAML 1.2
---
ignore: &quiet
  - numba-possible-race
  - 'pallas'
overrides:
  - files: ["**/[a-m]*.p?", "!other/", "/main.py"]
    ignore: *quiet
    rules:
      numba: >-
        note
versions: {numba: "0.60.1rc1", jax: 0.10}
entry-points:
  main.attention:
    q: !!str "float32[n, 128]"
    causal: ~
  main.total: {x: ["int32[n]", 3, 0.5]}
