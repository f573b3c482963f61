#include "analyzer/python/evaluator/arrays/arrays.h"
#include "analyzer/python/evaluator/constructs/calls.h"
#include "analyzer/python/evaluator/constructs/classes.h"
#include "analyzer/python/evaluator/evaluate.h"
#include "analyzer/python/evaluator/tracing/dialect.h"
#include "analyzer/python/evaluator/tracing/tracer.h"
#include "analyzer/python/evaluator/values/containers.h"
#include "analyzer/support/text.h"

#include <algorithm>

namespace kernlint::python {
namespace {

Tuple all_as_open(const Tuple& items) { return concatenate({.is_open = true}, items); }

Tuple slice_items(Context& cx, const Tuple& all, const Slice& slice) {
  bool is_known = true;
  const auto bound = [&](Value value) {
    const auto constant = as_constant(cx, value);
    is_known &= constant || is_absent(narrow(cx, value));
    return constant;
  };
  const auto start = bound(slice.start);
  const auto stop = bound(slice.stop);
  const std::int64_t stride = bound(slice.step).value_or(1);
  const std::int64_t size = std::ssize(all.items);
  const bool from_front = stride == 1 && start.value_or(0) >= 0 && stop.value_or(0) >= 0;
  if (!is_known || stride == 0 || std::abs(stride) > std::int64_t{max_items} ||
      (all.is_open && !from_front))
    return all_as_open(all);

  const std::int64_t low = stride > 0 ? 0 : -1;
  const auto clip = [&](std::int64_t at) {
    return std::clamp(at < 0 ? at + size : at, low, size + low);
  };
  const std::int64_t end = stop ? clip(*stop) : stride > 0 ? size : -1;
  Tuple part{.is_open = all.is_open && (!stop || *stop > size)};
  for (std::int64_t i = start        ? clip(*start)
                        : stride > 0 ? 0
                                     : size - 1;
       stride > 0 ? i < end : i > end; i += stride)
    part.items.push_back(all.items[i]);
  if (part.is_open)
    part.later = all.later;
  return part;
}

/// The position that a constant index names, if it is among the known items.
std::optional<std::size_t> position_in(const Tuple& all, std::optional<std::int64_t> index) {
  return index && (*index >= 0 || !all.is_open) ? normalize_axis(*index, all.items.size())
                                                : std::nullopt;
}

Value any_item(Context& cx, const Tuple& all, Span span) {
  escape(cx, make(cx, all));
  const bool are_numbers =
      !all.is_open && !all.items.empty() && std::ranges::all_of(all.items, [&](Value item) {
        return item.as<Number>() &&
               item.as<Number>()->dtype == all.items.front().as<Number>()->dtype;
      });
  if (!are_numbers)
    return unknown(cx, span);
  const Number& first = *all.items.front().as<Number>();
  return scalar(cx, first.dtype, first.backend, span);
}

Value sequence_item(Context& cx, Value object, Value index, Span span) {
  const auto constant = as_constant(cx, index);
  if (const auto* shape = object.as<ShapeOf>(); shape && constant)
    return integer(cx, axis_of(cx, *shape->shape, *constant), span);
  return with_items(cx, object, [&](const Tuple& all) {
    if (const auto* slice = index.as<Slice>()) {
      const Value part = make(cx, slice_items(cx, all, *slice), span);
      return object.as<Container>() ? container(cx, ast::Collection::List, part, span) : part;
    }
    if (const auto position = position_in(all, constant))
      return all.items[*position];
    if (constant && !all.is_open)
      assume(cx, Condition::False);
    return any_item(cx, all, span);
  });
}

bool is_array_index(Value index) {
  const auto* items = index.as<Tuple>();
  const auto only_for_arrays = [](Value item) {
    return item.as<Slice>() || item.as<Ellipsis>() || item.as<None>();
  };
  return index.as<Ellipsis>() || (items && std::ranges::any_of(items->items, only_for_arrays));
}

Value unknown_item(Context& cx, Value object, Value index, Span span) {
  Unknown& opaque = *object.as<Unknown>();
  if (opaque.is_external) {
    const std::string getter = concat(opaque.name, ".__getitem__");
    return cx.library.defines(getter) ? call_with(cx, external(cx, getter), {index}, span)
                                      : Value();
  }
  opaque.is_array |= is_array_index(index);
  if (opaque.is_array || index.as<Slice>())
    return array_item(cx, object, index, span);
  // Compiled code may store into an array under another name.
  const auto key = in_compiled_code(cx) ? std::nullopt : constant_text(index);
  if (!key)
    return unknown(cx, span);
  const std::string spelling = concat('[', *key, ']');
  const auto [part, is_new] = answers_of(cx, opaque).parts.try_emplace(intern(cx, spelling));
  if (is_new)
    part->second = unknown(cx, span, opaque.name.empty() ? "" : concat(opaque.name, spelling));
  return part->second;
}

Value item_of(Context& cx, Value object, Value index, Span span) {
  if (const auto* native = object.as<Native>())
    return native->object->subscript(cx, object, index, span);
  if (cx.dialect && (is_sequence(object) || object.as<Container>()))
    cx.dialect->observe(cx, {Event::Kind::Concrete, "index", {index, object}, {}, span});
  if (is_sequence(object))
    return split(cx, index, [&](Value one) { return sequence_item(cx, object, one, span); });
  if (is_container(object, ast::Collection::Dict))
    return get_entry(cx, object, index, span, [&] {
      assume(cx, Condition::False);
      return unknown(cx, span);
    });
  if (object.as<Instance>())
    return call_with(cx, attribute(cx, object, "__getitem__", span), {index}, span);
  if (const auto* type = object.as<ScalarType>())
    return call_with(cx, external(cx, concat(type->family, ".__getitem__")), {object, index}, span);
  if (object.as<None>())
    assume(cx, Condition::False);
  if (!object.as<Unknown>() && !object.as<Array>() && !object.as<Number>())
    return {};
  const Value item = object.as<Unknown>() ? unknown_item(cx, object, index, span)
                                          : array_item(cx, object, index, span);
  if (item) {
    trace_subscript(cx, object, index, item, span);
    announce(cx, {Event::Kind::Subscript, "[]", {object, index}, item, span});
  }
  return item;
}

void store_in_list(Context& cx, Value target, Value index, Value value) {
  update_items(cx, target, [&](Tuple all) {
    if (const auto position = position_in(all, as_constant(cx, index))) {
      all.items[*position] = value;
      return all;
    }
    escape(cx, value);
    if (!is_scalar(cx, index))
      return all_as_open(all);
    for (Value& item : all.items)
      item = unknown(cx, item.origin);
    return all;
  });
}

void store_in(Context& cx, Value object, Value index, Value value, Span span) {
  if (cx.dialect && span)
    cx.dialect->before_store(cx, object, index, value, span);
  if (const auto* native = object.as<Native>()) {
    native->object->store(cx, object, index, value, span);
  } else if (is_container(object, ast::Collection::List)) {
    store_in_list(cx, object, index, value);
  } else if (is_container(object, ast::Collection::Dict)) {
    update_entries(cx, object, [&](Mapping entries) {
      set_entry(cx, entries, index, value);
      return entries;
    });
  } else if (object.as<Instance>()) {
    call_with(cx, attribute(cx, object, "__setitem__", span), {index, value}, span);
  } else {
    auto* opaque = object.as<Unknown>();
    if (opaque && !opaque->is_array) {
      escape(cx, value);
      opaque->is_true.reset();
      if (opaque->answers)
        std::erase_if(opaque->answers->parts,
                      [](const auto& part) { return part.first.starts_with('['); });
    }
    if (cx.dialect) {
      trace_store(cx, object, index, value, span);
      cx.dialect->observe(cx, {Event::Kind::Store, "=", {object, index, value}, {}, span});
    }
  }
}

} // namespace

Value subscript(Context& cx, Value object, Value index, Span span) {
  const Value item = split(cx, object, [&](Value one) {
    const Value key = narrow(cx, index);
    const auto plain = [&] { return item_of(cx, one, key, span); };
    return cx.dialect && span ? cx.dialect->item(cx, one, key, span, plain) : plain();
  });
  return item ? item : unknown(cx, span);
}

void store_item(Context& cx, Value object, Value index, Value value, Span span) {
  for_each_alternative(cx, object, [&](Value one) {
    store_in(cx, one, narrow(cx, index), narrow(cx, value), span);
  });
}

} // namespace kernlint::python
