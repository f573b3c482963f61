// What matters of the standard library: where memory comes from, and how much.
#include "analyzer/cpp/evaluator/evaluate.h"

#include <llvm/ADT/STLExtras.h>

namespace kernlint::cpp {
namespace {

Value heap_memory(Context& cx, const Call& call) {
  Allocation* heap = allocate(
      cx, {.origin = call.span, .memory = cx.side == Side::Host ? Memory::Host : Memory::Unknown});
  if (const Value size = value_of(cx, call, 0);
      call.arguments.size() == 1 && size.as<Integer>() && size.as<Integer>()->is_bytes)
    heap->byte_counts.push_back({size.size(), cx.unit.span(*call.arguments[0].node)});
  return pointer_to(cx, heap, call.span);
}

Value swap_values(Context& cx, const Call& call) {
  if (call.arguments.size() != 2 || !call.arguments[0].place || !call.arguments[1].place)
    return call_unknown(cx, call);
  const std::array<Value, 2> values{value_of(cx, call, 1), value_of(cx, call, 0)};
  for (std::size_t i = 0; i < values.size(); ++i)
    store(cx, *call.arguments[i].place, values[i], call.arguments[i].node->type, call.span);
  return {};
}

/// What is moved from is left in a state that we do not know.
Value move_value(Context& cx, const Call& call) {
  if (call.arguments.size() != 1 || !call.arguments[0].place || !call.node.is_lvalue)
    return call_unknown(cx, call);
  const Place* source = call.arguments[0].place;
  if (call.name == "std::forward" || source->cell == CellId::None)
    return {Pointer{source}};
  const Place* moved = new_cell(cx, {}, peek(cx, *source));
  poke(cx, *source, {});
  return {Pointer{moved}};
}

Value extreme(Context& cx, const Call& call) {
  if (call.arguments.size() != 2 || !is_arithmetic(cx.unit[call.node.type]))
    return call_unknown(cx, call);
  const Value left = value_of(cx, call, 0);
  const Value result =
      compute(cx, short_name(call.name), left, value_of(cx, call, 1), call.node.type, call.span);
  if (!call.node.is_lvalue)
    return result;
  const Place* place = new_cell(cx, {}, {});
  store(cx, *place, result, call.node.type, call.span);
  return {Pointer{place}};
}

/// `memcpy`, `memset` and the like touch the memory that they are given.
Value touch_memory(Context& cx, const Call& call) {
  for (std::size_t i = 0; i < call.arguments.size(); ++i) {
    if (const auto* pointer = call.arguments[i].value.as<Pointer>())
      touch(cx, *pointer->place, cx.unit.span(*call.arguments[i].node),
            i == 0 && short_name(call.name) != "memcmp");
  }
  return call_unknown(cx, call);
}

/// An algorithm touches the ranges that it is given, and a file function its buffer.
Model touching(std::optional<std::size_t> written) {
  return [written](Context& cx, const Call& call) {
    for (const auto [position, argument] : llvm::enumerate(call.arguments)) {
      const auto* pointer = argument.value.as<Pointer>();
      if (pointer && pointer->place->allocation && !cx.lowering)
        touch(cx, *pointer->place, cx.unit.span(*argument.node), position == written);
    }
    return call_unknown(cx, call);
  };
}

bool has_plain_allocator(const Context& cx, TypeId vector) {
  const std::vector<TypeId>& arguments = record_of(cx.unit, vector).arguments;
  return arguments.size() == 2 && record_of(cx.unit, arguments[1]).name == "std::allocator";
}

Value new_vector(Context& cx, TypeId type, Size length, Span origin) {
  const Memory memory = has_plain_allocator(cx, type) ? Memory::Host : Memory::Unknown;
  return {Handle{allocate(
              cx, {.origin = origin,
                   .memory = memory,
                   .shape = Shape{length.is_unknown() ? cx.sizes.symbol("size", {0}) : length}})},
          origin};
}

Allocation* vector_of(Context& cx, const Call& call) {
  if (!peek(cx, *call.object.place).as<Handle>()) {
    const Value vector = new_vector(cx, call.object.node->type, Size::unknown(), {});
    if (call.object.place->cell == CellId::None)
      return allocation_of(vector);
    poke(cx, *call.object.place, vector);
  }
  return allocation_of(peek(cx, *call.object.place));
}

/// On a device, a container is a fault and has no meaning.
Model on_host(Value (*model)(Context&, const Call&)) {
  return [model](Context& cx, const Call& call) {
    return cx.side != Side::Device && call.function != FunctionId::None ? model(cx, call)
                                                                        : call_unknown(cx, call);
  };
}

Value construct_vector(Context& cx, const Call& call) {
  const bool has_count =
      !call.arguments.empty() && is_integral(cx.unit[call.arguments[0].node->type]);
  const Size length = has_count ? value_of(cx, call, 0).size() : Size::unknown();
  call_unknown(cx, call);
  return new_vector(cx, call.node.type, length, call.span);
}

Value vector_size(Context& cx, const Call& call) {
  const std::optional<Shape>& shape = vector_of(cx, call)->shape;
  const std::vector<TypeId>& arguments = record_of(cx.unit, call.object.node->type).arguments;
  if (!shape || arguments.empty())
    return {};
  return {Integer{.size = shape->front(), .is_length = cx.unit[arguments[0]].bytes > 1}, call.span};
}

Value vector_element(Context& cx, const Call& call) {
  if (short_name(call.name) != "data" && !call.node.is_lvalue)
    return {};
  const Value index = call.arguments.empty() ? integer(0) : value_of(cx, call, 0);
  return {Pointer{add_place(cx, {.allocation = vector_of(cx, call), .subscripts = Values{index}})},
          call.span};
}

void add_effects(Library& library) {
  using Effect = ir::Opaque::Effect;
  for (const std::string_view scope : {"", "std::"})
    library.add(scope, "rand srand random drand48 lrand48 mrand48 time clock", Effect::Private);
  // The classes with underscores are those from which libstdc++ and libc++ inherit the methods.
  library.add("std::",
              "atomic atomic_ref atomic_flag __atomic_base __atomic_float __atomic_ref barrier "
              "latch counting_semaphore condition_variable atomic_thread_fence atomic_signal_fence",
              Effect::Order);
  for_each_word("load store exchange compare_exchange_weak compare_exchange_strong fetch_add "
                "fetch_sub fetch_and fetch_or fetch_xor flag_test_and_set flag_clear",
                [&](std::string_view name) {
                  library.add("std::atomic_", concat(name, ' ', name, "_explicit"), Effect::Order);
                });
  // The builtins of GCC and Clang.
  library.add("__atomic_",
              "load load_n store store_n exchange exchange_n compare_exchange compare_exchange_n "
              "test_and_set clear thread_fence signal_fence",
              Effect::Order);
  library.add("", "__sync_synchronize", Effect::Order);
  std::string sized = "bool_compare_and_swap val_compare_and_swap lock_test_and_set lock_release";
  for_each_word("add sub and or xor nand min max", [&](std::string_view update) {
    library.add("__atomic_", concat("fetch_", update, ' ', update, "_fetch"), Effect::Order);
    sized += concat(" fetch_and_", update, ' ', update, "_and_fetch");
  });
  // Clang resolves each of these to the one for its operand's size.
  for_each_word(sized, [&](std::string_view name) {
    library.add("__sync_", name, Effect::Order);
    library.add(concat("__sync_", name, '_'), "1 2 4 8 16", Effect::Order);
  });
}

} // namespace

void add_standard_library(Library& library) {
  for (const std::string_view scope : {"", "std::"}) {
    library.add(scope, "malloc calloc aligned_alloc", heap_memory);
    library.add(scope, "memcpy memmove memset memcmp", touch_memory);
    library.add(scope, "min max", extreme);
    library.add(scope, "fread qsort", touching(0));
    library.add(scope, "fwrite", touching({}));
  }
  library.add("std::", "fill fill_n iota sort stable_sort reverse", touching(0));
  library.add("std::", "copy copy_n transform partial_sum", touching(2));
  library.add("std::",
              "accumulate count count_if equal find find_if inner_product max_element min_element "
              "lower_bound upper_bound",
              touching({}));
  add_effects(library);
  library.add("std::", "swap", swap_values);
  library.add("std::", "move forward", move_value);
  library.add("std::vector::", "vector", on_host(construct_vector));
  library.add("std::vector::", "size", on_host(vector_size));
  library.add("std::vector::", "data front at operator[]", on_host(vector_element));
}

} // namespace kernlint::cpp
