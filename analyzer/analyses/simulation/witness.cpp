// The log of a run, in the terms of a witness.
#include "analyzer/analyses/simulation/simulator.h"
#include "analyzer/ir/walk.h"

namespace kernlint::analyses {
namespace {

using Level = ir::ParallelId::Level;

/// One entry for each axis of the level, up to the last that is not flat.
Point along(const Run& run, Level level, llvm::function_ref<std::int64_t(std::size_t)> value,
            std::int64_t flat) {
  Point point;
  std::size_t rank = 0;
  for (const auto [position, axis] : llvm::enumerate(run.summary.structure.axes)) {
    if (axis.id.level != level)
      continue;
    point.resize(std::max<std::size_t>(point.size(), axis.id.axis + 1), flat);
    point[axis.id.axis] = value(position);
    rank = std::max<std::size_t>(
        rank, run.plan.ranges[position].count > 1 || level == Level::Global ? axis.id.axis + 1 : 0);
  }
  point.resize(rank);
  return point;
}

} // namespace

Instance instance_of(const Run& run, std::size_t thread) {
  const Point& ids = run.log.threads[thread].ids;
  const auto id = [&](std::size_t position) { return ids[position]; };
  return {along(run, Level::Block, id, 0), along(run, Level::Thread, id, 0),
          along(run, Level::Global, id, 0), ids};
}

AccessEvent event_of(const Run& run, const Touch& touch) {
  const ir::Body& body = run.summary.kernel.body;
  const ir::Operation& operation = body[touch.op];
  const ir::Access& access = *ir::access_of(operation);
  const AccessEvent::Kind kind = operation.as<ir::Load>()     ? AccessEvent::Kind::Read
                                 : operation.as<ir::Atomic>() ? AccessEvent::Kind::Atomic
                                 : touch.is_update            ? AccessEvent::Kind::Update
                                                              : AccessEvent::Kind::Write;
  AccessEvent event{kind, touch.op, operation.span, instance_of(run, touch.thread),
                    body[access.buffer]};
  event.by.iteration.insert(event.by.iteration.end(), touch.counters.begin(), touch.counters.end());
  for (const auto [axis, index] : llvm::enumerate(touch.index)) {
    if (!access.subscripts || (*access.subscripts)[axis].kind != ir::Subscript::Kind::Field)
      event.index.push_back(index.is_known() ? std::optional(index.number) : std::nullopt);
  }
  return event;
}

Sizing sizing_of(const Run& run, const Symbols& inputs) {
  const ir::Kernel& kernel = run.summary.kernel;
  const auto count = [&](std::size_t position) { return run.plan.ranges[position].count; };
  Sizing sizing{kernel.name,
                kernel.definition,
                kernel.launch ? kernel.launch->span : Span(),
                {},
                !inputs.empty(),
                along(run, Level::Block, count, 1),
                along(run, Level::Thread, count, 1)};
  Symbols named = inputs;
  for (const Structure::Axis& axis : run.summary.structure.axes) {
    for_each_atom(axis.id.stop, [&](AtomId /*id*/, const Atom& atom) {
      sizing.is_grid_divided |=
          axis.id.level == Level::Block && atom.kind == Atom::Kind::FloorDivide;
    });
    sizing.is_grid_constant &= axis.id.level != Level::Block || axis.id.stop.constant();
    sizing.is_block_guessed |= axis.id.level == Level::Thread && !axis.id.stop.constant();
    // The extents are given as such.
    if (axis.id.level != Level::Global && !axis.id.stop.is_unknown() && axis.id.stop.atom())
      named.erase(*axis.id.stop.atom());
  }
  for (const AtomId id : named) {
    if (const std::string& name = run.summary.sizes.atom(id).name;
        run.probe.inputs.contains(id) && name.find('?') == std::string::npos)
      sizing.sizes.emplace_back(name, run.probe.inputs.at(id));
  }
  return sizing;
}

} // namespace kernlint::analyses
