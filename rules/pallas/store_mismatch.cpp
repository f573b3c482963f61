#include "analyzer/frameworks/pallas/faults.h"
#include "rules/rule.h"

namespace kernlint::rules {
namespace {

Verdict verdict(const pallas::BadStore& store) {
  if (store.shapes) {
    const auto& [part, value] = *store.shapes;
    return Finding{
        concat("a value of shape ", to_string(value), " is stored into a part of shape ",
               to_string(part)),
        {store.span, "stores do not broadcast"},
        {{store.value, "has shape " + to_string(value)}},
        value.empty()
            ? "write `jnp.full(shape, value, dtype)`, or `jnp.zeros_like(ref)`"
            : "give it exactly that shape: with `keepdims=True`, `reshape` or `jnp.broadcast_to`"};
  }
  const auto [ref, value] = *store.dtypes;
  return Finding{
      concat("a value of ", to_string(value), " is stored into a ref of ", to_string(ref)),
      {store.span, "stores do not convert"},
      {{store.value, "is " + to_string(value)}, {store.ref, "is " + to_string(ref)}},
      value.weak ? "write a number of the ref's kind, such as `0.0` for `0`"
                 : "convert it first, with `.astype(ref.dtype)`"};
}

} // namespace

extern const Rule pallas_store_mismatch{
    "pallas-store-mismatch",
    Severity::Error,
    "A value is stored into a ref of another shape or dtype.",
    R"text(
A store neither broadcasts nor converts. The value has exactly the shape of the indexed part, so
`o_ref[...] = 0.0` fails unless the ref is a scalar. It has the ref's dtype after JAX's promotion,
in which a NumPy scalar makes `bfloat16` into `float32`.

Not reported: a Python float into any float ref; any integer into any integer ref (from JAX 0.6.0);
a scalar into one element; sizes that may be equal.
)text",
    R"code(
import jax
import jax.numpy as jnp
from jax.experimental import pallas as pl

def kernel(o_ref):
    o_ref[...] = 7.0

pl.pallas_call(kernel, jax.ShapeDtypeStruct((8, 128), jnp.float32))()
)code",
    R"code(
import jax
import jax.numpy as jnp
from jax.experimental import pallas as pl

def kernel(o_ref):
    o_ref[...] = jnp.full(o_ref.shape, 7.0)

pl.pallas_call(kernel, jax.ShapeDtypeStruct((8, 128), jnp.float32))()
)code",
    check_each<verdict>,
};

} // namespace kernlint::rules
