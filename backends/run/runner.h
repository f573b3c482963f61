// Builds and runs the attempts of one plan, with one toolchain.
#pragma once

#include "backends/run/exploration.h"
#include "backends/toolchain/project.h"

namespace kernlint::backends {

struct Outcome {
  Verdict verdict;
  std::vector<Exported> exported;
};

/// Shared by all threads.
class Runner {
public:
  Runner(Builder& builder, const Options& options) : builder_(builder), options_(options) {}
  Outcome run(const Subject& subject, const Plan& plan);

private:
  bool run_all(const Subject& subject, const std::vector<Attempt>& attempts, Outcome& outcome);
  Finish run_one(const Subject& subject, const Attempt& attempt);

  Builder& builder_;
  const Options& options_;
  Once<Observation> seen_;
};

/// What a harness is run with where nothing has run yet.
std::vector<std::vector<std::string>> untried_runs(const Attempt& attempt, const Options& options);

/// The verdict on a CUDA kernel, from that of the host and that of nvcc and the GPU.
Verdict combine(Verdict host, const Verdict& gpu);

} // namespace kernlint::backends
