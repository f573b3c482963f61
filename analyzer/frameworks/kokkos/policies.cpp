// Execution policies: what their types say, and the bounds that their values hold.
#include "analyzer/frameworks/kokkos/kokkos.h"

#include <llvm/ADT/STLExtras.h>

#include <algorithm>

namespace kernlint::kokkos {
namespace {

using namespace cpp;

/// The value of a policy is a list: the start and the stop of each axis in turn.
Value make_bounds(Context& cx, const Values& starts, const Values& stops) {
  Fields fields;
  for (std::size_t axis = 0; axis < starts.size() && axis < stops.size(); ++axis) {
    fields[static_cast<VariableId>(2 * axis)] = starts[axis];
    fields[static_cast<VariableId>(2 * axis + 1)] = stops[axis];
  }
  return make_object(cx, std::move(fields));
}

/// The arguments after an execution space or a team member.
std::span<const Argument> bounds_in(const Unit& unit, const Call& call) {
  const auto is_bound = [&](const Argument& argument) {
    const std::string& type = record_of(unit, argument.node->type).name;
    return type.empty() || is_one_of(type, "Kokkos::AUTO_t Kokkos::MDRangePolicy::Point");
  };
  // In a template, the first of three may be a space whose type is not known yet.
  const bool has_open_space = call.arguments.size() == 3 &&
                              short_name(call.name) == "RangePolicy" &&
                              std::ranges::all_of(call.arguments, is_bound);
  return {has_open_space ? call.arguments.begin() + 1
                         : std::ranges::find_if(call.arguments, is_bound),
          call.arguments.end()};
}

Values numbers_of(Context& cx, const Call& call) {
  Values values;
  for (const Argument& argument : bounds_in(cx.unit, call)) {
    // On a GPU, `AUTO` gives each team many threads.
    values.push_back(record_of(cx.unit, argument.node->type).name == "Kokkos::AUTO_t"
                         ? fresh_integer(cx, "team_size", {2})
                         : value_of(cx, argument));
  }
  return values;
}

/// From `offsets[k]` to `offsets[k] + 1`, the length is known though neither bound is.
void tie_bounds(Context& cx, const Node& first, const Node& last, Value& start, Value& stop) {
  if (!start.size().is_unknown() || !stop.size().is_unknown())
    return;
  if (const std::optional<std::int64_t> length = constant_difference(cx.unit, last, first)) {
    start = fresh_integer(cx, "start");
    stop = integer(start.size() + *length);
  }
}

/// Whether it is the size of a view that the function is given, and no comparison before it in the
/// function names that view or that size.
bool is_untested_size(const Context& cx, const Node& size) {
  const Unit& unit = cx.unit;
  const Node& call = size.kind == Node::Kind::Variable
                         ? as_written(unit, unit[unit[size.variable].initializer])
                         : size;
  const Node& callee = unit.child(call, 0);
  const bool is_open = call.function == FunctionId::None;
  const VariableId view = (is_open ? unit.child(callee, 0) : callee).variable;
  if (call.kind != Node::Kind::Call || unit[view].storage != Variable::Storage::Parameter ||
      !is_one_of(is_open ? callee.text : short_name(callee_name(unit, call)),
                 "size extent extent_int"))
    return false;
  return !contains(unit, unit[enclosing_function(cx).body], [&](const Node& node) {
    const bool tests = node.kind == Node::Kind::If ||
                       (node.kind == Node::Kind::Binary && is_one_of(node.text, "< <= > >= == !="));
    const Node& condition = node.kind == Node::Kind::If ? unit.child(node, 0) : node;
    return tests && node.range.begin < size.range.begin &&
           (mentions(unit, condition, view) ||
            (size.kind == Node::Kind::Variable && mentions(unit, condition, size.variable)));
  });
}

Value make_range(Context& cx, const Call& call) {
  Values values = numbers_of(cx, call);
  if (values.empty() || values.size() == 1)
    return values.empty() ? Value() : make_bounds(cx, {integer(0)}, values);
  const std::span<const Argument> bounds = bounds_in(cx.unit, call);
  tie_bounds(cx, *bounds[0].node, *bounds[1].node, values[0], values[1]);
  if (values[0].constant() > 0 && short_name(call.name) == "RangePolicy" && !is_in_callee(cx) &&
      !values[1].constant() && is_untested_size(cx, as_written(cx.unit, *bounds[1].node)))
    record(cx, OffsetRange{call.span, *values[0].constant(), cx.unit.span(*bounds[1].node)});
  return make_bounds(cx, {values[0]}, {values[1]});
}

Values items_of(const Value& list) {
  Values items;
  if (const auto* object = list.as<Object>()) {
    for (const auto& [position, item] : *object->fields)
      items.push_back(item);
  }
  return items;
}

/// The braces that a corner is made from, or the empty node.
const Node& list_in(const Unit& unit, const Node& corner) {
  const Node& node = as_written(unit, corner);
  if (node.kind == Node::Kind::Construct)
    return list_in(unit, unit.child(node, 0));
  return node.kind == Node::Kind::List ? node : unit[NodeId::None];
}

Value make_box(Context& cx, const Call& call) {
  const Values corners = numbers_of(cx, call);
  if (corners.size() < 2)
    return {};
  Values starts = items_of(corners[0]);
  Values stops = items_of(corners[1]);
  const std::span<const Argument> bounds = bounds_in(cx.unit, call);
  const Node& lower = list_in(cx.unit, *bounds[0].node);
  const Node& upper = list_in(cx.unit, *bounds[1].node);
  for (auto [first, last, start, stop] : llvm::zip(lower.children, upper.children, starts, stops))
    tie_bounds(cx, cx.unit[first], cx.unit[last], start, stop);
  return make_bounds(cx, starts, stops);
}

Value make_from_extents(Context& cx, const Call& call) {
  const Values extents = numbers_of(cx, call);
  return make_bounds(cx, Values(extents.size(), integer(0)), extents);
}

Value make_point(Context& cx, const Call& call) {
  const bool is_list =
      call.arguments.size() == 1 && call.arguments[0].node->kind == Node::Kind::List;
  return is_list ? value_of(cx, call, 0) : Value();
}

void add_property(const Unit& unit, TypeId property, Policy& policy) {
  const Type& type = unit[property];
  const Record& record = unit[type.record];
  const std::string_view name = record.origin == Origin::Model ? short_name(record.name) : "";
  if (type.kind == Type::Kind::Unknown || type.kind == Type::Kind::Parameter) {
    policy.tag = policy.tag == TypeId::None ? std::nullopt : policy.tag;
    policy.space = policy.space == "" ? std::nullopt : policy.space;
  } else if (is_host_space(name) || is_device_space(name)) {
    policy.space = name;
  } else if (name == "Rank") {
    if (!record.arguments.empty() && unit[record.arguments[0]].kind == Type::Kind::Constant)
      policy.rank = unit[record.arguments[0]].count;
  } else if (type.kind == Type::Kind::Record && name.empty()) {
    policy.tag = property;
  }
}

/// In a template, `view.extent(0)` has no type yet, but it is no policy either.
bool is_count(const Unit& unit, const Node& node) {
  return is_arithmetic(plain(unit, node.type)) ||
         (node.kind == Node::Kind::Call &&
          is_one_of(unit.child(node, 0).text, "extent extent_int size")) ||
         (node.kind == Node::Kind::Binary && is_one_of(node.text, "+ - * /"));
}

} // namespace

bool is_host_space(std::string_view name) { return is_one_of(name, "Serial OpenMP Threads"); }

bool is_device_space(std::string_view name) { return is_one_of(name, "Cuda HIP SYCL"); }

Policy policy_of(const Unit& unit, const Node& argument) {
  if (is_count(unit, argument))
    return {Policy::Kind::Range, 1, TypeId::None, ""};
  const std::string_view maker =
      argument.kind == Node::Kind::Call ? short_name(callee_name(unit, argument)) : "";
  if (is_one_of(maker, "TeamThreadRange TeamVectorRange ThreadVectorRange"))
    return {Policy::Kind::Nested, 1, TypeId::None, {}, maker != "ThreadVectorRange"};
  const Record* record =
      find_in_bases(unit, record_of(unit, argument.type),
                    [](const Record& each) { return each.origin == Origin::Model; });
  const std::string_view name = record ? short_name(record->name) : "";
  if (is_one_of(name, "Nested TeamThreadMDRange TeamVectorMDRange ThreadVectorMDRange")) {
    Policy nested{
        Policy::Kind::Nested, {}, TypeId::None, {}, !is_one_of(name, "Nested ThreadVectorMDRange")};
    if (name == "Nested" && record->arguments.size() == 2)
      nested.rank = unit[record->arguments[1]].count;
    else if (!record->arguments.empty())
      add_property(unit, record->arguments[0], nested);
    return nested;
  }
  if (!is_one_of(name, "RangePolicy MDRangePolicy TeamPolicy"))
    return {};
  Policy policy{name == "TeamPolicy" ? Policy::Kind::Team : Policy::Kind::Range, 1, TypeId::None,
                ""};
  if (name == "MDRangePolicy")
    policy.rank.reset();
  for (const TypeId property : record->arguments)
    add_property(unit, property, policy);
  return policy;
}

Side side_of(const Unit& unit, const Policy& policy, TypeId functor) {
  if (!policy.space)
    return Side::Unknown;
  if (!policy.space->empty())
    return is_host_space(*policy.space) ? Side::Host : Side::Device;
  const Record& record = record_of(unit, functor);
  const bool names_space = find_in_bases(unit, record, [](const Record& each) {
    return std::ranges::any_of(each.aliases, [](const Record::Alias& alias) {
      return is_one_of(alias.name, "execution_space device_type");
    });
  });
  if (!names_space)
    return record.is_open ? Side::Unknown : Side::Device;
  const TypeId own = alias_of(unit, functor, "execution_space");
  const TypeId space = own != TypeId::None ? own
                                           : alias_of(unit, alias_of(unit, functor, "device_type"),
                                                      "execution_space");
  const std::string_view name = short_name(record_of(unit, space).name);
  return is_host_space(name) ? Side::Host : is_device_space(name) ? Side::Device : Side::Unknown;
}

std::pair<Value, Value> bounds_of(const Value& policy, std::size_t axis) {
  if (policy.as<Integer>())
    return {integer(0), policy};
  const Values items = items_of(policy);
  return 2 * axis + 1 < items.size() ? std::pair(items[2 * axis], items[2 * axis + 1])
                                     : std::pair<Value, Value>();
}

void add_policies(Library& library) {
  library.add(
      "Kokkos::", "RangePolicy::RangePolicy TeamThreadRange TeamVectorRange ThreadVectorRange",
      make_range);
  library.add("Kokkos::", "MDRangePolicy::MDRangePolicy", make_box);
  library.add("Kokkos::", "MDRangePolicy::Point::Point", make_point);
  library.add("Kokkos::",
              "TeamPolicy::TeamPolicy TeamThreadMDRange::TeamThreadMDRange "
              "TeamVectorMDRange::TeamVectorMDRange ThreadVectorMDRange::ThreadVectorMDRange",
              make_from_extents);
  library.add(
      "Kokkos::",
      "TeamPolicy::set_scratch_size TeamPolicy::set_chunk_size RangePolicy::set_chunk_size",
      [](Context& /*cx*/, const Call& call) { return Value{Pointer{call.object.place, true}}; });
  library.add("Kokkos::Experimental::", "require prefer",
              [](Context& cx, const Call& call) { return value_of(cx, call, 0); });
}

} // namespace kernlint::kokkos
