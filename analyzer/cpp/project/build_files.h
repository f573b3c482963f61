// What a project's build files tell, read without running them.
#pragma once

#include <map>
#include <set>
#include <string>
#include <string_view>

namespace kernlint::cpp {

/// By CMake variable: a name that the project sets it to, such as that of a type.
using BuildVariables = std::map<std::string, std::string, std::less<>>;

/// The header that CMake or Autoconf would make of this template, with every option off: a
/// `#cmakedefine` defines nothing, and each `@VARIABLE@` that `variables` lacks is 0. It leaves
/// alone the macros that flags define.
std::string configure_header(std::string_view pattern, const BuildVariables& variables);

/// Whether a file of this name may define macros for the compiler.
bool is_build_file(std::string_view name);
/// Adds the macros that such a file may define.
void add_build_macros(std::string_view text, std::set<std::string, std::less<>>& macros);
/// Adds each variable that it sets to a name. Of several names, one that starts with `NO_` or
/// `NOT_` wins, since it turns an option off, and else the first.
void add_build_variables(std::string_view text, BuildVariables& variables);
/// Adds the names of the Python extension modules that it builds, without their packages.
void add_extension_names(std::string_view text, std::set<std::string, std::less<>>& names);

} // namespace kernlint::cpp
