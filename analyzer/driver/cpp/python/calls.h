// The calls that Python makes into C++.
#pragma once

#include "analyzer/driver/cpp/project_index.h"
#include "analyzer/driver/workspace.h"
#include "analyzer/ir/foreign_call.h"

namespace kernlint::driver {

/// The functions that a project's C++ binds for Python.
class Extensions {
public:
  explicit Extensions(ProjectIndex& index);

  /// A quick test of a Python file's bytes.
  bool may_be_called_in(std::string_view text) const;
  /// For each call of one in this module: what the binding says of its callee.
  std::map<Span, ir::ForeignCall> find_calls(const python::ast::Module& tree) const;

private:
  /// An empty `module` stands for one that is compiled on the spot.
  std::optional<ir::ForeignCall> callee(std::string_view module, std::string_view name,
                                        bool is_operator) const;

  std::multimap<std::string_view, const cpp::PythonBinding*> bindings_;
  /// The modules that the build makes, whose names the C++ has from a macro.
  std::set<std::string, std::less<>> built_;
  /// A file that has none of these words calls none.
  std::string words_;
};

/// Evaluates a Python file for the calls in `listed`, and for those of the programs that it
/// compiles. A call counts if it is the same on all paths, and no test expects it to fail.
std::vector<ir::ForeignCall> evaluate_calls(const Workspace& workspace, const std::string& path,
                                            const std::map<Span, ir::ForeignCall>& listed);
/// All that an outcome may rest on, for the key of the cache.
std::string to_string(const ir::ForeignCall& call);

} // namespace kernlint::driver
