// A module of the project runs when one of its names is first used, with nothing recorded. Most
// of its cost is in decorators, so a decorated function is defined only when it is first used too.
#include "analyzer/python/evaluator/constructs/calls.h"
#include "analyzer/python/evaluator/evaluate.h"
#include "analyzer/python/evaluator/roots/roots.h"
#include "analyzer/python/evaluator/values/containers.h"
#include "analyzer/python/names/bindings.h"
#include "analyzer/python/names/settings.h"
#include "analyzer/python/syntax/walk.h"
#include "analyzer/support/text.h"

#include <llvm/Support/SaveAndRestore.h>

namespace kernlint::python {
namespace {

/// The look-ups under way. Imports may form cycles.
struct Lookups : std::set<std::pair<const ModuleState*, std::string_view>> {};

/// Where each importer finds each top-level package.
struct TopLevels
    : std::map<std::pair<const ModuleState*, std::string_view>, std::optional<ModulePlace>> {};

Value module_at(Context& cx, const ModulePlace& place) {
  if (!place.file.empty()) {
    const std::string name = cx.project.module_name(place.file);
    if (cx.library.is_modelled(name))
      return external(cx, name);
  }
  return make(cx, Module{&cx.modules.try_emplace(place, ModuleState{place}).first->second});
}

void load(Context& cx, ModuleState& module) {
  if (module.globals || module.place.file.empty())
    return;
  const ParsedFile& file = cx.project.parsed(module.place.file);
  if (file.tree)
    run_aside(cx, [&] { run_module(cx, module, *file.tree, string(cx, "imported")); });
}

/// A `def` at the top level of an imported module, which runs when its name is read.
class PostponedDefinition final : public Object {
public:
  PostponedDefinition(const ast::Function& syntax, Frame& globals)
      : syntax_(syntax), globals_(globals) {}

  Value attribute(Context& cx, Value /*self*/, std::string_view /*name*/, Span /*span*/) override {
    if (!std::exchange(has_started_, true))
      run_aside(cx, [&] {
        cx.frame = &globals_;
        value_ = decorate(cx, syntax_.decorators, make_function(cx, syntax_));
      });
    return value_;
  }

private:
  const ast::Function& syntax_;
  Frame& globals_;
  bool has_started_ = false;
  Value value_;
};

/// A decorator such as `@overload(other)` or `@table.register` is there for its effect on something
/// else, so it must run even if nothing uses its function.
bool may_change_others(const Bindings& bindings, const ast::Expr& decorator) {
  const auto* call = decorator.as<ast::Call>();
  const ast::Expr& callee = call ? *call->callee : decorator;
  const auto is_named = [](const ast::Expr* one) {
    return one->as<ast::Name>() || one->as<ast::Attribute>();
  };
  return (call && std::ranges::any_of(call->arguments, is_named)) ||
         (!callee.as<ast::Name>() && bindings.qualified_name(callee).empty());
}

/// Whether the definition gives the same later, since no name in it is bound again.
bool can_postpone(const Bindings& bindings, const ast::Stmt& definition) {
  const ast::Function& function = *definition.as<ast::FunctionDef>()->function;
  bool can = !function.decorators.empty() &&
             bindings.of(function.name, definition.span).size() == 1 &&
             std::ranges::none_of(function.decorators, [&](const ast::Expr* decorator) {
               return may_change_others(bindings, *decorator);
             });
  const auto is_earlier = [&](const Bindings::Binding& one) {
    return !one.statement || one.statement->span.end <= definition.span.begin;
  };
  ast::for_each_expression(definition, [&](const ast::Expr& root) {
    ast::walk(root, [&](const ast::Expr& expr) {
      const auto* name = expr.as<ast::Name>();
      can = can && (!name || std::ranges::all_of(bindings.of(name->id, expr.span), is_earlier));
    });
  });
  return can;
}

void execute_imported(Context& cx, const ast::Module& tree) {
  for (const ast::Stmt* stmt : tree.body) {
    const auto* definition = stmt->as<ast::FunctionDef>();
    if (!definition || definition->function->decorators.empty() ||
        !can_postpone(bindings_of(tree), *stmt)) {
      execute(cx, *stmt);
      continue;
    }
    const ast::Function& function = *definition->function;
    const Value postponed = make_object<PostponedDefinition>(cx, {}, function, *cx.frame);
    assign_variable(cx, function.name, make(cx, LazyImport{postponed, function.name}),
                    function.name_span);
  }
}

/// Registries and caches start empty, and other modules fill them.
void forget_empty_containers(Context& cx, Frame& globals) {
  for (auto& variable : globals.variables) {
    auto* held = variable.second.value.as<Container>();
    if (held && as_constant(cx, length_of(cx, variable.second.value, {})) == 0)
      forget(cx, held->contents);
  }
}

void forget_changes_by_functions(Context& cx, const ast::Block& body, Frame& globals) {
  ast::walk(body, [&](const ast::Stmt& stmt) {
    if (const auto* definition = stmt.as<ast::FunctionDef>())
      forget_changes(cx, *definition->function, globals);
    else if (const auto* type = stmt.as<ast::ClassDef>())
      forget_changes_by_functions(cx, type->body, globals);
  });
}

Value global_of(Context& cx, ModuleState& module, std::string_view name) {
  load(cx, module);
  if (!module.globals)
    return {};
  const llvm::SaveAndRestore frame(cx.frame, module.globals);
  return find_variable(cx, name) ? read_variable(cx, name, {}) : star_imported(cx, module, name);
}

bool is_exported(Context& cx, ModuleState& module, std::string_view name) {
  load(cx, module);
  if (!module.globals || !module.globals->variables.contains("__all__"))
    return !name.starts_with('_');
  const auto names = known_items(cx, module.globals->variables["__all__"].value);
  return !names || std::ranges::any_of(*names, [&](Value item) {
    return !item.as<String>() || item.as<String>()->text == name;
  });
}

} // namespace

void load_module(Context& cx, const ModulePlace& place) {
  load(cx, cx.modules.try_emplace(place, ModuleState{place}).first->second);
}

Value import_module(Context& cx, std::string_view name) {
  if (cx.library.is_modelled(name))
    return external(cx, name);
  const std::string_view top = name.substr(0, name.find('.'));
  const auto [known, is_new] =
      state_of<TopLevels>(cx).try_emplace({cx.frame->module, intern(cx, top)});
  if (is_new)
    known->second = cx.project.find_top_level(cx.frame->module->place.file, top);
  std::optional<ModulePlace> place = known->second;
  if (place && top != name)
    place = cx.project.find_below(*place, name.substr(top.size() + 1));
  return place ? module_at(cx, *place) : external(cx, name);
}

void execute_import(Context& cx, const ast::Import& node, Span span) {
  for (const ast::ImportedName& name : node.names) {
    const std::string_view bound = name.alias.empty() ? name.variable : name.name;
    assign_variable(cx, name.variable, import_module(cx, bound), span);
  }
}

void execute_import(Context& cx, const ast::ImportFrom& node, Span span) {
  Value module;
  if (node.level == 0) {
    module = import_module(cx, node.module);
  } else {
    const ModulePlace package =
        cx.project.enclosing_package(cx.frame->module->place.file, node.level);
    const auto place = cx.project.find_below(package, node.module);
    module = place ? module_at(cx, *place) : something(cx, span);
  }
  for (const ast::ImportedName& name : node.names) {
    if (name.name == "*") {
      cx.frame->module->star_imports.push_back(module);
      continue;
    }
    const Value value = module.as<Module>() ? make(cx, LazyImport{module, name.name})
                                            : attribute(cx, module, name.name, {});
    assign_variable(cx, name.variable, value, span);
  }
}

Value alias_target(Context& cx, const ModuleState& module, std::string_view name) {
  for (const auto& [alias, target] : cx.settings->aliases) {
    if (last_part(alias) == name && !module.place.file.empty() &&
        alias == concat(cx.project.module_name(module.place.file), '.', name))
      return external(cx, target);
  }
  return {};
}

Value module_attribute(Context& cx, ModuleState& module, std::string_view name) {
  if (const Value target = alias_target(cx, module, name))
    return target;
  Value value;
  if (auto& lookups = state_of<Lookups>(cx); lookups.emplace(&module, name).second) {
    value = global_of(cx, module, name);
    lookups.erase({&module, name});
  }
  if (value)
    return value;
  const auto submodule = cx.project.find_below(module.place, name);
  return submodule ? module_at(cx, *submodule) : Value();
}

Value star_imported(Context& cx, ModuleState& module, std::string_view name) {
  for (std::size_t i = module.star_imports.size(); i-- > 0;) {
    const Value source = module.star_imports[i];
    if (const auto* own = source.as<Module>()) {
      const Value value =
          is_exported(cx, *own->state, name) ? module_attribute(cx, *own->state, name) : Value();
      if (value)
        return value;
      continue;
    }
    const std::string qualified = concat(external_name(source), '.', name);
    if (cx.library.defines(cx.library.canonical(qualified)))
      return external(cx, qualified);
  }
  return {};
}

void run_module(Context& cx, ModuleState& module, const ast::Module& tree, Value name) {
  Frame& globals = cx.frames.emplace_back(Frame{.kind = Frame::Kind::Module, .module = &module});
  module.globals = cx.frame = &globals;
  module.file = tree.file;
  assign_variable(cx, "__name__", name, {});
  assign_variable(cx, "__file__", string(cx, tree.file->path()), {});
  if (cx.muted)
    execute_imported(cx, tree);
  else
    execute(cx, tree.body);
  const llvm::SaveAndRestore path(cx.path, Condition::True);
  forget_empty_containers(cx, globals);
  forget_changes_by_functions(cx, tree.body, globals);
}

} // namespace kernlint::python
