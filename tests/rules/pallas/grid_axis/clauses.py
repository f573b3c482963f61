import jax
import jax.numpy as jnp
from jax.experimental import pallas as pl
from jax.experimental.pallas import tpu as pltpu

x = jnp.ones((8, 128))

# --- program_id beyond the grid
def kernel(x_ref, o_ref):
    o_ref[...] = x_ref[...] + pl.program_id(1)  # error: pallas-grid-axis

pl.pallas_call(kernel, x, grid=(2,), interpret=True)(x)

# --- num_programs beyond the grid
def kernel(x_ref, o_ref):
    o_ref[...] = x_ref[...] + pl.num_programs(2)  # error: pallas-grid-axis

pl.pallas_call(kernel, x, grid=(2, 2), interpret=True)(x)

# --- no grid
def kernel(x_ref, o_ref):
    o_ref[...] = x_ref[...] + pl.program_id(0)  # error: pallas-grid-axis

pl.pallas_call(kernel, x, interpret=True)(x)

# --- an int grid
def kernel(x_ref, o_ref):
    o_ref[...] = x_ref[...] + pl.program_id(axis=1)  # error: pallas-grid-axis

pl.pallas_call(kernel, x, grid=2, interpret=True)(x)

# --- in a helper
def column():
    return pl.program_id(1)  # error: pallas-grid-axis

def kernel(x_ref, o_ref):
    o_ref[...] = x_ref[...] + column()

pl.pallas_call(kernel, x, grid=(2,), interpret=True)(x)

# --- dimension_semantics of another length
def kernel(x_ref, o_ref):
    o_ref[...] = x_ref[...]

call = pl.pallas_call(kernel, x, grid=(2,), compiler_params=pltpu.CompilerParams(dimension_semantics=("parallel", "parallel")))  # error: pallas-grid-axis
jax.jit(call).trace(x).lower(lowering_platforms=("tpu",))

# --- dimension_semantics of the same length
def kernel(x_ref, o_ref):
    o_ref[...] = x_ref[...]

call = pl.pallas_call(kernel, x, grid=(2,), compiler_params=pltpu.CompilerParams(dimension_semantics=("arbitrary",)))
jax.jit(call).trace(x).lower(lowering_platforms=("tpu",))

# --- dimension_semantics in the interpreter
def kernel(x_ref, o_ref):
    o_ref[...] = x_ref[...]

pl.pallas_call(kernel, x, grid=(2,), compiler_params=pltpu.CompilerParams(dimension_semantics=("parallel", "parallel")), interpret=True)(x)

# --- axes of the grid
def kernel(x_ref, o_ref):
    o_ref[...] = x_ref[...] + pl.program_id(1) + pl.num_programs(0)

pl.pallas_call(kernel, x, grid=(2, 2), interpret=True)(x)

# --- a pipeline has its own grid [not run]
def kernel(x_ref, o_ref):
    def body(x_tile, o_tile):
        o_tile[...] = x_tile[...] + pl.program_id(1)

    tile = pl.BlockSpec((8, 128), lambda i, j: (i, j))
    pltpu.emit_pipeline(body, grid=(1, 1), in_specs=[tile], out_specs=[tile])(x_ref, o_ref)

anywhere = pl.BlockSpec(memory_space=pl.ANY)
pl.pallas_call(kernel, x, in_specs=[anywhere], out_specs=anywhere)(x)

# --- a branch that static values rule out
def kernel(x_ref, o_ref):
    offset = 0
    if x_ref.ndim == 3:
        offset = pl.program_id(2)
    o_ref[...] = x_ref[...] + offset

pl.pallas_call(kernel, x, grid=(2,), interpret=True)(x)
