#include "analyzer/frameworks/numba/faults.h"
#include "rules/rule.h"

namespace kernlint::rules::numba_type_unify {
namespace {

Verdict verdict(const numba::TypeClash& clash) {
  const std::string types = concat('`', clash.first.type, "` and `", clash.second.type, '`');
  const std::string_view subject = clash.expression ? clash.expression.text() : clash.variable;
  const bool is_result = subject.empty();
  return Finding{
      .message = is_result
                     ? concat("this function returns both ", types, ", but Numba needs one type")
                     : concat('`', subject, "` is both ", types,
                              " where two paths meet, but Numba needs one type"),
      .primary = {clash.second.span, concat('`', clash.second.type, "` here")},
      .labels = {{clash.first.span, concat('`', clash.first.type, "` here")},
                 {clash.read, "either may be read here"}},
      .help = clash.differs_in_dtype ? "give both one dtype, with `.astype(...)`; a Python float "
                                       "makes a `float32` array `float64`"
              : is_result ? "return the same kind of value, with the same rank, on every path"
                          : "give both the same rank, or use a new name for the other value"};
}

} // namespace

extern const Rule definition{
    "numba-type-unify",
    Severity::Error,
    "Two returns, or two definitions of a variable that meet, have no common type.",
    R"text(
Each variable of a jitted function has one type wherever paths meet, and so has the result. There is
none for an array and a scalar, for arrays of different rank or dtype, or for tuples of different
length. Numba's promotion is not NumPy's: a `float32` array times `2.0` is `float64`. A test of
`x.ndim` does not help if the function also assigns to `x`, since Numba then compiles both branches.

Not reported: a variable that is rebound in straight-line code, or not read after the paths meet;
numbers, which widen; layouts; `None`; branches that Numba may prune, by `is None`, `isinstance`, a
parameter's `ndim` or a global.
)text",
    R"code(
import numpy as np
from numba import njit

@njit
def unit(v):
    norm = np.sqrt(np.sum(v * v))
    if norm == 0.0:
        return 0.0
    return v / norm

unit(np.ones(3))
)code",
    R"code(
import numpy as np
from numba import njit

@njit
def unit(v):
    norm = np.sqrt(np.sum(v * v))
    if norm == 0.0:
        return np.zeros_like(v)
    return v / norm

unit(np.ones(3))
)code",
    check_each<verdict>,
};

} // namespace kernlint::rules::numba_type_unify
