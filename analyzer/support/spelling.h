// "Did you mean".
#pragma once

#include "analyzer/support/text.h"

#include <llvm/ADT/StringRef.h>

#include <algorithm>

namespace kernlint {

/// "did you mean `x`?" for the nearest of `known`, or `otherwise` if none is near. A name that
/// only lacks its prefix is nearest.
template <typename Range>
std::string did_you_mean(std::string_view name, const Range& known, std::string otherwise) {
  const auto distance = [&](llvm::StringRef one) {
    return one.ends_with(concat('-', name)) ? 0 : one.edit_distance_insensitive(name);
  };
  const auto nearest = std::ranges::min_element(known, {}, distance);
  const std::size_t limit = std::max<std::size_t>(name.size() / 3, name.size() > 3 ? 2 : 1);
  if (nearest == std::ranges::end(known) || *nearest == name || distance(*nearest) > limit)
    return otherwise;
  return concat("did you mean `", *nearest, "`?");
}

} // namespace kernlint
