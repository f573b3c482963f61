#include "analyzer/analyses/repeats/updates.h"

#include "analyzer/analyses/tiles/stores.h"

namespace kernlint::analyses {

std::vector<RepeatedUpdate> find_repeated_updates(KernelAnalysis& analysis) {
  const ir::Kernel& kernel = analysis.kernel;
  if (!kernel.tiles || !kernel.tiles->tuner || kernel.is_doubtful ||
      analysis.tiles()->flow.has_hidden_store)
    return {};
  TileValues& values = *analysis.tiles();
  std::map<ir::BufferId, ir::OpId> first_stores;
  for (const TileValues::Access& access : values.accesses()) {
    if (access.is_store())
      first_stores.emplace(access.buffer, access.place->op);
  }

  std::vector<RepeatedUpdate> updates;
  for (const TileValues::Access& access : values.accesses()) {
    if (access.is_load() || kernel.tiles->arguments[ir::index_of(access.buffer)].is_restored)
      continue;
    const auto sees_callers_data = [&](ir::OpId op) {
      return !first_stores.contains(access.buffer) || op < first_stores.at(access.buffer);
    };
    const auto* atomic = access.operation->as<ir::Atomic>();
    if (atomic ? atomic->update == "add" && sees_callers_data(access.place->op)
               : updated_load(values, access, sees_callers_data).has_value())
      updates.push_back(
          {access.operation->span, values.body[access.buffer].name, atomic != nullptr});
  }
  return updates;
}

} // namespace kernlint::analyses
