// The kernel frameworks that are written in Python.
#pragma once

#include "analyzer/python/evaluator/library.h"

#include <array>

namespace kernlint {

struct Framework {
  /// As in rule names, and as it is imported. A file that has neither this identifier nor `marker`,
  /// and imports no file that has, holds no kernel and no launch.
  std::string_view name;
  /// An identifier that starts with `name`, and shows a use even in a framework's own source.
  /// May be empty.
  std::string_view marker;
  void (*add_models)(python::Library&);
  /// A file that names the framework and one of these may extend it for the whole project, so it is
  /// read whichever files are checked.
  std::string_view extenders;
  /// What marks the C++ that its Python loads, if it loads any.
  std::string_view cpp_marker;
  /// The names under which other packages pass its modules on.
  std::string_view other_names;
};

/// Those on whose version a rule depends.
inline constexpr std::array<std::string_view, 6> versioned_packages{
    "jax", "numba", "numba-cuda", "numba-scipy", "rocket-fft", "triton"};

std::span<const Framework> frameworks();
/// The models of Python and of all frameworks.
const python::Library& all_models();

} // namespace kernlint
