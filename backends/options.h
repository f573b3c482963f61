#pragma once

#include <chrono>
#include <functional>
#include <string>
#include <vector>

namespace kernlint::backends {

enum class Backend : std::uint8_t { Kokkos, Cuda };

constexpr std::string_view to_string(Backend backend) {
  return backend == Backend::Kokkos ? "kokkos" : "cuda";
}

/// What a harness is built for. The CUDA backend has the last two.
enum class Target : std::uint8_t { Kokkos, Host, Gpu };

/// All paths are absolute.
struct Options {
  Backend backend = Backend::Kokkos;
  /// The names of the kernels to take. With none, all.
  std::vector<std::string> kernels;
  bool confirm = false;
  /// Where a CMake project is written, or empty.
  std::string project_folder;
  std::string build_folder;
  std::uint64_t seed = 0;
  /// For each run of a harness.
  std::chrono::seconds timeout{30};
  /// Otherwise everything is built anew.
  bool is_cached = true;
  /// For each child.
  std::int64_t megabytes = 4096;
  /// 0 is one for each core.
  unsigned jobs = 0;
  /// The active Python environments, which may hold tools.
  std::vector<std::string> environments;
  /// Gets what is under way. Any thread may call it, one at a time.
  std::function<void(const std::string&)> progress;
};

} // namespace kernlint::backends
