// The facts that the text and the types show, with no evaluation.
#include "analyzer/frameworks/cuda/cuda.h"
#include "analyzer/frameworks/cuda/facts.h"

#include <algorithm>

namespace kernlint::cuda {
namespace {

using namespace cpp;

/// Follows pointers down to a template parameter, as deduction does.
std::optional<Deduction::Argument> deduce(const Unit& unit, const Variable& parameter,
                                          const Node& argument, std::int64_t explicit_count) {
  const Type* wanted = &plain(unit, parameter.type);
  const Type* given = &plain(unit, argument.type);
  const bool is_pointer = wanted->kind == Type::Kind::Pointer;
  std::string qualifier;
  while (wanted->kind == Type::Kind::Pointer &&
         (given->kind == Type::Kind::Pointer || given->kind == Type::Kind::Array)) {
    qualifier = unit[given->element].is_const && !unit[wanted->element].is_const ? "const " : "";
    wanted = &plain(unit, wanted->element);
    given = &plain(unit, given->element);
  }
  if (wanted->kind != Type::Kind::Parameter || wanted->count < explicit_count ||
      given->bytes == 0 || given->kind == Type::Kind::Array)
    return std::nullopt;
  return Deduction::Argument{unit.span(argument),         wanted->spelling,
                             qualifier + given->spelling, unit[argument.type].spelling,
                             unit.span(parameter.range),  is_pointer};
}

/// Clang keeps a launch that fits no overload as a call, without its `<<<>>>`.
void record_deduction(Context& cx, const Function& caller, const Node& call) {
  const Unit& unit = cx.unit;
  Deduction deduction{std::string(short_name(call.text)), unit.span(call),
                      unit.span(caller.instantiated_at)};
  for (const FunctionId id : call.candidates) {
    const std::vector<VariableId>& parameters = unit[id].parameters;
    const auto required =
        std::ranges::count_if(parameters, [&](VariableId each) { return !unit[each].is_optional; });
    if (!find_mark(unit[id].marks, "global") || unit[id].is_damaged)
      return;
    if (call.children.size() > parameters.size() || std::ssize(call.children) < required)
      continue;
    auto& arguments = deduction.overloads.emplace_back();
    for (std::size_t i = 0; i < call.children.size(); ++i) {
      if (auto argument =
              deduce(unit, unit[parameters[i]], unit.child(call, i), call.constant.value_or(0)))
        arguments.push_back(std::move(*argument));
    }
  }
  record(cx, std::move(deduction));
}

void record_argument_count(Context& cx, const Node& call) {
  const Unit& unit = cx.unit;
  const std::vector<FunctionId> overloads =
      call.function == FunctionId::None ? call.candidates : std::vector{call.function};
  std::optional<ArgumentCount> count;
  for (const FunctionId id : overloads) {
    const Function& kernel = unit[id];
    count = {std::string(short_name(kernel.name)),
             unit.span(call),
             call.children.size(),
             unit.span(kernel.range),
             {},
             kernel.parameters.size()};
    for (const VariableId parameter : kernel.parameters) {
      if (!unit[parameter].is_optional)
        count->required.push_back(unit[parameter].name);
    }
    // An optional parameter of a template may be a pack.
    const bool takes_more = kernel.is_dependent && count->required.size() < count->most;
    if (!find_mark(kernel.marks, "global") || kernel.is_damaged ||
        (count->given >= count->required.size() && (count->given <= count->most || takes_more)))
      return;
  }
  // An unknown name may be a macro for several arguments, and a pack may stand for any number.
  const auto may_be_several = [&](NodeId argument) {
    return unit[argument].is_damaged || unit[argument].kind == Node::Kind::Unknown;
  };
  if (count && std::ranges::none_of(call.children, may_be_several))
    record(cx, std::move(*count));
}

void record_results(Context& cx, const Function& kernel) {
  const Unit& unit = cx.unit;
  const std::string name(short_name(kernel.name));
  const Type& declared = unit[kernel.result];
  const Span definition = unit.span(kernel.range);
  // Clang reads a macro that it does not know as `int`.
  const bool is_guessed = std::ranges::any_of(unit.problems, [&](const Problem& problem) {
    return problem.is_unknown_name() && problem.range.file == kernel.range.file &&
           problem.range.begin >= kernel.extent.begin && problem.range.begin <= kernel.range.end;
  });
  if (is_guessed)
    return;
  if (declared.kind != Type::Kind::Void && declared.kind != Type::Kind::Unknown &&
      kernel.result_range)
    return record(cx, KernelResult{name, unit.span(kernel.result_range).or_else(definition),
                                   definition, declared.spelling, true});
  for (const Node* statement : returns_with_values(unit, kernel))
    record(cx, KernelResult{name, unit.span(*statement), definition,
                            returned_type(unit, *statement).spelling, false});
}

/// Collects the literals of `double` arithmetic that holds nothing else but `float`s and integers.
class DoubleArithmetic {
public:
  explicit DoubleArithmetic(const Unit& unit) : unit_(unit) {}

  bool add(const Node& node) {
    const Node& first = unit_.child(node, 0);
    if (node.kind == Node::Kind::Literal) {
      literals.push_back(unit_.span(node));
      return true;
    }
    if (node.kind == Node::Kind::Cast) {
      has_float |= !node.flag && unit_[first.type].kind == Type::Kind::Float;
      return !node.flag;
    }
    const bool is_arithmetic =
        (node.kind == Node::Kind::Binary || node.kind == Node::Kind::Unary) &&
        is_one_of(node.text, "+ - * /");
    return is_arithmetic &&
           std::ranges::all_of(node.children, [&](NodeId child) { return add(unit_[child]); });
  }

  std::vector<Span> literals;
  bool has_float = false;

private:
  const Unit& unit_;
};

void record_promotion(Context& cx, const Node& node) {
  const Unit& unit = cx.unit;
  const bool is_update = node.kind == Node::Kind::Assign && !node.text.empty();
  const Node& operand = unit.child(node, is_update ? 1 : 0);
  if ((!is_update && (node.kind != Node::Kind::Cast || node.flag)) ||
      dtype_of(unit[node.type]) != dtypes::float32 ||
      dtype_of(unit[operand.type]) != dtypes::float64)
    return;
  DoubleArithmetic arithmetic(unit);
  if (arithmetic.add(operand) && !arithmetic.literals.empty() &&
      (arithmetic.has_float || is_update))
    record(cx, Promotion{unit.span(is_update ? node : operand), std::move(arithmetic.literals)});
}

void record_promotions(Context& cx, const Function& function) {
  const Unit& unit = cx.unit;
  const auto is_double = [&](VariableId id) {
    return dtype_of(plain(unit, unit[id].type)) == dtypes::float64 ||
           dtype_of(element_of(unit, unit[id].type)) == dtypes::float64;
  };
  // What an instance does with `float`, its template may be meant to do with `double`.
  if (function.instantiated_at || std::ranges::any_of(function.parameters, is_double) ||
      contains(unit, unit[function.body], [&](const Node& node) {
        return node.kind == Node::Kind::Declare && is_double(node.variable);
      }))
    return;
  walk(unit, unit[function.body], [&](const Node& loop) {
    if (loop.kind != Node::Kind::Loop || as_written(unit, unit.child(loop, 1)).constant == 0)
      return true;
    walk(unit, unit.child(loop, 3), [&](const Node& node) {
      record_promotion(cx, node);
      return true;
    });
    return false;
  });
}

/// Only a quotient of two parameters counts. One of an index, such as `i / width`, is a coordinate.
void record_quotients(Context& cx, const Function& function) {
  const Unit& unit = cx.unit;
  walk(unit, unit[function.body], [&](const Node& product) {
    if (product.kind != Node::Kind::Binary || product.text != "*" ||
        unit[product.type].kind != Type::Kind::Float)
      return true;
    for (const NodeId factor : product.children) {
      const Node& quotient = as_written(unit, unit[factor]);
      const auto is_parameter = [&](NodeId operand) {
        return unit[as_written(unit, unit[operand]).variable].storage ==
               Variable::Storage::Parameter;
      };
      if (quotient.kind == Node::Kind::Binary && quotient.text == "/" &&
          is_integral(unit[quotient.type]) && std::ranges::all_of(quotient.children, is_parameter))
        record(cx, TruncatedQuotient{unit.span(quotient), unit.span(unit.child(quotient, 0)),
                                     plain(unit, product.type).spelling});
    }
    return true;
  });
}

} // namespace

void review_declarations(Context& cx) {
  run_root(cx, {}, Side::Unknown, [&] {
    for_each_function(cx.unit, [&](FunctionId /*id*/, const Function& function) {
      if (function.origin != Origin::User || function.is_borrowed)
        return;
      const bool is_kernel = find_mark(function.marks, "global");
      if (is_kernel)
        record_results(cx, function);
      if (is_kernel || (find_mark(function.marks, "device") && !find_mark(function.marks, "host")))
        record_promotions(cx, function);
      if (is_kernel || find_mark(function.marks, "device")) {
        record_quotients(cx, function);
        record_untested_pointers(cx, function);
      } else {
        record_fixed_devices(cx, function);
      }
      if (cx.unit.problems.empty())
        return;
      walk(cx.unit, cx.unit[function.body], [&](const Node& node) {
        if (node.kind == Node::Kind::Call && node.is_damaged && !node.candidates.empty())
          record_deduction(cx, function, node);
        if (node.kind == Node::Kind::Call && node.is_damaged && !node.flag)
          record_argument_count(cx, node);
        return node.kind != Node::Kind::Lambda;
      });
    });
  });
}

} // namespace kernlint::cuda
