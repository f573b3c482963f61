#include "analyzer/frameworks/triton/facts.h"
#include "rules/rule.h"

namespace kernlint::rules::triton_wrong_device {
namespace {

Verdict verdict(const triton::WrongDevice& wrong) {
  if (wrong.kind == triton::WrongDevice::Kind::Host)
    return Finding{
        concat('`', wrong.tensor, "` is allocated on the CPU, and a kernel gets it"),
        {wrong.allocation, "has no `device`"},
        {{wrong.choice, "another argument is on this device"}, {wrong.launch, "launched here"}},
        wrong.choice ? concat("add `device=", wrong.choice.excerpt(), '`')
                     : "pass the device of an input, as with `device=x.device`"};
  return Finding{concat('`', wrong.tensor,
                        "` is allocated on the current GPU, but its kernel may run on another"),
                 {wrong.allocation, "`\"cuda\"` is the GPU that is current here"},
                 {{wrong.choice, "chooses the kernel's GPU"}, {wrong.launch, "launched here"}},
                 "allocate it on the input's device, as with `device=x.device`"};
}

} // namespace

extern const Rule definition{
    "triton-wrong-device",
    Severity::Warning,
    "A tensor is allocated on a different device than the one that its kernel runs on.",
    R"text(
Triton rejects a CPU tensor, and a kernel on one GPU faults if it accesses another GPU's memory.
Reported:

- a tensor allocated with no `device` argument, if another allocation in the same file has one;
- a tensor allocated with `device="cuda"`, which means the current GPU, before a
  `with torch.cuda.device(...)` that selects the GPU for the launch.

Not reported: pinned tensors, tensors with no elements, and programs that set a default device.
)text",
    R"code(
import torch
import triton
import triton.language as tl

@triton.jit
def kernel(x_ptr, low_ptr, high_ptr):
    x = tl.load(x_ptr + tl.program_id(0))
    tl.store(low_ptr + tl.program_id(0), tl.floor(x))
    tl.store(high_ptr + tl.program_id(0), tl.ceil(x))

def bounds_of(x):
    low = torch.empty(len(x), device=x.device)
    high = torch.empty(len(x))
    kernel[(len(x),)](x, low, high)
    return low, high
)code",
    R"code(
import torch
import triton
import triton.language as tl

@triton.jit
def kernel(x_ptr, low_ptr, high_ptr):
    x = tl.load(x_ptr + tl.program_id(0))
    tl.store(low_ptr + tl.program_id(0), tl.floor(x))
    tl.store(high_ptr + tl.program_id(0), tl.ceil(x))

def bounds_of(x):
    low = torch.empty(len(x), device=x.device)
    high = torch.empty(len(x), device=x.device)
    kernel[(len(x),)](x, low, high)
    return low, high
)code",
    check_each<verdict>,
};

} // namespace kernlint::rules::triton_wrong_device
