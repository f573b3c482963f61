// The counter of the wrong loop as an index, as in `out[j, i]` where `out` has the shape `(n, m)`,
// `i` runs up to `n`, and `j` up to `m`.
#include "analyzer/analyses/bounds/bounds.h"
#include "analyzer/analyses/symbolic/summary.h"
#include "analyzer/ir/walk.h"

namespace kernlint::analyses {
namespace {

/// The `n` of `n + 1`. Nothing unless it is one symbol and a constant.
std::optional<AtomId> sole_symbol(const Summary& summary, Size size) {
  const auto id = size.is_unknown() ? std::nullopt : (size - size.offset()).atom();
  return id && summary.sizes.atom(*id).kind == Atom::Kind::Symbol ? id : std::nullopt;
}

/// The loop whose counter this index is, but for a constant.
std::optional<ir::OpId> counted_by(const Summary& summary, Size index) {
  const std::optional<AtomId> id = sole_symbol(summary, index);
  const auto local = id ? summary.locals.find(*id) : summary.locals.end();
  return local != summary.locals.end() && local->second.kind == Summary::Local::Kind::Iteration &&
                 summary.ranges.contains(*local->second.loop)
             ? local->second.loop
             : std::nullopt;
}

/// A loop up to `size` whose counter also indexes the buffer, within `loop` or around it.
std::optional<ir::OpId> find_own_loop(const Summary& summary, ir::BufferId buffer, ir::OpId loop,
                                      AtomId size) {
  for (const Summary::Access& other : summary.accesses) {
    if (other.buffer != buffer || !other.index ||
        std::ranges::count(other.levels, loop, &Summary::Level::loop) == 0)
      continue;
    for (const Size index : *other.index) {
      if (const auto own = counted_by(summary, index);
          own && sole_symbol(summary, summary.ranges.at(*own).stop) == size)
        return own;
    }
  }
  return std::nullopt;
}

/// Whether a test within its loops may keep the access from running.
bool is_conditional(const Summary& summary, const Summary::Access& access) {
  const ir::Body& body = summary.kernel.body;
  bool is_in_branch = false;
  const auto search = [&](const ir::Block& arm) {
    ir::walk(body, arm, [&](ir::OpId id) { is_in_branch |= id == access.op; });
  };
  ir::walk(body, body[access.levels.front().loop].as<ir::Loop>()->body, [&](ir::OpId id) {
    if (body[id].as<ir::Branch>())
      ir::for_each_block(body[id], search);
  });
  return is_in_branch || std::ranges::any_of(access.levels, [&](const Summary::Level& level) {
           return summary.structure[level.loop].breaks || summary.structure[level.loop].continues;
         });
}

/// Whether an assertion or a test compares these sizes with each other.
bool are_tied(const Summary& summary, const Summary::Access& access, const Symbols& sizes) {
  const auto ties = [&](const Formula& formula) { return symbols_of(formula) == sizes; };
  return std::ranges::any_of(summary.assumptions, ties) ||
         std::ranges::any_of(access.path, ties, &Summary::Guard::formula);
}

std::optional<SwappedCounter> check_axis(const Summary& summary, const Summary::Access& access,
                                         Size index, Size extent) {
  const std::optional<ir::OpId> loop = counted_by(summary, index);
  const Size stop = loop ? summary.ranges.at(*loop).stop : Size::unknown();
  const std::optional<AtomId> size = sole_symbol(summary, extent);
  const std::optional<AtomId> other = sole_symbol(summary, stop);
  if (!size || !other || access.levels.empty() || size == other || summary.locals.contains(*other))
    return std::nullopt;
  const std::optional<ir::OpId> own = find_own_loop(summary, access.buffer, *loop, *size);
  // In `out[i, j]` of a square array, `i` is where it belongs.
  const auto is_in_place = [&](const auto& axis) {
    return counted_by(summary, std::get<0>(axis)) == own &&
           sole_symbol(summary, std::get<1>(axis)) == size;
  };
  if (!own ||
      llvm::any_of(llvm::zip(*access.index, *summary.kernel.body[access.buffer].shape),
                   is_in_place) ||
      are_tied(summary, access, {*size, *other}) || is_conditional(summary, access))
    return std::nullopt;
  const ir::Body& body = summary.kernel.body;
  return SwappedCounter{body[access.op].span, body[access.buffer].name, extent, stop,
                        body[*own].span};
}

} // namespace

std::vector<SwappedCounter> find_swapped_counters(KernelAnalysis& analysis) {
  std::vector<SwappedCounter> found;
  const Summary* summary = analysis.summary();
  if (!summary)
    return found;
  const ir::Body& body = summary->kernel.body;
  // The function's own arrays are those that it makes with a store to the whole.
  std::set<ir::BufferId> open;
  std::set<ir::BufferId> seen;
  for (const Summary::Access& access : summary->accesses) {
    const std::optional<Shape>& shape = body[access.buffer].shape;
    if (seen.insert(access.buffer).second && access.index && access.index->empty() &&
        body[access.op].as<ir::Store>())
      open.insert(access.buffer);
    if (!open.contains(access.buffer) || !shape || !access.index)
      continue;
    for (const auto& [index, extent] : llvm::zip(*access.index, *shape)) {
      if (const auto swapped = check_axis(*summary, access, index, extent);
          swapped && open.erase(access.buffer) > 0)
        found.push_back(*swapped);
    }
  }
  return found;
}

} // namespace kernlint::analyses
