#include "analyzer/frameworks/numba/faults.h"
#include "rules/edits.h"
#include "rules/rule.h"

namespace kernlint::rules::numba_reshape_noncontiguous {
namespace {

/// It is unsafe, since a write to the result would no longer reach the array.
std::optional<Fix> copy_first(Span reshape) {
  const std::vector<Piece> pieces = pieces_of(reshape);
  const std::size_t call = last_opening(pieces);
  if (call < 3 || pieces[call - 1].text() != "reshape" || pieces[call - 2].text() != ".")
    return std::nullopt;
  return Fix{"add `.copy()`", false, {{end_of(pieces[call - 3].span), ".copy()"}}};
}

Verdict verdict(const numba::LooseReshape& reshape) {
  const bool is_transposed = reshape.layout == Layout::Fortran;
  return Finding{
      .message = concat("Numba's `reshape` needs a C-contiguous array, but this one ",
                        is_transposed ? "is Fortran-contiguous" : "may have any strides"),
      .primary = {reshape.span, is_transposed ? "raises when it runs" : "cannot be compiled"},
      .labels = {{reshape.array, concat("has the layout `", is_transposed ? 'F' : 'A', '`')}},
      .help = "reshape `np.ascontiguousarray(a)` or `a.copy()`; in a signature, declare `[::1]`",
      .fix = reshape.is_method ? copy_first(reshape.span) : std::nullopt};
}

} // namespace

extern const Rule definition{
    "numba-reshape-noncontiguous",
    Severity::Error,
    "Jitted code reshapes an array that Numba does not know to be C-contiguous.",
    R"text(
Numba's `reshape` needs an array whose type says that it is C-contiguous. The actual strides at run
time do not matter. So `reshape` does not compile for a column `a[:, j]`, a slice `a[:, :k]`, a
slice with a step, a parameter declared `[:]`, or even `a[:, :]`. On `a.T` it compiles, but raises
an exception at run time.

Not reported: a row or consecutive rows of a contiguous array; the result of `copy`, `ravel`,
`ascontiguousarray` or indexing with an array; parameters whose layout is unknown.
)text",
    R"code(
import numpy as np
from numba import njit

@njit
def charges(ions):
    return ions[:, 1].reshape(-1, 1)

charges(np.ones((4, 3)))
)code",
    R"code(
import numpy as np
from numba import njit

@njit
def charges(ions):
    return ions[:, 1].copy().reshape(-1, 1)

charges(np.ones((4, 3)))
)code",
    check_each<verdict>,
};

} // namespace kernlint::rules::numba_reshape_noncontiguous
