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
    "An operation in a kernel gets arrays whose shapes JAX refuses.",
    R"text(
The operands do not broadcast; the sizes that `@`, `dot`, `dot_general` or `einsum` sums over
differ; the parts of a concatenation differ; a reshape changes the size; an axis or an index is
beyond the rank; or `.shape` is unpacked into the wrong number of names. Shapes are those of the
blocks, without their squeezed axes.

Not reported: a symbolic size that may be 1, or may equal the other.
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
