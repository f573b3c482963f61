#include "analyzer/frameworks/numba/faults.h"
#include "rules/rule.h"

namespace kernlint::rules::numba_unsupported_numpy {
namespace {

using Kind = numba::UnsupportedCall::Kind;

std::string_view instead_of(const numba::UnsupportedCall& call) {
  if (call.detail.starts_with("a dtype"))
    return "pass the dtype itself, such as `np.int32`";
  if (call.function == "numpy.clip")
    return "write `min(max(x, low), high)`";
  if (call.function == "numpy.array")
    return "write `a.copy()` or `np.asarray(a)`";
  return call.function.starts_with("numpy.")
             ? "pass one tuple of arrays of one rank"
             : "use NumPy's function, such as `np.sqrt` or `np.maximum`";
}

/// What Numba does support that does the same. Empty if there is nothing.
std::string_view twin_of(std::string_view function) {
  constexpr auto twins = std::to_array<std::pair<std::string_view, std::string_view>>({
      {"numpy.matmul numpy.inner", "`np.dot(a, b)` or `a @ b`"},
      {"numpy.tile", "`a.repeat(n)` with a reshape, or a loop"},
      {"numpy.squeeze array.squeeze", "`a.reshape(...)` or a subscript, such as `a[0]`"},
      {"numpy.copyto", "`target[:] = source`"},
      {"numpy.permute_dims numpy.matrix_transpose", "`np.transpose`"},
      {"array.round", "`np.round(a)`"},
      {"array.tolist", "`list(a)`"},
      {"array.trace", "`np.trace(a)`"},
      {"array.diagonal", "`np.diag(a)`"},
      {"array.searchsorted", "`np.searchsorted(a, v)`"},
      {"array.swapaxes", "`np.swapaxes(a, i, j)`"},
  });
  const auto* twin =
      std::ranges::find_if(twins, [&](const auto& one) { return is_one_of(function, one.first); });
  return twin == twins.end() ? "" : twin->second;
}

Verdict verdict(const numba::UnsupportedCall& call) {
  const std::string name =
      call.function.starts_with("array.") ? concat('`', call.function.substr(5), '`')
      : call.function.starts_with("numpy.")
          ? concat("`np", call.function.substr(5), '`')
          : concat('`', call.function.substr(call.function.starts_with("builtins.") ? 9 : 0), '`');
  Finding finding{.primary = {call.span, "cannot be compiled"},
                  .help = call.is_cuda
                              ? "use `math` on scalars, in a loop"
                              : "write it as a loop, or call it outside the jitted function",
                  .cause = call.span,
                  .unless = {ProjectFact{ProjectFact::Kind::Implemented, call.function}}};
  // An overload of something that we cannot name may add a function or a parameter.
  if (call.kind == Kind::Missing || call.kind == Kind::Keyword || call.kind == Kind::Position)
    finding.unless.emplace_back(ProjectFact{ProjectFact::Kind::UnknownFunctionImplemented});
  switch (call.kind) {
  case Kind::Missing:
    finding.message = concat("Numba does not support ", name, call.is_cuda ? " in CUDA code" : "");
    if (const std::string_view twin = twin_of(call.function); !twin.empty() && !call.is_cuda)
      finding.help = concat("write ", twin);
    break;
  case Kind::Keyword:
    finding.message = concat("Numba's ", name, " does not take `", call.detail, "=`");
    if (is_one_of(call.detail, "out start"))
      finding.help = call.detail == "out" ? "pass the output by position" : "pass it by position";
    else if (call.detail == "axis" && call.function.ends_with(".mean"))
      finding.help = "write `a.sum(axis=k) / a.shape[k]`";
    break;
  case Kind::Position:
    finding.message =
        concat("Numba's ", name, " takes ", call.detail == "0" ? "no" : "at most " + call.detail,
               call.detail == "1" ? " argument" : " arguments");
    break;
  case Kind::List:
    finding.message = concat("Numba's ", name, " takes no list for ", call.detail);
    finding.help = "pass a tuple: `(a, b)` in place of `[a, b]`";
    break;
  case Kind::Argument:
    finding.message = concat("Numba's ", name, " does not take ", call.detail);
    if (!call.supported_since)
      finding.help = instead_of(call);
    break;
  case Kind::Operands:
    finding.message =
        concat("Numba's ", name, " needs floats of one dtype in one or two dimensions, but gets ",
               call.detail);
    finding.help = "convert with `.astype(np.float64)`, or write a loop";
    break;
  }
  if (call.supported_since)
    finding.help += concat("; Numba ", python::to_string(*call.supported_since), " supports it");
  if (call.depends_on_version)
    finding.severity = Severity::Note;
  return finding;
}

} // namespace

extern const Rule definition{
    "numba-unsupported-numpy",
    Severity::Error,
    "Jitted code uses a NumPy function or argument that Numba does not support.",
    R"text(
Numba implements only part of NumPy, and far less for the CUDA target. For example:

- `tile`, `pad`, `einsum` and `fft` are missing.
- `keepdims`, and the `axis` parameter of `mean` and `max`, are missing.
- A ufunc takes its output by position only, not as `out=`.
- Some functions reject certain arguments: a list of arrays, a list as a shape, an array in
  `np.array`, a scalar in `np.clip`, and integers or mixed dtypes in `dot` and `@`.

kernlint's table of supported functions is measured on each Numba release from 0.61 to 0.68, and the
project's [version](../usage.md#versions) selects the release. For a later release the finding is a
note.

Not reported: functions that the project overloads, `np.fft` in a project that uses rocket-fft, and
CUDA code in a project that uses numba-cuda.
)text",
    R"code(
import numpy as np
from numba import njit

@njit
def centroid(points):
    return points.mean(axis=0)

centroid(np.ones((5, 2)))
)code",
    R"code(
import numpy as np
from numba import njit

@njit
def centroid(points):
    return points.sum(axis=0) / len(points)

centroid(np.ones((5, 2)))
)code",
    check_each<verdict>,
};

} // namespace kernlint::rules::numba_unsupported_numpy
