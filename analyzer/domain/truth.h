#pragma once

#include <cstdint>

namespace kernlint {

/// The answer to a question about symbolic values. `Yes` and `No` hold for all of their values.
enum class Truth : std::uint8_t { No, Maybe, Yes };

constexpr Truth truth_of(bool value) { return value ? Truth::Yes : Truth::No; }

} // namespace kernlint
