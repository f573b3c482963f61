// Phrases that several Pallas rules use.
#pragma once

#include "analyzer/frameworks/call_facts.h"
#include "analyzer/support/text.h"

namespace kernlint::rules {

/// `(a, b)` or `(a,)`.
inline std::string tuple_text(const std::vector<std::string>& entries) {
  return concat('(', join(entries, ", "), entries.size() == 1 ? ",)" : ")");
}

/// "2 refs", "at least 2 refs" or "2 to 3 refs".
inline std::string describe_arity(const Arity& arity, std::string_view noun) {
  if (!arity.most)
    return "at least " + counted(arity.least, noun);
  return arity.least == *arity.most ? counted(arity.least, noun)
                                    : concat(arity.least, " to ", *arity.most, ' ', noun, 's');
}

} // namespace kernlint::rules
