"""Faults in bodies are found through the ways in which real projects write their launches."""
import dataclasses
import functools

import jax
import jax.numpy as jnp
from jax import lax
from jax.experimental import pallas as pl
from jax.experimental.pallas import tpu as pltpu


@dataclasses.dataclass(frozen=True)
class Blocks:
    rows: int
    columns: int


def accumulate(ids_ref, x_ref, bias_ref, o_ref, acc_ref, *, steps, causal):
    @pl.when(pl.program_id(1) == 0)
    def _():
        acc_ref[...] = 0.0  # error: pallas-store-mismatch: shape ()

    x = x_ref[...].astype(jnp.float32)
    if bias_ref is not None:
        acc_ref[...] += bias_ref  # error: pallas-ref-as-value
    if causal:
        if x[0, 0] > 0:  # error: pallas-traced-value: `if`
            x = jnp.tril(x)

    def body(k, total):
        return total + x.sum(axis=2)  # error: pallas-shape-mismatch: no axis 2

    lax.fori_loop(0, steps, body, 0.0)

    @pl.when(pl.program_id(2) == steps - 1)  # error: pallas-grid-axis
    def _():
        o_ref[...] = acc_ref[...].astype(o_ref.dtype)


@jax.jit(static_argnames=("blocks", "causal"))
def blocked(ids, x, bias=None, *, blocks: Blocks, causal: bool = False):
    m, n = x.shape

    def tile(i, j, ids_ref):
        return ids_ref[i], j

    spec = pl.BlockSpec((blocks.rows, blocks.columns), tile)
    in_specs = [spec]
    in_specs.append(spec if bias is not None else None)
    kernel = functools.partial(accumulate, steps=pl.cdiv(n, blocks.columns), causal=causal)
    call = pl.pallas_call(
        kernel,
        jax.ShapeDtypeStruct((m, n), x.dtype),
        grid_spec=pltpu.PrefetchScalarGridSpec(
            num_scalar_prefetch=1,
            grid=(m // blocks.rows, pl.cdiv(n, blocks.columns)),
            in_specs=in_specs,
            out_specs=spec,
            scratch_shapes=[pltpu.VMEM((blocks.rows, blocks.columns), jnp.float32)],
        ),
    )
    return call(ids, x, bias)


def scaled(*refs, scale):
    x_ref, o_ref = refs
    o_ref[...] = x_ref[...] * scale  # error: pallas-captured-array


@functools.partial(jax.jit, static_argnames="block")
def with_a_traced_scale(x, scale: float, block: int):
    _, n = x.shape
    spec = pl.BlockSpec((block,), lambda i: (i,))
    out = jax.ShapeDtypeStruct((n,), x.dtype)
    kernel = functools.partial(scaled, scale=scale / 2)
    return jax.vmap(pl.pallas_call(kernel, out, grid=(n // block,), in_specs=[spec], out_specs=spec))(x)


def copying(hbm_ref, sizes_ref, o_ref, semaphore):
    window = pl.ds(0, sizes_ref[0])
    pltpu.make_async_copy(hbm_ref.at[window], o_ref.at[window], semaphore).wait()


def copying_from_anywhere(source, sizes_ref, o_ref, semaphore):
    part = source.at[:, pl.ds(0, sizes_ref[0])]
    pltpu.make_async_copy(part, o_ref, semaphore).wait()


def either(x, scale):
    if isinstance(scale, float):
        return x * scale
    return x * scale[...]


def asks_for_types(x_ref, scale_ref, o_ref):
    o_ref[...] = either(x_ref[...], scale_ref)


def valid(x, sizes, scale):
    y = pl.pallas_call(copying, x, scratch_shapes=[pltpu.SemaphoreType.DMA])(x, sizes)
    pl.pallas_call(copying_from_anywhere, x, scratch_shapes=[pltpu.SemaphoreType.DMA])(scale, jnp.arange(2))
    return pl.pallas_call(asks_for_types, x)(y, scale)
