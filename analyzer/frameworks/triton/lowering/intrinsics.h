// The functions of `triton.language`. `intrinsics.cpp` has the table of their names.
#pragma once

#include "analyzer/frameworks/triton/lowering/compiler.h"

namespace kernlint::triton {

struct Intrinsic {
  /// With spaces between them.
  std::string_view names;
  /// `call.name` is one of those. It gives null for a call that lacks an argument.
  Value (*lower)(Compiler& k, const Call& call);
  /// A tile has them as methods too.
  bool is_method = false;
};

/// Null if there is none of that name.
const Intrinsic* find_intrinsic(std::string_view name);
/// `order[j]` is the old axis that becomes axis `j`, or -1 for a new one of length 1.
Value with_axes(Compiler& k, Tile tile, std::vector<int> order, Span span);

namespace intrinsics {

// elementwise.cpp

Value no_result(Compiler& k, const Call& call);
Value static_assertion(Compiler& k, const Call& call);
Value grid_query(Compiler& k, const Call& call);
Value cast(Compiler& k, const Call& call);
Value where(Compiler& k, const Call& call);
Value extreme(Compiler& k, const Call& call);
Value ceiling_quotient(Compiler& k, const Call& call);
Value function_of_one(Compiler& k, const Call& call);
Value compiler_hint(Compiler& k, const Call& call);
Value function_of_several(Compiler& k, const Call& call);

// shapes.cpp

Value arange(Compiler& k, const Call& call);
Value filled(Compiler& k, const Call& call);
Value zeros_like(Compiler& k, const Call& call);
Value reshape_tile(Compiler& k, const Call& call);
Value rearrange(Compiler& k, const Call& call);
Value reduce_tile(Compiler& k, const Call& call);
Value scan(Compiler& k, const Call& call);

// memory.cpp

Value load(Compiler& k, const Call& call);
Value store(Compiler& k, const Call& call);
Value atomic(Compiler& k, const Call& call);
Value make_block_pointer(Compiler& k, const Call& call);
Value advance(Compiler& k, const Call& call);
Value make_descriptor(Compiler& k, const Call& call);

// dot.cpp

Value dot(Compiler& k, const Call& call);

} // namespace intrinsics

} // namespace kernlint::triton
