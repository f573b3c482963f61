#pragma once

#include "analyzer/cpp/evaluator/evaluate.h"
#include "analyzer/frameworks/cpp_frameworks.h"
#include "analyzer/frameworks/kokkos/facts.h"

namespace kernlint::kokkos {

extern const CppFramework framework;

/// The kernel that is being lowered.
struct Running {
  bool is_serial = false;
  /// The parallel ids and extents of its team, by the name of the method that gives each.
  std::map<std::string_view, cpp::Value> team;
};
/// The views that the kernel of the latest dispatch writes.
struct Written : std::vector<const cpp::Allocation*> {};
bool is_in_kernel(const cpp::Context& cx);

// policies.cpp

struct Policy {
  enum class Kind : std::uint8_t { Unknown, Range, Team, Nested };
  Kind kind = Kind::Unknown;
  /// How many indices it passes, if that is known.
  std::optional<std::size_t> rank;
  /// Absent if it is not known whether there is a tag.
  std::optional<cpp::TypeId> tag;
  /// Empty if the policy names none, and absent if that is not known.
  std::optional<std::string> space;
  /// Of a nested one: the team's threads share its iterations, and not one thread's lanes.
  bool is_for_team = false;
};
Policy policy_of(const cpp::Unit& unit, const cpp::Node& argument);
/// Where a kernel with this policy and functor runs.
cpp::Side side_of(const cpp::Unit& unit, const Policy& policy, cpp::TypeId functor);
bool is_host_space(std::string_view name);
bool is_device_space(std::string_view name);
/// The start and the stop of one axis. For a team policy, axis 0 is the league and 1 the team.
std::pair<cpp::Value, cpp::Value> bounds_of(const cpp::Value& policy, std::size_t axis);
void add_policies(cpp::Library& library);

// dispatch.cpp, kernels.cpp, functors.cpp, reductions.cpp

/// The parts of one `parallel_for`, `parallel_reduce` or `parallel_scan`.
struct Dispatch {
  const cpp::Call& call;
  Pattern pattern;
  std::string label;
  const cpp::Argument& policy_argument;
  const cpp::Argument& functor;
  std::span<const cpp::Argument> results;
  Policy policy;
  cpp::Value range;
  /// The model's `invoke`, or null in a template.
  const cpp::Function* invocation = nullptr;
  /// The `operator()` that takes what is passed, or none.
  cpp::FunctionId body = {};
};
void add_dispatches(cpp::Library& library);
void launch_functor(cpp::Context& cx, const Dispatch& dispatch, cpp::Side side);
/// Runs the body on `indices`. Each thread has accumulators of its own.
void run_body(cpp::Context& cx, const Dispatch& dispatch, const cpp::Place* functor,
              const cpp::Values& indices, Span call);
bool has_tag(const Dispatch& dispatch);
/// A temporary one for an argument that is passed by value.
const cpp::Place* place_of(cpp::Context& cx, const cpp::Argument& argument);
bool is_device_code(const cpp::Context& cx);
/// The model's `invoke` that a function of the model leads to, or null.
const cpp::Function* find_invocation(const cpp::Unit& unit, cpp::FunctionId id);
/// Sets `Dispatch::body`, and records what is passed and what is taken.
void match_functor(cpp::Context& cx, Dispatch& dispatch);
void record_captures(cpp::Context& cx, cpp::TypeId closure);
void record_reductions(cpp::Context& cx, const Dispatch& dispatch);

// flat_ranges.cpp

struct FlatRange {
  struct Axes {
    std::size_t begin;
    std::size_t end;
  };
  Shape extents;
  /// The captures that the body divides by, with the axes whose extents each is the product of.
  std::map<cpp::VariableId, Axes> divisors;
};
std::optional<FlatRange> find_flat_range(cpp::Context& cx, const Dispatch& dispatch,
                                         const cpp::Value& functor);
/// While lowering: the flat index, from an id and an extent for each axis.
Size join_ids(cpp::Context& cx, const FlatRange& range, const cpp::Place& functor, const Shape& ids,
              const Shape& extents);

// wrappers.cpp, host_pointers.cpp

struct WrappedLoop {
  /// The lambda that the wrapper was given, and the outermost call that passes it on.
  cpp::FunctionId body;
  Span call;
  std::string label;
};
/// Absent unless the dispatch stands in a loop wrapper.
std::optional<WrappedLoop> find_wrapped_loop(const cpp::Context& cx, const Dispatch& dispatch);
/// The text of a string literal, or nothing.
std::string label_in(const cpp::Unit& unit, const cpp::Node& argument);
/// Records the members of a functor that cannot go to the device.
void record_members(cpp::Context& cx, const Dispatch& dispatch, const cpp::Value& functor);
void add_host_pointers(cpp::Library& library);

// views.cpp, effects.cpp

bool is_view(const cpp::Unit& unit, cpp::TypeId type);
/// Any view of that type.
cpp::Value foreign_view(cpp::Context& cx, cpp::TypeId type);
cpp::Memory memory_of(const cpp::Unit& unit, cpp::TypeId view);
/// It is the user's, and certainly has no version for the device.
bool is_host_only(const cpp::Function& function);
void add_views(cpp::Library& library);
/// Work that may still be writing `allocation` was started at `span`.
void start_writing(cpp::Context& cx, const cpp::Allocation* allocation, Span span);
/// The same for a variable of the host.
void start_writing(cpp::Context& cx, cpp::CellId variable, Span span);
/// The host has waited for all work.
void wait_for_device(cpp::Context& cx);
void add_effects(cpp::Library& library);

} // namespace kernlint::kokkos
