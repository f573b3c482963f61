#include "analyzer/frameworks/pallas/faults.h"
#include "rules/rule.h"

namespace kernlint::rules::pallas_traced_value {
namespace {

using Need = pallas::Misuse::Need;

std::string_view help_for(const pallas::Misuse& misuse) {
  switch (misuse.need) {
  case Need::Truth:
    return misuse.use == "if" ? "use `@pl.when(...)` for statements, or `jnp.where` for values"
           : misuse.use == "assert" ? "use `pl.debug_check`, or check it before the call"
                                    : "use `&`, `|` and `~`";
  case Need::Loop: return "use `jax.lax.fori_loop`, `jax.lax.while_loop` or `@pl.loop`";
  case Need::Extreme: return "use `jnp.minimum` or `jnp.maximum`";
  case Need::Slice: return "write `pl.ds(start, size)`, with a static size";
  case Need::Size: return "sizes must be static: take the largest, and mask the rest";
  case Need::Numpy: return "use the function of `jnp`, and pass tables as operands";
  case Need::Other: break;
  }
  return "keep it an array: convert with `.astype`, and choose with `jnp.where` or "
         "`jax.lax.switch`";
}

Verdict verdict(const pallas::Misuse& misuse) {
  if (misuse.kind != pallas::Misuse::Kind::Traced)
    return std::nullopt;
  const std::string use = misuse.use == "index"   ? "this subscript"
                          : misuse.use == "slice" ? "a slice's bound"
                                                  : concat('`', misuse.use, '`');
  const Position start = misuse.span.start();
  return Finding{
      .message =
          use + " needs a concrete value, but gets one that is known only when the kernel runs",
      .primary = {misuse.span, "Python runs this while JAX traces"},
      .labels = {{misuse.origin, "is traced"}},
      .help = std::string(help_for(misuse)),
      .topic = concat(misuse.span.file->path(), ':', start.cell, ':', start.line)};
}

} // namespace

extern const Rule definition{
    "pallas-traced-value",
    Severity::Error,
    "A kernel or an index map uses a traced value where Python needs a concrete one.",
    R"text(
JAX runs a kernel's Python code once, to trace it. At that point these have no concrete value:
`program_id`, anything read from a ref, the arguments of an index map, the counter of a JAX loop,
and the results of `jnp` functions. Tracing fails if such a value is:

- the condition of `if`, `while` or `assert`, or tested by `and`, `or` or `not`;
- passed to `min`, `max`, `range`, `int`, `float`, a `math` function or most NumPy functions;
- used as a list index, a slice bound or a size.

Not reported:

- shapes, dtypes and `is None`;
- `num_programs` of a static grid;
- Python values bound with `functools.partial`;
- a traced start in `pl.ds`;
- `np.sum` and similar functions, which call the array's own method.
)text",
    R"code(
import jax
import jax.numpy as jnp
from jax.experimental import pallas as pl

def kernel(o_ref):
    if pl.program_id(0) == 0:
        o_ref[...] = jnp.zeros_like(o_ref)
    o_ref[...] += 1.0

pl.pallas_call(kernel, jax.ShapeDtypeStruct((8,), jnp.float32), grid=(3,))()
)code",
    R"code(
import jax
import jax.numpy as jnp
from jax.experimental import pallas as pl

def kernel(o_ref):
    @pl.when(pl.program_id(0) == 0)
    def _():
        o_ref[...] = jnp.zeros_like(o_ref)
    o_ref[...] += 1.0

pl.pallas_call(kernel, jax.ShapeDtypeStruct((8,), jnp.float32), grid=(3,))()
)code",
    check_each<verdict>,
};

} // namespace kernlint::rules::pallas_traced_value
