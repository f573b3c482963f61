import jax
import jax.numpy as jnp
from jax.experimental import pallas as pl
from jax.experimental.pallas import triton as plgpu

x = jnp.ones(96)

# --- a load
def kernel(x_ref, o_ref):
    total = x_ref[...].sum()  # error: pallas-triton-power-of-two
    o_ref[...] = jnp.full(64, total)

call = pl.pallas_call(kernel, jax.ShapeDtypeStruct((64,), jnp.float32), compiler_params=plgpu.CompilerParams())
jax.jit(call).trace(x).lower(lowering_platforms=("cuda",))

# --- a store
def kernel(x_ref, o_ref):
    o_ref[...] = jnp.zeros(96)  # error: pallas-triton-power-of-two

call = pl.pallas_call(kernel, x, compiler_params=plgpu.CompilerParams())
jax.jit(call).trace(x).lower(lowering_platforms=("cuda",))

# --- a window of a ref of a good size
def kernel(x_ref, o_ref):
    total = x_ref[pl.ds(0, 48)].sum()  # error: pallas-triton-power-of-two
    o_ref[...] = jnp.full(64, total)

call = pl.pallas_call(kernel, jax.ShapeDtypeStruct((64,), jnp.float32), compiler_params=plgpu.CompilerParams())
jax.jit(call).trace(x[:64]).lower(lowering_platforms=("cuda",))

# --- two dimensions
def kernel(x_ref, o_ref):
    total = x_ref[...].sum()  # error: pallas-triton-power-of-two
    o_ref[...] = jnp.full(64, total)

call = pl.pallas_call(kernel, jax.ShapeDtypeStruct((64,), jnp.float32), compiler_params=plgpu.CompilerParams())
jax.jit(call).trace(x.reshape(32, 3)).lower(lowering_platforms=("cuda",))

# --- plgpu.load
def kernel(x_ref, o_ref):
    total = plgpu.load(x_ref).sum()  # error: pallas-triton-power-of-two
    o_ref[...] = jnp.full(64, total)

call = pl.pallas_call(kernel, jax.ShapeDtypeStruct((64,), jnp.float32), compiler_params=plgpu.CompilerParams())
jax.jit(call).trace(x).lower(lowering_platforms=("cuda",))

# --- windows, index arrays and scalars [jax==0.10.2]
def kernel(x_ref, o_ref):
    o_ref[...] = x_ref[pl.ds(0, 64)] + x_ref[jnp.arange(64)] + x_ref[95]

call = pl.pallas_call(kernel, jax.ShapeDtypeStruct((64,), jnp.float32), compiler_params=plgpu.CompilerParams())
jax.jit(call).trace(x).lower(lowering_platforms=("cuda",))

# --- next_power_of_2 [jax==0.10.2]
def kernel(x_ref, o_ref):
    index = jnp.arange(pl.next_power_of_2(x_ref.shape[0]))
    row = plgpu.load(x_ref.at[index], mask=index < 96, other=0.0)
    plgpu.store(o_ref.at[index], row, mask=index < 96)

call = pl.pallas_call(kernel, x, compiler_params=plgpu.CompilerParams())
jax.jit(call).trace(x).lower(lowering_platforms=("cuda",))

# --- the interpreter [jax==0.10.2]
def kernel(x_ref, o_ref):
    o_ref[...] = x_ref[...]

pl.pallas_call(kernel, x, compiler_params=plgpu.CompilerParams(), interpret=True)(x)

# --- Mosaic GPU [not run]
from jax.experimental.pallas import mosaic_gpu as plgpu

def kernel(x_ref, o_ref):
    o_ref[...] = x_ref[...]

pl.pallas_call(kernel, jnp.ones(384), compiler_params=plgpu.CompilerParams())(jnp.ones(384))
