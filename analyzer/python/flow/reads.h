// Whether a variable's value is still needed at a point of the graph.
#pragma once

#include "analyzer/python/flow/graph.h"
#include "analyzer/python/names/scope.h"

namespace kernlint::python::flow {

/// The places where a step reads the variable `name`, outside nested functions.
std::vector<Span> reads_in(const Step& step, std::string_view name);

struct BlockUses {
  /// The variables whose values at the start of the block it may read.
  Names reads;
  /// The variables that it may assign.
  Names writes;
  /// It makes a closure, through which any variable may be read later.
  bool has_closure = false;
};
BlockUses uses_in(const BasicBlock& block);

/// A read that the value of `name` at the start of the block `from` can reach, through the blocks
/// that `may_enter` allows. None if the value is dead.
Span find_read(const Graph& graph, std::size_t from, std::string_view name,
               llvm::function_ref<bool(std::size_t)> may_enter);

} // namespace kernlint::python::flow
