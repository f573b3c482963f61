// Finding the compiler and the libraries of a backend.
#pragma once

#include "analyzer/support/result.h"
#include "backends/options.h"

#include <optional>

namespace kernlint::backends {

struct Toolchain {
  Target target;
  /// Such as "Kokkos in /usr/lib/cmake/Kokkos, with /usr/bin/c++".
  std::string description;
  std::string compiler;
  std::vector<std::string> compile_flags;
  std::vector<std::string> link_flags;
  /// The oldest C++ standard that this Kokkos allows.
  int standard = 17;
  /// compute-sanitizer, or empty.
  std::string sanitizer;
  bool is_clang = false;
};

std::optional<Failure> write_with_folder(const std::string& path, std::string_view text);
/// Writes the runtime's files below `folder`, unless they are there.
std::optional<Failure> write_runtime(const std::string& folder);
/// Makes the build folder, and gives the runtime's folder in it.
Result<std::string> prepare_build_folder(Target target, const Options& options);

/// A failure says how to get what is missing.
Result<Toolchain> find_toolchain(Target target, const Options& options);
/// Whether there is an nvcc, or the environment names one that is missing.
bool is_nvcc_wanted(const Options& options);

/// As hexadecimal digits.
std::string digest_of(std::string_view text);

} // namespace kernlint::backends
