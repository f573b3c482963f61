#include "analyzer/python/evaluator/values/containers.h"

#include "analyzer/python/evaluator/arrays/arrays.h"
#include "analyzer/python/evaluator/evaluate.h"
#include "analyzer/support/text.h"

#include <algorithm>

namespace kernlint::python {
namespace {

using ast::Collection;

Value open_tuple(Context& cx, Span origin) { return make(cx, Tuple{.is_open = true}, origin); }

Value items_of_range(Context& cx, const Range& range, Span origin) {
  const auto start = as_constant(cx, range.start);
  const auto stride = as_constant(cx, range.step);
  const auto count = as_constant(cx, length_of(cx, make(cx, range), origin));
  if (!start || !stride || !count ||
      exceeds(*count > std::int64_t{max_unrolled}, Budget::LoopLength))
    return open_tuple(cx, origin);
  Values items;
  for (std::int64_t i = 0; i < *count; ++i)
    items.push_back(integer(cx, Size(*start) + (Size(i) * *stride), origin));
  return tuple(cx, std::move(items), origin);
}

Value items_of_contents(Context& cx, Value contents) {
  if (contents.as<Tuple>())
    return contents;
  const auto* mapping = contents.as<Mapping>();
  if (!mapping)
    return open_tuple(cx, contents.origin);
  Tuple keys{.is_open = mapping->is_open};
  for (const auto& entry : mapping->entries)
    (keys.is_open ? keys.later : keys.items).push_back(entry.first);
  return make(cx, std::move(keys), contents.origin);
}

/// The length of something open, which is the same while its contents are.
Value open_length(Context& cx, Value contents, std::size_t at_least, Span span) {
  struct Lengths : std::unordered_map<const Data*, Size> {};
  const auto [entry, is_new] = state_of<Lengths>(cx).try_emplace(contents.data);
  if (is_new)
    entry->second = cx.sizes.symbol("?", {.low = static_cast<std::int64_t>(at_least)});
  return integer(cx, entry->second, span);
}

Value length_of_range(Context& cx, const Range& range, Span span) {
  const Size distance = as_size(cx, range.stop) - as_size(cx, range.start);
  const auto stride = as_constant(cx, range.step);
  if (!stride || *stride == 0)
    return integer(cx, fresh_extent(cx), span);
  const Size sign = *stride < 0 ? -1 : 1;
  return integer(cx, max(ceil_divide(distance * sign, *stride * sign), 0), span);
}

Values unpack_items(Context& cx, const Tuple& all, std::size_t count,
                    std::optional<std::size_t> star, Span span) {
  const std::size_t size = all.items.size();
  const bool too_few = !all.is_open && size < count - (star ? 1 : 0);
  if (too_few || (!star && size > count))
    assume(cx, Condition::False);
  Values parts;
  const std::size_t leading = star.value_or(count);
  for (std::size_t i = 0; i < count; ++i) {
    if (too_few || (all.is_open && i != star && i >= std::min(size, leading))) {
      parts.push_back(unknown(cx, span));
    } else if (i != star) {
      parts.push_back(all.items[i < leading ? i : size - (count - i)]);
    } else if (all.is_open) {
      parts.push_back(container(cx, Collection::List, open_tuple(cx, span), span));
    } else {
      const auto middle = std::span(all.items).subspan(i, size + 1 - count);
      parts.push_back(list(cx, {middle.begin(), middle.end()}, span));
    }
  }
  return parts;
}

Value unpack_one(Context& cx, Value value, std::size_t count, std::optional<std::size_t> star,
                 Span span) {
  const auto* shape = value.as<ShapeOf>();
  if (shape && !star)
    assume(cx, sizes_equal(cx, shape->shape->rank, static_cast<std::int64_t>(count), span));
  return with_items(cx, value, [&](const Tuple& items) {
    Values parts = unpack_items(cx, items, count, star, span);
    if (items.is_open && (shape || value.as<Unknown>() || value.as<Array>())) {
      for (std::size_t i = 0; i < count; ++i) {
        const auto at = static_cast<std::int64_t>(star && i > *star ? i - count : i);
        if (i != star)
          parts[i] = subscript(cx, value, integer(cx, at), span);
      }
    }
    return tuple(cx, std::move(parts));
  });
}

/// `None`, a string, an integer or a dtype.
bool is_simple_constant(Value value) {
  const auto* number = value.as<Number>();
  const auto* type = value.as<ScalarType>();
  return value.as<None>() || value.as<String>() || (number && number->integer.constant()) ||
         (type && type->dtype.is_known());
}

/// Also a short tuple of those.
bool is_constant(Value value) {
  const auto* items = value.as<Tuple>();
  return items ? !items->is_open && items->items.size() <= max_unrolled &&
                     std::ranges::all_of(items->items, is_simple_constant)
               : is_simple_constant(value);
}

bool are_same_constant(Value left, Value right) {
  if (left.data->kind != right.data->kind)
    return false;
  if (const auto* text = left.as<String>())
    return text->text == right.as<String>()->text;
  if (const auto* number = left.as<Number>())
    return number->integer == right.as<Number>()->integer;
  if (const auto* type = left.as<ScalarType>())
    return type->dtype.strong() == right.as<ScalarType>()->dtype.strong();
  return left.as<None>() ||
         std::ranges::equal(left.as<Tuple>()->items, right.as<Tuple>()->items, are_same_constant);
}

} // namespace

Value items_of(Context& cx, Value value) {
  const Value items = split(cx, value, [&](Value one) {
    if (one.as<Tuple>())
      return one;
    if (const auto* held = one.as<Container>())
      return split(cx, held->contents.value, [&](Value v) { return items_of_contents(cx, v); });
    if (const auto* range = one.as<Range>())
      return items_of_range(cx, *range, one.origin);
    if (const auto* open = one.as<ShapeOf>()) {
      if (const auto shape = resolve(cx, *open->shape))
        return shape_tuple(cx, *shape, one.origin);
    }
    return open_tuple(cx, one.origin);
  });
  return items ? items : open_tuple(cx, value.origin);
}

Value with_items(Context& cx, Value value, llvm::function_ref<Value(const Tuple&)> use) {
  return split(cx, items_of(cx, value), [&](Value items) {
    return items.as<Tuple>() ? use(*items.as<Tuple>()) : use({.is_open = true});
  });
}

std::optional<Values> known_items(Context& cx, Value value) {
  value = narrow(cx, value);
  if (!is_sequence(value) && !value.as<Choice>())
    return std::nullopt;
  const auto* items = narrow(cx, items_of(cx, value)).as<Tuple>();
  if (!items || items->is_open)
    return std::nullopt;
  Values narrowed = items->items;
  for (Value& item : narrowed)
    item = narrow(cx, item);
  return narrowed;
}

Value entries_of(Context& cx, Value value) {
  return split(cx, value, [&](Value one) {
    return is_container(one, Collection::Dict) ? one.as<Container>()->contents.value
                                               : unknown(cx, one.origin);
  });
}

Value with_entries(Context& cx, Value value, llvm::function_ref<Value(const Mapping&)> use) {
  return split(cx, entries_of(cx, value), [&](Value entries) {
    return entries.as<Mapping>() ? use(*entries.as<Mapping>()) : use({.is_open = true});
  });
}

bool is_container(Value value, Collection kind) {
  const auto* held = value.as<Container>();
  return held && held->kind == kind;
}

bool is_sequence(Value value) {
  return value.as<Tuple>() || value.as<ShapeOf>() || is_container(value, Collection::List);
}

Value length_of(Context& cx, Value value, Span span) {
  const Value length = split(cx, value, [&](Value one) {
    if (const auto* held = one.as<Container>())
      return length_of(cx, held->contents.value, span);
    if (const auto* items = one.as<Tuple>()) {
      const std::size_t size = items->items.size();
      return items->is_open ? open_length(cx, one, size, span)
                            : integer(cx, static_cast<std::int64_t>(size), span);
    }
    if (const auto* mapping = one.as<Mapping>(); mapping && !mapping->is_open)
      return integer(cx, static_cast<std::int64_t>(mapping->entries.size()), span);
    if (const auto* shape = one.as<ShapeOf>())
      return integer(cx, refine(cx, shape->shape->rank), span);
    if (const auto* range = one.as<Range>())
      return length_of_range(cx, *range, span);
    if (const auto* text = one.as<String>())
      return integer(cx, count_characters(text->text), span);
    if (one.as<Unknown>() || is_array(one))
      return integer(cx, extent_of(cx, one, 0), span);
    return open_length(cx, one, 0, span);
  });
  return length ? length : unknown(cx, span);
}

Tuple concatenate(Tuple left, const Tuple& right) {
  left.type = {};
  left.is_open |=
      exceeds(left.items.size() + right.items.size() > max_items, Budget::ContainerSize);
  Values& end = left.is_open ? left.later : left.items;
  end.insert(end.end(), right.items.begin(), right.items.end());
  left.later.insert(left.later.end(), right.later.begin(), right.later.end());
  left.later.resize(std::min(left.later.size(), max_items));
  left.is_open |= right.is_open;
  return left;
}

Value collect(Context& cx, Collection kind, Value contents, Span span) {
  if (kind == Collection::Dict)
    return container(cx, kind, contents, span);
  const Value items = with_items(cx, contents, [&](Tuple copy) {
    copy.type = {};
    // A set has an order and duplicates of its own.
    if (kind == Collection::Set && (copy.items.size() > 1 || copy.is_open))
      copy = concatenate({.is_open = true}, copy);
    return make(cx, std::move(copy), span);
  });
  return kind == Collection::Tuple ? items : container(cx, kind, items, span);
}

Values unpack(Context& cx, Value value, std::size_t count, std::optional<std::size_t> star,
              Span span) {
  const Value parts = narrow(
      cx, split(cx, value, [&](Value one) { return unpack_one(cx, one, count, star, span); }));
  if (const auto* all = parts.as<Tuple>())
    return all->items;
  Values unknowns(count);
  std::ranges::generate(unknowns, [&] { return unknown(cx, span); });
  return unknowns;
}

Truth same_key(Value left, Value right) {
  if (left.data == right.data)
    return Truth::Yes;
  return is_constant(left) && is_constant(right) ? truth_of(are_same_constant(left, right))
                                                 : Truth::Maybe;
}

void set_entry(Context& cx, Mapping& mapping, Value key, Value value) {
  key = narrow(cx, key);
  for (auto& entry : mapping.entries) {
    if (same_key(entry.first, key) == Truth::Yes) {
      entry.second = value;
      return;
    }
  }
  // Two classes, functions or members of an enumeration are two keys.
  const bool is_distinct = is_constant(key) || key.as<Class>() || key.as<Function>() ||
                           key.as<Instance>() || !external_name(key).empty();
  if (is_distinct && !exceeds(mapping.entries.size() >= max_entries, Budget::ContainerSize)) {
    mapping.entries.emplace_back(key, value);
    return;
  }
  escape(cx, value);
  escape(cx, make(cx, std::exchange(mapping, {.is_open = true})));
}

void merge_entries(Context& cx, Value dict, Value other) {
  with_entries(cx, other, [&](const Mapping& more) {
    update_entries(cx, dict, [&](Mapping entries) {
      if (more.is_open)
        set_entry(cx, entries, unknown(cx), unknown(cx));
      for (const auto& [key, value] : more.entries)
        set_entry(cx, entries, key, value);
      return entries;
    });
    return Value();
  });
}

Value get_entry(Context& cx, Value dict, Value key, Span span,
                llvm::function_ref<Value()> missing) {
  return split(cx, key, [&](Value one) {
    return with_entries(cx, dict, [&](const Mapping& mapping) {
      Values possible;
      for (const auto& [candidate, value] : mapping.entries) {
        const Truth truth = same_key(candidate, one);
        if (truth == Truth::Yes)
          return value;
        if (truth == Truth::Maybe)
          possible.push_back(value);
      }
      if (possible.empty() && !mapping.is_open)
        return missing();
      for (const Value value : possible)
        escape(cx, value);
      return unknown(cx, span);
    });
  });
}

void update_items(Context& cx, Value target, llvm::function_ref<Tuple(Tuple)> change) {
  const Value changed = with_items(
      cx, target, [&](const Tuple& items) { return make(cx, change(items), target.origin); });
  write(cx, target.as<Container>()->contents, changed);
}

void update_entries(Context& cx, Value target, llvm::function_ref<Mapping(Mapping)> change) {
  const Value changed = with_entries(
      cx, target, [&](const Mapping& entries) { return make(cx, change(entries), target.origin); });
  write(cx, target.as<Container>()->contents, changed);
  for (const Value view : target.as<Container>()->views)
    forget(cx, view.as<Container>()->contents);
}

void consume(Context& cx, Value iterable) {
  if (is_container(iterable, Collection::Generator))
    forget(cx, iterable.as<Container>()->contents);
}

} // namespace kernlint::python
