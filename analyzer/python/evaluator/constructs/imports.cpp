// A module of the project runs when one of its names is first used, with nothing recorded. Its
// costly definitions run only when they are first used too: see `names/import_plan.h`.
#include "analyzer/python/evaluator/constructs/calls.h"
#include "analyzer/python/evaluator/constructs/classes.h"
#include "analyzer/python/evaluator/evaluate.h"
#include "analyzer/python/evaluator/roots/roots.h"
#include "analyzer/python/evaluator/values/containers.h"
#include "analyzer/python/names/import_plan.h"
#include "analyzer/python/names/settings.h"
#include "analyzer/python/names/star_index.h"
#include "analyzer/support/text.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/SaveAndRestore.h>

namespace kernlint::python {
namespace {

/// The globals that are being resolved. Imports may form a cycle, which ends at one of these.
struct PendingNames : std::set<std::pair<const ModuleState*, std::string_view>> {};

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

/// Registries and caches start empty, and other modules fill them.
void forget_if_empty(Context& cx, Value value) {
  if (auto* held = value.as<Container>(); held && as_constant(cx, length_of(cx, value, {})) == 0)
    forget(cx, held->contents);
}

/// A statement at the top level of an imported module, which runs when its name is read.
class PostponedDefinition final : public Object {
public:
  PostponedDefinition(const ast::Stmt& syntax, Frame& globals)
      : syntax_(syntax), globals_(globals) {}

  Value attribute(Context& cx, Value /*self*/, std::string_view name, Span /*span*/) override {
    if (!std::exchange(has_started_, true))
      run_aside(cx, [&] {
        cx.frame = &globals_;
        value_ = define(cx, name);
      });
    return value_;
  }

private:
  Value define(Context& cx, std::string_view name) const {
    if (const auto* definition = syntax_.as<ast::FunctionDef>())
      return decorate(cx, definition->function->decorators,
                      make_function(cx, *definition->function));
    if (const auto* type = syntax_.as<ast::ClassDef>())
      return decorate(cx, type->decorators, make_class(cx, *type, syntax_.span));
    const Value value = evaluate(cx, *syntax_.as<ast::Assign>()->value);
    name_after_variable(cx, value, name);
    forget_if_empty(cx, value);
    return value;
  }

  const ast::Stmt& syntax_;
  Frame& globals_;
  bool has_started_ = false;
  Value value_;
};

void execute_imported(Context& cx, const ast::Module& tree) {
  for (const auto [stmt, name] : llvm::zip(tree.body, import_plan_of(tree).waits_for)) {
    if (name.empty()) {
      execute(cx, *stmt);
      continue;
    }
    const auto* definition = stmt->as<ast::FunctionDef>();
    const auto* assignment = stmt->as<ast::Assign>();
    const Value postponed = make_object<PostponedDefinition>(cx, {}, *stmt, *cx.frame);
    assign_variable(cx, name, make(cx, LazyImport{postponed, name}),
                    definition   ? definition->function->name_span
                    : assignment ? assignment->targets.front()->span
                                 : stmt->span);
  }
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
  ModuleState& module = cx.modules.try_emplace(place, ModuleState{place}).first->second;
  load(cx, module);
  if (!module.globals)
    return;
  // It is loaded for its effects, so no definition can wait.
  for (const std::string_view name :
       import_plan_of(*cx.project.parsed(place.file).tree).waits_for) {
    if (!name.empty())
      global_of(cx, module, name);
  }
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
  if (ModuleState& own = *cx.frame->module; node.names.front().name == "*") {
    own.star_index = own.star_index ? own.star_index : &cx.project.star_index(own.place.file);
    if (!own.star_index->givers.empty())
      return;
  }
  Value module;
  if (node.level == 0) {
    module = import_module(cx, node.module);
  } else {
    const auto place =
        cx.project.find_module(cx.frame->module->place.file, node.level, node.module);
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
  if (auto& pending = state_of<PendingNames>(cx); pending.emplace(&module, name).second) {
    value = global_of(cx, module, name);
    pending.erase({&module, name});
  }
  if (value)
    return value;
  const auto submodule = cx.project.find_below(module.place, name);
  return submodule ? module_at(cx, *submodule) : Value();
}

Value star_imported(Context& cx, ModuleState& module, std::string_view name) {
  Values sources = module.star_imports;
  if (module.star_index) {
    const auto& givers = module.star_index->givers;
    if (const auto own = givers.find(name); own != givers.end()) {
      for (const ModulePlace& place : own->second)
        sources.push_back(module_at(cx, place));
    }
  }
  for (const Value source : llvm::reverse(sources)) {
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
  for (auto& variable : globals.variables)
    forget_if_empty(cx, variable.second.value);
  for (const ast::Function* changer : import_plan_of(tree).changers)
    forget_changes(cx, *changer, globals);
}

} // namespace kernlint::python
