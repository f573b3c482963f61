#include "rules/common/overflow.h"
#include "rules/edits.h"
#include "rules/triton/vocabulary.h"

namespace kernlint::rules::triton_narrow_offset {
namespace {

/// Adds `.to(tl.int64)` to `tl.program_id(...)`, with the module's name as it is written there.
std::optional<Fix> widening_of(Span id) {
  const std::vector<Piece> pieces = id ? pieces_of(id) : std::vector<Piece>();
  if (pieces.size() < 4 || !pieces[0].is_name || pieces[2].text() != "program_id")
    return std::nullopt;
  const std::string conversion = concat(".to(", pieces[0].text(), ".int64)");
  return Fix{concat("add `", conversion, '`'), false, {{end_of(id), conversion}}};
}

void check_kernel(analyses::KernelAnalysis& analysis, Findings& findings) {
  const analyses::NarrowOffset* offset = first_narrow_offset(analysis);
  if (!offset)
    return;
  Finding& finding = findings.emplace_back(
      describe(*offset, analysis.kernel, "convert the id with `.to(tl.int64)` before multiplying"));
  finding.fix = widening_of(offset->id);
  finding.cause = offset->product;
  prefer_launches(analysis.kernel, finding);
}

} // namespace

extern const Rule definition{
    "triton-narrow-offset",
    Severity::Note,
    "An offset is computed in 32 bits, so it overflows for a large tensor.",
    R"text(
Program ids, `tl.arange` values and integer arguments below 2^31 are int32, and so are their
products. A program id times a stride overflows at 2^31 elements, which is 4 GiB of bfloat16. Each
kernel is reported once.

If the sizes are known and do overflow, `triton-index-overflow` reports it instead.
)text",
    R"code(
import torch
import triton
import triton.language as tl

@triton.jit
def kernel(x_ptr, stride):
    row = tl.program_id(0)
    tl.store(x_ptr + row * stride, 0)

def clear_first_column(x):
    kernel[(len(x),)](x, x.stride(0))
)code",
    R"code(
import torch
import triton
import triton.language as tl

@triton.jit
def kernel(x_ptr, stride):
    row = tl.program_id(0).to(tl.int64)
    tl.store(x_ptr + row * stride, 0)

def clear_first_column(x):
    kernel[(len(x),)](x, x.stride(0))
)code",
    nullptr,
    check_kernel,
    hazards,
};

} // namespace kernlint::rules::triton_narrow_offset
