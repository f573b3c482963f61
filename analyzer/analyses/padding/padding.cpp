#include "analyzer/analyses/padding/padding.h"

#include <llvm/Support/SaveAndRestore.h>

#include <cmath>

namespace kernlint::analyses {

using ir::Operator;

/// What one operand holds in the lanes that one bound turns off.
struct Paddings::Lanes {
  enum class Kind : std::uint8_t {
    Unknown,
    Constant,
    NonZero,
    /// A run-time value that is the same all along the axis, such as a mean.
    Uniform,
  };
  Kind kind = Kind::Unknown;
  double value = 0;

  bool is(double number) const { return kind == Kind::Constant && value == number; }
  /// Infinity, or a number such as `-1e9` that is written in its place.
  bool is_huge() const { return std::abs(value) >= 1e4; }

  static Lanes combine(Operator op, Lanes left, Lanes right) {
    const bool adds = op == Operator::Add || op == Operator::Subtract;
    if (!adds && op != Operator::Multiply && op != Operator::Divide)
      return {};
    if (left.kind == Kind::Constant && right.kind == Kind::Constant) {
      const double value = op == Operator::Add        ? left.value + right.value
                           : op == Operator::Subtract ? left.value - right.value
                           : op == Operator::Multiply ? left.value * right.value
                                                      : left.value / right.value;
      return {std::isnan(value) ? Kind::Unknown : Kind::Constant, value};
    }
    if (!adds && (left.is(0) || (right.is(0) && op == Operator::Multiply)))
      return {Kind::Constant, 0};
    if (left.kind == Kind::Unknown || right.kind == Kind::Unknown)
      return {};
    // A scale is taken to be positive.
    if (left.is_huge() || right.is_huge())
      return left.is_huge() && right.kind == Kind::Uniform ? left : Lanes();
    // Two that are not 0 may cancel.
    return {!adds || left.is(0) || right.is(0) ? Kind::NonZero : Kind::Unknown};
  }
};

std::optional<double> constant_of(TileValues& values, ir::OpId id) {
  if (const auto* real = values.body[id].as<ir::Real>())
    return real->value;
  const auto whole = values.index_of(id).constant();
  return whole ? std::optional(static_cast<double>(*whole)) : std::nullopt;
}

Paddings::Lanes Paddings::lanes_of(ir::OpId id, const Literal& bound) {
  using Kind = Lanes::Kind;
  if (const auto constant = constant_of(values_, id))
    return {Kind::Constant, *constant};
  const std::vector<Padding>& all = of(id);
  if (const auto own = std::ranges::find(all, bound, &Padding::bound); own != all.end())
    return {own->value ? Kind::Constant : Kind::NonZero, own->value.value_or(0)};
  if (llvm::is_contained(values_.mask_of(id).literals, bound))
    return {Kind::Constant, 0};
  const auto limit = values_.limit_of(bound.value);
  const auto shape = values_.shape_of(id);
  const bool is_uniform =
      limit && shape && (limit->lane >= shape->size() || limit->tile(*shape) == 1);
  return {is_uniform ? Kind::Uniform : Kind::Unknown};
}

/// The lanes that `mask` turns off hold `other`, or else 0.
std::vector<Padding> Paddings::masked(ir::OpId id, ir::OpId mask, std::optional<ir::OpId> other) {
  std::vector<Padding> all;
  for (const Literal& bound : values_.mask_of(mask).literals) {
    const Lanes lanes = other ? lanes_of(*other, bound) : Lanes{Lanes::Kind::Constant, 0};
    if (lanes.kind == Lanes::Kind::Constant && values_.limit_of(bound.value))
      all.push_back({bound, lanes.value, id, body_[id].as<ir::Load>() != nullptr});
  }
  return all;
}

std::vector<Padding> Paddings::combined(ir::OpId id, const ir::Compute& node) {
  std::vector<Padding> all;
  for (const ir::OpId operand : node.operands) {
    for (const Padding& known : of(operand)) {
      const Lanes lanes = Lanes::combine(node.op, lanes_of(node.operands.front(), known.bound),
                                         lanes_of(node.operands.back(), known.bound));
      if (lanes.kind == Lanes::Kind::Unknown ||
          std::ranges::count(all, known.bound, &Padding::bound) > 0)
        continue;
      const auto value =
          lanes.kind == Lanes::Kind::Constant ? std::optional(lanes.value) : std::nullopt;
      all.push_back({known.bound, value, known.value == 0 && value != 0 ? id : known.origin});
    }
  }
  return all;
}

/// Applies `function` to each known padding. One that is only known not to be 0 is taken to stay
/// so.
std::vector<Padding> Paddings::mapped(ir::OpId id, ir::OpId operand,
                                      llvm::function_ref<double(double)> function) {
  std::vector<Padding> all = of(operand);
  for (Padding& padding : all) {
    const bool was_zero = padding.value == 0;
    padding.is_raw = false;
    padding.value = padding.value ? std::optional(function(*padding.value)) : std::nullopt;
    padding.origin = was_zero && padding.value != 0 ? id : padding.origin;
  }
  return all;
}

/// A row of zeros in the first matrix, and a column of zeros in the second, is one in the product.
std::vector<Padding> Paddings::multiplied(const ir::Apply& product) {
  std::vector<Padding> all;
  for (const std::size_t side : {0, 1}) {
    for (Padding padding : of(product.operands[side])) {
      const std::optional<Limit> limit = values_.limit_of(padding.bound.value);
      padding.is_raw = false;
      if (padding.value == 0 && limit && limit->lane == 1 - side)
        all.push_back(padding);
    }
  }
  return all;
}

std::vector<Padding> Paddings::compute(ir::OpId id) {
  const ir::Operation& operation = body_[id];
  if (const auto* load = operation.as<ir::Load>(); load && load->access.tile->mask)
    return masked(id, *load->access.tile->mask, load->access.tile->padding);
  if (const auto* select = operation.as<ir::Select>())
    return masked(id, select->operands[0], select->operands[2]);
  if (const auto* broadcast = operation.as<ir::Broadcast>())
    return of(broadcast->value);
  if (const auto* rearrange = operation.as<ir::Rearrange>()) {
    std::vector<Padding> all = of(rearrange->value);
    for (Padding& padding : all)
      padding.bound.value = values_.rearranged(padding.bound.value, *rearrange);
    return all;
  }
  if (const auto* join = operation.as<ir::Join>()) {
    std::vector<Padding> common = of(join->operands[0]);
    std::erase_if(common, [&](const Padding& own) {
      return std::ranges::none_of(of(join->operands[1]), [&](const Padding& other) {
        return own.bound == other.bound && own.value == other.value && own.is_raw == other.is_raw;
      });
    });
    return common;
  }
  if (const auto* apply = operation.as<ir::Apply>();
      apply && apply->function <= ir::Apply::Function::Exp) {
    const bool is_abs = apply->function == ir::Apply::Function::Abs;
    return mapped(id, apply->operands.front(),
                  [&](double x) { return is_abs ? std::abs(x) : std::exp(x); });
  }
  if (const auto* apply = operation.as<ir::Apply>();
      apply && apply->function == ir::Apply::Function::Dot && apply->operands.size() == 2)
    return multiplied(*apply);
  const auto* node = operation.as<ir::Compute>();
  if (node && node->op == Operator::Negate)
    return mapped(id, node->operands.front(), [](double x) { return -x; });
  if (node && node->op == Operator::Cast) {
    std::vector<Padding> all = of(node->operands.front());
    // A mask that becomes a number is 0 where it was false.
    if (!operation.type.is_bool() && body_[node->operands.front()].type.is_bool())
      llvm::append_range(all, masked(id, node->operands.front(), std::nullopt));
    return all;
  }
  return node && node->op <= Operator::Divide ? combined(id, *node) : std::vector<Padding>();
}

const std::vector<Padding>& Paddings::of(ir::OpId id) {
  constexpr int max_depth = 1000;
  const auto [entry, is_new] = known_.try_emplace(id);
  const llvm::SaveAndRestore depth(depth_, depth_ + 1);
  if (is_new && body_[id].shape != ir::ShapeId::Scalar &&
      !exceeds(depth_ > max_depth, Budget::ExpressionSize))
    entry->second = compute(id);
  return entry->second;
}

} // namespace kernlint::analyses
