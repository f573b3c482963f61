#include "analyzer/python/names/bindings.h"

#include "analyzer/python/syntax/walk.h"

#include <algorithm>

namespace kernlint::python {
namespace {

using namespace ast;

/// The `a.b` of `importlib.import_module("a.b")`, or empty.
std::string module_imported_by(const Expr& expr) {
  const auto* call = expr.as<Call>();
  const auto* text =
      call && !call->arguments.empty() ? call->arguments.front()->as<StringLiteral>() : nullptr;
  if (!text)
    return {};
  const auto* member = call->callee->as<Attribute>();
  const auto* name = call->callee->as<Name>();
  const std::string_view function = member ? member->name : name ? name->id : "";
  if (!is_one_of(function, import_functions))
    return {};
  return function == "__import__" ? text->value.substr(0, text->value.find('.')) : text->value;
}

/// The variables that an import statement binds, with what they stand for and what is imported.
std::vector<std::tuple<std::string_view, std::string, std::string>> imports_in(const Stmt& stmt) {
  std::vector<std::tuple<std::string_view, std::string, std::string>> found;
  if (const auto* plain = stmt.as<Import>()) {
    for (const ImportedName& name : plain->names)
      found.emplace_back(name.variable, name.alias.empty() ? name.variable : name.name, name.name);
  } else if (const auto* from = stmt.as<ImportFrom>()) {
    for (const ImportedName& name : from->names) {
      const std::string whole = concat(std::string(static_cast<std::size_t>(from->level), '.'),
                                       from->module, from->module.empty() ? "" : ".", name.name);
      found.emplace_back(name.variable, whole, whole);
    }
  }
  return found;
}

} // namespace

Bindings::Bindings(const Module& module) { add(module.body, top_, false); }

Bindings::Region& Bindings::open(std::uint32_t begin, std::uint32_t end, const Region& parent) {
  return regions_.emplace(begin, Region{end, &parent})->second;
}

void Bindings::add(const Block& block, Region& region, bool is_conditional) {
  for (const Stmt* stmt : block)
    add(*stmt, region, is_conditional);
}

void Bindings::add(const Stmt& stmt, Region& region, bool is_conditional) {
  const auto bind = [&](std::string_view name, std::string imported, const Expr* value) {
    Region& owner = region.globals.contains(name) ? top_ : region;
    if (!imported.empty() && !region.nonlocals.contains(name))
      owner.imported.insert(name);
    if (!region.nonlocals.contains(name))
      owner.variables[name].push_back(
          {&stmt, std::move(imported), value, is_conditional || &owner != &region});
  };
  const auto* assignment = stmt.as<Assign>();
  if (stmt.as<Import>() || stmt.as<ImportFrom>()) {
    for (auto& [variable, meaning, imported] : imports_in(stmt)) {
      bind(variable, std::move(meaning), nullptr);
      imports_.insert(std::move(imported));
    }
  } else if (assignment && assignment->value && assignment->targets.size() == 1 &&
             assignment->targets.front()->as<Name>()) {
    bind(assignment->targets.front()->as<Name>()->id, module_imported_by(*assignment->value),
         assignment->value);
  } else {
    for_each_bound_name(stmt, [&](std::string_view name) { bind(name, {}, nullptr); });
  }
  for_each_expression(stmt, [&](const Expr& expr) { add(expr, region); });
  for_each_block(stmt, [&](const Block& block) { add(block, region, true); });
  if (const auto* definition = stmt.as<FunctionDef>()) {
    add(*definition->function, region);
  } else if (const auto* type = stmt.as<ClassDef>(); type && !type->body.empty()) {
    Region& members = open(type->body.front()->span.begin, stmt.span.end, region);
    members.is_class = true;
    add(type->body, members, false);
  }
}

void Bindings::add(const Expr& expr, Region& region) {
  const auto* comprehension = expr.as<Comprehension>();
  Region& inner = comprehension ? open(expr.span.begin, expr.span.end, region) : region;
  if (comprehension) {
    for (const Comprehension::Clause& clause : comprehension->clauses)
      for_each_target_name(*clause.target,
                           [&](std::string_view name) { inner.variables[name].emplace_back(); });
  } else if (const auto* lambda = expr.as<Lambda>()) {
    add(*lambda->function, region);
  } else if (const auto* walrus = expr.as<Walrus>()) {
    for_each_target_name(*walrus->target,
                         [&](std::string_view name) { region.variables[name].emplace_back(); });
  } else if (std::string module = module_imported_by(expr); !module.empty()) {
    imports_.insert(std::move(module));
  }
  for_each_child(expr, [&](const Expr& child) { add(child, inner); });
}

void Bindings::add(const Function& function, Region& outer) {
  if (function.body.empty())
    return;
  // Its decorators, defaults and annotations lie before its body, in the outer region.
  Region& region = open(function.body.front()->span.begin, function.span.end, outer);
  region.globals = scope_of(function).globals;
  region.nonlocals = scope_of(function).nonlocals;
  for (const Parameter& parameter : function.parameters)
    region.variables[parameter.name].emplace_back();
  add(function.body, region, false);
}

const Bindings::Region& Bindings::region_at(Span place) const {
  const auto next = regions_.upper_bound(place.begin);
  const Region* region = next == regions_.begin() ? &top_ : &std::prev(next)->second;
  while (region->end <= place.begin)
    region = region->parent;
  return *region;
}

const Bindings::Region& Bindings::owner_of(std::string_view name, Span place) const {
  const Region& start = region_at(place);
  for (const Region* region = &start; region && !region->globals.contains(name);
       region = region->parent) {
    if (region->variables.contains(name) && (!region->is_class || region == &start))
      return *region;
  }
  return top_;
}

std::span<const Bindings::Binding> Bindings::of(std::string_view name, Span place) const {
  const auto& variables = owner_of(name, place).variables;
  const auto found = variables.find(name);
  return found == variables.end() ? std::span<const Binding>() : found->second;
}

bool Bindings::is_global(std::string_view name, Span place) const {
  return &owner_of(name, place) == &top_;
}

std::string Bindings::resolve(const Expr& expr, int& steps) const {
  if (const auto* member = expr.as<Attribute>()) {
    const std::string parent = resolve(*member->object, steps);
    return parent.empty() ? "" : concat(parent, '.', member->name);
  }
  const auto* name = expr.as<Name>();
  if (!name || --steps < 0)
    return {};
  const std::span<const Binding> bindings = of(name->id, expr.span);
  std::set<std::string> meanings;
  for (const Binding& binding : bindings) {
    // `None` stands in for a package that is not installed.
    if (!binding.value || !binding.imported.empty())
      meanings.insert(binding.imported);
    else if (!binding.value->as<NoneLiteral>())
      meanings.insert(resolve(*binding.value, steps));
    if (meanings.size() > 1 || meanings.contains(""))
      return {};
  }
  return bindings.empty()   ? concat("builtins.", name->id)
         : meanings.empty() ? ""
                            : *meanings.begin();
}

std::string Bindings::qualified_name(const Expr& expr) const {
  // Aliases may form a cycle.
  int steps = 32;
  return resolve(expr, steps);
}

std::vector<std::string> Bindings::possible_names(const Expr& expr) const {
  std::vector<std::string> names;
  if (const auto* member = expr.as<Attribute>()) {
    for (const std::string& parent : possible_names(*member->object))
      names.push_back(concat(parent, '.', member->name));
  } else if (const auto* name = expr.as<Name>()) {
    names.push_back(qualified_name(expr));
    for (const Binding& binding : of(name->id, expr.span))
      names.push_back(binding.imported);
    for (const std::string& imported : imports_) {
      if (imported.ends_with(".*") && names.front().starts_with("builtins."))
        names.push_back(concat(imported.substr(0, imported.size() - 1), name->id));
    }
  }
  return names;
}

const Expr& Bindings::value_of(const Expr& expr) const {
  const auto* name = expr.as<Name>();
  const auto bindings = name ? of(name->id, expr.span) : std::span<const Binding>();
  return bindings.size() == 1 && bindings.front().value ? *bindings.front().value : expr;
}

std::string Bindings::spelling_of(std::string_view module, Span place) const {
  std::string spelling;
  for (const Region* region = &region_at(place); region; region = region->parent) {
    for (const std::string_view name : region->imported) {
      const std::vector<Binding>& bindings = region->variables.at(name);
      const Binding& first = bindings.front();
      const auto is_same = [&](const Binding& one) { return one.imported == first.imported; };
      if (first.imported.empty() || first.is_conditional ||
          first.statement->span.end > place.begin || &owner_of(name, place) != region ||
          !std::ranges::all_of(bindings, is_same))
        continue;
      if (first.imported == module)
        return std::string(name);
      // `import a.b` binds `a`.
      if (const auto* plain = first.statement->as<Import>();
          plain && first.imported == name && module.starts_with(concat(name, '.')) &&
          std::ranges::count(plain->names, module, &ImportedName::name) > 0)
        spelling = module;
    }
  }
  return spelling;
}

const Bindings& bindings_of(const Module& module) {
  return module.bindings.get([&] { return std::cref(module); });
}

} // namespace kernlint::python
