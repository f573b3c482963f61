#include "rules/common/bounds.h"
#include "rules/numba/vocabulary.h"

namespace kernlint::rules::numba_cuda_bounds_guard {
namespace {

Verdict past_the_end(const analyses::Overrun& overrun) {
  if (!overrun.access.by.iteration.empty() || overrun.access.by.ids.empty() ||
      !overrun.sizing.launch || !is_meant(overrun.sizing))
    return std::nullopt;
  const std::string extent = concat(overrun.access.buffer.name, ".shape[", overrun.axis, ']');
  Finding finding = describe(numba_words, overrun,
                             overrun.is_same_in_all_threads
                                 ? "correct the index, or make the array longer"
                                 : concat("go on only if the index is `< ", extent, '`'));
  finding.severity = overrun.sizing.needs_remainder ? Severity::Warning : Severity::Error;
  return finding;
}

void check_kernel(analyses::KernelAnalysis& analysis, Findings& findings) {
  // The same analysis would also search `prange` loops, which this rule is not about.
  if (!analysis.kernel.has_ids())
    return;
  const std::size_t earlier = findings.size();
  report_overruns(past_the_end, analysis, findings);
  report_overshoots(numba_words, analysis, findings);
  if (findings.size() == earlier)
    report_missing_guard(analysis, findings);
}

} // namespace

extern const Rule definition{
    "numba-cuda-bounds-guard",
    Severity::Error,
    "A thread of a `cuda.jit` kernel accesses an array past its end.",
    R"(
A grid usually has more threads than the array has elements, and Numba does not check bounds on the
GPU. So the kernel needs a guard that stops the extra threads. Common mistakes in an early return
are `i > n` instead of `i >= n`, and `and` instead of `or`.

The finding is a warning if the grid is rounded up from a size whose value is unknown. If kernlint
sees no launch, it reports an unguarded access when the kernel guards the same axis of that array
elsewhere.

Not reported: bounds with no known relation to the array's size.
)",
    R"code(
import numpy as np
from numba import cuda

@cuda.jit
def increment(a):
    i = cuda.grid(1)
    a[i] += 1.0

increment[2, 32](cuda.to_device(np.zeros(50)))
)code",
    R"code(
import numpy as np
from numba import cuda

@cuda.jit
def increment(a):
    i = cuda.grid(1)
    if i < a.size:
        a[i] += 1.0

increment[2, 32](cuda.to_device(np.zeros(50)))
)code",
    nullptr,
    check_kernel,
};

} // namespace kernlint::rules::numba_cuda_bounds_guard
