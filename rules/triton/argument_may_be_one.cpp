#include "analyzer/analyses/kernel_analysis.h"
#include "analyzer/analyses/tiles/values.h"
#include "rules/triton/vocabulary.h"

namespace kernlint::rules::triton_argument_may_be_one {
namespace {

void check_kernel(analyses::KernelAnalysis& analysis, Findings& findings) {
  const ir::Kernel& kernel = analysis.kernel;
  if (!kernel.launch || kernel.is_doubtful)
    return;
  for (const auto& [argument, method] : kernel.tiles->body->argument_methods) {
    const Size value = analysis.tiles()->index_of(argument);
    const auto* parameter = (*kernel.tiles->body)[argument].as<ir::Argument>();
    if (!parameter || value.is_unknown() || equal(value, 1) == Truth::No ||
        analyses::follows_from(kernel.assumptions, value - 2))
      continue;
    Finding& finding = findings.emplace_back(
        Finding{concat("if `", parameter->name,
                       "` is 1, Triton makes it a constexpr, which has no such method"),
                {method, "does not compile for that value"},
                {},
                concat("write `tl.cast(", parameter->name,
                       ", dtype)`, or name it in `do_not_specialize`")});
    label_launch(kernel, finding);
  }
}

} // namespace

extern const Rule definition{
    "triton-argument-may-be-one",
    Severity::Note,
    "A kernel calls `.to` on an integer argument that may be 1.",
    R"text(
If an integer argument equals 1, Triton specializes the kernel and turns the argument into a
constexpr, which has no `.to` method. So the kernel fails to compile for inputs such as a batch of
one or a single column. `triton-specialized-argument` reports this instead if the argument is known
to be 1.

Not reported: parameters in `do_not_specialize`, or with an annotation.
)text",
    R"code(
import torch
import triton
import triton.language as tl

@triton.jit
def kernel(x_ptr, n):
    at = x_ptr + tl.program_id(0)
    tl.store(at, tl.load(at) / n.to(tl.float32))

def divide_by_length(x):
    kernel[(len(x),)](x, x.shape[0])
)code",
    R"code(
import torch
import triton
import triton.language as tl

@triton.jit
def kernel(x_ptr, n):
    at = x_ptr + tl.program_id(0)
    tl.store(at, tl.load(at) / tl.cast(n, tl.float32))

def divide_by_length(x):
    kernel[(len(x),)](x, x.shape[0])
)code",
    nullptr,
    check_kernel,
    hazards,
};

} // namespace kernlint::rules::triton_argument_may_be_one
