// Built-in functions on numbers and objects.
#include "analyzer/models/models.h"
#include "analyzer/python/evaluator/constructs/classes.h"
#include "analyzer/python/evaluator/tracing/tracer.h"
#include "analyzer/support/text.h"

namespace kernlint::python {
namespace {

using ast::BinaryOp;

Value convert_number(Context& cx, const Call& call) {
  const bool is_int = call.name == "builtins.int";
  const Value source = call.argument(0);
  DType dtype = (is_int ? dtypes::int64 : dtypes::float64).weakened();
  if (cx.dialect)
    dtype = cx.dialect->converted_from(dtype, operand_of(cx, source).dtype);
  const Value result = scalar(cx, dtype, Backend::Python, call.span);
  // An unknown may be a float, whose symbol does not stand for an integer.
  if (is_int && is_integer(cx, source))
    result.as<Number>()->integer = size_if_integer(cx, source);
  if (source)
    trace_compute(cx, ir::Operator::Cast, {source}, result, call.span);
  return result;
}

Value extreme(Context& cx, const Call& call) {
  const auto items = call.positional.size() == 1 ? known_items(cx, call.positional.front())
                                                 : std::optional(call.positional);
  if (!items || items->empty() || call.is_open() || !call.keywords.empty())
    return {};
  const bool is_min = call.name == "builtins.min";
  Value result = items->front();
  for (const Value next : std::span(*items).subspan(1)) {
    const auto is_number = [](Value value) { return value.as<Number>() || value.as<Unknown>(); };
    if (!is_number(result) || !is_number(next))
      return something(cx, call.span);
    DType dtype = common_dtype(cx, operand_of(cx, result), operand_of(cx, next));
    // Python gives one of the two as it is.
    if (!in_compiled_code(cx) &&
        operand_of(cx, result).dtype.category() != operand_of(cx, next).dtype.category())
      dtype = {};
    const Size a = size_if_integer(cx, result);
    const Size b = size_if_integer(cx, next);
    const Size size = dtype.is_inexact() ? Size::unknown() : is_min ? min(a, b) : max(a, b);
    const Values operands{result, next};
    result = elementwise(cx, operands, dtype, call.span);
    if (auto* number = result.as<Number>())
      number->integer = size;
    else if (auto* opaque = result.as<Unknown>(); opaque && !size.is_unknown())
      opaque->number = size;
    trace_compute(cx, is_min ? ir::Operator::Min : ir::Operator::Max, operands, result, call.span);
  }
  return result;
}

Value absolute(Context& cx, const Call& call) {
  if (call.positional.size() != 1)
    return {};
  const DType dtype = operand_of(cx, call.argument(0)).dtype;
  const Value result =
      elementwise(cx, call.positional, dtype.category() == 3 ? DType() : dtype, call.span);
  if (auto* number = result.as<Number>(); number && dtype.is_integer()) {
    const Size size = size_if_integer(cx, call.argument(0));
    number->integer = max(size, 0 - size);
  }
  return result;
}

Value divide_with_remainder(Context& cx, const Call& call) {
  if (call.positional.size() != 2)
    return {};
  const auto part = [&](BinaryOp op) {
    return binary(cx, op, call.positional[0], call.positional[1], call.span);
  };
  return tuple(cx, {part(BinaryOp::FloorDivide), part(BinaryOp::Modulo)}, call.span);
}

/// The start, stop and step of `range` or `slice`, which may be null.
std::optional<Slice> bounds_of(const Call& call) {
  if (call.positional.empty() || call.is_open())
    return std::nullopt;
  if (call.positional.size() == 1)
    return Slice{{}, call.argument(0), {}};
  return Slice{call.argument(0), call.argument(1), call.argument(2)};
}

Value make_range(Context& cx, const Call& call) {
  const auto bounds = bounds_of(call);
  if (!bounds)
    return something(cx, call.span);
  for (const Value bound : call.positional)
    as_size(cx, bound);
  const Range range{bounds->start ? bounds->start : integer(cx, 0), bounds->stop,
                    bounds->step ? bounds->step : integer(cx, 1)};
  return make(cx, range, call.span);
}

Value make_slice(Context& cx, const Call& call) {
  const auto bounds = bounds_of(call);
  const auto or_none = [&](Value bound) { return bound ? bound : none(cx); };
  return bounds ? make(cx, Slice{or_none(bounds->start), bounds->stop, or_none(bounds->step)},
                       call.span)
                : Value();
}

Value get_attribute(Context& cx, const Call& call) {
  const Value object = call.argument(0);
  const auto* name = call.argument(1).as<String>();
  if (!name) {
    escape(cx, object);
    return {};
  }
  // With a default, it may be there or not; but a framework's names are taken to be.
  if (call.argument(2) && !cx.library.defines(concat(external_name(object), '.', name->text)))
    return {};
  return attribute(cx, object, name->text, call.span);
}

Value put_attribute(Context& cx, const Call& call) {
  const auto* name = call.argument(1).as<String>();
  if (!name || !call.argument(2))
    return call_unknown(cx, unknown(cx), call);
  set_attribute(cx, call.argument(0), name->text, call.argument(2));
  return none(cx, call.span);
}

Model with_role(Function::Role role) {
  return [role](Context& cx, const Call& call) {
    if (!call.argument(0))
      return Value();
    return split(cx, call.argument(0), [&](Value one) {
      if (!one.as<Function>())
        return role == Function::Role::Static && one.as<Native>()
                   ? make(cx, Partial{one}, call.span)
                   : Value();
      Function copy = *one.as<Function>();
      copy.role = role;
      return make(cx, std::move(copy), one.origin);
    });
  };
}

class Super final : public Object {
public:
  Super(Value type, Value self) : type_(type), self_(self) {}

  Value attribute(Context& cx, Value /*self*/, std::string_view name, Span span) override {
    for (const Value base : type_.as<Class>()->bases) {
      if (const Value member = find_member(cx, base, name))
        return bind_member(cx, member, self_, span);
    }
    const Value foreign = foreign_method(cx, type_, self_, name, span);
    return foreign ? foreign : bind_method(cx, unknown(cx, span), self_, span);
  }

private:
  Value type_;
  Value self_;
};

Value make_super(Context& cx, const Call& call) {
  const ast::Function* method = cx.frame->function;
  if (!method || method->parameters.empty() || !cx.frame->parent->type)
    return {};
  const Value self = read_variable(cx, method->parameters.front().name, call.span);
  if (!class_of(self) && !self.as<Class>())
    return {};
  return make_object<Super>(cx, call.span, cx.frame->parent->type, self);
}

} // namespace

void add_builtins(Library& library) {
  const auto add = [&](std::string_view names, const Model& model) {
    library.add("builtins", names, model);
  };
  add("int float", convert_number);
  add("min max", extreme);
  add("abs", absolute);
  add("divmod", divide_with_remainder);
  add("range", make_range);
  add("slice", make_slice);
  add("getattr", get_attribute);
  add("setattr object.__setattr__", put_attribute);
  add("super", make_super);
  add("staticmethod", with_role(Function::Role::Static));
  add("classmethod", with_role(Function::Role::ClassMethod));
  add("property", with_role(Function::Role::Property));
  library.add("functools", "cached_property", with_role(Function::Role::Property));
  add("print", do_nothing);
  add("len", [](Context& cx, const Call& call) {
    return call.argument(0) ? length_of(cx, call.argument(0), call.span) : Value();
  });
  add("bool", [](Context& cx, const Call& call) {
    return call.argument(0) ? boolean(cx, is_true(cx, call.argument(0)), call.span) : Value();
  });
  add("str", [](Context& cx, const Call& call) {
    return call.argument(0).as<String>() ? call.argument(0) : something(cx, call.span);
  });
  add("round", [](Context& cx, const Call& call) {
    const bool gives_int =
        call.positional.size() == 1 && call.keywords.empty() &&
        (cx.dialect ? cx.dialect->is_compiled() : is_scalar(cx, call.argument(0)));
    return gives_int ? integer(cx, Size::unknown(), call.span) : something(cx, call.span);
  });
  add("repr format hash id pow complex object open ord chr bin hex",
      [](Context& cx, const Call& call) { return something(cx, call.span); });
}

} // namespace kernlint::python
