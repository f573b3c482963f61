// What a configuration file says of the Python files below it.
#pragma once

#include "analyzer/domain/dtype.h"
#include "analyzer/python/names/version.h"

#include <functional>
#include <map>
#include <variant>
#include <vector>

namespace kernlint::python {

/// The arguments for a function that nothing in the project calls.
struct EntryPoint {
  /// A scalar if it has no extents. An extent is a number, a name, or `?`.
  struct Typed {
    std::string dtype;
    std::vector<std::string> extents;
  };
  /// `std::monostate` is `None`.
  using Argument = std::variant<std::monostate, bool, std::int64_t, double, std::string, Typed>;

  /// Its qualified name.
  std::string function;
  std::vector<std::pair<std::string, Argument>> arguments;
  /// Where the configuration file has it.
  std::uint32_t line = 0;
};

struct Targets {
  /// Whether they apply to a file. Empty if they apply to all.
  std::function<bool(const std::string&)> covers;
  std::vector<std::string> names;
};

struct Settings {
  /// The name of the configuration file.
  std::string source;
  /// The last that covers a file counts.
  std::vector<Targets> targets;
  std::map<std::string, Version, std::less<>> versions;
  /// The folders in which imports are looked for first.
  std::vector<std::string> paths;
  /// From a qualified name to the framework's name that it stands for.
  std::map<std::string, std::string, std::less<>> aliases;
  std::vector<EntryPoint> entry_points;
};

} // namespace kernlint::python
