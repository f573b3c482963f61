// Phrases that several Numba rules use.
#pragma once

#include "analyzer/frameworks/numba/facts.h"
#include "analyzer/support/text.h"

namespace kernlint::rules {

/// "`rows`", or else the container as it is written.
inline std::string name_of(const numba::Placeholder& container) {
  return concat('`', container.variable.empty() ? container.span.text() : container.variable, '`');
}

/// How to write the container so that it has a type from the start.
inline std::string_view typed_spelling(numba::Placeholder::Kind kind) {
  using Kind = numba::Placeholder::Kind;
  if (kind == Kind::Dict)
    return "`numba.typed.Dict.empty(key_type, value_type)`";
  if (kind == Kind::Set)
    return "`set([0][:0])`, with a sample of its element in place of the first `0`";
  return "`[0][:0]` for integers, `[[0]][:0]` for lists of them, or "
         "`numba.typed.List.empty_list(T)`";
}

} // namespace kernlint::rules
