#include "analyzer/analyses/maps/access_maps.h"

#include "analyzer/analyses/bounds/bounds.h"
#include "analyzer/analyses/races/races.h"
#include "analyzer/analyses/simulation/simulator.h"
#include "analyzer/domain/interval.h"
#include "analyzer/ir/walk.h"

namespace kernlint::analyses {
namespace {

using Level = ir::ParallelId::Level;
using Maps = std::map<std::pair<Span, bool>, AccessMap>;

/// How many threads of a block, iterations of a parallel loop or lanes of a tile are shown.
constexpr std::int64_t first_few = 8;
constexpr std::size_t max_marks = 400;

/// The first few threads, and the first two of the next along each axis. The last thread ends it.
void plan_sample(const Summary& summary, bool has_tiles, Plan& plan) {
  const auto& axes = summary.structure.axes;
  const auto thread =
      std::ranges::find(axes, Level::Thread, [](const auto& axis) { return axis.id.level; });
  const bool has_threads = thread != axes.end() && plan.ranges[thread - axes.begin()].count > 1;
  const std::size_t fastest = has_threads ? thread - axes.begin() : 0;
  std::set<Point> threads;
  Point last;
  for (const auto [axis, range] : llvm::enumerate(plan.ranges)) {
    for (std::int64_t step = 0; step < (axis == fastest ? first_few : 2); ++step) {
      Point offsets(axes.size());
      offsets[axis] = std::min<std::int64_t>(1, range.count - 1);
      offsets[fastest] = std::min(step, plan.ranges[fastest].count - 1);
      threads.insert(std::move(offsets));
    }
    last.push_back(range.count - 1);
  }
  threads.insert(std::move(last));
  plan.logs_all = true;
  plan.threads.assign(threads.begin(), threads.end());
  for (const auto [id, operation] : llvm::enumerate(summary.kernel.body.operations)) {
    const auto* loop = operation.as<ir::Loop>();
    const bool is_shown = loop && (has_tiles || loop->sharing == ir::Loop::Sharing::Own);
    for (std::int64_t step = 0; is_shown && step < (has_tiles ? first_few / 2 : first_few); ++step)
      plan.iterations[static_cast<ir::OpId>(id)].insert(step);
  }
}

AccessMap& map_for(const AccessEvent& event, Maps& maps) {
  const std::pair key(event.span, event.kind != AccessEvent::Kind::Read);
  return maps.try_emplace(key, AccessMap{event.span, event.kind, event.buffer.name}).first->second;
}

void add_mark(const AccessEvent& event, bool is_witness, Maps& maps) {
  std::vector<AccessMap::Mark>& marks = map_for(event, maps).marks;
  Point index;
  for (const std::optional<std::int64_t>& subscript : event.index) {
    if (!subscript)
      return;
    index.push_back(*subscript);
  }
  if (is_witness || marks.size() < max_marks)
    marks.push_back({event.by, std::move(index), is_witness});
}

/// The analyses split the offsets of a kernel with tiles into axes. This joins them again, if the
/// strides have values at the probe.
void flatten(AccessMap& map, const Shape& strides, const Probe& probe) {
  std::vector<AccessMap::Mark> marks = map.marks;
  for (AccessMap::Mark& mark : marks) {
    Bound offset = mark.index.size() > strides.size() ? mark.index.back() : 0;
    for (const auto& [subscript, stride] : llvm::zip(mark.index, strides))
      offset = checked_add(offset, checked_multiply(subscript, probe.value_of(stride)));
    if (!offset)
      return;
    mark.index = {*offset};
  }
  map.marks = std::move(marks);
}

} // namespace

std::vector<AccessMap> map_accesses(KernelAnalysis& analysis) {
  // The simulator of the rules leaves out those accesses of tiles at which no fault could be shown.
  std::optional<Simulator> of_tiles;
  if (auto elements = analysis.tiles() ? to_elements(*analysis.tiles(), Accesses::All) : nullptr)
    of_tiles.emplace(std::move(elements), analysis.file.sizes);
  Simulator* simulator = of_tiles ? &*of_tiles : analysis.simulator();
  if (!simulator)
    return {};
  const Summary& summary = simulator->summary();
  const auto extend_plan = [&](Probe::Kind /*kind*/, const Probe& /*probe*/, Plan& plan) {
    plan_sample(summary, of_tiles.has_value(), plan);
  };
  const Run* run = simulator->run_at(Probe::Kind::Ordinary, {.extend_plan = extend_plan});
  if (!run)
    return {};
  Maps maps;
  std::set<ir::OpId> seen;
  for (const Touch& touch : run->log.touches) {
    const AccessEvent event = event_of(*run, touch);
    const Summary::Access* access = summary.access_at(touch.op);
    if (!event.span || event.index.empty() || !access ||
        event.buffer.scope == ir::Buffer::Scope::Thread)
      continue;
    if (seen.insert(touch.op).second)
      map_for(event, maps).sizing =
          sizing_of(*run, summary.closure(summary.index_symbols(*access)));
    add_mark(event, false, maps);
  }
  const auto add_witness = [&](const AccessEvent& event, const Sizing& sizing) {
    add_mark(event, true, maps);
    map_for(event, maps).sizing = sizing;
  };
  for (const Race& race : analysis.results<find_races>()) {
    add_witness(race.first, race.sizing);
    add_witness(race.second, race.sizing);
  }
  for (const Overrun& overrun : analysis.results<find_overruns>())
    add_witness(overrun.access, overrun.sizing);
  for (AccessMap& map : llvm::make_second_range(maps)) {
    if (of_tiles && of_tiles->elements()->strides.contains(map.array))
      flatten(map, of_tiles->elements()->strides.at(map.array), run->probe);
  }
  const auto all = llvm::make_second_range(maps);
  return {all.begin(), all.end()};
}

} // namespace kernlint::analyses
