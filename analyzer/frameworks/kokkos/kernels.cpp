// Making a kernel of a dispatch: its name, its range and its ids.
#include "analyzer/cpp/evaluator/memory/lost_locals.h"
#include "analyzer/frameworks/kokkos/kokkos.h"

namespace kernlint::kokkos {
namespace {

using namespace cpp;
using Level = ir::ParallelId::Level;

/// Whether the two bounds of a range of this length may be tied in a way that was not followed.
bool may_be_tied(Context& cx, Size length) {
  const auto has_lost_local = [&](bool is_added) {
    return std::ranges::any_of(length.terms(), [&](const auto& term) {
      return (term.second > 0) == is_added && state_of<LostLocals>(cx).contains(term.first.front());
    });
  };
  return has_lost_local(true) && has_lost_local(false);
}

/// The start and the stop of each axis in turn. A team is the last axis.
Values bounds_for(Context& cx, const Dispatch& dispatch, const std::optional<FlatRange>& flat) {
  const bool is_team = dispatch.policy.kind == Policy::Kind::Team;
  Values bounds;
  for (const Size extent : flat ? flat->extents : Shape())
    bounds.insert(bounds.end(), {integer(0), integer(extent)});
  for (std::size_t axis = flat ? 1 : 0; axis < (is_team ? 2 : dispatch.policy.rank.value_or(0));
       ++axis) {
    auto [start, stop] = bounds_of(dispatch.range, axis);
    if (is_team && !stop.as<Integer>()) {
      start = integer(0);
      stop = fresh_integer(cx, axis == 0 ? "league_size" : "team_size", {1});
    }
    bounds.insert(bounds.end(), {start, stop});
  }
  return bounds;
}

void set_extents(Context& cx, const Policy& policy, const Values& bounds, ir::Kernel& kernel) {
  Shape extents;
  for (std::size_t start = 0; start < bounds.size(); start += 2) {
    extents.push_back(bounds[start + 1].size() - bounds[start].size());
    if (may_be_tied(cx, extents.back())) {
      extents.back() = Size::unknown();
      kernel.unbound = "the length of its range is not known, so races were not checked; write the "
                       "end as the start plus a count";
    }
  }
  if (policy.kind == Policy::Kind::Team) {
    kernel.launch->block = Shape{extents.back()};
    extents.pop_back();
  }
  if (policy.rank)
    kernel.launch->grid = extents;
}

/// Gives the leading arguments of the body. `bounds` stand for those of `bounds_for`.
Values define_ids(Context& cx, bool is_team, const std::optional<FlatRange>& flat,
                  const Place& functor, std::span<const Value> bounds) {
  const auto start = [&](std::size_t axis) { return bounds[2 * axis].size(); };
  const auto stop = [&](std::size_t axis) { return bounds[(2 * axis) + 1].size(); };
  const std::size_t rank = (bounds.size() / 2) - (is_team ? 1 : 0);
  Values ids;
  Shape symbols;
  Shape extents;
  for (std::uint32_t axis = 0; axis < rank; ++axis) {
    ids.push_back(parallel_id(cx, is_team && !flat ? "league_rank" : concat('i', axis),
                              is_team ? Level::Block : Level::Global, axis, start(axis),
                              stop(axis)));
    symbols.push_back(ids.back().size());
    // A flat range starts at 0, which its stand-in does not show.
    extents.push_back(flat ? stop(axis) : stop(axis) - start(axis));
  }
  if (flat)
    ids = {integer(join_ids(cx, *flat, functor, symbols, extents))};
  if (!is_team)
    return ids;
  state_of<Running>(cx).team = {
      {"league_rank", ids.front()},
      {"team_rank", parallel_id(cx, "team_rank", Level::Thread, 0, start(rank), stop(rank))},
      {"league_size", integer(element_count(extents))},
      {"team_size", integer(stop(rank) - start(rank))}};
  return {Value()};
}

/// `kernlint verify` enters a kernel through the function that dispatches it, or that calls its
/// loop wrapper.
void describe_function_around(Context& cx, Span launch, ir::Entry& entry) {
  const Frame* frame = cx.frame;
  while (frame->call && (cx.unit[frame->function].kind == Function::Kind::Lambda ||
                         !cx.unit.span(cx.unit[frame->function].extent).contains(launch)))
    frame = frame->caller;
  const Function& function = cx.unit[frame->function];
  if (function.name == "main")
    return;
  Values arguments;
  for (const VariableId id : function.parameters)
    arguments.push_back(frame->variables.contains(id) ? peek(cx, *frame->variables.at(id))
                                                      : Value());
  describe_entry(cx, function, arguments, entry, frame->self ? peek(cx, *frame->self) : Value());
}

/// A kernel is known by its `operator()`, and shown with the views that it holds.
ir::Kernel describe_kernel(Context& cx, const Dispatch& dispatch) {
  const Function& body = cx.unit[dispatch.body];
  const Record& functor = record_of(cx.unit, dispatch.functor.node->type);
  const std::string_view own = functor.is_lambda ? "lambda" : short_name(functor.name);
  ir::Kernel kernel{framework.name, dispatch.label.empty() ? std::string(own) : dispatch.label,
                    cx.unit.span(body.range),
                    ir::Launch{.span = dispatch.call.span,
                               .grid_span = cx.unit.span(*dispatch.policy_argument.node)}};
  Value held = peek(cx, *place_of(cx, dispatch.functor));
  kernel.entry.extent = cx.unit.span(body.extent);
  if (const auto loop = find_wrapped_loop(cx, dispatch)) {
    kernel.entry.extent = cx.unit.span(cx.unit[loop->body].extent);
    kernel.entry.is_wrapped = true;
    kernel.name = loop->label.empty() ? kernel.name : loop->label;
    kernel.definition = cx.unit.span(cx.unit[loop->body].range);
    kernel.launch->span = loop->call;
    cx.covered.insert(loop->call);
    for (const auto& [field, value] : held.as<Object>() ? *held.as<Object>()->fields : Fields()) {
      if (plain(cx.unit, cx.unit[field].type).record == cx.unit[loop->body].owner)
        held = value;
    }
  }
  if (const auto* object = held.as<Object>()) {
    for (const auto& [field, value] : *object->fields) {
      if (is_view(cx.unit, cx.unit[field].type))
        kernel.parameters.push_back(describe_parameter(cx, field, value));
    }
  }
  kernel.skipped = damage_of(cx.unit, body);
  if (cx.interest.lists_entries)
    describe_function_around(cx, kernel.launch->span, kernel.entry);
  return kernel;
}

} // namespace

void launch_functor(Context& cx, const Dispatch& dispatch, Side side) {
  const bool is_team = dispatch.policy.kind == Policy::Kind::Team;
  const bool is_serial = dispatch.policy.space == "Serial";
  ir::Kernel kernel = describe_kernel(cx, dispatch);
  const Place* functor = place_of(cx, dispatch.functor);
  const std::optional<FlatRange> flat = find_flat_range(cx, dispatch, peek(cx, *functor));
  Invocation invocation{dispatch.body, side, {}, {is_team, is_serial, has_tag(dispatch)}};
  if (flat) {
    // The kernel works the divisors out from the extents.
    Fields captured = *peek(cx, *functor).as<Object>()->fields;
    for (const auto& [divisor, axes] : flat->divisors) {
      captured[divisor] = {};
      for (const std::size_t option : {static_cast<std::size_t>(divisor), axes.begin, axes.end})
        invocation.options.push_back(static_cast<std::int64_t>(option));
    }
    functor = new_cell(cx, {}, make_object(cx, std::move(captured)));
  }
  invocation.values = bounds_for(cx, dispatch, flat);
  set_extents(cx, dispatch.policy, invocation.values, kernel);
  invocation.values.insert(invocation.values.begin(), {Pointer{functor}});
  const auto lower = [&](std::span<const Value> values) {
    state_of<Running>(cx).is_serial = cx.lowering->body.is_ordered = is_serial;
    const Place* self = target_of(cx, values[0]);
    run_body(cx, dispatch, self, define_ids(cx, is_team, flat, *self, values.subspan(1)), {});
  };
  launch_kernel(cx, std::move(kernel), dispatch.call.span, invocation, lower);
}

} // namespace kernlint::kokkos
