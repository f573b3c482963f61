#include "analyzer/analyses/strides/strides.h"

#include "analyzer/analyses/tiles/layout.h"

namespace kernlint::analyses {
namespace {

const Tensor& tensor_of(const TileValues& values, ir::BufferId buffer) {
  return values.kernel.tiles->arguments[ir::index_of(buffer)].tensor;
}

/// The first literal of the access's mask that ends the step's lane.
std::optional<std::pair<Limit, Span>> limit_on(TileValues& values, const TileValues::Access& access,
                                               const Step& step) {
  for (const Literal& literal : values.mask_of(access).literals) {
    const std::optional<Limit> limit = values.limit_of(literal.value);
    if (limit && values.flow.lanes[limit->lane] == step.lane)
      return {{*limit, literal.span}};
  }
  return std::nullopt;
}

bool scales_only_lanes(TileValues& values, const TileValues::Access& access, const Step& step,
                       const Limit& limit) {
  const Size start = limit.index - step.lane;
  const Size offset = values.offset_of(access);
  return !step.stride.constant() && !start.constant() && has_terms(offset, start) &&
         !has_terms(offset, start * step.stride);
}

/// The host has tested one of its strides for 1, and so expects the others to be any.
bool has_free_layout(const Tensor& tensor) {
  return !tensor.is_contiguous &&
         std::ranges::count(tensor.strided_axes, 1, &Tensor::Axis::stride) > 0;
}

/// The buffer with a free layout whose stride is in the access's offset.
std::optional<ir::BufferId> foreign_stride_in(TileValues& values,
                                              const TileValues::Access& access) {
  if (!tensor_of(values, access.buffer).is_contiguous)
    return std::nullopt;
  const auto is_used = [&](const Tensor::Axis& axis) {
    const auto is_tested = [&](Size assumed) { return mentions(assumed, axis.stride); };
    return axis.stride.atom() && mentions(values.offset_of(access), axis.stride) &&
           std::ranges::none_of(values.kernel.assumptions, is_tested) &&
           !mentions(tensor_of(values, access.buffer).count, axis.stride);
  };
  for (const auto [position, argument] : llvm::enumerate(values.kernel.tiles->arguments)) {
    if (has_free_layout(argument.tensor) &&
        std::ranges::any_of(argument.tensor.strided_axes, is_used))
      return static_cast<ir::BufferId>(position);
  }
  return std::nullopt;
}

bool takes_gradient_as_dense(const TileValues& values, const TileValues::Access& access) {
  const ir::TileLaunch::Argument& argument =
      values.kernel.tiles->arguments[ir::index_of(access.buffer)];
  return argument.is_gradient && access.is_load() && !has_free_layout(argument.tensor);
}

/// A lane whose index runs to `end`, with the stride of an axis that has another extent.
struct Mismatch {
  const TileValues::Access* access;
  Size extent;
  Size end;
};

void add_mismatch(const TileValues& values, const TileValues::Access& access, const Step& step,
                  Size end, std::vector<Mismatch>& mismatches) {
  const std::vector<Tensor::Axis>& axes = tensor_of(values, access.buffer).strided_axes;
  const auto axis = std::ranges::find(axes, step.stride, &Tensor::Axis::stride);
  if (axis != axes.end() && !step.stride.constant() && !end.is_unknown() &&
      !axis->extent.is_unknown() && axis->extent != end)
    mismatches.push_back({&access, axis->extent, end});
}

std::optional<WrongStride> find_swap(const TileValues& values,
                                     std::span<const Mismatch> mismatches) {
  for (const Mismatch& one : mismatches) {
    const auto other = std::ranges::find_if(mismatches, [&](const Mismatch& candidate) {
      return candidate.extent == one.end && candidate.end == one.extent;
    });
    if (other != mismatches.end())
      return WrongStride{WrongStride::Kind::Swapped,
                         one.access->operation->span,
                         values.body[one.access->buffer].name,
                         other->access->operation->span,
                         values.body[other->access->buffer].name,
                         one.extent,
                         one.end};
  }
  return std::nullopt;
}

/// Where an index into one axis ends, if its mask, its grid or its form shows that.
Size end_of(TileValues& values, const TileValues::Access& access, Size index) {
  if (const Atom* atom = index.atom() ? &values.sizes.atom(*index.atom()) : nullptr;
      atom && atom->kind == Atom::Kind::Modulo)
    return atom->right;
  for (const auto& [axis, count] : llvm::zip(values.flow.grid, values.counts)) {
    if (index == axis.id)
      return count;
  }
  for (const Literal& literal : values.mask_of(access).literals) {
    if (const std::optional<Limit> limit = values.limit_of(literal.value);
        limit && limit->index == index)
      return limit->extent;
  }
  return Size::unknown();
}

/// Whether the index that has this stride runs to `end`.
bool has_index_to(TileValues& values, const TileValues::Access& access, Size stride, Size end) {
  const Size offset = values.offset_of(access);
  if (!stride.constant())
    return end_of(values, access, divide_terms(offset, stride).quotient) == end;
  return std::ranges::any_of(steps_of(values, access, offset), [&](const Step& step) {
    const auto limit = limit_on(values, access, step);
    return step.stride == stride && limit && limit->first.extent == end;
  });
}

/// An index that runs to the extent of one axis of its tensor, and has the stride of another.
std::optional<WrongStride> find_stride_of_other_axis(TileValues& values,
                                                     const TileValues::Access& access) {
  const std::vector<Tensor::Axis>& axes = tensor_of(values, access.buffer).strided_axes;
  Size rest = axes.size() > 1 ? values.offset_of(access) : 0;
  for (const Tensor::Axis& axis : axes) {
    if (axis.stride.constant())
      continue;
    const auto [index, others] = divide_terms(rest, axis.stride);
    rest = others;
    const Size end = index.constant() ? Size::unknown() : end_of(values, access, index);
    // The axis that the index belongs to. Its stride must be in use: with an unknown rank, axes 1
    // and -1 may be the same. Its own index must end elsewhere, or the matrix is just square.
    const auto is_its_axis = [&](const Tensor::Axis& other) {
      return other.extent == end &&
             (tensor_of(values, access.buffer).is_contiguous ||
              mentions(values.offset_of(access), other.stride)) &&
             !has_index_to(values, access, other.stride, end);
    };
    const auto is_tested = [&](Size assumed) {
      return mentions(assumed, end) && mentions(assumed, axis.extent);
    };
    if (end.atom() && !axis.extent.is_unknown() && end != axis.extent &&
        std::ranges::any_of(axes, is_its_axis) &&
        std::ranges::none_of(values.kernel.assumptions, is_tested)) {
      const std::string& name = values.body[access.buffer].name;
      return WrongStride{
          WrongStride::Kind::Swapped, access.operation->span, name, {}, name, axis.extent, end};
    }
  }
  return std::nullopt;
}

} // namespace

std::vector<UnitStride> find_unit_strides(KernelAnalysis& analysis) {
  if (!analysis.kernel.tiles || analysis.kernel.is_doubtful)
    return {};
  TileValues& values = *analysis.tiles();
  std::vector<UnitStride> found;
  std::set<ir::BufferId> seen;
  for (const TileValues::Access& access : values.accesses()) {
    const Tensor& tensor = tensor_of(values, access.buffer);
    const Size offset = values.offset_of(access);
    if (values.body[access.buffer].scope == ir::Buffer::Scope::Unknown || tensor.is_contiguous ||
        has_free_layout(tensor) ||
        std::ranges::count(steps_of(values, access, offset), 1, &Step::stride) == 0 ||
        !seen.insert(access.buffer).second)
      continue;
    const auto is_used = [&](const Tensor::Axis& axis) { return mentions(offset, axis.stride); };
    found.push_back(
        {access.operation->span, values.body[access.buffer].name,
         !tensor.strided_axes.empty() && std::ranges::all_of(tensor.strided_axes, is_used)});
  }
  return found;
}

std::vector<WrongStride> find_wrong_strides(KernelAnalysis& analysis) {
  if (!analysis.kernel.tiles || analysis.kernel.is_doubtful)
    return {};
  TileValues& values = *analysis.tiles();
  std::vector<WrongStride> found;
  std::vector<Mismatch> mismatches;
  for (const TileValues::Access& access : values.accesses()) {
    if (values.body[access.buffer].scope == ir::Buffer::Scope::Unknown)
      continue;
    const Span span = access.operation->span;
    const std::string& name = values.body[access.buffer].name;
    if (const std::optional<ir::BufferId> owner = foreign_stride_in(values, access))
      found.push_back({WrongStride::Kind::OfOtherTensor, span, name, {}, values.body[*owner].name});
    for (const Step& step : steps_of(values, access, values.offset_of(access))) {
      const auto limit = limit_on(values, access, step);
      if (limit && scales_only_lanes(values, access, step, limit->first))
        found.push_back({WrongStride::Kind::ScalesOnlyLanes, span, name, limit->second});
      if (step.stride == 1 && takes_gradient_as_dense(values, access))
        found.push_back({WrongStride::Kind::DenseGradient, span, name});
      add_mismatch(values, access, step, limit ? limit->first.extent : step.tile, mismatches);
    }
  }
  std::optional<WrongStride> swap = find_swap(values, mismatches);
  for (const TileValues::Access& access : values.accesses())
    swap = swap ? swap : find_stride_of_other_axis(values, access);
  if (swap)
    found.push_back(std::move(*swap));
  return found;
}

} // namespace kernlint::analyses
