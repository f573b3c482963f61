#include "rules/common/races.h"
#include "rules/triton/vocabulary.h"

namespace kernlint::rules::triton_write_race {
namespace {

Verdict verdict(const analyses::Race& race) {
  const analyses::Sizing& sizing = race.sizing;
  if (race.basis == analyses::Race::Basis::DataRepeats || race.is_within_block ||
      race.first.op != race.second.op)
    return std::nullopt;
  const auto [first, second] = std::minmax(
      race.first.by, race.second.by,
      [](const analyses::Instance& a, const analyses::Instance& b) { return a.block < b.block; });
  Finding finding{
      concat(with(triton_words, sizing), who(triton_words, first), " and ",
             who(triton_words, second), " both store to the same element of `",
             race.first.buffer.name, "`, so one result is lost"),
      {race.first.span, "the address is the same in both"},
      {launch_label(sizing)},
      "use `tl.atomic_add`, or give each program its own place and combine them afterwards"};
  // The store may be under a flag that only callers with a single program set.
  if (!sizing.is_grid_constant && sizing.launch)
    finding.unless = {ProjectFact::at(ProjectFact::Kind::SingleBlockAsserted, sizing.launch)};
  return finding;
}

void check_kernel(analyses::KernelAnalysis& analysis, Findings& findings) {
  for (const analyses::Race& fault : analysis.results<analyses::find_races>()) {
    if (Verdict finding = verdict(fault))
      findings.push_back(std::move(*finding));
  }
}

} // namespace

extern const Rule definition{
    "triton-write-race",
    Severity::Warning,
    "Several programs store different values to one address.",
    R"text(
The address, the mask and the conditions around a store do not depend on one of the grid's axes, so
all programs along that axis write to the same place. But the stored value does depend on that axis,
or is computed from a load of the same address. One program's result is kept, and the others are
lost.

Not reported:

- atomics, and kernels that take a lock;
- programs that all store the same value;
- a grid axis whose extent is 1, is asserted to be 1 by a caller, or is unknown to kernlint.
)text",
    R"code(
import torch
import triton
import triton.language as tl

@triton.jit
def kernel(x_ptr, total_ptr, n, BLOCK: tl.constexpr):
    i = tl.program_id(0) * BLOCK + tl.arange(0, BLOCK)
    x = tl.load(x_ptr + i, mask=i < n, other=0.0)
    tl.store(total_ptr, tl.sum(x))

x = torch.ones(1000, device="cuda")
kernel[(4,)](x, x.new_zeros(1), 1000, BLOCK=256)
)code",
    R"code(
import torch
import triton
import triton.language as tl

@triton.jit
def kernel(x_ptr, total_ptr, n, BLOCK: tl.constexpr):
    i = tl.program_id(0) * BLOCK + tl.arange(0, BLOCK)
    x = tl.load(x_ptr + i, mask=i < n, other=0.0)
    tl.atomic_add(total_ptr, tl.sum(x))

x = torch.ones(1000, device="cuda")
kernel[(4,)](x, x.new_zeros(1), 1000, BLOCK=256)
)code",
    nullptr,
    check_kernel,
};

} // namespace kernlint::rules::triton_write_race
