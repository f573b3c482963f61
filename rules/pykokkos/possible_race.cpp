#include "rules/common/races.h"
#include "rules/pykokkos/vocabulary.h"

namespace kernlint::rules::pykokkos_possible_race {
namespace {

void check_kernel(analyses::KernelAnalysis& analysis, Findings& findings) {
  report_possible_races(
      {.words = pykokkos_words, .for_one_access = "if indices can repeat, use `pk.atomic_add`"},
      analysis, findings);
}

} // namespace

extern const Rule definition{
    "pykokkos-possible-race",
    Severity::Note,
    "Iterations update an element through an index that is loaded from data.",
    R"(
An update such as `+=` is not atomic: it reads, adds and writes. If two threads load the same index,
both may read the old value, and one update is lost. The code is correct if the indices never
repeat. kernlint cannot know that, so the finding is only a note and does not fail a build.

Not reported: a plain store (`=`) through such an index; any file that uses the memory trait
`Atomic`.
)",
    R"code(
import pykokkos as pk

@pk.workunit
def count(i: int, keys: pk.View1D[pk.int32], bins: pk.View1D[pk.int32]):
    bins[keys[i]] += 1
)code",
    R"code(
import pykokkos as pk

@pk.workunit
def count(i: int, keys: pk.View1D[pk.int32], bins: pk.View1D[pk.int32]):
    pk.atomic_add(bins, [keys[i]], 1)
)code",
    nullptr,
    check_kernel,
};

} // namespace kernlint::rules::pykokkos_possible_race
