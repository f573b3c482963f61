#include "analyzer/python/evaluator/roots/recorder.h"

#include "analyzer/python/evaluator/arrays/arrays.h"
#include "analyzer/python/evaluator/roots/budgets.h"
#include "analyzer/python/evaluator/tracing/dialect.h"
#include "analyzer/python/evaluator/tracing/tracer.h"
#include "analyzer/support/text.h"

#include <llvm/Support/SaveAndRestore.h>

namespace kernlint::python {
namespace {

ir::Site publish(Context& cx, Root::Site& site) {
  Conditions& conditions = cx.conditions;
  ir::Site result{.failure_expected = site.failure_expected,
                  .context = std::move(site.context),
                  .root = cx.outermost,
                  .only_in_releases = site.only_in_releases};
  Condition reached = Condition::False;
  for (auto& [path, fact] : site.cases) {
    reached = conditions.either(reached, path);
    result.cases.push_back(std::move(fact));
  }
  result.is_certain = conditions.implies(site.scope, reached);
  if (result.is_certain && site.cases.size() == 1)
    return result;
  for (const Root::Selector& selector : cx.root->selectors) {
    const Condition selected = conditions.both(site.alive, selector.when);
    if (selected == Condition::False || !conditions.implies(selected, reached))
      continue;
    ir::Site::Selector chosen{selector.description, selector.parameter, {}};
    for (std::size_t i = 0; i < site.cases.size(); ++i) {
      if (conditions.overlap(site.cases[i].first, selector.when))
        chosen.cases.push_back(i);
    }
    result.selectors.push_back(std::move(chosen));
  }
  return result;
}

} // namespace

Condition current_scope(const Context& cx) { return cx.caller_paths.value_or(cx.path); }

bool is_certain(Context& cx) {
  const Condition alive = cx.conditions.both(cx.live, cx.presumed);
  return cx.conditions.implies(cx.conditions.both(current_scope(cx), alive), cx.path);
}

bool is_in_root(const Context& cx, Span span) { return cx.root->span.contains(span); }

void record(Context& cx, const SiteName& name, std::any fact) {
  note_progress(cx);
  if (cx.muted || !is_reachable(cx))
    return;
  Root& root = *cx.root;
  const Root::SiteKey key{name.is_textual ? 0 : cx.call_chain + 1, name.place, fact.type(),
                          name.detail};
  const auto [entry, is_new] = root.site_numbers.try_emplace(key, root.sites.size());
  Root::Site& site = is_new ? root.sites.emplace_back() : root.sites[entry->second];
  if (!name.is_textual) {
    const Condition alive = cx.conditions.both(cx.live, cx.presumed);
    const Condition scope = cx.conditions.both(name.scope.value_or(current_scope(cx)), alive);
    site.alive = cx.conditions.either(site.alive, alive);
    site.scope = cx.conditions.either(site.scope, scope);
  }
  site.cases.emplace_back(cx.path, std::move(fact));
  site.failure_expected |= cx.failure_expected;
  site.context = name.context;
  site.only_in_releases = name.only_in_releases;
}

void record_text(Context& cx, Span place, std::any fact) {
  record(cx, {.place = place, .is_textual = true}, std::move(fact));
}

Dependency dependency_of(Context& cx, std::string_view package, Span place) {
  Dependency found = cx.project.dependency(package, place.file->path());
  if (!found.unread.empty() && !(found.least && found.limit))
    cx.facts.gaps.push_back(
        {Skipped::Kind::Part,
         {place.file},
         concat("the versions of its packages are not known, since ", found.unread)});
  return found;
}

void publish_sites(Context& cx) {
  for (Root::Site& site : cx.root->sites) {
    ir::Site published = publish(cx, site);
    cx.root->exhausted |= cx.conditions.exhausted();
    if (!cx.root->exhausted && (published.is_certain || !published.selectors.empty()))
      cx.facts.sites.push_back(std::move(published));
  }
}

void record_kernel(Context& cx, ir::Kernel kernel, Dialect& dialect,
                   llvm::function_ref<void(ir::Kernel&)> body) {
  if (kernel.launch)
    kernel.spent_on_launch = spent_budget();
  const BudgetWatch watch;
  Tracer tracer;
  tracer.kernel = &kernel;
  const llvm::SaveAndRestore<Tracer*> tracing(cx.tracer, &tracer);
  const llvm::SaveAndRestore<Dialect*> speaking(cx.dialect, &dialect);
  const llvm::SaveAndRestore<bool> sequential(cx.in_parallel_loop, false);
  tracer.body.first_own_symbol = cx.sizes.next_atom();
  const Condition path = cx.path;
  kernel.is_doubtful = cx.failure_expected || !is_certain(cx);
  body(kernel);
  list_inputs(cx);
  if (kernel.launch && (tracer.has_ids || tracer.body.is_ordered || tracer.has_parallel_loop)) {
    const llvm::SaveAndRestore<Condition> at_launch(cx.path, path);
    kernel.assumptions = assumptions_here(cx);
  }
  charge_kernel(cx);
  kernel.body = std::move(tracer).finish();
  if (!cx.muted)
    cx.root->kernels.push_back(std::move(kernel));
}

void record_local(Context& cx, std::string_view name, Value value, Span span) {
  if (!span || !cx.interest.lists_locals || !cx.tracer || !cx.frame->function || !is_reachable(cx))
    return;
  ir::Kernel& kernel = *cx.tracer->kernel;
  const ast::Function& function = *cx.frame->function;
  if (function.name_span != kernel.definition || value.as<Function>() ||
      (value.as<None>() && !cx.dialect->is_compiled()) ||
      std::ranges::count(function.parameters, span, &ast::Parameter::span) > 0)
    return;
  ir::Kernel::Local local{span, std::string(name), cx.dialect->describe_local(cx, span, value)};
  if (local.type.empty())
    local.type = describe_type(cx, value);
  if (std::ranges::count(kernel.locals, local) == 0)
    kernel.locals.push_back(std::move(local));
}

void record_skipped(Context& cx, ir::Kernel kernel, std::string reason) {
  kernel.skipped = std::move(reason);
  if (!cx.muted)
    cx.root->kernels.push_back(std::move(kernel));
}

std::string describe_type(Context& cx, Value value) {
  value = narrow(cx, value);
  if (const auto* choice = value.as<Choice>()) {
    std::set<std::string> texts;
    for (const Alternative& alternative : choice->alternatives)
      texts.insert(describe_type(cx, alternative.value));
    return join(texts, " | ");
  }
  if (const auto text = constant_text(value))
    return *text;
  if (!is_array(value) && !value.as<Number>() && !value.as<Bool>())
    return value.as<Unknown>() ? "?" : describe(value);
  const ArrayType type = array_type(cx, value);
  return ir::describe_array(type.dtype, type.shape);
}

} // namespace kernlint::python
