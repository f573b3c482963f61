// Compiles harnesses. Each result is kept in the build folder with a list of the files that went
// into it, and serves for as long as their contents are the same.
#pragma once

#include "backends/harness/program.h"
#include "backends/once.h"
#include "backends/toolchain/toolchain.h"

namespace kernlint::backends {

/// Shared by all threads.
class Builder {
public:
  Builder(const Options& options, Toolchain found, std::string runtime)
      : toolchain(std::move(found)), options_(options), runtime_(std::move(runtime)) {}

  /// Builds what all of `programs` need. A failure is the toolchain's.
  std::optional<Failure> prepare(const std::vector<const Program*>& programs);
  /// The path of the executable, or the compiler's first error.
  Result<std::string> build(const Program& program);

  const Toolchain toolchain;
  /// Why no CUDA harness can run here, or empty.
  std::string no_device;

private:
  struct Job {
    std::string name;
    std::string text;
    std::vector<std::string> flags;
    /// The linker's arguments after the object file. If empty, the job only compiles. Linking is a
    /// separate step, so that `-fsanitize=thread` does not pull in ThreadSanitizer's runtime.
    std::vector<std::string> libraries;
    std::string source = "harness.cpp";
    std::string output = "harness";
    /// The results that it uses.
    std::vector<std::string> needs;
  };

  Result<std::string> make(const Job& job);
  Result<std::string> compile(const Job& job, const std::string& folder);
  bool is_fresh(const std::string& folder);
  std::string digest_of_file(const std::string& path);
  std::vector<std::string> flags_for(const Program& program) const;
  Result<std::string> runtime_object();
  Result<std::string> precompiled_header(const Program& program);
  std::optional<Failure> look_for_device();

  const Options& options_;
  std::string runtime_;
  bool has_device_ = false;
  Once<Result<std::string>> results_;
  Once<std::string> digests_;
};

} // namespace kernlint::backends
