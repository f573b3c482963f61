// Names in a kernel that nothing defines, and members that a well-known module lacks.
#pragma once

#include "analyzer/python/evaluator/context.h"
#include "analyzer/python/names/version.h"

namespace kernlint {

struct MissingName {
  enum class Kind : std::uint8_t {
    Undefined,
    /// The module defines it only after the kernel is compiled.
    DefinedLater,
    NoMember,
    Removed,
  };
  std::string_view framework;
  Kind kind;
  Span span;
  std::string name;
  /// The module that lacks it.
  std::string module;
  /// The names that it may be a slip for.
  std::vector<std::string> similar;
  /// Where it is defined later.
  Span definition;
  /// The release that removed it, and whether the project is known to need that one.
  python::Version since = {};
  bool is_release_known = true;
};

/// Whether `modules.txt` lists it.
bool has_member(std::string_view module, std::string_view name);
/// Records the fault of `expr` itself, if it is a name or a member of a module that is missing.
void check_name(python::Context& cx, std::string_view framework, const python::ast::Expr& expr);
/// The same for each expression of a function.
void check_names(python::Context& cx, std::string_view framework,
                 const python::ast::Function& function);

/// Records the undefined names among the arguments of `launch`, and of the running calls that have
/// led to it.
void check_names_passed_to(python::Context& cx, std::string_view framework, Span launch);

} // namespace kernlint
