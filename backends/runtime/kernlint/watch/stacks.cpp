#include <algorithm>
#include <deque>
#include <execinfo.h>
#include <kernlint/watch/stacks.h>
#include <kernlint/watch/symbolizer.h>
#include <optional>
#include <unordered_map>

namespace kernlint {
namespace {

struct Site {
  /// Innermost first.
  std::vector<const void*> addresses;
  /// These two are worked out when they are first asked for.
  std::optional<Frame> users;
  bool is_synchronized = false;
};

struct Sites {
  std::deque<Site> all;
  std::unordered_map<std::uint64_t, SiteId> by_hash;
  /// A cache in front of `by_hash`.
  std::array<std::pair<std::uint64_t, SiteId>, 1024> recent{};
};
Sites& sites = *new Sites();

bool has_any(const std::string& text, std::initializer_list<const char*> parts) {
  return std::any_of(parts.begin(), parts.end(),
                     [&](const char* part) { return text.find(part) != std::string::npos; });
}

bool is_kokkos(const Frame& frame) { return has_any(frame.file, {"/Kokkos_", "/desul/"}); }

bool is_foreign(const Frame& frame) {
  static const std::string own = __FILE__;
  static const std::string runtime = own.substr(0, own.rfind("watch/"));
  return frame.line == 0 || frame.file[0] != '/' || is_kokkos(frame) ||
         frame.file.rfind(runtime, 0) == 0 ||
         has_any(frame.file, {"/usr/include/", "/include/c++/", "/mdspan/", "/__p0009_bits/",
                              "/kernlint-harness"});
}

void resolve(Site& site) {
  site.users.emplace();
  for (const void* address : site.addresses) {
    for (const Frame& frame : frames_at(address)) {
      if (!is_foreign(frame)) {
        site.users = frame;
        return;
      }
      site.is_synchronized |=
          is_kokkos(frame) && has_any(frame.file.substr(frame.file.rfind('/')),
                                      {"Atomic", "Fetch_Op", "Compare_Exchange", "Generic",
                                       "Scatter", "Random", "UniqueToken", "SharedAlloc", "Tracker",
                                       "SharedPtr", "MemoryPool", "UnorderedMap", "Bitset"});
    }
  }
}

const Site& resolved(SiteId id) {
  Site& site = sites.all[id];
  if (!site.users)
    resolve(site);
  return site;
}

SiteId add_site(const CallStack& calls, const void* return_address) {
  Site& site = sites.all.emplace_back(Site{{return_address}});
  for (std::size_t i = std::min(calls.depth, CallStack::max_depth - 1); i > 0; --i)
    site.addresses.push_back(calls.entries[i].address);
  return site_count() - 1;
}

} // namespace

SiteId site_at(const CallStack& calls, const void* return_address) {
  const std::uint64_t hash = calls.hash_with(return_address);
  auto& recent = sites.recent[hash % sites.recent.size()];
  if (recent.first != hash) {
    const auto [entry, is_new] = sites.by_hash.try_emplace(hash);
    entry->second = is_new ? add_site(calls, return_address) : entry->second;
    recent = *entry;
  }
  return recent.second;
}

SiteId site_count() { return static_cast<SiteId>(sites.all.size()); }

const Frame& users_frame(SiteId site) { return *resolved(site).users; }

bool is_synchronized(SiteId site) { return resolved(site).is_synchronized; }

Frame users_frame() {
  std::array<void*, 64> addresses{};
  const int count = backtrace(addresses.data(), addresses.size());
  Site site;
  site.addresses.assign(addresses.begin(), addresses.begin() + count);
  resolve(site);
  return *site.users;
}

} // namespace kernlint
