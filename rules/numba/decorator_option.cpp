#include "analyzer/frameworks/numba/faults.h"
#include "analyzer/support/spelling.h"
#include "rules/rule.h"

namespace kernlint::rules::numba_decorator_option {
namespace {

Verdict verdict(const numba::BadOption& option) {
  Finding finding{.message = concat('`', option.decorator, "` has no option `", option.name, '`'),
                  .primary = {option.span, "is refused"},
                  .help = did_you_mean(option.name, option.known, "remove it")};
  if (option.name == "target")
    finding.help = "remove it; for a GPU, write a kernel with `@numba.cuda.jit`";
  else if (option.name == "parallel" && option.decorator.ends_with("vectorize"))
    finding.help = "write `target=\"parallel\"`, and give a signature";
  return finding;
}

} // namespace

extern const Rule definition{
    "numba-decorator-option",
    Severity::Error,
    "A decorator has an option that Numba does not know.",
    R"text(
`jit`, `njit`, `vectorize`, `guvectorize` and `stencil` refuse an option that they do not have.
Numba 0.54 removed `target=` from `jit`. To make a ufunc parallel, write `target="parallel"`, not
`parallel=True`.

Not reported: `cuda.jit`, which ignores unknown options.
)text",
    R"code(
from numba import njit

@njit(fast_math=True)
def twice(x):
    return 2 * x

twice(1.0)
)code",
    R"code(
from numba import njit

@njit(fastmath=True)
def twice(x):
    return 2 * x

twice(1.0)
)code",
    check_each<verdict>,
};

} // namespace kernlint::rules::numba_decorator_option
