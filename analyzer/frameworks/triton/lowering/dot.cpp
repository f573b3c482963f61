#include "analyzer/assumptions/triton.h"
#include "analyzer/frameworks/triton/lowering/intrinsics.h"

namespace kernlint::triton {
namespace {

Size inner_size(const Tile& a, const Tile& b) {
  return a.is_block()                     ? a.shape->back()
         : b.shape && b.shape->size() > 1 ? b.shape->rbegin()[1]
                                          : Size::unknown();
}

/// Only NVIDIA's GPUs set a least size.
std::int64_t least_inner_size(Compiler& k, DType dtype, Size inner, Span span) {
  if (dtype.bits == 64 || k.launch.is_for_amd || !may_be_for_nvidia(k.cx, span))
    return 1;
  if (dtype.bits == 8)
    return 32;
  if (dtype.bits == 16 || !is_less(k, inner, 16) || !k.allows(releases_since(3, 8), span))
    return 16;
  return dtype.is_known() ? 8 : 4;
}

std::optional<DotMisfit::Kind> misfit_of(Compiler& k, const Tile& a, const Tile& b,
                                         std::int64_t least) {
  const auto is_wrong_rank = [](const Tile& tile) { return tile.shape && tile.shape->size() < 2; };
  const auto is_unsupported = [](DType dtype) {
    return dtype.is_known() && !dtype.is_float() && (dtype.bits != 8 || dtype.is_bool());
  };
  if (is_wrong_rank(a) || is_wrong_rank(b) ||
      (a.shape && b.shape && a.shape->size() != b.shape->size()))
    return DotMisfit::Kind::Rank;
  if (a.shape && b.shape && differ(k, {a.shape->back()}, {b.shape->rbegin()[1]}))
    return DotMisfit::Kind::Inner;
  if (a.shape && b.shape && a.shape->size() == 3 && a.shape->front().constant() &&
      b.shape->front().constant() && a.shape->front() != b.shape->front())
    return DotMisfit::Kind::Batch;
  if (is_unsupported(a.dtype) || is_unsupported(b.dtype))
    return DotMisfit::Kind::Unsupported;
  if (a.dtype.is_known() && b.dtype.is_known() && a.dtype != b.dtype)
    return DotMisfit::Kind::Mixed;
  if (is_less(k, inner_size(a, b), least))
    return DotMisfit::Kind::Small;
  return std::nullopt;
}

/// Since 3.8, the default of `out_dtype` is the dtype of the accumulator.
DType asked_dtype(Compiler& k, Value given, DType input, const Tile* accumulator, Span span) {
  if (given && !given.as<None>())
    return given.as<ScalarType>() ? given.as<ScalarType>()->dtype : DType();
  constexpr DType half{DType::Kind::Float, 16};
  const bool is_half = accumulator && accumulator->dtype == half && input == half;
  return is_half && k.allows(releases_since(3, 8), span) ? accumulator->dtype : dtypes::float32;
}

} // namespace

Value intrinsics::dot(Compiler& k, const Call& call) {
  const Value left = call.argument(0, "input");
  const Value right = call.argument(1, "other");
  if (!left || !right)
    return {};
  // Releases before 2.0 could transpose an operand here.
  if ((call.keyword("trans_a") || call.keyword("trans_b")) &&
      rely_on(assumptions::code_for_another_release, call.span))
    return emit_opaque(k, "dot", {left, right}, call.span);
  const Tile a = as_tile(k, left);
  const Tile b = as_tile(k, right);
  const DType element = a.dtype.is_known() ? a.dtype : b.dtype;
  const Value sum = call.argument(2, "acc");
  const Value given = call.argument(6, "out_dtype");
  const DType asked = asked_dtype(k, given, element, tile_in(sum), call.span);
  Tile result{.is_run_time = true};
  ir::Apply product{ir::Apply::Function::Dot, "dot", {a.op, b.op}};
  const std::int64_t least = least_inner_size(k, a.dtype, inner_size(a, b), call.span);
  const auto reject = [&](DotMisfit::Kind kind, Type first, Type second) {
    k.reject(call.span, DotMisfit{kind, call.span, std::move(first), std::move(second), least});
    return emit_opaque(k, "dot", {left, right}, call.span);
  };
  if (const auto misfit = misfit_of(k, a, b, least))
    return reject(*misfit, a.type(left.origin), b.type(right.origin));
  if (asked.kind == DType::Kind::BFloat)
    return reject(DotMisfit::Kind::Result, {asked, Shape(), false, given.origin}, {});
  if (a.shape && b.shape) {
    Shape shape = *a.shape;
    shape.back() = b.shape->back();
    result.shape = shape_of(k, std::move(shape));
  }
  result.dtype = element.is_integer()                       ? dtypes::int32
                 : element.bits == 64                       ? element
                 : element == DType{DType::Kind::Float, 16} ? asked
                 : element.is_known()                       ? dtypes::float32
                                                            : DType();
  if (const Tile* start = tile_in(sum)) {
    const bool is_other_dtype = result.dtype == asked && asked.is_known() &&
                                start->dtype.is_known() && start->dtype != asked;
    if (is_other_dtype || (start->shape && result.shape && differ(k, *start->shape, *result.shape)))
      return reject(DotMisfit::Kind::Accumulator, start->type(sum.origin), result.type({}));
    product.operands.push_back(start->op);
    result.dtype = result.dtype.is_known() ? result.dtype : start->dtype;
  }
  return emit(k, std::move(product), result, call.span);
}

} // namespace kernlint::triton
