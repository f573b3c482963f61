#pragma once

#include "analyzer/cpp/tree/queries.h"
#include "analyzer/support/memo.h"

namespace kernlint::cpp {

/// The pragmas of each file. They are kept, since many units may include one file.
using Pragmas = Memo<const SourceFile*, std::vector<Unparsed>>;

/// Tokenizes what Clang dropped or left out, and the pragmas. `unit` must have its sources.
std::vector<Unparsed> find_unparsed(const Unit& unit, Pragmas& pragmas);

} // namespace kernlint::cpp
