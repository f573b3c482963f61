// Blanking all of a Python file but the strings that one expression puts together.
#pragma once

#include "analyzer/python/names/bindings.h"

namespace kernlint::driver {

struct Masked {
  /// As long as the file. Escapes are decoded, and each `{N}` or `%(N)d` has become `$N`.
  std::string text;
  /// Such as `-D$N=256`.
  std::vector<std::string> macros;
};

/// Absent unless the value is made of literals, in the order of the file, and of constant numbers.
std::optional<Masked> mask_all_but(const python::ast::Expr& source,
                                   const python::Bindings& bindings);

} // namespace kernlint::driver
