// What the program finds around itself: its worker, its caches and the active Python environments.
#pragma once

#include "analyzer/driver/analyze.h"

namespace kernlint::cli {

/// The folder of all caches. Empty if the user has no home.
std::string cache_folder();
/// Where the server puts the pages that its diagnostics link to. Empty like `cache_folder`.
std::string rule_pages_folder();
/// Where `verify` builds, unless it is told otherwise. Empty like `cache_folder`.
std::string builds_folder();
std::string own_program();
/// Fills in the worker, the caches and the environments. `Request::directory` is set.
std::optional<Failure> add_installation(driver::Request& request, bool uses_caches);

} // namespace kernlint::cli
