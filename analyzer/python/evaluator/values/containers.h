// Tuples, lists, sets, dicts and iterators.
#pragma once

#include "analyzer/python/evaluator/values/knowledge.h"

namespace kernlint::python {

/// What iterating over `value` gives: a `Tuple`, open where we do not know, or a choice of them.
Value items_of(Context& cx, Value value);
/// Calls `use` with each alternative of `items_of`.
Value with_items(Context& cx, Value value, llvm::function_ref<Value(const Tuple&)> use);
/// The items of a tuple, list or shape, if this path knows them all.
std::optional<Values> known_items(Context& cx, Value value);
/// A `Mapping`, or a choice of them, for a dict; an open one for anything else.
Value entries_of(Context& cx, Value value);
Value with_entries(Context& cx, Value value, llvm::function_ref<Value(const Mapping&)> use);
bool is_container(Value value, ast::Collection kind);
/// Whether it is a tuple, a list or a shape.
bool is_sequence(Value value);

Value length_of(Context& cx, Value value, Span span);
Tuple concatenate(Tuple left, const Tuple& right);
/// A tuple or a container of these `contents`, which may be a choice.
Value collect(Context& cx, ast::Collection kind, Value contents, Span span);
/// Exactly `count` items of `value`, of which the one at `star`, if any, is a list of the rest.
Values unpack(Context& cx, Value value, std::size_t count, std::optional<std::size_t> star,
              Span span);

Truth same_key(Value left, Value right);
void set_entry(Context& cx, Mapping& mapping, Value key, Value value);
/// `dict.update(other)`.
void merge_entries(Context& cx, Value dict, Value other);
/// The value at `key`, or what `missing` gives if there is none.
Value get_entry(Context& cx, Value dict, Value key, Span span, llvm::function_ref<Value()> missing);
/// Replaces the contents of a list or set, or of a dict, by what `change` makes of them.
void update_items(Context& cx, Value target, llvm::function_ref<Tuple(Tuple)> change);
void update_entries(Context& cx, Value target, llvm::function_ref<Mapping(Mapping)> change);
/// Some or all of its items have been taken. What an iterator has left is then unknown.
void consume(Context& cx, Value iterable);

/// Code that we cannot see has `value`, and may change whatever it reaches from there.
void escape(Context& cx, Value value);
/// Such code may call the functions among `value`, but changes nothing itself.
void escape_functions(Context& cx, Value value);
/// Forgets the containers and attributes that `block` may change, as the current frame names them.
void forget_changes(Context& cx, const ast::Block& block);
/// The same for any call of a function that was defined in `closure`.
void forget_changes(Context& cx, const ast::Function& function, Frame& closure);

} // namespace kernlint::python
