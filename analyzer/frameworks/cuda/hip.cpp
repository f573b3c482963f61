// HIP is read as CUDA. It differs in the names of its runtime's functions, and in its warps.
#include "analyzer/frameworks/cuda/cuda.h"

namespace kernlint::cuda {

bool is_for_amd(const cpp::Unit& unit) {
  const auto is_hip = [](const cpp::Include& include) { return include.name.starts_with("hip/"); };
  const auto is_nvidia = [](const std::string& target) { return target.starts_with("sm_"); };
  return (unit.main->path().ends_with(".hip") || std::ranges::any_of(unit.includes, is_hip)) &&
         std::ranges::none_of(unit.targets, is_nvidia);
}

/// RDNA, from `gfx1000` on, has 32 lanes.
std::int64_t wavefront_size(std::span<const std::string> targets) {
  const auto is_narrow = [](const std::string& target) {
    return target.starts_with("sm_") ||
           (target.starts_with("gfx1") && target.size() == std::size("gfx1000") - 1);
  };
  return std::ranges::any_of(targets, is_narrow) ? 32 : 64;
}

ir::Warp warp_of(const cpp::Unit& unit) {
  return is_for_amd(unit) ? ir::Warp{wavefront_size(unit.targets), true} : ir::Warp();
}

} // namespace kernlint::cuda
