// NumPy's functions, methods and attributes of whole arrays, and the methods of lists.
#include "backends/python/context.h"

namespace kernlint::backends::emit {
namespace {

Term array_at(Context& cx, const Call& call, std::size_t position = 0) {
  return as_array(cx, term_for(cx, call.at(position)), 1, call.span);
}

Term extent(const Term& array, int axis) {
  return {concat(array.code, ".shape[", axis, ']'), number_type(dtypes::int64)};
}

/// `kl::function(HERE, array, ...)`, with `rest` after the array.
Term apply(std::string_view function, const Term& array, std::string_view rest, Type type) {
  return {concat("kl::", function, "(HERE, ", array.code, rest, ')'), std::move(type)};
}

Term copy_as(const Term& array, DType dtype) {
  return apply(concat("copy<", cpp_type(dtype), '>'), array, "",
               array_type(dtype, array.type.rank, array.type));
}

Term reshaped(const Term& array, std::string_view extents, int rank) {
  Type type = array.type;
  type.rank = rank;
  return apply("reshape", array, concat(", kl::shape(", extents, ')'), type);
}

std::string extents_of(Context& cx, const Terms& items, Span span) {
  if (items.empty())
    opaque(span);
  return join(items, ", ", [&](const Term& item) { return as_integer(cx, item, span).code; });
}

Term allocate(Context& cx, std::string_view name, const Call& call) {
  const bool is_full = name.starts_with("full");
  const std::size_t at = is_full ? 2 : 1;
  call.allow(at + 1, "shape dtype fill_value");
  const Term value = is_full ? as_number(term_for(cx, call.at(1, "fill_value")), call.span)
                             : integer(cx, name.starts_with("ones") ? 1 : 0);
  Type type = array_type(is_full ? value.type.dtype : dtypes::float64, 1, value.type);
  std::string shape;
  if (name.ends_with("_like")) {
    const Term model = array_at(cx, call);
    // Its rank is wrong if that of the model is.
    type = array_type(model.type.dtype, model.type.rank, {.origins = model.type.origins});
    shape = concat("kl::shape_of(", model.code, ')');
  } else {
    const Term given = term_for(cx, call.at(0, "shape"));
    const Terms items = items_of(given);
    type.rank = static_cast<int>(items.size());
    type.origins = given.type.is(Kind::Tuple) ? given.type.origins : 0;
    shape = concat("kl::shape(", extents_of(cx, items, call.span), ')');
  }
  if (const ast::Expr* dtype = call.find(at, "dtype"))
    type.dtype = dtype_argument(cx, *dtype);
  const std::string zeros = concat("kl::zeros<", cpp_type(type.dtype), ">(HERE, ", shape, ')');
  return {value.constant == 0 ? zeros
                              : concat("kl::fill(", zeros, ", ", cast(value, type.dtype), ')'),
          type};
}

Term make_array(Context& cx, std::string_view name, const Call& call) {
  call.allow(2, "dtype");
  Term given = term_for(cx, call.at(0));
  if (given.type.is(Kind::Tuple) && !given.type.items.empty()) {
    Type type = given.type.items.front();
    for (const Term& item : items_of(given))
      type = unify(type, as_number(item, call.span).type);
    given = {concat("(*kl::list<", cpp_type(type.dtype), ">(HERE, ",
                    join(items_of(given), ", ", [](const Term& item) { return item.code; }), "))"),
             array_type(type.dtype, 1, type)};
    name = "array";
  }
  const Term array = as_array(cx, given, 1, call.span);
  const ast::Expr* dtype = call.find(1, "dtype");
  const DType wanted = dtype ? dtype_argument(cx, *dtype) : array.type.dtype;
  const bool is_same = name.starts_with("as") && name != "astype" && given.type.is(Kind::Array) &&
                       wanted == array.type.dtype;
  return is_same ? array : copy_as(array, wanted);
}

Term arange(Context& cx, const Call& call) {
  call.allow(3, "dtype");
  Terms bounds{integer(cx, 0), integer(cx, 0), integer(cx, 1)};
  for (std::size_t position = 0; position < call.size(); ++position)
    bounds[call.size() == 1 ? 1 : position] = term_for(cx, call.at(position));
  const Term values{concat("kl::arange(HERE, ", extents_of(cx, bounds, call.span), ')'),
                    array_type(dtypes::int64, 1)};
  const ast::Expr* dtype = call.find(3, "dtype");
  return dtype ? copy_as(values, dtype_argument(cx, *dtype)) : values;
}

/// Numba adds up integers in 64 bits.
DType sum_dtype(DType dtype) {
  return dtype.is_inexact()                    ? dtype
         : dtype.kind == DType::Kind::Unsigned ? dtypes::uint64
                                               : dtypes::int64;
}

Term fold(const Term& array, DType dtype, std::string_view step, std::string_view start) {
  const std::string type = cpp_type(dtype);
  return apply(concat("fold<", type, '>'), array,
               concat(", [](", type, " all, ", type, " next) { return ", step, "; }, ",
                      start.empty() ? concat("static_cast<const ", type, "*>(nullptr)")
                                    : concat(type, '(', start, ')')),
               number_type(dtype, {.sources = array.type.sources}));
}

Term sum(Context& cx, const Call& call) {
  call.allow(2, "axis");
  Term array = array_at(cx, call);
  const DType dtype = sum_dtype(array.type.dtype);
  if (!call.find(1, "axis"))
    return fold(array, dtype, "all + next", "0");
  const auto axis = term_for(cx, call.at(1, "axis")).constant;
  if (!axis || call.name == "builtins.sum")
    opaque(call.span);
  array = as_array(cx, array, static_cast<int>(*axis < 0 ? -*axis : *axis + 1), call.span);
  if (array.type.rank == 1)
    return {fold(array, dtype, "all + next", "0").code, number_type(dtype, array.type)};
  return apply(concat("sum_along<", cpp_type(dtype), '>'), array,
               concat(", ", (*axis + array.type.rank) % array.type.rank),
               array_type(dtype, array.type.rank - 1, array.type));
}

std::optional<Term> call_sorting(Context& cx, std::string_view name, const Call& call) {
  call.allow(name == "searchsorted" ? 2 : 1, name == "searchsorted" ? "side" : "kind");
  const Term array = array_at(cx, call);
  if (array.type.rank > 1)
    return std::nullopt;
  const Type positions = array_type(dtypes::int64, 1, {.sources = array.type.sources});
  if (name == "argsort")
    return apply("argsort", array, "", positions);
  if (name == "sort" && call.object)
    return apply("sort", array, "", {});
  if (name == "sort")
    return apply("sort", copy_as(array, array.type.dtype), "", array.type);
  const ast::Expr* side = call.find(2, "side");
  if (side && !side->as<ast::StringLiteral>())
    return std::nullopt;
  const Term value = as_number(term_for(cx, call.at(1)), call.span);
  return Term{concat("kl::search(", array.code, ", ", value.code, ", ",
                     side && side->as<ast::StringLiteral>()->value == "right" ? "true)" : "false)"),
              number_type(dtypes::int64, {.sources = positions.sources | value.type.sources})};
}

/// Those that take one array and nothing else.
std::optional<Term> call_on_array(Context& cx, std::string_view name, const Call& call) {
  if (!is_one_of(name, "prod min max amin amax any all mean var std argmin argmax copy ravel "
                       "flatten flatnonzero cumsum transpose norm"))
    return std::nullopt;
  call.allow(1);
  const Term array = array_at(cx, call);
  const DType dtype = array.type.dtype;
  const DType real = dtype.is_inexact() ? dtype : dtypes::float64;
  const Type positions = array_type(dtypes::int64, 1, {.sources = array.type.sources});
  if (call.name.starts_with("builtins") && array.type.rank > 1)
    opaque(call.span);
  if (is_one_of(name, "var std"))
    return Term{concat(name == "std" ? "std::sqrt" : "", "(kl::variance(", array.code, "))"),
                number_type(dtypes::float64, positions)};
  if (name == "prod")
    return fold(array, sum_dtype(dtype), "all * next", "1");
  if (is_one_of(name, "min max amin amax"))
    return fold(array, dtype, concat("kl::", name.substr(name.size() - 3), "imum(all, next)"), "");
  if (is_one_of(name, "any all"))
    return fold(array, dtypes::boolean, name == "any" ? "all || next" : "all && next",
                name == "any" ? "false" : "true");
  if (is_one_of(name, "mean norm")) {
    Term total = fold(array, real, name == "mean" ? "all + next" : "all + next * next", "0");
    total.code = name == "mean"
                     ? concat(cpp_type(real), '(', total.code, " / ", array.code, ".size())")
                     : concat("std::sqrt(", total.code, ')');
    return array.type.rank > 1 && name == "norm" ? std::nullopt : std::optional(total);
  }
  if (name.starts_with("argm"))
    return apply("position_of_extreme", array, name == "argmax" ? ", true" : ", false",
                 number_type(dtypes::int64, positions));
  if (name == "flatnonzero")
    return apply("nonzero", array, "", positions);
  if (name == "transpose")
    return array_attribute(cx, array, "T", call.span);
  if (name == "copy")
    return copy_as(array, dtype);
  if (name != "cumsum")
    return reshaped(name == "ravel" ? array : copy_as(array, dtype), "-1", 1);
  const Term flat = reshaped(copy_as(array, sum_dtype(dtype)), "-1", 1);
  return Term{concat("kl::running_sums(", flat.code, ')'), flat.type};
}

Term append(Context& cx, const Call& call) {
  call.allow(2);
  const Term list = term_for(cx, call.at(0));
  const Term item = as_number(term_for(cx, call.at(1)), call.span);
  if (!list.type.is(Kind::List))
    opaque(call.span);
  const DType wide = common_type(*list.type.element, item.type.dtype);
  cx.changes += std::exchange(*list.type.element, wide) != wide ? 1 : 0;
  return {concat(list.code, "->append(HERE, ", cast(item, wide), ')')};
}

} // namespace

DType dtype_argument(Context& cx, const ast::Expr& expr) {
  const auto* text = expr.as<ast::StringLiteral>();
  const Type type = text ? Type{Kind::DType, dtype_named(text->value).value_or(DType())}
                         : term_for(cx, expr).type;
  if (!type.is(Kind::DType) || cpp_type(type.dtype).empty())
    opaque(expr.span);
  return type.dtype;
}

std::optional<Term> array_attribute(Context& cx, const Term& object, std::string_view name,
                                    Span span) {
  if (name == "type" && object.type.is(Kind::DType))
    return object;
  if (!is_one_of(name, "shape size itemsize ndim dtype T"))
    return std::nullopt;
  const Term array = as_array(cx, object, 1, span);
  if (name == "size")
    return Term{array.code + ".size()", number_type(dtypes::int64)};
  if (name == "itemsize")
    return integer(cx, array.type.dtype.bits / 8);
  if (name == "T")
    return Term{array.code + ".transposed()", array.type};
  if (name != "shape")
    return name == "ndim" ? integer(cx, array.type.rank)
                          : Term{"", {Kind::DType, array.type.dtype}};
  Terms extents;
  for (int axis = 0; axis < array.type.rank; ++axis)
    extents.push_back(extent(array, axis));
  Term shape = tuple(cx, std::move(extents));
  shape.type.origins = array.type.origins;
  return shape;
}

Term matrix_product(Context& cx, const Term& left, const Term& right, Span span) {
  const Term a = as_array(cx, left, 1, span);
  const Term b = as_array(cx, right, 1, span);
  if (a.type.rank > 2 || b.type.rank > 2 || a.type.dtype != b.type.dtype ||
      cx.language != Context::Language::Numba)
    opaque(span);
  Type type = array_type(a.type.dtype, a.type.rank + b.type.rank - 2, a.type);
  depend(type, b.type);
  return {concat("kl::product(HERE, ", a.code, a.type.rank == 1 ? ".new_axis(0), " : ", ", b.code,
                 b.type.rank == 1 ? ".new_axis(1))" : ")",
                 type.rank == 0   ? ".flat(0)"
                 : type.rank == 2 ? ""
                                  : concat(".select<false>(HERE, ", a.type.rank - 1, ", 0)")),
          type};
}

std::optional<Term> call_array_function(Context& cx, const Call& call) {
  const auto [module, member] = llvm::StringRef(call.name).rsplit('.');
  const std::string_view name = call.object ? call.name : std::string_view(member);
  if (call.name == "builtins.len") {
    const Term whole = term_for(cx, call.at(0));
    return whole.type.is(Kind::Tuple) ? integer(cx, std::ssize(whole.type.items))
                                      : extent(as_array(cx, whole, 1, call.span), 0);
  }
  const bool is_known = call.object || module == "numpy" || call.name == "numpy.linalg.norm" ||
                        is_one_of(call.name, "builtins.min builtins.max builtins.sum");
  if (!is_known || cx.language != Context::Language::Numba)
    return std::nullopt;
  if (call.object && name == "append")
    return append(cx, call);
  if (call.object && term_for(cx, *call.object).type.is(Kind::List))
    return std::nullopt;
  if (is_one_of(name, "zeros ones empty full zeros_like ones_like empty_like full_like"))
    return allocate(cx, name, call);
  if (is_one_of(name, "array asarray ascontiguousarray astype"))
    return make_array(cx, name, call);
  if (name == "arange")
    return arange(cx, call);
  if (name == "sum")
    return sum(cx, call);
  if (is_one_of(name, "sort argsort searchsorted"))
    return call_sorting(cx, name, call);
  if (is_one_of(name, "dot fill")) {
    call.allow(2);
    const Term array = array_at(cx, call);
    const Term other = term_for(cx, call.at(1));
    return name == "dot" ? matrix_product(cx, array, other, call.span)
                         : Term{concat("kl::fill(", array.code, ", ",
                                       cast(as_number(other, call.span), array.type.dtype), ')')};
  }
  if (name != "reshape")
    return call_on_array(cx, name, call);
  call.allow(call.size());
  Terms extents;
  for (std::size_t position = 1; position < call.size(); ++position)
    llvm::append_range(extents, items_of(term_for(cx, call.at(position))));
  return reshaped(array_at(cx, call), extents_of(cx, extents, call.span),
                  static_cast<int>(extents.size()));
}

} // namespace kernlint::backends::emit
