// What the names in a module stand for, by Python's rules of scope. Nothing is run, so it also
// answers for code that evaluation never comes to.
#pragma once

#include "analyzer/python/names/scope.h"

#include <map>
#include <span>

namespace kernlint::python {

class Bindings {
public:
  /// One place that binds a name.
  struct Binding {
    /// Null for a parameter, and for the target of a comprehension.
    const ast::Stmt* statement = nullptr;
    /// The qualified name that an import gives it. That of a relative import starts with dots.
    std::string imported;
    /// The right side of `name = value`.
    const ast::Expr* value = nullptr;
    /// It stands in an `if`, a `try` or another block of its function or module.
    bool is_conditional = false;
  };

  explicit Bindings(const ast::Module& module);
  /// Its regions point to each other.
  Bindings(const Bindings&) = delete;
  Bindings& operator=(const Bindings&) = delete;
  ~Bindings() = default;

  /// Those of the variable that `name` is at `place`. None for a builtin.
  std::span<const Binding> of(std::string_view name, Span place) const;
  bool is_global(std::string_view name, Span place) const;
  /// Such as `numpy.linalg.norm` or `builtins.len`. Empty if imports do not tell.
  std::string qualified_name(const ast::Expr& expr) const;
  /// The same for each import that may have bound it, beside whatever else may have.
  std::vector<std::string> possible_names(const ast::Expr& expr) const;
  /// The right side of the only assignment to a variable, or else the expression itself.
  const ast::Expr& value_of(const ast::Expr& expr) const;
  /// How code at `place` can name `module` with certainty. Empty if it cannot.
  std::string spelling_of(std::string_view module, Span place) const;
  /// The qualified names of all that the module imports, in any scope.
  const std::set<std::string>& imports() const { return imports_; }

private:
  /// The body of a module, a class, a function or a comprehension.
  struct Region {
    std::uint32_t end;
    const Region* parent;
    bool is_class = false;
    Names globals;
    Names nonlocals;
    std::map<std::string_view, std::vector<Binding>, NameOrder> variables;
    /// Those of the variables that an import binds.
    Names imported;
  };

  Region& open(std::uint32_t begin, std::uint32_t end, const Region& parent);
  void add(const ast::Block& block, Region& region, bool is_conditional);
  void add(const ast::Stmt& stmt, Region& region, bool is_conditional);
  void add(const ast::Expr& expr, Region& region);
  void add(const ast::Function& function, Region& outer);
  const Region& region_at(Span place) const;
  const Region& owner_of(std::string_view name, Span place) const;
  std::string resolve(const ast::Expr& expr, int& steps) const;

  Region top_{UINT32_MAX, nullptr};
  /// By where they begin.
  std::multimap<std::uint32_t, Region> regions_;
  std::set<std::string> imports_;
};

const Bindings& bindings_of(const ast::Module& module);

/// The functions that import the module which their first argument names.
inline constexpr std::string_view import_functions = "importorskip import_module __import__";

} // namespace kernlint::python
