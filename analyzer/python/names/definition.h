// A compiled function with all that it names outside itself: enough to translate it.
#pragma once

#include "analyzer/domain/dtype.h"
#include "analyzer/python/syntax/ast.h"

#include <map>
#include <memory>

namespace kernlint::python {

struct Definition;

/// What a name, or a chain such as `np.linalg.norm`, stands for.
struct Meaning {
  enum class Kind : std::uint8_t { Unknown, External, None, Number, Type, Tuple, Function };
  Kind kind = Kind::Unknown;
  /// The qualified name of something outside the project.
  std::string name;
  /// Of a number, or what a type names. Python's own numbers have weak ones.
  DType dtype;
  std::int64_t integer = 0;
  double real = 0;
  std::vector<Meaning> items;
  const Definition* function = nullptr;
};

struct Definition {
  const ast::Function* syntax = nullptr;
  bool is_parallel = false;
  bool is_method = false;
  /// The types of number to which its decorator converts.
  std::map<std::string_view, DType> parameter_types;
  std::map<std::string_view, DType> local_types;
  DType result_type;
  /// Why it cannot be translated, or empty.
  std::string obstacle;
  std::map<const ast::Expr*, Meaning> meanings;
  /// One for each parameter.
  std::vector<Meaning> defaults;
};

/// The first is the kernel, and the others are what it calls.
using SharedDefinitions = std::shared_ptr<const std::deque<Definition>>;

} // namespace kernlint::python
