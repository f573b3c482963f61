// Which of the faults that a typing and its callees have noted become facts.
#include "analyzer/frameworks/numba/checks/checks.h"
#include "analyzer/python/evaluator/roots/recorder.h"
#include "analyzer/support/text.h"

#include <llvm/Support/SaveAndRestore.h>

namespace kernlint::numba {
namespace {

void record_notes(Context& cx, const Typing& typing, Prunable allowed, bool is_launched,
                  std::vector<Label> context, std::set<const Typing*>& seen) {
  for (const Typing::Note& note : typing.notes) {
    if (note.prunable <= allowed && (is_launched || !note.needs_launch))
      record(cx, {.place = note.place, .detail = concat(seen.size()), .context = context},
             note.fact);
  }
  for (const Typing::Callee& callee : typing.callees) {
    if (callee.prunable > allowed || !seen.insert(callee.typing).second)
      continue;
    context.push_back({callee.call, "compiled for this call"});
    record_notes(cx, *callee.typing, Prunable::No, false, context, seen);
    context.pop_back();
  }
}

} // namespace

void record_typing(Context& cx, const Typing& typing, Span call) {
  const Options& options = typing.jitted->options;
  const llvm::SaveAndRestore call_chain(cx.call_chain, call_chain_through(cx, call));
  const std::string types =
      join(typing.arguments, ", ", [](const Type& type) { return to_string(type); });
  std::set<const Typing*> seen{&typing};
  // With no call in sight, a branch that depends on argument types is compiled for some caller.
  record_notes(cx, typing,
               !call && options.signatures.empty() ? Prunable::ByArguments : Prunable::No,
               call || (!options.signatures.empty() && !options.may_be_device),
               {{call, concat("compiled for (", types, ") here")}}, seen);
}

} // namespace kernlint::numba
