// What the shape of a kernel's body shows, whatever its values are: what each part may do, what is
// the same for all threads of a block, and which barriers may come last before each operation.
#pragma once

#include "analyzer/analyses/symbolic/formula.h"
#include "analyzer/ir/kernel.h"

namespace kernlint::analyses {

using ir::index_of;

struct Traits {
  // Of a branch, a loop or a call: what its blocks hold.
  std::set<ir::VariableId> written;
  /// The first one.
  std::optional<ir::OpId> barrier;
  /// Of the jumps that a loop holds, these two are its own.
  bool breaks = false;
  bool continues = false;
  bool returns = false;

  /// Threads of one block may differ in its value, or in how they pass through its blocks.
  bool is_varying = false;
  bool is_used = false;
  /// A bit for each barrier that may be the last before it; bit 0 is the kernel's start.
  std::uint64_t phases = 0;
  /// Of a store: the load from the same buffer that its value is computed from.
  std::optional<ir::OpId> updated;
  /// Of a load of memory that threads share and write: the arm of a later branch that holds all the
  /// uses of its value, named by its first operation.
  std::optional<ir::OpId> used_in;
  /// It is the first operation of such an arm, so the simulator notes which threads get here.
  bool starts_using_arm = false;
};

struct Structure {
  /// One of the parallel ids.
  struct Axis {
    ir::ParallelId id;
    bool is_used = false;
  };
  explicit Structure(const ir::Body& of);

  const Traits& operator[](ir::OpId id) const { return traits[index_of(id)]; }
  bool is_input(AtomId symbol) const {
    return symbol < body.first_own_symbol || body.inputs.contains(symbol);
  }
  /// Whether several threads see the buffer, and some operation writes it.
  bool is_shared_and_written(ir::BufferId buffer) const {
    return body[buffer].scope <= ir::Buffer::Scope::Block && written.contains(buffer);
  }

  const ir::Body& body;
  std::vector<Traits> traits;
  std::vector<Axis> axes;
  /// The ids and the loop counters, with the operation that defines each.
  std::map<AtomId, ir::OpId> definitions;
  std::set<ir::BufferId> written;
  /// The buffers that an opaque operation has.
  std::set<ir::BufferId> escaped;
  std::vector<bool> varying_variables;
  /// It has a loop whose iterations the threads of a block share.
  bool has_shared_loop = false;
  bool has_blocks = false;
};

/// Whether a barrier is one for the whole block.
bool is_block_barrier(const ir::Operation& operation);

} // namespace kernlint::analyses
