// The C++ functions that a file makes callable from Python, found by its tokens:
//
//     PYBIND11_MODULE(ops, m) { m.def("scale", &scale_cuda, py::arg("x")); }
//     TORCH_LIBRARY_IMPL(ops, CUDA, m) { m.impl("scale", &scale_cuda); }
#pragma once

#include "analyzer/cpp/project/tokens.h"
#include "analyzer/ir/foreign_call.h"

#include <string>

namespace kernlint::cpp {

struct PythonBinding {
  /// The module of a `PYBIND11_MODULE`, or the namespace under `torch.ops`.
  std::string module;
  bool is_operator;
  /// Its name in Python.
  std::string name;
  /// The last part of its name in C++. Empty for a lambda or a schema.
  std::string function;
  /// It is a `def`, which says how Python calls it, and no `impl`.
  bool is_definition = false;
  /// It serves a dispatch key such as `CPU` or `Meta`.
  bool is_for_host = false;
  /// From its schema, or from `py::arg`.
  std::vector<ir::ForeignCall::Parameter> parameters;
  /// It has options that were not understood.
  bool is_unusual = false;
};

bool may_bind_functions(std::string_view text);
std::vector<PythonBinding> find_bindings(Span code);
/// Whether these tokens define a function of that name.
bool defines_function(std::span<const Token> tokens, std::string_view name);

} // namespace kernlint::cpp
