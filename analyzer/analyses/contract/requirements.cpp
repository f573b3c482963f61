#include "analyzer/analyses/contract/requirements.h"

#include "analyzer/analyses/coverage/grid.h"
#include "analyzer/analyses/coverage/single_tiles.h"
#include "analyzer/analyses/coverage/tilings.h"
#include "analyzer/analyses/initialisation/accumulators.h"
#include "analyzer/analyses/ranges/narrow_offsets.h"
#include "analyzer/analyses/strides/strides.h"
#include "analyzer/analyses/symbolic/limits.h"

namespace kernlint::analyses {
namespace {

using Kind = Requirement::Kind;
using Requirements = std::vector<Requirement>;

/// The grid is divided from a size, and some access takes whole tiles.
void add_multiples(KernelAnalysis& analysis, Requirements& all) {
  for (const GridAxisUse& use : analysis.results<find_tilings>()) {
    for (const TiledAccess& access : use.accesses) {
      const Size size = divided_size(use.count, access.open_tile);
      if (!size.is_unknown() && may_have_remainder(size, access.open_tile, access.assumptions))
        all.push_back({Kind::Multiple, {}, size, access.open_tile});
    }
  }
}

/// Each index that a guard or a loop limits must be within its buffer. An access under a further
/// condition may never reach that limit, and is left out.
void add_extents(const Summary& summary, Requirements& all) {
  const ir::Body& body = summary.kernel.body;
  for (const Summary::Access& access : summary.accesses) {
    const ir::Buffer& buffer = body[access.buffer];
    const auto guards = std::ranges::count_if(
        access.path, [](const auto& one) { return static_cast<bool>(one.span); });
    if (buffer.scope != ir::Buffer::Scope::Launch || !summary.has_known_index(access) ||
        guards != std::ssize(limits_at(summary, access)))
      continue;
    for (const auto [axis, index] : llvm::enumerate(*access.index)) {
      const Size end = largest_at(summary, access, index) + 1;
      if (end.is_unknown() || local_part(summary, index) == 0)
        continue;
      if (!buffer.shape && access.index->size() == 1)
        all.push_back({Kind::Holds, buffer.name, end});
      else if (buffer.shape && axis < buffer.shape->size() &&
               less_equal(end, (*buffer.shape)[axis]) == Truth::Maybe &&
               !follows_from(summary.kernel.assumptions, (*buffer.shape)[axis] - end))
        all.push_back({Kind::AtMost, {}, end, (*buffer.shape)[axis]});
    }
  }
}

/// Whether `other` is the same requirement, with a size that is larger by a constant.
bool is_implied_by(const Requirement& own, const Requirement& other) {
  return own.kind == other.kind && own.buffer == other.buffer && own.limit == other.limit &&
         own.kind != Kind::Multiple && (other.size - own.size).constant() > 0;
}

} // namespace

std::vector<Requirement> find_requirements(KernelAnalysis& analysis) {
  Requirements all;
  for (const UnitStride& one : analysis.results<find_unit_strides>())
    all.push_back(
        {one.has_other_strides ? Kind::ContiguousInLastAxis : Kind::Contiguous, one.buffer});
  add_multiples(analysis, all);
  for (const SingleTile& one : analysis.results<find_single_tiles>()) {
    // What is left of a size after its whole tiles always fits.
    const auto [tiles, size] = divide_terms(one.extent, one.tile);
    if (tiles == 0 || tiles != 0 - floor_divide(size, one.tile))
      all.push_back({Kind::AtMost, {}, one.extent, one.cap ? *one.cap : one.tile});
  }
  if (const Summary* summary = analysis.summary())
    add_extents(*summary, all);
  for (const Accumulator& one : analysis.results<find_accumulators>()) {
    // A plain update in place, such as `x[i] += y[i]`, is what most kernels are for.
    if (one.is_atomic && one.contents != Contents::Filled)
      all.push_back({one.function == "add" ? Kind::StartsAtZero : Kind::Initialised, one.buffer});
  }
  if (const auto& axis = analysis.results<find_long_axis>())
    all.push_back({Kind::AtMost, {}, axis->count, most_blocks_on_later_axes});
  if (!analysis.results<find_narrow_offsets>().empty())
    all.push_back({Kind::FitsInt32});

  Requirements kept;
  std::ranges::copy_if(all, std::back_inserter(kept), [&](const Requirement& own) {
    return std::ranges::none_of(
        all, [&](const Requirement& other) { return is_implied_by(own, other); });
  });
  return kept;
}

} // namespace kernlint::analyses
