#include "analyzer/analyses/precision/precision.h"
#include "analyzer/frameworks/triton/facts.h"
#include "rules/triton/vocabulary.h"

namespace kernlint::rules::triton_type_change {
namespace {

using Kind = triton::TypeChange::Kind;

Verdict verdict(const triton::TypeChange& change) {
  const std::string name = change.name.empty() ? "this value" : concat('`', change.name, '`');
  const std::string before = concat('`', to_string(change.before), '`');
  const std::string after = concat('`', to_string(change.after), '`');
  Finding finding{.primary = {change.after.span, "is " + after},
                  .labels = {{change.before.span, "is " + before}},
                  .help = "give both one type, with `.to(...)` for the dtype and `tl.zeros` or "
                          "`tl.full` for the shape"};
  switch (change.kind) {
  case Kind::Loop:
    finding.message =
        concat(name, " enters the loop as ", before, ", but the body makes it ", after);
    break;
  case Kind::Branch:
    finding.message = concat(name, " is ", before, ", but a run-time `if` makes it ", after);
    break;
  case Kind::Arms:
    finding.message = concat(name, " is ", before, " in one arm of a run-time condition, and ",
                             after, " in the other");
    break;
  case Kind::Returns:
    finding.message =
        concat("this function returns ", before, " or ", after, ", by a run-time condition");
    break;
  case Kind::Constexpr:
    return Finding{concat("a loop assigns to the constexpr ", name),
                   {change.after.span, "cannot be compiled"},
                   {{change.before.span, "fixed here"}},
                   "copy it to another variable before the loop, or use `tl.static_range`"};
  }
  return finding;
}

void check_kernel(analyses::KernelAnalysis& analysis, Findings& findings) {
  for (const auto& found : analysis.results<analyses::find_widened_in_branch>()) {
    findings.push_back({.message = "a run-time `if` makes this value float32, but otherwise it "
                                   "keeps its tensor's dtype, which may be 16-bit",
                        .primary = {found.assigned, "cannot be compiled for float16 or bfloat16"},
                        .labels = {{found.load, "keeps the tensor's dtype"},
                                   {found.widening, "the same tensor is widened here"}},
                        .help = "convert the load with `.to(tl.float32)`",
                        .severity = Severity::Warning});
    prefer_launches(analysis.kernel, findings.back());
  }
}

} // namespace

extern const Rule definition{
    "triton-type-change",
    Severity::Error,
    "A variable changes its dtype or shape in a loop or a run-time branch.",
    R"text(
Triton needs a variable to have the same dtype and shape at the start and the end of a loop body,
and after both branches of an `if` on a run-time value. For example, `total = 0.0` is a scalar, so a
loop cannot add a block to it. Both values of `a if c else b`, and all return values of a function,
must match too. A loop also cannot assign to a constexpr.

If kernlint cannot infer a tensor's dtype from the host code, it warns in one case: a branch turns a
loaded value into float32, and the kernel converts another load from the same tensor to float32.
That conversion suggests 16-bit data, for which the branch changes the type.

Not reported: `tl.static_range` loops, conditions on constexprs, a change that is undone before the
end of the body, and straight-line code.
)text",
    R"code(
import torch
import triton
import triton.language as tl

@triton.jit
def kernel(x_ptr, n, BLOCK: tl.constexpr):
    total = 0.0
    for start in range(0, n, BLOCK):
        i = start + tl.arange(0, BLOCK)
        total += tl.load(x_ptr + i, mask=i < n, other=0.0)
    tl.store(x_ptr, tl.sum(total))

x = torch.ones(1000, device="cuda")
kernel[(1,)](x, 1000, BLOCK=256)
)code",
    R"code(
import torch
import triton
import triton.language as tl

@triton.jit
def kernel(x_ptr, n, BLOCK: tl.constexpr):
    total = tl.zeros([BLOCK], tl.float32)
    for start in range(0, n, BLOCK):
        i = start + tl.arange(0, BLOCK)
        total += tl.load(x_ptr + i, mask=i < n, other=0.0)
    tl.store(x_ptr, tl.sum(total))

x = torch.ones(1000, device="cuda")
kernel[(1,)](x, 1000, BLOCK=256)
)code",
    check_each<verdict>,
    check_kernel,
};

} // namespace kernlint::rules::triton_type_change
