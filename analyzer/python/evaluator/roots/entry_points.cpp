#include "analyzer/python/evaluator/roots/entry_points.h"

#include "analyzer/python/evaluator/arrays/arrays.h"
#include "analyzer/python/evaluator/constructs/calls.h"
#include "analyzer/python/evaluator/evaluate.h"
#include "analyzer/python/evaluator/roots/roots.h"
#include "analyzer/python/syntax/walk.h"
#include "analyzer/support/overloaded.h"
#include "analyzer/support/spelling.h"

namespace kernlint::python {
namespace {

using Extents = std::map<std::string, Size>;

Value typed_value(Context& cx, const EntryPoint::Typed& typed, const ast::Parameter& parameter,
                  Extents& extents) {
  const std::string name(parameter.name);
  const Span span = parameter.span;
  if (typed.dtype == "int" && typed.extents.empty())
    return integer(cx, extents.try_emplace(name, fresh_extent(cx, name)).first->second, span);
  if (typed.dtype == "float" && typed.extents.empty())
    return real(cx, std::nullopt, span);
  Shape shape;
  for (const std::string& word : typed.extents) {
    if (std::int64_t number = 0; !llvm::StringRef(word).getAsInteger(10, number))
      shape.emplace_back(number);
    else if (word == "?")
      shape.push_back(fresh_extent(cx));
    else
      shape.push_back(extents.try_emplace(word, fresh_extent(cx, word)).first->second);
  }
  return make_array(cx, {.dtype = *dtype_named(typed.dtype), .shape = shape}, span);
}

Value value_of(Context& cx, const EntryPoint::Argument& argument, const ast::Parameter& parameter,
               Extents& extents) {
  const Span span = parameter.span;
  return std::visit(Overloaded{[&](std::monostate) { return none(cx, span); },
                               [&](bool holds) { return boolean(cx, holds, span); },
                               [&](std::int64_t number) { return integer(cx, number, span); },
                               [&](double number) { return real(cx, number, span); },
                               [&](const std::string& text) { return string(cx, text, span); },
                               [&](const EntryPoint::Typed& one) {
                                 return typed_value(cx, one, parameter, extents);
                               }},
                    argument);
}

/// A parameter that it does not name keeps its default, or else is unknown.
void call_entry_point(Context& cx, const EntryPoint& point, const ast::Function& syntax) {
  Call call{.span = syntax.name_span};
  Extents extents;
  bool by_position = true;
  for (const ast::Parameter& parameter : syntax.parameters) {
    const auto given = std::ranges::find_if(
        point.arguments, [&](const auto& argument) { return argument.first == parameter.name; });
    const bool is_given = given != point.arguments.end();
    const bool is_passed = !parameter.is_variadic() && (is_given || !parameter.default_value);
    by_position = by_position && is_passed && parameter.is_positional();
    if (!is_passed)
      continue;
    const Value value =
        is_given ? value_of(cx, given->second, parameter, extents) : free_parameter(cx, parameter);
    if (by_position)
      call.positional.push_back(value);
    else
      call.keywords.push_back({.name = parameter.name, .value = value});
  }
  call_value(cx, read_variable(cx, syntax.name, {}), call);
}

/// The function's last definition at the top level, if the entry point fits it.
Result<const ast::Function*> definition_of(const EntryPoint& point, const ast::Module& tree) {
  const ast::Function* found = nullptr;
  std::vector<std::string_view> names;
  ast::walk(tree.body, [&](const ast::Stmt& stmt) {
    if (const auto* definition = stmt.as<ast::FunctionDef>()) {
      names.push_back(definition->function->name);
      found = names.back() == last_part(point.function) ? definition->function : found;
    }
  });
  if (!found)
    return Failure{
        concat("there is no function `", point.function, "`; ",
               did_you_mean(last_part(point.function), names, "name the module that defines it")),
        point.line};
  names.clear();
  for (const ast::Parameter& parameter : found->parameters)
    names.push_back(parameter.name);
  for (const auto& [name, argument] : point.arguments) {
    if (std::ranges::count(names, name) == 0)
      return Failure{concat('`', point.function, "` has no parameter `", name, "`; ",
                            did_you_mean(name, names, "it has " + quoted_list(names))),
                     point.line};
  }
  return found;
}

} // namespace

std::string file_of(Project& project, const EntryPoint& point, const std::string& importer) {
  const auto module =
      project.find_module(importer, 0, llvm::StringRef(point.function).rsplit('.').first);
  return module ? module->file : "";
}

void call_entry_points(Context& cx, ModuleState& module) {
  const std::string& path = module.place.file;
  for (const EntryPoint& point : cx.settings->entry_points) {
    // Import resolution skips the importing file, so resolve from a sibling path.
    if (file_of(cx.project, point, path + '~') != path)
      continue;
    const auto function = definition_of(point, *cx.project.parsed(path).tree);
    if (function)
      run_root(cx, (*function)->span, [&] { call_entry_point(cx, point, **function); });
    else
      cx.facts.misconfigured.push_back(function.failure());
  }
}

} // namespace kernlint::python
