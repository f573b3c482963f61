#include "rules/common/bounds.h"
#include "rules/mobula/vocabulary.h"

namespace kernlint::rules::mobula_out_of_bounds {
namespace {

Verdict verdict(const analyses::Overrun& overrun) {
  if (overrun.sizing.needs_remainder)
    return std::nullopt;
  return describe(mobula_words, overrun,
                  "pass the count that fits the arrays, or guard the access");
}

void check_kernel(analyses::KernelAnalysis& analysis, Findings& findings) {
  report_overruns(verdict, analysis, findings);
}

} // namespace

extern const Rule definition{
    "mobula-out-of-bounds",
    Severity::Error,
    "A kernel indexes an array out of bounds, given the count and the arrays that a call passes.",
    R"(
MobulaOP passes raw pointers and checks no size, so the kernel reads or overwrites other memory.

Not reported: a count and an array size with no known relation, indices that a guard checks, and
indices that are loaded from data.
)",
    R"code(
--- Pool/Pool.cpp
MOBULA_KERNEL pair_max_kernel(const int n, const float* x, float* y) {
  parfor(n, [&](int i) { y[i] = max(x[2 * i], x[2 * i + 1]); });
}
--- main.py
import mobula
import numpy as np

mobula.op.load("Pool")
x = np.ones(8, np.float32)
y = np.zeros(4, np.float32)
mobula.func.pair_max(x.size, x, y)
)code",
    R"code(
--- Pool/Pool.cpp
MOBULA_KERNEL pair_max_kernel(const int n, const float* x, float* y) {
  parfor(n, [&](int i) { y[i] = max(x[2 * i], x[2 * i + 1]); });
}
--- main.py
import mobula
import numpy as np

mobula.op.load("Pool")
x = np.ones(8, np.float32)
y = np.zeros(4, np.float32)
mobula.func.pair_max(y.size, x, y)
)code",
    nullptr,
    check_kernel,
};

} // namespace kernlint::rules::mobula_out_of_bounds
