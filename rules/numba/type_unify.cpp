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
    "A variable or a return value has incompatible types on different paths.",
    R"text(
Numba needs a single type for a variable wherever control flow joins, such as after an `if`, and a
single return type. It cannot unify an array with a scalar, arrays of different rank or dtype, or
tuples of different length.

Two cases are easy to miss. Numba promotes types differently from NumPy: a `float32` array times
`2.0` is `float64`. And branching on `x.ndim` does not help if the function also assigns to `x`,
since Numba then compiles both branches.

Not reported:

- a variable that is reassigned in straight-line code, or is not read after the paths join;
- different number types, different array layouts, and `None`, all of which Numba can unify;
- branches that Numba may remove at compile time because they test `is None`, `isinstance`, a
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
