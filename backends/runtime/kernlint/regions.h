// Memory whose bounds are known: a harness's inputs, a block's shared memory, a team's scratch.
//
// Each region lies alone between wide gaps, so an address in a gap tells which array was overrun.
#pragma once

#include <kernlint/events.h>
#include <vector>

namespace kernlint {

struct Region {
  std::string name;
  char* data = nullptr;
  std::size_t bytes = 0;
  /// For the indices in messages.
  std::size_t element_bytes = 1;
  /// Each team has a copy of its own, which starts unwritten.
  bool is_per_team = false;
  /// A flag for each byte that nothing has written. Empty if it started with values.
  std::vector<char> unwritten;
  bool has_been_written = false;

  bool holds(const void* address, std::size_t count) const {
    const auto offset = static_cast<std::size_t>(static_cast<const char*>(address) - data);
    return offset <= bytes && count <= bytes - offset;
  }
  /// Of the element at `address`, which may lie outside.
  Index index_of(const void* address) const;
  void mark_unwritten();
  void mark_written(const void* address, std::size_t count);
};

/// It is zeroed, starts at a page, and lasts as long as the harness.
Region& new_region(const std::string& name, std::size_t bytes, std::size_t element_bytes);
/// The region that holds `address`, or in whose gaps it lies. May be null.
Region* region_near(const void* address);

} // namespace kernlint
