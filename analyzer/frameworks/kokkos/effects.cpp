// What any code may do that matters to Kokkos: touch an element, call host code from a kernel, wait
// for the device, or end the life of a view.
#include "analyzer/cpp/project/tokens.h"
#include "analyzer/frameworks/kokkos/kokkos.h"
#include "analyzer/source/search.h"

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

/// A template is often instantiated for the host's space too, for the builds that have no other.
/// With no caller in sight, such an instance says nothing about a GPU build.
bool is_for_host_builds(const Context& cx) {
  const Frame* root = cx.frame;
  while (root->caller && root->caller->function != FunctionId::None)
    root = root->caller;
  const Function& function = cx.unit[root->function];
  const auto is_host = [&](TypeId type) {
    const std::string_view name = short_name(record_of(cx.unit, type).name);
    return name == "HostSpace" || name == "Device" || is_host_space(name);
  };
  return std::ranges::any_of(function.arguments, is_host) ||
         std::ranges::any_of(cx.unit[function.owner].arguments, is_host);
}

/// With other flags, a macro that is a plain loop here may be a dispatch.
bool may_be_dispatched(Context& cx) {
  struct Answer : std::optional<bool> {};
  std::optional<bool>& answer = state_of<Answer>(cx);
  if (!answer)
    answer = std::ranges::any_of(cx.unit.inactive, [&](Range range) {
      const std::string_view text = cx.unit.span(range).text();
      return contains_text(text, "parallel_") &&
             std::ranges::any_of(tokenize(text), [](const Token& token) {
               return token.is_in_directive &&
                      is_one_of(token.text, "parallel_for parallel_reduce parallel_scan");
             });
    });
  return *answer;
}

void check_access(Context& cx, const Place& place, Span span, bool is_write) {
  if (place.container == TypeId::None || !span)
    return;
  const Memory memory = memory_of(cx.unit, place.container);
  if (is_in_kernel(cx) && is_write)
    state_of<Running>(cx).written.insert(place.allocation);
  if (cx.side == Side::Host && memory != Memory::Host && may_be_dispatched(cx))
    return;
  if ((cx.side == Side::Host && memory == Memory::Device) ||
      (cx.side == Side::Device && memory == Memory::Host && !is_for_host_builds(cx))) {
    record_if_sure(cx, ForeignAccess{memory == Memory::Host ? Owner::Host : Owner::Device, span,
                                     is_write, place.allocation->name, place.allocation->origin,
                                     cx.trace ? cx.trace->launch : Span(),
                                     cx.unit.span(cx.unit[cx.frame->function].range)});
  } else if (const Event* work = find_event(cx, writing, place.allocation);
             work && cx.side == Side::Host && !is_write) {
    record_if_sure(cx, EarlyUse{span, place.allocation->name, work->span});
  }
}

/// The class or function of the standard library that a device lacks, or nothing.
std::string host_only_part(const Unit& unit, const Call& call) {
  const auto is_host_only = [](const Record& record) {
    return record.name.starts_with("std::") &&
           is_one_of(short_name(record.name),
                     "vector deque list forward_list map multimap set multiset unordered_map "
                     "unordered_set "
                     "queue stack priority_queue valarray basic_string basic_ostream basic_istream "
                     "basic_ostringstream basic_stringstream basic_ofstream unique_ptr shared_ptr "
                     "__shared_ptr __shared_ptr_access function mutex mersenne_twister_engine "
                     "uniform_real_distribution uniform_int_distribution normal_distribution");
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

void check_device_call(Context& cx, const Call& call) {
  // Only the call that leaves device code is at fault, and not those after it.
  for (const Frame* frame = cx.frame; frame != state_of<Running>(cx).host; frame = frame->caller) {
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
      record(cx, HostCall{call.span, std::move(name), {}, cx.trace->launch});
  } else if (call.function != FunctionId::None && is_host_only(function)) {
    record(cx, HostCall{call.span, function.name, cx.unit.span(function.range), cx.trace->launch});
  }
}

bool may_wait(std::string_view qualified) {
  const std::string_view name = short_name(qualified);
  return name == "fence" || name.starts_with("sync") || name.starts_with("cuda") ||
         name.starts_with("kokkos_") || qualified.starts_with("Kokkos::DualView") ||
         is_one_of(name, "sort contribute contribute_into");
}

void check_call(Context& cx, const Call& call, bool is_seen) {
  if (is_in_kernel(cx) && cx.side == Side::Device)
    check_device_call(cx, call);
  if (cx.trace)
    return;
  for (const Argument& argument :
       call.name.starts_with("MPI_") ? call.arguments : std::vector<Argument>()) {
    const Value value = argument.place ? peek(cx, *argument.place) : argument.value;
    const Allocation* allocation = value.as<Pointer>() ? allocation_of(value) : nullptr;
    if (const Event* work = allocation ? find_event(cx, writing, allocation) : nullptr)
      record_if_sure(cx, EarlyUse{cx.unit.span(*argument.node), allocation->name, work->span,
                                  std::string(call.name)});
  }
  if (!is_seen || may_wait(call.name))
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

/// Only the very view counts: another part of the same allocation may be left alone.
void start_writing(Context& cx, const Allocation* allocation, Span span) {
  if (allocation && !allocation->is_merged && !find_event(cx, writing, allocation))
    cx.state.events.push_back({writing, allocation, span});
}

void wait_for_device(Context& cx) {
  std::erase_if(cx.state.events, [](const Event& event) { return event.kind == writing; });
}

void add_effects(Library& library) {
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
