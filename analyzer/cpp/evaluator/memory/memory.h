// Places, what they hold, and what becomes of that where paths meet or unseen code runs.
#pragma once

#include "analyzer/cpp/evaluator/context.h"

namespace kernlint::cpp {

// memory.cpp

const Place* add_place(Context& cx, Place place);
Allocation* allocate(Context& cx, Allocation allocation);
Value make_object(Context& cx, Fields fields, Span origin = {});
/// A pointer to the first element.
Value pointer_to(Context& cx, Allocation* allocation, Span origin = {});
Value integer(Size size, Span origin = {});
Value fresh_integer(Context& cx, std::string name, Interval range = {});
/// What the symbol for an unknown integer of this type may be.
Interval range_of_values(const Type& type);
/// The field of that name, or unknown.
Value field_named(const Context& cx, const Value& object, std::string_view name);
/// What a pointer or a handle leads to, or null.
Allocation* allocation_of(const Value& value);

/// A cell of the innermost scope.
const Place* new_cell(Context& cx, VariableId variable, const Value& value);
const Place* place_of(Context& cx, VariableId id);
const Place* field_of(Context& cx, const Place& object, VariableId field);
/// What `pointer` points to.
const Place* target_of(Context& cx, const Value& pointer);

/// What a place holds, without reading it.
Value peek(const Context& cx, const Place& place);
/// Changes a cell, with no listener told.
void poke(Context& cx, const Place& place, Value value);
/// Code that we do not follow has written it.
void forget(Context& cx, const Place& place);
/// An unknown integer gets a symbol here, and an unknown pointer an allocation. Later loads give
/// the same one, until the place is written.
Value load(Context& cx, const Place& place, TypeId type, Span span);
void store(Context& cx, const Place& place, const Value& value, TypeId type, Span span);
/// Tells the listeners of a load or a store.
void touch(Context& cx, const Place& place, Span span, bool is_write);

// states.cpp

/// What is known of a value that may be either.
Value join(Context& cx, const Value& left, const Value& right);
/// Those that a pointer to a function may lead to, if they are known.
std::vector<FunctionId> functions_in(const Value& value);
void join_into(Context& cx, State& state, const State& other);
bool has_same_cells(const State& left, const State& right);
const Event* find_event(const Context& cx, std::string_view kind,
                        const Allocation* subject = nullptr);

/// Unseen code has this, and may change all that it reaches from there, now and at later calls.
void escape(Context& cx, const Value& value);
void escape(Context& cx, const Place& place);
/// Unseen code runs. Unless it `is_ours`, it cannot name the globals of this file alone.
void forget_escaped(Context& cx, bool is_ours);
/// Forgets every variable that is not `const`.
void forget_all(Context& cx);

} // namespace kernlint::cpp
