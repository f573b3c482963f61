// Methods of lists, dicts and named tuples. One that is not here makes its container unknown.
#include "analyzer/models/models.h"

#include <algorithm>

namespace kernlint::python {
namespace {

using ast::Collection;

/// A method that needs at least `count` arguments, its object included, and can see them all.
Model method(std::size_t count, Value (*body)(Context&, const Call&)) {
  return [=](Context& cx, const Call& call) {
    const bool fits = call.positional.size() >= count && !call.more_positional &&
                      call.positional.front().as<Container>();
    return fits ? body(cx, call) : call_unknown(cx, unknown(cx), call);
  };
}

Value extend(Context& cx, const Call& call) {
  const Value more = call.name == "list.append" ? tuple(cx, {call.argument(1)}) : call.argument(1);
  with_items(cx, more, [&](const Tuple& added) {
    update_items(cx, call.argument(0),
                 [&](Tuple all) { return concatenate(std::move(all), added); });
    return Value();
  });
  return none(cx, call.span);
}

Value insert(Context& cx, const Call& call) {
  const auto index = as_constant(cx, call.argument(1));
  update_items(cx, call.argument(0), [&](Tuple all) {
    const std::int64_t size = std::ssize(all.items);
    if (!index || (all.is_open && (*index < 0 || *index > size)))
      return concatenate({.is_open = true, .later = {call.argument(2)}}, all);
    const auto at = std::clamp<std::int64_t>(*index < 0 ? *index + size : *index, 0, size);
    all.items.insert(all.items.begin() + at, call.argument(2));
    return all;
  });
  return none(cx, call.span);
}

Value pop_item(Context& cx, const Call& call) {
  const auto index = call.argument(1) ? as_constant(cx, call.argument(1)) : -1;
  return with_items(cx, call.argument(0), [&](Tuple all) {
    const auto at = index && (*index >= 0 || !all.is_open)
                        ? normalize_axis(*index, all.items.size())
                        : std::nullopt;
    if (!at)
      return call_unknown(cx, unknown(cx), call);
    const Value item = all.items[*at];
    all.items.erase(all.items.begin() + static_cast<std::ptrdiff_t>(*at));
    write(cx, call.argument(0).as<Container>()->contents, make(cx, std::move(all)));
    return item;
  });
}

Value copy(Context& cx, const Call& call) {
  const Container& held = *call.argument(0).as<Container>();
  return container(cx, held.kind, held.contents.value, call.span);
}

Value get(Context& cx, const Call& call) {
  return get_entry(cx, call.argument(0), call.argument(1), call.span,
                   [&] { return call.argument(2) ? call.argument(2) : none(cx, call.span); });
}

Value set_default(Context& cx, const Call& call) {
  const Value found = get(cx, call);
  const Value value = found ? found : unknown(cx, call.span);
  escape(cx, value.as<Unknown>() ? call.argument(2) : Value());
  store_item(cx, call.argument(0), call.argument(1), value, call.span);
  return value;
}

Value pop_entry(Context& cx, const Call& call) {
  const Value value = get(cx, call);
  update_entries(cx, call.argument(0), [&](Mapping mapping) {
    std::erase_if(mapping.entries, [&](const auto& entry) {
      const Truth truth = same_key(entry.first, call.argument(1));
      mapping.is_open |= truth == Truth::Maybe;
      return truth != Truth::No;
    });
    return mapping;
  });
  return value;
}

Value update(Context& cx, const Call& call) {
  const Value dict = call.argument(0);
  const auto* pairs =
      narrow(cx, items_of(cx, call.argument(1) ? call.argument(1) : tuple(cx, {}))).as<Tuple>();
  if (!pairs || pairs->is_open || is_container(call.argument(1), Collection::Dict) ||
      call.argument(1).as<Choice>()) {
    merge_entries(cx, dict, call.argument(1));
  } else {
    for (const Value pair : pairs->items) {
      const Values parts = unpack(cx, pair, 2, std::nullopt, call.span);
      store_item(cx, dict, parts[0], parts[1], call.span);
    }
  }
  if (call.more_keywords)
    merge_entries(cx, dict, unknown(cx));
  for (const Keyword& keyword : call.keywords)
    store_item(cx, dict, string(cx, std::string(keyword.name), keyword.span), keyword.value, {});
  return none(cx, call.span);
}

Value view(Context& cx, const Call& call) {
  return with_entries(cx, call.argument(0), [&](const Mapping& mapping) {
    Tuple all{.is_open = mapping.is_open};
    for (const auto& [key, value] : mapping.entries) {
      const Value item = call.name == "dict.keys"     ? key
                         : call.name == "dict.values" ? value
                                                      : tuple(cx, {key, value}, call.span);
      (all.is_open ? all.later : all.items).push_back(item);
    }
    const Value made = container(cx, Collection::Generator, make(cx, std::move(all)), call.span);
    call.argument(0).as<Container>()->views.push_back(made);
    return made;
  });
}

Value replace_fields(Context& cx, const Call& call) {
  const auto* old = call.argument(0).as<Tuple>();
  if (!old || !old->type || call.is_open())
    return {};
  Tuple changed = *old;
  for (std::size_t i = 0; i < changed.items.size(); ++i) {
    if (const Value value = call.keyword(old->type.as<Class>()->fields[i].name))
      changed.items[i] = value;
  }
  return make(cx, std::move(changed), call.span);
}

} // namespace

void add_container_methods(Library& library) {
  library.add("list", "append extend", method(2, extend));
  library.add("list", "insert", method(3, insert));
  library.add("list", "pop", method(1, pop_item));
  library.add("list dict", "copy", method(1, copy));
  library.add("list tuple", "index count", [](Context& cx, const Call& call) {
    return integer(cx, fresh_extent(cx), call.span);
  });
  library.add("dict", "get", method(2, get));
  library.add("dict", "setdefault", method(2, set_default));
  library.add("dict", "pop", method(2, pop_entry));
  library.add("dict", "update", method(1, update));
  library.add("dict", "keys values items", method(1, view));
  library.add("tuple", "_replace", replace_fields);
}

} // namespace kernlint::python
