#include "analyzer/frameworks/triton/lowering/intrinsics.h"
#include "analyzer/python/evaluator/values/containers.h"
#include "analyzer/support/overloaded.h"

#include <llvm/Support/SaveAndRestore.h>

#include <numeric>

namespace kernlint::triton {
namespace {

using ast::BinaryOp;

Value subscript_tile(Compiler& k, Value object, Value index, Span span) {
  const Tile& tile = *tile_in(object);
  const auto* several = index.as<Tuple>();
  std::vector<int> order(tile.shape ? tile.shape->size() : 0);
  std::iota(order.begin(), order.end(), 0);
  std::size_t axis = 0;
  for (const Value entry : several ? several->items : Values{index}) {
    const auto* slice = entry.as<Slice>();
    const bool is_whole =
        slice && slice->start.as<None>() && slice->stop.as<None>() && slice->step.as<None>();
    const bool is_wrong =
        slice ? !is_whole : entry.as<Number>() || (tile_in(entry) && tile_in(entry)->is_run_time);
    if (is_wrong && (tile.is_block() || tile.is_pointer) && tile.is_run_time)
      return unsupported(
          k, {tile.is_scalar() ? Construct::PointerSubscript : Construct::TileSubscript, span});
    if (!tile.shape || (!is_whole && !entry.as<None>()) ||
        (entry.as<None>() && axis > order.size()))
      return emit_opaque(k, "subscript", {object, entry}, span);
    if (entry.as<None>())
      order.insert(order.begin() + static_cast<std::ptrdiff_t>(axis), -1);
    ++axis;
  }
  return with_axes(k, tile, std::move(order), span);
}

Value evaluate_subscript(Compiler& k, const ast::Subscript& node, Span span) {
  const Value object = evaluate(k.cx, *node.object);
  return each_of(k, {object, evaluate(k.cx, *node.index)}, span, [&](const Values& pair) {
    if (tile_in(pair[0]))
      return subscript_tile(k, pair[0], pair[1], span);
    Value item;
    need_numbers(k, pair[1]);
    if (is_static(k, pair[1]))
      keeping_path(k.cx, [&] { item = subscript(k.cx, pair[0], pair[1], span); });
    return !item                   ? emit_opaque(k, "subscript", pair, span)
           : is_static(k, pair[0]) ? as_static(k, item)
                                   : item;
  });
}

/// A constexpr that decides it keeps the rest from being compiled.
Value evaluate_logical(Compiler& k, const ast::Logical& node, std::size_t position, Span span) {
  Context& cx = k.cx;
  const Value first = evaluate(cx, *node.operands[position]);
  if (position + 1 == node.operands.size())
    return first;
  const auto rest = [&] { return evaluate_logical(k, node, position + 1, span); };
  if (is_static(k, first)) {
    const auto stop = [&] { return boolean(cx, !node.is_and, span); };
    const Condition holds = is_true(cx, first);
    const Value all = settle(
        k, node.is_and ? fork(cx, holds, {}, rest, stop) : fork(cx, holds, {}, stop, rest), span);
    return all.as<Bool>() && !node.is_and && !first.as<Bool>()
               ? as_static(k, fork(
                                  cx, holds, {}, [&] { return first; }, [&] { return all; }))
               : all;
  }
  const llvm::SaveAndRestore tests(
      k.unstaged_tests, k.unstaged_tests + (tile_in(first) && tile_in(first)->is_run_time ? 0 : 1));
  return each_of(k, {first, rest()}, span, [&](const Values& pair) {
    if (!is_static(k, pair[1]))
      return apply_binary(k, node.is_and ? BinaryOp::BitAnd : BinaryOp::BitOr, pair[0], pair[1],
                          span);
    const auto same = [&] { return pair[0]; };
    const auto other = [&] { return pair[1]; };
    return node.is_and ? fork(cx, is_true(cx, pair[1]), {}, same, other)
                       : fork(cx, is_true(cx, pair[1]), {}, other, same);
  });
}

Value evaluate_comparison(Compiler& k, const ast::Comparison& node, Span span) {
  if (node.steps.size() > 1 && !k.allows(releases_since(3, 9), span))
    return unsupported(k, {Construct::ChainedComparison, span});
  Value left = evaluate(k.cx, *node.first);
  Value all;
  for (const ast::Comparison::Step& step : node.steps) {
    if (step.op >= ast::CompareOp::In)
      return unsupported(k, {Construct::In, span});
    const Value right = evaluate(k.cx, *step.operand);
    const Value holds = apply_comparison(k, step.op, std::exchange(left, right), right, span);
    all = all ? apply_binary(k, BinaryOp::BitAnd, all, holds, span) : holds;
  }
  return all;
}

} // namespace

Value Compiler::take_expression(const ast::Expr& expr) {
  Compiler& k = *this;
  const Span span = expr.span;
  const auto of = [&](const ast::Expr* part) { return evaluate(cx, *part); };
  const auto visitor = Overloaded{
      [&](const ast::Name& node) { return evaluate_name(k, node.id, span); },
      [&](const ast::Attribute& node) {
        return evaluate_attribute(k, of(node.object), node.name, span);
      },
      [&](const ast::Subscript& node) { return evaluate_subscript(k, node, span); },
      [&](const ast::Call& node) { return triton::evaluate_call(k, node, span); },
      [&](const ast::Unary& node) { return apply_unary(k, node.op, of(node.operand), span); },
      [&](const ast::Arithmetic& node) {
        Value result = of(node.first);
        for (const ast::Arithmetic::Step& step : node.steps)
          result =
              apply_binary(k, step.op, result, of(step.operand), {span.file, span.begin, step.end});
        return result;
      },
      [&](const ast::Logical& node) { return evaluate_logical(k, node, 0, span); },
      [&](const ast::Comparison& node) { return evaluate_comparison(k, node, span); },
      [&](const ast::Conditional& node) { return evaluate_conditional(k, node, span); },
      [&](const ast::Lambda&) { return unsupported(k, {Construct::Lambda, span}); },
      [&](const ast::DictDisplay&) { return unsupported(k, {Construct::Dict, span}); },
      [&](const ast::Walrus& node) {
        assign_to(k, *node.target, of(node.value));
        return anything(k, span);
      },
      [&](const ast::Comprehension& node) {
        const bool is_plain = node.kind == ast::Collection::List && node.clauses.size() == 1 &&
                              is_sequence(of(node.clauses.front().iterable));
        return is_plain ? Value() : anything(k, span);
      },
      [&](const ast::Display& node) {
        return node.kind == ast::Collection::Set ? unsupported(k, {Construct::Set, span}) : Value();
      },
      [](const auto&) { return Value(); }};
  const Value value = std::visit(visitor, expr.node);
  const Value settled = value ? settle(k, value, span) : value;
  k.result.spent = graver(k.result.spent, spent_budget());
  return settled;
}

} // namespace kernlint::triton
