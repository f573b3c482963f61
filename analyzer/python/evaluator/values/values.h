// Making values, and looking at them.
#pragma once

#include "analyzer/python/evaluator/context.h"
#include "analyzer/python/evaluator/library.h"

namespace kernlint::python {

/// Types of `Record` by which a framework tells the evaluator what one of its objects is.
/// A subscript of `size` elements from `start`, in steps of `stride`, that is never clipped.
inline constexpr std::string_view window_record = "window";
/// A context manager whose body is plain Python, and no part of the kernel around it.
inline constexpr std::string_view interpreter_record = "interpreter";

template <typename Kind>
Value make(Context& cx, Kind node, Span origin = {}) {
  return {cx.data.add(std::move(node)), origin};
}

template <typename Derived, typename... Arguments>
Value make_object(Context& cx, Span origin, Arguments&&... arguments) {
  return make(cx, Native{std::make_unique<Derived>(std::forward<Arguments>(arguments)...)}, origin);
}

Value unknown(Context& cx, Span origin = {}, std::string_view name = {});
/// Unknown, but not `None`.
Value something(Context& cx, Span origin = {});
Value none(Context& cx, Span origin = {});
Value boolean(Context& cx, Condition holds, Span origin = {});
Value boolean(Context& cx, bool holds, Span origin = {});
/// A Python `int`.
Value integer(Context& cx, Size size, Span origin = {});
/// A Python `float`.
Value real(Context& cx, std::optional<double> number, Span origin = {});
/// Any number of that type.
Value scalar(Context& cx, DType dtype, Backend backend, Span origin = {});
Value string(Context& cx, std::string text, Span origin = {});
Value tuple(Context& cx, Values items, Span origin = {});
/// `contents` is a `Tuple`, a `Mapping` or a choice of them.
Value container(Context& cx, ast::Collection kind, Value contents, Span origin = {});
Value list(Context& cx, Values items, Span origin = {});
/// A function that the model gives its behaviour.
Value modelled_function(Context& cx, Model model, Span origin = {});
/// What a qualified name outside the project stands for.
Value external(Context& cx, std::string_view name);
/// Text that lives as long as the context. Equal texts share their bytes.
std::string_view intern(Context& cx, std::string_view text);
/// Made when they are first needed.
Answers& answers_of(Context& cx, Unknown& opaque);
/// Text that lives as long as the facts.
std::string_view keep(Context& cx, std::string_view text);

/// Empty unless the value is external.
std::string_view external_name(Value value);
const Record* record_of(Value value, std::string_view type);
/// Whether it is left out or `None`.
bool is_absent(Value value);
/// The text of a constant that equals only constants with the same text, as Python would write it.
std::optional<std::string> constant_text(Value value);
/// "an array", "a tuple", "`0`": for messages.
std::string describe(Value value);

} // namespace kernlint::python
