// The layouts of NumPy's arrays. In host code a layout is that of the array itself. In compiled
// code it is a part of the type, and so depends on how a subscript is written, not on its values.
#include "analyzer/python/evaluator/arrays/arrays.h"
#include "analyzer/support/text.h"

#include <algorithm>

namespace kernlint::python {
namespace {

using Kind = Index::Kind;

/// Points may come before one slice, and nothing after it.
Layout typed_layout(Layout whole, const Indices& indices, bool is_complete) {
  const bool is_fortran = whole == Layout::Fortran;
  const std::size_t inner = is_fortran ? 0 : indices.entries.size() - 1;
  for (std::size_t i = 0; i < indices.entries.size(); ++i) {
    const auto* slice = indices.values[i].as<Slice>();
    if (slice && i != inner)
      return Layout::Strided;
  }
  return is_fortran && !is_complete ? Layout::Strided : whole;
}

/// Of a part of an array in C's order. Sizes at which a symbolic extent is 1 are ignored.
Layout actual_layout(const Shape& whole, const std::vector<Index>& entries) {
  bool has_rows = false;
  for (std::size_t axis = 0; axis < entries.size(); ++axis) {
    const Index& entry = entries[axis];
    const Size length = entry.kind == Kind::Point
                            ? 1
                            : slice_length(whole[axis], entry.start, entry.stop, entry.step);
    if (less(length, 1) == Truth::Yes || !entry.step.constant())
      return Layout::Unknown;
    const bool is_cut =
        entry.kind == Kind::Point ? whole[axis] != 1 : extents_differ(length, whole[axis]);
    if ((has_rows && is_cut) || (entry.step != 1 && length != 1))
      return Layout::Strided;
    if (has_rows && length != whole[axis])
      return Layout::Unknown;
    has_rows |= length != 1;
  }
  return Layout::C;
}

void note_part(Context& cx, Value array, Value index, Array& part) {
  const auto* whole = array.as<Array>();
  auto indices = indices_of(cx, index);
  const auto has = [&](Kind kind) {
    return std::ranges::count(indices->entries, kind, &Index::kind) > 0;
  };
  if (!indices || indices->entries.empty())
    return;
  const bool is_compiled = in_compiled_code(cx);
  if (has(Kind::Gather) || has(Kind::Mask)) {
    part.layout = is_compiled || part.shape.size() == 1 ? Layout::C : Layout::Unknown;
    return;
  }
  part.is_readonly = whole && whole->is_readonly;
  const Layout layout = whole ? whole->layout : Layout::Unknown;
  const auto shape = array_type(cx, array).shape;
  const auto has_step = [](Value entry) {
    return entry.as<Slice>() && !entry.as<Slice>()->step.as<None>();
  };
  if (!is_compiled) {
    std::erase_if(indices->entries, [](const Index& entry) { return entry.kind == Kind::NewAxis; });
    const auto entries = layout == Layout::C && shape
                             ? expand_ellipsis(indices->entries, shape->size())
                             : std::nullopt;
    part.layout = entries ? actual_layout(*shape, *entries) : Layout::Unknown;
  } else if (layout == Layout::Strided || std::ranges::any_of(indices->values, has_step)) {
    part.layout = Layout::Strided;
  } else if (has(Kind::Ellipsis) || has(Kind::NewAxis)) {
    part.layout = Layout::Unknown;
  } else if (layout == Layout::Unknown || (layout == Layout::Fortran && !shape)) {
    const bool is_strided = typed_layout(Layout::C, *indices, true) == Layout::Strided &&
                            typed_layout(Layout::Fortran, *indices, true) == Layout::Strided;
    part.layout = is_strided ? Layout::Strided : Layout::Unknown;
  } else {
    part.layout = typed_layout(layout, *indices, shape && shape->size() == indices->entries.size());
  }
}

Layout transposed(Context& cx, const Array& source) {
  if (source.open || source.shape.size() == 1 || source.layout == Layout::Strided)
    return source.open ? Layout::Unknown : source.layout;
  // With an axis of one element, an array may be contiguous in both orders.
  if (source.layout == Layout::Unknown || (!cx.dialect && std::ranges::count(source.shape, 1) > 0))
    return Layout::Unknown;
  return source.layout == Layout::C ? Layout::Fortran : Layout::C;
}

/// A new array takes the order of its operands.
bool may_be_fortran(Context& cx, Value value) {
  if (const auto* items = value.as<Tuple>())
    return std::ranges::any_of(
        items->items, [&](Value item) { return !item.as<Tuple>() && may_be_fortran(cx, item); });
  if (const auto* array = value.as<Array>())
    return array->layout != Layout::C && (array->open || array->shape.size() > 1);
  return (value.as<Unknown>() && external_name(value).empty() && !is_scalar(cx, value)) ||
         value.as<Choice>();
}

Layout layout_of_result(Context& cx, const Event& event, const Array& result) {
  const auto* source = event.operands.empty() ? nullptr : event.operands.front().as<Array>();
  const bool is_compiled = in_compiled_code(cx);
  if (event.call && (event.call->keyword("order") || event.call->is_open()))
    return Layout::Unknown;
  if (is_one_of(event.name, "T transpose"))
    return source && event.operands.size() == 1 ? transposed(cx, *source) : Layout::Unknown;
  if (is_one_of(event.name, "reshape ravel"))
    return (is_compiled && event.name == "ravel") || (source && source->layout == Layout::C)
               ? Layout::C
               : Layout::Unknown;
  if (is_view_function(event.name) || is_one_of(event.name, "asfortranarray real imag diag"))
    return Layout::Unknown;
  if (event.name == "asarray" &&
      !(event.operands.front().as<Container>() || event.operands.front().as<Tuple>()))
    return source && source->layout == Layout::C ? Layout::C : Layout::Unknown;
  // A third argument by position is the order.
  if (is_one_of(event.name, "zeros ones empty"))
    return event.operands.size() > 2 ? Layout::Unknown : Layout::C;
  const bool is_plain =
      is_one_of(event.name, "full ascontiguousarray flatten") ||
      (event.call && event.call->name == "array.copy" && event.operands.size() == 1) ||
      (!result.open && result.shape.size() == 1);
  const bool is_solved = event.call && event.call->name.starts_with("numpy.linalg.");
  const auto is_doubtful = [&](Value operand) { return may_be_fortran(cx, operand); };
  return is_plain || (!is_solved && std::ranges::none_of(event.operands, is_doubtful))
             ? Layout::C
             : Layout::Unknown;
}

} // namespace

bool is_view_function(std::string_view name) {
  return is_one_of(name, "reshape ravel T mT transpose swapaxes moveaxis squeeze expand_dims view "
                         "atleast_1d atleast_2d broadcast_to flip flipud fliplr");
}

void note_layout(Context& cx, const Event& event) {
  auto* result = event.result.as<Array>();
  // A function may give back an array that it was given, or that a container holds.
  const bool is_made = result && event.result.origin == event.span &&
                       (!event.call || event.call->name.starts_with("numpy.") ||
                        event.call->name.starts_with("array.")) &&
                       std::ranges::count(event.operands, event.result.data, &Value::data) == 0;
  if (!is_made || result->backend == Backend::Jax ||
      (result->backend != Backend::NumPy && !cx.dialect))
    return;
  if (event.kind == Event::Kind::Subscript) {
    note_part(cx, event.operands[0], event.operands[1], *result);
  } else if (!event.operands.empty()) {
    const auto* source = event.operands.front().as<Array>();
    result->layout = layout_of_result(cx, event, *result);
    result->is_readonly = source && source->is_readonly && is_one_of(event.name, "T reshape");
  }
  if (result->layout == Layout::Fortran && !result->open && result->shape.size() == 1)
    result->layout = Layout::Unknown;
}

} // namespace kernlint::python
