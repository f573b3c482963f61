// The C++ side: kernels, as they stand and with the types that Python's calls bind.
#include "analyzer/cpp/evaluator/evaluate.h"
#include "analyzer/frameworks/mobula/facts.h"
#include "analyzer/frameworks/mobula/mobula.h"
#include "analyzer/source/files/path.h"

#include <llvm/ADT/STLExtras.h>

#include <algorithm>
#include <numeric>

namespace kernlint::mobula {
namespace {

using namespace cpp;

constexpr CppFramework::Header models[] = {

#include <models/mobula.inc>
};
constexpr std::array<CppFramework::Header, 1> stand_ins{{{"mobula_op.h defines.h helper.h", ""}}};

/// The counts and the arrays of Python's call.
std::vector<cpp::Argument> arguments_of(Context& cx, const Function& function,
                                        const ir::Demand& demand) {
  Shape symbols;
  for (const std::string& name : demand.symbols)
    symbols.push_back(cx.sizes.symbol(name, {0}));
  std::vector<cpp::Argument> arguments;
  for (const auto& [id, terms] : llvm::zip(function.parameters, demand.sizes)) {
    Size size = terms ? 0 : Size::unknown();
    for (const auto& [monomial, coefficient] : terms.value_or(Terms()))
      size = size + std::accumulate(
                        monomial.begin(), monomial.end(), Size(coefficient),
                        [&](Size product, AtomId factor) { return product * symbols[factor]; });
    const Type& type = cx.unit[cx.unit[id].type];
    Value& value = arguments.emplace_back().value;
    if (type.kind == Type::Kind::Pointer && terms)
      value = pointer_to(
          cx, allocate(cx, {.shape = Shape{size}, .element_bytes = cx.unit[type.element].bytes}));
    else if (is_integral(type))
      value = integer(size);
  }
  return arguments;
}

/// Every thread runs the whole body.
void run_kernel(Context& cx, FunctionId id, const ir::Demand& demand) {
  const Function& function = cx.unit[id];
  const Span call = demand.span;
  ir::Kernel kernel{framework.name, std::string(short_name(function.name)),
                    cx.unit.span(function.range)};
  if (call)
    kernel.launch = {call};
  kernel.skipped = damage_of(cx.unit, function);
  run_root(cx, kernel.definition, Side::Unknown, [&] {
    std::vector<cpp::Argument> arguments = arguments_of(cx, function, demand);
    const bool is_alone = !arguments.empty() && arguments.front().value.constant() == 1;
    Invocation invocation{
        id, Side::Unknown, {is_alone ? integer(1) : fresh_integer(cx, "threads", {2})}};
    llvm::append_range(invocation.values,
                       complete_arguments(cx, function, std::move(arguments), kernel));
    const auto lower = [&](std::span<const Value> values) {
      cx.lowering->builtins["get_num_threads"] = values[0];
      cx.lowering->builtins["get_thread_num"] =
          parallel_id(cx, "thread", ir::ParallelId::Level::Thread, 0, 0, values[0].size());
      lower_function(cx, id, values.subspan(1));
    };
    launch_kernel(cx, std::move(kernel), cx.unit.span(function.extent), invocation, lower);
  });
}

Value run_parfor(Context& cx, const Call& call) {
  const Record& body = call.arguments.size() == 2 ? record_of(cx.unit, call.arguments[1].node->type)
                                                  : cx.unit[RecordId::None];
  FunctionId function = body.call_operators.size() == 1 ? body.call_operators[0] : FunctionId::None;
  // The model's own call has the instance of a generic lambda.
  walk(cx.unit, cx.unit[cx.unit[call.function].body], [&](const Node& node) {
    function = node.kind == Node::Kind::Call ? node.function : function;
    return true;
  });
  if (function == FunctionId::None)
    return call_unknown(cx, call);
  const Place* closure = new_cell(cx, {}, value_of(cx, call, 1));
  run_parallel_loop(cx, ir::Loop::Sharing::Block, integer(0), value_of(cx, call, 0), call.span,
                    [&](const Value& index) {
                      run_function(cx, function, closure, {{.value = index}}, call.span);
                    });
  return {};
}

void record_narrowings(Context& cx, const Function& function, const Instance& instance,
                       std::set<FunctionId>& seen) {
  const Unit& unit = cx.unit;
  const Node& body = unit[function.body];
  walk(unit, body, [&](const Node& node) {
    if (node.kind == Node::Kind::Call && unit[node.function].origin == Origin::User &&
        seen.insert(node.function).second)
      record_narrowings(cx, unit[node.function], instance, seen);
    const Node& target = unit.child(node, 0);
    const Node& value = as_written(unit, unit.child(node, 1));
    const bool is_element =
        target.kind == Node::Kind::Dereference ||
        (target.kind == Node::Kind::Subscript &&
         unit[as_written(unit, unit.child(target, 0)).type].kind == Type::Kind::Pointer);
    if (node.kind == Node::Kind::Assign && is_element &&
        unit[target.type].kind == Type::Kind::Integer &&
        unit[value.type].kind == Type::Kind::Float && !is_whole(unit, value, body))
      record(cx, Narrowing{unit.span(target), unit.span(value), dtype_of(unit[value.type]),
                           dtype_of(unit[target.type]), instance});
    return true;
  });
}

/// Whether the error is that no overload fits a call of one of the space-separated `names`.
bool is_call_of(const Unit& unit, const Problem& problem, std::string_view names) {
  return problem.kind == Problem::Kind::NoMatchingCall &&
         std::ranges::any_of(unit.nodes, [&](const Node& node) {
           // Clang reports it at the callee, where the call starts.
           return node.kind == Node::Kind::Call && node.range.file == problem.range.file &&
                  node.range.begin == problem.range.begin &&
                  is_one_of(short_name(callee_name(unit, node)), names);
         });
}

/// Only errors that a gap in the model or a missing header cannot cause.
void record_errors(Context& cx, std::span<const ir::Demand* const> demands) {
  const Unit& unit = cx.unit;
  if (std::ranges::count(unit.problems, Problem::Kind::UnknownName, &Problem::kind) > 0)
    return;
  for (const Problem& problem : unit.problems) {
    const bool is_atomic = is_call_of(unit, problem, "atomic_add");
    const bool is_extreme = is_call_of(unit, problem, "max min");
    if (problem.kind == Problem::Kind::NoMatchingCall
            ? !is_atomic && !is_extreme
            : problem.kind != Problem::Kind::WriteToConst &&
                  problem.kind != Problem::Kind::BadOperands)
      continue;
    const ir::Demand* demand = problem.instantiation ? demands[*problem.instantiation] : nullptr;
    record(cx,
           BodyError{is_atomic                                     ? BodyError::Kind::AtomicAdd
                     : problem.kind == Problem::Kind::WriteToConst ? BodyError::Kind::WriteToConst
                                                                   : BodyError::Kind::Other,
                     unit.span(problem.range), "", problem.message,
                     demand ? Instance{demand->span, demand->description} : Instance()});
  }
}

/// Clang reports a write through a `const T*` only in an instance, but it fails for every `T`.
void record_const_writes(Context& cx, const Function& function) {
  const Unit& unit = cx.unit;
  walk(unit, unit[function.body], [&](const Node& node) {
    const Node& target = unit.child(node, 0);
    const Type& pointer = plain(unit, as_written(unit, unit.child(target, 0)).type);
    if ((node.kind == Node::Kind::Assign || node.kind == Node::Kind::Increment) &&
        (target.kind == Node::Kind::Subscript || target.kind == Node::Kind::Dereference) &&
        pointer.kind == Type::Kind::Pointer && unit[pointer.element].is_const &&
        unit[pointer.element].kind == Type::Kind::Parameter)
      record(cx, BodyError{BodyError::Kind::WriteToConst, unit.span(target)});
    return true;
  });
}

/// The flaws that show only once the compiler has read the file.
void add_flaws(const Unit& unit, const Declaration& declaration, const Function& function,
               std::vector<Flaw>& flaws) {
  const std::string_view scope =
      std::string_view(function.name).substr(0, function.name.rfind("::") + 1);
  if (!scope.empty() && scope != "mobula:") {
    flaws.push_back(
        {declaration.name_span,
         concat('`', function.name,
                "` stands in a namespace that MobulaOP's generated code does not look in"),
         "move it into `namespace mobula`, or out of all namespaces"});
  }
  for (std::size_t i = 0; i < declaration.parameters.size() && i < function.parameters.size();
       ++i) {
    const Type& target = element_of(unit, unit[function.parameters[i]].type);
    if (declaration.parameters[i].kind == Parameter::Kind::Other &&
        (is_arithmetic(target) || target.kind == Type::Kind::Parameter))
      flaws.push_back(unknown_type(declaration.parameters[i]));
  }
  for (const std::string& name : declaration.templates) {
    if (std::ranges::count(declaration.parameters, name, &Parameter::type) == 0) {
      flaws.push_back(
          {declaration.name_span,
           concat("no call can bind `", name, "`, since no parameter of `",
                  declaration.name_span.excerpt(), "` has that type"),
           concat("drop `", name, "` from the template line, and name a type in the body: `using ",
                  name, " = double;`")});
    }
  }
  const Parameter* first =
      declaration.parameters.empty() ? nullptr : &declaration.parameters.front();
  if (declaration.is_kernel && (!first || first->is_pointer || first->dtype.is_float())) {
    flaws.push_back(
        {first ? first->span : declaration.name_span,
         concat("the first parameter of kernel `", declaration.name_span.excerpt(),
                "` is not an integer count"),
         "MobulaOP starts as many threads as the first argument says; put `const int n` first"});
  }
}

void record_flaws(Context& cx) {
  const Unit& unit = cx.unit;
  Operator loaded = read_operator(*unit.main);
  const bool is_readable = loaded.flaws.empty();
  for (const Declaration& declaration : loaded.declarations) {
    const auto function = std::ranges::find_if(unit.functions, [&](const Function& each) {
      return unit.span(each.range) == declaration.name_span;
    });
    if (is_readable && function != unit.functions.end())
      add_flaws(unit, declaration, *function, loaded.flaws);
  }
  for (Flaw& flaw : loaded.flaws) {
    if (const auto load = std::ranges::find(unit.demands, "", &ir::Demand::instance);
        load != unit.demands.end())
      flaw.load = load->span;
    record(cx, std::move(flaw));
  }
}

void review(Context& cx) {
  const Unit& unit = cx.unit;
  if (!llvm::is_contained(unit.frameworks, framework.name) && unit.demands.empty())
    return;
  std::vector<const ir::Demand*> demands;
  for (const ir::Demand& demand : unit.demands) {
    if (!demand.instance.empty())
      demands.push_back(&demand);
  }
  for (std::size_t i = 0; i < demands.size(); ++i) {
    if (find_mark(unit[unit.instantiations[i]].marks, "mobula") &&
        unit[unit.instantiations[i]].body != NodeId::None)
      run_kernel(cx, unit.instantiations[i], *demands[i]);
  }
  for_each_function(unit, [&](FunctionId id, const Function& function) {
    if (find_mark(function.marks, "mobula") && function.body != NodeId::None &&
        std::ranges::count(unit.instantiations, id) == 0 &&
        !(function.is_dependent && has_instance(unit, function)))
      run_kernel(cx, id, {});
  });
  run_root(cx, {}, Side::Unknown, [&] {
    if (extension(unit.main->path()) == ".cpp")
      record_flaws(cx);
    record_errors(cx, demands);
    std::set<FunctionId> seen;
    for (std::size_t i = 0; i < demands.size(); ++i)
      record_narrowings(cx, unit[unit.instantiations[i]],
                        {demands[i]->span, demands[i]->description}, seen);
    for (const Function& function : unit.functions) {
      if (!find_mark(function.marks, "mobula"))
        continue;
      record_narrowings(cx, function, {}, seen);
      if (function.is_dependent && !has_instance(unit, function))
        record_const_writes(cx, function);
      for (const Node* statement : returns_with_values(unit, function))
        record(cx, BodyError{BodyError::Kind::Return, unit.span(*statement),
                             std::string(short_name(function.name))});
    }
  });
}

void add_cpp_models(cpp::Library& library) {
  library.add("mobula::", "parfor", run_parfor);
  library.add("mobula::", "atomic_add", [](Context& cx, const Call& call) {
    const Value operand = value_of(cx, call, 0);
    return emit_atomic(cx, "atomic_add", value_of(cx, call, 1), operand, call.node.type, call.span);
  });
  library.add("mobula::", "__syncthreads",
              [](Context& cx, const Call& call) { return emit(cx, ir::Barrier{}, {}, call.span); });
  library.add("mobula::", "get_num_threads get_thread_num", [](Context& cx, const Call& call) {
    return cx.lowering ? cx.lowering->builtins[std::string(short_name(call.name))] : Value();
  });
  library.reviews.push_back(review);
}

} // namespace

constinit const CppFramework framework{
    .name = "mobula",
    .markers = "MOBULA_KERNEL MOBULA_FUNC MOBULA_DEVICE",
    .own_files = "mobula_op.h openmp_ctx.h",
    .is_cuda = false,
    .standard = 17,
    .prelude = "mobula-model/operators.h",
    .models = models,
    .stand_ins = stand_ins,
    .find_kernels =
        [](std::span<const Token> tokens) { return find_definitions(tokens, "MOBULA_KERNEL"); },
    .add_models = add_cpp_models,
};

} // namespace kernlint::mobula
