// Shared memory and scratch memory. All teams find it at one address, so that a pointer to it can
// be a constant. Where teams take turns, its contents are swapped.
#include <algorithm>
#include <kernlint/watch/state.h>

namespace kernlint {
namespace {

struct TeamMemory {
  std::map<std::pair<const void*, std::size_t>, Region*> regions;
  /// The team whose contents they have. May be null.
  Team* holder = nullptr;
};
TeamMemory& team_memories = *new TeamMemory();

} // namespace

Region& team_memory(const void* key, const char* name, std::size_t bytes,
                    std::size_t element_bytes) {
  const Unwatched unwatched;
  Region*& region = team_memories.regions[{key, bytes}];
  if (!region) {
    region = &new_region(name, bytes, element_bytes);
    region->is_per_team = true;
    region->mark_unwritten();
  }
  return *region;
}

void switch_memory(Team& team) {
  Team* const before = team_memories.holder;
  if (before == &team)
    return;
  team_memories.holder = &team;
  for (const auto& [key, region] : team_memories.regions) {
    if (before)
      before->saved_memory[region] = {
          {{region->data, region->data + region->bytes}, region->unwritten}};
    if (const auto saved = team.saved_memory.find(region); saved != team.saved_memory.end()) {
      std::copy(saved->second[0].begin(), saved->second[0].end(), region->data);
      region->unwritten = saved->second[1];
    } else {
      region->mark_unwritten();
    }
  }
}

void drop_memory(const Team& team) {
  team_memories.holder = team_memories.holder == &team ? nullptr : team_memories.holder;
}

} // namespace kernlint
