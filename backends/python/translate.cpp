// The function `run`, which reads the inputs and starts the kernel.
#include "analyzer/source/files/path.h"
#include "backends/python/context.h"

#include <llvm/ADT/Sequence.h>

namespace kernlint::backends {
namespace emit {
namespace {

using Input = ir::Input;
using Arguments = std::vector<std::optional<Term>>;

constexpr int max_guesses = 200;

/// Adds the code that reads each input to `code`.
Terms read_inputs(Context& cx, std::string& code) {
  Terms terms;
  for (const auto& [position, input] : llvm::enumerate(cx.inputs)) {
    Type type = array_type(input.dtype, static_cast<int>(input.shape.size()));
    type.origins = type.sources = source_for(position);
    if (input.kind == Input::Kind::None || input.kind == Input::Kind::Other)
      type = {input.kind == Input::Kind::None ? Kind::None : Kind::Clash};
    terms.push_back({type.is_stored() ? concat("input", position) : "", type});
    if (type.is_stored())
      code += concat("  ", spelling(cx, type), ' ', terms.back().code,
                     " = kl::", type.rank > 0 ? "input<" : "scalar_input<", cpp_type(type.dtype),
                     ">(", quoted(input.name), ");\n");
  }
  return terms;
}

std::string add_outputs(const Term& result, const std::string& name) {
  std::string code;
  for (std::size_t position = 0; position < result.type.items.size(); ++position)
    code += add_outputs(item_of(result, position), concat(name, position));
  if (result.type.is_stored() && !result.type.is(Kind::Tuple))
    code = concat(result.type.is(Kind::Number) ? "  kl::add_scalar_output("
                                               : "  kl::add_array_output(",
                  quoted(name), result.type.is(Kind::List) ? ", *" : ", ", result.code, ");\n");
  return code;
}

std::string start_function(Context& cx, const Definition& kernel, const Terms& inputs) {
  const Term result = call(cx, kernel, {inputs.begin(), inputs.end()}, kernel.syntax->name_span);
  if (!result.type.is_stored())
    return concat("  ", result.code, ";\n");
  return concat("  const auto result = ", result.code, ";\n",
                add_outputs({"result", result.type}, "result"));
}

std::string start_grid(Context& cx, const Definition& kernel, const Terms& inputs) {
  const Term body = call(cx, kernel, {inputs.begin(), inputs.end()}, kernel.syntax->name_span);
  std::vector<std::string> parameters;
  std::string arguments;
  for (const Term& input : inputs) {
    if (!input.type.is_stored())
      continue;
    parameters.push_back(concat(spelling(cx, input.type), ' ', input.code));
    arguments += ", " + input.code;
  }
  cx.result.code +=
      concat("\n__global__ void kernel(", join(parameters, ", "), ") { ", body.code, "; }\n");
  cx.result.has_parallel_loop = true;
  return concat("  kl::launch(kernel", arguments, ");\n");
}

/// The functor, from the inputs that are its members.
Term functor_for(Context& cx, const Terms& inputs, std::size_t count) {
  Term self = tuple(cx, {inputs.begin(), inputs.begin() + static_cast<std::ptrdiff_t>(count)});
  for (const Input& member : std::span(cx.inputs).first(count))
    self.type.fields.push_back(member.name.substr(member.name.find('.') + 1));
  return self;
}

std::string policy_code(bool is_team, std::size_t rank) {
  const auto corner = [&](std::string_view end) {
    return join(llvm::seq(rank), ", ", [&](std::size_t axis) {
      return concat("kl::integer_input(\"--", end, axis, "\")");
    });
  };
  if (is_team)
    return concat("kl::Teams(", corner("stop"), ", kl::scalar_input<int>(\"--team\"))");
  return rank == 1 ? concat("kl::Range(", corner("start"), ", ", corner("stop"), ')')
                   : concat("Kokkos::MDRangePolicy<kl::Host, Kokkos::Rank<", rank, ">>({",
                            corner("start"), "}, {", corner("stop"), "})");
}

std::string start_workunit(Context& cx, const ir::Kernel& traced, const Definition& kernel,
                           const Terms& inputs) {
  const ir::Entry& entry = traced.entry;
  const auto* first = traced.body[traced.body.block.front()].as<ir::ParallelId>();
  const bool is_team = first && first->level == ir::ParallelId::Level::Block;
  const auto members = static_cast<std::size_t>(llvm::count_if(
      cx.inputs, [](const Input& input) { return input.name.starts_with("self."); }));
  Arguments arguments;
  if (kernel.is_method)
    arguments.emplace_back(functor_for(cx, inputs, members));
  std::vector<std::string> parameters;
  for (std::size_t axis = 0; axis < entry.indices; ++axis) {
    parameters.push_back(is_team ? "const kl::Member& team" : concat("std::int32_t i", axis));
    arguments.emplace_back(is_team ? Term{"&team", {Kind::Team}}
                                   : Term{concat('i', axis), number_type(dtypes::int32)});
  }
  std::string total;
  if (entry.accumulators > 0) {
    const ast::Parameter& parameter = kernel.syntax->parameters[arguments.size()];
    const Type type =
        declared_type(kernel, parameter.annotation).value_or(number_type(dtypes::float64));
    total = spelling(cx, type);
    parameters.push_back(total + "& partial");
    arguments.emplace_back(Term{.code = "partial", .type = type, .is_reference = true});
  }
  if (entry.is_scan) {
    parameters.emplace_back("bool is_final");
    arguments.emplace_back(Term{"is_final", number_type(dtypes::boolean)});
  }
  llvm::append_range(arguments, llvm::drop_begin(inputs, members));
  const std::string launch =
      concat(policy_code(is_team, entry.indices), ", [&](", join(parameters, ", "), ") {\n    ",
             call(cx, kernel, arguments, kernel.syntax->name_span).code, ";\n  }");
  cx.result.has_parallel_loop = true;
  if (total.empty())
    return concat("  Kokkos::parallel_for(", launch, ");\n");
  return concat("  ", total, " result = 0;\n  Kokkos::parallel_",
                entry.is_scan ? "scan(" : "reduce(", launch,
                ", result);\n  kl::add_scalar_output(\"result\", result);\n");
}

Translation translate_once(Context cx, const ir::Kernel& traced) {
  const Definition& kernel =
      std::any_cast<const python::SharedDefinitions&>(traced.entry.definitions)->front();
  cx.statement = kernel.syntax->name_span;
  std::string run;
  const Terms inputs = read_inputs(cx, run);
  run += cx.is_pykokkos()                          ? start_workunit(cx, traced, kernel, inputs)
         : cx.language == Context::Language::Numba ? start_function(cx, kernel, inputs)
                                                   : start_grid(cx, kernel, inputs);
  cx.result.code =
      concat("namespace kl = kernlint;\n#define HERE KERNLINT_HERE\n\n", cx.structures,
             cx.result.code, "\n#line 1 \"harness\"\nstatic void run() {\n", run, "}\n");
  return std::move(cx.result);
}

} // namespace
} // namespace emit

Result<Translation> translate(const ir::Kernel& kernel, std::vector<ir::Input>& inputs) {
  using Language = emit::Context::Language;
  using Kind = ir::Input::Kind;
  emit::Context cx{kernel.framework == "pykokkos" ? Language::PyKokkos
                   : kernel.entry.is_for_gpu      ? Language::NumbaCuda
                                                  : Language::Numba,
                   inputs};
  for (const auto& [position, input] : llvm::enumerate(inputs)) {
    cx.extents.push_back(input.shape);
    if (input.kind == Kind::Unknown || (input.kind == Kind::Array && !input.is_rank_known))
      cx.guessed_ranks |= source_for(position);
    if (input.kind == Kind::Array && (input.shape.empty() || !input.is_rank_known))
      input.shape.resize(1, Size::unknown());
    else if (input.kind == Kind::Unknown)
      input.shape.clear();
    input.kind = input.kind == Kind::Unknown ? Kind::Scalar : input.kind;
    cx.guessed_dtypes |= input.dtype.is_known() ? 0 : source_for(position);
    input.dtype = input.dtype.is_known() ? input.dtype.strong() : dtypes::float64;
  }
  for (int guesses = 0; guesses < emit::max_guesses; ++guesses) {
    try {
      return emit::translate_once(cx, kernel);
    } catch (const emit::Opaque& opaque) {
      const bool is_near = opaque.span.file == kernel.definition.file;
      return Failure{concat(
          opaque.what,
          is_near ? " on line " : concat(" in ", file_name(opaque.span.file->path()), ", line "),
          opaque.span.start().line, is_near ? "" : ",",
          " is opaque: it has no translation to C++")};
    } catch (const emit::NewGuess&) {
      continue;
    }
  }
  return Failure{"the types of its arguments cannot be guessed; give them under `verify`"};
}

} // namespace kernlint::backends
