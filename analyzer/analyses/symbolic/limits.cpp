#include "analyzer/analyses/symbolic/limits.h"

namespace kernlint::analyses {

Size local_part(const Summary& summary, Size size) {
  return terms_with(size, [&](AtomId id) { return summary.locals.contains(id); });
}

std::vector<GuardLimit> limits_at(const Summary& summary, const Summary::Access& access) {
  std::vector<GuardLimit> limits;
  for (const auto& [formula, span, is_opaque] : access.path) {
    const Size index = 0 - local_part(summary, formula.size());
    if (span && formula.kind() == Formula::Kind::AtLeastZero && index != 0 &&
        std::ranges::all_of(index.terms(), [](const Summand& term) { return term.second > 0; }))
      limits.push_back({index, formula.size() + index + 1, span});
  }
  return limits;
}

Size largest_at(const Summary& summary, const Summary::Access& access, Size size) {
  std::vector<Size> slacks;
  for (const Summary::Guard& guard : llvm::reverse(access.path)) {
    if (guard.formula.kind() == Formula::Kind::AtLeastZero)
      slacks.push_back(guard.formula.size());
  }
  // The range of an id that is constant is part of its symbol, and no guard.
  for (const Structure::Axis& axis : summary.structure.axes)
    slacks.push_back(axis.id.stop - 1 - axis.id.symbol);
  return largest_value(size, slacks, [&](AtomId id) { return summary.locals.contains(id); });
}

std::vector<ThreadAxis> thread_axes(const Summary& summary) {
  using Level = ir::ParallelId::Level;
  const std::vector<Structure::Axis>& all = summary.structure.axes;
  std::vector<ThreadAxis> axes;
  for (const Structure::Axis& block : all) {
    if (block.id.level != Level::Block)
      continue;
    const auto thread = std::ranges::find_if(all, [&](const Structure::Axis& other) {
      return other.id.level == Level::Thread && other.id.axis == block.id.axis;
    });
    const Size width = thread == all.end() ? 1 : thread->id.stop;
    axes.push_back({block.id.axis, block.id.symbol, block.id.stop, width,
                    (block.id.symbol * width) + (thread == all.end() ? 0 : thread->id.symbol)});
  }
  return axes;
}

} // namespace kernlint::analyses
