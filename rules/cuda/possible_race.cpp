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
An update such as `+=` reads, adds and writes. If two indices are equal, both may read the old value,
and one update is lost. That is harmless where the indices never repeat, so this fails no build.

Not reported: a plain store through such an index; an index that is loaded and then offset by an
id.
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
