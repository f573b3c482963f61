#include <algorithm>
#include <kernlint/regions.h>
#include <sys/mman.h>

namespace kernlint {
namespace {

// The regions share one reservation of address space, which costs no memory until it is touched.
constexpr std::size_t arena_bytes = std::size_t{1} << 44U;
/// A region takes whole slots, and one more on each side.
constexpr std::size_t slot_bytes = std::size_t{64} << 20U;
/// After a large region the gap is wider, since a large launch may pass its end by far.
constexpr std::size_t wide_gap_slots = 512;

char* arena = nullptr;
std::size_t used_slots = 0;
Region* slot_owners[arena_bytes / slot_bytes];

} // namespace

Index Region::index_of(const void* address) const {
  const Index offset = static_cast<const char*>(address) - data;
  const auto step = static_cast<Index>(element_bytes);
  return (offset < 0 ? offset - step + 1 : offset) / step;
}

void Region::mark_unwritten() {
  unwritten.assign(bytes, 1);
  has_been_written = false;
}

void Region::mark_written(const void* address, std::size_t count) {
  has_been_written = true;
  if (!unwritten.empty())
    std::fill_n(unwritten.begin() + (static_cast<const char*>(address) - data), count, 0);
}

Region& new_region(const std::string& name, std::size_t bytes, std::size_t element_bytes) {
  if (!arena)
    arena = static_cast<char*>(
        mmap(nullptr, arena_bytes, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0));
  const std::size_t slots = (bytes / slot_bytes) + 3 + (bytes >= slot_bytes ? wide_gap_slots : 0);
  char* const data = arena + ((used_slots + 1) * slot_bytes);
  if (arena == MAP_FAILED || slots > std::size(slot_owners) - used_slots ||
      mprotect(data, bytes, PROT_READ | PROT_WRITE) != 0)
    give_up("there is no memory for `" + name + '`');
  auto* const region = new Region{name, data, bytes, element_bytes};
  std::fill_n(slot_owners + used_slots, slots, region);
  used_slots += slots;
  return *region;
}

Region* region_near(const void* address) {
  const std::size_t slot =
      (reinterpret_cast<std::uintptr_t>(address) - reinterpret_cast<std::uintptr_t>(arena)) /
      slot_bytes;
  return slot < used_slots ? slot_owners[slot] : nullptr;
}

} // namespace kernlint
