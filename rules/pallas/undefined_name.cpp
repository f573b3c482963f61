#include "rules/common/names.h"

namespace kernlint::rules::pallas_undefined_name {
namespace {

void check(const ir::Facts& facts, Findings& findings) {
  report_missing_names(facts, "pallas", findings);
}

} // namespace

extern const Rule definition{
    "pallas-undefined-name",
    Severity::Error,
    "A kernel uses a name that is not defined, or one that its module lacks.",
    R"text(
The kernel fails when JAX traces that line. In `jax.numpy`, `jax.lax` and Pallas itself, only likely
typos are reported: names that differ from a real one by one letter. Any other name may come from a
newer release.

Not reported: a file with a star import, `globals()`, `exec` or `setattr`, and a notebook, since
these may define any name.
)text",
    R"code(
import jax.numpy as jnp
from jax.experimental import pallas as pl

def kernel(x_ref, o_ref):
    values = x_ref[...]
    o_ref[...] = jnp.exp(valeus)

x = jnp.ones((8, 128))
pl.pallas_call(kernel, x, interpret=True)(x)
)code",
    R"code(
import jax.numpy as jnp
from jax.experimental import pallas as pl

def kernel(x_ref, o_ref):
    values = x_ref[...]
    o_ref[...] = jnp.exp(values)

x = jnp.ones((8, 128))
pl.pallas_call(kernel, x, interpret=True)(x)
)code",
    check,
};

} // namespace kernlint::rules::pallas_undefined_name
