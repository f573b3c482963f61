#include "analyzer/models/models.h"

#include "analyzer/python/evaluator/arrays/tensors.h"
#include "analyzer/python/evaluator/tracing/tracer.h"
#include "analyzer/support/text.h"

namespace kernlint::python {

Backend backend_of(Context& cx, const Call& call) {
  if (call.name.starts_with("jax."))
    return Backend::Jax;
  if (call.name.starts_with("numpy.")) {
    // Given a tracer, many of NumPy's functions call its method, and so give a tracer.
    const Value first = call.argument(0);
    const bool may_be_traced =
        cx.dialect && !cx.dialect->is_compiled() && first &&
        (first.as<Unknown>()
             ? !is_one_of(last_part(call.name), "zeros ones empty full arange eye linspace")
             : operand_of(cx, first).backend == Backend::Jax ||
                   operand_of(cx, first).backend == Backend::Unknown);
    return may_be_traced ? Backend::Unknown : Backend::NumPy;
  }
  return std::max(array_type(cx, call.argument(0)).backend, Backend::Unknown);
}

ArrayType array_argument(Context& cx, const Call& call, std::size_t position,
                         std::string_view keyword) {
  ArrayType type = array_type(cx, call.argument(position, keyword));
  const Backend given = std::exchange(type.backend, backend_of(cx, call));
  const bool is_in_jax = type.backend == Backend::Jax;
  if (given == Backend::Python && type.dtype.is_known() && !(is_in_jax && type.shape == Shape()))
    type.dtype = default_dtype(type.dtype.category(), type.backend);
  type.dtype = is_in_jax ? narrowed_for_jax(type.dtype) : type.dtype;
  return type;
}

std::optional<std::size_t> axis_argument(Context& cx, const Call& call, Value value,
                                         std::size_t rank) {
  const auto axis = as_constant(cx, value);
  const auto position = axis ? normalize_axis(*axis, rank) : std::nullopt;
  // Some functions take an axis of a scalar.
  if (axis && !position &&
      (rank > 0 || call.name.starts_with("jax.") || backend_of(cx, call) == Backend::Jax))
    refuse_shape(cx, call, Misfit::Kind::Axis, {}, *axis);
  return position;
}

void refuse_shape(Context& cx, const Call& call, Misfit::Kind kind, Misfit::Operand other,
                  std::int64_t number) {
  Value array = call.argument(0);
  if (const auto parts = known_items(cx, array);
      parts && !parts->empty() && is_array(parts->front()))
    array = parts->front();
  if (const auto shape = array_type(cx, array).shape)
    refuse(cx, {kind, call.span, {*shape, array.origin}, std::move(other), number});
}

Value with_shape(Context& cx, const Call& call, ArrayType shape) {
  const ArrayType source = array_argument(cx, call, 0);
  shape.dtype = source.dtype;
  shape.backend = source.backend;
  const Value result = make_array(cx, std::move(shape), call.span);
  if (is_view_function(last_part(call.name)) && call.argument(0) && in_compiled_code(cx))
    trace_view(cx, call.argument(0), {}, result);
  return result;
}

Size count_of(Context& cx, const Call& call) {
  const Value array = call.argument(0);
  return array ? count_of(cx, array) : Size::unknown();
}

DType result_dtype(Context& cx, Gives gives, DType common, Backend backend) {
  if (gives == Gives::Bool || gives == Gives::Index)
    return default_dtype(gives == Gives::Bool ? 0 : 1, backend);
  const bool is_compiled = in_compiled_code(cx);
  if (gives == Gives::Real && common.kind == DType::Kind::Complex)
    return {DType::Kind::Float, static_cast<std::uint8_t>(common.bits / 2)};
  // Numba's statistics of narrow floats are wide in some releases.
  if (gives == Gives::Mean && is_compiled && common.is_inexact() && common != dtypes::float64)
    return {};
  if (gives == Gives::Common || common.is_inexact())
    return common;
  if (!common.is_known() || backend <= Backend::Unknown)
    return {};
  const bool is_in_jax = backend == Backend::Jax;
  const DType integer = default_dtype(1, backend);
  DType real = default_dtype(2, backend);
  real.weak = common.weak && !common.is_bool();
  switch (gives) {
  case Gives::Numeric: return !common.is_bool() ? common : is_in_jax ? integer : DType();
  case Gives::Rounded: return is_in_jax ? common : DType();
  case Gives::Inexact:
    if (is_in_jax || common.bits > 16)
      return real;
    return common.bits == 16 || is_compiled ? dtypes::float32 : DType{DType::Kind::Float, 16};
  case Gives::Mean: return real;
  case Gives::Sum:
  case Gives::RunningSum:
    if (common.is_bool())
      return integer;
    // Numba's sums of narrow unsigned integers are signed or not, by the function and the release.
    if (is_compiled && common.kind == DType::Kind::Unsigned && common.bits < integer.bits)
      return {};
    return gives == Gives::RunningSum && is_in_jax
               ? common
               : DType{common.kind, std::max(common.bits, integer.bits)};
  default: return common;
  }
}

DType dtype_or(Context& cx, const Call& call, Value argument, DType otherwise) {
  if (is_absent(argument))
    return call.is_open() ? DType() : otherwise;
  return dtype_argument(cx, argument, backend_of(cx, call));
}

std::optional<std::vector<std::int64_t>> axes_argument(Context& cx, Value value) {
  std::vector<std::int64_t> axes;
  for (const Value item : known_items(cx, value).value_or(Values{value})) {
    const auto axis = as_constant(cx, item);
    if (!axis)
      return std::nullopt;
    axes.push_back(*axis);
  }
  return axes;
}

Value pass_through(Context& cx, const Call& call) {
  if (!call.positional.empty())
    return call.positional.front();
  return call.more_positional ? Value() : modelled_function(cx, pass_through, call.span);
}

Value do_nothing(Context& cx, const Call& call) { return none(cx, call.span); }

Model record_maker(std::string_view type, std::string_view fields) {
  return [=](Context& cx, const Call& call) {
    Record record{type, {}};
    std::size_t position = 0;
    for_each_word(fields, [&](std::string_view field) {
      if (position < call.positional.size())
        record.fields[field] = call.positional[position];
      else if (call.is_open())
        record.fields[field] = unknown(cx, call.span);
      ++position;
    });
    for (const Keyword& keyword : call.keywords)
      record.fields[keyword.name] = keyword.value;
    return make(cx, std::move(record), call.span);
  };
}

} // namespace kernlint::python
