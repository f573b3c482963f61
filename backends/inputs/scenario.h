// One way to call a kernel, with the sizes that nothing fixes as symbols.
#pragma once

#include "analyzer/analyses/simulation/probes.h"
#include "analyzer/driver/configuration/verification.h"
#include "analyzer/support/result.h"
#include "backends/inputs/usage.h"

namespace kernlint::backends {

struct Scenario {
  /// The ranges of the launch follow the kernel's own inputs, with names such as `--stop0`.
  std::vector<ir::Input> inputs;
  driver::Verification settings;
  Usage usage;
  const SizeTable* table = nullptr;
  std::vector<Size> assumptions;
  analyses::Symbols symbols;
  /// Those whose value the kernel or its launch reads. Any other is only how large an array is.
  analyses::Symbols measured;
  /// What the code divides its sizes by.
  std::set<std::int64_t> blocks;
  Span launch;
  /// Why an overrun here need not be the kernel's fault, or empty.
  std::string doubt;

  /// The inputs with generated values that are no sizes: all, or the arrays of integers.
  Sources generated(bool only_integers = false) const;
  std::vector<std::string> names_of(Sources sources) const;
  /// The same for two that give the same runs.
  std::string key() const;
};

/// Gives the inputs the dtypes and ranks that the configuration names, and puts the shapes of its
/// files into `settings`. A failure is a mistake in the configuration, at its line.
std::optional<Failure> configure_types(std::vector<ir::Input>& inputs,
                                       driver::Verification& settings);

/// `inputs` all have their dtypes and ranks.
Scenario make_scenario(const ir::Kernel& kernel, SizeTable& table, std::vector<ir::Input> inputs,
                       driver::Verification settings, Usage usage);

} // namespace kernlint::backends
