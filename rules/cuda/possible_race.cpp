#include "rules/common/races.h"
#include "rules/cuda/vocabulary.h"

namespace kernlint::rules::cuda_possible_race {
namespace {

void check_kernel(analyses::KernelAnalysis& analysis, Findings& findings) {
  report_possible_races(
      {.words = cuda_words, .for_one_access = "if indices can repeat, use `atomicAdd`"}, analysis,
      findings);
}

} // namespace

extern const Rule definition{
    "cuda-possible-race",
    Severity::Note,
    "Threads update an element through an index that is loaded from data.",
    R"(
An update such as `+=` is not atomic: it reads, adds and writes. If two threads load the same index,
both may read the old value, and one update is lost. The code is correct if the indices never
repeat. kernlint cannot know that, so the finding is only a note and does not fail a build.

Not reported: a plain store (`=`) through such an index; a loaded index to which a thread or block
index is added.
)",
    R"code(
__global__ void count(const int* labels, int* bins) {
  bins[labels[threadIdx.x]] += 1;
}
)code",
    R"code(
__global__ void count(const int* labels, int* bins) {
  atomicAdd(&bins[labels[threadIdx.x]], 1);
}
)code",
    nullptr,
    check_kernel,
};

} // namespace kernlint::rules::cuda_possible_race
