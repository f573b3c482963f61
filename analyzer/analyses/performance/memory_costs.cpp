#include "analyzer/analyses/performance/memory_costs.h"

#include "analyzer/ir/walk.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/MathExtras.h>

namespace kernlint::analyses {
namespace {

constexpr std::int64_t sector_bytes = 32;
/// The cache makes up for a smaller waste, such as that of `x[3 * i]`, `x[3 * i + 1]` and so on.
constexpr std::int64_t min_waste = 4;
/// A small table, or an access that few lanes make, is not worth a note.
constexpr std::int64_t min_sectors = 16;
constexpr std::int64_t bank_count = 32;
constexpr std::int64_t bank_bytes = 4;

ir::BufferId buffer_of(const KernelAnalysis& analysis, const WarpRequest& request) {
  return ir::access_of(analysis.kernel.body[request.first.op])->buffer;
}

/// `points[i, 0]`: the rows of such an array are short, whatever their length is guessed to be.
bool picks_fixed_column(const KernelAnalysis& analysis, const WarpRequest& request) {
  const ir::Body& body = analysis.kernel.body;
  const auto& subscripts = *ir::access_of(body[request.first.op])->subscripts;
  const bool is_first_fastest = request.first.buffer.layout == Layout::Fortran;
  const auto* column =
      body[(is_first_fastest ? subscripts.front() : subscripts.back()).start].as<ir::Integer>();
  return request.has_guessed_extent && column && column->value.constant();
}

Uncoalesced count_sectors(const WarpRequest& request) {
  std::set<std::int64_t> elements;
  std::set<std::int64_t> sectors;
  for (const Point& index : llvm::make_second_range(request.indices)) {
    const std::int64_t address = request.address_of(index, request.extents);
    elements.insert(address);
    for (std::int64_t at = 0; at < request.element_bytes; at += sector_bytes)
      sectors.insert((address + at) / sector_bytes);
  }
  return {request, std::ssize(sectors),
          llvm::divideCeilSigned(std::ssize(elements) * request.element_bytes, sector_bytes)};
}

/// Lanes that ask for one word get it together. Wide elements are served to a half or a quarter of
/// the warp at a time.
std::int64_t degree_of(const WarpRequest& request, std::int64_t padding) {
  Point extents = request.extents;
  if (!extents.empty())
    extents.back() += padding;
  const std::int64_t lanes_at_once =
      bank_count * bank_bytes / std::max(request.element_bytes, bank_bytes);
  std::map<std::pair<std::int64_t, std::int64_t>, std::set<std::int64_t>> words;
  std::int64_t degree = 1;
  for (const auto& [lane, index] : request.indices) {
    const std::int64_t word = request.address_of(index, extents) / bank_bytes;
    std::set<std::int64_t>& in_bank = words[{lane / lanes_at_once, word % bank_count}];
    in_bank.insert(word);
    degree = std::max(degree, std::ssize(in_bank));
  }
  return degree;
}

/// One element more or less changes the banks, so no guess may go into the addresses.
bool has_known_banks(const WarpRequest& request) {
  const Sizing& sizing = request.sizing;
  return request.first.buffer.scope == ir::Buffer::Scope::Block &&
         request.first.kind != AccessEvent::Kind::Atomic && !request.has_guessed_index &&
         !request.has_guessed_extent && !(sizing.is_block_guessed && sizing.block.size() > 1) &&
         llvm::is_contained({1, 2, 4, 8, 16}, request.element_bytes);
}

std::int64_t find_padding(std::span<const WarpRequest* const> requests) {
  for (std::int64_t padding = 1; padding <= bank_count; ++padding) {
    if (std::ranges::all_of(requests,
                            [&](const WarpRequest* one) { return degree_of(*one, padding) == 1; }))
      return padding;
  }
  return 0;
}

} // namespace

std::vector<Uncoalesced> find_uncoalesced(KernelAnalysis& analysis) {
  std::map<ir::BufferId, Uncoalesced> worst;
  for (const WarpRequest& request : analysis.results<find_requests>()) {
    const ir::Buffer& buffer = request.first.buffer;
    if (buffer.scope != ir::Buffer::Scope::Launch ||
        (buffer.layout == Layout::Strided && !request.extents.empty()) ||
        picks_fixed_column(analysis, request))
      continue;
    const Uncoalesced cost = count_sectors(request);
    if (cost.sectors < min_waste * cost.least_sectors || cost.sectors < min_sectors)
      continue;
    Uncoalesced& kept = worst.try_emplace(buffer_of(analysis, request), cost).first->second;
    if (cost.sectors > kept.sectors)
      kept = cost;
  }
  const auto all = llvm::make_second_range(worst);
  return {all.begin(), all.end()};
}

std::vector<BankConflict> find_bank_conflicts(KernelAnalysis& analysis) {
  std::map<ir::BufferId, std::vector<const WarpRequest*>> by_array;
  for (const WarpRequest& request : analysis.results<find_requests>()) {
    if (has_known_banks(request))
      by_array[buffer_of(analysis, request)].push_back(&request);
  }
  std::vector<BankConflict> conflicts;
  for (const auto& requests : llvm::make_second_range(by_array)) {
    const WarpRequest& worst = **std::ranges::max_element(
        requests, {}, [](const WarpRequest* one) { return degree_of(*one, 0); });
    if (const std::int64_t degree = degree_of(worst, 0); degree > 1)
      conflicts.push_back({worst, degree, find_padding(requests)});
  }
  return conflicts;
}

} // namespace kernlint::analyses
