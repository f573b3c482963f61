// What PyKokkos code does, for the rules.
#pragma once

#include "analyzer/domain/dtype.h"
#include "analyzer/source/source_file.h"

namespace kernlint::pykokkos {

struct Parameter {
  /// By its annotation. `Other` is one that we do not know.
  enum class Kind : std::uint8_t {
    Unannotated,
    Integer,
    Bool,
    Float,
    View,
    Accumulator,
    Team,
    Other
  };
  std::string_view name;
  Span span;
  Kind kind = Kind::Unannotated;
  bool has_default = false;
  Span annotation;
  /// The annotation is a member of a module, as `pk.int32` is.
  bool is_qualified = false;
};

/// A `@pk.workunit`. The parameters of a method leave out `self`.
struct Workunit {
  std::string_view name;
  Span span;
  bool is_method = false;
  std::vector<Parameter> parameters;
  /// The body takes the first parameter for a member of a team.
  bool uses_team = false;
};

/// `pk.parallel_for` or one of its kin, with a workunit.
struct Launch {
  enum class Pattern : std::uint8_t { For, Reduce, Scan };
  /// A count is a `Range`, and an `MDRangePolicy` a `Box`.
  enum class Policy : std::uint8_t { Unknown, Range, Box, Team };

  struct Keyword {
    std::string_view name;
    Span span;
  };
  /// Absent if what is launched is not known.
  std::optional<Workunit> workunit;
  Pattern pattern = Pattern::For;
  /// How many indices the policy gives, if that is known.
  std::optional<std::size_t> indices;
  std::vector<Keyword> keywords;
  bool more_keywords = false;
  /// The number of positional arguments after the workunit.
  std::size_t extra_positional = 0;
  Span span;
  bool is_from_host = true;
  Policy policy = Policy::Unknown;
  Span policy_span;
  /// A count or a bound that is a float, or else one of NumPy's integers.
  Span bad_bound;
  bool is_bound_float = false;
};

struct Printf {
  struct Argument {
    /// Unknown for a string too.
    DType dtype;
    bool is_string = false;
    Span span;
  };
  /// Absent if it is no literal, or if the arguments cannot be counted.
  std::optional<std::string> format;
  Span format_span;
  std::vector<Argument> arguments;
  Span span;
};

} // namespace kernlint::pykokkos
