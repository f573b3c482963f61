// Which elements of which buffer a subscript touches.
#include "analyzer/python/evaluator/arrays/allocations.h"
#include "analyzer/python/evaluator/arrays/arrays.h"
#include "analyzer/python/evaluator/tracing/tracer.h"
#include "analyzer/support/text.h"

#include <algorithm>

namespace kernlint::python {
namespace {

using Subscripts = std::vector<ir::Subscript>;
using Kind = Index::Kind;

ir::OpId emit_integer(Context& cx, Size size) {
  return cx.tracer->emit(ir::Integer{size}, dtypes::int64, {});
}

/// One entry as a subscript of an axis of `extent`, if it is a point or a run of elements.
std::optional<ir::Subscript> subscript_for(Context& cx, const Index& entry, Value value,
                                           Size extent) {
  if (entry.kind == Kind::Point)
    return ir::Subscript{operation_of(cx, value)};
  if (entry.kind == Kind::Window)
    return ir::Subscript{operation_of(cx, (*value.as<Record>())["start"]), entry.length,
                         entry.step};
  if (entry.kind != Kind::Slice || less(0, entry.step) != Truth::Yes)
    return std::nullopt;
  const Size length = slice_length(extent, entry.start, entry.stop, entry.step);
  if (!entry.start || less(*entry.start, 0) == Truth::Yes)
    return ir::Subscript{emit_integer(cx, entry.start ? extent + *entry.start : 0), length,
                         entry.step, ir::Subscript::Kind::Slice};
  return ir::Subscript{operation_of(cx, narrow(cx, value.as<Slice>()->start)), length, entry.step,
                       ir::Subscript::Kind::Slice};
}

/// Whether the subscript holds a mask or an array of positions, and so gives a copy.
bool selects_by_array(Value index) {
  if (const auto* items = index.as<Tuple>())
    return std::ranges::any_of(
        items->items, [](Value item) { return !item.as<Tuple>() && selects_by_array(item); });
  const auto* opaque = index.as<Unknown>();
  const auto* array = index.as<Array>();
  return opaque ? opaque->is_array || opaque->is_comparison
                : array && (!array->open || array->dtype.is_bool());
}

std::optional<Subscripts> subscripts_of(Context& cx, Value array, Value index) {
  if (index.as<Ellipsis>())
    return Subscripts();
  auto indices = index ? indices_of(cx, index) : std::nullopt;
  // An unknown index is taken as one position on its axis, whose value is not known.
  if (!indices && index) {
    const auto* items = index.as<Tuple>();
    const Values values = items && !items->is_open ? items->items : Values{index};
    if (std::ranges::all_of(values, [](Value v) { return v.as<Unknown>() || v.as<Number>(); }) &&
        !selects_by_array(index))
      indices = {std::vector(values.size(), Index{.kind = Kind::Point}), values};
  }
  if (!indices)
    return std::nullopt;
  Subscripts subscripts;
  for (std::size_t i = 0; i < indices->entries.size(); ++i) {
    const Index& entry = indices->entries[i];
    if (entry.kind == Kind::Ellipsis && i + 1 == indices->entries.size())
      break;
    const Size extent = extent_of(cx, array, std::ssize(subscripts));
    const auto one = subscript_for(cx, entry, indices->values[i], extent);
    if (!one)
      return std::nullopt;
    subscripts.push_back(*one);
  }
  return subscripts;
}

/// The subscripts of a buffer that `inner`, on the view `outer` of it, comes to.
std::optional<Subscripts> compose(Context& cx, Subscripts outer, const Subscripts& inner) {
  auto next = inner.begin();
  for (ir::Subscript& axis : outer) {
    if (!axis.length || next == inner.end())
      continue;
    if (axis.step != 1)
      return std::nullopt;
    const auto* start = std::get_if<ir::Integer>(&cx.tracer->body[axis.start].node);
    const bool is_offset = !start || start->value != 0;
    const ir::OpId offset = std::exchange(axis, *next++).start;
    // Counted from the end of the view, it is no sum.
    if (const auto* own = cx.tracer->body[axis.start].as<ir::Integer>();
        own && less(own->value, 0) == Truth::Yes)
      return std::nullopt;
    if (is_offset)
      axis.start =
          cx.tracer->emit(ir::Compute{ir::Operator::Add, {offset, axis.start}}, dtypes::int64, {});
  }
  outer.insert(outer.end(), next, inner.end());
  return outer;
}

} // namespace

void trace_buffer(Context& cx, Value array, std::string_view name) {
  if (!cx.tracer)
    return;
  Tracer& tracer = *cx.tracer;
  if (const auto view = tracer.views.find(array.data); view != tracer.views.end()) {
    std::string& known = tracer.body.buffers[static_cast<std::size_t>(view->second.buffer)].name;
    known = known.empty() ? name : known;
    return;
  }
  const ArrayType type = array_type(cx, array);
  const auto id = static_cast<ir::BufferId>(tracer.body.buffers.size());
  const bool is_shared =
      tracer.shared.contains(array.data) || (!tracer.has_ids && !cx.in_parallel_loop);
  tracer.body.buffers.push_back({std::string(name), type.dtype.strong(), type.shape,
                                 is_shared ? ir::Buffer::Scope::Launch : ir::Buffer::Scope::Unknown,
                                 array.origin});
  const auto* known = array.as<Array>();
  tracer.body.buffers.back().layout =
      known && known->layout != Layout::Unknown ? known->layout : Layout::Strided;
  tracer.views[array.data] = {id, Subscripts()};
  const auto made = tracer.operations.find(array.data);
  if (made == tracer.operations.end())
    return;
  // From here on, its elements are whatever the buffer holds.
  const ir::OpId initial = made->second;
  tracer.operations.erase(made);
  if (const auto* maker = tracer.body[initial].as<ir::Opaque>();
      maker && is_one_of(maker->what, "numpy.empty numpy.empty_like") &&
      is_written_only_by_subscript(cx, array))
    tracer.body.buffers.back().contents = Contents::Unwritten;
  if (!std::holds_alternative<ir::Argument>(tracer.body[initial].node))
    tracer.emit(ir::Store{{id, Subscripts()}, initial}, {}, array.origin);
}

void trace_contents(Context& cx, Value array, std::string_view name, Contents contents) {
  if (contents == Contents::Unknown)
    return;
  trace_buffer(cx, array, name);
  cx.tracer->body.buffers[ir::index_of(cx.tracer->views.at(array.data).buffer)].contents = contents;
}

ir::Access access_of(Context& cx, Value array, Value index) {
  const auto* opaque = array.as<Unknown>();
  const std::string_view name =
      opaque && !opaque->name.empty() ? opaque->name : cx.tracer->names.lookup(array.data);
  trace_buffer(cx, array, name.empty() ? "temporary" : name);
  const Tracer::View view = cx.tracer->views.at(array.data);
  const auto inner = view.subscripts ? subscripts_of(cx, array, index) : std::nullopt;
  return {view.buffer, inner ? compose(cx, *view.subscripts, *inner) : std::nullopt};
}

void trace_view(Context& cx, Value array, Value index, Value part) {
  if (!cx.tracer)
    return;
  ir::Access access = access_of(cx, array, index);
  cx.tracer->views[part.data] = {access.buffer, std::move(access.subscripts)};
}

void trace_subscript(Context& cx, Value array, Value index, Value item, Span span) {
  if (!cx.tracer || !external_name(array).empty())
    return;
  // While tracing, only the framework's own references are memory.
  if (!cx.dialect->is_compiled())
    return trace_pure(cx, "subscript", {array}, item, span);
  const ir::Access access = access_of(cx, array, index);
  const auto shape = item.as<Array>() ? array_type(cx, item).shape : std::nullopt;
  if (selects_by_array(index))
    return trace_value(cx, item, ir::Load{access}, span);
  if (!item.as<Number>())
    cx.tracer->views[item.data] = {access.buffer, access.subscripts};
  if (!shape)
    trace_value(cx, item, ir::Load{access}, span);
}

void trace_atomic(Context& cx, std::string_view update, Value array, Value index, Value value,
                  Value old, Span span) {
  if (cx.tracer)
    trace_value(
        cx, old,
        ir::Atomic{std::string(update), access_of(cx, array, index), operation_of(cx, value)},
        span);
}

void trace_resize(Context& cx, Value object, std::string_view method, Span span) {
  if (!cx.tracer || !cx.in_parallel_loop ||
      !is_one_of(method, "append extend insert pop remove add discard") ||
      !(object.as<Container>() || (object.as<Unknown>() && external_name(object).empty())))
    return;
  trace_buffer(cx, object, std::string(span.before('.').excerpt()));
  const ir::Access whole = access_of(cx, object, make(cx, Ellipsis{}));
  const ir::OpId old = cx.tracer->emit(ir::Load{whole}, {}, span);
  cx.tracer->emit(
      ir::Store{whole, cx.tracer->emit(ir::Opaque{std::string(method), {old}}, {}, span)}, {},
      span);
}

void trace_reduction(Context& cx) {
  if (!cx.tracer || !cx.in_parallel_loop || cx.tracer->block.empty())
    return;
  if (auto* store = std::get_if<ir::Store>(
          &cx.tracer->body.operations[static_cast<std::size_t>(cx.tracer->block.back())].node))
    store->access.is_volatile = true;
}

void trace_store(Context& cx, Value array, Value index, Value value, Span span) {
  if (!cx.tracer)
    return;
  const ir::OpId stored = operation_of(cx, value);
  cx.tracer->emit(ir::Store{access_of(cx, array, index), stored}, {}, span);
}

} // namespace kernlint::python
