// What the program finds around itself: its worker, its caches and the active Python environments.
#pragma once

#include "analyzer/driver/analyze.h"

namespace kernlint::cli {

std::string own_program();
/// Fills in the worker, the caches and the environments. `Request::directory` is set.
std::optional<Failure> add_installation(driver::Request& request, bool uses_caches);

} // namespace kernlint::cli
