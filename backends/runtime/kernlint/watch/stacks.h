// Where an access is made: its calls, and from those the lines of the user's source.
#pragma once

#include <array>
#include <kernlint/events.h>
#include <vector>

namespace kernlint {

/// The return addresses of the instrumented functions that are running.
struct CallStack {
  static constexpr std::size_t max_depth = 128;
  struct Entry {
    const void* address;
    /// Of this address and all before it.
    std::uint64_t hash;
  };
  std::array<Entry, max_depth> entries{};
  std::size_t depth = 0;

  static std::uint64_t mix(std::uint64_t hash, std::uint64_t word) {
    const std::uint64_t product = (hash ^ word) * 0x9e3779b97f4a7c15U;
    return product ^ (product >> 29U);
  }
  std::uint64_t hash_with(const void* address) const {
    return mix(entries[depth < max_depth ? depth : max_depth - 1].hash,
               reinterpret_cast<std::uintptr_t>(address));
  }
  void push(const void* address) {
    const std::uint64_t hash = hash_with(address);
    if (++depth < max_depth)
      entries[depth] = {address, hash};
  }
  void pop() { depth -= depth > 0 ? 1 : 0; }
};

/// An instruction, with the calls that led to it.
using SiteId = std::uint32_t;
SiteId site_at(const CallStack& calls, const void* return_address);
SiteId site_count();

struct Frame {
  std::string file;
  int line = 0;
  Place place() const { return {file.c_str(), line}; }
};

/// The innermost frame that is neither the system's, nor Kokkos's, nor ours.
const Frame& users_frame(SiteId site);
/// The same for the code that is running.
Frame users_frame();
/// Whether it lies in what a parallel build of Kokkos makes safe, and a serial one does not.
bool is_synchronized(SiteId site);

} // namespace kernlint
