#include "analyzer/frameworks/numba/faults.h"
#include "rules/rule.h"

namespace kernlint::rules::numba_cuda_launch {
namespace {

using Kind = numba::BadLaunch::Kind;

Verdict verdict(const numba::BadLaunch& launch) {
  const auto report = [&](std::string message, std::string label, std::string help) {
    return Finding{std::move(message),
                   {launch.span, "cannot be launched"},
                   {{launch.subject, std::move(label)}},
                   std::move(help)};
  };
  switch (launch.kind) {
  case Kind::Unconfigured:
    return report(
        concat("the kernel `", launch.subject.text(), "` is called without a grid and a block"),
        "defined here", concat("write `", launch.subject.text(), "[blocks, threads](...)`"));
  case Kind::Nested:
    return report(
        concat("device code launches the kernel `", launch.subject.text(),
               "`, which Numba does not support"),
        "defined here",
        "launch it from host code, or make it a device function and call it without a grid");
  case Kind::Count:
    return report(concat("the kernel `", launch.subject.text(), "` takes ",
                         counted(launch.arity.most.value_or(launch.arity.least), "argument"),
                         ", but gets ", launch.number),
                  "defined here", "pass one argument for each parameter");
  case Kind::Float:
    return report("a dimension of this launch is a float", "this is a float",
                  "write `(n + threads - 1) // threads`, or `math.ceil(n / threads)`");
  case Kind::Axes:
    return report(
        concat("a grid or a block has at most 3 dimensions, but this has ", launch.number),
        "given here", "fold some axes into one");
  case Kind::Threads:
    return report(concat("a block has at most 1024 threads, but this has ", launch.number),
                  "the block", "use smaller blocks and more of them; the grid comes first");
  case Kind::Depth: break;
  }
  return report(concat("a block's z dimension is at most 64, but this is ", launch.number),
                "the block", "put the long axis first");
}

} // namespace

extern const Rule definition{
    "numba-cuda-launch",
    Severity::Error,
    "A CUDA launch has a missing or invalid `[grid, block]`, or the wrong number of arguments.",
    R"text(
Host code launches a kernel as `kernel[grid, block](...)`, with one argument for each parameter. The
grid and the block each have up to three dimensions. These must be integers, but `n / t` and
`np.ceil` return floats. A block has at most 1024 threads, and at most 64 along z.

Not reported: `math.ceil`, which returns an integer; `forall`; a `kernel[grid, block]` that is kept
and called later.
)text",
    R"code(
import numpy as np
from numba import cuda

@cuda.jit
def clear(a):
    i = cuda.grid(1)
    if i < a.size:
        a[i] = 0.0

clear[np.ceil(100 / 32), 32](cuda.to_device(np.ones(100)))
)code",
    R"code(
import math

import numpy as np
from numba import cuda

@cuda.jit
def clear(a):
    i = cuda.grid(1)
    if i < a.size:
        a[i] = 0.0

clear[math.ceil(100 / 32), 32](cuda.to_device(np.ones(100)))
)code",
    check_each<verdict>,
};

} // namespace kernlint::rules::numba_cuda_launch
