#include "analyzer/python/library/models.h"

#include "analyzer/source/text.h"

namespace kernlint::python {

Backend backend_of(Context& cx, const Call& call) {
  if (call.name.starts_with("jax."))
    return Backend::Jax;
  if (call.name.starts_with("numpy."))
    return Backend::NumPy;
  return std::max(array_type(cx, call.argument(0)).backend, Backend::Unknown);
}

ArrayType array_argument(Context& cx, const Call& call, std::size_t position,
                         std::string_view keyword) {
  ArrayType type = array_type(cx, call.argument(position, keyword));
  const Backend given = std::exchange(type.backend, backend_of(cx, call));
  if (given == Backend::Python && type.dtype.is_known())
    type.dtype = default_dtype(type.dtype.category(), type.backend);
  return type;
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
