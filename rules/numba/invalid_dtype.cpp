#include "analyzer/frameworks/numba/faults.h"
#include "rules/edits.h"
#include "rules/rule.h"

namespace kernlint::rules::numba_invalid_dtype {
namespace {

/// `np.full` works as it is, with floats.
std::optional<Fix> respell(const numba::BuiltinDType& use, std::string_view meant) {
  const std::vector<Piece> pieces = pieces_of(use.span);
  if (use.numpy.empty() || use.builtin == "object")
    return std::nullopt;
  for (std::size_t i = last_opening(pieces) + 1; i + 1 < pieces.size(); ++i) {
    if (pieces[i].text() == use.builtin && pieces[i].depth == 1 &&
        is_one_of(pieces[i - 1].text(), "( , =") && is_one_of(pieces[i + 1].text(), ", )"))
      return replacement(pieces[i].span, concat(use.numpy, '.', meant), use.function != "full");
  }
  return std::nullopt;
}

Verdict verdict(const numba::BuiltinDType& use) {
  const std::string_view meant = use.builtin == "int"       ? "int64"
                                 : use.builtin == "bool"    ? "bool_"
                                 : use.builtin == "complex" ? "complex128"
                                                            : "float64";
  return Finding{.message = use.function == "full"
                                ? concat("Numba's `np.full` ignores the dtype `", use.builtin,
                                         "`, and silently gives `float64`")
                                : concat("Numba's `", use.function, "` does not take Python's `",
                                         use.builtin, "` as a dtype"),
                 .primary = {use.span, concat("the dtype is `", use.builtin, '`')},
                 .help = use.builtin == "object"
                             ? "use a `numba.typed.List`; jitted code has no arrays of objects"
                             : concat("write `np.", meant, '`'),
                 .cause = use.span,
                 .fix = respell(use, meant)};
}

} // namespace

extern const Rule definition{
    "numba-invalid-dtype",
    Severity::Error,
    "Jitted code uses a Python built-in type as a dtype.",
    R"text(
NumPy accepts `int`, `bool` and `complex` as dtypes, but Numba does not. It accepts `float` only in
`empty`, `zeros`, `ones` and `full`. `np.full(n, 0, dtype=int)` compiles, but silently gives
`float64`.

Not reported: NumPy's and Numba's types, strings, `x.dtype`, the conversions `int(x)` and
`float(x)`, and any dtype in host code.
)text",
    R"code(
import numpy as np
from numba import njit

@njit
def flags(n):
    return np.zeros(n, dtype=bool)

flags(3)
)code",
    R"code(
import numpy as np
from numba import njit

@njit
def flags(n):
    return np.zeros(n, dtype=np.bool_)

flags(3)
)code",
    check_each<verdict>,
};

} // namespace kernlint::rules::numba_invalid_dtype
