#include "analyzer/frameworks/triton/facts.h"
#include "rules/rule.h"

namespace kernlint::rules {
namespace {

Verdict verdict(const triton::UnsupportedPython& use) {
  return Finding{
      concat("Triton cannot compile ", use.what), {use.span, "not in a kernel"}, {}, use.instead};
}

} // namespace

extern const Rule triton_unsupported_python{
    "triton-unsupported-python",
    Severity::Error,
    "A kernel uses Python that Triton does not compile.",
    R"text(
The interpreter runs all of these, and the compiler refuses them: `break`, `continue`, `try`,
`raise`, `del`, `import`, `global`, `lambda`, a nested `def`, dicts and sets; `return` in a loop,
and a loop's `else`; `a < b < c` before Triton 3.9; `in`, `a = b = c`, `@` and `**`; a subscript of
a block other than `None` and `:`; `if` on a block; `float`, `int` or `math` on a run-time value; a
call of a plain Python function; a name that is read after the loop or the run-time arm that first
binds it.

Not reported: any of these in an arm that a constexpr rules out; `while`; `assert`; an early
`return` outside loops; a file whose top level sets `TRITON_INTERPRET`.
)text",
    R"code(
import torch
import triton
import triton.language as tl

@triton.jit
def kernel(x_ptr, n, BLOCK: tl.constexpr):
    i = tl.arange(0, BLOCK)
    tl.store(x_ptr + i, 0.0, mask=0 < i < n)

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
    tl.store(x_ptr + i, 0.0, mask=(0 < i) & (i < n))

x = torch.ones(1000, device="cuda")
kernel[(1,)](x, 1000, BLOCK=1024)
)code",
    check_each<verdict>,
};

} // namespace kernlint::rules
