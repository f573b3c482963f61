#include <algorithm>
#include <cstring>
#include <kernlint/watch/accesses.h>

namespace kernlint {
namespace {

[[noreturn]] void stop_outside(const Region& region, const char* address, SiteId site) {
  const Place place = users_frame(site).place();
  // A wide access may start within the array.
  const char* const outside =
      address < region.data ? address : std::max<const char*>(address, region.data + region.bytes);
  stop_at_overrun(place, region.name.c_str(), -1, region.index_of(outside),
                  static_cast<Index>(region.bytes / region.element_bytes));
}

} // namespace

void check_access(Thread& thread, const char* address, std::size_t bytes, Touch touch,
                  const void* return_address) {
  if (bytes == 0)
    return;
  watched = nullptr;
  ++work_done;
  const SiteId site = site_at(*thread.calls, return_address);
  Region* const region = region_near(address);
  if (region && !region->holds(address, bytes))
    stop_outside(*region, address, site);
  const bool reads = touch != Touch::Write && touch != Touch::VolatileWrite;
  const bool may_poll = reads && touch != Touch::Read;
  if (may_poll && thread.team) {
    std::uint64_t value = 0;
    std::memcpy(&value, address, std::min(bytes, sizeof value));
    note_poll(thread, value ^ reinterpret_cast<std::uintptr_t>(address));
  }
  if (region && !region->unwritten.empty() && thread.team) {
    if (reads)
      check_written(*region, address, bytes, site);
    if (is_write(touch))
      region->mark_written(address, bytes);
  }
  if (thread.team && !current_launch.is_ordered)
    record_access(thread, address, bytes, Access{thread.segment, site, touch}, region);
  watched = &thread;
}

void note_touch(const volatile void* address, std::size_t bytes, Touch touch) {
  watch_access(address, bytes, touch, __builtin_return_address(0));
}

} // namespace kernlint
