#include "analyzer/python/evaluator/roots/launchers.h"

#include "analyzer/python/evaluator/names.h"
#include "analyzer/python/evaluator/values/knowledge.h"
#include "analyzer/python/syntax/walk.h"

#include <llvm/Support/SaveAndRestore.h>

namespace kernlint::python {
namespace {

struct Launch {
  /// The name in its kernel's definition, if that is known.
  Span kernel;
  /// It is `kernel[grid](...)`.
  bool has_grid = false;
};
using Launched = std::optional<Launch>;
struct Launchers : std::unordered_map<const ast::Function*, Launched> {};

Launched launched_in(Context& cx, const ast::Function& function, ModuleState& module);

/// `callee` is called in `module`. A method is taken to be any function of its name there.
Launched launched_by(Context& cx, const ast::Expr& callee, ModuleState& module) {
  const llvm::SaveAndRestore frame(cx.frame, module.globals);
  const auto* item = callee.as<ast::Subscript>();
  const Value value = global_value(cx, item ? *item->object : callee);
  const std::string name = member_name(cx, callee);
  if (const auto* native = value.as<Native>())
    return {{native->object->kernel(), item != nullptr}};
  if ((item && !value.as<Container>()) || cx.library.is_launcher(name))
    return {{{}, item != nullptr}};
  if (const auto* function = value.as<Function>())
    return launched_in(cx, *function->syntax, *function->closure->module);
  for (const ast::Function& one : tree_at(cx, callee.span).functions) {
    if (const Launched found =
            !value && one.name == name ? launched_in(cx, one, module) : Launched())
      return found;
  }
  return std::nullopt;
}

Launched launched_in(Context& cx, const ast::Function& function, ModuleState& module) {
  const auto [entry, is_new] = state_of<Launchers>(cx).try_emplace(&function);
  Launched& found = entry->second;
  const llvm::SaveAndRestore depth(cx.depth, cx.depth + 1);
  if (is_new && cx.depth > max_evaluation_depth)
    found = Launch();
  else if (is_new)
    ast::walk_all(function.body, [&](const ast::Expr& expr) {
      if (const auto* call = expr.as<ast::Call>(); call && !found)
        found = launched_by(cx, *call->callee, module);
    });
  return found;
}

/// Whether the path has tested `size`, or a remainder of it, to be one of a few constants.
bool is_restricted(Context& cx, Size size) {
  return std::ranges::any_of(cx.knowledge.equalities, [&](const auto& test) {
    const auto atom = test.first.atom();
    if (test.first != size && !(atom && cx.sizes.atom(*atom).left == size))
      return false;
    Condition holds = Condition::False;
    for (const auto& [offset, flag] : test.second)
      holds = cx.conditions.either(holds, flag);
    return cx.conditions.implies(cx.path, holds);
  });
}

bool is_known(Context& cx, Size size) {
  const Size refined = refine(cx, size);
  return refined.constant() || is_restricted(cx, size) || is_restricted(cx, refined);
}

bool has_known_extent(Context& cx, const OpenShape* open) {
  return open &&
         std::ranges::any_of(open->axes, [&](auto& axis) { return is_known(cx, axis.second); });
}

/// The run as a root takes each branch on a flag, a string or `None`, so those tell nothing.
bool adds_information(Context& cx, Value value) {
  if (const auto* opaque = value.as<Unknown>())
    return opaque->is_external || (opaque->number && is_known(cx, *opaque->number)) ||
           has_known_extent(cx, opaque->shape);
  if (const auto* array = value.as<Array>())
    return array->backend != Backend::Unknown || array->dtype.is_known() ||
           has_known_extent(cx, array->open) ||
           std::ranges::any_of(array->shape, [&](Size extent) { return is_known(cx, extent); });
  if (const auto* number = value.as<Number>())
    return is_known(cx, number->integer);
  if (const auto* choice = value.as<Choice>())
    return std::ranges::any_of(choice->alternatives, [&](const Alternative& one) {
      return cx.conditions.overlap(cx.path, one.when) && adds_information(cx, one.value);
    });
  if (const auto* type = value.as<ScalarType>())
    return type->dtype.is_known();
  return !value.as<None>() && !value.as<Bool>() && !value.as<String>();
}

} // namespace

std::optional<Span> kernel_launched_by(Context& cx, const Function& function) {
  const Launched launch = launched_in(cx, *function.syntax, *function.closure->module);
  return launch ? std::optional(launch->kernel) : std::nullopt;
}

bool repeats_root(Context& cx, const Function& callee, const Values& arguments) {
  const SourceFile* home = callee.syntax->span.file;
  if (!cx.outermost || cx.outermost.file == home || callee.closure->kind != Frame::Kind::Module)
    return false;
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    if (arguments[i].data != callee.defaults[i].data && adds_information(cx, arguments[i]))
      return false;
  }
  // Other launches give results, whose shapes the caller needs.
  return launched_in(cx, *callee.syntax, *callee.closure->module).value_or(Launch()).has_grid;
}

} // namespace kernlint::python
