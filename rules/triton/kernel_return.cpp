#include "analyzer/frameworks/triton/facts.h"
#include "rules/rule.h"

namespace kernlint::rules::triton_kernel_return {
namespace {

Verdict verdict(const triton::KernelReturn& statement) {
  return Finding{
      concat('`', statement.kernel, "` is launched as a kernel, so it cannot return a value"),
      {statement.span, "cannot be compiled"},
      {},
      "write the result with `tl.store`, and use a bare `return`"};
}

} // namespace

extern const Rule definition{
    "triton-kernel-return",
    Severity::Error,
    "A launched kernel returns a value.",
    R"text(
A kernel must store its results through pointers. For `return 0`, and even `return None`, Triton
fails with only the message `PassManager::run failed`. Since Triton 3.7 a kernel may return a
constexpr, and that is not reported for those versions.

Not reported: a bare `return`; a function that only other jitted code calls.
)text",
    R"code(
import torch
import triton
import triton.language as tl

@triton.jit
def kernel(x_ptr, n, BLOCK: tl.constexpr):
    i = tl.arange(0, BLOCK)
    x = tl.load(x_ptr + i, mask=i < n)
    return tl.sum(x)

x = torch.ones(1000, device="cuda")
kernel[(1,)](x, 1000, BLOCK=1024)
)code",
    R"code(
import torch
import triton
import triton.language as tl

@triton.jit
def kernel(x_ptr, n, BLOCK: tl.constexpr):
    i = tl.arange(0, BLOCK)
    x = tl.load(x_ptr + i, mask=i < n)
    tl.store(x_ptr, tl.sum(x))

x = torch.ones(1000, device="cuda")
kernel[(1,)](x, 1000, BLOCK=1024)
)code",
    check_each<verdict>,
};

} // namespace kernlint::rules::triton_kernel_return
