// The C++ functions that a file makes callable from Python, found by its tokens:
//
//     PYBIND11_MODULE(ops, m) { m.def("scale", &scale_cuda, py::arg("x")); }
//     TORCH_LIBRARY_IMPL(ops, CUDA, m) { m.impl("scale", &scale_cuda); }
#pragma once

#include "analyzer/cpp/project/tokens.h"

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
  /// The whole `def(...)` or `impl(...)`.
  Span span;
  /// Those that `py::arg` names, and whether each has a default.
  std::vector<std::pair<std::string, bool>> keywords;
};

bool may_bind_functions(std::string_view text);
std::vector<PythonBinding> find_bindings(Span code);

} // namespace kernlint::cpp
