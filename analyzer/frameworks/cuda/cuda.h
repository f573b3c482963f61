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

/// HIP's functions are CUDA's with another prefix.
inline constexpr std::array<std::string_view, 2> runtimes{"cuda", "hip"};
/// Whether the file is written for HIP, and no target says that it runs on NVIDIA's GPUs.
bool is_for_amd(const cpp::Unit& unit);
ir::Warp warp_of(const cpp::Unit& unit);
/// For HIP: the smallest among the targets, or 64 if there are none.
std::int64_t wavefront_size(std::span<const std::string> targets);

/// `body` is null if the kernel was not lowered. `span` is the operand that gives the dynamic
/// bytes.
void record_shared_use(cpp::Context& cx, cpp::FunctionId id, const ir::Body* body,
                       Size dynamic_bytes, Span span);

/// Runs a kernel for a launch that stands in another language.
void launch_from(cpp::Context& cx, Span span, cpp::FunctionId id, Shape grid, Shape block,
                 Size shared_bytes, std::vector<cpp::Argument> arguments);

void add_shared_memory(cpp::Library& library);
void add_collectives(cpp::Library& library);
void add_launches(cpp::Library& library);
void add_memory(cpp::Library& library);
void add_intrinsics(cpp::Library& library);
void add_groups(cpp::Library& library);
void record_untested_pointers(cpp::Context& cx, const cpp::Function& function);
void record_fixed_devices(cpp::Context& cx, const cpp::Function& function);
/// Records the facts that need the text and the types alone.
void review_declarations(cpp::Context& cx);

} // namespace kernlint::cuda
