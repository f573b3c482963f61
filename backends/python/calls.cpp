// Calls, and one C++ function for each set of argument types of a Python function.
#include "backends/python/context.h"

#include <llvm/Support/SaveAndRestore.h>

namespace kernlint::backends::emit {
namespace {

constexpr std::size_t max_passes = 32;
constexpr std::size_t max_instances = 400;

std::string key_for(Context& cx, const Type& type) {
  return concat(static_cast<int>(type.kind), spelling(cx, type), to_string(type.dtype), type.rank,
                ' ', type.origins, ' ', type.sources, ' ', type.placement, '(',
                join(type.items, ",", [&](const Type& item) { return key_for(cx, item); }), ')');
}

/// Gives the C++ parameters.
std::string bind_parameters(Context& cx, const std::vector<Term>& arguments) {
  const Definition& definition = cx.function->definition;
  std::vector<std::string> parameters;
  for (const auto& [parameter, argument] : llvm::zip(definition.syntax->parameters, arguments)) {
    const std::string name = concat("given_", parameter.name);
    const bool is_reference = argument.is_reference;
    if (argument.type.is_stored())
      parameters.push_back(concat(spelling(cx, argument.type), is_reference ? "& " : " ", name));
    if (is_reference)
      bind_reference(cx, parameter.name, argument.type, name);
    else
      write_variable(cx, parameter.name, {argument.type.is_stored() ? name : "", argument.type},
                     parameter.span);
  }
  return join(parameters, ", ");
}

Type define(Context& cx, const Definition& definition, const std::string& name,
            const Terms& arguments, Sources guard) {
  const ast::Function& syntax = *definition.syntax;
  Function last{definition};
  for (std::size_t pass = 0; pass < max_passes; ++pass) {
    Function function{definition, std::move(last.joins), last.result};
    const llvm::SaveAndRestore<Function*> running(cx.function, &function);
    const llvm::SaveAndRestore statement(cx.statement, syntax.name_span);
    const std::size_t changes = cx.changes;
    std::string parameters;
    const std::string body = in_scope(cx, 0, {}, [&] {
      parameters = bind_parameters(cx, arguments);
      function.guard = guard;
      emit_block(cx, syntax.body);
      if (function.is_reachable)
        emit_return(cx, {}, syntax.name_span);
    });
    last.joins = std::move(function.joins);
    last.result = function.result;
    if (cx.changes != changes)
      continue;
    const Type result = function.result.value_or(Type());
    const Line line = line_of(syntax.name_span);
    cx.result.code += concat("\n#line ", line.number, ' ', quoted(line.path), "\nstatic ",
                             cx.language == Context::Language::NumbaCuda ? "__device__ " : "",
                             spelling(cx, result), ' ', name, '(', parameters, ") {\n", body,
                             result.is_stored() ? "return {};\n}\n" : "}\n");
    return result;
  }
  opaque(syntax.name_span, concat("the types in `", syntax.name, '`'));
}

Term call_definition(Context& cx, const Definition& callee, const ast::Call& node, Span span) {
  const auto& parameters = callee.syntax->parameters;
  std::vector<std::optional<Term>> arguments;
  if (const auto* member = node.callee->as<ast::Attribute>(); member && callee.is_method)
    arguments.emplace_back(term_for(cx, *member->object));
  for (const ast::Expr* argument : node.arguments)
    arguments.emplace_back(term_for(cx, *argument));
  arguments.resize(std::max(arguments.size(), parameters.size()));
  for (const ast::Keyword& keyword : node.keywords) {
    const auto parameter = std::ranges::find(parameters, keyword.name, &ast::Parameter::name);
    if (parameter == parameters.end())
      opaque(span);
    arguments[static_cast<std::size_t>(parameter - parameters.begin())] =
        term_for(cx, *keyword.value);
  }
  return call(cx, callee, std::move(arguments), span);
}

std::optional<Term> call_library(Context& cx, const Call& call) {
  if (cx.is_pykokkos())
    return call_pykokkos(cx, call);
  auto result = cx.language == Context::Language::NumbaCuda ? call_cuda(cx, call) : std::nullopt;
  result = result ? result : call_scalar_function(cx, call);
  if (!result && cx.language == Context::Language::Numba)
    result = call_with_state(cx, call);
  return result ? result : call_array_function(cx, call);
}

} // namespace

const ast::Expr* Call::find(std::size_t position, std::string_view keyword) const {
  if (position < size())
    return object && position == 0 ? object : node.arguments[position - (object ? 1 : 0)];
  const auto named = std::ranges::find(node.keywords, keyword, &ast::Keyword::name);
  return named == node.keywords.end() ? nullptr : named->value;
}

const ast::Expr& Call::at(std::size_t position, std::string_view keyword) const {
  if (!find(position, keyword))
    opaque(span);
  return *find(position, keyword);
}

void Call::allow(std::size_t count, std::string_view keywords) const {
  if (size() > count || !std::ranges::all_of(node.keywords, [&](const ast::Keyword& keyword) {
        return is_one_of(keyword.name, keywords);
      }))
    opaque(span);
}

Term call(Context& cx, const Definition& callee, std::vector<std::optional<Term>> arguments,
          Span span) {
  const ast::Function& syntax = *callee.syntax;
  if (!callee.obstacle.empty())
    opaque(span, concat('`', syntax.name, "`, since ", callee.obstacle, ','));
  if (arguments.size() != syntax.parameters.size() || cx.instances.size() > max_instances ||
      std::ranges::any_of(syntax.parameters, &ast::Parameter::is_variadic))
    opaque(span);
  Terms bound;
  std::vector<std::string> codes;
  const Sources guard = cx.function ? cx.function->guard : 0;
  std::string key = concat(cx.in_parallel_loop ? "parallel " : "", guard);
  for (const auto& [parameter, given, otherwise] :
       llvm::zip(syntax.parameters, arguments, callee.defaults)) {
    Term argument = given ? *given : term_for(cx, otherwise, span);
    const auto converted = callee.parameter_types.find(parameter.name);
    const auto declared = converted != callee.parameter_types.end()
                              ? std::optional(number_type(converted->second))
                          : cx.is_pykokkos() ? declared_type(callee, parameter.annotation)
                                             : std::nullopt;
    if (declared && declared->is(Kind::Number) && declared->dtype != argument.type.dtype)
      argument = convert(cx, argument, *declared, span);
    argument.is_reference |= is_accumulator(callee, parameter);
    if (argument.type.is_stored())
      codes.push_back(argument.code);
    key += key_for(cx, argument.type);
    bound.push_back(std::move(argument));
  }
  const auto [entry, is_new] = cx.instances.try_emplace({&callee, key});
  Instance& instance = entry->second;
  if (is_new) {
    instance.name = new_name(cx, concat(syntax.is_lambda ? "lambda" : syntax.name, '_'));
    instance.result = define(cx, callee, instance.name, bound, guard);
  } else if (!instance.result) {
    opaque(span, concat("the recursion of `", syntax.name, '`'));
  }
  return {concat(instance.name, '(', join(codes, ", "), ')'), *instance.result};
}

Term call(Context& cx, const ast::Call& node, Span span) {
  const Meaning* meaning = meaning_of(cx, *node.callee);
  if (meaning && meaning->function)
    return call_definition(cx, *meaning->function, node, span);
  const auto* member = node.callee->as<ast::Attribute>();
  const auto* name = node.callee->as<ast::Name>();
  Call call{node, span, meaning ? std::string_view(meaning->name) : ""};
  if (meaning  ? meaning->kind == Meaning::Kind::Type
      : member ? member->name == "type"
               : name && cx.function->variables.contains(name->id)) {
    call.allow(1);
    const DType dtype = dtype_argument(cx, *node.callee);
    Term result = convert(cx, as_number(term_for(cx, call.at(0)), span), number_type(dtype), span);
    result.type.origins = 0;
    return result;
  }
  if (!meaning && (member || name)) {
    call.name = member ? member->name : name->id;
    call.object = member ? member->object : nullptr;
  }
  const auto result = meaning || member || cx.is_pykokkos() ? call_library(cx, call) : std::nullopt;
  if (!result)
    opaque(node.callee->span);
  return *result;
}

} // namespace kernlint::backends::emit
