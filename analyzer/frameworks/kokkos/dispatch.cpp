// Running a dispatch: as a kernel, or as a loop that the threads of a team share.
#include "analyzer/frameworks/kokkos/kokkos.h"

#include <llvm/Support/SaveAndRestore.h>

#include <algorithm>

namespace kernlint::kokkos {
namespace {

using namespace cpp;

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
  const Pattern pattern = name.ends_with("_for")      ? Pattern::For
                          : name.ends_with("_reduce") ? Pattern::Reduce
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

const Place* place_of(Context& cx, const Argument& argument) {
  return argument.place ? argument.place : new_cell(cx, {}, argument.value);
}

bool has_tag(const Dispatch& dispatch) {
  return dispatch.policy.tag.value_or(TypeId::None) != TypeId::None;
}

void run_body(Context& cx, const Dispatch& dispatch, const Place* functor, const Values& indices,
              Span call) {
  std::vector<Argument> arguments(has_tag(dispatch) ? 1 : 0);
  for (const Value& index : indices)
    arguments.push_back({.value = index});
  run_function(cx, dispatch.body, functor, arguments, call);
}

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
  library.add("Kokkos::Experimental::GraphNodeRef::", "then_parallel_for then_parallel_reduce",
              evaluate_dispatch);
  for_each_word("Sum Prod Min Max LAnd LOr BAnd BOr MinMax MinLoc MaxLoc MinFirstLoc MaxFirstLoc "
                "MinMaxLoc FirstLoc LastLoc MinMaxFirstLastLoc",
                [&](std::string_view name) {
                  library.add("Kokkos::", concat(name, "::", name), make_reducer);
                });
  library.add("Kokkos::Model::TeamMember::", "league_rank league_size team_rank team_size",
              ask_team);
  library.add("Kokkos::Model::TeamMember::", "team_barrier team_reduce team_scan team_broadcast",
              run_collective);
  for_each_word("add sub mul div mod min max and nand or xor lshift rshift inc dec",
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
