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
    "For the argument types of a call, the kernel stores a floating-point value in an integer "
    "array.",
    R"(
The store compiles, and silently drops the fraction. A common cause is an output that has the same
template type `T` as an integer input.

Not reported: casts, the results of `floor`, `ceil` and `round`, and `double` arithmetic that is
stored as `float`.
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
