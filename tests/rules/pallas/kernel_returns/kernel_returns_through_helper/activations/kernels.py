import jax.numpy as jnp


def _emit(o_ref, value):
    """Cast `value` to the output's dtype, store it and hand the cast value back."""
    value = value.astype(o_ref.dtype)
    o_ref[...] = value
    return value


# --- faulty
def leaky_relu_kernel(x_ref, o_ref, *, slope):
    x = x_ref[...]
    return _emit(o_ref, jnp.where(x > 0, x, slope * x))  # error: pallas-kernel-returns


# --- repaired
def leaky_relu_kernel(x_ref, o_ref, *, slope):
    x = x_ref[...]
    _emit(o_ref, jnp.where(x > 0, x, slope * x))
