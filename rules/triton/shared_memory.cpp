#include "analyzer/analyses/performance/pipelines.h"
#include "analyzer/frameworks/targets.h"
#include "rules/common/witness.h"

namespace kernlint::rules::triton_shared_memory {
namespace {

/// The target that has the least, and how much that is.
std::pair<std::string, std::int64_t> tightest_limit(std::span<const std::string> targets) {
  std::pair<std::string, std::int64_t> tightest("the largest GPU", max_shared_memory);
  for (const std::string& target : targets) {
    if (const auto limit = shared_memory_of(target); limit && *limit <= tightest.second)
      tightest = {concat('`', target, '`'), *limit};
  }
  return tightest;
}

void check_kernel(analyses::KernelAnalysis& analysis, Findings& findings) {
  for (const analyses::Pipeline& pipeline : analysis.results<analyses::find_pipelines>()) {
    const ir::TileLaunch& launch = *analysis.kernel.tiles;
    const auto [device, limit] = tightest_limit(launch.targets);
    const std::int64_t bytes = pipeline.copies * pipeline.bytes_of_copy();
    if (bytes <= limit)
      continue;
    Finding finding{
        .message =
            concat("with `num_stages=", launch.stages, "`, the operands of `tl.dot` need at least ",
                   bytes, " bytes of shared memory, and ", device, " has ", limit),
        .primary = {pipeline.product, concat("its operands are loaded ",
                                             counted(pipeline.copies, "iteration"), " ahead")},
        .help = "use smaller blocks"};
    if (const std::int64_t stages = limit / pipeline.bytes_of_copy(); stages > 0)
      finding.help += concat(", or at most `num_stages=", stages, '`');
    for (const auto& [span, own] : pipeline.loads)
      finding.labels.push_back({span, concat(own, " bytes")});
    label_launch(analysis.kernel, finding);
    findings.push_back(std::move(finding));
  }
}

} // namespace

extern const Rule definition{
    .name = "triton-shared-memory",
    .severity = Severity::Note,
    .summary = "The operands of `tl.dot` need more shared memory than the GPU has.",
    .explanation = R"(
In a loop, Triton loads the operands of `tl.dot` ahead of time, and keeps at least `num_stages - 1`
copies of them in shared memory. If they do not fit, the launch raises `OutOfResources`. The autotuner
skips such a config, but only after it has compiled it.

The limit is that of each [target](../configuration.md#targets), such as `sm_86`. With none, it is the
most that any GPU has, 227 KiB. The count is a lower bound, unless a tensor is so misaligned that Triton
cannot load it ahead.

Not reported: operands that are computed or converted after their load; tiles, dtypes or `num_stages`
that are not known; a loop with options of its own, as in `tl.range(n, num_stages=2)`; configs that
differ from another only in their options, or that a pruner may drop.
)",
    .bad = R"code(
import torch
import triton
import triton.language as tl

@triton.jit
def product(a, b, c, K: tl.constexpr, B: tl.constexpr):
    i, k = tl.arange(0, B), tl.arange(0, 128)
    total = tl.zeros((B, B), tl.float32)
    for start in range(0, K, 128):
        x = tl.load(a + i[:, None] * K + start + k[None, :])
        y = tl.load(b + (start + k[:, None]) * B + i[None, :])
        total += tl.dot(x, y)
    tl.store(c + i[:, None] * B + i[None, :], total)

a = torch.ones(128, 1024, dtype=torch.float16, device="cuda")
b = torch.ones(1024, 128, dtype=torch.float16, device="cuda")
c = torch.empty(128, 128, device="cuda")
product[(1,)](a, b, c, K=1024, B=128, num_stages=5)
)code",
    .good = R"code(
import torch
import triton
import triton.language as tl

@triton.jit
def product(a, b, c, K: tl.constexpr, B: tl.constexpr):
    i, k = tl.arange(0, B), tl.arange(0, 128)
    total = tl.zeros((B, B), tl.float32)
    for start in range(0, K, 128):
        x = tl.load(a + i[:, None] * K + start + k[None, :])
        y = tl.load(b + (start + k[:, None]) * B + i[None, :])
        total += tl.dot(x, y)
    tl.store(c + i[:, None] * B + i[None, :], total)

a = torch.ones(128, 1024, dtype=torch.float16, device="cuda")
b = torch.ones(1024, 128, dtype=torch.float16, device="cuda")
c = torch.empty(128, 128, device="cuda")
product[(1,)](a, b, c, K=1024, B=128, num_stages=2)
)code",
    .check_kernel = check_kernel,
    .group = performance,
};

} // namespace kernlint::rules::triton_shared_memory
