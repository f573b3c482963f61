#include "rules/common/races.h"
#include "rules/mobula/vocabulary.h"

namespace kernlint::rules::mobula_possible_race {
namespace {

void check_kernel(analyses::KernelAnalysis& analysis, Findings& findings) {
  report_possible_races(
      {.words = mobula_words, .for_one_access = "if indices can repeat, use `atomic_add`"},
      analysis, findings);
}

} // namespace

extern const Rule definition{
    "mobula-possible-race",
    Severity::Note,
    "Iterations update an element through an index that is loaded from data.",
    R"(
An update such as `+=` is not atomic: it reads, adds and writes. If two threads load the same index,
both may read the old value, and one update is lost. The code is correct if the indices never
repeat. kernlint cannot know that, so the finding is only a note and does not fail a build.

Not reported: a plain store (`=`) through such an index; `atomic_add`.
)",
    R"code(
--- Total/Total.cpp
MOBULA_KERNEL total_kernel(const int n, const int* x, float* sum) {
  parfor(n, [&](int i) { sum[x[i]] += 1; });
}
)code",
    R"code(
--- Total/Total.cpp
MOBULA_KERNEL total_kernel(const int n, const int* x, float* sum) {
  parfor(n, [&](int i) { atomic_add(1.0f, sum + x[i]); });
}
)code",
    nullptr,
    check_kernel,
};

} // namespace kernlint::rules::mobula_possible_race
