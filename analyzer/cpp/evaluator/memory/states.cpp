// Joining what two paths know, and forgetting what unseen code may change.
#include "analyzer/cpp/evaluator/lowering/lowering.h"
#include "analyzer/cpp/evaluator/memory/extents.h"
#include "analyzer/cpp/evaluator/memory/memory.h"
#include "analyzer/support/sorting.h"

#include <llvm/ADT/STLExtras.h>

#include <algorithm>

namespace kernlint::cpp {
namespace {

bool is_same(const Value& left, const Value& right);

bool is_same(const Place& left, const Place& right) {
  return left.cell == right.cell && left.fields == right.fields &&
         left.allocation == right.allocation && left.unit == right.unit &&
         left.is_joined == right.is_joined &&
         left.subscripts.has_value() == right.subscripts.has_value() &&
         (!left.subscripts || std::ranges::equal(*left.subscripts, *right.subscripts,
                                                 [](const Value& a, const Value& b) {
                                                   return a.op == b.op && is_same(a, b);
                                                 }));
}

/// Whether `right` holds all that is known in `left`.
template <typename Pairs>
bool keeps_all(const Pairs& left, const Pairs& right) {
  auto other = right.begin();
  return std::ranges::all_of(left, [&](const auto& entry) {
    while (other != right.end() && other->first < entry.first)
      ++other;
    return is_same(entry.second,
                   other != right.end() && other->first == entry.first ? other->second : Value());
  });
}

bool is_same(const Value& left, const Value& right) {
  if (left.data == right.data)
    return true;
  if (left.as<Pointer>() && right.as<Pointer>())
    return is_same(*left.as<Pointer>()->place, *right.as<Pointer>()->place);
  const Fields none;
  const auto fields = [&](const Value& value) {
    return value.as<Object>() ? value.as<Object>()->fields : value.as<Unknown>() ? &none : nullptr;
  };
  return fields(left) && fields(right) && keeps_all(*fields(left), *fields(right)) &&
         keeps_all(*fields(right), *fields(left));
}

bool has_same_shape(Context& cx, const Allocation& left, const Allocation& right) {
  return left.shape && right.shape &&
         std::ranges::equal(*left.shape, *right.shape, [&](Size first, Size second) {
           return first == second ||
                  holds_at_launch(cx, first, second, [](Size a, Size b) { return a == b; });
         });
}

/// An allocation that stands for either, with the properties that both have. Merging it again with
/// one of them changes nothing, so loops reach a fixed point.
Allocation* merge(Context& cx, Allocation* left, Allocation* right) {
  if (left == right)
    return left;
  Allocation both{.name = left->name,
                  .origin = right->origin ? left->origin : Span(),
                  .memory = left->memory == right->memory ? left->memory : Memory::Unknown,
                  .shape = has_same_shape(cx, *left, *right) ? left->shape : std::nullopt,
                  .is_owned = left->is_owned && right->is_owned,
                  .is_merged = true};
  const bool covers = left->is_merged && both.memory == left->memory && both.shape == left->shape &&
                      both.is_owned == left->is_owned;
  return covers ? left : allocate(cx, std::move(both));
}

Value join_objects(Context& cx, const Fields& left, const Fields& right, Span origin) {
  Fields both;
  for (const auto& [field, value] : left)
    both[field] = join(cx, value, right.contains(field) ? right.at(field) : Value());
  return make_object(cx, std::move(both), origin);
}

Value join_pointers(Context& cx, const Place& left, const Place& right, Allocation* both,
                    Span origin) {
  const auto is_offset = [](const Place& place) {
    return place.is_joined || (place.subscripts && place.subscripts->size() == 1);
  };
  const bool is_joined = left.allocation == right.allocation && left.unit == right.unit &&
                         is_offset(left) && is_offset(right);
  return {Pointer{add_place(
              cx, {.allocation = both, .unit = is_joined ? left.unit : 0, .is_joined = is_joined})},
          origin};
}

Value join_functions(Context& cx, const Value& left, const Value& right) {
  std::vector<FunctionId> all = functions_in(left);
  llvm::append_range(all, functions_in(right));
  sort_and_deduplicate(all);
  return {Callable{{}, &*cx.choices.insert(std::move(all)).first}, left.origin};
}

/// A variable that may be behind a pointer that we no longer follow.
void lose_track(Context& cx, const Value& value) {
  if (const auto* pointer = value.as<Pointer>())
    cx.cells[static_cast<std::size_t>(pointer->place->cell)].is_escaped = true;
}

bool is_constant(const Context& cx, CellId id) {
  return cx.unit[cx.unit[cx.cells[static_cast<std::size_t>(id)].variable].type].is_const;
}

} // namespace

Value join(Context& cx, const Value& left, const Value& right) {
  if (is_same(left, right))
    return {left.data, left.origin};
  // A null pointer is ignored in favour of the other: if the code used it, that would be a fault
  // too.
  if (left.as<Null>() && right.as<Null>())
    return {Null{true}};
  if ((left.as<Null>() && allocation_of(right)) || (right.as<Null>() && allocation_of(left)))
    return left.as<Null>() ? Value{right.data, right.origin} : Value{left.data, left.origin};
  if ((left.as<Callable>() || left.as<Null>()) && (right.as<Callable>() || right.as<Null>()))
    return join_functions(cx, left, right);
  if (left.as<Object>() && right.as<Object>())
    return join_objects(cx, *left.as<Object>()->fields, *right.as<Object>()->fields, left.origin);
  if (left.data.index() == right.data.index() && allocation_of(left) && allocation_of(right)) {
    Allocation* both = merge(cx, allocation_of(left), allocation_of(right));
    return left.as<Handle>() ? Value{Handle{both}, left.origin}
                             : join_pointers(cx, *left.as<Pointer>()->place,
                                             *right.as<Pointer>()->place, both, left.origin);
  }
  lose_track(cx, left);
  lose_track(cx, right);
  return {};
}

std::vector<FunctionId> functions_in(const Value& value) {
  const auto* callable = value.as<Callable>();
  return !callable           ? std::vector<FunctionId>()
         : callable->choices ? *callable->choices
                             : std::vector{callable->function};
}

void join_into(Context& cx, State& state, const State& other) {
  if (!state.is_reachable || !other.is_reachable) {
    if (other.is_reachable)
      state = other;
    return;
  }
  auto theirs = other.cells.begin();
  for (auto& [id, value] : state.cells) {
    while (theirs != other.cells.end() && theirs->first < id)
      ++theirs;
    const bool is_shared = theirs != other.cells.end() && theirs->first == id;
    if (!is_shared || value.data != theirs->second.data)
      value = join(cx, value, is_shared ? theirs->second : Value());
  }
  std::erase_if(state.bounds,
                [&](const Bound& bound) { return std::ranges::count(other.bounds, bound) == 0; });
  std::erase_if(state.events, [&](const Event& event) {
    return std::ranges::none_of(other.events, [&](const Event& alike) {
      return alike.kind == event.kind && alike.subject == event.subject && alike.cell == event.cell;
    });
  });
}

bool has_same_cells(const State& left, const State& right) {
  return keeps_all(left.cells, right.cells);
}

const Event* find_event(const Context& cx, std::string_view kind, const Allocation* subject) {
  const auto event = std::ranges::find_if(cx.state.events, [&](const Event& each) {
    return each.kind == kind && each.subject == subject;
  });
  return event == cx.state.events.end() ? nullptr : &*event;
}

void escape(Context& cx, const Value& value) {
  if (const auto* pointer = value.as<Pointer>()) {
    escape(cx, *pointer->place);
  } else if (const auto* object = value.as<Object>()) {
    for (const auto& [field, part] : *object->fields)
      escape(cx, part);
  }
}

void escape(Context& cx, const Place& place) {
  forget_extents(cx, place.allocation);
  if (place.cell == CellId::None || is_constant(cx, place.cell))
    return;
  const Value held = peek(cx, place);
  cx.cells[static_cast<std::size_t>(place.cell)].is_escaped = true;
  forget(cx, place);
  escape(cx, held);
}

void forget_escaped(Context& cx, bool is_ours) {
  for (auto& [id, value] : cx.state.cells) {
    const Cell& cell = cx.cells[static_cast<std::size_t>(id)];
    const bool is_named = cell.is_global && (is_ours || cx.unit[cell.variable].is_external);
    if ((cell.is_escaped || is_named) && !is_constant(cx, id))
      value = {};
  }
}

void forget_all(Context& cx) {
  for (auto& [id, value] : cx.state.cells)
    value = is_constant(cx, id) ? value : Value();
  cx.state.bounds.clear();
  cx.state.events.clear();
}

} // namespace kernlint::cpp
