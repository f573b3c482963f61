// Which of the accesses that nothing orders are races, and telling of those.
#include <algorithm>
#include <cstring>
#include <kernlint/watch/state.h>
#include <set>
#include <tuple>

namespace kernlint {
namespace {

constexpr std::size_t max_reported_races = 64;

struct Conflict {
  const char* address;
  std::size_t bytes;
  Access now;
  Access earlier;
  /// What the bytes held before a store.
  std::uint64_t before = 0;
};

struct Races {
  std::vector<Conflict> stores;
  std::set<std::pair<SiteId, SiteId>> reported;
};
Races& races = *new Races();

bool is_plain(Touch touch) { return touch == Touch::Read || touch == Touch::Write; }

bool is_volatile(Touch touch) {
  return touch == Touch::VolatileRead || touch == Touch::VolatileWrite;
}

bool is_shared(const char* address) {
  return std::any_of(
      current_launch.shared.begin(), current_launch.shared.end(),
      [&](const auto& one) { return address >= one.first && address < one.first + one.second; });
}

/// Whether the kinds of the accesses say that the threads are meant to meet there.
bool is_meant(const Thread& thread, const char* address, Access now, Access earlier) {
  const auto is_either = [&](Touch touch) { return now.touch == touch || earlier.touch == touch; };
  if (is_either(Touch::BlockAtomic) && owner_of(earlier.segment).team != thread.team->number)
    return false;
  // A volatile variable is a flag, and so is each element of an array with one for each warp.
  constexpr std::size_t max_warps = 32;
  const Region* const region = region_near(address);
  const bool is_data =
      region && region->is_per_team && region->bytes > max_warps * region->element_bytes;
  if (is_data && is_volatile(now.touch) && is_volatile(earlier.touch))
    return is_same_warp(earlier.segment, thread);
  if (!is_plain(now.touch) && !is_plain(earlier.touch))
    return true;
  if (is_either(Touch::Read) && is_either(Touch::AtomicUpdate) && !is_strict())
    return true;
  // Old code counts on a warp's lockstep, and a flag in global memory is set by a plain store.
  return (is_volatile(now.touch) || is_volatile(earlier.touch)) &&
         (is_same_warp(earlier.segment, thread) ||
          (is_either(Touch::VolatileRead) && !(region && region->is_per_team)));
}

void report(const Conflict& conflict) {
  const auto [address, bytes, now, earlier, before] = conflict;
  if (races.reported.size() >= max_reported_races ||
      !races.reported.emplace(SiteId{now.site}, SiteId{earlier.site}).second)
    return;
  const Owner own = owner_of(now.segment);
  const Owner other = owner_of(earlier.segment);
  Event event(is_write(now.touch) && is_write(earlier.touch) ? "overwrite" : "race");
  event.place("at", users_frame(now.site).place())
      .number("writes", is_write(now.touch) ? 1 : 0)
      .place("other", users_frame(earlier.site).place())
      .number("other_writes", is_write(earlier.touch) ? 1 : 0)
      .text("other_who", own.team == other.team && own.rank == other.rank ? "" : name_of(other));
  if (const Region* region = region_near(address))
    event.text("array", region->name).number("index", region->index_of(address));
  event.send_as_fault();
}

} // namespace

void judge_conflict(const Thread& thread, const char* address, std::size_t bytes, Access now,
                    Access earlier, bool is_after_store) {
  if (is_shared(address) || is_meant(thread, address, now, earlier))
    return;
  const auto is_safe = [](Access access) {
    return access.touch >= Touch::AtomicAdd || is_synchronized(access.site);
  };
  if (!current_launch.is_on_gpu && is_safe(now) && is_safe(earlier))
    return note_unordered();
  Conflict conflict{address, bytes, now, earlier};
  if (!is_after_store || (now.touch != Touch::Write && now.touch != Touch::VolatileWrite))
    return report(conflict);
  // Threads may all store one value, as when they set a flag.
  std::memcpy(&conflict.before, address, bytes);
  races.stores.push_back(conflict);
}

StorageUse::StorageUse(const void* storage) : storage_(storage) {
  const Unwatched unwatched;
  const Thread& thread = *running;
  if (!storage || storage != thread.storage || thread.storage_segment < thread.team->barrier)
    return;
  const SiteId site = site_at(*thread.calls, __builtin_return_address(0));
  if (races.reported.emplace(site, site).second)
    Event("race")
        .place("at", users_frame(site).place())
        .text("text", name_of(thread) + " reuses temporary storage with no barrier since its last "
                                        "use, and races with the threads that are still in it")
        .send_as_fault();
}

StorageUse::~StorageUse() {
  if (storage_)
    std::tie(running->storage, running->storage_segment) = std::tie(storage_, running->segment);
}

void judge_stores() {
  for (const Conflict& conflict : races.stores) {
    if (std::memcmp(&conflict.before, conflict.address, conflict.bytes) != 0)
      report(conflict);
  }
  races.stores.clear();
}

} // namespace kernlint
