// The Python libraries that compile CUDA source, and call what it defines.
#pragma once

#include "analyzer/python/evaluator/library.h"

#include <span>

namespace kernlint::cuda {

/// A function that compiles a string.
struct Compiler {
  /// Its qualified names, separated by spaces.
  std::string_view names;
  /// The parameter that takes the source.
  std::size_t position;
  std::string_view keyword;
  /// The keyword for the compiler's flags.
  std::string_view flags;
  /// What the library puts before the source, as far as it tells which models are needed.
  std::string_view prelude = "__global__";
};

std::span<const Compiler> compilers();
void add_python_models(python::Library& library);

} // namespace kernlint::cuda
