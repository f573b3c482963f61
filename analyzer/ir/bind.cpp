#include "analyzer/ir/bind.h"

#include <llvm/ADT/STLExtras.h>

namespace kernlint::ir {
namespace {

/// Substitutes the sizes of any node, which it finds by the names of their fields.
template <typename Node>
void bind_node(Node& node, Substitution& substitution) {
  const auto replace = [&]<typename Field>(Field& field) {
    if constexpr (std::is_same_v<Field, Size>)
      field = substitution(field);
  };
  if constexpr (requires { node.value; })
    replace(node.value);
  if constexpr (requires { node.symbol; })
    replace(node.symbol);
  if constexpr (requires { node.start; })
    replace(node.start);
  if constexpr (requires { node.stop; })
    replace(node.stop);
  if constexpr (requires { node.range->counter; }) {
    if (node.range)
      replace(node.range->counter);
  }
  if constexpr (requires { node.access; }) {
    if (!node.access.subscripts)
      return;
    for (Subscript& subscript : *node.access.subscripts) {
      replace(subscript.step);
      if (subscript.length)
        replace(*subscript.length);
    }
  }
}

std::set<AtomId> renew(const std::set<AtomId>& symbols, Substitution& substitution) {
  std::set<AtomId> renewed;
  for (const AtomId symbol : symbols)
    renewed.insert(substitution.renewed(symbol));
  return renewed;
}

} // namespace

Substitution::Substitution(SizeTable& table, const Body& body, std::span<const Size> parameters,
                           std::span<const Size> values)
    : table_(&table), first_own_(body.first_own_symbol), first_new_(table.next_atom()) {
  for (const auto& [parameter, value] : llvm::zip_equal(parameters, values))
    values_[*parameter.atom()] = value;
  // The analyses choose values for the inputs in the order of their symbols, so that is kept.
  for (const AtomId input : body.inputs)
    renewed(input);
}

void Substitution::set_range(AtomId symbol, Interval range) {
  values_[symbol] = table_->symbol(table_->atom(symbol).name, range);
}

AtomId Substitution::renewed(AtomId symbol) {
  if (!values_.contains(symbol))
    set_range(symbol, table_->atom(symbol).range);
  return *values_[symbol].atom();
}

Size Substitution::operator()(Size size) {
  return substitute(size, [&](AtomId id) -> std::optional<Size> {
    if (const auto value = values_.find(id); value != values_.end())
      return value->second;
    if (id < first_own_ || table_->atom(id).kind != Atom::Kind::Symbol)
      return std::nullopt;
    return table_->size_of(renewed(id));
  });
}

Shape Substitution::operator()(Shape shape) {
  for (Size& extent : shape)
    extent = (*this)(extent);
  return shape;
}

Body bind(Body body, Substitution& substitution) {
  for (Buffer& buffer : body.buffers) {
    if (buffer.shape)
      buffer.shape = substitution(*buffer.shape);
  }
  for (Operation& operation : body.operations)
    std::visit([&](auto& node) { bind_node(node, substitution); }, operation.node);
  body.first_own_symbol = substitution.first_new_symbol();
  body.inputs = renew(body.inputs, substitution);
  body.loaded = renew(body.loaded, substitution);
  return body;
}

} // namespace kernlint::ir
