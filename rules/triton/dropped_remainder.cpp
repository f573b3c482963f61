#include "analyzer/analyses/coverage/packing.h"
#include "rules/rule.h"

namespace kernlint::rules::triton_dropped_remainder {
namespace {

void check_kernel(analyses::KernelAnalysis& analysis, Findings& findings) {
  const auto& found = analysis.results<analyses::find_dropped_remainder>();
  if (!found)
    return;
  const std::string extent = to_string(found->extent);
  findings.push_back(
      {concat("this mask rounds down, so the last result is lost if `", extent,
              "` is not a multiple of ", found->factor),
       {found->store_mask, "leaves out the remainder"},
       {{found->load_mask, "the remainder is loaded"}},
       concat("round up, here and where the output is allocated, with `cdiv(..., ", found->factor,
              ")`, or assert that the size is a multiple of ", found->factor)});
}

} // namespace

extern const Rule definition{
    "triton-dropped-remainder",
    Severity::Note,
    "A kernel packs several elements into one, and rounds the number of results down.",
    R"text(
A program loads two, four or eight times as many elements as it stores. Its load is masked by `n`, and its
store by `n // 2`, `n // 4` or `n // 8`. If `n` is not a multiple of that factor, the last elements are
loaded and their result is never stored. Quantization to 4 bits has this form.

Not reported: a launch whose host code asserts or computes some size to be such a multiple, and a kernel whose launch kernlint does not see.
)text",
    R"code(
import torch
import triton
import triton.language as tl

@triton.jit
def add_pairs(x_ptr, out_ptr, n, BLOCK: tl.constexpr):
    i = tl.program_id(0) * 2 * BLOCK + tl.arange(0, 2 * BLOCK)
    x = tl.load(x_ptr + i, mask=i < n, other=0.0)
    j = tl.program_id(0) * BLOCK + tl.arange(0, BLOCK)
    tl.store(out_ptr + j, tl.sum(tl.reshape(x, (BLOCK, 2)), axis=1), mask=j < n // 2)

def run(x, out):
    n = x.numel()
    add_pairs[(triton.cdiv(n, 256),)](x, out, n, BLOCK=128)
)code",
    R"code(
import torch
import triton
import triton.language as tl

@triton.jit
def add_pairs(x_ptr, out_ptr, n, BLOCK: tl.constexpr):
    i = tl.program_id(0) * 2 * BLOCK + tl.arange(0, 2 * BLOCK)
    x = tl.load(x_ptr + i, mask=i < n, other=0.0)
    j = tl.program_id(0) * BLOCK + tl.arange(0, BLOCK)
    tl.store(out_ptr + j, tl.sum(tl.reshape(x, (BLOCK, 2)), axis=1), mask=j < (n + 1) // 2)

def run(x, out):
    n = x.numel()
    add_pairs[(triton.cdiv(n, 256),)](x, out, n, BLOCK=128)
)code",
    nullptr,
    check_kernel,
    hazards,
};

} // namespace kernlint::rules::triton_dropped_remainder
