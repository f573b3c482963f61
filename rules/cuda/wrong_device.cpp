#include "analyzer/frameworks/cuda/facts.h"
#include "rules/rule.h"

namespace kernlint::rules::cuda_wrong_device {
namespace {

Verdict verdict(const cuda::FixedDevice& use) {
  if (!use.once)
    return Finding{.message = "this asks about GPU 0, but the kernel may run on another",
                   .primary = {use.call, "always the first GPU"},
                   .help = "pass the device that `cudaGetDevice` gives"};
  return Finding{.message = "this attribute is set once in the process, but each GPU needs its own",
                 .primary = {use.call.before('('), "applies to the current GPU only"},
                 .labels = {{use.once, "this static variable keeps it from running again"}},
                 .help = "set it before each launch, or keep one flag for each device"};
}

} // namespace

extern const Rule definition{
    "cuda-wrong-device",
    Severity::Note,
    "Host code of a library works only on the first GPU.",
    R"(
A library runs on whichever GPU its caller has selected. Two habits break that:

- asking `cudaDeviceGetAttribute` or `cudaGetDeviceProperties` about device 0, which sizes a grid
  wrongly on a machine with different GPUs;
- calling `cudaFuncSetAttribute` once, under a static flag or in a static variable's initializer. A
  launch on a second GPU then lacks the attribute, and fails if it needs more shared memory.

Not reported: a file with a `main`, since a program chooses its own GPU.
)",
    R"code(
#include <cuda_runtime.h>

int multiprocessors() {
  int count = 0;
  cudaDeviceGetAttribute(&count, cudaDevAttrMultiProcessorCount, 0);
  return count;
}
)code",
    R"code(
#include <cuda_runtime.h>

int multiprocessors() {
  int device = 0, count = 0;
  cudaGetDevice(&device);
  cudaDeviceGetAttribute(&count, cudaDevAttrMultiProcessorCount, device);
  return count;
}
)code",
    check_each<verdict>,
    nullptr,
    hazards,
};

} // namespace kernlint::rules::cuda_wrong_device
