import jax
import jax.numpy as jnp
import numpy as np
from jax import lax


def in_jax(x, k):
    m, n = x.shape
    a = jnp.zeros((m, n), jnp.bfloat16)
    b = jnp.zeros((n, 4), jnp.float32)
    reveal_type(jnp.einsum("ij,jk->ki", a, b))  # revealed: float32[4, m]
    dimensions = (((1,), (1,)), ((), ()))
    reveal_type(lax.dot_general(a, a, dimensions, preferred_element_type=jnp.float32))  # revealed: float32[m, m]
    reveal_type(jnp.tile(b, (1, 2)))  # revealed: float32[n, 8]
    reveal_type(jnp.pad(b, ((0, 0), (1, 3))))  # revealed: float32[n, 8]
    reveal_type(jnp.take(b, jnp.arange(3), axis=0))  # revealed: float32[3, 4]
    reveal_type(jnp.split(b, 2, axis=1)[1])  # revealed: float32[n, 2]
    reveal_type(lax.dynamic_slice_in_dim(a, k, 8, axis=1))  # revealed: bfloat16[m, 8]
    reveal_type(lax.slice_in_dim(b, 1, 3, axis=1))  # revealed: float32[n, 2]
    reveal_type(lax.bitcast_convert_type(b, jnp.int32))  # revealed: int32[n, 4]
    reveal_type(jax.nn.one_hot(jnp.arange(3), 5))  # revealed: float32[3, 5]
    reveal_type(jnp.where(a > 0, a, jnp.finfo(jnp.float32).min))  # revealed: float32[m, n]
    reveal_type(jnp.where(a > 0, a, 0.0))  # revealed: bfloat16[m, n]
    reveal_type(a * np.float64(2))  # revealed: float32[m, n]
    reveal_type((a > 0).sum(axis=0))  # revealed: int32[n]


def in_numpy(n: int):
    v = np.zeros(n, np.float32)
    reveal_type(np.vstack((v, v)))  # revealed: float32[2, n]
    reveal_type(np.column_stack((v, np.ones(n))))  # revealed: float64[n, 2]
    reveal_type(np.random.permutation(n))  # revealed: int64[n]
    reveal_type(np.argpartition(v, 2))  # revealed: int64[n]
    reveal_type(np.append(v, v))  # revealed: float32[2 * n]
    reveal_type(np.outer(v, v))  # revealed: float32[n, n]
    reveal_type(np.where(v > 0)[0])  # revealed: int64[?]
    reveal_type(np.linalg.solve(np.eye(n), np.ones(n)))  # revealed: float64[n]
    reveal_type(np.random.default_rng(0).normal(size=(n, 2)))  # revealed: float64[n, 2]
    reveal_type(np.sqrt(np.ones(3, np.int16)))  # revealed: float32[3]
    reveal_type(len(range(5, 0, -2)))  # revealed: 3
