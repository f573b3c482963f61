#include "analyzer/frameworks/triton/lowering/tile.h"

#include "analyzer/models/models.h"

#include <llvm/ADT/STLExtras.h>

namespace kernlint::triton {
namespace {

bool is_half(DType dtype) { return dtype.is_float() && dtype.bits == 16; }

DType of_integers(DType left, DType right) {
  if (left.is_bool() || right.is_bool())
    return left.is_bool() ? right : left;
  if (left.bits != right.bits)
    return left.bits > right.bits ? left : right;
  return left.kind == DType::Kind::Unsigned ? left : right;
}

} // namespace

Tile type_of_constant(python::Context& cx, python::Value value) {
  using namespace python;
  Tile tile{.shape = &scalar_shape};
  if (value.as<Bool>()) {
    tile.dtype = dtypes::boolean.weakened();
  } else if (value.as<Number>() && value.as<Number>()->dtype.is_float()) {
    tile.dtype = dtypes::float32.weakened();
  } else {
    tile.constant = refine(cx, size_if_integer(cx, value));
    const std::int64_t constant = tile.constant.constant().value_or(0);
    if (is_integer(cx, value) && constant == static_cast<std::int32_t>(constant))
      tile.dtype = dtypes::int32.weakened();
  }
  return tile;
}

bool is_computed(python::Value value) {
  return value.as<python::Unknown>() && !value.as<python::Unknown>()->operands.empty();
}

DType promoted(DType left, DType right, bool divides) {
  if (left.weak && !right.weak)
    std::swap(left, right);
  if (left.kind == DType::Kind::Symbol)
    return !divides && (left == right || (right.weak && !right.is_float())) ? left : DType();
  if (!left.is_known() || !right.is_known())
    return {};
  if (right.weak && right.category() <= left.category())
    right = left;
  left = left.strong();
  right = right.strong();
  if (!left.is_float() && !right.is_float())
    return of_integers(left, right);
  if (!left.is_float() || (right.is_float() && right.bits > left.bits))
    std::swap(left, right);
  if (left.bits > 16)
    return left;
  if (!is_half(left))
    return {};
  const bool has_float16 = left.kind == DType::Kind::Float || (is_half(right) && right != left);
  return divides || (!has_float16 && right != left) ? dtypes::float32
         : has_float16                              ? DType{DType::Kind::Float, 16}
                                                    : left;
}

} // namespace kernlint::triton
