#include <algorithm>
#include <array>
#include <cstdlib>
#include <cstring>
#include <execinfo.h>
#include <kernlint/frames.h>

extern "C" void __sanitizer_symbolize_pc(void*, const char*, char*, std::size_t); // NOLINT

namespace kernlint {
namespace {

bool has_any(const std::string& text, std::initializer_list<const char*> parts) {
  return std::any_of(parts.begin(), parts.end(),
                     [&](const char* part) { return text.find(part) != std::string::npos; });
}

bool is_kokkos(const Frame& frame) { return has_any(frame.file, {"/Kokkos_", "/desul/"}); }

/// The system's libraries were compiled with relative paths, and the user's code is not.
bool is_foreign(const Frame& frame) {
  static const std::string own = __FILE__;
  return frame.line == 0 || frame.file[0] != '/' || is_kokkos(frame) ||
         frame.file.rfind(own.substr(0, own.rfind('/') + 1), 0) == 0 ||
         has_any(frame.file, {"/usr/include/", "/include/c++/", "/libsanitizer/", "/compiler-rt/",
                              "/mdspan/", "/__p0009_bits/", "/libstdc++-v3/"});
}

} // namespace

std::vector<Frame> frames_of(void* const* addresses, std::size_t count) {
  std::vector<Frame> frames;
  std::vector<char> text(std::size_t{1} << 16U);
  for (std::size_t i = 0; i < count && addresses[i]; ++i) {
    std::fill(text.begin(), text.end(), '\0');
    __sanitizer_symbolize_pc(addresses[i], "%l %s", text.data(), text.size() - 1);
    for (char* entry = text.data(); *entry != '\0'; entry += std::strlen(entry) + 1) {
      char* file = nullptr;
      const auto line = static_cast<int>(std::strtol(entry, &file, 10));
      frames.push_back({*file == ' ' ? file + 1 : "", line});
    }
  }
  return frames;
}

std::vector<Frame> current_frames() {
  std::array<void*, 64> addresses{};
  const int count = backtrace(addresses.data(), addresses.size());
  return frames_of(addresses.data(), static_cast<std::size_t>(count));
}

Frame users_frame(const std::vector<Frame>& frames) {
  const auto found = std::find_if_not(frames.begin(), frames.end(), is_foreign);
  return found == frames.end() ? Frame() : *found;
}

bool is_synchronized(const std::vector<Frame>& frames) {
  return std::any_of(frames.begin(), std::find_if_not(frames.begin(), frames.end(), is_foreign),
                     [](const Frame& frame) {
                       return is_kokkos(frame) &&
                              has_any(frame.file.substr(frame.file.rfind('/')),
                                      {"Atomic", "Fetch_Op", "Compare_Exchange", "Generic",
                                       "Scatter", "Random", "UniqueToken", "SharedAlloc", "Tracker",
                                       "SharedPtr", "HostThreadTeam", "MemoryPool", "UnorderedMap",
                                       "Bitset", "ScratchSpace"});
                     });
}

} // namespace kernlint
