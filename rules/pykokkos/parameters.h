// What the rules about a workunit's parameters share.
#pragma once

#include "analyzer/frameworks/pykokkos/facts.h"

#include <algorithm>

namespace kernlint::rules {

/// Null if the launch passes no such keyword.
inline const pykokkos::Launch::Keyword* keyword_named(const pykokkos::Launch& launch,
                                                      std::string_view name) {
  const auto keyword = std::ranges::find(launch.keywords, name, &pykokkos::Launch::Keyword::name);
  return keyword == launch.keywords.end() ? nullptr : &*keyword;
}

} // namespace kernlint::rules
