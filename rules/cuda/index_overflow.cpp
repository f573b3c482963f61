#include "rules/witness.h"

namespace kernlint::rules {
namespace {

Verdict verdict(const analyses::Overflow& overflow) {
  const analyses::Setting& setting = overflow.setting;
  if (setting.framework != "cuda")
    return std::nullopt;
  return Finding{
      .message = concat(with(setting), "this product overflows `",
                        overflow.type.kind == DType::Kind::Signed ? "int" : "unsigned", "` in ",
                        who(setting, overflow.visit.by)),
      .primary = {overflow.product, "computed in 32 bits"},
      .labels = {{overflow.visit.span, "used as an index here"}, {setting.launch, "launched here"}},
      .help = "convert one operand to `size_t` before multiplying"};
}

} // namespace

extern const Rule cuda_index_overflow{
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
    check_each<verdict>,
};

} // namespace kernlint::rules
