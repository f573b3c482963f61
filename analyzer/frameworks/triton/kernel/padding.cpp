// Follows what the lanes that a mask turns off hold, up to a reduction.
#include "analyzer/analyses/symbolic/formula.h"
#include "analyzer/frameworks/triton/kernel/compiler.h"

#include <cmath>

namespace kernlint::triton {
namespace {

using ast::BinaryOp;

/// What one operand holds in the lanes that one bound turns off.
struct Lanes {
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
};
using Kind = Lanes::Kind;

std::optional<double> constant_of(Compiler& k, Value value) {
  const auto* number = value.as<Number>();
  if (number && number->real)
    return number->real;
  const auto whole = value ? as_tile(k, value).index.constant() : std::nullopt;
  return whole ? std::optional(static_cast<double>(*whole)) : std::nullopt;
}

Lanes lanes_of(Compiler& k, Value operand, const Literal& bound) {
  const Tile* tile = tile_in(operand);
  if (const auto constant = constant_of(k, operand))
    return {Kind::Constant, *constant};
  if (!tile)
    return {operand.as<Number>() || operand.as<Unknown>() ? Kind::Uniform : Kind::Unknown};
  const auto own = std::ranges::find(tile->padding, bound, &Padding::bound);
  if (own != tile->padding.end())
    return {own->value ? Kind::Constant : Kind::NonZero, own->value.value_or(0)};
  if (llvm::is_contained(tile->mask.literals, bound))
    return {Kind::Constant, 0};
  const auto limit = limit_of(k, bound.value);
  const bool is_uniform = limit && tile->shape &&
                          (limit->lane >= tile->shape->size() || limit->tile(*tile->shape) == 1);
  return {is_uniform ? Kind::Uniform : Kind::Unknown};
}

Lanes combine(BinaryOp op, Lanes left, Lanes right) {
  const bool adds = op == BinaryOp::Add || op == BinaryOp::Subtract;
  if (!adds && op != BinaryOp::Multiply && op != BinaryOp::Divide)
    return {};
  if (left.kind == Kind::Constant && right.kind == Kind::Constant) {
    const double value = op == BinaryOp::Add        ? left.value + right.value
                         : op == BinaryOp::Subtract ? left.value - right.value
                         : op == BinaryOp::Multiply ? left.value * right.value
                                                    : left.value / right.value;
    return {std::isnan(value) ? Kind::Unknown : Kind::Constant, value};
  }
  if (!adds && (left.is(0) || (right.is(0) && op == BinaryOp::Multiply)))
    return {Kind::Constant, 0};
  if (left.kind == Kind::Unknown || right.kind == Kind::Unknown)
    return {};
  // A scale is taken to be positive.
  if (std::isinf(left.value) || std::isinf(right.value))
    return std::isinf(left.value) && right.kind == Kind::Uniform ? left : Lanes();
  // Two that are not 0 may cancel.
  return {!adds || left.is(0) || right.is(0) ? Kind::NonZero : Kind::Unknown};
}

bool can_be_padded(Compiler& k, const Limit& limit, const Shape& shape) {
  if (limit.lane >= shape.size())
    return false;
  const Size tile = refine(k.cx, limit.tile(shape));
  const Size extent = refine(k.cx, limit.extent);
  if (limit.index == k.lanes[limit.lane])
    return less_equal(tile, extent) != Truth::Yes &&
           (!tile.constant() || extent.constant() ||
            decide(k.cx, size_less(k.cx, extent, tile)) != Truth::No);
  return refine(k.cx, modulo(extent, tile)) != 0;
}

std::optional<Limit> find_limit(const Compiler& k, Size literal) {
  const Size index = terms_with(literal, [&](AtomId id) { return k.locals.contains(id); });
  const auto has_lane = [&](Size lane) { return mentions(index, lane); };
  const auto* lane = std::ranges::find_if(k.lanes, has_lane);
  if (std::ranges::count_if(k.lanes, has_lane) != 1 || mentions(index - *lane, *lane) ||
      std::ranges::any_of(index.terms(), [](auto& term) { return term.second < 0; }))
    return std::nullopt;
  return Limit{static_cast<std::size_t>(lane - k.lanes.begin()), index, index - literal};
}

} // namespace

std::optional<Limit> limit_of(const Compiler& k, Size literal) {
  const auto [entry, is_new] = k.limits.try_emplace(literal);
  if (is_new)
    entry->second = find_limit(k, literal);
  return entry->second;
}

std::vector<Padding> padding_for(Compiler& k, const Mask& mask, Value other, Span origin) {
  std::vector<Padding> padding;
  for (const Literal& bound : mask.literals) {
    const Lanes lanes = other ? lanes_of(k, other, bound) : Lanes{Kind::Constant, 0};
    if (lanes.kind == Kind::Constant && limit_of(k, bound.value))
      padding.push_back({bound, lanes.value, origin});
  }
  return padding;
}

std::vector<Padding> padding_after(Compiler& k, BinaryOp op, Value left, Value right, Span span) {
  std::vector<Padding> all;
  for (const Value operand : {left, right}) {
    for (const Padding& known :
         tile_in(operand) ? tile_in(operand)->padding : std::vector<Padding>()) {
      const Lanes lanes =
          combine(op, lanes_of(k, left, known.bound), lanes_of(k, right, known.bound));
      if (lanes.kind == Kind::Unknown || std::ranges::count(all, known.bound, &Padding::bound) > 0)
        continue;
      const auto value = lanes.kind == Kind::Constant ? std::optional(lanes.value) : std::nullopt;
      all.push_back({known.bound, value, known.value == 0 && value != 0 ? span : known.origin});
    }
  }
  return all;
}

std::vector<Padding> padding_after(std::string_view function, const Tile& operand, Span span) {
  std::vector<Padding> all;
  for (Padding padding :
       is_one_of(function, "+ - abs exp exp2") ? operand.padding : std::vector<Padding>()) {
    padding.is_raw = false;
    if (padding.value && function != "+")
      padding.value = function == "-"     ? -*padding.value
                      : function == "abs" ? std::abs(*padding.value)
                                          : std::exp(*padding.value);
    padding.origin = function.starts_with("exp") && padding.value == 1 ? span : padding.origin;
    all.push_back(padding);
  }
  return all;
}

bool check_reduction(Compiler& k, std::string_view function, const Tile& operand,
                     std::optional<std::size_t> axis, Span span) {
  const bool is_sum = function == "sum";
  if (!operand.shape || (!is_sum && !is_one_of(function, "max min argmax argmin")))
    return false;
  for (const Padding& padding : operand.padding) {
    const auto limit = limit_of(k, padding.bound.value);
    // Integers are mostly counts, for which 0 is as good a start as any.
    const bool is_harmful = is_sum ? padding.value != 0
                                   : padding.value == 0 && padding.is_raw &&
                                         (function.ends_with("min") || !operand.dtype.is_integer());
    if (!is_harmful || !limit || limit->lane != axis.value_or(limit->lane) ||
        !can_be_padded(k, *limit, *operand.shape))
      continue;
    const PaddedReduction fact{span, std::string(function), padding.origin, padding.value};
    const bool is_extreme = is_one_of(function, "max min");
    if (is_extreme)
      k.extremes.emplace_back(fact, k.cx.path);
    else
      k.report(span, fact);
    return is_extreme;
  }
  return false;
}

void spare_maximum(Compiler& k, const Tile& tile) {
  std::erase_if(k.extremes, [&](auto& one) {
    return one.first.span == tile.extreme && one.first.function == "max";
  });
}

void spare_compared(Compiler& k, ast::CompareOp op, const Tile& left, const Tile& right) {
  using ast::CompareOp;
  if (op == CompareOp::Equal || op == CompareOp::NotEqual)
    return;
  spare_maximum(k, left);
  spare_maximum(k, right);
  if (right.index == 0 && (op == CompareOp::GreaterEqual || op == CompareOp::Less))
    std::erase_if(k.extremes, [&](auto& one) { return one.first.span == left.extreme; });
}

} // namespace kernlint::triton
