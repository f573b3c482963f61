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
An update such as `+=` reads, adds and writes. If two indices are equal, both may read the old value,
and one update is lost. That is harmless where the indices never repeat, so this fails no build.

Not reported: a plain store through such an index; any file that names the trait `Atomic`.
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
