#pragma once

#include "analyzer/frameworks/cpp_frameworks.h"

namespace kernlint::python {
class Library;
} // namespace kernlint::python

namespace kernlint::mobula {

/// The C++ side.
extern const CppFramework framework;
/// The Python side.
void add_models(python::Library& library);

} // namespace kernlint::mobula
