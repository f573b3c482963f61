#include "analyzer/analyses/bounds/reach.h"

#include <algorithm>

namespace kernlint::analyses {

using Local = Summary::Local;

Reach reach_of(const Summary& summary, const Summary::Access& access, Size index,
               bool for_first_thread) {
  Reach reach{.is_opaque = index.is_unknown()};
  Symbols locals;
  for (const AtomId id : summary.closure(symbols_of(index))) {
    const auto local = summary.locals.find(id);
    (local == summary.locals.end() ? reach.direct : locals).insert(id);
    reach.follows_grid |=
        local != summary.locals.end() && local->second.kind == Local::Kind::BlockId;
  }
  const auto is_counter = [&](AtomId id) {
    return locals.contains(id) && summary.locals.at(id).kind == Local::Kind::Iteration;
  };
  for (const auto& [monomial, coefficient] : index.terms())
    reach.falls |= coefficient < 0 && std::ranges::any_of(monomial, is_counter);
  for (const Structure::Axis& axis : summary.structure.axes)
    reach.is_opaque |= axis.id.stop.is_unknown() && locals.contains(*axis.id.symbol.atom());
  const auto is_thread_id = [&](AtomId id) {
    return locals.contains(id) && summary.locals.at(id).kind == Local::Kind::ThreadId;
  };
  for (const Summary::Guard& guard : access.path) {
    const Symbols own = symbols_of(guard.formula);
    if (for_first_thread && !guard.span && std::ranges::any_of(own, is_thread_id))
      continue;
    const Symbols symbols = summary.closure(own);
    // A test of loaded values alone is no limit on the ids that they were loaded at.
    const bool tests_data = std::ranges::all_of(own, [&](AtomId id) {
      return !summary.locals.contains(id) || (summary.locals.at(id).load && !locals.contains(id));
    });
    if (tests_data || std::ranges::none_of(symbols, [&](AtomId id) { return locals.contains(id); }))
      continue;
    const auto is_its_loop = [&](const Summary::Level& level) {
      return summary.kernel.body[level.loop].span == guard.span;
    };
    if (std::ranges::none_of(access.levels, is_its_loop) || (!reach.guard && !reach.follows_grid))
      reach.guard = guard.span.or_else(reach.guard);
    const bool is_count = std::ranges::any_of(access.levels, is_its_loop);
    for (const AtomId id : symbols) {
      if (is_count && !summary.locals.contains(id))
        reach.counts.insert(id);
      if (!summary.locals.contains(id))
        reach.limits.insert(id);
      else
        reach.is_opaque |= summary.locals.at(id).is_opaque;
    }
  }
  return reach;
}

} // namespace kernlint::analyses
