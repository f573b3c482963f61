#include "analyzer/python/evaluator/roots/roots.h"

#include "analyzer/python/evaluator/constructs/calls.h"
#include "analyzer/python/evaluator/evaluate.h"
#include "analyzer/python/evaluator/roots/entry_points.h"
#include "analyzer/python/evaluator/roots/hints.h"
#include "analyzer/python/evaluator/roots/recorder.h"
#include "analyzer/python/syntax/walk.h"
#include "analyzer/support/text.h"

#include <llvm/Support/SaveAndRestore.h>

namespace kernlint::python {
namespace {

constexpr std::int64_t max_condition_steps = 2'000'000;

/// Gives a root or an import fresh budgets, and restores the outer state when it ends.
class RootGuard {
public:
  RootGuard(Context& cx, Root& root)
      : cx_(cx), control_(cx), root_(std::exchange(cx.root, &root)),
        steps_(std::exchange(cx.steps, 0)), busy_at_(std::exchange(cx.busy_at, 0)),
        stack_(std::exchange(cx.stack, {})), was_exhausted_(cx.conditions.exhausted()) {
    cx.conditions.allow(max_condition_steps);
  }
  RootGuard(const RootGuard&) = delete;
  RootGuard& operator=(const RootGuard&) = delete;
  ~RootGuard() {
    static_cast<Control&>(cx_) = control_;
    cx_.root = root_;
    cx_.steps = steps_;
    cx_.busy_at = busy_at_;
    cx_.stack = std::move(stack_);
    cx_.conditions.allow(was_exhausted_ ? 0 : max_condition_steps);
  }

private:
  Context& cx_;
  BudgetWatch watch_;
  Control control_;
  Root* root_;
  std::int64_t steps_;
  std::int64_t busy_at_;
  std::vector<const ast::Function*> stack_;
  bool was_exhausted_;
};

/// The functions of the evaluated file that are no roots unless a framework claims them.
struct PlainFunctions : llvm::DenseSet<const ast::Function*> {};

void leave_out_methods(Context& cx, const ast::ClassDef& type) {
  ast::walk(type.body, [&](const ast::Stmt& stmt) {
    if (const auto* definition = stmt.as<ast::FunctionDef>())
      state_of<PlainFunctions>(cx).insert(definition->function);
    else if (const auto* inner = stmt.as<ast::ClassDef>())
      leave_out_methods(cx, *inner);
  });
}

void leave_out_listed_methods(Context& cx, const ast::ClassDef& type, const Relevance& relevance) {
  ast::walk(type.body, [&](const ast::Stmt& stmt) {
    const auto* method = stmt.as<ast::FunctionDef>();
    if (method && std::ranges::binary_search(relevance.without_kernels,
                                             concat(type.name, '.', method->function->name)))
      state_of<PlainFunctions>(cx).insert(method->function);
  });
}

void leave_out_roots(Context& cx, const ast::Module& tree, const Relevance& relevance) {
  ast::walk(tree.body, [&](const ast::Stmt& stmt) {
    const auto* definition = stmt.as<ast::FunctionDef>();
    const auto* type = stmt.as<ast::ClassDef>();
    if (!definition && !type)
      return;
    const std::string_view name = type ? type->name : definition->function->name;
    const bool is_unrelated = std::ranges::binary_search(relevance.unrelated, name);
    if (!is_unrelated && !std::ranges::binary_search(relevance.without_kernels, name))
      return type ? leave_out_listed_methods(cx, *type, relevance) : void();
    if (type)
      leave_out_methods(cx, *type);
    else if (is_unrelated)
      cx.interest.reused_roots.insert(definition->function->span);
    else
      state_of<PlainFunctions>(cx).insert(definition->function);
  });
}

/// Goes back to `path`, without the part that has raised since, unless all of it has.
void resume(Context& cx, Condition path, Condition live) {
  const Condition surviving = cx.conditions.both(path, live);
  cx.path = surviving == Condition::False ? path : surviving;
  cx.live = surviving == Condition::False ? path : live;
}

void run_deferred(Context& cx) {
  const Control end = cx;
  for (auto& queue = cx.root->deferred; !queue.empty(); queue.pop_front()) {
    static_cast<Control&>(cx) = queue.front().control;
    cx.activation = end.activation;
    // Work that starts a root of its own has a budget of its own.
    if (cx.root->exhausted)
      cx.conditions.allow(max_condition_steps);
    else
      resume(cx, cx.path, end.live);
    const BudgetWatch watch;
    queue.front().run();
  }
  static_cast<Control&>(cx) = end;
}

/// Later functions go first: a launcher usually stands after its kernel, and once it has claimed
/// the kernel, that is no root.
void run_definitions(Context& cx) {
  const Condition live = cx.live;
  for (auto& pending = cx.root->definitions; !pending.empty(); pending.pop_back()) {
    const Function& function = *pending.back().value.as<Function>();
    const bool is_nested = function.closure->kind != Frame::Kind::Module &&
                           function.closure->kind != Frame::Kind::Class;
    if (cx.claimed.contains(function.syntax) ||
        (is_nested && cx.called.contains(function.syntax)) ||
        state_of<PlainFunctions>(cx).contains(function.syntax))
      continue;
    resume(cx, pending.back().when, live);
    run_root(cx, function.syntax->span,
             [&] { run_body(cx, function, any_arguments(cx, function), {}); });
  }
}

void publish_kernels(Context& cx) {
  for (ir::Kernel& kernel : cx.root->kernels) {
    if (cx.root->exhausted)
      kernel.skipped = "evaluation ran out of steps";
    kernel.root = cx.outermost;
    cx.facts.kernels.push_back(std::move(kernel));
  }
}

} // namespace

ir::Facts evaluate_file(Project& project, const Library& library, const std::string& path,
                        ir::Interest interest, const Relevance& relevance) {
  ir::Facts facts;
  Context cx(project, library, facts);
  cx.settings = &project.settings(path);
  cx.interest = std::move(interest);
  const ast::Module& tree = *project.parsed(path).tree;
  leave_out_roots(cx, tree, relevance);
  const ModulePlace place = project.place_of(path);
  ModuleState& module = cx.modules.try_emplace(place, ModuleState{place}).first->second;
  run_root(cx, {}, [&] {
    const Value name = unknown(cx, {}, "__name__");
    name.as<Unknown>()->is_none = Condition::False;
    run_module(cx, module, tree, name);
  });
  if (cx.interest.cancellation.is_requested())
    return facts;
  cx.frame = module.globals;
  call_entry_points(cx, module);
  for (const Library::Review& review : library.reviews())
    run_root(cx, {}, [&] { review(cx, tree); });
  return facts;
}

void defer(Context& cx, std::function<void()> work) {
  note_progress(cx);
  if (cx.muted || !is_reachable(cx))
    return;
  Control control = cx;
  control.dialect = nullptr;
  control.tracer = nullptr;
  cx.root->deferred.push_back({control, std::move(work)});
}

void run_root(Context& cx, Span span, llvm::function_ref<void()> body) {
  if (cx.interest.cancellation.is_requested() ||
      (!cx.outermost && cx.interest.reused_roots.contains(span)))
    return;
  const llvm::SaveAndRestore root_run(cx.root_run);
  if (!cx.outermost && cx.interest.watches(span))
    cx.root_run = &cx.facts.root_runs.try_emplace(span, ir::RootRun{span}).first->second;
  const llvm::SaveAndRestore outermost(cx.outermost, cx.outermost.or_else(span));
  Root root{.span = span};
  Activation activation;
  const RootGuard guard(cx, root);
  static_cast<Control&>(cx) = {.frame = cx.frame,
                               .activation = &activation,
                               .path = cx.path,
                               .live = cx.path,
                               .failure_expected = cx.failure_expected};
  const std::size_t mark = cx.journal.size();
  const std::size_t size_tests = cx.knowledge.additions.size();
  body();
  run_deferred(cx);
  publish_sites(cx);
  publish_kernels(cx);
  publish_hints(cx);
  if (cx.root_run)
    cx.root_run->steps += cx.steps;
  if (root.exhausted) {
    cx.facts.exhausted.push_back(span.or_else({cx.frame ? cx.frame->module->file : nullptr}));
    cx.conditions.allow(max_condition_steps);
  }
  if (!cx.conditions.exhausted())
    run_definitions(cx);
  for (; span && cx.journal.size() > mark; cx.journal.pop_back())
    cx.journal.back().first->value = cx.journal.back().second;
  if (span)
    forget_size_tests(cx, size_tests);
}

void run_aside(Context& cx, llvm::function_ref<void()> body) {
  Root root;
  Activation activation;
  const RootGuard guard(cx, root);
  static_cast<Control&>(cx) = {.activation = &activation, .muted = true};
  const std::size_t mark = cx.journal.size();
  const std::size_t size_tests = cx.knowledge.additions.size();
  body();
  cx.journal.resize(mark);
  cx.knowledge.additions.resize(size_tests);
}

} // namespace kernlint::python
