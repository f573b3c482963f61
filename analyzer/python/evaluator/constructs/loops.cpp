// A loop over a few known items is unrolled. Any other runs once, for any iteration, with what it
// may change forgotten before and after.
#include "analyzer/python/evaluator/arrays/arrays.h"
#include "analyzer/python/evaluator/evaluate.h"
#include "analyzer/python/evaluator/tracing/dialect.h"
#include "analyzer/python/evaluator/tracing/tracer.h"
#include "analyzer/python/evaluator/values/containers.h"
#include "analyzer/python/syntax/walk.h"

#include <llvm/ADT/Hashing.h>
#include <llvm/Support/SaveAndRestore.h>

namespace kernlint::python {
namespace {

/// Runs one iteration, and gives the paths that break out of it.
Condition run_iteration(Context& cx, llvm::function_ref<void()> body) {
  cx.activation->loops.emplace_back();
  body();
  const Activation::Loop loop = cx.activation->loops.back();
  cx.activation->loops.pop_back();
  cx.path = cx.conditions.either(cx.path, loop.continued);
  return loop.broken;
}

/// Runs `body` on the paths where the loop is `entered`, and joins them with the others.
ir::Block run_once(Context& cx, Condition entered, llvm::function_ref<void()> body) {
  const Condition skipping = cx.conditions.without(cx.path, entered);
  const llvm::SaveAndRestore presumed(cx.presumed, cx.conditions.both(cx.presumed, entered));
  cx.path = cx.conditions.both(cx.path, entered);
  int untraced = 0;
  int& depth = cx.tracer ? cx.tracer->loops : untraced;
  const llvm::SaveAndRestore<int> nesting(depth, depth + 1);
  ir::Block block = trace_block(cx, body);
  cx.path = cx.conditions.either(cx.path, skipping);
  return block;
}

Value element_at(Context& cx, Value iterable, Value position, Span span) {
  if (const Record* counted = record_of(iterable, "builtins.enumerate")) {
    const Value start = (*counted)["start"];
    return tuple(cx,
                 {start ? binary(cx, ast::BinaryOp::Add, position, start, span) : position,
                  element_at(cx, (*counted)["iterable"], position, span)},
                 span);
  }
  if (const Record* zipped = record_of(iterable, "builtins.zip")) {
    Values items = (*zipped)["iterables"].as<Tuple>()->items;
    for (Value& item : items)
      item = element_at(cx, item, position, span);
    return tuple(cx, std::move(items), span);
  }
  if (is_array(iterable) || (iterable.as<Unknown>() && in_compiled_code(cx)))
    return subscript(cx, iterable, position, span);
  if (iterable.as<Range>() || iterable.as<ShapeOf>())
    return integer(cx, Size::unknown(), span);
  // The element is one of the items, and may be changed through its new name.
  with_items(cx, iterable, [&](const Tuple& items) {
    escape(cx, make(cx, items));
    return Value();
  });
  return unknown(cx, span);
}

Range range_of_positions(Context& cx, Value iterable, Span span) {
  if (const auto* range = iterable.as<Range>())
    return *range;
  if (const Record* counted = record_of(iterable, "builtins.enumerate"))
    iterable = (*counted)["iterable"];
  return {integer(cx, 0), length_of(cx, iterable, span), integer(cx, 1)};
}

struct LoopVariables {
  Names assigned;
  /// Those that some statement other than `x += y` assigns.
  Names rebound;
};

const LoopVariables& variables_of(Context& cx, const ast::Stmt& loop) {
  struct Loops : std::unordered_map<const ast::Stmt*, LoopVariables> {};
  const auto [entry, is_new] = state_of<Loops>(cx).try_emplace(&loop);
  LoopVariables& variables = entry->second;
  if (is_new)
    ast::walk(ast::Block{&loop}, [&](const ast::Stmt& stmt) {
      for_each_bound_name(stmt, [&](std::string_view name) {
        variables.assigned.insert(name);
        if (!stmt.as<ast::AugmentedAssign>())
          variables.rebound.insert(name);
      });
    });
  return variables;
}

/// The variables that a loop carries from one iteration to the next.
class Carried {
public:
  Carried(Context& cx, const ast::Stmt& loop, const ast::Block& body) : cx_(cx), loop_(loop) {
    const LoopVariables& variables = variables_of(cx, loop);
    forget_changes(cx, body);
    for (const std::string_view name : variables.assigned) {
      Cell& cell = variable_for_writing(cx, name);
      cells.push_back(&cell);
      if (variables.rebound.contains(name) || !changes_in_place(cx, narrow(cx, cell.value)))
        names_.push_back(name);
    }
    generalize();
  }

  void generalize() {
    for (const std::string_view name : names_) {
      const Value typed = cx_.dialect ? cx_.dialect->loop_variable(cx_, loop_, name) : Value();
      write(cx_, variable_for_writing(cx_, name), typed ? typed : unknown(cx_, loop_.span, name));
    }
  }

  std::vector<Cell*> cells;

private:
  Context& cx_;
  const ast::Stmt& loop_;
  std::vector<std::string_view> names_;
};

void execute_otherwise(Context& cx, const ast::Block& otherwise, Condition broken) {
  cx.path = cx.conditions.without(cx.path, broken);
  if (broken == Condition::False)
    execute(cx, otherwise);
  else
    trace_sometimes(cx, [&] { execute(cx, otherwise); });
  cx.path = cx.conditions.either(cx.path, broken);
}

void unroll(Context& cx, const ast::For& loop, const Values& items) {
  Condition broken = Condition::False;
  const std::uint64_t call_chain = cx.call_chain;
  for (const Value item : items) {
    cx.call_chain = llvm::hash_value(cx.call_chain + 1);
    const Condition leaving = run_iteration(cx, [&] {
      assign(cx, *loop.target, item, loop.target->span);
      execute(cx, loop.body);
    });
    broken = cx.conditions.either(broken, leaving);
  }
  cx.call_chain = call_chain;
  execute_otherwise(cx, loop.otherwise, broken);
}

void run_symbolic(Context& cx, const ast::Stmt& stmt, const ast::For& loop, Value iterable) {
  Carried carried(cx, stmt, loop.body);
  Condition broken = Condition::False;
  const auto body = [&](Value item) {
    broken = run_iteration(cx, [&] {
      assign(cx, *loop.target, item, loop.target->span);
      execute(cx, loop.body);
    });
    cx.path = cx.conditions.either(cx.path, broken);
  };
  for_any_element(cx, iterable, loop.target->span, body, carried.cells);
  carried.generalize();
  execute_otherwise(cx, loop.otherwise, broken);
}

} // namespace

Value element_of(Context& cx, Value iterable, Span span) {
  return element_at(cx, iterable, integer(cx, fresh_extent(cx), span), span);
}

void for_any_element(Context& cx, Value iterable, Span span, llvm::function_ref<void(Value)> body,
                     std::span<Cell* const> spared) {
  const Range range = range_of_positions(cx, iterable, span);
  Interval bounds;
  if (as_constant(cx, range.step) > 0)
    bounds.low = range_of(as_size(cx, range.start)).low;
  const Size counter = cx.sizes.symbol("?", bounds);
  const Value position = integer(cx, counter, span);
  const bool is_empty = as_constant(cx, length_of(cx, make(cx, range), span)) == 0;
  const std::size_t mark = cx.journal.size();
  if (range.is_parallel && !cx.in_parallel_loop)
    share_variables(cx);
  const llvm::SaveAndRestore parallel(cx.in_parallel_loop,
                                      cx.in_parallel_loop || range.is_parallel);
  ir::Block block = run_once(cx, is_empty ? Condition::False : cx.conditions.flag(), [&] {
    body(iterable.as<Range>() ? position : element_at(cx, iterable, position, span));
  });
  trace_loop(cx, &range, counter, std::move(block), span);
  forget_since(cx, mark, spared);
}

void execute_for(Context& cx, const ast::Stmt& stmt, const ast::For& loop) {
  const Value iterable = evaluate(cx, *loop.iterable);
  if (in_compiled_code(cx) || exceeds(is_short_of_steps(cx), Budget::Steps))
    return run_symbolic(cx, stmt, loop, iterable);
  // The body may take items too, as `next(it)` does.
  if (const auto* name = loop.iterable->as<ast::Name>();
      name && is_container(iterable, ast::Collection::Generator))
    ast::walk_all(loop.body, [&](const ast::Expr& expr) {
      if (ast::is_name(expr, name->id))
        consume(cx, iterable);
    });
  with_items(cx, iterable, [&](const Tuple& items) {
    if (items.is_open || exceeds(items.items.size() > max_unrolled, Budget::LoopLength))
      run_symbolic(cx, stmt, loop, narrow(cx, iterable));
    else
      unroll(cx, loop, items.items);
    return Value();
  });
  consume(cx, iterable);
}

void execute_while(Context& cx, const ast::Stmt& stmt, const ast::While& loop) {
  Carried carried(cx, stmt, loop.body);
  const std::size_t mark = cx.journal.size();
  Condition broken = Condition::False;
  ir::Block block = run_once(cx, Condition::True, [&] {
    const Value test = evaluate(cx, *loop.test);
    const Condition holds = test_truth(cx, test, "while", loop.test->span);
    const bool is_endless = decide(cx, holds) == Truth::Yes && loop.test->as<ast::BoolLiteral>();
    ir::Block inside = run_once(cx, holds, [&] {
      broken = run_iteration(cx, [&] { execute(cx, loop.body); });
      cx.path = is_endless ? broken : cx.conditions.either(cx.path, broken);
    });
    trace_branch(cx, test, std::move(inside),
                 trace_block(cx, [&] { trace_exit(cx, ir::Exit::Kind::Break, loop.test->span); }));
  });
  trace_loop(cx, nullptr, {}, std::move(block), loop.test->span);
  forget_since(cx, mark, carried.cells);
  carried.generalize();
  execute_otherwise(cx, loop.otherwise, broken);
}

} // namespace kernlint::python
