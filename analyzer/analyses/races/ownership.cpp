#include "analyzer/analyses/races/ownership.h"

#include "analyzer/ir/walk.h"

#include <llvm/ADT/STLExtras.h>

#include <map>

namespace kernlint::analyses {
namespace {

/// What one loop does with one buffer.
struct BufferUse {
  bool is_written = false;
  /// By axis: the subscript that all accesses so far have, if it tells the iterations apart.
  std::map<std::size_t, Size> own_subscripts;
};

std::map<std::size_t, Size> own_subscripts_of(const ir::Body& body, const ir::Access& access,
                                              AtomId counter) {
  std::map<std::size_t, Size> found;
  for (const auto [axis, subscript] : llvm::enumerate(*access.subscripts)) {
    const auto* integer = body[subscript.start].as<ir::Integer>();
    if (!integer || subscript.length || integer->value.is_unknown())
      continue;
    const std::span<const Summand> terms = integer->value.terms();
    if (terms.size() == 1 && terms.front().first == Monomial{counter})
      found.emplace(axis, integer->value);
  }
  return found;
}

bool keeps_apart(const ir::Body& body, const ir::Loop& loop) {
  const std::optional<AtomId> counter = loop.range ? loop.range->counter.atom() : std::nullopt;
  if (!counter || loop.sharing != ir::Loop::Sharing::Own)
    return false;
  std::map<ir::BufferId, BufferUse> uses;
  ir::walk(body, loop.body, [&](ir::OpId id) {
    const ir::Access* access = ir::access_of(body[id]);
    // No race is reported of an access whose elements are not known.
    if (!access || !access->subscripts || body[access->buffer].scope > ir::Buffer::Scope::Block)
      return;
    const std::map<std::size_t, Size> own = own_subscripts_of(body, *access, *counter);
    BufferUse& use = uses.try_emplace(access->buffer, BufferUse{false, own}).first->second;
    use.is_written |= !body[id].as<ir::Load>();
    std::erase_if(use.own_subscripts,
                  [&](const auto& subscript) { return !llvm::is_contained(own, subscript); });
  });
  return std::ranges::none_of(uses, [](const auto& entry) {
    return entry.second.is_written && entry.second.own_subscripts.empty();
  });
}

} // namespace

bool iterations_keep_apart(const ir::Body& body) {
  return std::ranges::all_of(body.operations, [&](const ir::Operation& operation) {
    const auto* loop = operation.as<ir::Loop>();
    return !operation.as<ir::ParallelId>() &&
           (!loop || loop->sharing == ir::Loop::Sharing::None || keeps_apart(body, *loop));
  });
}

} // namespace kernlint::analyses
