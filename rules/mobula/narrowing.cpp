#include "analyzer/frameworks/mobula/facts.h"
#include "rules/rule.h"

namespace kernlint::rules::mobula_narrowing {
namespace {

Verdict verdict(const mobula::Narrowing& narrowing) {
  const mobula::Instance& instance = narrowing.instance;
  return Finding{.message =
                     concat("a ", to_string(narrowing.from), " value is stored in an array of ",
                            to_string(narrowing.to), ", and loses its fraction"),
                 .primary = {narrowing.store, "this is " + to_string(narrowing.to)},
                 .labels = {{narrowing.value, "this is " + to_string(narrowing.from)},
                            {instance.call.before('('),
                             instance.types.empty() ? "called here" : "here " + instance.types}},
                 .help = "give the output a floating-point type, or round and cast the value if "
                         "cutting it is meant"};
}

} // namespace

extern const Rule definition{
    "mobula-narrowing",
    Severity::Warning,
    "With the types that a call binds, a floating-point value is stored in an array of integers.",
    R"(
The store compiles, and cuts the fraction off. It often comes of an output that shares its template type
with an integer input.

Not reported: casts, the results of `floor`, `ceil` and `round`, and `double` arithmetic that is stored
as `float`.
)",
    R"code(
--- Halve/Halve.cpp
template <typename T>
MOBULA_KERNEL halve_kernel(const int n, const T* x, T* y) {
  parfor(n, [&](int i) { y[i] = 0.5f * x[i]; });
}
--- main.py
import mobula
import numpy as np

mobula.op.load("./Halve")
x = np.arange(8, dtype=np.int32)
mobula.func.halve(x.size, x, np.empty_like(x))
)code",
    R"code(
--- Halve/Halve.cpp
template <typename T>
MOBULA_KERNEL halve_kernel(const int n, const T* x, T* y) {
  parfor(n, [&](int i) { y[i] = 0.5f * x[i]; });
}
--- main.py
import mobula
import numpy as np

mobula.op.load("./Halve")
x = np.arange(8, dtype=np.float32)
mobula.func.halve(x.size, x, np.empty_like(x))
)code",
    check_each<verdict>,
};

} // namespace kernlint::rules::mobula_narrowing
