#include "analyzer/analyses/performance/requests.h"

#include "analyzer/analyses/simulation/simulator.h"
#include "analyzer/ir/walk.h"

namespace kernlint::analyses {
namespace {

using Level = ir::ParallelId::Level;

constexpr std::int64_t warp_size = 32;
/// With fewer lanes, a request says little about the pattern of an access.
constexpr std::size_t min_lanes = 8;
constexpr std::int64_t guessed_extent = 1000;
/// Below these two, an address in bytes fits in 64 bits.
constexpr std::int64_t max_elements = std::int64_t{1} << 40U;
constexpr std::int64_t max_element_bytes = 4096;

bool has_warps(const ir::Body& body, const Structure& structure) {
  const auto count = [&](Level level) {
    return std::ranges::count(structure.axes, level,
                              [](const auto& axis) { return axis.id.level; });
  };
  return body.warp.size == warp_size && !body.warp.is_in_lockstep && !body.is_ordered &&
         (count(Level::Global) == 0 ? count(Level::Thread) > 0 : structure.axes.size() == 1);
}

/// The first warp of the second block, which passes a test for the interior of a grid.
void plan_warp(const Structure& structure, Plan& plan) {
  plan.threads.clear();
  for (std::int64_t lane = 0; lane < warp_size; ++lane) {
    std::vector<std::int64_t> offsets;
    std::int64_t rest = lane;
    for (const auto& [axis, range] : llvm::zip(structure.axes, plan.ranges)) {
      const bool is_block = axis.id.level == Level::Block;
      offsets.push_back(is_block ? (range.count > 2 ? 1 : 0) : rest % range.count);
      rest /= is_block ? 1 : range.count;
    }
    if (rest == 0)
      plan.threads.push_back(std::move(offsets));
  }
}

/// Nothing if a subscript is not known, or if it picks an element of a member.
std::optional<Point> index_of_element(const ir::Access& access, const Touch& touch) {
  Point index;
  bool is_in_member = false;
  for (const auto& [subscript, value] : llvm::zip(*access.subscripts, touch.index)) {
    if (subscript.kind == ir::Subscript::Kind::Field) {
      is_in_member = true;
      continue;
    }
    if (is_in_member || subscript.length || !value.is_known() || value.number < 0 ||
        value.number > max_elements)
      return std::nullopt;
    index.push_back(value.number);
  }
  return index;
}

/// Sets the extents and the size of an element. False if the addresses cannot be told.
bool describe_array(const Run& run, const ir::Access& access, std::size_t rank,
                    WarpRequest& request) {
  const ir::Buffer& buffer = run.summary.kernel.body[access.buffer];
  if (rank == 0 ||
      (buffer.shape ? buffer.shape->size() != rank : rank > 1 && buffer.element_bytes > 0))
    return false;
  // Of a C array with several axes, `element_bytes` is the size of a row.
  request.element_bytes = rank == 1 && buffer.element_bytes > 0 ? buffer.element_bytes
                          : rank == access.subscripts->size()   ? buffer.element.bits / 8
                                                                : 0;
  double elements = 1;
  for (std::size_t axis = 0; rank > 1 && axis < rank; ++axis) {
    const Size extent = buffer.shape ? (*buffer.shape)[axis] : Size::unknown();
    request.extents.push_back(run.probe.value_of(extent).value_or(guessed_extent));
    request.has_guessed_extent |= !extent.constant();
    std::int64_t reach = request.extents.back();
    for (const Point& index : llvm::make_second_range(request.indices))
      reach = std::max(reach, index[axis] + 1);
    elements *= static_cast<double>(reach);
  }
  return request.element_bytes > 0 && request.element_bytes < max_element_bytes &&
         elements < static_cast<double>(max_elements) &&
         std::ranges::all_of(request.extents, [](std::int64_t extent) { return extent > 0; });
}

std::optional<WarpRequest> make_request(const Run& run, std::span<const Touch* const> touches) {
  const Touch& first = *touches.front();
  const ir::Access& access = *ir::access_of(run.summary.kernel.body[first.op]);
  const Summary::Access* summarised = run.summary.access_at(first.op);
  if (touches.size() < min_lanes || !access.subscripts || !summarised)
    return std::nullopt;
  WarpRequest request;
  const Touch* second = nullptr;
  for (const Touch* touch : touches) {
    std::optional<Point> index = index_of_element(access, *touch);
    // Under a condition on each lane's own data, it is not known which lanes take part.
    if (!index || !touch->guard.is_same(first.guard))
      return std::nullopt;
    if (!second && !request.indices.empty() && *index != request.indices.begin()->second)
      second = touch;
    request.indices[static_cast<std::int64_t>(touch->thread)] = std::move(*index);
    request.has_guessed_index |=
        std::ranges::any_of(touch->index, [](const Scalar& one) { return one.has(Scalar::Sized); });
  }
  if (!second || !describe_array(run, access, request.indices.begin()->second.size(), request))
    return std::nullopt;
  request.first = event_of(run, first);
  request.second = event_of(run, *second);
  request.sizing = sizing_of(run, run.summary.closure(run.summary.index_symbols(*summarised)));
  return request;
}

} // namespace

std::int64_t WarpRequest::address_of(const Point& index, const Point& with_extents) const {
  std::int64_t element = 0;
  for (std::size_t step = 0; step < index.size(); ++step) {
    const std::size_t axis =
        first.buffer.layout == Layout::Fortran ? index.size() - 1 - step : step;
    element = (step == 0 ? 0 : element * with_extents[axis]) + index[axis];
  }
  return element * element_bytes;
}

std::vector<WarpRequest> find_requests(KernelAnalysis& analysis) {
  Simulator* simulator = analysis.kernel.tiles ? nullptr : analysis.simulator();
  if (!simulator || !has_warps(analysis.kernel.body, simulator->summary().structure))
    return {};
  const auto extend_plan = [&](Probe::Kind /*kind*/, const Probe& /*probe*/, Plan& plan) {
    plan_warp(simulator->summary().structure, plan);
  };
  const Run* run = simulator->run_at(Probe::Kind::Ordinary, {.extend_plan = extend_plan});
  if (!run)
    return {};
  // The lanes that make an access in the same iterations make it together.
  std::map<std::pair<ir::OpId, std::int64_t>, std::vector<const Touch*>> together;
  for (const Touch& touch : run->log.touches)
    together[{touch.op, touch.iterations}].push_back(&touch);
  std::vector<WarpRequest> requests;
  for (const auto& touches : llvm::make_second_range(together)) {
    if (std::optional<WarpRequest> request = make_request(*run, touches))
      requests.push_back(std::move(*request));
  }
  return requests;
}

} // namespace kernlint::analyses
