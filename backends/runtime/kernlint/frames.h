// From return addresses to the lines of the user's source.
#pragma once

#include <kernlint/events.h>
#include <vector>

namespace kernlint {

struct Frame {
  std::string file;
  int line = 0;
  Place place() const { return {file.c_str(), line}; }
};

/// Innermost first, with the functions that were inlined.
std::vector<Frame> frames_of(void* const* addresses, std::size_t count);
std::vector<Frame> current_frames();
/// The innermost that is neither the system's, nor Kokkos's, nor ours.
Frame users_frame(const std::vector<Frame>& frames);
/// Whether they lie in what a parallel build of Kokkos makes safe, and a serial one does not.
bool is_synchronized(const std::vector<Frame>& frames);

} // namespace kernlint
