#include "rules/common/races.h"
#include "rules/numba/vocabulary.h"

namespace kernlint::rules::numba_possible_race {
namespace {

bool is_own(const analyses::Race& race) { return !race.first.by.iteration.empty(); }

void check_kernel(analyses::KernelAnalysis& analysis, Findings& findings) {
  report_possible_races({.words = numba_words,
                         .for_one_access = "if indices can repeat, give each thread a row of its "
                                           "own and sum the rows, or use `range`",
                         .takes = is_own},
                        analysis, findings);
}

} // namespace

extern const Rule definition{
    "numba-possible-race",
    Severity::Note,
    "Iterations of a `prange` update an element through an index that is loaded from data.",
    R"(
An update such as `+=` is not atomic: it reads, adds and writes. If two threads load the same index,
both may read the old value, and one update is lost. The code is correct if the indices never
repeat. kernlint cannot know that, so the finding is only a note and does not fail a build.

Not reported: a plain store (`=`) through such an index; an update in a row that the loop variable
selects, as in `out[i, x[i]] += 1`.
)",
    R"code(
from numba import njit, prange

@njit(parallel=True)
def total(x, out):
    for i in prange(len(x)):
        out[x[i]] += 1
)code",
    R"code(
from numba import njit, prange

@njit(parallel=True)
def total(x, out):
    for i in prange(len(x)):
        out[i, x[i]] += 1
)code",
    nullptr,
    check_kernel,
};

} // namespace kernlint::rules::numba_possible_race
