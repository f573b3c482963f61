#include "analyzer/frameworks/triton/facts.h"
#include "rules/edits.h"
#include "rules/rule.h"

namespace kernlint::rules::triton_global {
namespace {

/// Host code that reads it may need `.value` afterwards, so it is not safe.
std::optional<Fix> wrapped(Span value, const std::string& language) {
  if (language.empty() || value.text().find(',') != std::string_view::npos)
    return std::nullopt;
  return replacement(value, concat(language, ".constexpr(", value.text(), ')'), false);
}

Verdict verdict(const triton::PlainGlobal& global) {
  const std::string_view name = global.span.text();
  return Finding{
      .message =
          concat("a kernel cannot read the global `", name, "`, which is a plain ", global.kind),
      .primary = {global.span, "cannot be compiled"},
      .labels = {{global.definition, global.is_annotated
                                         ? "the annotation alone does not make it a constexpr"
                                         : "defined here"}},
      .help = concat("define it as `", name, " = tl.constexpr(...)`, or pass it as an argument"),
      .topic = concat(global.span.file->path(), ' ', name),
      .unless = {ProjectFact{ProjectFact::Kind::PlainGlobalsAllowed}},
      .fix = wrapped(global.value, global.language)};
}

} // namespace

extern const Rule definition{
    "triton-global",
    Severity::Error,
    "A kernel reads a global variable that is not a `tl.constexpr(...)`.",
    R"text(
Since Triton 3.0 a kernel cannot read a global that holds a plain number, string or container. Since
3.3 the annotation `X: tl.constexpr = 4` is not enough: the value itself must be `tl.constexpr(4)`.

Not reported: modules and their attributes, jitted functions, dtypes and named tuples; a global as a
parameter's default; a project that sets `TRITON_ALLOW_NON_CONSTEXPR_GLOBALS`.
)text",
    R"code(
import torch
import triton
import triton.language as tl

FACTOR = 2

@triton.jit
def kernel(x_ptr, n, BLOCK: tl.constexpr):
    i = tl.program_id(0) * BLOCK + tl.arange(0, BLOCK)
    x = tl.load(x_ptr + i, mask=i < n)
    tl.store(x_ptr + i, FACTOR * x, mask=i < n)

x = torch.ones(1000, device="cuda")
kernel[(4,)](x, 1000, BLOCK=256)
)code",
    R"code(
import torch
import triton
import triton.language as tl

FACTOR = tl.constexpr(2)

@triton.jit
def kernel(x_ptr, n, BLOCK: tl.constexpr):
    i = tl.program_id(0) * BLOCK + tl.arange(0, BLOCK)
    x = tl.load(x_ptr + i, mask=i < n)
    tl.store(x_ptr + i, FACTOR * x, mask=i < n)

x = torch.ones(1000, device="cuda")
kernel[(4,)](x, 1000, BLOCK=256)
)code",
    check_each<verdict>,
};

} // namespace kernlint::rules::triton_global
