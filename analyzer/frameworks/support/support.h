// Libraries that often stand around kernels, and have none: glm, MPI and test frameworks.
#pragma once

#include "analyzer/frameworks/cpp_frameworks.h"

namespace kernlint::support {

extern const CppFramework framework;

} // namespace kernlint::support
