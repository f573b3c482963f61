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
    "Two iterations of a `prange` touch one element or one list, and one writes.",
    R"(
Numba makes a reduction of `total += x` on a variable, but not of `a[k] += x`. An iteration that reads
what another writes sees either value. Appending to one list from several threads may crash.

Not reported: arrays made in the loop; rows that the loop variable or `get_thread_id()` chooses;
ranges from `indptr[i]`; iterations that all store one value; functions that are not known to have
`parallel=True`.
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
