import jax
import jax.numpy as jnp
import numba
import numpy as np
import pykokkos as pk
from jax.experimental import pallas as pl
from jax.experimental.pallas import tpu as pltpu


def pallas_kernel(ids_ref, x_ref, absent_ref, o_ref, acc_ref):
    reveal_type((ids_ref, x_ref, absent_ref))  # revealed: (int32[2], bfloat16[1, 128], None)
    reveal_type(acc_ref.at[pl.ds(pl.program_id(0), 2)][...])  # revealed: float32[2, 128]
    reveal_type(o_ref[0, 0])  # revealed: float32


pl.pallas_call(
    pallas_kernel,
    jax.ShapeDtypeStruct((8, 128), jnp.float32),
    grid_spec=pltpu.PrefetchScalarGridSpec(
        1,
        grid=(2,),
        in_specs=[pl.BlockSpec((None, 1, 128), lambda i, ids: (ids[i], 0, 0)), None],
        scratch_shapes=[pltpu.VMEM((8, 128), jnp.float32)],
    ),
)(jnp.arange(2), jnp.ones((4, 8, 128), jnp.bfloat16), None)


@numba.njit("f8(f4[:, :], i4, u1)")
def numba_promotion(a, k, small):
    reveal_type((a[0] * 2).dtype == np.float32)  # revealed: True
    reveal_type(a[0] * 2.0)  # revealed: float64[a.shape[1]]
    reveal_type((k + k, small + small, k / k, a[0, 0] * k))  # revealed: (int64, uint64, float64, float64)
    total = 0
    step = 0
    for i in range(k):
        # The float reaches `total` only through two back edges.
        reveal_type(total)  # revealed: float64
        total = step
        step = a[i, 0]
    return total


@numba.njit
def half(x):
    return x / 2 if x > 0 else 0


@numba.njit((numba.int64,))
def numba_callee(n):
    reveal_type(half(n))  # revealed: float64


@pk.workunit
def c_arithmetic(i: int, x: pk.View1D[pk.float], wide: pk.int64):
    narrow: pk.float = i
    reveal_type((narrow, i / i, wide // i, x[i] * i, i + wide))  # revealed: (float32, float64, int32, float32, int64)
