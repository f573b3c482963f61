// The source of one harness.
#pragma once

#include "analyzer/driver/analyze.h"
#include "backends/options.h"

namespace kernlint::backends {

struct Program {
  /// Fit for a file's name.
  std::string name;
  Target target = Target::Kokkos;
  /// The user's C++ file, which is included between the two texts. May be null. A harness for the
  /// host takes only its flags, since `before` has a slice of it.
  const driver::Evaluation* unit = nullptr;
  std::string before;
  std::string after;
  /// What is precompiled, and read before all else. Empty for a GPU.
  std::string prelude;
  /// Otherwise it is only compiled.
  bool is_linked = true;

  /// `path` is where the user's file lies.
  std::string text(const std::string& path) const;
  std::string text() const { return text(unit ? unit->file->path() : ""); }
  /// Such as 17.
  int standard() const;
  /// The user's own. `move` gives the place of each of their paths.
  std::vector<std::string> flags(llvm::function_ref<std::string(const std::string&)> move) const;
};

/// Around a translation's `run`.
Program python_program(const ir::Kernel& kernel, Target target, const std::string& code);
/// The user's Kokkos program as it is.
Program whole_program(const driver::Evaluation& unit);
/// It calls the function around a Kokkos kernel.
Program function_program(const driver::Evaluation& unit, const ir::Kernel& kernel);
Program mobula_program(const driver::Evaluation& unit, const ir::Kernel& kernel);
/// It runs a CUDA kernel on the host. A failure says what the kernel lacks for that.
Result<Program> host_program(const driver::Evaluation& unit, const ir::Kernel& kernel);
/// It launches whichever of the file's `kernels` the option `--kernel` names on a GPU.
Program cuda_program(const driver::Evaluation& unit, const std::vector<const ir::Kernel*>& kernels);
/// The user's CUDA file alone.
Program cuda_object(const driver::Evaluation& unit);

/// A file of `backends/runtime`, which is compiled into kernlint.
struct RuntimeFile {
  std::string_view name;
  std::string_view text;
};
std::span<const RuntimeFile> runtime_files();
/// Those that are linked into each harness.
std::vector<std::string> runtime_sources(Target target);

} // namespace kernlint::backends
