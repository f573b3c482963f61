#include "analyzer/frameworks/cuda/facts.h"
#include "analyzer/frameworks/targets.h"
#include "rules/rule.h"

#include <llvm/ADT/StringExtras.h>

#include <algorithm>

namespace kernlint::rules::cuda_launch_config {
namespace {

using Extents = cuda::LaunchShape::Extents;

constexpr std::int64_t warp = 32;
constexpr std::int64_t max_threads = 1024;
constexpr std::array<std::int64_t, 3> max_block{1024, 1024, 64};
constexpr std::array<std::int64_t, 3> max_grid{2147483647, 65535, 65535};
constexpr std::string_view axes = "xyz";

struct Breach {
  bool is_block;
  std::string message;
  std::string help;
};

/// An extent that is not known is at least 1.
std::int64_t least_threads(const Extents& block) {
  double product = 1;
  for (const auto extent : block.values)
    product *= static_cast<double>(extent.value_or(1));
  return static_cast<std::int64_t>(std::min(product, 1e18));
}

std::optional<Breach> breach_of(const Extents& grid, const Extents& block,
                                std::optional<std::int64_t> bound) {
  const std::int64_t threads = least_threads(block);
  const std::string count = concat(
      std::count(block.values.begin(), block.values.end(), std::nullopt) > 0 ? "at least " : "",
      threads, " threads");
  if (threads > max_threads)
    return Breach{true, concat("a block has ", count, ", and the limit is ", max_threads),
                  "use smaller blocks, and more of them"};
  for (const bool is_block : {true, false}) {
    for (std::size_t axis = 0; axis < axes.size(); ++axis) {
      const auto extent = (is_block ? block : grid).values[axis];
      const std::int64_t limit = (is_block ? max_block : max_grid)[axis];
      const std::string name = concat(is_block ? "`block." : "`grid.", axes[axis], '`');
      if (extent == 0)
        return Breach{is_block, name + " is 0",
                      is_block ? "every extent must be at least 1"
                               : "round the division up: `(n + block - 1) / block`"};
      if (extent > limit)
        return Breach{is_block, concat(name, " is ", *extent, ", and the limit is ", limit),
                      "put the long axis in `x`, or loop in the kernel"};
    }
  }
  if (bound && threads > *bound)
    return Breach{true,
                  concat("a block has ", count, ", and its `__launch_bounds__` allow ", *bound),
                  "use smaller blocks, or raise the bound"};
  return std::nullopt;
}

std::string show(const Extents& extents) {
  return concat(
      '(', join(extents.values, ", ", [](auto extent) { return extent ? concat(*extent) : "?"; }),
      ')');
}

/// The limit that the launch passes, in words, and what to do.
std::optional<std::pair<std::string, std::string>> shared_breach_of(const cuda::SharedUse& use) {
  // This leaves room for later GPUs.
  constexpr std::int64_t beyond_any_gpu = std::int64_t{512} << 10U;
  const std::int64_t bytes = use.static_bytes + use.dynamic_bytes;
  const std::string shrink = "use smaller tiles, or keep the data in global memory";
  if (bytes > beyond_any_gpu)
    return {{"which is more than any GPU gives a block", shrink}};
  for (const std::string& target : use.targets) {
    if (const auto limit = shared_memory_of(target); limit && bytes > *limit)
      return {{concat("and `", target, "` gives a block ", *limit), shrink}};
  }
  if (use.is_for_amd)
    return std::nullopt;
  if (use.allowed_bytes && use.dynamic_bytes > *use.allowed_bytes)
    return {{concat("and the kernel has opted in to ", *use.allowed_bytes, " dynamic bytes"),
             concat("raise the limit in `cudaFuncSetAttribute` to ", use.dynamic_bytes)}};
  if (use.may_opt_in || use.dynamic_bytes == 0)
    return std::nullopt;
  return {{concat("and the default limit is ", cuda::default_shared_bytes),
           concat("first call `cudaFuncSetAttribute(", use.kernel,
                  ", cudaFuncAttributeMaxDynamicSharedMemorySize, ", use.dynamic_bytes, ")`")}};
}

Verdict judge_shared_memory(const cuda::SharedUse& use) {
  // Code for one architecture alone, such as `sm_90a`, may have more static memory.
  const bool is_exempt =
      use.is_for_amd || std::ranges::any_of(use.targets, [](const std::string& target) {
        return target.ends_with('a');
      });
  if (use.static_bytes > cuda::default_shared_bytes && !is_exempt)
    return Finding{.message = concat('`', use.kernel, "` has ", use.static_bytes,
                                     " bytes of static shared memory, and the limit is ",
                                     cuda::default_shared_bytes),
                   .primary = {use.largest_array, "its largest array"},
                   .help = "use smaller tiles, or make the array `extern __shared__` and opt in "
                           "with `cudaFuncSetAttribute`"};
  const auto breach = shared_breach_of(use);
  if (!breach)
    return std::nullopt;
  return Finding{
      .message = concat("this launch", use.kernel.empty() ? "" : concat(" of `", use.kernel, '`'),
                        " fails: it asks for ", use.static_bytes + use.dynamic_bytes,
                        " bytes of shared memory, ", breach->first),
      .primary = use.dynamic_bytes > 0 ? Label{use.span, "the size of the dynamic shared memory"}
                                       : Label{use.largest_array, "the largest array"},
      .labels = {{use.largest_array, concat("static arrays take ", use.static_bytes, " of them")},
                 {use.opt_in, "it opts in here"}},
      .help = breach->second};
}

Verdict verdict(const cuda::LaunchShape& launch) {
  const auto breach = breach_of(launch.grid, launch.block, launch.max_threads);
  if (!breach)
    return std::nullopt;
  const Extents& culprit = breach->is_block ? launch.block : launch.grid;
  const bool is_swapped = least_threads(launch.grid) >= warp &&
                          !breach_of(launch.block, launch.grid, launch.max_threads);
  return Finding{
      .message =
          concat("this launch", launch.kernel.empty() ? "" : concat(" of `", launch.kernel, '`'),
                 " fails: ", breach->message),
      .primary = {culprit.span,
                  concat(breach->is_block ? "the block is " : "the grid is ", show(culprit))},
      .labels = {{culprit.span.contains(culprit.origin) ? Span() : culprit.origin, "made here"}},
      .help = is_swapped ? "the grid and the block seem to be swapped: write `<<<grid, block>>>`"
                         : breach->help};
}

void check(const ir::Facts& facts, Findings& findings) {
  judge(facts, verdict, findings);
  judge(facts, judge_shared_memory, findings);
}

} // namespace

extern const Rule definition{
    "cuda-launch-config",
    Severity::Error,
    "A launch exceeds the GPU's limits on grid size, block size or shared memory.",
    R"(
A block has at most 1024 threads, at most 64 along `z`, and no more than the kernel's
`__launch_bounds__`. A grid has at most 65535 blocks along `y` and `z`. No extent may be 0. A launch
that breaks a limit does nothing, and the program goes on unless it checks for errors.

A kernel may have at most 48 KiB of static shared memory. Static and dynamic shared memory together
may exceed 48 KiB only if `cudaFuncSetAttribute` raises the kernel's limit, and may never exceed
what a configured [target](../configuration.md#targets) GPU has.

Not reported:

- extents that are known only at run time;
- up to 512 KiB of shared memory, if no target is configured and the program either may raise the
  kernel's limit or is written for HIP.
)",
    R"code(
__global__ void clear(float* field) { field[threadIdx.x] = 0; }

void reset(float* field) { clear<<<1, dim3(16, 16, 8)>>>(field); }
)code",
    R"code(
__global__ void clear(float* field) { field[blockIdx.x * blockDim.x + threadIdx.x] = 0; }

void reset(float* field) { clear<<<8, 256>>>(field); }
)code",
    check,
};

} // namespace kernlint::rules::cuda_launch_config
