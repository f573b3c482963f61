// Running a dispatch: as a kernel, or as a loop that the threads of a team share.
#include "analyzer/cpp/evaluator/memory/lost_locals.h"
#include "analyzer/frameworks/kokkos/kokkos.h"

#include <llvm/Support/SaveAndRestore.h>

#include <algorithm>

namespace kernlint::kokkos {
namespace {

using namespace cpp;
using Level = ir::ParallelId::Level;

bool is_label(const Unit& unit, const Node& node) {
  const Type& element = element_of(unit, node.type);
  const bool is_sum = node.kind == Node::Kind::Binary && node.text == "+" &&
                      (is_label(unit, unit.child(node, 0)) || is_label(unit, unit.child(node, 1)));
  return is_sum || (element.kind == Type::Kind::Integer && element.bytes == 1) ||
         record_of(unit, node.type).name == "std::basic_string";
}

/// In a template a label may have no type yet. Then the functor's place tells.
bool has_label(const Unit& unit, const Call& call, Pattern pattern) {
  const auto node = [&](std::size_t i) -> const Node& { return *call.arguments[i].node; };
  if (call.arguments.size() < 3 || is_label(unit, node(0)))
    return call.arguments.size() >= 3;
  if (unit[node(0).type].kind != Type::Kind::Unknown ||
      policy_of(unit, node(0)).kind != Policy::Kind::Unknown)
    return false;
  return !record_of(unit, node(1).type).is_lambda &&
         (pattern == Pattern::For || record_of(unit, node(2).type).is_lambda ||
          policy_of(unit, node(1)).kind != Policy::Kind::Unknown);
}

const Place* place_of(Context& cx, const Argument& argument) {
  return argument.place ? argument.place : new_cell(cx, {}, argument.value);
}

bool has_tag(const Dispatch& dispatch) {
  return dispatch.policy.tag.value_or(TypeId::None) != TypeId::None;
}

/// Runs the body on `indices`. Each thread has accumulators of its own.
void run_body(Context& cx, const Dispatch& dispatch, const Place* functor, const Values& indices,
              Span call) {
  std::vector<Argument> arguments(has_tag(dispatch) ? 1 : 0);
  for (const Value& index : indices)
    arguments.push_back({.value = index});
  run_function(cx, dispatch.body, functor, arguments, call);
}

void run_nested(Context& cx, const Dispatch& dispatch, Values indices) {
  if (indices.size() == dispatch.policy.rank.value_or(0))
    return run_body(cx, dispatch, place_of(cx, dispatch.functor), indices, dispatch.call.span);
  const auto [start, stop] = bounds_of(dispatch.range, indices.size());
  const bool is_for_team = dispatch.policy.is_for_team && indices.empty();
  run_parallel_loop(cx, is_for_team ? ir::Loop::Sharing::Block : ir::Loop::Sharing::Own, start,
                    stop, dispatch.call.span, [&](const Value& index) {
                      Values inner = indices;
                      inner.push_back(index);
                      run_nested(cx, dispatch, std::move(inner));
                    });
}

/// Whether the two bounds of a range of this length may be tied in a way that was not followed.
bool may_be_tied(Context& cx, Size length) {
  const auto has_lost_local = [&](bool is_added) {
    return std::ranges::any_of(length.terms(), [&](const auto& term) {
      return (term.second > 0) == is_added && state_of<LostLocals>(cx).contains(term.first.front());
    });
  };
  return has_lost_local(true) && has_lost_local(false);
}

/// Adds the start and the stop of each axis to `invocation`, and gives the launch its extents.
void add_bounds(Context& cx, const Dispatch& dispatch, Invocation& invocation, ir::Kernel& kernel) {
  ir::Launch& launch = *kernel.launch;
  const bool is_team = dispatch.policy.kind == Policy::Kind::Team;
  Shape extents;
  for (std::size_t axis = 0; axis < (is_team ? 2 : dispatch.policy.rank.value_or(0)); ++axis) {
    auto [start, stop] = bounds_of(dispatch.range, axis);
    if (is_team && !stop.as<Integer>()) {
      start = integer(0);
      stop = fresh_integer(cx, axis == 0 ? "league_size" : "team_size", {1});
    }
    invocation.values.insert(invocation.values.end(), {start, stop});
    extents.push_back(stop.size() - start.size());
    if (may_be_tied(cx, extents.back())) {
      extents.back() = Size::unknown();
      kernel.unbound = "the length of its range is not known, so races were not checked; write the "
                       "end as the start plus a count";
    }
  }
  if (is_team)
    launch = {launch.span, Shape{extents[0]}, Shape{extents[1]}};
  else if (dispatch.policy.rank)
    launch.grid = extents;
}

/// Gives the leading arguments of the body. `bounds` stand for those that `add_bounds` added.
Values define_ids(Context& cx, bool is_team, std::span<const Value> bounds) {
  const auto start = [&](std::size_t axis) { return bounds[2 * axis].size(); };
  const auto stop = [&](std::size_t axis) { return bounds[(2 * axis) + 1].size(); };
  if (is_team) {
    state_of<Running>(cx).team = {
        {"league_rank", parallel_id(cx, "league_rank", Level::Block, 0, start(0), stop(0))},
        {"team_rank", parallel_id(cx, "team_rank", Level::Thread, 0, start(1), stop(1))},
        {"league_size", integer(stop(0) - start(0))},
        {"team_size", integer(stop(1) - start(1))}};
    return {Value()};
  }
  Values ids;
  for (std::uint32_t axis = 0; axis < bounds.size() / 2; ++axis)
    ids.push_back(parallel_id(cx, concat('i', axis), Level::Global, axis, start(axis), stop(axis)));
  return ids;
}

/// `kernlint verify` enters a kernel through the function that dispatches it, if that is a root.
void describe_function_around(Context& cx, Span extent, ir::Entry& entry) {
  const Function& function = cx.unit[cx.frame->function];
  entry.extent = extent;
  if (cx.frame->call || function.name == "main")
    return;
  Values arguments;
  for (const VariableId id : function.parameters) {
    const Value value = peek(cx, *cpp::place_of(cx, id));
    const TypeId type = cx.unit[id].type;
    arguments.push_back(is_view(cx.unit, type) && !allocation_of(value) ? foreign_view(cx, type)
                                                                        : value);
  }
  describe_entry(cx, function, arguments, entry);
}

/// A kernel is known by its `operator()`, and shown with the views that it holds.
ir::Kernel describe_kernel(Context& cx, const Dispatch& dispatch) {
  const Function& body = cx.unit[dispatch.body];
  const Record& functor = record_of(cx.unit, dispatch.functor.node->type);
  const std::string_view own = functor.is_lambda ? "lambda" : short_name(functor.name);
  ir::Kernel kernel{framework.name, dispatch.label.empty() ? std::string(own) : dispatch.label,
                    cx.unit.span(body.range), ir::Launch{dispatch.call.span}};
  Value held = peek(cx, *place_of(cx, dispatch.functor));
  if (const std::optional<WrappedLoop> loop = find_wrapped_loop(cx, dispatch)) {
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
    describe_function_around(cx, cx.unit.span(body.extent), kernel.entry);
  return kernel;
}

std::string why_unresolved(const Unit& unit, const Dispatch& dispatch) {
  const Record& functor = record_of(unit, dispatch.functor.node->type);
  if (const Problem* problem = first_problem(unit, dispatch.call.node.range))
    return "its dispatch cannot be read: " + problem->message;
  if (!dispatch.invocation)
    return "its functor depends on a template that is not instantiated, or on a name that is not "
           "known";
  return functor.is_open ? concat("its functor `", functor.name, "` cannot be read whole")
                         : "no `operator()` of its functor takes what the policy passes";
}

void launch_functor(Context& cx, const Dispatch& dispatch, Side side) {
  const bool is_team = dispatch.policy.kind == Policy::Kind::Team;
  const bool is_serial = dispatch.policy.space == "Serial";
  ir::Kernel kernel = describe_kernel(cx, dispatch);
  Invocation invocation{dispatch.body,
                        side,
                        {Value{Pointer{place_of(cx, dispatch.functor)}}},
                        {is_team, is_serial, has_tag(dispatch)}};
  add_bounds(cx, dispatch, invocation, kernel);
  const auto lower = [&](std::span<const Value> values) {
    state_of<Running>(cx).is_serial = cx.lowering->body.is_ordered = is_serial;
    run_body(cx, dispatch, target_of(cx, values[0]), define_ids(cx, is_team, values.subspan(1)),
             {});
  };
  launch_kernel(cx, std::move(kernel), dispatch.call.span, invocation, lower);
}

void run_kernel(Context& cx, const Dispatch& dispatch) {
  const Span span = dispatch.call.span;
  const Side side = side_of(cx.unit, dispatch.policy, dispatch.functor.node->type);
  if (side == Side::Device)
    record_captures(cx, dispatch.functor.node->type);
  if (dispatch.body == FunctionId::None || !cx.unit.span(cx.unit[dispatch.body].range)) {
    wait_for_device(cx);
    if (span)
      record_skipped(cx, {framework.name, "", span.before('('), ir::Launch{span}}, span,
                     why_unresolved(cx.unit, dispatch));
    return;
  }
  const Function& body = cx.unit[dispatch.body];

  if (side == Side::Device && is_host_only(body))
    record(cx, HostCall{span.before('('), body.name, cx.unit.span(body.range), {}});
  if (side == Side::Device)
    record_members(cx, dispatch, peek(cx, *place_of(cx, dispatch.functor)));
  state_of<Written>(cx).clear();
  launch_functor(cx, dispatch, side);

  // Only a result in a plain variable makes the host wait.
  const auto is_left_running = [&](const Argument& result) {
    return is_view(cx.unit, result.node->type);
  };
  if (side != Side::Device || !std::ranges::all_of(dispatch.results, is_left_running) ||
      (dispatch.pattern == Pattern::Reduce && dispatch.results.empty()))
    return wait_for_device(cx);
  for (const Allocation* allocation : state_of<Written>(cx))
    start_writing(cx, allocation, span);
  for (const Argument& result : dispatch.results)
    start_writing(cx, allocation_of(value_of(cx, result)), span);
}

Value evaluate_dispatch(Context& cx, const Call& call) {
  const std::string_view name = short_name(call.name);
  const Pattern pattern = name == "parallel_for"      ? Pattern::For
                          : name == "parallel_reduce" ? Pattern::Reduce
                                                      : Pattern::Scan;
  if (call.arguments.size() < 2)
    return call_unknown(cx, call);
  const std::size_t first = has_label(cx.unit, call, pattern) ? 1 : 0;
  const Argument& policy = call.arguments[first];
  Dispatch dispatch{call,
                    pattern,
                    first == 1 ? label_in(cx.unit, *call.arguments[0].node) : "",
                    policy,
                    call.arguments[first + 1],
                    std::span(call.arguments)
                        .subspan(pattern == Pattern::For ? call.arguments.size() : first + 2),
                    policy_of(cx.unit, *policy.node),
                    value_of(cx, policy),
                    find_invocation(cx.unit, call.function)};
  match_functor(cx, dispatch);
  if (dispatch.body != FunctionId::None && pattern != Pattern::For)
    record_reductions(cx, dispatch);
  if (dispatch.policy.kind != Policy::Kind::Nested && !is_device_code(cx)) {
    run_kernel(cx, dispatch);
  } else if (dispatch.body != FunctionId::None) {
    cx.covered.insert(call.span);
    run_nested(cx, dispatch, {});
    if (dispatch.policy.is_for_team && pattern != Pattern::For)
      emit(cx, ir::Barrier{}, {}, call.span.before('('));
    else if (dispatch.policy.kind != Policy::Kind::Nested)
      emit_opaque(cx, name, {}, {}, call.span, ir::Opaque::Effect::Order);
  } else {
    cx.covered.insert(call.span);
    call_unknown(cx, call);
    emit_opaque(cx, name, {}, {}, call.span, ir::Opaque::Effect::Order);
  }
  for (const Argument& result : dispatch.results) {
    if (result.place && !is_view(cx.unit, result.node->type))
      store(cx, *result.place, {}, result.node->type, cx.unit.span(*result.node));
  }
  return {};
}

/// A reducer keeps a reference to its result, which changes when the dispatch runs.
Value make_reducer(Context& cx, const Call& call) {
  if (!call.arguments.empty() && call.arguments[0].place &&
      !is_view(cx.unit, call.arguments[0].node->type)) {
    store(cx, *call.arguments[0].place, {}, call.arguments[0].node->type, call.span);
    escape(cx, *call.arguments[0].place);
  }
  return {};
}

Value run_single(Context& cx, const Call& call) {
  const Record& functor = call.arguments.size() < 2
                              ? cx.unit[RecordId::None]
                              : record_of(cx.unit, call.arguments[1].node->type);
  if (functor.call_operators.size() != 1)
    return call_unknown(cx, call);
  const std::map<std::string_view, Value>& team = state_of<Running>(cx).team;
  const bool is_per_team =
      short_name(record_of(cx.unit, call.arguments[0].node->type).name) == "OnePerTeam";
  const Value is_chosen = is_per_team && cx.lowering && team.contains("team_rank")
                              ? compute(cx, "==", team.at("team_rank"), integer(0), {}, call.span)
                          : is_per_team ? emit_opaque(cx, "single", {}, {}, call.span)
                                        : integer(1);
  const std::vector<Argument> broadcast(call.arguments.begin() + 2, call.arguments.end());
  branch(
      cx, {is_chosen},
      [&] {
        return run_function(cx, functor.call_operators[0], place_of(cx, call.arguments[1]),
                            broadcast, call.span);
      },
      [] { return Value(); });
  // The other threads wait for the value.
  for (const Argument& shared : broadcast)
    forget(cx, *place_of(cx, shared));
  if (is_per_team && !broadcast.empty())
    emit(cx, ir::Barrier{}, {}, call.span.before('('));
  return {};
}

Value run_collective(Context& cx, const Call& call) {
  emit(cx, ir::Barrier{}, {}, call.span);
  return call.arguments.empty() ? Value() : call_unknown(cx, call);
}

Value ask_team(Context& cx, const Call& call) {
  const std::map<std::string_view, Value>& team = state_of<Running>(cx).team;
  const auto answer = team.find(short_name(call.name));
  return cx.lowering && answer != team.end() ? answer->second : Value();
}

/// The first argument points to the element.
Value atomic(Context& cx, const Call& call) {
  const Value address = value_of(cx, call, 0);
  const TypeId type =
      call.arguments.empty() ? TypeId::None : cx.unit[call.arguments[0].node->type].element;
  if (short_name(call.name) == "atomic_load") {
    Place shared = *target_of(cx, address);
    shared.is_volatile = true;
    return load(cx, shared, type, call.span);
  }
  return emit_atomic(cx, short_name(call.name), address,
                     call.arguments.size() > 1 ? value_of(cx, call, call.arguments.size() - 1)
                                               : integer(1),
                     type, call.span);
}

Model is_on(Side side) {
  return [side](Context& cx, const Call& /*call*/) {
    return cx.side == Side::Unknown ? Value() : integer(cx.side == side);
  };
}

} // namespace

bool is_device_code(const Context& cx) {
  return cx.lowering || find_mark(cx.unit[cx.frame->function].marks, "device");
}

const Function* find_invocation(const Unit& unit, FunctionId id) {
  const Function* found = unit[id].name == "Kokkos::Model::invoke" ? &unit[id] : nullptr;
  if (!found && unit[id].origin == Origin::Model) {
    contains(unit, unit[unit[id].body], [&](const Node& node) {
      return node.kind == Node::Kind::Call && (found = find_invocation(unit, node.function));
    });
  }
  return found;
}

void add_dispatches(Library& library) {
  library.add("Kokkos::", "parallel_for parallel_reduce parallel_scan", evaluate_dispatch);
  library.add("Kokkos::", "single", run_single);
  for_each_word(
      "Sum Prod Min Max LAnd LOr BAnd BOr MinMax MinLoc MaxLoc MinFirstLoc MaxFirstLoc MinMaxLoc",
      [&](std::string_view name) {
        library.add("Kokkos::", concat(name, "::", name), make_reducer);
      });
  library.add("Kokkos::Model::TeamMember::", "league_rank league_size team_rank team_size",
              ask_team);
  library.add("Kokkos::Model::TeamMember::", "team_barrier team_reduce team_scan team_broadcast",
              run_collective);
  for_each_word("add sub mul div mod min max and or xor lshift rshift inc dec",
                [&](std::string_view update) {
                  library.add("Kokkos::atomic_",
                              concat(update, " fetch_", update, ' ', update, "_fetch"), atomic);
                });
  library.add(
      "Kokkos::atomic_",
      "increment decrement load store assign exchange compare_exchange compare_exchange_strong",
      atomic);
  library.add("Kokkos::Model::", "is_on_host", is_on(Side::Host));
  library.add("Kokkos::Model::", "is_on_device", is_on(Side::Device));
}

} // namespace kernlint::kokkos
