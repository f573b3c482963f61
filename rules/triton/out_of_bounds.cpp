#include "analyzer/frameworks/triton/facts.h"
#include "rules/witness.h"

namespace kernlint::rules {
namespace {

// The axes are inferred from the addresses, so the user knows them by their extents and not by
// number.
Verdict verdict(const analyses::Overrun& overrun) {
  const analyses::Setting& setting = overrun.setting;
  const analyses::Visit& visit = overrun.visit;
  if (setting.framework != "triton" || !setting.launch || overrun.reached < overrun.extent)
    return std::nullopt;
  const Size extent = (*visit.buffer.shape)[overrun.axis];
  const bool is_load = visit.kind == analyses::Visit::Kind::Read;
  Finding finding{
      .message = concat(with(setting), who(setting, visit.by), is_load ? " loads" : " stores to",
                        " index ", overrun.reached, " of `", visit.buffer.name, "`, ",
                        visit.buffer.shape->size() == 1 ? "which has " : "on an axis of ",
                        counted(overrun.extent, "element")),
      .primary = {visit.span, "past the end"},
      .labels = {{overrun.guard, "this lets it through"},
                 {setting.launch.before('('), "launched here"}},
      .help = concat("mask the whole offset along that axis, as in `mask=offsets < ",
                     to_string(extent), '`'),
      .severity = setting.sizes.empty() ? Severity::Error : Severity::Warning};
  if (!setting.sizes.empty())
    finding.unless = {ProjectFact::at(ProjectFact::Kind::RoundSizeAsserted, setting.launch)};
  return finding;
}

} // namespace

extern const Rule triton_out_of_bounds{
    "triton-out-of-bounds",
    Severity::Warning,
    "A load or a store goes past the end of a tensor's axis.",
    R"text(
Triton checks no bounds, so such a store corrupts memory silently. An access is reported if its
lanes can pass an extent that the host code shows, and its mask does not stop them: the mask is
absent, omits that axis, tests the lane for the offset, tests another extent, or has `<=`. Ragged
sizes must be expected: another mask of the kernel compares such lanes with that extent, or a
caller's sizes overrun. It is an error where all sizes are known.

Not reported: indices that are wrapped, clamped or loaded; sizes that are asserted to divide, also
by a caller, or that a flag tests; a load whose mask stops at the end of all rows; a kernel with no
masks and unknown sizes.
)text",
    R"code(
import torch
import triton
import triton.language as tl

@triton.jit
def kernel(x_ptr, n, BLOCK: tl.constexpr):
    i = tl.program_id(0) * BLOCK + tl.arange(0, BLOCK)
    x = tl.load(x_ptr + i, mask=i < n)
    tl.store(x_ptr + i, 2 * x)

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

} // namespace kernlint::rules
