// What rules need of a Python function's signature.
#pragma once

#include "analyzer/python/syntax/ast.h"

#include <algorithm>

namespace kernlint {

/// How many positional arguments a function can take.
struct Arity {
  std::size_t least = 0;
  /// Absent if it has `*args`.
  std::optional<std::size_t> most;
};

/// `bound` is the number of leading arguments that a partial or a method supplies.
inline Arity arity_of(const python::ast::Function& function, std::size_t bound) {
  Arity arity{0, 0};
  for (const python::ast::Parameter& parameter : function.parameters) {
    if (parameter.kind == python::ast::Parameter::Kind::Star) {
      arity.most.reset();
    } else if (parameter.is_positional()) {
      arity.least += parameter.default_value ? 0 : 1;
      ++*arity.most;
    }
  }
  arity.least -= std::min(arity.least, bound);
  if (arity.most)
    *arity.most -= std::min(*arity.most, bound);
  return arity;
}

} // namespace kernlint
