// The earlier accesses to each address.
//
// A cell has the last store, and three reads or atomics since. It keeps the oldest of those that do
// not precede a newer one, and the newest. Threads run in the order of their ranks, so if any
// access races with a later one, one of these nearly always does.
#include <algorithm>
#include <cstring>
#include <kernlint/watch/state.h>
#include <unordered_map>

namespace kernlint {
namespace {

constexpr unsigned page_bits = 12;
constexpr std::size_t page_bytes = std::size_t{1} << page_bits;
/// A cell stands for at most 8 bytes.
constexpr unsigned widest_cell = 3;

struct Cell {
  Access store;
  std::array<Access, 3> others;
};

/// Its cells are as wide as the narrowest access to it has been.
struct Page {
  unsigned cell_bits = widest_cell;
  std::vector<Cell> cells;

  void narrow_to(unsigned bits) {
    std::vector<Cell> finer(page_bytes >> bits);
    for (std::size_t i = 0; !cells.empty() && i < finer.size(); ++i)
      finer[i] = cells[i >> (cell_bits - bits)];
    cells = std::move(finer);
    cell_bits = bits;
  }
};

struct Shadow {
  std::unordered_map<std::uintptr_t, Page> pages;
  /// A cache in front of `pages`.
  std::array<std::pair<std::uintptr_t, Page*>, 256> recent{};

  Page& page_at(std::uintptr_t number) {
    auto& entry = recent[CallStack::mix(0, number) % recent.size()];
    if (entry.first != number || !entry.second)
      entry = {number, &pages[number]};
    return *entry.second;
  }
};
Shadow& shadow = *new Shadow();

bool is_atomic_write(Touch touch) { return touch >= Touch::AtomicAdd; }

void compare(Thread& thread, const char* address, std::size_t bytes, Access now, Cell& cell,
             bool is_per_team) {
  const auto is_concurrent = [&](Access earlier) {
    return !precedes(earlier.segment, thread) &&
           (!is_per_team || owner_of(earlier.segment).team == thread.team->number);
  };
  const bool is_plain = now.touch == Touch::Read || now.touch == Touch::Write;
  if (!is_plain && now.touch != Touch::VolatileWrite) {
    if (cell.store.touch == Touch::VolatileWrite)
      thread.acquired = std::max(thread.acquired, cell.store.segment);
    for (const Access other : cell.others)
      thread.acquired = std::max(thread.acquired, is_write(other.touch) ? other.segment : 0);
  }
  const bool is_after_store = is_concurrent(cell.store);
  if (is_after_store)
    judge_conflict(thread, address, bytes, now, cell.store, true);
  for (const Access other : cell.others) {
    if ((is_write(now.touch) || is_write(other.touch)) && is_concurrent(other))
      judge_conflict(thread, address, bytes, now, other, is_after_store);
  }
}

void remember(const Thread& thread, Access now, Cell& cell, bool is_per_team) {
  if (is_write(now.touch) && !is_atomic_write(now.touch)) {
    cell = {now, {}};
    return;
  }
  Access* newest = nullptr;
  for (Access& other : cell.others) {
    const bool is_alike = is_write(other.touch) == is_write(now.touch);
    if (other.segment < current_launch.barrier ||
        (is_per_team && owner_of(other.segment).team != thread.team->number) ||
        (is_alike && precedes(other.segment, thread))) {
      other = now;
      return;
    }
    newest = is_alike && (!newest || other.segment > newest->segment) ? &other : newest;
  }
  *(newest ? newest : &cell.others.back()) = now;
}

} // namespace

void record_access(Thread& thread, const char* address, std::size_t bytes, Access access,
                   const Region* region) {
  const bool is_per_team = region && region->is_per_team;
  const auto first = reinterpret_cast<std::uintptr_t>(address);
  const auto bits = static_cast<unsigned>(__builtin_ctzl(first | bytes | (1U << widest_cell)));
  for (std::size_t done = 0; done < bytes;) {
    Page& page = shadow.page_at((first + done) >> page_bits);
    if (page.cells.empty() || bits < page.cell_bits)
      page.narrow_to(bits);
    Cell& cell = page.cells[(first + done) % page_bytes >> page.cell_bits];
    const std::size_t width = std::size_t{1} << page.cell_bits;
    compare(thread, address + done, width, access, cell, is_per_team);
    remember(thread, access, cell, is_per_team);
    done += width;
  }
}

void forget_accesses(const char* address, std::size_t bytes) {
  const auto first = reinterpret_cast<std::uintptr_t>(address);
  for (std::uintptr_t at = first; at < first + bytes; at += page_bytes - (at % page_bytes)) {
    const auto found = shadow.pages.find(at >> page_bits);
    if (found == shadow.pages.end())
      continue;
    Page& page = found->second;
    const std::size_t end = std::min(page_bytes, (at % page_bytes) + (first + bytes - at));
    for (std::size_t i = at % page_bytes >> page.cell_bits; i < end >> page.cell_bits; ++i)
      page.cells[i] = {};
  }
}

// Addresses differ from run to run, so only the values count, and where in its page each lies.
std::uint64_t digest_of_stores() {
  const auto is_new_write = [](Access access) {
    return is_write(access.touch) && access.segment >= current_launch.start;
  };
  std::uint64_t digest = 0;
  for (const auto& [number, page] : shadow.pages) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): pages are kept by their addresses
    const auto* const start = reinterpret_cast<const char*>(number << page_bits);
    const Region* const region = region_near(start);
    for (std::size_t i = 0; i < page.cells.size() && !(region && region->is_per_team); ++i) {
      const Cell& cell = page.cells[i];
      if (!is_new_write(cell.store) &&
          std::none_of(cell.others.begin(), cell.others.end(), is_new_write))
        continue;
      std::uint64_t value = 0;
      std::memcpy(&value, start + (i << page.cell_bits), std::size_t{1} << page.cell_bits);
      digest += CallStack::mix(CallStack::mix(1, value), region ? i : 0);
    }
  }
  return digest;
}

void trim_shadow() {
  constexpr std::size_t max_pages = std::size_t{1} << 15U;
  if (shadow.pages.size() > max_pages)
    shadow = {};
}

} // namespace kernlint
