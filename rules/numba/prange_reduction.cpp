#include "analyzer/frameworks/numba/faults.h"
#include "rules/rule.h"

namespace kernlint::rules::numba_prange_reduction {
namespace {

using Kind = numba::CarriedScalar::Kind;

Verdict verdict(const numba::CarriedScalar& scalar) {
  const std::string name = concat('`', scalar.name, '`');
  Finding finding{.primary = {scalar.span, "is not a supported reduction"},
                  .labels = {{scalar.loop, "runs in parallel"}},
                  .help = concat("use one of `+=`, `-=`, `*=`, `/=`, `", scalar.name, " = max(",
                                 scalar.name, ", x)` and `min`, or make the loop a `range`")};
  switch (scalar.kind) {
  case Kind::Operator:
  case Kind::Form:
    finding.message =
        concat("Numba cannot combine this update of ", name, " across the threads of a `prange`");
    break;
  case Kind::Mixed:
    finding.message = concat(name, " is updated with two different operators in a `prange`");
    finding.labels.push_back({scalar.other, "the other update"});
    break;
  case Kind::Lost:
    finding.message =
        concat("what a `prange` assigns to ", name, " is silently lost when the loop ends");
    finding.labels.push_back({scalar.other, "reads the value from before the loop"});
    break;
  case Kind::Read:
    finding.message = concat(
        name, " is read in the `prange` that reduces it, where each thread has a value of its own");
    finding.primary.message = "sees this thread's part only";
    finding.labels.push_back({scalar.other, "the reduction"});
    finding.help = "compute the positions beforehand, with `np.cumsum`, or make the loop a `range`";
    break;
  }
  return finding;
}

} // namespace

extern const Rule definition{
    "numba-prange-reduction",
    Severity::Error,
    "A `prange` loop updates a scalar from outside the loop in a way that is not a supported "
    "reduction.",
    R"text(
Each thread of a `prange` has its own copy of a scalar. Numba combines the copies for `+=`, `-=`,
`*=`, `/=`, `s = s + x`, `s = max(s, x)` and `min`. It rejects other operators, two different
operators on one variable, and forms such as `s = 0.5 * s + x`.

Two mistakes compile, and silently give wrong results:

- After a plain assignment, as in `if x > best: best = x`, the variable still has its old value when
  the loop ends.
- A counter that is read inside the loop holds only the current thread's count.

Not reported: `+=` under a condition, temporaries that are not read after the loop, arrays, and a
counter that only tells an inner search loop where to start.
)text",
    R"code(
import numpy as np
from numba import njit, prange

@njit(parallel=True)
def largest(a):
    best = -1.0
    for i in prange(a.size):
        if a[i] > best:
            best = a[i]
    return best

assert largest(np.arange(100.0)) == 99.0
)code",
    R"code(
import numpy as np
from numba import njit, prange

@njit(parallel=True)
def largest(a):
    best = -1.0
    for i in prange(a.size):
        best = max(best, a[i])
    return best

assert largest(np.arange(100.0)) == 99.0
)code",
    check_each<verdict>,
};

} // namespace kernlint::rules::numba_prange_reduction
