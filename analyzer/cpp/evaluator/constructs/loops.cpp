// A loop's body runs once for all iterations, from a state in which each variable that it assigns
// is unknown. If it turns out to change more, as through a pointer, its facts are discarded and it
// runs again with that unknown too.
#include "analyzer/cpp/evaluator/evaluate.h"

#include <llvm/Support/SaveAndRestore.h>

#include <algorithm>

namespace kernlint::cpp {
namespace {

using Kind = Node::Kind;

/// The variable that `node` assigns, or that it hands out so that it may be assigned.
VariableId written_by(const Node& node) {
  return node.kind == Kind::Variable && node.use == Node::Use::Reference ? node.variable
                                                                         : VariableId::None;
}

bool writes(const Unit& unit, const Node& code, VariableId variable) {
  return contains(unit, code, [&](const Node& node) { return written_by(node) == variable; });
}

void forget_numbers_written_in(Context& cx, const Node& code) {
  walk(cx.unit, code, [&](const Node& node) {
    const auto bound = cx.frame->variables.find(written_by(node));
    if (bound != cx.frame->variables.end() && is_arithmetic(cx.unit[node.type]))
      poke(cx, *bound->second, {});
    return true;
  });
}

/// `body` runs one iteration, and gives the state in which the condition ends the loop.
void iterate(Context& cx, ir::Loop lowered, Span span, llvm::function_ref<State()> body) {
  constexpr int max_rounds = 4;
  const std::size_t sites = cx.facts.sites.size();
  const std::size_t kernels = cx.facts.kernels.size();
  const std::size_t deferred = cx.lowering ? cx.lowering->deferred.size() : 0;
  const bool was_speculative = cx.is_speculative;
  const State returned = cx.frame->returned;
  State entry = cx.state;
  for (int round = 1;; ++round) {
    cx.frame->targets.push_back({cx.frame->scopes.size(), true});
    State ended;
    lowered.body = emit_block(cx, [&] { ended = body(); });
    join_into(cx, ended, cx.frame->targets.back().broken);
    cx.frame->targets.pop_back();
    State next = entry;
    join_into(cx, next, cx.state);
    if (has_same_cells(entry, next) || round > max_rounds || cx.is_exhausted) {
      // The loop is taken to run at least once, so the events of its last iteration hold after it.
      if (cx.state.is_reachable)
        ended.events = cx.state.events;
      cx.state = std::move(ended);
      break;
    }
    cx.facts.sites.resize(sites);
    cx.facts.kernels.resize(kernels);
    if (cx.lowering)
      cx.lowering->deferred.resize(deferred);
    cx.frame->returned = returned;
    cx.is_speculative = was_speculative;
    cx.state = std::move(next);
    if (exceeds(round == max_rounds, Budget::Sweeps))
      forget_all(cx);
    entry = cx.state;
  }
  const llvm::SaveAndRestore<bool> before(cx.state.is_reachable, entry.is_reachable);
  emit(cx, std::move(lowered), {}, span);
}

void run_body(Context& cx, const Node& body) {
  in_scope(cx, [&] { execute(cx, body); });
  join_into(cx, cx.state, cx.frame->targets.back().continued);
}

/// Goes on where `condition` holds, and gives the state in which it does not.
State go_on_while(Context& cx, const Node& condition) {
  const Test tested = test(cx, condition);
  const Truth truth = holds(cx, tested.value);
  State ended = cx.state;
  ended.is_reachable &= truth != Truth::Yes;
  if (cx.lowering && truth != Truth::Yes) {
    const ir::OpId holds = operation_of(cx, tested.value);
    ir::Block leave = emit_block(cx, [&] { emit(cx, ir::Exit{ir::Exit::Kind::Break}, {}, {}); });
    emit(cx, ir::Branch{holds, {}, std::move(leave)}, {}, cx.unit.span(condition));
  }
  cx.state.is_reachable &= truth != Truth::No;
  std::ranges::copy(tested.if_true, std::back_inserter(cx.state.bounds));
  return ended;
}

/// `for (...; i < stop; i += stride)`, where nothing else changes `i`, `stop` or `stride`.
struct Counting {
  const Node& counter;
  const Node& stop;
  /// Empty for `++`.
  const Node& stride;
  bool is_inclusive;
  /// The first operand of a `&&` around the comparison, or the second. Otherwise empty.
  const Node& other_condition;
};

std::optional<Counting> as_counting(const Unit& unit, const Node& loop, const Node& condition,
                                    const Node& other_condition) {
  const Node& advance = unit.child(loop, 2);
  const Node& body = unit.child(loop, 3);
  const Node& counter = as_written(unit, unit.child(condition, 0));
  if (condition.kind != Kind::Binary || !is_one_of(condition.text, "< <=") ||
      counter.kind != Kind::Variable || !is_integral(unit[counter.type]) ||
      (advance.kind != Kind::Increment && advance.kind != Kind::Assign) || advance.text != "+" ||
      !is_variable(unit, unit.child(advance, 0), counter.variable) ||
      writes(unit, body, counter.variable) || writes(unit, other_condition, counter.variable))
    return std::nullopt;
  const auto varies = [&](const Node& node) {
    if (node.kind == Kind::Variable)
      return node.variable == counter.variable || writes(unit, body, node.variable);
    return node.kind == Kind::Assign || node.kind == Kind::Increment ||
           (node.kind == Kind::Call && !unit[node.function].is_const);
  };
  const Counting counting{counter, unit.child(condition, 1), unit.child(advance, 1),
                          condition.text == "<=", other_condition};
  if (contains(unit, counting.stop, varies) || contains(unit, counting.stride, varies))
    return std::nullopt;
  return counting;
}

std::optional<Counting> as_counting(const Unit& unit, const Node& loop) {
  const Node& condition = unit.child(loop, 1);
  if (condition.kind != Kind::Binary || condition.text != "&&")
    return as_counting(unit, loop, condition, unit[NodeId::None]);
  const Node& first = unit.child(condition, 0);
  const Node& second = unit.child(condition, 1);
  const auto counting = as_counting(unit, loop, first, second);
  return counting ? counting : as_counting(unit, loop, second, first);
}

/// A symbol for the counter, and the bound that it keeps.
Value enter_range(Context& cx, std::string name, const Value& start, const Value& stop, Size step,
                  Span span) {
  const Value counter = new_counter(cx, std::move(name), start.size(), stop.size(), step);
  if (stop.as<Integer>())
    cx.state.bounds.push_back({counter.size(), stop.size(), span});
  return counter;
}

ir::Loop counted_loop(Context& cx, const Value& counter, const Value& start, const Value& stop,
                      const Value& stride) {
  if (!cx.lowering)
    return {};
  return {ir::Loop::Range{counter.size(), operation_of(cx, start), operation_of(cx, stop),
                          operation_of(cx, stride)}};
}

void execute_counting(Context& cx, const Node& node, const Counting& counting) {
  const Span span = cx.unit.span(node);
  const TypeId type = counting.counter.type;
  const Place& place = *locate(cx, counting.counter);
  const Value start = load(cx, place, type, span);
  Value stop = evaluate(cx, counting.stop);
  if (counting.is_inclusive)
    stop = compute(cx, "+", stop, integer(1), counting.stop.type, span);
  const Value stride =
      cx.unit.is_empty(counting.stride) ? integer(1) : evaluate(cx, counting.stride);
  if (holds_at_launch(cx, start.size(), stop.size(),
                      [](Size first, Size end) { return less(first, end) == Truth::No; }))
    return;
  forget_numbers_written_in(cx, node);
  const std::size_t bounds = cx.state.bounds.size();
  const Value counter = enter_range(cx, cx.unit[counting.counter.variable].name, start, stop,
                                    stride.size(), cx.unit.span(cx.unit.child(node, 1)));
  iterate(cx, counted_loop(cx, counter, start, stop, stride), span, [&] {
    State ended = cx.state;
    store(cx, place, counter, type, span);
    if (!cx.unit.is_empty(counting.other_condition))
      join_into(cx, ended, go_on_while(cx, counting.other_condition));
    run_body(cx, cx.unit.child(node, 3));
    return ended;
  });
  cx.state.bounds.resize(std::min(bounds, cx.state.bounds.size()));
  if (!node.range.contains(cx.unit[counting.counter.variable].range))
    store(cx, place, {}, type, span);
}

} // namespace

void execute_loop(Context& cx, const Node& node) {
  const Node& condition = cx.unit.child(node, 1);
  const Node& body = cx.unit.child(node, 3);
  for (const NodeId start : cx.unit.child(node, 0).children)
    execute(cx, cx.unit[start]);
  if (const auto counting = as_counting(cx.unit, node))
    return execute_counting(cx, node, *counting);
  // `do { ... } while (0)` is how a macro makes a statement.
  if (!node.flag || as_written(cx.unit, condition).constant != 0) {
    for (std::size_t part = 1; part < node.children.size(); ++part)
      forget_numbers_written_in(cx, cx.unit.child(node, part));
  }
  iterate(cx, {}, cx.unit.span(node), [&] {
    if (node.flag)
      run_body(cx, body);
    State ended = go_on_while(cx, condition);
    if (!node.flag)
      run_body(cx, body);
    evaluate(cx, cx.unit.child(node, 2));
    return ended;
  });
}

void execute_for_each(Context& cx, const Node& node) {
  const Place* range = locate(cx, cx.unit.child(node, 0));
  const Type& type = cx.unit[cx.unit[node.variable].type];
  forget_numbers_written_in(cx, cx.unit.child(node, 1));
  iterate(cx, {}, cx.unit.span(node), [&] {
    State ended = cx.state;
    in_scope(cx, [&] {
      if (type.kind == Type::Kind::Reference && !cx.unit[type.element].is_const)
        poke(cx, *range, {});
      bind_variable(cx, node.variable, {});
      run_body(cx, cx.unit.child(node, 1));
    });
    return ended;
  });
}

void run_parallel_loop(Context& cx, ir::Loop::Sharing sharing, const Value& start,
                       const Value& stop, Span span, llvm::function_ref<void(const Value&)> body) {
  const std::size_t bounds = cx.state.bounds.size();
  const Value counter = enter_range(cx, "i", start, stop, 1, span);
  ir::Loop lowered = counted_loop(cx, counter, start, stop, integer(1));
  lowered.sharing = sharing;
  iterate(cx, std::move(lowered), span, [&] {
    State ended = cx.state;
    body(counter);
    return ended;
  });
  cx.state.bounds.resize(std::min(bounds, cx.state.bounds.size()));
}

} // namespace kernlint::cpp
