#include "analyzer/frameworks/mobula/facts.h"
#include "rules/rule.h"

namespace kernlint::rules::mobula_kernel_body {
namespace {

using Kind = mobula::BodyError::Kind;

Verdict verdict(const mobula::BodyError& error) {
  const std::string when = error.instance.types.empty() ? "" : " when " + error.instance.types;
  Finding finding{
      .primary = {error.span, "this does not compile" + when},
      .labels = {{error.instance.call.before('('),
                  error.instance.types.empty() ? "called here" : "here " + error.instance.types}}};
  switch (error.kind) {
  case Kind::Return:
    finding.message =
        concat("kernel `", error.kernel, "` returns a value, but a `MOBULA_KERNEL` is `void`");
    finding.help =
        "write the result through a pointer, or declare it `MOBULA_FUNC` with a return type";
    break;
  case Kind::WriteToConst:
    finding.message = "the kernel writes to something that is `const`";
    finding.help = "declare an output as `T*`, without `const`";
    break;
  case Kind::AtomicAdd:
    finding.message = "`atomic_add` takes a value and then a `float*`, and nothing else";
    finding.help = "pass float32 arrays, and write it as `atomic_add(value, address)`";
    break;
  case Kind::Other:
    finding.message = concat("the kernel does not compile", when, ": ", error.message);
    finding.help = "cast the operands to one type, as in `T(0)`, or pass arrays of another dtype";
    break;
  }
  return finding;
}

} // namespace

extern const Rule definition{
    "mobula-kernel-body",
    Severity::Error,
    "The body of a kernel does not compile for the argument types of a call.",
    R"(
MobulaOP compiles a kernel when it is first called, so compiler errors appear only at run time. A
kernel must not return a value or write through a `const T*`, and `atomic_add` works only on
`float`. `max`, `min` and operators such as `%` must also be valid for the types of the call.

Not reported: a bare `return`, a `MOBULA_FUNC` that returns a value, and errors for template types
that no call uses.
)",
    R"code(
--- Total/Total.cpp
template <typename T>
MOBULA_KERNEL total_kernel(const int n, const T* x, T* sum) {
  parfor(n, [&](int i) { atomic_add(x[i], sum); });
}
--- main.py
import mobula
import numpy as np

mobula.op.load("./Total")
x = np.ones(8, dtype=np.float64)
mobula.func.total(x.size, x, np.zeros(1, dtype=x.dtype))
)code",
    R"code(
--- Total/Total.cpp
template <typename T>
MOBULA_KERNEL total_kernel(const int n, const T* x, T* sum) {
  parfor(n, [&](int i) { atomic_add(x[i], sum); });
}
--- main.py
import mobula
import numpy as np

mobula.op.load("./Total")
x = np.ones(8, dtype=np.float32)
mobula.func.total(x.size, x, np.zeros(1, dtype=x.dtype))
)code",
    check_each<verdict>,
};

} // namespace kernlint::rules::mobula_kernel_body
