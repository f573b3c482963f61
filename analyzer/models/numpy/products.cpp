// Products of matrices and tensors, and linear algebra.
#include "analyzer/models/models.h"
#include "analyzer/support/text.h"

#include <llvm/ADT/StringExtras.h>

#include <algorithm>

namespace kernlint::python {
namespace {

Value product_of(Context& cx, const Call& call, const Values& operands,
                 std::optional<Shape> shape) {
  const Backend backend = backend_of(cx, call);
  DType dtype = operands.empty() ? DType() : operand_of(cx, operands.front()).dtype;
  for (const Value operand : operands)
    dtype = promote(cx, ast::BinaryOp::Multiply, {dtype, backend, true}, operand_of(cx, operand));
  // `lax` does not promote its operands, and takes the result's dtype by position too.
  const bool is_unclear =
      dtype.weak ||
      (call.name.starts_with("jax.lax.") &&
       (call.positional.size() > 3 || operands.empty() ||
        operand_of(cx, operands.front()).dtype != operand_of(cx, operands.back()).dtype));
  dtype = dtype_or(cx, call, call.keyword("preferred_element_type"), is_unclear ? DType() : dtype);
  return make_array(cx, {dtype, std::move(shape), nullptr, backend}, call.span);
}

void refuse_product(Context& cx, const Call& call, Value left, Value right) {
  refuse(cx, {Misfit::Kind::Product,
              call.span,
              {*array_type(cx, left).shape, left.origin},
              {*array_type(cx, right).shape, right.origin}});
}

/// Sums over the pairs of `summed` axes. The result has the `batch` axes, then the other axes of
/// each operand.
std::optional<Shape> contract(Context& cx, const Call& call, const std::vector<AxisPair>& summed,
                              const std::vector<AxisPair>& batch) {
  const Shape left = *array_type(cx, call.argument(0)).shape;
  const Shape right = *array_type(cx, call.argument(1)).shape;
  Shape shape;
  std::set<std::size_t> of_left;
  std::set<std::size_t> of_right;
  for (const auto* pairs : {&batch, &summed}) {
    for (const AxisPair axes : *pairs) {
      if (equal(left[axes.left], right[axes.right]) == Truth::No) {
        refuse_product(cx, call, call.argument(0), call.argument(1));
        return std::nullopt;
      }
      of_left.insert(axes.left);
      of_right.insert(axes.right);
      if (pairs == &batch)
        shape.push_back(left[axes.left]);
    }
  }
  for (std::size_t axis = 0; axis < left.size() + right.size(); ++axis) {
    if (axis < left.size() ? !of_left.contains(axis) : !of_right.contains(axis - left.size()))
      shape.push_back(axis < left.size() ? left[axis] : right[axis - left.size()]);
  }
  return shape;
}

Value dot(Context& cx, const Call& call) {
  if (call.positional.size() != 2)
    return {};
  const auto left = array_type(cx, call.argument(0)).shape;
  const auto right = array_type(cx, call.argument(1)).shape;
  std::optional<Shape> shape;
  if (call.name.ends_with("matmul"))
    shape = array_type(cx, matrix_product(cx, call.argument(0), call.argument(1), call.span)).shape;
  else if (left && right && !call.keyword("dimension_numbers"))
    shape = left->empty() || right->empty()
                ? contract(cx, call, {}, {})
                : contract(cx, call, {contracted_axes(*left, *right)}, {});
  return product_of(cx, call, call.positional, std::move(shape));
}

/// Two lists of axes, such as `((1,), (0,))`.
std::optional<std::vector<AxisPair>> paired_axes(Context& cx, Value lists, const Shape& left,
                                                 const Shape& right) {
  const Values both = known_items(cx, lists).value_or(Values());
  const auto first = both.size() == 2 ? axes_argument(cx, both[0]) : std::nullopt;
  const auto second = first ? axes_argument(cx, both[1]) : std::nullopt;
  if (!second || first->size() != second->size())
    return std::nullopt;
  std::vector<AxisPair> pairs;
  for (std::size_t i = 0; i < first->size(); ++i) {
    const auto a = normalize_axis((*first)[i], left.size());
    const auto b = normalize_axis((*second)[i], right.size());
    if (!a || !b)
      return std::nullopt;
    pairs.push_back({*a, *b});
  }
  return pairs;
}

Value dot_general(Context& cx, const Call& call) {
  if (call.positional.size() < 2)
    return {};
  const auto left = array_type(cx, call.argument(0)).shape;
  const auto right = array_type(cx, call.argument(1)).shape;
  const Values numbers = known_items(cx, call.argument(2, "dimension_numbers")).value_or(Values());
  const auto summed = left && right && numbers.size() == 2
                          ? paired_axes(cx, numbers[0], *left, *right)
                          : std::nullopt;
  const auto batch = summed ? paired_axes(cx, numbers[1], *left, *right) : std::nullopt;
  return product_of(cx, call, {call.argument(0), call.argument(1)},
                    batch ? contract(cx, call, *summed, *batch) : std::nullopt);
}

/// The shape that subscripts such as `ij,jk->ik` give. An extent of 1 stretches.
std::optional<Shape> einsum_shape(Context& cx, const Call& call, std::string subscripts,
                                  const Values& operands) {
  std::erase(subscripts, ' ');
  const auto [inputs, output] = llvm::StringRef(subscripts).split("->");
  if (subscripts.find('.') != std::string::npos || subscripts.find("->") == std::string::npos ||
      inputs.count(',') + 1 != operands.size())
    return std::nullopt;
  std::map<char, std::pair<Size, Value>> extents;
  auto next = operands.begin();
  for (const llvm::StringRef letters : llvm::split(inputs, ',')) {
    const Value operand = next == operands.end() ? Value() : *next++;
    const auto shape = array_type(cx, operand).shape;
    if (shape && shape->size() != letters.size()) {
      refuse(cx,
             {Misfit::Kind::Indices, call.span, {*shape, operand.origin}, {}, std::ssize(letters)});
      return std::nullopt;
    }
    for (std::size_t axis = 0; axis < letters.size(); ++axis) {
      const Size extent = shape ? (*shape)[axis] : Size::unknown();
      auto& [known, source] = extents.try_emplace(letters[axis], 1, operand).first->second;
      if (cannot_broadcast({known}, {extent})) {
        refuse_product(cx, call, source, operand);
        return std::nullopt;
      }
      source = known == 1 || known.is_unknown() ? operand : source;
      known = broadcast_extent(known, extent);
    }
  }
  Shape shape;
  for (const char letter : output)
    shape.push_back(extents.contains(letter) ? extents.at(letter).first : Size::unknown());
  return shape;
}

Value einsum(Context& cx, const Call& call) {
  const auto* subscripts = call.argument(0).as<String>();
  const Values operands = subscripts && !call.more_positional ? call.after(1).positional : Values();
  return product_of(cx, call, operands,
                    operands.empty() ? std::nullopt
                                     : einsum_shape(cx, call, subscripts->text, operands));
}

Value outer(Context& cx, const Call& call) {
  if (call.positional.size() != 2)
    return {};
  const Value product =
      product_of(cx, call, call.positional, Shape{count_of(cx, call), count_of(cx, call.after(1))});
  // Numba's multiplies scalars, or arrays, by its release.
  const DType first = array_type(cx, call.argument(0)).dtype;
  const bool is_plain = first.is_inexact() && first == array_type(cx, call.argument(1)).dtype;
  if (in_compiled_code(cx) && !is_plain)
    product.as<Array>()->dtype = {};
  return product;
}

/// The result has the shape of the argument at `position`, or none, and floats keep their dtype.
Model solver(std::optional<std::size_t> position) {
  return [position](Context& cx, const Call& call) {
    const ArrayType matrix = array_argument(cx, call, 0);
    ArrayType type =
        position ? array_argument(cx, call, *position) : ArrayType{matrix.dtype, Shape()};
    const bool is_plain = matrix.shape ? matrix.shape->size() == 2 : in_compiled_code(cx);
    type.dtype = type.dtype.is_float() && type.dtype == matrix.dtype ? type.dtype : DType();
    type.backend = matrix.backend;
    return make_array(cx, is_plain ? type : ArrayType{.backend = type.backend}, call.span);
  };
}

} // namespace

void add_array_products(Library& library) {
  constexpr std::string_view linalg = "numpy.linalg jax.numpy.linalg";
  library.add("numpy jax.numpy jax.lax array", "dot", dot);
  library.add(array_modules, "matmul", dot);
  library.add("jax.lax", "dot_general", dot_general);
  library.add(array_modules, "einsum", einsum);
  library.add(array_modules, "outer", outer);
  library.add(linalg, "inv cholesky", solver(0));
  library.add(linalg, "solve", solver(1));
  library.add(linalg, "det", solver(std::nullopt));
}

} // namespace kernlint::python
