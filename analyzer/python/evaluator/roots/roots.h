// Where evaluation starts. A file's top level runs first. Then each function that it defines runs
// with unknown arguments, for the callers that we cannot see, unless the index shows that it leads
// to no kernel.
#pragma once

#include "analyzer/index/index.h"
#include "analyzer/python/evaluator/context.h"

#include <llvm/ADT/STLFunctionalExtras.h>

namespace kernlint::python {

/// `path` must have been parsed without failure.
ir::Facts evaluate_file(Project& project, const Library& library, const std::string& path,
                        ir::Interest interest = {}, const Relevance& relevance = {});

/// Runs `work` on the current path when the current root has run, if it is recording.
void defer(Context& cx, std::function<void()> work);
/// Runs `body` as a root of its own, whose text is `span`, and undoes what it writes. A module's
/// top level has no span, and what it writes stays.
void run_root(Context& cx, Span span, llvm::function_ref<void()> body);
/// Runs `body` on all paths and records nothing. What it writes stays for good.
void run_aside(Context& cx, llvm::function_ref<void()> body);

/// A parameter that any caller may choose.
Value free_parameter(Context& cx, const ast::Parameter& parameter);
/// An argument for each parameter of a host function, as its annotations and its class suggest.
Values any_arguments(Context& cx, const Function& function);

} // namespace kernlint::python
