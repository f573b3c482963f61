// `if`, `switch` and `try`.
#include "analyzer/assumptions/cpp.h"
#include "analyzer/cpp/evaluator/constructs/flags.h"
#include "analyzer/cpp/evaluator/evaluate.h"

#include <llvm/Support/SaveAndRestore.h>

#include <algorithm>

namespace kernlint::cpp {
namespace {

using Kind = Node::Kind;

void append(std::vector<Bound>& bounds, const std::vector<Bound>& more) {
  bounds.insert(bounds.end(), more.begin(), more.end());
}

/// Sets `Root::is_speculative` while it lives, if the code is in a callee on the host. The flag
/// stays set if an arm left by a jump, since the rest of the callee depends on the same condition.
class SpeculativeRegion {
public:
  explicit SpeculativeRegion(Context& cx, bool depends_on_caller = true)
      : cx_(cx), before_(cx.is_speculative), jumps_(cx.frame->jumps) {
    cx.is_speculative |= depends_on_caller && !cx.lowering && is_in_callee(cx);
  }
  SpeculativeRegion(const SpeculativeRegion&) = delete;
  SpeculativeRegion& operator=(const SpeculativeRegion&) = delete;
  ~SpeculativeRegion() {
    cx_.is_speculative = before_ || (cx_.is_speculative && cx_.frame->jumps != jumps_);
  }

private:
  Context& cx_;
  bool before_;
  std::uint32_t jumps_;
};

/// What holds at a label: that the value is its constant, or at `default` none of the constants.
std::vector<Bound> bounds_at(const Unit& unit, const Node& choice, const Node& label, Size value) {
  if (!label.flag)
    return label.constant ? equality(value, *label.constant) : std::vector<Bound>();
  std::vector<Bound> bounds;
  for (const NodeId id : choice.children) {
    if (unit[id].kind == Kind::Case && unit[id].constant)
      append(bounds, inequality(value, *unit[id].constant));
  }
  return bounds;
}

/// The labels that a known value can start at: its own case, or else `default`.
bool is_entry(const Context& cx, const Node& choice, const Node& label,
              std::optional<std::int64_t> value) {
  if (!value || (!label.flag && !label.constant))
    return true;
  return label.flag ? std::ranges::none_of(choice.children,
                                           [&](NodeId id) {
                                             return cx.unit[id].kind == Kind::Case &&
                                                    cx.unit[id].constant == value;
                                           })
                    : label.constant == value;
}

Value equals_any(Context& cx, const Value& value, std::span<const std::int64_t> constants,
                 Span span) {
  Value any;
  for (const std::int64_t constant : cx.lowering ? constants : constants.first(0)) {
    const Value test =
        emit(cx,
             ir::Compute{ir::Operator::Equal,
                         {operation_of(cx, value), operation_of(cx, integer(constant))}},
             dtypes::boolean, span);
    any = any.op ? emit(cx,
                        ir::Compute{ir::Operator::BitOr,
                                    {operation_of(cx, any), operation_of(cx, test)}},
                        dtypes::boolean, span)
                 : test;
  }
  return any;
}

/// `if (...) return;` with nothing in its arm that meets a framework. The code after it is what the
/// function is for, whoever calls it.
bool is_early_exit(Context& cx, const Node& node) {
  const Node& arm = cx.unit.child(node, 1);
  const Node& last = arm.kind == Kind::Block ? cx.unit.child(arm, arm.children.size() - 1) : arm;
  return cx.unit.is_empty(cx.unit.child(node, 2)) && last.kind == Kind::Return &&
         !contains(cx.unit, arm, [&](const Node& part) {
           return part.kind == Kind::Launch ||
                  (part.kind == Kind::Call && (cx.unit[part.function].origin != Origin::System &&
                                               cx.unit[part.function].body != NodeId::None));
         });
}

/// Whether a value of the running function's caller may go into the expression. Which function it
/// passes does not count.
bool uses_arguments(const Context& cx, const Node& expression) {
  return contains(cx.unit, expression, [&](const Node& node) {
    if (node.kind != Kind::Variable)
      return node.kind == Kind::This;
    const auto bound = cx.frame->variables.find(node.variable);
    return bound != cx.frame->variables.end() && !node.constant &&
           !peek(cx, *bound->second).as<Callable>();
  });
}

} // namespace

bool is_in_callee(const Context& cx) {
  const Frame* frame = cx.frame;
  while (frame->call && cx.unit[frame->function].kind == Function::Kind::Lambda &&
         cx.unit[frame->caller->function].extent.contains(cx.unit[frame->function].extent))
    frame = frame->caller;
  return static_cast<bool>(frame->call);
}

const Function& enclosing_function(const Context& cx) {
  const Frame* frame = cx.frame;
  while (frame->caller && cx.unit[frame->function].kind == Function::Kind::Lambda)
    frame = frame->caller;
  return cx.unit[frame->function];
}

FunctionId root_function(const Context& cx) {
  const Frame* root = cx.frame;
  while (root->caller && root->caller->function != FunctionId::None)
    root = root->caller;
  return root->function;
}

Value branch(Context& cx, const Test& condition, llvm::function_ref<Value()> then,
             llvm::function_ref<Value()> otherwise) {
  const Truth truth = holds(cx, condition.value);
  if (truth != Truth::Maybe) {
    append(cx.state.bounds, truth == Truth::Yes ? condition.if_true : condition.if_false);
    return truth == Truth::Yes ? then() : otherwise();
  }
  const SpeculativeRegion speculation(cx, !condition.is_independent);
  const Span span = condition.value.origin;
  ir::Branch lowered{cx.lowering ? operation_of(cx, condition.value) : ir::OpId()};
  std::optional<ir::VariableId> variable;
  std::optional<Value> result;
  const auto run = [&](llvm::function_ref<Value()> arm, const std::vector<Bound>& bounds) {
    append(cx.state.bounds, bounds);
    return emit_block(cx, [&] {
      const Value value = arm();
      if (!cx.state.is_reachable)
        return;
      result = result ? join(cx, *result, value) : Value{value.data, value.origin};
      if (cx.lowering && (value.op || value.as<Integer>() || value.as<Real>())) {
        variable = variable ? variable : new_variable(cx, "choice");
        emit(cx, ir::Write{*variable, operation_of(cx, value)}, {}, span);
      }
    });
  };
  State other = cx.state;
  const bool was_reachable = other.is_reachable;
  lowered.then = run(then, condition.if_true);
  std::swap(cx.state, other);
  lowered.otherwise = run(otherwise, condition.if_false);
  join_into(cx, cx.state, other);
  {
    const llvm::SaveAndRestore<bool> before(cx.state.is_reachable, was_reachable);
    emit(cx, std::move(lowered), {}, span);
  }
  Value value = result.value_or(Value());
  if (variable && !value.constant())
    value.op = emit(cx, ir::Read{*variable}, {}, span).op;
  return value;
}

void execute_if(Context& cx, const Node& node) {
  Test condition = node.constant ? Test{integer(*node.constant)} : test(cx, cx.unit.child(node, 0));
  const Truth truth = holds(cx, condition.value);
  condition.is_independent =
      truth == Truth::Maybe && !cx.lowering && is_in_callee(cx) &&
      (is_early_exit(cx, node) || !uses_arguments(cx, cx.unit.child(node, 0)));
  // What a callee skips for one caller, it may run for another.
  if (truth != Truth::Maybe && (node.flag || !is_in_callee(cx) || cx.lowering))
    cx.covered.insert(cx.unit.span(cx.unit.child(node, truth == Truth::Yes ? 2 : 1)));
  const llvm::SaveAndRestore<bool> undecided(
      cx.is_in_dependent_if, cx.is_in_dependent_if || (node.flag && truth == Truth::Maybe));
  const std::optional<bool> by_flag = truth == Truth::Maybe && !cx.lowering
                                          ? value_by_steady_flag(cx, cx.unit.child(node, 0))
                                          : std::nullopt;
  const auto arm = [&](std::size_t index) {
    const Node& statement = cx.unit.child(node, index);
    std::optional<llvm::SaveAndRestore<bool>> turned_off;
    const bool is_then = index == 1;
    if (by_flag && *by_flag != is_then && !cx.unit.is_empty(statement) &&
        rely_on(assumptions::global_flag_stays, cx.unit.span(cx.unit.child(node, 0))))
      turned_off.emplace(cx.is_speculative, true);
    in_scope(cx, [&] { execute(cx, statement); });
    return Value();
  };
  branch(cx, condition, [&] { return arm(1); }, [&] { return arm(2); });
}

/// The IR has no `switch`. It gets a loop that runs once, so that `break` keeps its meaning, with a
/// branch for the statements after each label.
void execute_switch(Context& cx, const Node& node) {
  const Span span = cx.unit.span(node);
  Value value = evaluate(cx, cx.unit.child(node, 0));
  if (const auto constant =
          cx.lowering ? constant_at_launch(cx, value) : constant_on_path(cx, value.size()))
    value = integer(*constant, value.origin);
  std::optional<SpeculativeRegion> speculation;
  if (!value.constant())
    speculation.emplace(cx, !cx.lowering && uses_arguments(cx, cx.unit.child(node, 0)));
  const std::uint32_t jumps = cx.frame->jumps;
  const State entry = cx.state;
  bool is_total = false;
  cx.frame->targets.push_back({cx.frame->scopes.size(), false});
  cx.state.is_reachable = false;
  ir::Loop once;
  in_scope(cx, [&] {
    for (std::size_t i = 1; i < node.children.size();) {
      // An arm that the one before it may fall into runs for values that are not its own.
      bool is_listed = !cx.state.is_reachable;
      std::vector<std::int64_t> listed;
      for (; cx.unit.child(node, i).kind == Kind::Case; ++i) {
        const Node& label = cx.unit.child(node, i);
        is_listed &= label.constant.has_value() && !label.flag;
        listed.push_back(label.constant.value_or(0));
        if (is_entry(cx, node, label, value.constant())) {
          State entered = entry;
          append(entered.bounds, bounds_at(cx.unit, node, label, value.size()));
          join_into(cx, cx.state, entered);
          is_total |= label.flag || (value.constant() && label.constant);
        }
      }
      std::ranges::copy(
          emit_block(
              cx,
              [&] {
                const Value chosen = value.constant() ? value
                                     : is_listed && !listed.empty()
                                         ? equals_any(cx, value, listed, span)
                                         : emit_opaque(cx, "case", {value}, {}, span);
                const bool was_reachable = cx.state.is_reachable;
                ir::Block body = emit_block(cx, [&] {
                  for (; i < node.children.size() && cx.unit.child(node, i).kind != Kind::Case; ++i)
                    execute(cx, cx.unit.child(node, i));
                });
                const llvm::SaveAndRestore<bool> before(cx.state.is_reachable, was_reachable);
                if (cx.lowering && was_reachable)
                  emit(cx,
                       ir::Branch{operation_of(cx, value.constant() ? integer(1) : chosen),
                                  std::move(body)},
                       {}, span);
              }),
          std::back_inserter(once.body));
    }
  });
  join_into(cx, cx.state, cx.frame->targets.back().broken);
  cx.frame->targets.pop_back();
  if (!is_total)
    join_into(cx, cx.state, entry);
  if (!cx.frame->returned.is_reachable)
    cx.frame->jumps = jumps;
  const llvm::SaveAndRestore<bool> before(cx.state.is_reachable, entry.is_reachable);
  std::ranges::copy(emit_block(cx, [&] { emit(cx, ir::Exit{ir::Exit::Kind::Break}, {}, span); }),
                    std::back_inserter(once.body));
  emit(cx, std::move(once), {}, span);
}

/// A handler may start anywhere in the body, so it knows nothing that the body may change.
void execute_try(Context& cx, const Node& node) {
  const State entry = cx.state;
  execute(cx, cx.unit.child(node, 0));
  State after = cx.state;
  for (std::size_t i = 1; i < node.children.size(); ++i) {
    const SpeculativeRegion speculation(cx);
    cx.state = entry;
    forget_all(cx);
    execute(cx, cx.unit.child(node, i));
    join_into(cx, after, cx.state);
  }
  cx.state = std::move(after);
}

} // namespace kernlint::cpp
