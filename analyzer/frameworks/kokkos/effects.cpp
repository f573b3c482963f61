// What any code may do that matters to Kokkos: touch an element, call host code from a kernel, wait
// for the device, or end the life of a view.
#include "analyzer/assumptions/cpp.h"
#include "analyzer/frameworks/kokkos/kokkos.h"

#include <algorithm>

namespace kernlint::kokkos {
namespace {

using namespace cpp;

constexpr std::string_view writing = "kokkos-writing";
constexpr std::string_view finalized = "kokkos-finalized";
constexpr std::string_view guard_ended = "kokkos-guard-ended";

struct Hooks {
  std::vector<Argument> pending;
};

/// Whether the root is a template that is instantiated for a host space.
bool is_host_instance(const Context& cx) {
  const Function& function = cx.unit[root_function(cx)];
  const auto is_host = [&](TypeId type) {
    const std::string_view name = short_name(record_of(cx.unit, type).name);
    return name == "HostSpace" || name == "Device" || is_host_space(name);
  };
  return std::ranges::any_of(function.arguments, is_host) ||
         std::ranges::any_of(cx.unit[function.owner].arguments, is_host);
}

/// Whether, with other flags, a macro would expand to a dispatch.
bool has_inactive_dispatch_macro(const Unit& unit) {
  return std::ranges::any_of(unit.unparsed, [](const Unparsed& code) {
    return code.kind == Unparsed::Kind::InactiveMacro &&
           code.has_any("parallel_for parallel_reduce parallel_scan");
  });
}

/// The call by which host code has entered the functions for both sides that are running, if any.
Span call_from_host(const Context& cx) {
  Span call;
  for (const Frame* frame = cx.frame;
       frame->call && find_mark(cx.unit[frame->function].marks, "device"); frame = frame->caller)
    call = frame->call;
  return call;
}

void check_variable_use(Context& cx, CellId cell, Span use) {
  const auto work = std::ranges::find(cx.state.events, cell, &Event::cell);
  if (cell != CellId::None && work != cx.state.events.end())
    record_unless_speculative(
        cx,
        EarlyUse{use, cx.unit[cx.cells[static_cast<std::size_t>(cell)].variable].name, work->span});
}

void check_access(Context& cx, const Access& access) {
  const auto& [place, span, is_write, function, kernel] = access;
  if (!kernel && !is_write)
    check_variable_use(cx, place.cell, span);
  if (place.container == TypeId::None || !span)
    return;
  const Memory memory = memory_of(cx.unit, place.container);
  if (kernel && is_write)
    state_of<Written>(cx).push_back(place.allocation);
  const bool is_on_host = cx.side == Side::Host;
  const bool is_foreign =
      is_on_host ? memory == Memory::Device : cx.side == Side::Device && memory == Memory::Host;
  const Event* work = is_on_host && !is_write ? find_event(cx, writing, place.allocation) : nullptr;
  if (cx.is_speculative || (!is_foreign && !work))
    return;
  if (is_on_host && memory != Memory::Host && has_inactive_dispatch_macro(cx.unit) &&
      rely_on(assumptions::macro_may_dispatch, span))
    return;
  if (!is_on_host && is_host_instance(cx) &&
      rely_on(assumptions::host_instance_for_host_builds, span))
    return;
  if (!is_foreign)
    return record(cx, EarlyUse{span, place.allocation->name, work->span});
  record(cx, ForeignAccess{memory == Memory::Host ? Owner::Host : Owner::Device, span, is_write,
                           place.allocation->name, place.allocation->origin,
                           kernel && kernel->launch ? kernel->launch->span : Span(),
                           cx.unit.span(cx.unit[function].range),
                           kernel ? Span() : call_from_host(cx)});
}

/// The class or function of the standard library that a device lacks, or nothing.
std::string host_only_part(const Unit& unit, const Call& call) {
  const auto is_host_only = [](const Record& record) {
    return record.name.starts_with("std::") &&
           is_one_of(short_name(record.name),
                     "vector deque list forward_list map multimap set multiset unordered_map "
                     "unordered_set queue stack priority_queue valarray basic_string basic_ostream "
                     "basic_istream basic_ostringstream basic_stringstream basic_ofstream "
                     "unique_ptr shared_ptr __shared_ptr __shared_ptr_access function mutex "
                     "mersenne_twister_engine uniform_real_distribution uniform_int_distribution "
                     "normal_distribution");
  };
  const Function& function = unit[call.function];
  const bool is_operator = short_name(call.name).starts_with("operator") && !call.arguments.empty();
  const Record& owner = function.owner != RecordId::None || !is_operator
                            ? unit[function.owner]
                            : record_of(unit, call.arguments[0].node->type);
  if (is_host_only(owner)) {
    const std::string_view name = short_name(owner.name);
    return concat("std::", name.starts_with("__")       ? "shared_ptr"
                           : name.starts_with("basic_") ? name.substr(6)
                                                        : name);
  }
  const bool is_known =
      function.kind == Function::Kind::Free &&
      is_one_of(
          short_name(call.name),
          "rand srand drand48 random exit fprintf sprintf snprintf puts fflush fopen to_string");
  return is_known ? std::string(call.name) : "";
}

void record_host_call(Context& cx, const HostCall& fact) {
  at_each_launch(cx, [fact](Context& host, Binding& bound) {
    record(host, HostCall{fact.call, fact.name, fact.declaration, bound.launch()});
  });
}

void check_device_call(Context& cx, const Call& call) {
  // Only the call that leaves device code is at fault, and not those after it.
  for (const Frame* frame = cx.frame; frame->function != FunctionId::None; frame = frame->caller) {
    if (is_host_only(cx.unit[frame->function]))
      return;
  }
  const Function& function = cx.unit[call.function];
  // A wrapper's kernel may call a lambda that the host made.
  if (const CellId cell = call.object.place ? call.object.place->cell : CellId::None;
      function.kind == Function::Kind::Lambda && cell != CellId::None &&
      cx.cells[static_cast<std::size_t>(cell)].is_on_host)
    record_captures(cx, call.object.node->type);
  if (function.origin == Origin::System) {
    if (std::string name = host_only_part(cx.unit, call); !name.empty())
      record_host_call(cx, {call.span, std::move(name)});
  } else if (call.function != FunctionId::None && is_host_only(function)) {
    record_host_call(cx, {call.span, function.name, cx.unit.span(function.range)});
  }
}

/// Whether a call, whose effects are otherwise known, may wait for the device.
bool may_wait(const Unit& unit, const Call& call) {
  const Function& function = unit[call.function];
  const std::string_view name = short_name(call.name);
  // In a template, `view.sync<Space>()` is known by the name of the method alone.
  if (call.function == FunctionId::None || function.origin == Origin::Model) {
    if (is_one_of(name, "fence sync sync_host sync_device sort sort_by_key submit resize_serial "
                        "contribute contribute_into "
                        "kokkos_malloc kokkos_realloc kokkos_free"))
      return true;
  }
  // CUDA reserves this prefix for its runtime, much of which synchronises.
  return unit[function.owner].name == "Kokkos::DualView" ||
         (function.origin != Origin::User && call.name.starts_with("cuda"));
}

/// An algorithm that is given the team, such as `Experimental::fill`, may end with its barrier.
bool may_wait_for_team(const Unit& unit, const Call& call) {
  return call.name.starts_with("Kokkos::Experimental::") && call.node.kind == Node::Kind::Call &&
         std::ranges::any_of(call.arguments, [&](const Argument& argument) {
           return record_of(unit, argument.node->type).name == "Kokkos::Model::TeamMember";
         });
}

void check_call(Context& cx, const Call& call, bool is_understood) {
  if (may_wait_for_team(cx.unit, call))
    emit_opaque(cx, call.name, {}, {}, call.span, ir::Opaque::Effect::Order);
  if (is_in_kernel(cx) && cx.side == Side::Device)
    check_device_call(cx, call);
  if (cx.lowering)
    return;
  // In a template, an argument is not yet known to be passed by value.
  for (const Argument& argument : call.arguments) {
    if (argument.place && call.function == FunctionId::None && short_name(call.name) != "deep_copy")
      check_variable_use(cx, argument.place->cell, cx.unit.span(*argument.node));
  }
  // The MPI standard reserves this prefix, so it tells a function even where `mpi.h` is missing.
  for (const Argument& argument :
       call.name.starts_with("MPI_") ? call.arguments : std::vector<Argument>()) {
    const Value value = argument.place ? peek(cx, *argument.place) : argument.value;
    const Allocation* allocation = value.as<Pointer>() ? allocation_of(value) : nullptr;
    if (const Event* work = allocation ? find_event(cx, writing, allocation) : nullptr)
      record_unless_speculative(cx, EarlyUse{cx.unit.span(*argument.node), allocation->name,
                                             work->span, std::string(call.name)});
  }
  if (!is_understood || may_wait(cx.unit, call))
    wait_for_device(cx);
}

const Allocation* owned_by(const Value& value) {
  if (const auto* handle = value.as<Handle>())
    return handle->allocation->is_owned ? handle->allocation : nullptr;
  if (const auto* object = value.as<Object>()) {
    for (const auto& [field, part] : *object->fields) {
      if (const Allocation* allocation = owned_by(part))
        return allocation;
    }
  }
  return nullptr;
}

void finalize(Context& cx, Span span, bool is_guard) {
  for (const Argument& hook : std::exchange(state_of<Hooks>(cx).pending, {})) {
    const std::vector<FunctionId>& operators = record_of(cx.unit, hook.node->type).call_operators;
    if (const auto* function = hook.value.as<Callable>();
        function && cx.unit[function->function].body != NodeId::None)
      run_function(cx, function->function, nullptr, {}, span);
    else if (operators.size() == 1)
      run_function(cx, operators[0], new_cell(cx, {}, hook.value), {}, span);
    else
      forget_escaped(cx, true);
  }
  wait_for_device(cx);
  cx.state.events.push_back({finalized, nullptr, span});
  if (is_guard)
    cx.state.events.push_back({guard_ended});
}

void check_destruction(Context& cx, const Variable& variable, const Value& value) {
  if (record_of(cx.unit, variable.type).name == "Kokkos::ScopeGuard")
    return finalize(cx, cx.unit.span(variable.range), true);
  const Allocation* allocation = owned_by(value);
  // Freeing device memory waits for the device. A parameter is mostly not the last to hold it.
  if (allocation && variable.storage != Variable::Storage::Parameter)
    wait_for_device(cx);
  if (const Event* end = find_event(cx, finalized); end && allocation) {
    record(cx, LateDestruction{
                   variable.name, cx.unit.span(variable.range), value.as<Handle>() != nullptr,
                   variable.storage >= Variable::Storage::StaticLocal, allocation->origin,
                   end->span, find_event(cx, guard_ended) != nullptr});
  }
}

} // namespace

bool is_host_only(const Function& function) {
  return function.origin == Origin::User && function.kind != Function::Kind::Lambda &&
         !function.is_constexpr && !function.is_implicit && !function.is_damaged &&
         !function.has_macro && !find_mark(function.marks, "device");
}

/// A subview is an allocation of its own here, since the kernel may leave the rest of a view alone.
void start_writing(Context& cx, const Allocation* allocation, Span span) {
  if (allocation && !allocation->is_merged && !find_event(cx, writing, allocation))
    cx.state.events.push_back({writing, allocation, span});
}

void start_writing(Context& cx, CellId variable, Span span) {
  if (variable != CellId::None)
    cx.state.events.push_back({writing, nullptr, span, variable});
}

void wait_for_device(Context& cx) {
  std::erase_if(cx.state.events, [](const Event& event) { return event.kind == writing; });
}

void add_effects(Library& library) {
  library.add("Kokkos::",
              "fence memory_fence load_fence store_fence Experimental::UniqueToken::acquire "
              "Experimental::UniqueToken::release Model::TeamMember::vector_reduce",
              ir::Opaque::Effect::Order);
  library.on_access.push_back(check_access);
  library.on_call.push_back(check_call);
  library.on_destroy.push_back(check_destruction);
  library.add("Kokkos::", "finalize", [](Context& cx, const Call& call) {
    finalize(cx, call.span, false);
    return Value();
  });
  library.add("Kokkos::", "push_finalize_hook", [](Context& cx, const Call& call) {
    if (!call.arguments.empty())
      state_of<Hooks>(cx).pending.push_back(
          {call.arguments[0].node, nullptr, value_of(cx, call, 0)});
    return Value();
  });
}

} // namespace kernlint::kokkos
