#include "rules/common/races.h"
#include "rules/numba/vocabulary.h"

namespace kernlint::rules::numba_prange_race {
namespace {

bool is_own(const analyses::Race& race) { return !race.first.by.iteration.empty(); }

void check_kernel(analyses::KernelAnalysis& analysis, Findings& findings) {
  report_races(
      {.words = numba_words,
       .for_one_access = "reduce into a plain variable, or give each iteration a slot of its own "
                         "and combine them afterwards",
       .for_two_accesses = "make this loop a `range`, or write the results to a second array",
       .takes = is_own},
      analysis, findings);
}

} // namespace

extern const Rule definition{
    "numba-prange-race",
    Severity::Error,
    "Two iterations of a `prange` access the same array element or list, and at least one writes "
    "it.",
    R"(
Numba turns `total += x` on a variable into a safe reduction, but not `a[k] += x` on an array
element, so updates are lost. An iteration that reads an element which another iteration writes may
see the old or the new value. Appending to one list from several threads may crash.

Not reported:

- arrays created inside the loop;
- rows selected by the loop variable or by `get_thread_id()`;
- index ranges that come from an offset array, such as `indptr[i]` of a sparse matrix;
- iterations that all store the same value;
- functions that are not known to have `parallel=True`.
)",
    R"code(
from numba import njit, prange

@njit(parallel=True)
def total(x, out):
    for i in prange(len(x)):
        out[0] += x[i]
)code",
    R"code(
from numba import njit, prange

@njit(parallel=True)
def total(x, out):
    result = 0.0
    for i in prange(len(x)):
        result += x[i]
    out[0] = result
)code",
    nullptr,
    check_kernel,
};

} // namespace kernlint::rules::numba_prange_race
