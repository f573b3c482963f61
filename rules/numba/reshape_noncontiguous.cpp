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
      .message = concat("Numba's `reshape` needs a contiguous array in C's order, but this one ",
                        is_transposed ? "is in Fortran's" : "may have any strides"),
      .primary = {reshape.span, is_transposed ? "raises when it runs" : "cannot be compiled"},
      .labels = {{reshape.array, concat("has the layout `", is_transposed ? 'F' : 'A', '`')}},
      .help = "reshape `np.ascontiguousarray(a)` or `a.copy()`; in a signature, declare `[::1]`",
      .fix = reshape.is_method ? copy_first(reshape.span) : std::nullopt};
}

} // namespace

extern const Rule definition{
    "numba-reshape-noncontiguous",
    Severity::Error,
    "Jitted code reshapes an array that Numba does not know to be in C's order.",
    R"text(
Numba goes by the layout in an array's type, whatever its strides are when it runs. A column `a[:,
j]`, a part `a[:, :k]`, a stepped slice, even `a[:, :]`, and a parameter that is declared `[:]` may
have any strides, and their `reshape` does not compile. That of `a.T` compiles, and raises.

Not reported: rows and runs of rows of a contiguous array; results of `copy`, `ravel`,
`ascontiguousarray` or an index array; parameters whose layout is not known.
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
