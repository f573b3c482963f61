// Versions of packages, and what a project says of them.
#pragma once

#include "analyzer/domain/truth.h"

#include <array>
#include <optional>
#include <string>
#include <string_view>

namespace kernlint::python {

/// Major, minor and patch. What follows them, such as `rc1`, is dropped.
using Version = std::array<int, 3>;

/// The version at the start of `text`.
std::optional<Version> parse_version(std::string_view text);
std::string to_string(Version version);

/// The versions of one package that a project may run with.
struct Dependency {
  /// The project has or asks for the package at all.
  bool is_present = false;
  std::optional<Version> least;
  /// All are before this one.
  std::optional<Version> limit;
  /// The name of the file or folder that says so.
  std::string source;
  /// Only an extra, a platform or a lock file asks for it.
  bool is_optional = false;
  /// Why a file that might have said more cannot be read, or empty.
  std::string unread;

  static Dependency exactly(Version version, std::string source);
  Truth is_at_least(Version version) const;
};

/// The range that specifiers such as `>=0.4, <0.5` allow, in pip's, Poetry's or conda's spelling.
Dependency parse_specifiers(std::string_view specifiers);

} // namespace kernlint::python
