#pragma once

#include "analyzer/cpp/evaluator/evaluate.h"
#include "analyzer/frameworks/cpp_frameworks.h"

namespace kernlint::cuda {

extern const CppFramework framework;

/// The argument of the latest launch through which its kernel reaches each piece of memory.
struct Arguments {
  std::map<const cpp::Allocation*, Span> allocations;
  std::map<cpp::CellId, Span> cells;
};

void add_launches(cpp::Library& library);
void add_memory(cpp::Library& library);
void add_intrinsics(cpp::Library& library);
void add_groups(cpp::Library& library);
/// Records the facts that need the text and the types alone.
void review_declarations(cpp::Context& cx);

} // namespace kernlint::cuda
