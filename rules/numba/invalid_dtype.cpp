#include "analyzer/frameworks/numba/faults.h"
#include "rules/rule.h"

namespace kernlint::rules {
namespace {

Verdict verdict(const numba::BuiltinDType& use) {
  const std::string_view meant = use.builtin == "int"       ? "np.int64"
                                 : use.builtin == "bool"    ? "np.bool_"
                                 : use.builtin == "complex" ? "np.complex128"
                                                            : "np.float64";
  return Finding{.message = use.function == "full"
                                ? concat("Numba's `np.full` ignores the dtype `", use.builtin,
                                         "`, and silently gives `float64`")
                                : concat("Numba's `", use.function, "` does not take Python's `",
                                         use.builtin, "` as a dtype"),
                 .primary = {use.span, concat("the dtype is `", use.builtin, '`')},
                 .help = use.builtin == "object"
                             ? "use a `numba.typed.List`; jitted code has no arrays of objects"
                             : concat("write `", meant, '`'),
                 .cause = use.span};
}

} // namespace

extern const Rule numba_invalid_dtype{
    "numba-invalid-dtype",
    Severity::Error,
    "Jitted code gives one of Python's own types as a dtype.",
    R"text(
NumPy takes `int`, `bool` and `complex` as dtypes, but Numba does not, and it takes `float` only in
`empty`, `zeros`, `ones` and `full`. `np.full(n, 0, dtype=int)` compiles, and gives `float64`.

Not reported: NumPy's and Numba's types, strings, `x.dtype`, the conversions `int(x)` and
`float(x)`, and any spelling in host code.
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

} // namespace kernlint::rules
