// Subscripts, extents and layouts whose types Numba refuses.
#include "analyzer/frameworks/numba/checks/checks.h"
#include "analyzer/python/evaluator/roots/recorder.h"
#include "analyzer/python/syntax/walk.h"
#include "analyzer/support/text.h"

#include <algorithm>

namespace kernlint::numba {
namespace {

void report(Context& cx, BadIndex::Kind kind, Span span, Value subject, std::int64_t given = 0,
            std::size_t available = 0) {
  note_fault(
      cx, span,
      BadIndex{kind, span, {to_string(type_of(cx, subject)), subject.origin}, given, available});
}

Values entries_in(Context& cx, Value index) {
  return index.as<Tuple>() ? known_items(cx, index).value_or(Values()) : Values{index};
}

void check_subscript(Context& cx, const Event& event) {
  const Value array = event.operands[0];
  const Values entries = entries_in(cx, event.operands[1]);
  const auto taken = std::ranges::count_if(
      entries, [](Value entry) { return !entry.as<None>() && !entry.as<Ellipsis>(); });
  const Type type = type_of(cx, array);
  // What is not known may be `()`, which an array of rank 0 takes.
  const Value index = event.operands[1];
  const bool may_be_empty = (index.as<Unknown>() || index.as<Choice>()) && !is_scalar(cx, index);
  if (type.is_number() && taken > 0 && !may_be_empty)
    return report(cx, BadIndex::Kind::OfScalar, event.span, array);
  if (type.kind != Type::Kind::Array)
    return;
  for (const Value entry : entries) {
    if (is_fractional(cx, entry) || is_container(entry, ast::Collection::List))
      return report(cx, entry.as<Container>() ? BadIndex::Kind::List : BadIndex::Kind::Float,
                    event.span, entry);
  }
  if (type.rank && static_cast<std::size_t>(taken) > *type.rank)
    return report(cx, BadIndex::Kind::TooMany, event.span, array, taken, *type.rank);
  const auto has_axes = [&](Value value) { return is_array_with_axes(cx, value); };
  if (std::ranges::count_if(entries, has_axes) > 1 &&
      dependency_of(cx, "numba", event.span).is_at_least({0, 66, 0}) == Truth::No)
    return report(cx, BadIndex::Kind::SeveralArrays, event.span, array);
  const bool is_element =
      type.rank == entries.size() &&
      std::ranges::all_of(entries, [&](Value entry) { return is_scalar(cx, entry); });
  if (event.kind == Event::Kind::Store && is_element && type.dtype.is_known() &&
      has_axes(event.operands[2]))
    report(cx, BadIndex::Kind::ArrayInElement, event.span, event.operands[2]);
}

void check_item(Context& cx, Value index, Value sequence, Span span) {
  if (is_sequence(sequence) && is_fractional(cx, index))
    return report(cx, BadIndex::Kind::Float, span, index);
  const auto items = sequence.as<Container>() ? std::nullopt : known_items(cx, sequence);
  // Only a constant that is written here is known to the compiler.
  const auto position =
      span.contains(index.origin) && index.as<Number>() ? as_constant(cx, index) : std::nullopt;
  if (items && position && !normalize_axis(*position, items->size()))
    report(cx, BadIndex::Kind::PastTuple, span, sequence, *position, items->size());
}

void check_unpacking(Context& cx, Value value, std::int64_t count, Span span) {
  const auto items = value.as<Container>() ? std::nullopt : known_items(cx, value);
  if (items ? std::ssize(*items) != count : type_of(cx, value).is_number())
    report(cx, BadIndex::Kind::Unpack, span, value, count, items ? items->size() : 1);
}

void check_function(Context& cx, const Call& call) {
  const std::string_view name = last_part(call.name);
  if (!call.name.starts_with("numpy.") && !call.name.starts_with("array."))
    return;
  const Value self = call.argument(0);
  if (call.name.starts_with("array.") && is_one_of(name, rank_zero_methods) &&
      type_of(cx, self).is_number() && is_subscript_at(cx, self.origin))
    return report(cx, BadIndex::Kind::MethodOfScalar, call.span, self);
  Values shape;
  if (name == "reshape")
    shape = call.after(1).positional;
  else if (is_one_of(name, "zeros ones empty full eye identity") && call.argument(0, "shape"))
    shape = {call.argument(0, "shape")};
  for (const Value extent : shape.size() == 1 ? entries_in(cx, shape.front()) : shape) {
    if (is_fractional(cx, extent))
      return report(cx, BadIndex::Kind::FloatExtent, call.span, extent);
  }
  const auto* array = name == "reshape" ? call.argument(0).as<Array>() : nullptr;
  if (array && array->layout >= Layout::Fortran)
    note_fault(cx, call.span,
               LooseReshape{call.span, call.argument(0).origin, array->layout,
                            call.name.starts_with("array.")});
}

} // namespace

bool is_subscript_at(const Context& cx, Span place) {
  bool found = false;
  if (cx.frame->function)
    ast::walk_all(cx.frame->function->body, [&](const ast::Expr& expr) {
      found |= expr.span == place && expr.as<ast::Subscript>();
    });
  return found;
}

void check_indices(Context& cx, const Event& event) {
  if (event.kind == Event::Kind::Subscript || event.kind == Event::Kind::Store)
    check_subscript(cx, event);
  else if (event.kind == Event::Kind::Concrete && event.name == "index")
    check_item(cx, event.operands[0], event.operands[1], event.span);
  else if (event.kind == Event::Kind::Unpack)
    check_unpacking(cx, narrow(cx, event.operands[0]), *as_constant(cx, event.result), event.span);
  else if (event.call)
    check_function(cx, *event.call);
}

bool is_array_with_axes(Context& cx, Value value) {
  return value.as<Array>() && type_of(cx, value).has_axes;
}

} // namespace kernlint::numba
