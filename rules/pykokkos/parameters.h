// Which parameters of a workunit the launch supplies, and which are data.
#pragma once

#include "analyzer/frameworks/pykokkos/facts.h"

#include <algorithm>

namespace kernlint::rules {

inline const pykokkos::Launch::Keyword* keyword_named(const pykokkos::Launch& launch,
                                                      std::string_view name) {
  const auto keyword = std::ranges::find(launch.keywords, name, &pykokkos::Launch::Keyword::name);
  return keyword == launch.keywords.end() ? nullptr : &*keyword;
}

} // namespace kernlint::rules
