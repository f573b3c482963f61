// An index that stands in the place of another, as in `a(i, j, i)` among many `a(k, j, i)`.
#include "analyzer/analyses/bounds/bounds.h"
#include "analyzer/analyses/symbolic/limits.h"

namespace kernlint::analyses {
namespace {

/// With fewer axes a repeated index is mostly a diagonal, and with fewer others there is no
/// pattern.
constexpr std::size_t least_rank = 3;
constexpr std::size_t least_others = 3;

/// The accesses to one buffer, by their subscripts less the constants.
using Patterns = std::map<Shape, std::vector<Span>>;

std::optional<OddSubscript> compare_patterns(const Patterns::value_type& odd,
                                             const Patterns::value_type& usual) {
  // A square repeats its operand, and any mistake in it.
  const std::size_t count = odd.second.size();
  if (count > 2 || usual.second.size() < least_others * count * count ||
      odd.first.size() != usual.first.size())
    return std::nullopt;
  std::vector<std::size_t> different;
  for (std::size_t axis = 0; axis < odd.first.size(); ++axis) {
    if (odd.first[axis] != usual.first[axis])
      different.push_back(axis);
  }
  const std::size_t axis = different.front();
  const auto repeated = std::ranges::find(usual.first, odd.first[axis]);
  if (different.size() != 1 || repeated == usual.first.end() || *repeated == 0 ||
      usual.first[axis] == 0)
    return std::nullopt;
  return OddSubscript{odd.second.front(),
                      {},
                      axis,
                      static_cast<std::size_t>(repeated - usual.first.begin()),
                      usual.second.front()};
}

} // namespace

std::vector<OddSubscript> find_odd_subscripts(KernelAnalysis& analysis) {
  std::vector<OddSubscript> found;
  const Summary* summary = analysis.summary();
  if (!summary)
    return found;
  const ir::Body& body = summary->kernel.body;
  std::map<ir::BufferId, Patterns> buffers;
  for (const Summary::Access& access : summary->accesses) {
    if (!summary->has_known_index(access) || access.index->size() < least_rank)
      continue;
    Shape pattern = *access.index;
    for (Size& index : pattern)
      index = local_part(*summary, index);
    buffers[access.buffer][pattern].push_back(body[access.op].span);
  }
  for (const auto& [buffer, patterns] : buffers) {
    if (patterns.size() != 2)
      continue;
    const auto& [odd, usual] =
        std::minmax(*patterns.begin(), *patterns.rbegin(),
                    [](const auto& a, const auto& b) { return a.second.size() < b.second.size(); });
    if (const std::optional<OddSubscript> one = compare_patterns(odd, usual))
      found.emplace_back(*one).buffer = body[buffer].name;
  }
  return found;
}

} // namespace kernlint::analyses
