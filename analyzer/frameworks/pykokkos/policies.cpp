// Execution policies, and the ids that they give a workunit.
#include "analyzer/frameworks/pykokkos/pykokkos.h"
#include "analyzer/python/evaluator/tracing/tracer.h"
#include "analyzer/support/text.h"

namespace kernlint::pykokkos {
namespace {

using Level = ir::ParallelId::Level;

/// A policy is a record of its last two arguments, past any execution space or team.
Model policy_maker(std::string_view type, std::size_t skipped) {
  return [=](Context& cx, const Call& call) {
    const std::size_t count = call.positional.size();
    const bool has_space =
        skipped == 0 && count > 2 && !is_scalar(cx, call.argument(0)) &&
        !is_sequence(call.argument(0)) &&
        (type.ends_with(".RangePolicy") || !external_name(call.argument(0)).empty());
    return record_maker(type, "first second")(
        cx, call.is_open() ? Call{.span = call.span}
                           : call.after(std::min(count, has_space ? 1 : skipped)));
  };
}

Size size_of(Context& cx, Value value) {
  return external_name(value).empty() ? refine(cx, size_if_integer(cx, value)) : Size::unknown();
}

Shape corner_of(Context& cx, Value corner) {
  Shape sizes;
  for (const Value item : corner ? known_items(cx, corner).value_or(Values()) : Values())
    sizes.push_back(size_of(cx, item));
  return sizes;
}

class TeamMember final : public Object {
public:
  Value attribute(Context& cx, Value /*self*/, std::string_view name, Span span) override {
    if (!is_one_of(name, "league_rank league_size team_rank team_size team_barrier"))
      return {};
    const auto method = [name](Context& inner, const Call& call) {
      if (!inner.tracer)
        return Value();
      if (name != "team_barrier")
        return make(
            inner,
            Number{dtypes::int32, inner.tracer->builtins[std::string(name)], {}, Backend::NumPy},
            call.span);
      trace_value(inner, {}, ir::Barrier{}, call.span);
      return none(inner, call.span);
    };
    return modelled_function(cx, method, span);
  }
};

} // namespace

Policy read_policy(Context& cx, Value policy) {
  policy = narrow(cx, policy);
  if (is_scalar(cx, policy))
    return {Policy::Kind::Range, {0}, {size_of(cx, policy)}};
  const auto* record = policy.as<Record>();
  if (!record || !record->type.starts_with("pykokkos."))
    return {};
  const Value first = (*record)["first"];
  const Value second = (*record)["second"];
  const std::string_view type = last_part(record->type);
  if (type == "MDRangePolicy") {
    Policy box{Policy::Kind::Range, corner_of(cx, first), corner_of(cx, second)};
    box.stops.resize(box.starts.size(), Size::unknown());
    return box;
  }
  if (type == "TeamPolicy")
    return {Policy::Kind::Team,
            {0, 0},
            {size_of(cx, first), external_name(second) == "pykokkos.AUTO"
                                     ? cx.sizes.symbol("team_size", {2})
                                     : size_of(cx, second)}};
  const Policy::Kind kind = type == "RangePolicy"       ? Policy::Kind::Range
                            : type == "TeamThreadRange" ? Policy::Kind::TeamRange
                                                        : Policy::Kind::VectorRange;
  return second || kind == Policy::Kind::Range
             ? Policy{kind, {size_of(cx, first)}, {size_of(cx, second)}}
             : Policy{kind, {0}, {size_of(cx, first)}};
}

Values define_ids(Context& cx, const Policy& policy, ir::Kernel& kernel) {
  Values ids;
  Shape extents;
  for (std::uint32_t axis = 0; axis < policy.stops.size(); ++axis) {
    Size stop = policy.stops[axis];
    if (policy.kind == Policy::Kind::Team) {
      const std::string name = axis == 0 ? "league" : "team";
      cx.tracer->builtins[name + "_size"] = stop =
          stop.is_unknown() ? new_input(cx, name + "_size", {1}) : stop;
      trace_id(cx, {axis == 0 ? Level::Block : Level::Thread, 0, {}, 0, stop}, name + "_rank");
    } else {
      const Size id =
          trace_id(cx, {Level::Global, axis, {}, policy.starts[axis], stop}, concat('i', axis));
      ids.push_back(make(cx, Number{dtypes::int32, id, {}, Backend::NumPy}));
    }
    extents.push_back(stop - policy.starts[axis]);
  }
  if (kernel.launch && policy.kind == Policy::Kind::Team)
    kernel.launch = {kernel.launch->span, Shape{extents[0]}, Shape{extents[1]}};
  else if (kernel.launch && !extents.empty() && std::ranges::none_of(extents, &Size::is_unknown))
    kernel.launch->grid = extents;
  return policy.kind == Policy::Kind::Team ? Values{make_object<TeamMember>(cx, {})} : ids;
}

void add_policies(Library& library) {
  for_each_word("pykokkos.RangePolicy pykokkos.MDRangePolicy pykokkos.TeamPolicy "
                "pykokkos.TeamThreadRange pykokkos.ThreadVectorRange",
                [&](std::string_view type) {
                  library.add("pykokkos", last_part(type),
                              policy_maker(type, type.ends_with("Range") ? 1 : 0));
                });
}

} // namespace kernlint::pykokkos
