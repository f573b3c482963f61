#include "analyzer/frameworks/pallas/facts.h"
#include "rules/rule.h"

namespace kernlint::rules::pallas_kernel_returns {
namespace {

Verdict verdict(const pallas::BodyReturn& way) {
  if (way.value.empty())
    return std::nullopt;
  const std::string subject = way.is_when     ? "the body of `pl.when`"
                              : way.is_lambda ? "the kernel"
                                              : concat("kernel `", way.name, '`');
  Finding finding{
      .message = concat(subject, " returns ", way.value, ", but must return `None`"),
      .primary = {way.statement, "returns " + way.value},
      .labels = {{way.launch, way.is_when ? "the condition is traced" : "launched here"}},
      .help = "write the result to an output ref, as in `o_ref[...] = result`, and return nothing"};
  if (way.is_when)
    finding.help = "write the value to a ref, or use `jax.lax.cond` to choose between two values";
  else if (way.is_lambda)
    finding.help += "; that takes a `def`, since a lambda cannot assign";
  return finding;
}

} // namespace

extern const Rule definition{
    "pallas-kernel-returns",
    Severity::Error,
    "A kernel returns a value.",
    R"(
A kernel produces its results by writing to its output refs. JAX refuses one that returns anything
but `None`, even `()`. The same holds for the body of a `pl.when` whose condition is traced.

Not reported: a bare `return`, `return f()` where `f` returns `None`, and `return` statements in
helpers, loop bodies and index maps.
)",
    R"(
from jax.experimental import pallas as pl

def square_kernel(x_ref, o_ref):
    return x_ref[...] ** 2

def square(x):
    return pl.pallas_call(square_kernel, out_shape=x)(x.astype("float32"))
)",
    R"(
from jax.experimental import pallas as pl

def square_kernel(x_ref, o_ref):
    o_ref[...] = x_ref[...] ** 2

def square(x):
    return pl.pallas_call(square_kernel, out_shape=x)(x.astype("float32"))
)",
    check_each<verdict>,
};

} // namespace kernlint::rules::pallas_kernel_returns
