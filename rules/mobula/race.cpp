#include "rules/common/races.h"
#include "rules/mobula/vocabulary.h"

namespace kernlint::rules::mobula_race {
namespace {

void check_kernel(analyses::KernelAnalysis& analysis, Findings& findings) {
  report_races(
      {.words = mobula_words,
       .for_one_access =
           "use `atomic_add(value, address)`, or give each iteration an element of its own",
       .for_two_accesses =
           "write the results to a second array, or put `__syncthreads()` between two loops"},
      analysis, findings);
}

} // namespace

extern const Rule definition{
    "mobula-race",
    Severity::Error,
    "Two threads access the same element without `atomic_add`, and at least one writes it.",
    R"(
`parfor` divides its iterations among the threads, and has no barrier at its end. Code outside
`parfor` is run by every thread, so an array update there happens once per thread. In both cases the
result can depend on the order of the threads.

Not reported: local variables, code under `get_thread_num() == 0`, elements indexed by the thread
number, and a call with a count of 1.
)",
    R"code(
--- Total/Total.cpp
MOBULA_KERNEL total_kernel(const int n, const float* x, float* sum) {
  parfor(n, [&](int i) { sum[0] += x[i]; });
}
)code",
    R"code(
--- Total/Total.cpp
MOBULA_KERNEL total_kernel(const int n, const float* x, float* sum) {
  parfor(n, [&](int i) { atomic_add(x[i], sum); });
}
)code",
    nullptr,
    check_kernel,
};

} // namespace kernlint::rules::mobula_race
