// The parts of a body are kept in vectors, and named by their index.
#pragma once

#include <cstdint>
#include <vector>

namespace kernlint::ir {

enum class OpId : std::uint32_t {};
enum class BufferId : std::uint32_t {};
enum class VariableId : std::uint32_t {};
/// Any other than these two is an index into `Body::shapes`, counted from `First`.
enum class ShapeId : std::uint32_t { Scalar, Unknown, First };
enum class VariantId : std::uint32_t {};

using Block = std::vector<OpId>;

template <typename Id>
std::size_t index_of(Id id) {
  return static_cast<std::size_t>(id);
}

} // namespace kernlint::ir
