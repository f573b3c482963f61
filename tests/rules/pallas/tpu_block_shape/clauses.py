import jax
import jax.numpy as jnp
from jax.experimental import pallas as pl
from jax.experimental.pallas import tpu as pltpu

def kernel(x_ref, o_ref):
    o_ref[...] = x_ref[...]

# --- the last size
x = jnp.ones((16, 256))
spec = pl.BlockSpec((8, 64), lambda i, j: (i, j))  # error: pallas-tpu-block-shape
call = pl.pallas_call(kernel, x, grid=(2, 4), in_specs=[spec], out_specs=spec, compiler_params=pltpu.CompilerParams())
jax.jit(call).trace(x).lower(lowering_platforms=("tpu",))

# --- the second-last size
x = jnp.ones((24, 256))
spec = pl.BlockSpec((3, 128), lambda i, j: (i, j))  # error: pallas-tpu-block-shape
call = pl.pallas_call(kernel, x, grid=(8, 2), in_specs=[spec], out_specs=spec, compiler_params=pltpu.CompilerParams())
jax.jit(call).trace(x).lower(lowering_platforms=("tpu",))

# --- a squeezed entry has size 1
x = jnp.ones((16, 256), jnp.bfloat16)
spec = pl.BlockSpec((None, 128), lambda i, j: (i, j))  # error: pallas-tpu-block-shape
call = pl.pallas_call(kernel, x, grid=(16, 2), in_specs=[spec], out_specs=spec, compiler_params=pltpu.CompilerParams())
jax.jit(call).trace(x).lower(lowering_platforms=("tpu",))

# --- four rows on a later release [jax==0.12.2]
x = jnp.ones((16, 256))
spec = pl.BlockSpec((4, 128), lambda i, j: (i, j))
call = pl.pallas_call(kernel, x, grid=(4, 2), in_specs=[spec], out_specs=spec, compiler_params=pltpu.CompilerParams())
jax.jit(call).trace(x).lower(lowering_platforms=("tpu",))

# --- one row of 32 bits on a later release [jax==0.12.2]
x = jnp.ones((16, 256))
spec = pl.BlockSpec((None, 128), lambda i, j: (i, j))
call = pl.pallas_call(kernel, x, grid=(16, 2), in_specs=[spec], out_specs=spec, compiler_params=pltpu.CompilerParams())
jax.jit(call).trace(x).lower(lowering_platforms=("tpu",))

# --- rank 0
x = jnp.ones(())
spec = pl.BlockSpec((), lambda i: ())  # error: pallas-tpu-block-shape
call = pl.pallas_call(kernel, x, grid=(1,), in_specs=[spec], out_specs=spec, compiler_params=pltpu.CompilerParams())
jax.jit(call).trace(x).lower(lowering_platforms=("tpu",))

# --- rank 1 [not run]
x = jnp.ones((256,))
spec = pl.BlockSpec((64,), lambda i: (i,))  # error: pallas-tpu-block-shape
call = pl.pallas_call(kernel, x, grid=(4,), in_specs=[spec], out_specs=spec, compiler_params=pltpu.CompilerParams())
jax.jit(call).trace(x).lower(lowering_platforms=("tpu",))

# --- multiples of 8 and 128
x = jnp.ones((16, 256))
spec = pl.BlockSpec((8, 128), lambda i, j: (i, j))
call = pl.pallas_call(kernel, x, grid=(2, 2), in_specs=[spec], out_specs=spec, compiler_params=pltpu.CompilerParams())
jax.jit(call).trace(x).lower(lowering_platforms=("tpu",))

# --- the sizes of the array
x = jnp.ones((3, 100))
spec = pl.BlockSpec((3, 100), lambda i, j: (i, j))
call = pl.pallas_call(kernel, x, grid=(1, 1), in_specs=[spec], out_specs=spec, compiler_params=pltpu.CompilerParams())
jax.jit(call).trace(x).lower(lowering_platforms=("tpu",))

# --- rank 1, whole [not run]
x = jnp.ones((100,))
spec = pl.BlockSpec((100,), lambda i: (i,))
call = pl.pallas_call(kernel, x, grid=(1,), in_specs=[spec], out_specs=spec, compiler_params=pltpu.CompilerParams())
jax.jit(call).trace(x).lower(lowering_platforms=("tpu",))

# --- leading dimensions
x = jnp.ones((6, 16, 256))
spec = pl.BlockSpec((3, 8, 128), lambda i, j, k: (i, j, k))
call = pl.pallas_call(kernel, x, grid=(2, 2, 2), in_specs=[spec], out_specs=spec, compiler_params=pltpu.CompilerParams())
jax.jit(call).trace(x).lower(lowering_platforms=("tpu",))

# --- the interpreter
x = jnp.ones((16, 256))
spec = pl.BlockSpec((4, 64), lambda i, j: (i, j))
pl.pallas_call(kernel, x, grid=(4, 4), in_specs=[spec], out_specs=spec, compiler_params=pltpu.CompilerParams(), interpret=True)(x)

# --- an unknown array size
import pickle

x = jnp.ones(pickle.loads(pickle.dumps((3, 100))))
spec = pl.BlockSpec((3, 100), lambda i: (0, 0))
call = pl.pallas_call(kernel, x, grid=(1,), in_specs=[spec], out_specs=spec, compiler_params=pltpu.CompilerParams())
jax.jit(call).trace(x).lower(lowering_platforms=("tpu",))

# --- a whole array in SMEM
def kernel(s_ref, x_ref, o_ref):
    o_ref[...] = x_ref[...] * s_ref[0, 0]

x = jnp.ones((8, 128))
call = pl.pallas_call(kernel, x, in_specs=[pl.BlockSpec(memory_space=pltpu.SMEM), pl.BlockSpec()])
jax.jit(call).trace(jnp.ones((1, 3)), x).lower(lowering_platforms=("tpu",))

# --- scratch and semaphores
def kernel(x_ref, o_ref, scratch_ref, semaphore):
    o_ref[...] = x_ref[...]

x = jnp.ones((8, 128))
call = pl.pallas_call(kernel, x, scratch_shapes=[pltpu.VMEM((3, 100), jnp.float32), pltpu.SemaphoreType.DMA])
jax.jit(call).trace(x).lower(lowering_platforms=("tpu",))

# --- SparseCore [not run]
x = jnp.ones((16, 256))
spec = pl.BlockSpec((1, 16), lambda i, j: (i, j))
params = pltpu.CompilerParams(kernel_type=pltpu.CoreType.SC_VECTOR_SUBCORE)
pl.pallas_call(kernel, x, grid=(16, 16), in_specs=[spec], out_specs=spec, compiler_params=params)(x)

# --- no sign of a TPU
x = jnp.ones((16, 256))
spec = pl.BlockSpec((4, 64), lambda i, j: (i, j))
pl.pallas_call(kernel, x, grid=(4, 4), in_specs=[spec], out_specs=spec)(x)
