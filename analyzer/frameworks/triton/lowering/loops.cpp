// A loop is lowered once, for any iteration. Only a short `static_range` is unrolled.
#include "analyzer/analyses/symbolic/formula.h"
#include "analyzer/frameworks/triton/lowering/compiler.h"
#include "analyzer/python/evaluator/values/containers.h"

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/Hashing.h>
#include <llvm/Support/SaveAndRestore.h>

namespace kernlint::triton {
namespace {

constexpr std::int64_t max_unrolled_range = 4;

/// The variables that a loop assigns.
class CarriedVariables {
public:
  CarriedVariables(Compiler& k, const ast::Stmt& loop, bool is_unrolled)
      : k_(k), loop_(loop.span), is_unrolled_(is_unrolled), first_op_(k.body.operations.size()) {
    for (const std::string_view name : names_bound_in(k, loop)) {
      const Value before = read_local(k, name);
      heads_[name] = before ? generalize(before) : before;
      if (before)
        write_local(k, name, heads_[name]);
    }
  }

  /// Gives each variable its value after the loop. `target` is the loop's own variable.
  void finish(ir::OpId loop, std::string_view target) {
    for (const auto& [name, head] : heads_) {
      const Value end = read_local(k_, name);
      if (!end || end.data == head.data)
        continue;
      if (head)
        note_next(loop, head, end);
      if (is_unrolled_ || name == target)
        write_local(k_, name, is_unrolled_ ? generalize(end) : anything(k_, loop_));
      else
        write_local(k_, name,
                    head ? join(name, head, end) : make_object<Unbound>(k_.cx, loop_, loop_, true));
    }
  }

private:
  Value generalize(Value before) {
    return each(k_, before, loop_, [&](Value one) {
      if (!tile_in(one))
        return one.as<Tuple>() || is_unrolled_ ? anything(k_, one.origin) : one;
      Tile tile = *tile_in(one);
      tile.passed = nullptr;
      tile.constant = Size::unknown();
      // Each iteration may give it another type.
      if (is_unrolled_ && !tile.has_buffer()) {
        tile.dtype = {};
        tile.shape = nullptr;
      }
      return emit(k_, ir::Carried{tile.op}, tile, one.origin);
    });
  }

  void note_next(ir::OpId loop, Value head, Value end) {
    each_of(k_, {head, end}, loop_, [&](const Values& pair) {
      const ir::OpId next = operand_of(k_, pair[1]);
      const std::size_t own = ir::index_of(operand_of(k_, pair[0]));
      if (auto* carried = std::get_if<ir::Carried>(&k_.body.operations[own].node);
          carried && own >= first_op_) {
        carried->loop = loop;
        carried->next.push_back(next);
      }
      return Value();
    });
  }

  Value join(std::string_view name, Value head, Value end) {
    if (head.as<Number>() && tile_in(end)) {
      k_.reject(end.origin, TypeChange{TypeChange::Kind::Constexpr,
                                       std::string(name),
                                       {.span = head.origin},
                                       {.span = find_variable(k_.cx, name)->assigned}});
      return anything(k_, loop_);
    }
    return join_values(k_, head, end, {TypeChange::Kind::Loop, std::string(name)});
  }

  Compiler& k_;
  Span loop_;
  bool is_unrolled_;
  std::size_t first_op_;
  std::map<std::string_view, Value> heads_;
};

/// `body` gets the loop's operation, whose value is its counter.
ir::OpId emit_loop(Compiler& k, std::optional<ir::Loop::Range> range, const Tile& counter,
                   bool is_unrolled, Span span, llvm::function_ref<void(ir::OpId)> body) {
  Context& cx = k.cx;
  const Condition before = cx.path;
  const llvm::SaveAndRestore loops(k.loops, k.loops + (is_unrolled ? 0 : 1));
  const llvm::SaveAndRestore nesting(k.nesting, k.nesting + 1);
  const ir::OpId id = emit_op(k, ir::Loop{range}, counter, span);
  ir::Block block = emit_block(k, [&] { body(id); });
  std::get<ir::Loop>(k.body.operations[ir::index_of(id)].node).body = std::move(block);
  // A `return` in it may not be reached.
  cx.path = cx.conditions.both(before, cx.live);
  return id;
}

void unroll(Compiler& k, const ast::For& loop, std::string_view target, Size start, Size step,
            std::int64_t count) {
  const llvm::SaveAndRestore call_chain(k.cx.call_chain);
  for (std::int64_t i = 0; i < count; ++i) {
    k.cx.call_chain = llvm::hash_value(k.cx.call_chain + 1);
    write_local(k, target, integer(k.cx, start + (step * i), loop.target->span));
    execute(k.cx, loop.body);
  }
}

struct Bounds {
  /// Start, stop and step. Null if the loop is over something else.
  Values values = Values(3);
  bool is_static = false;
  bool is_known = false;
};

Bounds bounds_of(Compiler& k, const ast::Expr& iterable) {
  Context& cx = k.cx;
  const auto* call = iterable.as<ast::Call>();
  const Value callee = call ? evaluate(cx, *call->callee) : Value();
  const std::string_view name = external_name(callee);
  Bounds bounds{.is_static = !name.ends_with(".range")};
  if (!is_one_of(last_part(name), "range static_range")) {
    const Value whole = call ? Value() : evaluate(cx, iterable);
    if (is_one_of(name, "builtins.enumerate builtins.zip builtins.reversed") ||
        (tile_in(whole) && tile_in(whole)->is_block()) || is_sequence(whole))
      unsupported(k, {Construct::ForWithoutRange, iterable.span});
    return bounds;
  }
  bounds.values = {integer(cx, 0), integer(cx, 0), integer(cx, 1)};
  for (const auto& [position, argument] :
       llvm::enumerate(llvm::ArrayRef(call->arguments).take_front(3)))
    bounds.values[call->arguments.size() == 1 ? 1 : position] = evaluate(cx, *argument);
  bounds.is_known = std::ranges::none_of(call->keywords, [](const ast::Keyword& keyword) {
    return is_one_of(keyword.name, "arg1 arg2 step");
  });
  return bounds;
}

void check_else(Compiler& k, const ast::Block& otherwise) {
  if (!otherwise.empty())
    unsupported(k, {Construct::LoopElse, otherwise.front()->span});
}

/// A short one is unrolled. In a longer one the counter is a constexpr whose value is not known.
void lower_static_range(Compiler& k, const ast::Stmt& stmt, const ast::For& loop,
                        const Bounds& bounds) {
  Context& cx = k.cx;
  Shape sizes;
  for (const Value bound : bounds.values) {
    need_numbers(k, bound);
    sizes.push_back(static_size(k, bound, "a bound of `static_range`", loop.iterable->span));
  }
  const Size start = sizes[0];
  const Size step = bounds.is_known ? sizes[2] : Size::unknown();
  const Size count = step.constant().value_or(1) < 0 ? ceil_divide(start - sizes[1], 0 - step)
                                                     : ceil_divide(sizes[1] - start, step);
  const auto* target = loop.target->as<ast::Name>();
  if (target && count.constant() && count.constant() <= max_unrolled_range)
    return unroll(k, loop, target->id, start, step, count.offset());

  const Size iteration = cx.sizes.symbol("?", {.low = 0});
  k.body.counters.push_back(*iteration.atom());
  if (count.constant())
    k.long_counters.push_back(*iteration.atom());
  const auto number = [&](Size size) { return operand_of(k, integer(cx, size)); };
  const ir::Loop::Range range{iteration, number(0), number(count), number(1)};
  CarriedVariables carried(k, stmt, true);
  const ir::OpId id =
      emit_loop(k, range, {dtypes::int32, &scalar_shape}, true, stmt.span, [&](ir::OpId /*own*/) {
        if (target && bounds.is_known)
          write_local(k, target->id, integer(cx, start + (iteration * step), loop.target->span));
        else
          assign_to(k, *loop.target, anything(k, loop.target->span));
        execute(cx, loop.body);
      });
  carried.finish(id, target ? target->id : "");
}

void lower_range(Compiler& k, const ast::Stmt& stmt, const ast::For& loop, const Bounds& bounds) {
  const Tile start = join_alternatives(k, bounds.values[0]);
  const Tile stop = join_alternatives(k, bounds.values[1]);
  const Tile step = bounds.is_known ? join_alternatives(k, bounds.values[2]) : Tile();
  Tile counter{promoted(promoted(start.dtype, stop.dtype, false), step.dtype, false), &scalar_shape,
               true, loop.target->span};
  const auto* target = loop.target->as<ast::Name>();
  const bool was_bound = target && read_local(k, target->id);
  CarriedVariables carried(k, stmt, false);
  const ir::Loop::Range range{Size::unknown(), start.op, stop.op, step.op};
  const ir::OpId id = emit_loop(k, range, counter, false, stmt.span, [&](ir::OpId own) {
    counter.op = own;
    assign_to(k, *loop.target, hold(k, bounds.is_known ? counter : Tile(), loop.target->span));
    execute(k.cx, loop.body);
  });
  const auto* call = loop.iterable->as<ast::Call>();
  std::get<ir::Loop>(k.body.operations[ir::index_of(id)].node).takes_launch_stages =
      call && call->keywords.empty();
  carried.finish(id, target ? target->id : "");
  if (target)
    write_local(k, target->id,
                was_bound ? anything(k, stmt.span)
                          : make_object<Unbound>(k.cx, stmt.span, stmt.span, true));
}

} // namespace

void execute_for(Compiler& k, const ast::Stmt& stmt, const ast::For& loop) {
  check_else(k, loop.otherwise);
  const Bounds bounds = bounds_of(k, *loop.iterable);
  (bounds.is_static ? lower_static_range : lower_range)(k, stmt, loop, bounds);
}

void execute_while(Compiler& k, const ast::Stmt& stmt, const ast::While& loop) {
  check_else(k, loop.otherwise);
  CarriedVariables carried(k, stmt, false);
  const ir::OpId id = emit_loop(k, std::nullopt, {}, false, stmt.span, [&](ir::OpId /*own*/) {
    ir::Branch test{join_alternatives(k, evaluate(k.cx, *loop.test)).op,
                    emit_block(k, [&] { execute(k.cx, loop.body); }),
                    emit_block(k, [&] { emit_op(k, ir::Exit{ir::Exit::Kind::Break}, {}, {}); })};
    emit_op(k, std::move(test), {}, stmt.span);
  });
  carried.finish(id, "");
}

} // namespace kernlint::triton
