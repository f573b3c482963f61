#include "analyzer/python/evaluator/roots/foreign_calls.h"

#include "analyzer/python/evaluator/arrays/tensors.h"
#include "analyzer/python/evaluator/roots/recorder.h"
#include "analyzer/python/evaluator/tracing/tracer.h"
#include "analyzer/python/evaluator/values/dtype_tests.h"

namespace kernlint::python {
namespace {

using Argument = ir::ForeignCall::Argument;

Argument describe_argument(Context& cx, Value given, std::string_view keyword = {}) {
  const Value value = narrow(cx, given);
  Argument argument{.origin = value.origin, .keyword = std::string(keyword)};
  if (value.as<None>()) {
    argument.kind = Argument::Kind::None;
  } else if (value.as<String>()) {
    argument.kind = Argument::Kind::String;
  } else if (const auto* number = value.as<Number>()) {
    argument.kind = Argument::Kind::Number;
    argument.tensor.dtype = number->dtype;
  } else if (is_array(value)) {
    argument.kind = Argument::Kind::Array;
    argument.tensor = tensor_of(cx, value);
    argument.tensor.dtype = tested_dtype(cx, argument.tensor.dtype.strong());
    argument.has_rank = array_type(cx, value).shape.has_value();
    for (Size& extent : argument.tensor.extents)
      extent = refine(cx, extent);
    return argument;
  }
  argument.integer = refine(cx, size_if_integer(cx, value));
  return argument;
}

} // namespace

void record_foreign_call(Context& cx, ir::ForeignCall foreign, const Call& call) {
  note_progress(cx);
  foreign.span = call.span;
  foreign.is_open = call.is_open();
  for (const Value argument : call.positional)
    foreign.arguments.push_back(describe_argument(cx, argument));
  for (const Keyword& keyword : call.keywords)
    foreign.arguments.push_back(describe_argument(cx, keyword.value, keyword.name));
  foreign.assumptions = assumptions_here(cx);
  record(cx, {call.span}, std::move(foreign));
}

void record_if_foreign(Context& cx, const Call& call) {
  if (const auto* listed = cx.interest.foreign_calls; listed && listed->contains(call.span))
    record_foreign_call(cx, listed->at(call.span), call);
}

} // namespace kernlint::python
