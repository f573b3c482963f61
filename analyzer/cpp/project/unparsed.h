#pragma once

#include "analyzer/cpp/tree/queries.h"

namespace kernlint::cpp {

/// Tokenizes what Clang dropped or left out, and the pragmas. `unit` must have its sources.
std::vector<Unparsed> find_unparsed(const Unit& unit);

} // namespace kernlint::cpp
