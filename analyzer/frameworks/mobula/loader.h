// What MobulaOP's loader makes of a `.cpp` file. It reads line by line with regular expressions and
// no preprocessor, so it refuses much valid C++, and this must refuse the same.
#pragma once

#include "analyzer/domain/dtype.h"
#include "analyzer/source/source_file.h"

namespace kernlint::mobula {

struct Parameter {
  enum class Kind : std::uint8_t {
    /// `ctypes` has the type.
    Concrete,
    Template,
    Void,
    /// A pointer to a type that Python may have registered as a struct.
    Other,
  };
  Span span;
  std::string name;
  std::string type;
  Kind kind = Kind::Concrete;
  bool is_pointer = false;
  /// Unknown unless it is a concrete number.
  DType dtype;
};

struct Declaration {
  /// The name after `mobula.func.`, and the name in C++.
  std::string name;
  Span name_span;
  bool is_kernel = false;
  std::vector<std::string> templates;
  std::vector<Parameter> parameters;
};

/// Something in the file that makes the load fail, or that no call can get past.
struct Flaw {
  Span span;
  std::string message;
  std::string help;
  /// The load in Python, if one is in sight.
  Span load;
  /// Later parts of its line that have the same repair.
  std::vector<Span> alike;
};

struct Operator {
  std::vector<Declaration> declarations;
  std::vector<Flaw> flaws;
};

Operator read_operator(const SourceFile& file);
/// The flaw of a parameter whose type the loader does not know.
Flaw unknown_type(const Parameter& parameter);

} // namespace kernlint::mobula
