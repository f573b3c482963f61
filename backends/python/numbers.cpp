// The functions of numbers that Numba has: Python's own, `math`, and NumPy's ufuncs.
#include "backends/python/context.h"

namespace kernlint::backends::emit {
namespace {

constexpr std::string_view c_functions =
    "acos acosh asin asinh atan atan2 atanh cbrt ceil copysign cos cosh erf erfc exp exp2 expm1 "
    "fabs floor fmax fmin fmod hypot lgamma log log10 log1p log2 pow rint sin sinh sqrt tan tanh "
    "tgamma trunc";

Terms operands_of(Context& cx, const Call& call, std::size_t count) {
  call.allow(count);
  Terms operands;
  for (std::size_t position = 0; position < count; ++position)
    operands.push_back(term_for(cx, call.at(position)));
  return operands;
}

DType common_dtype(const Terms& operands) {
  DType dtype = operands.front().type.dtype;
  for (const Term& operand : operands)
    dtype = common_type(dtype, operand.type.dtype);
  return dtype;
}

/// The operands are converted to `dtype` first.
Term apply(Context& cx, std::string_view function, const Terms& operands, DType dtype, DType result,
           Span span) {
  return elementwise(cx, operands, result, span, [&](const Terms& all) {
    return concat(cpp_type(result), '(', function, '(',
                  join(all, ", ", [&](const Term& one) { return cast(one, dtype); }), "))");
  });
}

Term c_function(Context& cx, std::string_view name, bool gives_integer, const Call& call) {
  const Terms operands =
      operands_of(cx, call, is_one_of(name, "atan2 copysign fmax fmin fmod hypot pow") ? 2 : 1);
  const DType common = common_dtype(operands);
  const DType dtype = common.is_inexact() ? common : dtypes::float64;
  Term result = apply(cx, concat("std::", name), operands, dtype,
                      name.starts_with("is") ? dtypes::boolean
                      : gives_integer        ? dtypes::int64
                                             : dtype,
                      call.span);
  result.type.origins = gives_integer ? 0 : result.type.origins;
  return result;
}

Term extreme(Context& cx, std::string_view name, const Call& call) {
  Terms operands = operands_of(cx, call, call.size());
  operands = operands.size() == 1 ? items_of(operands.front()) : operands;
  if (operands.empty())
    opaque(call.span);
  const DType dtype = common_dtype(operands);
  Term result = as_number(operands.front(), call.span);
  for (const Term& next : llvm::drop_begin(operands))
    result = apply(cx, concat("kl::", name), {result, as_number(next, call.span)}, dtype, dtype,
                   call.span);
  return result;
}

/// A number that is of the kind already stays as it is.
Term conversion(Context& cx, std::string_view name, const Call& call) {
  if (name == "bool")
    return truth_of(cx, call.at(0));
  const Term given = as_number(operands_of(cx, call, 1).front(), call.span);
  const DType wanted = name == "int" ? dtypes::int64 : dtypes::float64;
  Term result = given.type.dtype.category() == wanted.category()
                    ? given
                    : convert(cx, given, number_type(wanted), call.span);
  result.type.origins = 0;
  return result;
}

std::optional<Term> call_builtin(Context& cx, std::string_view name, const Call& call) {
  using ast::BinaryOp;
  if (is_one_of(name, "int float bool"))
    return conversion(cx, name, call);
  if (name == "round")
    return c_function(cx, "rint", true, call);
  if (name == "print")
    return Term();
  if (is_one_of(name, "min max") &&
      (call.size() > 1 || term_for(cx, call.at(0)).type.is(Kind::Tuple)))
    return extreme(cx, name, call);
  if (!is_one_of(name, "pow divmod"))
    return std::nullopt;
  const Terms both = operands_of(cx, call, 2);
  const auto of = [&](BinaryOp op) { return binary(cx, op, both[0], both[1], call.span); };
  return name == "pow" ? of(BinaryOp::Power)
                       : tuple(cx, {of(BinaryOp::FloorDivide), of(BinaryOp::Modulo)});
}

Term limits(Context& cx, const Call& call) {
  call.allow(1);
  const DType dtype = dtype_argument(cx, call.at(0));
  Terms items;
  for (const std::string_view name : {"lowest", "max", "epsilon", "min"})
    items.push_back(
        {concat("std::numeric_limits<", cpp_type(dtype), ">::", name, "()"), number_type(dtype)});
  Term record = tuple(cx, std::move(items));
  record.type.fields = {"min", "max", "eps", "tiny"};
  return record;
}

std::optional<Term> call_ufunc(Context& cx, std::string_view name, const Call& call) {
  if (is_one_of(name, "abs absolute sign minimum maximum")) {
    const Terms operands = operands_of(cx, call, name.starts_with('m') ? 2 : 1);
    const DType dtype = common_dtype(operands);
    return apply(cx, concat("kl::", name == "abs" ? "absolute" : name), operands, dtype, dtype,
                 call.span);
  }
  if (is_one_of(name, "square power")) {
    const Terms both = operands_of(cx, call, name == "square" ? 1 : 2);
    return binary(cx, name == "square" ? ast::BinaryOp::Multiply : ast::BinaryOp::Power,
                  both.front(), both.back(), call.span);
  }
  if (is_one_of(name, "radians deg2rad degrees rad2deg")) {
    const Terms one = operands_of(cx, call, 1);
    const DType dtype = one[0].type.dtype.is_inexact() ? one[0].type.dtype : dtypes::float64;
    return elementwise(cx, one, dtype, call.span, [&](const Terms& all) {
      return concat(cpp_type(dtype), '(', all[0].code,
                    is_one_of(name, "radians deg2rad") ? " * (M_PI / 180))" : " * (180 / M_PI))");
    });
  }
  if (!is_one_of(name, "where clip") || call.size() != 3)
    return std::nullopt;
  const Terms three = operands_of(cx, call, 3);
  if (name == "clip") {
    const DType own = three[0].type.dtype;
    return elementwise(cx, three, own, call.span, [&](const Terms& all) {
      return concat("kl::minimum(kl::maximum(", all[0].code, ", ", cast(all[1], own), "), ",
                    cast(all[2], own), ')');
    });
  }
  const DType dtype = common_type(three[1].type.dtype, three[2].type.dtype);
  return elementwise(cx, three, dtype, call.span, [&](const Terms& all) {
    return concat('(', all[0].code, " ? ", cast(all[1], dtype), " : ", cast(all[2], dtype), ')');
  });
}

} // namespace

std::optional<Term> call_scalar_function(Context& cx, const Call& call) {
  const auto [module, member] = llvm::StringRef(call.name).rsplit('.');
  if (module == "builtins")
    return member == "abs" ? call_ufunc(cx, member, call) : call_builtin(cx, member, call);
  if (!is_one_of(module, "math numpy"))
    return std::nullopt;
  if (is_one_of(member, "finfo iinfo") && cx.language == Context::Language::Numba)
    return limits(cx, call);
  // NumPy's `arcsin` is C's `asin`.
  const std::string name = member.starts_with("arc") ? 'a' + member.substr(3).str()
                           : member == "gamma"       ? "tgamma"
                           : member == "round"       ? "rint"
                                                     : member.str();
  if (is_one_of(name, c_functions) || is_one_of(name, "isnan isinf isfinite"))
    return c_function(cx, name, module == "math" && is_one_of(name, "floor ceil trunc"), call);
  return call_ufunc(cx, name, call);
}

} // namespace kernlint::backends::emit
