#include "analyzer/analyses/tiles/values.h"

#include "analyzer/analyses/symbolic/formula.h"
#include "analyzer/analyses/symbolic/terms.h"
#include "analyzer/domain/interval.h"
#include "analyzer/ir/walk.h"

namespace kernlint::analyses {
namespace {

using namespace ir;

/// Division truncates, so it is a polynomial's only where the dividend is not negative. Sizes and
/// ids are taken not to be, but a difference may be.
bool may_be_negative(Size size) {
  return size.is_unknown() || size.constant().value_or(0) < 0 ||
         (!size.constant() && !is_at_least(range_of(size), 0) &&
          std::ranges::any_of(size.terms(), [](auto& term) { return term.second < 0; }));
}

/// `(i - n) * stride` has the sign of `i - n`, if the stride is positive.
Size without_stride(const TileValues& values, Size difference) {
  if (difference.is_unknown() || difference.terms().size() < 2 || difference.offset() != 0)
    return difference;
  for (const AtomId id : difference.terms().front().first) {
    const Atom& atom = values.sizes.atom(id);
    if (atom.kind != Atom::Kind::Symbol || values.is_local(id) || !is_at_least(atom.range, 0))
      continue;
    if (const auto [quotient, rest] = divide_terms(difference, values.sizes.size_of(id)); rest == 0)
      return quotient;
  }
  return difference;
}

/// The `c` of `where(c, 1, 0)`.
std::optional<OpId> condition_as_number(const Body& body, OpId id) {
  const auto is_constant = [&](OpId one, std::int64_t constant) {
    while (body[one].as<Broadcast>())
      one = body[one].as<Broadcast>()->value;
    return body[one].as<Integer>() && body[one].as<Integer>()->value == constant;
  };
  const auto* select = body[id].as<Select>();
  return select && is_constant(select->operands[1], 1) && is_constant(select->operands[2], 0)
             ? std::optional(select->operands.front())
             : std::nullopt;
}

/// The operands that its index and its mask are computed from.
void for_each_needed(const TileFlow& flow, OpId id, llvm::function_ref<void(OpId)> visit) {
  const Operation& operation = flow.body[id];
  if (operation.type.is_inexact())
    return;
  if (const auto* join = operation.as<Join>())
    return static_cast<void>(std::ranges::for_each(std::span(join->operands).first(2), visit));
  if (const std::optional<OpId> condition = condition_as_number(flow.body, id))
    return visit(*condition);
  if (operation.as<Compute>() || operation.as<Broadcast>() || operation.as<Rearrange>() ||
      operation.as<Carried>() || operation.as<Loop>() || operation.as<BlockPointer>() ||
      operation.as<Advance>())
    for_each_operand(operation, visit);
}

} // namespace

Size TileValues::new_local(Local kind, OpId at, Interval range) {
  const Size symbol = sizes.symbol("?", range);
  locals_[*symbol.atom()] = kind;
  origins_[*symbol.atom()] = at;
  return symbol;
}

// A chain of operands may be thousands long, so this keeps its own stack.
const TileValues::Value& TileValues::value(OpId id) {
  const auto is_computed = [&](OpId one) { return values_[ir::index_of(one)] != nullptr; };
  if (is_computed(id))
    return *values_[ir::index_of(id)];
  for (llvm::SmallVector<OpId, 32> pending{id}; !pending.empty();) {
    const OpId last = pending.back();
    const std::size_t waiting = pending.size();
    for_each_needed(flow, last, [&](OpId operand) {
      if (!is_computed(operand))
        pending.push_back(operand);
    });
    if (pending.size() > waiting)
      continue;
    if (!is_computed(last))
      values_[ir::index_of(last)] = &storage_.emplace_back(evaluate(last));
    pending.pop_back();
  }
  return *values_[ir::index_of(id)];
}

Size TileValues::number(OpId id) {
  const Size index = value(id).index;
  if (!index.is_unknown())
    return index;
  return new_local(flow.is_from_load[ir::index_of(id)] ? Local::Loaded : Local::Opaque, id);
}

Size TileValues::arithmetic(Operator op, OpId left, OpId right) {
  if (op == Operator::Min || op == Operator::Max)
    return (op == Operator::Min ? min : max)(value(left).index, value(right).index);
  if (op == Operator::CeilDivide)
    return ceil_divide(number(left), number(right));
  if (value(left).index.is_unknown() && value(right).index.is_unknown())
    return Size::unknown();
  const Size a = number(left);
  const Size b = number(right);
  const std::int64_t shift = b.constant().value_or(-1);
  const Size power = shift >= 0 && shift < 62 ? Size(std::int64_t{1} << shift) : Size::unknown();
  switch (op) {
  case Operator::Add: return a + b;
  case Operator::Subtract: return a - b;
  case Operator::Multiply: return a * b;
  case Operator::TruncateDivide: return may_be_negative(a) ? Size::unknown() : floor_divide(a, b);
  case Operator::TruncateModulo: return may_be_negative(a) ? Size::unknown() : modulo(a, b);
  case Operator::ShiftLeft: return a * power;
  case Operator::ShiftRight: return floor_divide(a, power);
  default: return Size::unknown();
  }
}

Mask TileValues::comparison(OpId id, const Compute& node) {
  const OpId left = node.operands.front();
  const OpId right = node.operands.back();
  if (body[right].type.is_inexact() || value(left).index.is_unknown() ||
      node.op == Operator::NotEqual)
    return {};
  const Size difference = without_stride(*this, value(left).index - number(right));
  if (difference.is_unknown())
    return {};
  const bool is_below = node.op == Operator::Less || node.op == Operator::LessEqual;
  const Size slack = node.op == Operator::Less || node.op == Operator::Greater ? 0 : 1;
  Mask mask{{{(is_below ? difference : 0 - difference) - slack, body[id].span, slack == 1}}, true};
  // A loaded tile has one symbol for all its lanes, though it may turn any of them off.
  mask.is_exact = std::ranges::none_of(symbols_of(difference), [&](AtomId symbol) {
    return is_loaded(symbol) && body[origins_.lookup(symbol)].shape != ShapeId::Scalar;
  });
  if (node.op == Operator::Equal)
    mask.literals.push_back({difference - 1, body[id].span, true});
  return mask;
}

TileValues::Value TileValues::evaluate(OpId id, const Compute& node) {
  const DType type = body[id].type;
  const Value& first = value(node.operands.front());
  if (ir::is_comparison(node.op))
    return {.mask = comparison(id, node)};
  switch (node.op) {
  case Operator::Negate: return {0 - first.index};
  case Operator::Invert:
  case Operator::Not: return {.mask = first.mask.negated()};
  case Operator::Cast:
    return {type.is_known() && type.bits < 32 ? Size::unknown() : first.index,
            type.is_bool() ? first.mask : Mask()};
  case Operator::BitAnd: {
    Value both{.mask = first.mask};
    both.mask.add(value(node.operands.back()).mask);
    return both;
  }
  default: return {arithmetic(node.op, node.operands.front(), node.operands.back())};
  }
}

TileValues::Value TileValues::join(OpId id, const Value& left, const Value& right) {
  Value joined = left;
  joined.mask.is_exact &= right.mask.is_exact && left.mask.literals == right.mask.literals;
  std::erase_if(joined.mask.literals,
                [&](const Literal& one) { return !llvm::is_contained(right.mask.literals, one); });
  const Size difference = right.index - left.index;
  if (difference.is_unknown() || difference == 0) {
    joined.index = left.index + difference;
    return joined;
  }
  // Variants are joined anew at each use of a variable, and each such join is the same choice.
  const auto [entry, is_new] = choices_.try_emplace({left.index, right.index});
  const bool is_loaded_scalar =
      body[id].shape == ShapeId::Scalar &&
      terms_with(difference, [&](AtomId one) { return is_loaded(one); }) != 0;
  if (is_new || body[id].as<Join>()->operands.size() > 2)
    entry->second = is_loaded_scalar ? choice_of_loaded(id, left.index, right.index)
                                     : left.index + (difference * new_local(Local::Opaque, id));
  joined.index = entry->second;
  return joined;
}

/// A start or a length that is loaded under a flag, and computed otherwise, gets one symbol, as if
/// it were always loaded. The terms and the factors that both values have stay outside it.
Size TileValues::choice_of_loaded(OpId id, Size left, Size right) {
  Terms shared;
  std::ranges::copy_if(left.terms(), std::back_inserter(shared), [&](const Summand& term) {
    return llvm::is_contained(right.terms(), term);
  });
  const Size common = sizes.intern(std::move(shared));
  left = left - common;
  right = right - common;
  Size factor = 1;
  for (const AtomId atom : Monomial((left.constant() ? right : left).terms().front().first)) {
    const Size unit = sizes.size_of(atom);
    if (local_part(unit) == 0 && divide_terms(left, unit).rest == 0 &&
        divide_terms(right, unit).rest == 0) {
      factor = factor * unit;
      left = divide_terms(left, unit).quotient;
      right = divide_terms(right, unit).quotient;
    }
  }
  const bool is_followed =
      terms_with(left - right, [&](AtomId one) { return is_opaque(one) && !is_loaded(one); }) == 0;
  const Size symbol = new_local(is_followed ? Local::Loaded : Local::Opaque, id);
  alternatives_[*symbol.atom()] = {left, right};
  return common + (factor * symbol);
}

Shape TileValues::alternatives_of(AtomId symbol) const {
  const auto known = alternatives_.find(symbol);
  if (known == alternatives_.end())
    return {sizes.size_of(symbol)};
  Shape all;
  for (const Size one : known->second)
    llvm::append_range(all, one.atom() ? alternatives_of(*one.atom()) : Shape{one});
  return all;
}

Size TileValues::rearranged(Size size, const Rearrange& node) {
  const Shape* old = body.shape_of(node.value);
  if (size.is_unknown() || !old ||
      exceeds(std::max(node.order.size(), old->size()) > max_tile_rank, Budget::ExpressionSize))
    return Size::unknown();
  return substitute(size, [&](AtomId id) -> std::optional<Size> {
    for (const auto& [axis, from] : llvm::enumerate(node.order)) {
      const std::size_t lane = node.order.size() - 1 - axis;
      const std::size_t old_lane = old->size() - 1 - static_cast<std::size_t>(from);
      if (from >= 0 && old_lane != lane && flow.lanes[old_lane].atom() == id)
        return flow.lanes[lane];
    }
    return std::nullopt;
  });
}

/// Of a `BlockPointer` or an `Advance`.
Size TileValues::block_address(OpId id) {
  const auto made = flow.block_pointers.find(id);
  const BlockPointer* pointer =
      made == flow.block_pointers.end() ? nullptr : body[made->second].as<BlockPointer>();
  const auto* advance = body[id].as<Advance>();
  if (!pointer || pointer->rank() == 0 || pointer->rank() > max_tile_rank ||
      (advance && advance->operands.size() != pointer->rank() + 1))
    return Size::unknown();
  Size address = value(advance ? advance->operands.front() : pointer->operands.front()).index;
  for (std::size_t axis = 0; axis < pointer->rank(); ++axis) {
    const Size position =
        advance ? number(advance->operands[axis + 1])
                : number(pointer->offset(axis)) + flow.lanes[pointer->rank() - 1 - axis];
    address = address + (position * number(pointer->stride(axis)));
  }
  return address;
}

TileValues::Value TileValues::evaluate(OpId id) {
  const Operation& operation = body[id];
  if (operation.type.is_inexact())
    return {};
  if (const auto* compute = operation.as<Compute>())
    return evaluate(id, *compute);
  if (const auto* integer = operation.as<Integer>())
    return operation.type.is_bool() ? Value{.mask = {{}, integer->value == 1}}
                                    : Value{bind(integer->value)};
  if (const auto* argument = operation.as<Argument>())
    return {bind(argument->value)};
  if (operation.as<Lanes>()) {
    const Size count = shape_of(id).value_or(Shape{Size::unknown()}).front();
    return {count.is_unknown() ? count : count == 1 ? 0 : flow.lanes.front()};
  }
  if (const auto* broadcast = operation.as<Broadcast>())
    return value(broadcast->value);
  if (const auto* rearrange = operation.as<Rearrange>()) {
    Value moved = value(rearrange->value);
    moved.index = rearranged(moved.index, *rearrange);
    for (Literal& literal : moved.mask.literals)
      literal.value = rearranged(literal.value, *rearrange);
    return moved;
  }
  if (const std::optional<OpId> condition = condition_as_number(body, id))
    return {.mask = value(*condition).mask};
  if (const auto* either = operation.as<Join>())
    return join(id, value(either->operands[0]), value(either->operands[1]));
  if (const auto* carried = operation.as<Carried>();
      carried && !value(carried->value).index.is_unknown()) {
    const Size gain = new_local(Local::Opaque, id);
    gains_[*gain.atom()] = {id};
    return {value(carried->value).index + gain};
  }
  if (const auto* loop = operation.as<Loop>(); loop && loop->range) {
    const Size start = number(loop->range->start);
    const Size step = number(loop->range->step);
    const Size length = number(loop->range->stop) - start;
    const Size iteration = loop->range->counter.is_unknown()
                               ? new_local(Local::Known, id, {.low = 0})
                               : loop->range->counter;
    iterations_[id] = {iteration, step.constant().value_or(1) < 0
                                      ? ceil_divide(0 - length, 0 - step)
                                      : ceil_divide(length, step)};
    return {start + (iteration * step)};
  }
  if (operation.as<BlockPointer>() || operation.as<Advance>())
    return {block_address(id)};
  if (access_of(operation) && operation.shape == ShapeId::Scalar)
    return {new_local(Local::Loaded, id, range_of_type(operation.type))};
  return {};
}

} // namespace kernlint::analyses
