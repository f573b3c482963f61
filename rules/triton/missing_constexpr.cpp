#include "analyzer/frameworks/triton/facts.h"
#include "rules/edits.h"
#include "rules/rule.h"

namespace kernlint::rules::triton_missing_constexpr {
namespace {

/// Only a bare parameter can take an annotation. A variable's value may be no constexpr.
std::optional<Fix> annotation_for(const triton::RunTimeValue& value) {
  const std::vector<Piece> pieces = pieces_of(value.source);
  if (!value.is_parameter || pieces.size() != 1 || value.language.empty())
    return std::nullopt;
  return replacement(value.source, concat(value.source.text(), ": ", value.language, ".constexpr"),
                     false);
}

Verdict verdict(const triton::RunTimeValue& value) {
  Finding finding{.message =
                      concat(value.place, " must be a constexpr, but it is a run-time value"),
                  .primary = {value.span, "needs a constexpr"},
                  .help = "compute it from literals and `tl.constexpr` parameters alone",
                  .cause = value.source};
  const std::vector<Piece> pieces = value.source ? pieces_of(value.source) : std::vector<Piece>();
  if (!value.is_parameter && pieces.size() != 1) {
    finding.labels = {{value.source, "this gives a run-time value"}};
    return finding;
  }
  const std::string_view name = pieces.front().text();
  finding.message =
      concat(value.place, " must be a constexpr, but `", name, "` is a run-time value");
  finding.labels = {
      {value.source, value.is_parameter
                         ? "is no `tl.constexpr`"
                         : "without `tl.constexpr`, this assignment gives a run-time value"}};
  finding.help = concat("write `", name, ": tl.constexpr", value.is_parameter ? "`" : " = ...`");
  finding.fix = annotation_for(value);
  return finding;
}

} // namespace

extern const Rule definition{
    "triton-missing-constexpr",
    Severity::Error,
    "A run-time value is used where Triton needs a constexpr.",
    R"text(
The bounds of `arange` and `static_range`, shapes, axes and the condition of `static_assert` must be
known at compile time.

A parameter is a constexpr only if it is annotated `tl.constexpr`. The same is true of a local
variable: after a plain `HALF = D // 2`, `HALF` is a run-time value even if `D` is a constexpr.

Up to Triton 3.6, the result of a jitted function such as `tl.cdiv` is a run-time value too.
`N: tl.constexpr = tl.cdiv(...)` is reported only if the project's Triton is known to be older than
3.7.

Not reported: an unannotated parameter of a helper whose caller passes a constexpr; the bounds of
`range`; an argument that is always 1, since Triton turns it into a constexpr.
)text",
    R"code(
import torch
import triton
import triton.language as tl

@triton.jit
def kernel(x_ptr, n, BLOCK):
    i = tl.program_id(0) * BLOCK + tl.arange(0, BLOCK)
    x = tl.load(x_ptr + i, mask=i < n)
    tl.store(x_ptr + i, 2 * x, mask=i < n)

x = torch.ones(1000, device="cuda")
kernel[(4,)](x, 1000, BLOCK=256)
)code",
    R"code(
import torch
import triton
import triton.language as tl

@triton.jit
def kernel(x_ptr, n, BLOCK: tl.constexpr):
    i = tl.program_id(0) * BLOCK + tl.arange(0, BLOCK)
    x = tl.load(x_ptr + i, mask=i < n)
    tl.store(x_ptr + i, 2 * x, mask=i < n)

x = torch.ones(1000, device="cuda")
kernel[(4,)](x, 1000, BLOCK=256)
)code",
    check_each<verdict>,
};

} // namespace kernlint::rules::triton_missing_constexpr
