import triton.language as tl

# --- faulty
INT8_MAX: tl.constexpr = 127.0


# --- repaired
INT8_MAX = tl.constexpr(127.0)
