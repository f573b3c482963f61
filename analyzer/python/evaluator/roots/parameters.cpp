// The arguments of a function whose callers we cannot see.
#include "analyzer/python/evaluator/arrays/arrays.h"
#include "analyzer/python/evaluator/constructs/classes.h"
#include "analyzer/python/evaluator/evaluate.h"
#include "analyzer/python/evaluator/names.h"
#include "analyzer/python/evaluator/roots/roots.h"
#include "analyzer/support/text.h"

#include <llvm/Support/SaveAndRestore.h>

#include <charconv>

namespace kernlint::python {
namespace {

using NamedExtents = std::map<std::string, Size, std::less<>>;

/// The shape in jaxtyping's `Float[Array, "batch 3"]`, unless it leaves the rank open.
std::optional<Shape> annotated_shape(Context& cx, std::string_view text, NamedExtents& extents) {
  if (text.find_first_of("*.") != std::string_view::npos)
    return std::nullopt;
  Shape shape;
  for_each_word(text, [&](std::string_view word) {
    std::int64_t constant = 0;
    if (word.empty())
      return;
    if (std::from_chars(word.begin(), word.end(), constant).ptr == word.end())
      shape.emplace_back(constant);
    else if (word.starts_with('_') || word.find_first_of("#?{+-/=") != std::string_view::npos)
      shape.push_back(fresh_extent(cx));
    else
      shape.push_back(extents.try_emplace(std::string(word), fresh_extent(cx, std::string(word)))
                          .first->second);
  });
  return shape;
}

Value annotated_array(Context& cx, const ast::Subscript& generic, Span span,
                      NamedExtents& extents) {
  const auto* parts = generic.index->as<ast::Display>();
  const auto* text =
      parts && parts->items.size() == 2 ? parts->items[1]->as<ast::StringLiteral>() : nullptr;
  if (!text || !is_under(external_name(evaluate(cx, *generic.object)), "jaxtyping"))
    return {};
  const auto shape = annotated_shape(cx, text->value, extents);
  // A union such as `Array | QArray` may be a pytree that only looks like an array.
  const bool is_plain = parts->items[0]->as<ast::Name>() || parts->items[0]->as<ast::Attribute>();
  return shape && is_plain ? make_array(cx, {.shape = shape}, span) : Value();
}

Value annotated(Context& cx, const ast::Parameter& parameter, NamedExtents& extents) {
  const ast::Expr& annotation = *parameter.annotation;
  if (const auto* generic = annotation.as<ast::Subscript>())
    return annotated_array(cx, *generic, parameter.span, extents);
  if (!annotation.as<ast::Name>() && !annotation.as<ast::Attribute>())
    return {};
  const Value type = evaluate(cx, annotation);
  if (type.as<Class>() && type.as<Class>()->kind == Class::Kind::NamedTuple)
    return any_instance(cx, type, parameter.name, parameter.span);
  const Value value = free_parameter(cx, parameter);
  Unknown& opaque = *value.as<Unknown>();
  if (is_one_of(external_name(type), "builtins.int builtins.bool builtins.str builtins.float"))
    opaque.is_none = Condition::False;
  if (external_name(type) == "builtins.int")
    opaque.is_scalar = opaque.is_integer = Condition::True;
  return value;
}

/// Whether the first parameter of a function in a class body is the instance.
bool takes_self(Context& cx, const Function& function) {
  return function.closure->kind == Frame::Kind::Class &&
         std::ranges::none_of(function.syntax->decorators, [&](const ast::Expr* decorator) {
           return decorator->as<ast::Name>() &&
                  is_one_of(external_name(evaluate(cx, *decorator)),
                            "builtins.staticmethod builtins.classmethod");
         });
}

} // namespace

Value free_parameter(Context& cx, const ast::Parameter& parameter) {
  if (parameter.kind == ast::Parameter::Kind::Star)
    return make(cx, Tuple{.is_open = true}, parameter.span);
  if (parameter.kind == ast::Parameter::Kind::DoubleStar)
    return container(cx, ast::Collection::Dict, unknown(cx), parameter.span);
  Unknown opaque{.name = parameter.name, .is_free = true};
  const auto read = [&](const ast::Expr& part) {
    const auto* name = part.as<ast::Name>();
    const auto* generic = part.as<ast::Subscript>();
    opaque.is_optional |=
        part.as<ast::NoneLiteral>() || (generic && member_name(cx, *generic->object) == "Optional");
    opaque.is_switch |= part.as<ast::BoolLiteral>() || (name && name->id == "bool");
  };
  if (parameter.default_value)
    read(*parameter.default_value);
  if (const auto* either =
          parameter.annotation ? parameter.annotation->as<ast::Arithmetic>() : nullptr)
    read(*either->steps.back().operand);
  else if (parameter.annotation)
    read(*parameter.annotation);
  return make(cx, opaque, parameter.span);
}

Values any_arguments(Context& cx, const Function& function) {
  const llvm::SaveAndRestore frame(cx.frame, function.closure);
  NamedExtents extents;
  Values arguments;
  for (const ast::Parameter& parameter : function.syntax->parameters) {
    // `x: int = None` is common, and says that the annotation is loose.
    const bool is_trusted = parameter.annotation && !parameter.is_variadic() &&
                            !function.defaults[arguments.size()].as<None>();
    Value value;
    if (arguments.empty() && parameter.is_positional() && takes_self(cx, function))
      value = any_instance(cx, function.closure->type, parameter.name, parameter.span);
    else if (is_trusted)
      value = annotated(cx, parameter, extents);
    value = value ? value : free_parameter(cx, parameter);
    if (auto* opaque = value.as<Unknown>(); opaque && opaque->is_free)
      opaque->is_traced = !parameter.default_value && function.traced.contains(arguments.size());
    arguments.push_back(value);
  }
  return arguments;
}

} // namespace kernlint::python
