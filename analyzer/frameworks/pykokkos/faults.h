// Facts that are recorded only where PyKokkos refuses the code, or gives it another meaning.
#pragma once

#include "analyzer/source/source_file.h"

#include <optional>

namespace kernlint::pykokkos {

struct Untranslatable {
  /// Such as "a conditional expression".
  std::string what;
  std::string_view advice;
  Span span;
};

struct MissingAnnotation {
  enum class Kind : std::uint8_t { Local, Member, Parameter, Result };

  Kind kind;
  std::string_view name;
  Span span;
  /// Where `__init__` assigns the member, if it does.
  Span assignment;
};

struct UndefinedName {
  enum class Kind : std::uint8_t {
    Variable,
    OutOfScope,
    Constant,
    Attribute,
    Builtin,
    HostFunction,
    PlainFunction,
    /// Later versions translate it.
    AnnotatedFunction,
    /// A `@pk.function` of another file, or outside the class.
    Elsewhere,
  };

  Kind kind;
  Span span;
  Span definition;
};

struct BadSubscript {
  Span span;
  Span view;
  /// Absent for `a[i, j]`.
  std::optional<std::size_t> rank;
  std::size_t indices = 0;
};

struct AccumulatorUpdate {
  std::string_view name;
  Span span;
  ProjectFact unless;
};

struct BadArgument {
  std::string_view name;
  std::string declared;
  std::string given;
  Span span;
  Span annotation;
  Span value;
};

struct ChangedMeaning {
  enum class Kind : std::uint8_t {
    Parentheses,
    NumberOfLogic,
    Negative,
    IntegerDivision,
    FloatDivision,
    Step
  };

  Kind kind;
  Span span;
  /// For `Negative`: the operator, the operand's value, and when it has that.
  std::string_view op;
  std::int64_t value = 0;
  std::string witness;
  bool is_reached = false;
  /// It rests on a guess at the range, which a launch makes needless.
  ProjectFact unless;
};

} // namespace kernlint::pykokkos
