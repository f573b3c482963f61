// Classes and their instances, with dataclasses, named tuples and enumerations.
#pragma once

#include "analyzer/python/evaluator/values/knowledge.h"

namespace kernlint::python {

Value make_class(Context& cx, const ast::ClassDef& node, Span span);
Value instantiate(Context& cx, Value type, const Call& call);
/// An instance about which nothing is known but that it is of this class or a subclass.
Value any_instance(Context& cx, Value type, std::string_view name, Span span);

/// The class of an instance or a named tuple, or null.
Value class_of(Value value);
bool is_subclass(Value type, Value base);
/// What the class or its bases define as `name`, or null.
Value find_member(Context& cx, Value type, std::string_view name);
/// The library's model of a method of the class's foreign base, bound to `self`; or null.
Value foreign_method(Context& cx, Value type, Value self, std::string_view name, Span span);
/// `member` as seen through `self`, which is an instance or the class itself.
Value bind_member(Context& cx, Value member, Value self, Span span);
/// An attribute of an instance or a named tuple, or null.
Value instance_attribute(Context& cx, Value self, std::string_view name, Span span);
/// Whether its class may decide its truth.
bool may_be_false(Context& cx, Value value);

} // namespace kernlint::python
