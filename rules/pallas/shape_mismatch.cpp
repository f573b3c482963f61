#include "analyzer/frameworks/pallas/faults.h"
#include "rules/misfit.h"
#include "rules/rule.h"

namespace kernlint::rules::pallas_shape_mismatch {
namespace {

Verdict verdict(const pallas::BadShapes& operation) { return describe(operation.misfit); }

} // namespace

extern const Rule definition{
    "pallas-shape-mismatch",
    Severity::Error,
    "An operation in a kernel gets arrays with incompatible shapes.",
    R"text(
Inside a kernel, a ref has the shape of its block, without the squeezed (`None`) axes. JAX raises an
error if:

- the operands of an operation do not broadcast;
- the contracted dimensions of `@`, `dot`, `dot_general` or `einsum` differ;
- concatenated arrays have mismatched shapes;
- a reshape changes the number of elements;
- an axis or an index exceeds the array's rank;
- `.shape` is unpacked into the wrong number of names.

Not reported: a size whose value is unknown, if it may be 1 or may equal the other size.
)text",
    R"code(
import jax.numpy as jnp
from jax.experimental import pallas as pl

def kernel(x_ref, o_ref):
    x = x_ref[...]
    o_ref[...] = x / x.sum(axis=1)

x = jnp.ones((4, 16))
pl.pallas_call(kernel, x)(x)
)code",
    R"code(
import jax.numpy as jnp
from jax.experimental import pallas as pl

def kernel(x_ref, o_ref):
    x = x_ref[...]
    o_ref[...] = x / x.sum(axis=1, keepdims=True)

x = jnp.ones((4, 16))
pl.pallas_call(kernel, x)(x)
)code",
    check_each<verdict>,
};

} // namespace kernlint::rules::pallas_shape_mismatch
