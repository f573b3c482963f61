// How `kernlint verify` calls a jitted function.
#include "analyzer/python/evaluator/tracing/entry.h"

#include "analyzer/frameworks/numba/numba.h"
#include "analyzer/python/evaluator/tracing/tracer.h"

#include <llvm/ADT/STLExtras.h>

namespace kernlint::numba {
namespace {

Callee callee_for(const Jitted& jitted, bool is_entered) {
  const Options& options = jitted.options;
  Definition definition{.is_parallel = options.is_parallel};
  for (const auto& [name, type] : options.locals) {
    if (type.kind == Type::Kind::Scalar)
      definition.local_types[name] = type.dtype;
  }
  if (options.has_unknown_locals)
    definition.obstacle = "the options of its decorator are not known";
  else if (options.kind > Options::Kind::Cuda)
    definition.obstacle = "it is a ufunc, a stencil or a callback";
  else if (options.signatures.size() > 1 && !is_entered)
    definition.obstacle = "it has several signatures";
  if (options.signatures.size() != 1)
    return {&jitted.function, definition};
  const Signature& signature = options.signatures.front();
  if (signature.result.kind == Type::Kind::Scalar)
    definition.result_type = signature.result.dtype;
  for (const auto& [parameter, type] :
       llvm::zip(jitted.syntax().parameters, signature.parameters.value_or(std::vector<Type>()))) {
    if (type.kind == Type::Kind::Scalar)
      definition.parameter_types[parameter.name] = type.dtype;
  }
  return {&jitted.function, definition};
}

std::string obstacle_of(const Jitted& jitted, const Typing& typing, bool is_launched) {
  const Options& options = jitted.options;
  if (options.kind == Options::Kind::Cuda)
    return options.may_be_device && !is_launched
               ? "it is a device function, which runs in the kernels that call it"
               : "";
  return !options.is_parallel || typing.pranges.empty() ? "it has no parallel loop" : "";
}

} // namespace

void describe_entry(Context& cx, const Jitted& jitted, const Typing& typing,
                    const Values& arguments, Condition start, ir::Kernel& kernel) {
  ir::Entry& entry = kernel.entry;
  entry.extent = jitted.syntax().span;
  entry.is_for_gpu = jitted.options.kind == Options::Kind::Cuda;
  entry.obstacle = obstacle_of(jitted, typing, kernel.launch.has_value());
  if (!entry.obstacle.empty())
    return;
  // What the function has asserted holds where it ends, if any path gets there.
  const Condition end = std::exchange(cx.path, is_reachable(cx) ? cx.path : start);
  entry.assumptions = assumptions_here(cx);
  Values earlier;
  for (const auto& [parameter, argument, otherwise] :
       llvm::zip(jitted.syntax().parameters, arguments, jitted.function.defaults)) {
    const bool is_left_out = !kernel.launch && otherwise && argument.as<Unknown>();
    add_input(cx, entry, std::string(parameter.name), is_left_out ? otherwise : argument, earlier);
  }
  entry.definitions = define(cx, callee_for(jitted, true), [](Value value) {
    return jitted_of(value) ? callee_for(*jitted_of(value), false) : Callee();
  });
  cx.path = end;
}

} // namespace kernlint::numba
