#include "analyzer/analyses/masks/missing_guards.h"

#include "analyzer/analyses/coverage/tilings.h"
#include "analyzer/analyses/symbolic/limits.h"
#include "analyzer/ir/walk.h"

namespace kernlint::analyses {
namespace {

/// Whether the buffer has just the guard's extent, on the axis that the thread's position picks.
bool has_guarded_extent(const Summary& summary, const Summary::Access& open, const ThreadAxis& axis,
                        Size extent) {
  const std::optional<Shape>& shape = summary.kernel.body[open.buffer].shape;
  return shape && llvm::any_of(llvm::zip(*open.index, *shape), [&](const auto& one) {
           return std::get<0>(one) == axis.position && std::get<1>(one) == extent;
         });
}

bool contradicts(const Summary& summary, const ThreadAxis& axis, const TiledAccess& open,
                 const TiledAccess& guarded, const Tiling& tiling) {
  const ir::Body& body = summary.kernel.body;
  const Summary::Access& own = *summary.access_at(open.op);
  // Under a flag, the host may have promised whole blocks.
  const auto is_own_guard = [&](const Summary::Guard& guard) {
    return guard.span && std::ranges::count(summary.access_at(guarded.op)->path, guard.span,
                                            &Summary::Guard::span) == 0;
  };
  if (std::ranges::any_of(own.path, is_own_guard) ||
      !may_have_remainder(tiling.extent, tiling.tile, open.assumptions))
    return false;
  if (!summary.kernel.launch)
    return has_guarded_extent(summary, own, axis, tiling.extent);
  // Code that is not understood, such as `asm("exit;")`, may have ended the thread.
  const auto may_exit = [](const ir::Operation& one) {
    return one.as<ir::Opaque>() && one.as<ir::Opaque>()->effect >= ir::Opaque::Effect::Order;
  };
  if (std::ranges::any_of(std::span(body.operations).first(ir::index_of(open.op)), may_exit))
    return false;
  // A constant that all threads store may fill the padding of a longer buffer.
  if (const auto* store = body[open.op].as<ir::Store>(); store && is_constant(body, store->value))
    return false;
  // A buffer whose extent is known is left to the search for overruns. One that is only read under
  // the guard may have an element for each thread.
  return axis.count == ceil_divide(tiling.extent, tiling.tile) && !body[open.buffer].shape &&
         open.buffer == guarded.buffer && guarded.is_write &&
         own.index == summary.access_at(guarded.op)->index;
}

/// Whether the number of blocks is some size divided by their width and rounded up, and the launch
/// leaves room for a remainder.
bool is_rounded_up(const Summary& summary, const ThreadAxis& axis) {
  const std::optional<AtomId> id = (axis.count - axis.count.offset()).atom();
  const std::int64_t width = axis.width.constant().value_or(0);
  if (!id || width < 2)
    return false;
  const Atom& quotient = summary.sizes.atom(*id);
  const Size extent = quotient.left + (axis.count.offset() * width) - (width - 1);
  return quotient.kind == Atom::Kind::FloorDivide && quotient.right == axis.width &&
         extent.offset() >= 0 && may_have_remainder(extent, width, summary.kernel.assumptions);
}

bool may_test(const Summary::Guard& guard, const ThreadAxis& axis) {
  const Symbols tested = symbols_of(guard.formula);
  return guard.span && (guard.is_opaque || tested.contains(*axis.id.atom()));
}

} // namespace

std::optional<UnguardedStore> find_unguarded_store(KernelAnalysis& analysis) {
  const Summary* summary = analysis.kernel.launch ? analysis.summary() : nullptr;
  if (!summary)
    return std::nullopt;
  const ir::Body& body = summary->kernel.body;
  for (const ThreadAxis& axis : thread_axes(*summary)) {
    for (const Summary::Access& access : is_rounded_up(*summary, axis)
                                             ? std::span(summary->accesses)
                                             : std::span<const Summary::Access>()) {
      const ir::Buffer& buffer = body[access.buffer];
      if (!body[access.op].as<ir::Store>() || buffer.scope != ir::Buffer::Scope::Launch ||
          !access.index || !buffer.shape || buffer.shape->size() < 2 ||
          std::ranges::any_of(access.path,
                              [&](const Summary::Guard& guard) { return may_test(guard, axis); }))
        continue;
      // An extent that was made in sight is left to the search for overruns.
      for (const auto& [index, extent] : llvm::zip(*access.index, *buffer.shape)) {
        if (index == axis.position && extent.atom() && !buffer.origin)
          return UnguardedStore{body[access.op].span, buffer.name, axis.axis};
      }
    }
  }
  return std::nullopt;
}

std::optional<MissingGuard> find_missing_guard(KernelAnalysis& analysis) {
  const Summary* summary = analysis.kernel.has_ids() ? analysis.summary() : nullptr;
  if (!summary)
    return std::nullopt;
  const ir::Body& body = summary->kernel.body;
  const std::vector<ThreadAxis> axes = thread_axes(*summary);
  for (const auto& [axis, use] : llvm::zip(axes, analysis.results<find_tilings>())) {
    for (const TiledAccess& open : use.accesses) {
      if (open.open_tile.is_unknown() || body[open.buffer].scope != ir::Buffer::Scope::Launch)
        continue;
      for (const TiledAccess& guarded : use.accesses) {
        for (const Tiling& tiling : guarded.tilings) {
          if (contradicts(*summary, axis, open, guarded, tiling))
            return MissingGuard{open.span, body[open.buffer].name, tiling.mask, tiling.extent};
        }
      }
    }
  }
  return std::nullopt;
}

} // namespace kernlint::analyses
