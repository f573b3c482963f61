// Making choices, and merging their alternatives so that they stay few.
#include "analyzer/python/evaluator/arrays/arrays.h"
#include "analyzer/python/evaluator/values/containers.h"

#include <llvm/Support/SaveAndRestore.h>

#include <algorithm>

namespace kernlint::python {
namespace {

using Alternatives = std::vector<Alternative>;

/// A cell may hold more alternatives than a read may see, since its path rules some out.
constexpr std::size_t max_stored = 48;
constexpr std::size_t max_constants = 8;

bool is_same(Value left, Value right) {
  if (left.data == right.data || (left.as<None>() && right.as<None>()))
    return true;
  if (left.as<String>() && right.as<String>())
    return left.as<String>()->text == right.as<String>()->text;
  const auto* a = left.as<Number>();
  const auto* b = right.as<Number>();
  return a && b && a->dtype == b->dtype && a->backend == b->backend && a->integer.constant() &&
         a->integer == b->integer;
}

bool is_anonymous(Value value) {
  const auto* opaque = value.as<Unknown>();
  return opaque && !opaque->is_free && !opaque->is_external && !opaque->shape &&
         opaque->is_none.value_or(Condition::False) == Condition::False;
}

bool same_keys(const Mapping& left, const Mapping& right) {
  return left.is_open == right.is_open &&
         std::ranges::equal(left.entries, right.entries,
                            [](const auto& a, const auto& b) { return is_same(a.first, b.first); });
}

/// Whether one value can stand for both with little loss.
bool are_alike(Value left, Value right) {
  if (left.data->kind != right.data->kind)
    return false;
  if (const auto* a = left.as<Tuple>()) {
    const auto* b = right.as<Tuple>();
    return a->items.size() == b->items.size() && a->is_open == b->is_open &&
           a->type.data == b->type.data;
  }
  if (const auto* a = left.as<Array>()) {
    const auto* b = right.as<Array>();
    return a->open ? b->open != nullptr : !b->open && a->shape.size() == b->shape.size();
  }
  if (const auto* a = left.as<Mapping>())
    return same_keys(*a, *right.as<Mapping>());
  return left.as<Bool>() || left.as<Number>() || (is_anonymous(left) && is_anonymous(right));
}

template <typename Part>
Value choose_part(Context& cx, Alternatives group, Part part) {
  for (Alternative& alternative : group)
    alternative.value = part(alternative.value);
  return choose(cx, group);
}

Value merge_tuples(Context& cx, const Alternatives& group) {
  Tuple merged = *group.front().value.as<Tuple>();
  for (std::size_t i = 0; i < merged.items.size(); ++i)
    merged.items[i] = choose_part(cx, group, [&](Value v) { return v.as<Tuple>()->items[i]; });
  for (const Alternative& other : std::span(group).subspan(1)) {
    for (const Value item : other.value.as<Tuple>()->later) {
      if (merged.later.size() < max_unrolled)
        merged.later.push_back(item);
    }
  }
  return make(cx, std::move(merged));
}

Value merge_mappings(Context& cx, const Alternatives& group) {
  Mapping merged = *group.front().value.as<Mapping>();
  for (std::size_t i = 0; i < merged.entries.size(); ++i) {
    merged.entries[i].second =
        choose_part(cx, group, [&](Value v) { return v.as<Mapping>()->entries[i].second; });
  }
  return make(cx, std::move(merged));
}

Value merge_arrays(Context& cx, const Alternatives& group) {
  Array merged = *group.front().value.as<Array>();
  merged.storage = nullptr;
  for (const Alternative& alternative : group) {
    const Array& other = *alternative.value.as<Array>();
    merged.dtype = merged.dtype == other.dtype ? merged.dtype : DType();
    merged.backend = merged.backend == other.backend ? merged.backend : Backend::Unknown;
    merged.layout = merged.layout == other.layout ? merged.layout : Layout::Unknown;
    merged.is_readonly &= other.is_readonly;
    if (merged.open != other.open)
      merged.open = &new_open_shape(cx);
    for (std::size_t axis = 0; !merged.open && axis < merged.shape.size(); ++axis) {
      if (merged.shape[axis] != other.shape[axis])
        merged.shape[axis] = cx.sizes.symbol("?", {.low = 0});
    }
  }
  return make(cx, std::move(merged));
}

Value merge_numbers(Context& cx, const Alternatives& group) {
  Number merged = *group.front().value.as<Number>();
  merged.real.reset();
  const bool widens = in_compiled_code(cx);
  for (const Alternative& alternative : group) {
    const Number& other = *alternative.value.as<Number>();
    if (merged.dtype != other.dtype)
      merged.dtype = widens ? common_type(merged.dtype, other.dtype) : DType();
    if (merged.backend != other.backend)
      merged.backend = widens ? std::max(merged.backend, other.backend) : Backend::Unknown;
    if (merged.integer != other.integer)
      merged.integer = Size::unknown();
  }
  return make(cx, merged);
}

Value merge_flags(Context& cx, const Alternatives& group) {
  Condition holds = Condition::False;
  for (const Alternative& alternative : group) {
    holds = bounded(
        cx, cx.conditions.select(alternative.when, alternative.value.as<Bool>()->holds, holds));
  }
  return boolean(cx, holds);
}

Value merge_group(Context& cx, const Alternatives& group) {
  const Value first = group.front().value;
  if (first.as<Tuple>())
    return merge_tuples(cx, group);
  if (first.as<Mapping>())
    return merge_mappings(cx, group);
  if (first.as<Array>())
    return merge_arrays(cx, group);
  if (first.as<Number>())
    return merge_numbers(cx, group);
  if (first.as<Bool>())
    return merge_flags(cx, group);
  const bool never_none = std::ranges::all_of(group, [](const Alternative& alternative) {
    return alternative.value.as<Unknown>()->is_none == Condition::False;
  });
  return never_none ? something(cx) : unknown(cx);
}

bool are_constants(const Alternatives& group) {
  return std::ranges::all_of(group, [](const Alternative& alternative) {
    const auto* number = alternative.value.as<Number>();
    return number && number->integer.constant();
  });
}

/// A few constants are worth keeping apart, since they count arguments and axes.
bool are_few_constants(const Context& cx, const Alternatives& group) {
  return group.size() <= max_constants && !in_compiled_code(cx) && are_constants(group);
}

/// Whether replacing it by an unknown value loses anything. In compiled code it does not for a
/// scalar, whose type and value the kernel IR holds.
bool is_worth_keeping(const Context& cx, Value value) {
  const auto* number = value.as<Number>();
  if (number || value.as<Bool>())
    return !in_compiled_code(cx) && (!number || !number->integer.is_unknown());
  return value.as<Unknown>() ? value.data->spent != Budget::None : !value.as<None>();
}

/// A container among them may be changed through the unknown value, and we would not see it.
Value give_up(Context& cx, const Alternatives& alternatives) {
  const llvm::SaveAndRestore everywhere(cx.path, Condition::True);
  for (const Alternative& alternative : alternatives) {
    if (alternative.value.as<Container>() || alternative.value.as<Instance>())
      escape(cx, alternative.value);
  }
  const Value lost = unknown(cx, alternatives.front().value.origin);
  if (std::ranges::any_of(alternatives,
                          [&](const Alternative& one) { return is_worth_keeping(cx, one.value); }))
    lost.data->spent = Budget::Alternatives;
  return lost;
}

Value merge(Context& cx, const Alternatives& alternatives) {
  std::vector<Alternatives> groups;
  for (const Alternative& alternative : alternatives) {
    const auto group = std::ranges::find_if(groups, [&](const Alternatives& candidate) {
      return are_alike(candidate.front().value, alternative.value);
    });
    (group == groups.end() ? groups.emplace_back() : *group).push_back(alternative);
  }
  Alternatives merged;
  for (const Alternatives& group : groups) {
    if (group.size() == 1 || are_few_constants(cx, group)) {
      merged.insert(merged.end(), group.begin(), group.end());
      continue;
    }
    if (!in_compiled_code(cx) && are_constants(group))
      note_spent(Budget::Alternatives);
    Condition when = Condition::False;
    for (const Alternative& alternative : group)
      when = cx.conditions.either(when, alternative.when);
    merged.push_back({when, merge_group(cx, group).at(group.front().value.origin)});
  }
  const Value first = merged.front().value;
  if (merged.size() > max_alternatives)
    return give_up(cx, merged);
  if (merged.size() == 1)
    return first;
  const Value result = make(cx, Choice{std::move(merged)}, first.origin);
  Choice& choice = *result.as<Choice>();
  choice.merged.emplace_back((std::uint64_t{1} << choice.alternatives.size()) - 1, result);
  return result;
}

} // namespace

Value choose(Context& cx, const Alternatives& alternatives) {
  Alternatives flat;
  const auto add = [&](Condition when, Value value) {
    if (when == Condition::False)
      return;
    const auto same = std::ranges::find_if(
        flat, [&](const Alternative& other) { return is_same(other.value, value); });
    if (same == flat.end())
      flat.push_back({when, value});
    else
      same->when = cx.conditions.either(same->when, when);
  };
  for (const auto& [when, value] : alternatives) {
    if (const auto* choice = value.as<Choice>()) {
      for (const Alternative& inner : choice->alternatives)
        add(cx.conditions.both(when, inner.when), inner.value);
    } else if (value) {
      add(when, value);
    }
  }
  if (flat.empty())
    return unknown(cx);
  const Value first = flat.front().value;
  const auto is_intricate = [&](const Alternative& one) {
    return cx.conditions.size(one.when) > max_condition_size;
  };
  if (flat.size() > 1 && std::ranges::any_of(flat, is_intricate))
    return give_up(cx, flat);
  if (flat.size() > max_stored)
    return merge(cx, flat);
  return flat.size() == 1 ? first : make(cx, Choice{std::move(flat)}, first.origin);
}

Value narrow(Context& cx, Value value) {
  auto* choice = value.as<Choice>();
  if (!choice)
    return value;
  Alternatives possible;
  std::uint64_t mask = 0;
  for (std::size_t i = 0; i < choice->alternatives.size(); ++i) {
    if (cx.conditions.overlap(cx.path, choice->alternatives[i].when)) {
      possible.push_back(choice->alternatives[i]);
      mask |= std::uint64_t{1} << i;
    }
  }
  if (possible.size() <= 1)
    return possible.empty() ? unknown(cx, value.origin) : possible.front().value;
  for (const auto& [known_mask, known] : choice->merged) {
    if (known_mask == mask)
      return known;
  }
  const Value merged = merge(cx, possible);
  choice->merged.emplace_back(mask, merged);
  return merged;
}

} // namespace kernlint::python
