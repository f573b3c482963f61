#include "analyzer/frameworks/cuda/facts.h"
#include "rules/rule.h"

namespace kernlint::rules::cuda_memory_space {
namespace {

Verdict verdict(const cuda::ForeignAccess& access) {
  const std::string_view verb = access.is_write ? "writes" : "reads";
  if (access.owner == cuda::Owner::Device) {
    return Finding{
        .message = concat("host code ", verb, " device memory",
                          access.name.empty() ? "" : concat(" through `", access.name, '`')),
        .primary = {access.access, "this runs on the host"},
        .labels = {{access.origin, "allocated on the device"}},
        .help = access.is_tensor
                    ? "work on a copy from `.cpu()`, or read one element with `.item<T>()`"
                    : concat("copy ", access.is_write ? "to" : "from",
                             " it with `cudaMemcpy`, or allocate it with `cudaMallocManaged`")};
  }
  return Finding{
      .message = concat("kernel `", access.kernel, "` ", verb, " host memory"),
      .primary = {access.argument, "this points to host memory"},
      .labels = {{access.origin, "allocated on the host"},
                 {access.access, concat("the kernel ", verb, " it here")}},
      .help = access.is_tensor
                  ? "a tensor lies on the CPU unless its options say otherwise; make it with "
                    "an input's `.options()`, or move it with `.to(device)`"
                  : "pass a copy that was made with `cudaMalloc` and `cudaMemcpy`, or use "
                    "`cudaMallocManaged`",
      .severity = Severity::Warning};
}

} // namespace

extern const Rule definition{
    "cuda-memory-space",
    Severity::Error,
    "Host code dereferences a device pointer, or a kernel dereferences a host pointer.",
    R"(
Only the device can access memory from `cudaMalloc`. A kernel cannot access the host's stack, its
heap or a `std::vector`. The data of a PyTorch tensor is checked in the same way if its device is
known.

A host access to device memory is an error. A kernel's access to host memory is a warning, since a
few systems let the GPU read pageable memory. kernlint traces each pointer to its allocation, and
ignores naming conventions such as `h_x` and `d_x`.

Not reported:

- managed, pinned, mapped and registered memory;
- `&d[k]`, `d + k` and `sizeof d[0]`, which access no memory;
- pointers whose allocation kernlint cannot see;
- host code in a file that passes device pointers to OpenACC or OpenMP.
)",
    R"code(
__global__ void count(unsigned* total) { atomicAdd(total, 1); }

unsigned threads() {
  unsigned* total;
  cudaMalloc(&total, sizeof(unsigned));
  cudaMemset(total, 0, sizeof(unsigned));
  count<<<4, 64>>>(total);
  return *total;
}
)code",
    R"code(
__global__ void count(unsigned* total) { atomicAdd(total, 1); }

unsigned threads() {
  unsigned* total;
  cudaMalloc(&total, sizeof(unsigned));
  cudaMemset(total, 0, sizeof(unsigned));
  count<<<4, 64>>>(total);
  unsigned result;
  cudaMemcpy(&result, total, sizeof result, cudaMemcpyDeviceToHost);
  return result;
}
)code",
    check_each<verdict>,
};

} // namespace kernlint::rules::cuda_memory_space
