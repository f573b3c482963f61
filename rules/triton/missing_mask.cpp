#include "analyzer/analyses/masks/missing_masks.h"
#include "analyzer/analyses/symbolic/formula.h"
#include "rules/triton/vocabulary.h"

namespace kernlint::rules::triton_missing_mask {
namespace {

using analyses::MissingMask;

Finding describe(const MissingMask& missing) {
  const std::string access =
      concat(missing.is_load ? "this load from `" : "this write to `", missing.buffer, '`');
  const std::string limit = missing.is_limit_implicit ? "the limit that this block pointer checks"
                                                      : concat('`', missing.limit.excerpt(), '`');
  switch (missing.kind) {
  case MissingMask::Kind::NoLimit:
    return {access + " has no mask for an index that another access masks",
            {missing.access, "runs past the end in the last tile"},
            {{missing.limit, "the same index is limited here"}},
            concat("add ", limit, " to its mask")};
  case MissingMask::Kind::UncheckedAxis:
    return {concat(access, " does not check axis ", missing.axis,
                   ", though another access checks the same range"),
            {missing.access, "runs past the end in the last tile"},
            {{missing.limit, "checks it"}},
            concat("add ", missing.axis, " to its `boundary_check`")};
  case MissingMask::Kind::LimitedByTotal: break;
  }
  return {access + " is masked by the total length, not by the length of its segment",
          {missing.access, "overwrites the start of the next segment"},
          {{missing.limit, "this access stops there"}},
          "mask it with " + limit};
}

void check_kernel(analyses::KernelAnalysis& analysis, Findings& findings) {
  const ir::Kernel& kernel = analysis.kernel;
  for (const MissingMask& missing : analysis.results<analyses::find_missing_masks>()) {
    Finding& finding = findings.emplace_back(describe(missing));
    finding.cause = missing.access;
    label_launch(kernel, finding);
    prefer_launches(kernel, finding);
    for (const auto& [parameter, value] : kernel.tiles->integers) {
      const auto is_in_limit = [&](AtomId id) {
        return analyses::symbols_of(missing.end).contains(id);
      };
      if (kernel.launch && std::ranges::any_of(analyses::symbols_of(value), is_in_limit))
        finding.unless.push_back(
            ProjectFact::at(ProjectFact::Kind::RoundSizeAsserted, kernel.launch->span)
                .about(parameter));
    }
  }
}

} // namespace

extern const Rule definition{
    "triton-missing-mask",
    Severity::Warning,
    "An access lacks a mask that another access has for the same index.",
    R"text(
If one access is masked, the kernel expects a partial last tile. Another access along the same axis
without that mask then goes past the end. This rule compares the accesses with each other, so it
does not need to know any sizes. Two accesses count as being along the same axis if they use the
same offset, or if the unmasked one indexes rows whose length is the limit in the other's mask.

Also reported:

- a block pointer that omits an axis from `boundary_check`, while another one checks the same extent
  and offset;
- a store into a variable-length segment, whose length is loaded from memory, that is masked only by
  the total length of all segments.

Not reported:

- sizes that are asserted to be a multiple of the block size;
- an access under an `if` that checks the index;
- an access that has a masked version in another branch;
- a tensor that the host pads to a whole number of tiles.
)text",
    R"code(
import torch
import triton
import triton.language as tl

@triton.jit
def kernel(x_ptr, gain_ptr, starts_ptr, BLOCK: tl.constexpr):
    start = tl.load(starts_ptr + tl.program_id(0))
    length = tl.load(starts_ptr + tl.program_id(0) + 1) - start
    i = tl.arange(0, BLOCK)
    x = tl.load(x_ptr + start + i, mask=i < length)
    gain = tl.load(gain_ptr + start + i)
    tl.store(x_ptr + start + i, x * gain, mask=i < length)

def amplify(x, gain, starts):
    kernel[(len(starts) - 1,)](x, gain, starts, BLOCK=128)
)code",
    R"code(
import torch
import triton
import triton.language as tl

@triton.jit
def kernel(x_ptr, gain_ptr, starts_ptr, BLOCK: tl.constexpr):
    start = tl.load(starts_ptr + tl.program_id(0))
    length = tl.load(starts_ptr + tl.program_id(0) + 1) - start
    i = tl.arange(0, BLOCK)
    x = tl.load(x_ptr + start + i, mask=i < length)
    gain = tl.load(gain_ptr + start + i, mask=i < length)
    tl.store(x_ptr + start + i, x * gain, mask=i < length)

def amplify(x, gain, starts):
    kernel[(len(starts) - 1,)](x, gain, starts, BLOCK=128)
)code",
    nullptr,
    check_kernel,
};

} // namespace kernlint::rules::triton_missing_mask
