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
    "With the range and the views of a launch, an index leaves its view.",
    R"(
Nothing checks bounds at run time, and a negative index does not count from the end.

Not reported: ranges and extents that are not related to each other; guarded or loaded indices; the
members of a functor.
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
