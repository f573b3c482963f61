// Going through the kernel IR.
#pragma once

#include "analyzer/ir/kernel.h"

namespace kernlint::ir {

/// Of a load, a store or an atomic, or else null.
const Access* access_of(const Operation& operation);
/// Whether it is a number that the code spells out, converted or not.
bool is_constant(const Body& body, OpId id);
/// The operations whose values it takes, subscripts included.
void for_each_operand(const Operation& operation, llvm::function_ref<void(OpId)> visit);
void for_each_block(const Operation& operation, llvm::function_ref<void(const Block&)> visit);
/// Each operation of the block and of the blocks within it, in source order.
void walk(const Body& body, const Block& block, llvm::function_ref<void(OpId)> visit);

} // namespace kernlint::ir
