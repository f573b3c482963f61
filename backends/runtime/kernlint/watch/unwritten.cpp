// Reads of memory that nothing has written.
//
// Correct kernels make such reads: a thread outside the matrix multiplies what lies in its tile,
// and stores nothing. So the harness only tells of each place, and of a digest of what the launch
// has stored. kernlint runs it again with other bytes at that place, and sees if the digest
// changes.
#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <kernlint/watch/state.h>
#include <utility>

namespace kernlint {
namespace {

struct UnwrittenRead {
  SiteId site;
  const Region* region;
  Event event;
  bool is_told = false;
};
std::vector<UnwrittenRead>& unwritten_reads = *new std::vector<UnwrittenRead>();
bool launch_has_read = false;

struct Poison {
  long place = -1;
  int byte = 0;
};

Poison poison_from_environment() {
  char* rest = std::getenv("KERNLINT_POISON");
  if (!rest)
    return {};
  const long place = std::strtol(rest, &rest, 10);
  return {place, *rest == ':' ? static_cast<int>(std::strtol(rest + 1, nullptr, 10)) : 0};
}

/// Gives the byte that the read is to find.
int note_read(SiteId site, const Region* region, const char* address, const char* what) {
  static const Poison poison = poison_from_environment();
  const long place = std::find_if(unwritten_reads.begin(), unwritten_reads.end(),
                                  [&](const UnwrittenRead& one) { return one.site == site; }) -
                     unwritten_reads.begin();
  if (place == static_cast<long>(unwritten_reads.size())) {
    Event event("unwritten");
    event.number("number", place).text("text", what).place("site", current_launch.site);
    event.text("who", name_of(*running));
    if (region)
      event.text("array", region->name).number("index", region->index_of(address));
    unwritten_reads.push_back({site, region, event});
  }
  launch_has_read = true;
  return place == poison.place ? poison.byte : 0;
}

} // namespace

void check_written(Region& region, const char* address, std::size_t bytes, SiteId site) {
  const auto offset = static_cast<std::size_t>(address - region.data);
  const char* const flags = region.unwritten.data() + offset;
  const char* const first = std::find(flags, flags + bytes, 1);
  if (first == flags + bytes)
    return;
  const int byte = note_read(site, &region, address + (first - flags), "");
  for (std::size_t i = 0; i < bytes; ++i)
    region.data[offset + i] = flags[i] != 0 ? static_cast<char>(byte) : region.data[offset + i];
}

void note_undefined(void* address, std::size_t bytes, const char* what) {
  const Unwatched unwatched;
  const SiteId site = site_at(*running->calls, __builtin_return_address(0));
  std::memset(address, note_read(site, nullptr, nullptr, what), bytes);
}

void tell_unwritten_reads(double result) {
  if (!std::exchange(launch_has_read, false))
    return;
  for (UnwrittenRead& read : unwritten_reads) {
    // An array that nothing ever writes is an input that the program has not bothered to fill.
    const bool is_input =
        read.region && !read.region->is_per_team && !read.region->has_been_written;
    if (!is_input && !std::exchange(read.is_told, true))
      read.event.place("at", users_frame(read.site).place()).send();
  }
  Event("digest")
      .place("site", current_launch.site)
      .text("text", std::to_string(digest_of_stores()) + ' ' + std::to_string(result))
      .send();
}

} // namespace kernlint
