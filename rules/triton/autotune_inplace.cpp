#include "analyzer/analyses/repeats/updates.h"
#include "rules/rule.h"
#include "rules/triton/vocabulary.h"

namespace kernlint::rules::triton_autotune_inplace {
namespace {

Finding describe(const analyses::RepeatedUpdate& update, Span tuner) {
  return {.message = concat("the autotuner runs this kernel many times, and each run updates `",
                            update.parameter, "` again"),
          .primary = {update.span, "reads the result of the previous run"},
          .labels = {{tuner.before('('), "does not restore it between runs"}},
          .help = concat("add `restore_value=[\"", update.parameter, "\"]` to `autotune`",
                         update.is_atomic ? ", or `reset_to_zero` if it starts as zeros" : ""),
          .topic = concat(update.span.file->path(), ' ', tuner.begin, ' ', update.parameter)};
}

void check_kernel(analyses::KernelAnalysis& analysis, Findings& findings) {
  const ir::Kernel& kernel = analysis.kernel;
  for (const auto& update : analysis.results<analyses::find_repeated_updates>())
    label_launch(kernel, findings.emplace_back(describe(update, kernel.tiles->tuner)));
}

} // namespace

extern const Rule definition{
    "triton-autotune-inplace",
    Severity::Error,
    "The autotuner repeats a kernel that updates a tensor in place.",
    R"text(
With two or more configs, the autotuner benchmarks the kernel by running it many times on the
caller's own tensors. An in-place update, such as an `atomic_add` or a load and a store to the same
address, is then applied many times. Only the first call for each autotune key is wrong, so a test
with a warm-up call misses it.

Not reported:

- tensors listed in `reset_to_zero` or `restore_value`;
- an autotuner with hooks, which may restore the tensor;
- updates that give the same result when repeated, such as `atomic_max`;
- a buffer that the kernel writes before it reads it.
)text",
    R"code(
import torch
import triton
import triton.language as tl

configs = [triton.Config({"BLOCK": 128}), triton.Config({"BLOCK": 256})]

@triton.autotune(configs, key=["n"])
@triton.jit
def kernel(x_ptr, n, BLOCK: tl.constexpr):
    i = tl.program_id(0) * BLOCK + tl.arange(0, BLOCK)
    x = tl.load(x_ptr + i, mask=i < n)
    tl.store(x_ptr + i, 2 * x, mask=i < n)

x = torch.ones(1000, device="cuda")
kernel[lambda meta: (triton.cdiv(1000, meta["BLOCK"]),)](x, 1000)
)code",
    R"code(
import torch
import triton
import triton.language as tl

configs = [triton.Config({"BLOCK": 128}), triton.Config({"BLOCK": 256})]

@triton.autotune(configs, key=["n"], restore_value=["x_ptr"])
@triton.jit
def kernel(x_ptr, n, BLOCK: tl.constexpr):
    i = tl.program_id(0) * BLOCK + tl.arange(0, BLOCK)
    x = tl.load(x_ptr + i, mask=i < n)
    tl.store(x_ptr + i, 2 * x, mask=i < n)

x = torch.ones(1000, device="cuda")
kernel[lambda meta: (triton.cdiv(1000, meta["BLOCK"]),)](x, 1000)
)code",
    nullptr,
    check_kernel,
};

} // namespace kernlint::rules::triton_autotune_inplace
