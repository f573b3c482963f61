#include "analyzer/frameworks/triton/facts.h"
#include "rules/common/names.h"
#include "rules/rule.h"

namespace kernlint::rules::triton_unknown_name {
namespace {

constexpr std::array<std::pair<std::string_view, std::string_view>, 9> replacements{{
    {"libdevice", "import it with `from triton.language.extra import libdevice`"},
    {"mean", "divide `tl.sum` by the count"},
    {"relu", "write `tl.maximum(x, 0)`"},
    {"ones", "write `tl.full(shape, 1, dtype)`"},
    {"transpose", "write `tl.trans`"},
    {"matmul", "write `tl.dot`"},
    {"square", "write `x * x`"},
    {"clip", "write `tl.clamp`"},
    {"bool", "write `tl.int1`"},
}};

std::string_view replacement_for(std::string_view name) {
  const auto* found =
      std::ranges::find(replacements, name, [](const auto& one) { return one.first; });
  return found == replacements.end() ? "" : found->second;
}

Verdict verdict(const triton::UnknownName& use) {
  return Finding{concat("Triton has no `", use.span.text(), '`'),
                 {use.span, "raises `AttributeError`"},
                 {},
                 use.is_in_libdevice
                     ? concat("write `libdevice.", use.name,
                              "`, after `from triton.language.extra import libdevice`")
                     : std::string(replacement_for(use.name))};
}

void check(const ir::Facts& facts, Findings& findings) {
  judge(facts, verdict, findings);
  report_missing_names(facts, "triton", findings);
}

} // namespace

extern const Rule definition{
    "triton-unknown-name",
    Severity::Error,
    "A kernel uses a name that is not defined, or that `triton.language` does not have.",
    R"text(
Reported:

- a name that nothing in the file defines, unless the file has a star import or uses `globals()`;
- such a name among the arguments of a launch in a function, or of a call that leads to one;
- a likely typo: a `tl` name that differs from a real one by one letter;
- `tanh`, `pow`, `log1p` and many other functions that are in `triton.language.extra.libdevice`,
  when they are called through `tl` or `tl.math`;
- a few PyTorch names that Triton does not have, such as `tl.mean`.

Not reported: a name under a flag or in a conditionally defined kernel, since that code may be for
another version of Triton; files written for another vendor's fork of Triton.
)text",
    R"code(
import torch
import triton
import triton.language as tl

@triton.jit
def kernel(x_ptr, n, BLOCK: tl.constexpr):
    i = tl.arange(0, BLOCK)
    x = tl.load(x_ptr + i, mask=i < n)
    tl.store(x_ptr + i, tl.tanh(x), mask=i < n)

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
    tl.store(x_ptr + i, 2 * tl.sigmoid(2 * x) - 1, mask=i < n)

x = torch.ones(1000, device="cuda")
kernel[(1,)](x, 1000, BLOCK=1024)
)code",
    check,
};

} // namespace kernlint::rules::triton_unknown_name
