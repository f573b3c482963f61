#include "rules/common/bounds.h"
#include "rules/pykokkos/vocabulary.h"

namespace kernlint::rules::pykokkos_out_of_bounds {
namespace {

Verdict verdict(const analyses::Overrun& overrun) {
  if (overrun.sizing.needs_remainder)
    return std::nullopt;
  return describe(pykokkos_words, overrun,
                  "narrow the range, guard the access, or make the view larger");
}

void check_kernel(analyses::KernelAnalysis& analysis, Findings& findings) {
  report_overruns(verdict, analysis, findings);
}

} // namespace

extern const Rule definition{
    "pykokkos-out-of-bounds",
    Severity::Error,
    "A workunit indexes a view out of bounds, given the range and the views that a launch passes.",
    R"(
Nothing checks bounds at run time, so the access silently hits other memory. Unlike in Python, a
negative index does not count from the end.

Not reported: a range and an extent with no known relation, indices that a guard checks, indices
that are loaded from data, and views that are members of a functor.
)",
    R"code(
import numpy as np
import pykokkos as pk

@pk.workunit
def slope(i: int, height: pk.View1D[pk.double], rise: pk.View1D[pk.double]):
    rise[i] = height[i + 1] - height[i]

pk.parallel_for(50, slope, height=np.ones(50), rise=np.zeros(50))
)code",
    R"code(
import numpy as np
import pykokkos as pk

@pk.workunit
def slope(i: int, height: pk.View1D[pk.double], rise: pk.View1D[pk.double]):
    rise[i] = height[i + 1] - height[i]

pk.parallel_for(49, slope, height=np.ones(50), rise=np.zeros(50))
)code",
    nullptr,
    check_kernel,
};

} // namespace kernlint::rules::pykokkos_out_of_bounds
