#include "analyzer/frameworks/pallas/faults.h"
#include "rules/rule.h"

namespace kernlint::rules {
namespace {

Verdict verdict(const pallas::Misuse& misuse) {
  if (misuse.kind != pallas::Misuse::Kind::Ref)
    return std::nullopt;
  return Finding{misuse.use == "=" ? "a ref is stored into another ref"
                                   : concat("`", misuse.use, "` gets a ref, but needs an array"),
                 {misuse.span, "the ref is never read"},
                 {},
                 "read it first, with `ref[...]`"};
}

} // namespace

extern const Rule pallas_ref_as_value{
    "pallas-ref-as-value",
    Severity::Error,
    "A ref is used as if it were the array that it holds.",
    R"text(
A kernel gets refs, which are memory. Arithmetic, the functions of `jnp` and `lax`, methods such as
`.astype`, and stores need the array that `ref[...]` reads. `ref.at[...]`, `ref.T` and
`ref.reshape(...)` are refs too.

Not reported: `.shape`, `.dtype`, `len` and `is None`; `jnp.zeros_like` and its kin; refs that are
passed to helpers or to Pallas's own functions.
)text",
    R"code(
import jax.numpy as jnp
from jax.experimental import pallas as pl

def kernel(x_ref, o_ref):
    o_ref[...] = x_ref * 3.0

x = jnp.ones(8)
pl.pallas_call(kernel, x)(x)
)code",
    R"code(
import jax.numpy as jnp
from jax.experimental import pallas as pl

def kernel(x_ref, o_ref):
    o_ref[...] = x_ref[...] * 3.0

x = jnp.ones(8)
pl.pallas_call(kernel, x)(x)
)code",
    check_each<verdict>,
};

} // namespace kernlint::rules
