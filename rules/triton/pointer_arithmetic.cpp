#include "analyzer/frameworks/triton/facts.h"
#include "rules/rule.h"

namespace kernlint::rules::triton_pointer_arithmetic {
namespace {

Verdict verdict(const triton::FloatOffset& sum) {
  return Finding{concat("a pointer is moved by ",
                        sum.offset ? concat('`', to_string(*sum.offset), '`') : "this quotient",
                        ", which is not an integer"),
                 {sum.span, "cannot be compiled"},
                 {},
                 "divide with `//`, or convert the offset with `.to(tl.int32)`"};
}

} // namespace

extern const Rule definition{
    "triton-pointer-arithmetic",
    Severity::Error,
    "A float is added to a pointer.",
    R"text(
A pointer offset must be an integer, or the kernel fails to compile. The usual cause is `/`, which
gives a float even for two integers. Use `//` instead.
)text",
    R"code(
import torch
import triton
import triton.language as tl

@triton.jit
def kernel(x_ptr, n):
    tl.store(x_ptr + n / 2, 0.0)

x = torch.ones(1000, device="cuda")
kernel[(1,)](x, 1000)
)code",
    R"code(
import torch
import triton
import triton.language as tl

@triton.jit
def kernel(x_ptr, n):
    tl.store(x_ptr + n // 2, 0.0)

x = torch.ones(1000, device="cuda")
kernel[(1,)](x, 1000)
)code",
    check_each<verdict>,
};

} // namespace kernlint::rules::triton_pointer_arithmetic
