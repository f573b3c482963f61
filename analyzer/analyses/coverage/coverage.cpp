#include "analyzer/analyses/coverage/coverage.h"

#include "analyzer/analyses/simulation/probes.h"
#include "analyzer/ir/walk.h"

namespace kernlint::analyses {
namespace {

using namespace ir;
using Point = std::vector<std::int64_t>;

/// From `first` to before `second`, on each axis.
using Box = std::vector<std::pair<std::int64_t, std::int64_t>>;
/// The same in sizes: the start and the length.
using Region = std::vector<std::pair<Size, Size>>;

/// Nothing unless it is the same elements wherever and whenever the store runs.
std::optional<Region> region_of(const Structure& structure, const Access& access,
                                const Shape& shape) {
  if (!access.subscripts || access.subscripts->size() > shape.size())
    return std::nullopt;
  Region region;
  for (const Subscript& subscript : *access.subscripts) {
    const auto* start = structure.body[subscript.start].as<Integer>();
    if (!start || subscript.step != 1)
      return std::nullopt;
    region.emplace_back(start->value, subscript.length.value_or(1));
  }
  for (const Size extent : std::span(shape).subspan(region.size()))
    region.emplace_back(0, extent);
  return region;
}

/// If an element is left out, then so is one that stands at 0 or just past a box on each axis.
std::optional<Point> find_hole(const std::vector<const Box*>& boxes, const Point& extents,
                               Point point, int& steps) {
  if (boxes.empty() &&
      std::ranges::all_of(extents, [](std::int64_t extent) { return extent > 0; })) {
    point.resize(extents.size());
    return point;
  }
  const std::size_t axis = point.size();
  if (axis == extents.size() || --steps < 0)
    return std::nullopt;
  std::set<std::int64_t> starts{0};
  for (const Box* box : boxes)
    starts.insert((*box)[axis].second);
  point.push_back(0);
  for (const std::int64_t start : starts) {
    std::vector<const Box*> around;
    std::ranges::copy_if(boxes, std::back_inserter(around), [&](const Box* box) {
      return (*box)[axis].first <= start && start < (*box)[axis].second;
    });
    point.back() = start;
    if (auto hole = start >= 0 && start < extents[axis] ? find_hole(around, extents, point, steps)
                                                        : std::nullopt)
      return hole;
  }
  return std::nullopt;
}

std::optional<Point> find_hole(const std::vector<Region>& regions, const Shape& shape,
                               const Probe& probe) {
  constexpr std::int64_t max_size = std::int64_t{1} << 60;
  bool is_known = true;
  const auto value = [&](Size size) {
    const std::int64_t number = probe.value_of(size).value_or(max_size);
    is_known &= number > -max_size && number < max_size;
    return is_known ? number : 0;
  };
  Point extents;
  std::ranges::transform(shape, std::back_inserter(extents), value);
  std::deque<Box> boxes;
  std::vector<const Box*> all;
  for (const Region& region : regions) {
    Box& box = boxes.emplace_back();
    for (const auto& [part, extent] : llvm::zip(region, extents)) {
      const std::int64_t start =
          value(part.first) < 0 ? value(part.first) + extent : value(part.first);
      box.emplace_back(start, start + value(part.second));
    }
    all.push_back(&box);
  }
  int steps = 10'000;
  return is_known ? find_hole(all, extents, {}, steps) : std::nullopt;
}

std::optional<Point> find_gap(const Kernel& kernel, SizeTable& sizes, BufferId buffer,
                              const std::vector<OpId>& stores) {
  const std::optional<Shape>& shape = kernel.body[buffer].shape;
  const auto is_whole = [&](OpId id) {
    return access_of(kernel.body[id])->subscripts.value_or(std::vector<Subscript>()).empty();
  };
  if (!shape || std::ranges::any_of(stores, is_whole))
    return std::nullopt;
  const Structure structure(kernel.body);
  std::vector<Region> regions;
  std::vector<Symbols> named(shape->size());
  for (const OpId id : stores) {
    const std::optional<Region> region = region_of(structure, *access_of(kernel.body[id]), *shape);
    if (!region)
      return std::nullopt;
    regions.push_back(*region);
    for (const auto& [part, symbols] : llvm::zip(*region, named)) {
      add_symbols(part.first, symbols);
      add_symbols(part.second, symbols);
    }
  }
  // If the stores and the extent depend on different inputs, callers may keep those equal.
  if (!std::ranges::equal(*shape, named, {}, symbols_of<Size>))
    return std::nullopt;
  const Summary summary(kernel, structure, sizes);
  const Prober prober(summary);
  std::optional<Point> hole;
  for (const Probe::Kind kind :
       {Probe::Kind::Round, Probe::Kind::Falling, Probe::Kind::Rising, Probe::Kind::Ordinary}) {
    const std::optional<Probe> probe = prober.make(kind);
    hole = probe ? find_hole(regions, *shape, *probe) : std::nullopt;
    if (!hole)
      break;
  }
  return hole;
}

Span find_early_read(const Body& body, BufferId buffer,
                     llvm::function_ref<bool(const Opaque&)> may_discard) {
  // By operation: the first read of the buffer that its value rests on.
  std::map<OpId, OpId> reads;
  Span stored;
  bool is_filled = false;
  walk(body, body.block, [&](OpId id) {
    const Operation& operation = body[id];
    const Access* access = access_of(operation);
    const bool is_own = access && access->buffer == buffer;
    if (const auto* store = operation.as<Store>()) {
      const auto read = reads.find(store->value);
      is_filled |= is_own && read == reads.end();
      stored = stored.or_else(read == reads.end() ? Span() : body[read->second].span);
    } else if (const auto* atomic = operation.as<Atomic>(); atomic && is_own) {
      is_filled |= atomic->update != "add";
      stored = stored.or_else(operation.span);
    } else if (is_own) {
      reads[id] = id;
    } else if (operation.as<Compute>() ||
               (operation.as<Opaque>() && !may_discard(*operation.as<Opaque>()))) {
      for_each_operand(operation, [&](OpId operand) {
        if (reads.contains(operand))
          reads.try_emplace(id, reads.at(operand));
      });
    }
  });
  return is_filled ? Span() : stored;
}

} // namespace

Coverage find_coverage(const Kernel& kernel, SizeTable& sizes, BufferId buffer,
                       llvm::function_ref<bool(const Opaque&)> may_discard) {
  const Body& body = kernel.body;
  std::vector<OpId> stores;
  bool is_lost = false;
  walk(body, body.block, [&](OpId id) {
    const Access* access = body[id].as<Load>() ? nullptr : access_of(body[id]);
    const auto* opaque = body[id].as<Opaque>();
    is_lost |= (access && body[access->buffer].scope == Buffer::Scope::Unknown) ||
               (opaque && std::ranges::count(opaque->buffers, buffer) > 0);
    if (access && access->buffer == buffer)
      stores.push_back(id);
  });
  if (is_lost)
    return {};
  Coverage coverage{.is_untouched = stores.empty(),
                    .early_read = find_early_read(body, buffer, may_discard)};
  if (!stores.empty()) {
    coverage.gap = find_gap(kernel, sizes, buffer, stores);
    coverage.store = body[stores.front()].span;
  }
  return coverage;
}

} // namespace kernlint::analyses
