#include "analyzer/frameworks/triton/facts.h"
#include "analyzer/support/spelling.h"
#include "rules/rule.h"

namespace kernlint::rules::triton_launch_args {
namespace {

using Kind = triton::LaunchMisfit::Kind;

Verdict verdict(const triton::LaunchMisfit& misfit) {
  const std::string kernel = concat('`', misfit.kernel, '`');
  const std::string names = quoted_list(misfit.names);
  const auto nearest = [&](std::string otherwise) {
    return did_you_mean(misfit.names.front(), misfit.parameters, std::move(otherwise));
  };
  const auto finding = [&](std::string message, std::string here, std::string there,
                           std::string help) {
    return Finding{std::move(message),
                   {misfit.span, std::move(here)},
                   {{misfit.other, std::move(there)}},
                   std::move(help)};
  };
  const std::string takes = concat("takes ", counted(misfit.parameters.size(), "parameter"));
  switch (misfit.kind) {
  case Kind::Missing:
    return finding(
        concat("this launch of ", kernel, " gives no ", names), "an argument is missing", takes,
        concat("pass ", names, ", and check that the arguments before are in the kernel's order"));
  case Kind::TooMany:
    return finding(
        concat(kernel, ' ', takes, ", but this launch gives ", misfit.detail, " by position"),
        "too many arguments", takes, "remove the argument, or add its parameter");
  case Kind::Repeated:
    return finding(concat(names, " of ", kernel, " is given twice: here, and ", misfit.detail),
                   "one value", "the other", "give it in one place only");
  case Kind::Unknown:
    return finding(concat(kernel, " has no parameter ", names), "nor is it an option of a backend",
                   "defined here", nearest("remove it, or add the parameter"));
  case Kind::Warps:
    return finding(concat("`num_warps` must be a power of two, but it is ", misfit.detail),
                   "no power of two", "defined here", "use 1, 2, 4, 8, 16 or 32");
  case Kind::HeuristicReads:
    return finding(concat("the heuristic for `", misfit.detail, "` reads ", names,
                          ", which the launch does not give"),
                   "raises `KeyError`", "defined here",
                   nearest("pass it at the launch: a heuristic does not see defaults"));
  case Kind::BadValue:
    return finding(
        concat(names, " of ", kernel, " gets ", misfit.detail,
               ", which Triton cannot pass at run time"),
        "launched here", "made here",
        "pass a tensor, a number or a tuple; or a dtype of `tl` to a `tl.constexpr` parameter");
  case Kind::NoGrid:
    return finding(concat("the kernel ", kernel, " is called from host code with no grid"),
                   "raises `RuntimeError`", "defined here",
                   concat("write `", misfit.kernel, "[grid](...)`"));
  case Kind::Key:
  case Kind::Restored: break;
  }
  const bool is_key = misfit.kind == Kind::Key;
  Finding stray =
      finding(concat('`', misfit.detail, "` names ", names, ", which is no parameter of ", kernel),
              is_key ? "is ignored, so it never triggers tuning" : "raises while tuning",
              "defined here", nearest("remove it"));
  stray.severity = is_key ? Severity::Warning : Severity::Error;
  return stray;
}

} // namespace

extern const Rule definition{
    "triton-launch-args",
    Severity::Error,
    "The arguments of a launch do not match the kernel's parameters or its decorators.",
    R"text(
Triton fills a kernel's parameters from the launch's arguments first, then from `autotune` and
`heuristics`, then from the defaults. These are errors:

- a parameter that gets no value, or two;
- a keyword that is neither a parameter nor a backend option;
- a `num_warps` that is not a power of two;
- a heuristic that reads an argument which is not passed;
- a list, a NumPy array or a `torch.dtype` passed for a run-time parameter;
- calling a kernel without `[grid]`;
- a name in `reset_to_zero` or `restore_value` that is not a parameter.

A name in the autotuner's `key` that is not a parameter is a warning. Triton 3.2 to 3.6 ignore it,
so the kernel is not tuned again when the intended argument changes.

Not reported: a missing argument that may come from `*args`, `**kwargs` or configs that kernlint
cannot see; unknown keywords in a file written for another vendor's fork of Triton.
)text",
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
kernel[(4,)](x, BLOCK=256)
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

} // namespace kernlint::rules::triton_launch_args
