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

  static Dependency exactly(Version version, std::string source);
  Truth is_at_least(Version version) const;
};

/// What a lock file or a list of requirements, of that file name, says of `package`.
Dependency read_requirement(std::string_view file, std::string_view text, std::string_view package);

} // namespace kernlint::python
