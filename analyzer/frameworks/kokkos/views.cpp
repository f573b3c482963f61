// Views: how they are made, cut, copied and subscripted.
#include "analyzer/frameworks/kokkos/kokkos.h"

#include <algorithm>

namespace kernlint::kokkos {
namespace {

using namespace cpp;

/// What a data type such as `double*[3]` says.
struct DataType {
  /// For each axis, its extent if that is fixed.
  std::vector<std::optional<std::int64_t>> fixed;
  const Type* value;
};

std::optional<DataType> data_type_of(const Unit& unit, TypeId view) {
  const Record& record = record_of(unit, view);
  if (record.name != "Kokkos::View" || record.arguments.empty())
    return std::nullopt;
  DataType data{{}, &unit[record.arguments[0]]};
  for (; data.value->kind == Type::Kind::Array && data.value->count >= 0;
       data.value = &unit[data.value->element])
    data.fixed.emplace_back(data.value->count);
  for (; data.value->kind == Type::Kind::Pointer; data.value = &unit[data.value->element])
    data.fixed.insert(data.fixed.begin(), std::nullopt);
  // A template parameter may stand for more axes.
  return is_arithmetic(*data.value) || data.value->kind == Type::Kind::Record ? std::optional(data)
                                                                              : std::nullopt;
}

std::string_view layout_name(const Unit& unit, TypeId view) {
  return short_name(record_of(unit, alias_of(unit, view, "array_layout")).name);
}

/// A view of this type, with symbols for the extents that neither the type nor `given` has.
Value new_view(Context& cx, TypeId type, const Shape& given, Allocation allocation) {
  allocation.memory = memory_of(cx.unit, type);
  // Only the rules on coalescing read this, and they are about a GPU's memory.
  if (allocation.memory == Memory::Device) {
    const std::string_view layout = layout_name(cx.unit, type);
    allocation.layout = layout == "LayoutLeft"    ? Layout::Fortran
                        : layout == "LayoutRight" ? Layout::C
                                                  : Layout::Strided;
  }
  if (const auto data = data_type_of(cx.unit, type)) {
    allocation.shape.emplace();
    for (std::size_t axis = 0; axis < data->fixed.size(); ++axis) {
      const Size extent = data->fixed[axis]     ? Size(*data->fixed[axis])
                          : axis < given.size() ? given[axis]
                                                : Size::unknown();
      allocation.shape->push_back(extent.is_unknown() ? cx.sizes.symbol("?", {0}) : extent);
    }
  }
  const Span origin = allocation.origin;
  return {Handle{allocate(cx, std::move(allocation))}, origin};
}

Allocation* view_of(Context& cx, const Argument& argument) {
  Allocation* allocation = allocation_of(value_of(cx, argument));
  return allocation ? allocation : allocation_of(foreign_view(cx, argument.node->type));
}

Shape shape_of(const Allocation* view) { return view->shape.value_or(Shape()); }

void note_allocation(Context& cx, const Call& call, std::string_view function) {
  if (is_in_kernel(cx) && !state_of<Running>(cx).is_serial)
    at_each_launch(cx,
                   [span = call.span, name = std::string(function)](Context& host, Binding& bound) {
                     record(host, AllocationInKernel{span, name, bound.launch()});
                   });
  wait_for_device(cx);
}

Value take_subview(Context& cx, const Call& call) {
  if (call.arguments.empty() || !is_view(cx.unit, call.arguments[0].node->type))
    return call_unknown(cx, call);
  Allocation* whole = view_of(cx, call.arguments[0]);
  Shape extents;
  for (std::size_t i = 1; i < call.arguments.size(); ++i) {
    const TypeId type = call.arguments[i].node->type;
    const Value slice = value_of(cx, call, i);
    if (short_name(record_of(cx.unit, type).name) == "ALL_t")
      extents.push_back(i <= shape_of(whole).size() ? shape_of(whole)[i - 1] : Size::unknown());
    else if (const auto [start, stop] = bounds_of(slice, 0); !is_arithmetic(plain(cx.unit, type)))
      extents.push_back(stop.size() - start.size());
  }
  return new_view(cx, call.node.type, extents, {.origin = call.span, .is_owned = whole->is_owned});
}

Value make_pair(Context& cx, const Call& call) {
  const std::vector<VariableId>& fields = record_of(cx.unit, call.node.type).fields;
  if (fields.size() != 2 || call.arguments.size() != 2 ||
      !is_integral(plain(cx.unit, call.arguments[0].node->type)) ||
      !is_integral(plain(cx.unit, call.arguments[1].node->type)))
    return call_unknown(cx, call);
  return make_object(cx, {{fields[0], value_of(cx, call, 0)}, {fields[1], value_of(cx, call, 1)}});
}

/// Whether the first argument of a constructor is a label, or the properties of an allocation.
bool allocates(const Unit& unit, const Call& call) {
  const Node& first = *call.arguments[0].node;
  if (call.function != FunctionId::None &&
      unit[unit[unit[call.function].parameters[0]].type].kind == Type::Kind::Pointer)
    return false;
  return (first.kind == Node::Kind::Literal && !first.text.empty()) ||
         plain(unit, first.type).kind == Type::Kind::Array ||
         is_one_of(short_name(record_of(unit, first.type).name),
                   "basic_string Allocation ViewAllocateWithoutInitializing");
}

bool skips_initialization(const Unit& unit, const Node& properties) {
  const Record& record = record_of(unit, properties.type);
  return short_name(record.name) == "ViewAllocateWithoutInitializing" ||
         std::ranges::any_of(record.arguments, [&](TypeId one) {
           return record_of(unit, one).name == "Kokkos::WithoutInitializing_t";
         });
}

bool is_unmanaged(const Unit& unit, TypeId view) {
  const std::vector<TypeId>& flags =
      record_of(unit, alias_of(unit, view, "memory_traits")).arguments;
  return flags.empty() || (unit[flags[0]].count & 1) != 0;
}

Value convert_view(Context& cx, const Argument& source, TypeId type) {
  Allocation* view = view_of(cx, source);
  if (!view->is_owned || !is_unmanaged(cx.unit, type))
    return {Handle{view}, view->origin};
  return new_view(cx, type, shape_of(view), {.origin = view->origin});
}

/// Kokkos does not count an extent that has its default value, `KOKKOS_INVALID_INDEX`, which is
/// `~size_t(0)`.
bool may_be_absent(const Unit& unit, const Node& extent) {
  const Node& value = as_written(unit, extent);
  const Node* operand = &unit.child(value, 0);
  while (operand->kind == Node::Kind::Cast)
    operand = &unit.child(*operand, 0);
  return unit[value.variable].is_optional ||
         (value.kind == Node::Kind::Unary && value.text == "~" && operand->constant == 0);
}

/// A view that is made with a label alone may be waiting for its extents.
bool has_resizes(const Unit& unit) {
  return std::ranges::any_of(unit.functions, [](const Function& function) {
    return is_one_of(function.name, "Kokkos::resize Kokkos::realloc");
  });
}

/// `view.rank` is an object that stands for a number.
Value read_count(Context& cx, const Call& call) {
  const std::vector<TypeId>& arguments = record_of(cx.unit, call.object.node->type).arguments;
  return !arguments.empty() && cx.unit[arguments[0]].kind == Type::Kind::Constant
             ? integer(cx.unit[arguments[0]].count, call.span)
             : Value();
}

void record_construction(Context& cx, const Construction& construction, const Shape& extents) {
  at_each_launch(cx, [=](Context& host, Binding& bound) {
    Construction fact = construction;
    for (std::size_t axis = 0; axis < extents.size() && !host.is_speculative; ++axis)
      fact.given[axis].first = bound(extents[axis]).constant();
    record(host, std::move(fact));
  });
}

Value construct_view(Context& cx, const Call& call) {
  if (call.arguments.empty())
    return {};
  if (is_view(cx.unit, call.arguments[0].node->type))
    return call.arguments.size() == 1 ? convert_view(cx, call.arguments[0], call.node.type)
                                      : take_subview(cx, call);
  const bool is_owned = allocates(cx.unit, call);
  if (is_owned)
    note_allocation(cx, call, "");
  Construction construction{call.span, plain(cx.unit, call.node.type).spelling};
  Shape extents;
  bool are_numbers =
      is_owned || plain(cx.unit, call.arguments[0].node->type).kind != Type::Kind::Unknown;
  for (const Argument& argument : std::span(call.arguments).subspan(1)) {
    are_numbers &=
        is_integral(plain(cx.unit, argument.node->type)) && !may_be_absent(cx.unit, *argument.node);
    extents.push_back(value_of(cx, argument).size());
    construction.given.emplace_back(std::nullopt, cx.unit.span(*argument.node));
  }
  if (const auto data = data_type_of(cx.unit, call.node.type);
      data && are_numbers && !(extents.empty() && has_resizes(cx.unit))) {
    construction.fixed = data->fixed;
    construction.may_hide_extent = data->value->kind == Type::Kind::Record;
    record_construction(cx, construction, extents);
  }
  const Value view = new_view(cx, call.node.type, are_numbers ? extents : Shape(),
                              {.origin = call.span, .is_owned = is_owned});
  allocation_of(view)->starts_unwritten = skips_initialization(cx.unit, *call.arguments[0].node);
  // All threads of a team get the same piece of its scratch memory.
  if (is_one_of(short_name(callee_name(cx.unit, as_written(cx.unit, *call.arguments[0].node))),
                "team_scratch team_shmem")) {
    allocation_of(view)->memory = Memory::Shared;
    allocation_of(view)->is_local = false;
  }
  return view;
}

Value assign_view(Context& cx, const Call& call) {
  const bool is_known = call.arguments.size() == 1 && allocation_of(value_of(cx, call, 0));
  store(cx, *call.object.place,
        is_known ? convert_view(cx, call.arguments[0], call.object.node->type) : Value(),
        call.object.node->type, call.span);
  return {Pointer{call.object.place, true}};
}

/// In a template, any property that is not yet known may make it so.
bool may_be_atomic(const Unit& unit, TypeId view) {
  constexpr std::int64_t atomic = 4;
  const std::vector<TypeId>& flags =
      record_of(unit, alias_of(unit, view, "memory_traits")).arguments;
  if (!flags.empty() && unit[flags[0]].kind == Type::Kind::Constant)
    return (unit[flags[0]].count & atomic) != 0;
  return record_of(unit, view).arguments.size() != 1;
}

Value find_element(Context& cx, const Call& call) {
  Place place{.allocation = view_of(cx, call.object),
              .subscripts = Values(),
              .container = call.object.node->type};
  for (const Argument& argument : call.arguments)
    place.subscripts->push_back(value_of(cx, argument));
  place.is_volatile = cx.lowering && may_be_atomic(cx.unit, place.container);
  if (const auto data = data_type_of(cx.unit, place.container);
      data && call.function != FunctionId::None && short_name(call.name) == "operator()") {
    const Subscripting fact{call.span, std::string(cx.unit.span(*call.object.node).excerpt()),
                            plain(cx.unit, place.container).spelling, data->fixed.size(),
                            call.arguments.size()};
    at_each_launch(cx, [fact, view = place.allocation](Context& host, Binding& bound) {
      Subscripting located = fact;
      located.origin = bound(view)->origin;
      record(host, std::move(located));
    });
  }
  if (short_name(call.name) == "data")
    place.subscripts.reset();
  return {Pointer{add_place(cx, std::move(place)), short_name(call.name) != "data"}, call.span};
}

/// Gives the symbol of an unknown extent a name for messages, such as `a.extent(0)`.
void name_extent(Context& cx, const Allocation& view, std::int64_t axis) {
  if (const auto symbol = (*view.shape)[axis].atom();
      symbol && cx.sizes.atom(*symbol).name == "?" && !view.name.empty())
    cx.sizes.rename(*symbol, concat(view.name, ".extent(", axis, ')'));
}

Value find_extent(Context& cx, const Call& call) {
  Allocation* view = view_of(cx, call.object);
  if (!view->shape)
    return {};
  if (call.arguments.empty())
    return integer(element_count(*view->shape), call.span);
  const auto axis = constant_at_launch(cx, value_of(cx, call, 0));
  if (!axis || *axis < 0 || *axis >= std::ssize(*view->shape))
    return {};
  at_each_launch(cx,
                 [=](Context& host, Binding& bound) { name_extent(host, *bound(view), *axis); });
  return integer((*view->shape)[*axis], call.span);
}

const Argument* first_view(const Unit& unit, const Call& call) {
  const auto view = std::ranges::find_if(
      call.arguments, [&](const Argument& each) { return is_view(unit, each.node->type); });
  return view == call.arguments.end() ? nullptr : &*view;
}

Value make_mirror(Context& cx, const Call& call) {
  note_allocation(cx, call, short_name(call.name));
  const Argument* source = first_view(cx.unit, call);
  if (!source)
    return {};
  const Allocation* view = view_of(cx, *source);
  // Where no copy is needed, the mirror is the view itself, which may own nothing.
  const bool is_owned = view->is_owned || memory_of(cx.unit, call.node.type) != view->memory ||
                        call.name == "Kokkos::create_mirror";
  return new_view(cx, call.node.type, shape_of(view), {.origin = call.span, .is_owned = is_owned});
}

Value resize_view(Context& cx, const Call& call) {
  note_allocation(cx, call, short_name(call.name));
  const Argument* view = first_view(cx.unit, call);
  if (!view || !view->place)
    return call_unknown(cx, call);
  Shape extents;
  for (const Argument* extent = view + 1; extent != call.arguments.data() + call.arguments.size();
       ++extent)
    extents.push_back(value_of(cx, *extent).size());
  store(cx, *view->place,
        new_view(cx, view->node->type, extents, {.origin = call.span, .is_owned = true}),
        view->node->type, call.span);
  return {};
}

std::optional<DeepCopy::End> end_of(Context& cx, const Argument& argument) {
  const TypeId type = argument.node->type;
  const auto data = data_type_of(cx.unit, type);
  if (!data)
    return std::nullopt;
  const Allocation* view = view_of(cx, argument);
  const Memory memory = memory_of(cx.unit, type);
  const bool is_sure = !cx.is_speculative && shape_of(view).size() == data->fixed.size();
  return DeepCopy::End{cx.unit.span(*argument.node),
                       view->origin,
                       is_sure ? *view->shape : Shape(data->fixed.size(), Size::unknown()),
                       cx.unit[data->value->plain].spelling,
                       data->value->is_const,
                       std::string(layout_name(cx.unit, type)),
                       memory == Memory::Host     ? Owner::Host
                       : memory == Memory::Device ? Owner::Device
                                                  : Owner::Neither};
}

/// In a template, a local that starts with nothing or with a number is no view that could be
/// filled.
bool is_plain_variable(const Unit& unit, const Node& node) {
  const Variable& variable = unit[node.variable];
  const Node& initializer = as_written(unit, unit[variable.initializer]);
  return node.kind == Node::Kind::Variable && variable.storage == Variable::Storage::Local &&
         (is_arithmetic(plain(unit, node.type)) ||
          (plain(unit, node.type).kind != Type::Kind::Record &&
           (unit.is_empty(initializer) || initializer.constant || initializer.real)));
}

Value copy_deeply(Context& cx, const Call& call) {
  if (call.arguments.size() < 2)
    return call_unknown(cx, call);
  const bool is_blocking = call.arguments.size() == 2;
  const Argument& to = call.arguments[call.arguments.size() - 2];
  const Argument& from = call.arguments.back();
  if (is_blocking || is_in_kernel(cx))
    note_allocation(cx, call, "deep_copy");
  if (!is_view(cx.unit, to.node->type)) {
    if (to.place)
      poke(cx, *to.place, {});
    if (!is_blocking && to.place && to.place->fields.empty() && !cx.lowering &&
        is_plain_variable(cx.unit, *to.node) &&
        !is_host_space(short_name(record_of(cx.unit, call.arguments[0].node->type).name)) &&
        memory_of(cx.unit, from.node->type) != Memory::Host)
      start_writing(cx, to.place->cell, call.span);
    return {};
  }
  const auto target = end_of(cx, to);
  const auto source = end_of(cx, from);
  if (target && source)
    record(cx, DeepCopy{call.span, *target, *source});
  if (!is_blocking && source && source->owner == Owner::Device &&
      is_device_space(short_name(record_of(cx.unit, call.arguments[0].node->type).name)))
    start_writing(cx, view_of(cx, to), call.span);
  return {};
}

} // namespace

Value foreign_view(Context& cx, TypeId type) { return new_view(cx, type, {}, {}); }

bool is_view(const Unit& unit, TypeId type) {
  return is_one_of(record_of(unit, type).name,
                   "Kokkos::View Kokkos::DynRankView Kokkos::Experimental::OffsetView");
}

Memory memory_of(const Unit& unit, TypeId view) {
  const std::string_view space =
      short_name(record_of(unit, alias_of(unit, view, "memory_space")).name);
  return space == "HostSpace"                                                  ? Memory::Host
         : is_one_of(space, "CudaSpace HIPSpace SYCLDeviceUSMSpace")           ? Memory::Device
         : is_one_of(space, "CudaUVMSpace HIPManagedSpace SYCLSharedUSMSpace") ? Memory::Managed
         : is_one_of(space, "CudaHostPinnedSpace HIPHostPinnedSpace SYCLHostUSMSpace")
             ? Memory::Pinned
         : space == "ScratchMemorySpace" ? Memory::Shared
                                         : Memory::Unknown;
}

void add_views(Library& library) {
  library.handles["Kokkos::View"] = foreign_view;
  library.input_shapes["Kokkos::View"] = [](Context& cx, TypeId type, const Value& view) {
    const Allocation* memory = allocation_of(allocation_of(view) ? view : foreign_view(cx, type));
    return memory && element_dtype(cx.unit, type).is_known() ? memory->shape.value_or(Shape())
                                                             : Shape();
  };
  library.add("Kokkos::View::", "View", construct_view);
  library.add("Kokkos::View::", "operator=", assign_view);
  library.add("Kokkos::View::", "extent extent_int size", find_extent);
  for_each_word("View DynRankView Experimental::OffsetView", [&](std::string_view kind) {
    library.add(concat("Kokkos::", kind, "::"), "operator() operator[] access data", find_element);
  });
  for (const char* name : {"operator()", "operator unsigned long"})
    library.models[concat("Kokkos::Model::Count::", name)] = read_count;
  library.add("Kokkos::", "subview", take_subview);
  library.add("", "Kokkos::make_pair Kokkos::pair::pair std::make_pair std::pair::pair", make_pair);
  library.add("Kokkos::", "create_mirror create_mirror_view create_mirror_view_and_copy",
              make_mirror);
  library.add("Kokkos::", "resize realloc", resize_view);
  library.add("Kokkos::", "deep_copy", copy_deeply);
}

} // namespace kernlint::kokkos
