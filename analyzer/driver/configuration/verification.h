// What the key `verify` of a configuration says of one kernel.
#pragma once

#include "analyzer/domain/dtype.h"

#include <map>
#include <vector>

namespace kernlint::driver {

namespace items {
struct Item;
} // namespace items

struct Verification {
  struct Input {
    std::uint32_t line = 0;
    std::optional<double> value;
    std::optional<std::vector<std::int64_t>> shape;
    /// Both ends, of which only an integer reaches the second.
    std::optional<std::pair<double, double>> range;
    DType dtype;
    /// A `.npy` file, by its absolute path.
    std::string file;
  };
  /// What the sizes that nothing fixes are, in turn.
  std::vector<std::int64_t> sizes;
  std::map<std::string, Input> inputs;
  /// For a program's `main`.
  std::vector<std::string> arguments;
};

std::map<std::string, Verification> read_verify(const items::Item& item, const std::string& folder);

} // namespace kernlint::driver
