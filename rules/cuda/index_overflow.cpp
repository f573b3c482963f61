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
    "A multiplication in an index overflows 32 bits for the sizes that the program uses.",
    R"(
A product of two `int` values is computed in 32 bits. In `size_t start = row * width`, it overflows
before it is converted to `size_t`.

Not reported: sizes that kernlint cannot determine, and products that are then masked or reduced to
a smaller range, as in a hash function.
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
