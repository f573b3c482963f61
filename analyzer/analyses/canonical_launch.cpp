#include "analyzer/analyses/canonical_launch.h"

#include "analyzer/ir/walk.h"
#include "analyzer/support/overloaded.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/STLExtras.h>

namespace kernlint::analyses {
namespace {

/// Numbers the atoms in the order in which it meets them.
class Writer {
public:
  explicit Writer(const SizeTable& sizes) : sizes_(sizes) {}

  void operator()(const auto&... items) { (put(items), ...); }

  void launch(const ir::Launch& launch) {
    (*this)(launch.grid, launch.block, launch.data_extents.size());
    for (const AtomId id : launch.data_extents)
      put_atom(id);
  }

  /// Probes give symbols their values in the order of their ids, so that order is part of it.
  std::string finish(const ir::Body& body) && {
    std::vector<std::pair<AtomId, unsigned>> order(numbers_.begin(), numbers_.end());
    std::ranges::sort(order);
    for (const auto& [id, number] : order)
      (*this)(number, id < body.first_own_symbol || body.inputs.contains(id),
              body.loaded.contains(id));
    return std::move(bytes_);
  }

private:
  template <typename Plain>
    requires std::is_scalar_v<Plain>
  void put(Plain item) {
    bytes_.append(reinterpret_cast<const char*>(&item),
                  sizeof item); // NOLINT(bugprone-sizeof-expression)
  }
  template <typename Item>
  void put(const std::optional<Item>& item) {
    put(item.has_value());
    if (item)
      put(*item);
  }
  template <typename Item>
  void put(const std::vector<Item>& items) {
    put(static_cast<std::uint32_t>(items.size()));
    for (const Item& item : items)
      put(item);
  }

  void put(Size size) {
    (*this)(size.is_unknown(), size.offset(), static_cast<std::uint8_t>(size.terms().size()));
    for (const auto& [monomial, coefficient] : size.terms()) {
      (*this)(coefficient, static_cast<std::uint8_t>(monomial.size()));
      for (const AtomId id : monomial)
        put_atom(id);
    }
  }

  void put_atom(AtomId id) {
    const auto [entry, is_new] = numbers_.try_emplace(id, numbers_.size());
    put(entry->second);
    const Atom& atom = sizes_.atom(id);
    if (is_new && atom.kind == Atom::Kind::Symbol)
      (*this)(atom.kind, atom.range.low, atom.range.high);
    else if (is_new)
      (*this)(atom.kind, atom.left, atom.right);
  }

  void put(const std::pair<AtomId, Size>& binding) { (*this)(binding.first, binding.second); }
  void put(DType type) { (*this)(type.kind, type.bits); }
  void put(Span span) { (*this)(span.file, span.begin, span.end); }
  void put(const Tensor::Axis& axis) { (*this)(axis.extent, axis.stride); }
  void put(const ir::TileLaunch::Argument& argument) {
    const Tensor& tensor = argument.tensor;
    (*this)(tensor.dtype, tensor.device, tensor.extents, tensor.count, tensor.is_contiguous,
            tensor.is_padded, tensor.strided_axes, argument.address, argument.is_restored,
            argument.contents, argument.is_gradient, static_cast<bool>(argument.reduction));
  }
  void put(const ir::Buffer& buffer) {
    (*this)(buffer.element, buffer.shape, buffer.scope, buffer.is_dynamic, buffer.contents,
            buffer.element_bytes, buffer.layout);
  }
  void put(const ir::Subscript& subscript) {
    (*this)(subscript.length, subscript.step, subscript.kind);
  }

  void put(const ir::Operation& operation) {
    (*this)(static_cast<std::uint8_t>(operation.node.index()), operation.type, operation.span);
    ir::for_each_operand(operation, [&](ir::OpId operand) { put(operand); });
    put(ir::OpId{UINT32_MAX});
    ir::for_each_block(operation, [&](const ir::Block& block) { put(block); });
    if (const ir::Access* access = ir::access_of(operation))
      (*this)(access->buffer, access->subscripts, access->is_volatile, access->has_own_guard);
    auto& write = *this;
    std::visit(Overloaded{[&](const ir::Integer& node) { write(node.value); },
                          [&](const ir::Real& node) { write(node.value); },
                          [&](const ir::Argument& node) { write(node.value); },
                          [&](const ir::ParallelId& node) {
                            write(node.level, node.axis, node.symbol, node.start, node.stop);
                          },
                          [&](const ir::Compute& node) { write(node.op); },
                          [&](const ir::Barrier& node) { write(node.scope, node.is_for_grid); },
                          [&](const ir::Atomic& node) { write(node.is_for_block); },
                          [&](const ir::Read& node) { write(node.variable); },
                          [&](const ir::Write& node) { write(node.variable); },
                          [&](const ir::Loop& node) {
                            write(node.sharing, node.range ? node.range->counter : 0);
                          },
                          [&](const ir::Exit& node) { write(node.kind); },
                          [&](const ir::Opaque& node) { write(node.buffers, node.effect); },
                          [](const auto& /*node*/) {}},
               operation.node);
  }

  const SizeTable& sizes_;
  llvm::DenseMap<AtomId, unsigned> numbers_;
  std::string bytes_;
};

} // namespace

std::string canonical_launch(const ir::Kernel& kernel, const SizeTable& sizes) {
  Writer write(sizes);
  const ir::Body& body = kernel.body;
  write(kernel.definition, kernel.is_doubtful, kernel.has_caller_in_file,
        kernel.launch.has_value());
  if (kernel.launch)
    write.launch(*kernel.launch);
  if (kernel.tiles)
    write(kernel.tiles->body.get(), kernel.tiles->sizes, kernel.tiles->arguments,
          static_cast<bool>(kernel.tiles->tuner), kernel.tiles->has_tied_flag,
          kernel.tiles->free_integers, kernel.tiles->is_pruned_by_remainder, kernel.tiles->stages);
  write(body.buffers, body.operations, body.block, body.wraps_negative, body.is_ordered,
        kernel.assumptions, kernel.tested_constants);
  return std::move(write).finish(body);
}

} // namespace kernlint::analyses
