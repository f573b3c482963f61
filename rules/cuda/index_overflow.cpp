#include "rules/common/overflow.h"
#include "rules/cuda/vocabulary.h"

namespace kernlint::rules::cuda_index_overflow {
namespace {

void check_kernel(analyses::KernelAnalysis& analysis, Findings& findings) {
  report_overflows(cuda_words, "convert one operand to `size_t` before multiplying", analysis,
                   findings);
}

} // namespace

extern const Rule definition{
    "cuda-index-overflow",
    Severity::Warning,
    "A product in an index overflows 32 bits, at the sizes that the program gives.",
    R"(
The product has the type of its operands, so storing it in a wider variable comes too late.

Not reported: sizes that are not known; products that are masked or reduced, as in a hash.
)",
    R"code(
__global__ void clear(char* table, int width) {
  const int row = blockIdx.x;
  const size_t start = row * width;
  table[start + threadIdx.x] = 0;
}

void run(char* table) { clear<<<400000, 256>>>(table, 8192); }
)code",
    R"code(
__global__ void clear(char* table, int width) {
  const int row = blockIdx.x;
  const size_t start = size_t(row) * width;
  table[start + threadIdx.x] = 0;
}

void run(char* table) { clear<<<400000, 256>>>(table, 8192); }
)code",
    nullptr,
    check_kernel,
};

} // namespace kernlint::rules::cuda_index_overflow
