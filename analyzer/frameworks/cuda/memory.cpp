// Allocating, copying and filling, and who may touch what.
#include "analyzer/assumptions/cpp.h"
#include "analyzer/frameworks/cuda/cuda.h"
#include "analyzer/frameworks/cuda/facts.h"

#include <algorithm>

namespace kernlint::cuda {
namespace {

using namespace cpp;

/// A size in bytes that a call is given for a buffer.
struct GivenSize {
  ByteCount fact;
  Integer value;
  const Allocation* buffer;
};
/// Later code may show that a size counts elements, so the facts wait for the end of the root.
struct Sizes {
  std::vector<GivenSize> pending;
};
struct Registrations {
  /// Memory was registered, and which is not known.
  bool has_unknown = false;
};

/// The expression before it was made a `void*` or a `void**`.
const Node& before_void(const Unit& unit, const Node& node) {
  const Type* target = &unit[unit[node.type].element];
  target = target->kind == Type::Kind::Pointer ? &unit[target->element] : target;
  const bool hides = node.kind == Node::Kind::Cast && target->kind == Type::Kind::Void;
  return hides ? before_void(unit, unit.child(node, 0)) : node;
}

void note_size(Context& cx, const Call& call, std::size_t position, TypeId pointer,
               Allocation* allocation) {
  const Value size = value_of(cx, call, position);
  const auto* bytes = size.as<Integer>();
  const Type& element = element_of(cx.unit, pointer);
  if (!bytes || cx.is_speculative || cx.is_in_dependent_if)
    return;
  const Span span = cx.unit.span(*call.arguments[position].node);
  if (allocation && bytes->is_bytes)
    allocation->byte_counts.push_back({bytes->size, span});
  ByteCount count{std::string(call.name), span, element.spelling, element.bytes};
  if (const Node* measure = bytes->measured_pointer;
      measure && &element_of(cx.unit, cx.unit.child(*measure, 0).type) == &element &&
      measure->constant != element.bytes)
    count.pointer_size = cx.unit.span(*measure);
  state_of<Sizes>(cx).pending.push_back({std::move(count), *bytes, allocation});
}

void note_size_of_argument(Context& cx, const Call& call, std::size_t position,
                           std::size_t buffer) {
  if (position < call.arguments.size()) {
    note_size(cx, call, position, before_void(cx.unit, *call.arguments[buffer].node).type,
              allocation_of(value_of(cx, call, buffer)));
  }
}

/// What shows that the size counts elements, if anything does.
std::optional<ByteCount::Evidence> find_element_count(const GivenSize& given) {
  using Kind = ByteCount::Evidence::Kind;
  const Size size = given.value.size;
  const std::int64_t width = given.fact.element_bytes;
  // A small constant, or a multiple of the element's size, may equal a count by chance.
  constexpr std::int64_t max_chance = 16;
  if (width <= 1 || given.value.is_bytes ||
      (size.constant() && (*size.constant() <= max_chance || (given.value.factors & width) != 0)))
    return std::nullopt;
  if (const Allocation* buffer = given.buffer; buffer && !buffer->is_merged) {
    for (const Allocation::Count& bytes : buffer->byte_counts) {
      if (bytes.size == size * width)
        return {{Kind::ScaledElsewhere, bytes.span}};
    }
    for (const Allocation::Count& elements : buffer->counts) {
      if (elements.size == size)
        return {{Kind::CountsElsewhere, elements.span}};
    }
    if (buffer->shape && buffer->memory == Memory::Host && buffer->origin &&
        element_count(*buffer->shape) == size)
      return {{Kind::CountsElsewhere, buffer->origin}};
  }
  return given.value.is_length ? std::optional(ByteCount::Evidence{Kind::Length}) : std::nullopt;
}

void record_sizes(Context& cx) {
  cx.state.is_reachable = true;
  for (GivenSize& given : state_of<Sizes>(cx).pending) {
    given.fact.counts_elements = find_element_count(given);
    record(cx, std::move(given.fact));
  }
}

/// A launch that is captured into a graph runs later than it stands.
bool captures_graphs(const Unit& unit) {
  return std::ranges::any_of(unit.functions, [](const Function& function) {
    return is_one_of(function.name,
                     "cudaStreamBeginCapture cudaStreamBeginCaptureToGraph cudaStreamEndCapture "
                     "hipStreamBeginCapture hipStreamEndCapture");
  });
}

Model allocator(Memory memory, bool is_flat) {
  return [=](Context& cx, const Call& call) {
    if (call.arguments.size() < 2 || cx.lowering)
      return call_unknown(cx, call);
    const TypeId pointer = cx.unit[before_void(cx.unit, *call.arguments[0].node).type].element;
    Allocation* allocation = allocate(
        cx, {.origin = call.span, .memory = memory, .starts_unwritten = !captures_graphs(cx.unit)});
    // Mapped memory serves as the device's own.
    constexpr std::int64_t mapped = 2;
    if (memory == Memory::Pinned && call.arguments.size() > 2 &&
        (value_of(cx, call, 2).constant().value_or(mapped) & mapped))
      allocation->memory = Memory::Managed;
    if (!is_flat) {
      poke(cx, *target_of(cx, value_of(cx, call, 1)), {});
    } else if (const std::int64_t width = element_of(cx.unit, pointer).bytes; width > 0) {
      allocation->shape = Shape{floor_divide(value_of(cx, call, 1).size(), width)};
      allocation->element_bytes = width;
      note_size(cx, call, 1, pointer, allocation);
    }
    store(cx, *target_of(cx, value_of(cx, call, 0)), pointer_to(cx, allocation, call.span), pointer,
          cx.unit.span(*call.arguments[0].node));
    return Value();
  };
}

Owner owner_of(const Context& cx, const Place& place) {
  if (!place.allocation)
    return cx.cells[static_cast<std::size_t>(place.cell)].is_on_host ? Owner::Host : Owner::Unknown;
  const Memory memory = place.allocation->memory;
  return memory == Memory::Device ? Owner::Device
         : memory == Memory::Host ? Owner::Host
                                  : Owner::Unknown;
}

Span origin_of(const Context& cx, const Place& place) {
  return place.allocation
             ? place.allocation->origin
             : cx.unit.span(cx.unit[cx.cells[static_cast<std::size_t>(place.cell)].variable].range);
}

Copy::End end_of(Context& cx, const Call& call, std::size_t position) {
  const Place& place = *target_of(cx, value_of(cx, call, position));
  const bool is_pinned = place.allocation && place.allocation->memory == Memory::Pinned;
  return {is_pinned ? Owner::Host : owner_of(cx, place),
          cx.unit.span(*call.arguments[position].node), origin_of(cx, place)};
}

/// The positions of the arguments. `to` or `from` is absent if the call has no pointer for that
/// end, as in `cudaMemcpyToSymbol`.
struct CopyShape {
  std::optional<std::size_t> to;
  std::optional<std::size_t> from;
  std::size_t size;
  std::optional<std::size_t> kind;
};

Model copier(CopyShape shape) {
  return [=](Context& cx, const Call& call) {
    if (call.arguments.size() <= shape.size || cx.lowering)
      return call_unknown(cx, call);
    const auto kind = shape.kind ? value_of(cx, call, *shape.kind).constant() : std::nullopt;
    if (kind && cx.side == Side::Host) {
      record_unless_speculative(
          cx, Copy{std::string(call.name), shape.to ? end_of(cx, call, *shape.to) : Copy::End(),
                   shape.from ? end_of(cx, call, *shape.from) : Copy::End(), *kind,
                   cx.unit.span(*call.arguments[*shape.kind].node).or_else(call.span)});
    }
    for (const auto buffer : {shape.to, shape.from}) {
      if (buffer)
        note_size_of_argument(cx, call, shape.size, *buffer);
    }
    if (shape.to)
      poke(cx, *target_of(cx, value_of(cx, call, *shape.to)), {});
    return Value();
  };
}

Value register_memory(Context& cx, const Call& call) {
  Allocation* allocation = allocation_of(value_of(cx, call, 0));
  if (allocation)
    allocation->memory = Memory::Managed;
  state_of<Registrations>(cx).has_unknown |=
      !allocation || !allocation->origin || allocation->is_merged;
  return {};
}

/// A function out of sight that takes untyped memory may register it.
void note_handover(Context& cx, const Call& call, bool is_understood) {
  for (const Argument& argument : call.arguments) {
    Allocation* allocation = allocation_of(argument.value);
    if (!is_understood && allocation && allocation->memory == Memory::Host &&
        element_of(cx.unit, argument.node->type).kind == Type::Kind::Void)
      allocation->memory = Memory::Unknown;
  }
}

bool may_be_registered(Context& cx, const Place& place) {
  return state_of<Registrations>(cx).has_unknown ||
         (!origin_of(cx, place) &&
          std::ranges::count(cx.unit.functions, "cudaHostRegister", &Function::name) > 0);
}

/// Whether the file has a directive of OpenACC or OpenMP that hands device memory to a loop.
bool offloads_loops(const Unit& unit, const SourceFile* file) {
  return std::ranges::any_of(unit.unparsed, [&](const Unparsed& code) {
    return code.kind == Unparsed::Kind::Pragma && unit.sources[code.range.file] == file &&
           code.has_any("deviceptr is_device_ptr has_device_addr");
  });
}

void check_access(Context& cx, const Access& use) {
  const auto& [place, span, is_write, function, kernel] = use;
  const Owner owner = owner_of(cx, place);
  const bool is_in_kernel = kernel && kernel->framework == framework.name;
  if (!span || cx.is_speculative || place.container != TypeId::None ||
      !(cx.side == Side::Host ? owner == Owner::Device : is_in_kernel && owner == Owner::Host))
    return;
  if (!is_in_kernel && offloads_loops(cx.unit, span.file) &&
      rely_on(assumptions::directive_offloads_loop, span))
    return;
  ForeignAccess access{owner, span, is_write, place.allocation ? place.allocation->name : "",
                       origin_of(cx, place)};
  access.is_tensor = place.allocation && place.allocation->is_tensor;
  if (is_in_kernel) {
    auto& given = state_of<Arguments>(cx);
    access.kernel = kernel->name;
    access.argument =
        place.allocation ? given.allocations[place.allocation] : given.cells[place.cell];
    if (!access.argument ||
        (may_be_registered(cx, place) && rely_on(assumptions::host_memory_registered, span)))
      return;
  }
  record(cx, std::move(access));
}

void add_runtime(Library& library, std::string_view runtime) {
  library.add(runtime, "Malloc", allocator(Memory::Device, true));
  // A pool that is named may lie on the host, or be managed.
  library.add(runtime, "MallocFromPoolAsync", allocator(Memory::Unknown, true));
  library.add(runtime, "MallocAsync", [](Context& cx, const Call& call) {
    return allocator(call.arguments.size() > 3 ? Memory::Unknown : Memory::Device, true)(cx, call);
  });
  library.add(runtime, "MallocPitch", allocator(Memory::Device, false));
  library.add(runtime, "MallocManaged", allocator(Memory::Managed, true));
  library.add(runtime, "MallocHost HostAlloc HostMalloc", allocator(Memory::Pinned, true));
  library.add(runtime, "HostRegister MemPrefetchAsync MemAdvise", register_memory);
  library.add(runtime, "Memcpy MemcpyAsync", copier({0, 1, 2, 3}));
  library.add(runtime, "Memcpy2D Memcpy2DAsync", copier({0, 2, 4, 6}));
  library.add(runtime, "MemcpyPeer MemcpyPeerAsync", copier({0, 2, 4, {}}));
  library.add(runtime, "MemcpyToSymbol MemcpyToSymbolAsync", copier({{}, 1, 2, 4}));
  library.add(runtime, "MemcpyFromSymbol MemcpyFromSymbolAsync", copier({0, {}, 2, 4}));
  library.add(runtime, "Memset MemsetAsync", copier({0, {}, 2, {}}));
  library.add(runtime, "Memset2D Memset2DAsync", copier({0, {}, 3, {}}));
}

} // namespace

void add_memory(Library& library) {
  for (const std::string_view runtime : runtimes)
    add_runtime(library, runtime);
  library.on_call.push_back(note_handover);
  library.memory_marks = {
      {"shared", Memory::Shared}, {"device", Memory::Device}, {"managed", Memory::Managed}};
  library.on_access.push_back(check_access);
  library.on_root_end.push_back(record_sizes);
}

} // namespace kernlint::cuda
