#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace kernlint::python {

/// Why Python would refuse a call.
struct BindFailure {
  enum class Kind : std::uint8_t { TooMany, TooFew, Repeated, UnknownKeyword, MissingKeyword };
  Kind kind;
  /// The parameters or keywords concerned.
  std::vector<std::string_view> names;
};

} // namespace kernlint::python
