#include "analyzer/analyses/coverage/packing.h"

#include "analyzer/analyses/coverage/tilings.h"
#include "analyzer/analyses/symbolic/polynomials.h"

namespace kernlint::analyses {
namespace {

std::optional<DroppedRemainder> compare_counts(const TiledAccess& store, const Tiling& stored,
                                               const Tiling& loaded) {
  for (const std::int64_t factor : {2, 4, 8}) {
    if (stored.tile * factor == loaded.tile &&
        stored.extent == floor_divide(loaded.extent, factor) &&
        may_have_remainder(loaded.extent, factor, store.assumptions) &&
        assumed_multiples(store.assumptions, factor).empty())
      return DroppedRemainder{stored.mask, loaded.mask, loaded.extent, factor};
  }
  return std::nullopt;
}

std::optional<DroppedRemainder> compare_counts(const TiledAccess& store, const TiledAccess& load) {
  for (const Tiling& stored : store.tilings) {
    for (const Tiling& loaded : load.tilings) {
      if (const auto found = compare_counts(store, stored, loaded))
        return found;
    }
  }
  return std::nullopt;
}

} // namespace

std::optional<DroppedRemainder> find_dropped_remainder(KernelAnalysis& analysis) {
  // Only a launch shows whether the host rules out such sizes.
  if (!analysis.kernel.launch)
    return std::nullopt;
  for (const GridAxisUse& axis : analysis.results<find_tilings>()) {
    for (const TiledAccess& store : axis.accesses) {
      for (const TiledAccess& load : axis.accesses) {
        if (const auto found =
                store.is_write && !load.is_write ? compare_counts(store, load) : std::nullopt)
          return found;
      }
    }
  }
  return std::nullopt;
}

} // namespace kernlint::analyses
