#include "analyzer/python/names/import_plan.h"

#include "analyzer/python/syntax/walk.h"

#include <algorithm>

namespace kernlint::python {
namespace {

using namespace ast;

/// The `a` of `a.b[c]`, or nothing.
std::string_view root_of(const Expr& expr) {
  if (const auto* member = expr.as<Attribute>())
    return root_of(*member->object);
  if (const auto* item = expr.as<Subscript>())
    return root_of(*item->object);
  return expr.as<Name>() ? expr.as<Name>()->id : "";
}

/// A call such as `overload(other)` may be there for its effect on what it is given.
bool passes_a_name(const Expr& expr) {
  const auto* call = expr.as<Call>();
  return call && std::ranges::any_of(call->arguments, [](const Expr* one) {
           return (one->as<Name>() && !is_name(*one, "__name__")) || one->as<Attribute>();
         });
}

class ImportPlanner {
public:
  explicit ImportPlanner(const Module& module) : module_(module) {}

  ImportPlan run() && {
    walk(module_.body, [&](const Stmt& stmt) { add_bindings(stmt); });
    add_changers(module_.body);
    for (const Stmt* stmt : module_.body) {
      const std::string_view name = name_that_may_wait(*stmt);
      const bool is_steady = !name.empty() && global(name).bindings == 1 &&
                             !global(name).is_changed && reads_only_earlier_names(*stmt, *stmt);
      plan_.waits_for.push_back(is_steady ? name : "");
    }
    if (!has_star_import_)
      plan_.names = std::move(names_);
    return std::move(plan_);
  }

private:
  struct Global {
    int bindings = 0;
    /// The end of the last one.
    std::uint32_t end = 0;
    bool is_imported = true;
    /// By a function.
    bool is_changed = false;
  };

  /// A builtin has no bindings, and counts as imported.
  Global global(std::string_view name) const {
    const std::uint32_t number = names_.find(name);
    return number == NameTable::absent ? Global() : globals_[number];
  }

  Global& add_global(std::string_view name) {
    const std::uint32_t number = names_.add(name);
    globals_.resize(names_.size());
    return globals_[number];
  }

  void add_bindings(const Stmt& stmt) {
    const auto* from = stmt.as<ImportFrom>();
    has_star_import_ |= from && from->names.front().name == "*";
    for_each_bound_name(stmt, [&](std::string_view name) {
      Global& own = add_global(name);
      own = {own.bindings + 1, std::max(own.end, stmt.span.end),
             own.is_imported && (from || stmt.as<Import>())};
    });
  }

  void add_changers(const Block& block) {
    walk(block, [&](const Stmt& stmt) {
      if (const auto* type = stmt.as<ClassDef>())
        add_changers(type->body);
      const auto* definition = stmt.as<FunctionDef>();
      if (!definition)
        return;
      const Changes changes = changes_in(definition->function->body);
      Names changed = changes.outer_variables;
      for (const Exprs* targets : {&changes.containers, &changes.attributes}) {
        for (const Expr* target : *targets) {
          if (names_.contains(root_of(*target)))
            changed.insert(root_of(*target));
        }
      }
      for (const std::string_view name : changed)
        add_global(name).is_changed = true;
      if (!changed.empty())
        plan_.changers.push_back(definition->function);
    });
  }

  /// `@table.register` changes its table.
  bool are_harmless(const Exprs& decorators) const {
    return std::ranges::none_of(decorators, [&](const Expr* decorator) {
      const Expr& callee = decorator->as<Call>() ? *decorator->as<Call>()->callee : *decorator;
      return passes_a_name(*decorator) ||
             (!callee.as<Name>() &&
              (root_of(callee).empty() || !global(root_of(callee)).is_imported));
    });
  }

  bool has_harmless_decorators(const Stmt& stmt) const {
    if (const auto* definition = stmt.as<FunctionDef>())
      return are_harmless(definition->function->decorators);
    const auto* type = stmt.as<ClassDef>();
    return !type || (are_harmless(type->decorators) &&
                     std::ranges::all_of(type->body, [&](const Stmt* member) {
                       return has_harmless_decorators(*member);
                     }));
  }

  /// A plain function costs nothing. Of assignments, it takes those like `log = get_log(__name__)`.
  std::string_view name_that_may_wait(const Stmt& stmt) const {
    if (!has_harmless_decorators(stmt))
      return {};
    if (const auto* type = stmt.as<ClassDef>())
      return type->name;
    if (const auto* definition = stmt.as<FunctionDef>())
      return definition->function->decorators.empty() ? "" : definition->function->name;
    const auto* assignment = stmt.as<Assign>();
    if (!assignment || !assignment->value || assignment->targets.size() != 1 ||
        !assignment->targets.front()->as<Name>() || !assignment->value->as<Call>())
      return {};
    bool is_outside_call = true;
    walk(*assignment->value, [&](const Expr& part) {
      is_outside_call &= !passes_a_name(part) && !part.as<Walrus>() &&
                         (!part.as<Name>() || global(part.as<Name>()->id).is_imported);
    });
    return is_outside_call ? assignment->targets.front()->as<Name>()->id : "";
  }

  /// Whether nothing that `stmt` reads, outside the bodies of functions, is bound after `whole`.
  bool reads_only_earlier_names(const Stmt& stmt, const Stmt& whole) const {
    bool is_so = true;
    const auto read = [&](const Expr& root) {
      walk(root, [&](const Expr& expr) {
        is_so &= !expr.as<Name>() || global(expr.as<Name>()->id).end <= whole.span.begin;
      });
    };
    if (const auto* assignment = stmt.as<Assign>(); assignment && &stmt == &whole)
      read(*assignment->value);
    else
      for_each_expression(stmt, read);
    if (const auto* type = stmt.as<ClassDef>())
      walk(type->body, [&](const Stmt& one) { is_so &= reads_only_earlier_names(one, whole); });
    return is_so;
  }

  const Module& module_;
  ImportPlan plan_;
  NameTable names_;
  /// By the numbers of `names_`.
  std::vector<Global> globals_;
  bool has_star_import_ = false;
};

} // namespace

const ImportPlan& import_plan_of(const Module& module) {
  return module.import_plan.get([&] { return ImportPlanner(module).run(); });
}

} // namespace kernlint::python
