// Recording facts, each with the path on which it holds, and deciding which of them can prove a
// fault. See `ir::Site`.
#pragma once

#include "analyzer/python/evaluator/context.h"

#include <llvm/ADT/STLFunctionalExtras.h>

namespace kernlint::python {

/// Which site a fact belongs to.
struct SiteName {
  Span place;
  /// Tells apart the sites at one place, such as the operands of a launch.
  std::string detail;
  /// The paths that its cases must cover. By default, `current_scope`.
  std::optional<Condition> scope;
  /// All chains of calls share the site, and its cases need cover nothing: it is about a piece of
  /// text, which is at fault if every use of it fails.
  bool is_textual = false;
  std::vector<Label> context;
  /// See `ir::Site`.
  std::string_view only_in_releases;
};

/// In the root's own text, the current path: code is there to be run. In what the root calls, the
/// path of that call: a callee's branch may be meant for other callers.
Condition current_scope(const Context& cx);
/// Whether every path of that scope comes here.
bool is_certain(Context& cx);
/// Whether the root's own text holds `span`.
bool is_in_root(const Context& cx, Span span);

/// Every path that reaches a site must record a case, even one that knows nothing.
void record(Context& cx, const SiteName& name, std::any fact);
/// Records a fact about the text at `place`, which holds however that is reached.
void record_text(Context& cx, Span place, std::any fact);
/// What is known of the version of a package, for the file that holds `place`.
Dependency dependency_of(Context& cx, std::string_view package, Span place);
/// Moves the root's sites to the facts.
void publish_sites(Context& cx);

/// Traces `body` as a kernel in `dialect`, and adds it to the facts.
void record_kernel(Context& cx, ir::Kernel kernel, Dialect& dialect,
                   llvm::function_ref<void(ir::Kernel&)> body);
/// Notes the type that one of the kernel's own locals gets at `span`, if such types are wanted.
void record_local(Context& cx, std::string_view name, Value value, Span span);
void record_skipped(Context& cx, ir::Kernel kernel, std::string reason);
/// A parameter's type as `kernlint kernels` shows it.
std::string describe_type(Context& cx, Value value);

} // namespace kernlint::python
