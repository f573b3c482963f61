#include "analyzer/analyses/initialisation/accumulators.h"

#include "analyzer/analyses/tiles/values.h"
#include "analyzer/ir/walk.h"
#include "analyzer/support/text.h"

namespace kernlint::analyses {
namespace {

/// Whether what it leaves depends on what it finds.
bool accumulates(const ir::Operation& operation) {
  const auto* atomic = operation.as<ir::Atomic>();
  return atomic && is_one_of(atomic->update, "add max min or xor");
}

/// In any variant, since the launch's flags may be tied to how it allocates.
bool may_be_set(const ir::Body& body, ir::BufferId buffer) {
  return std::ranges::any_of(body.operations, [&](const ir::Operation& operation) {
    const ir::Access* access = ir::access_of(operation);
    return access && access->buffer == buffer && !operation.as<ir::Load>() &&
           !accumulates(operation);
  });
}

} // namespace

std::vector<UnwrittenAccumulator> find_unwritten_accumulators(KernelAnalysis& analysis) {
  const ir::Kernel& kernel = analysis.kernel;
  if (!kernel.tiles || kernel.is_doubtful ||
      std::ranges::none_of(kernel.tiles->arguments, &ir::TileLaunch::Argument::is_unwritten))
    return {};
  TileValues& values = *analysis.tiles();
  if (values.flow.has_hidden_store)
    return {};
  std::vector<UnwrittenAccumulator> found;
  std::set<ir::BufferId> reported;
  for (const TileValues::Access& access : values.accesses()) {
    const ir::TileLaunch::Argument& argument = kernel.tiles->arguments[ir::index_of(access.buffer)];
    // Under a flag, the tensor may be a placeholder that is passed only while the flag is off.
    if (argument.is_unwritten && accumulates(*access.operation) &&
        access.place->stage == ir::Branch::Stage::RunTime &&
        !may_be_set(values.body, access.buffer) && reported.insert(access.buffer).second)
      found.push_back({access.operation->span, access.operation->as<ir::Atomic>()->update,
                       values.body[access.buffer].name, argument.origin});
  }
  return found;
}

} // namespace kernlint::analyses
