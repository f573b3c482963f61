// Whether Numba runs a `prange` in parallel, and what becomes of the scalars that it assigns.
#include "analyzer/assumptions/numba.h"
#include "analyzer/frameworks/numba/faults.h"
#include "analyzer/frameworks/numba/numba.h"
#include "analyzer/python/evaluator/names.h"
#include "analyzer/python/evaluator/roots/recorder.h"
#include "analyzer/python/flow/reads.h"
#include "analyzer/python/syntax/walk.h"

#include <llvm/Support/SaveAndRestore.h>

#include <algorithm>

namespace kernlint::numba {
namespace {

using ast::BinaryOp;

/// One assignment to a scalar in the loop.
struct Update {
  enum class Form : std::uint8_t { Plain, Operator, Min, Max, Other, Unclear };

  Span span;
  Form form = Form::Plain;
  BinaryOp op = BinaryOp::Add;
};

Update update_by(Context& cx, const ast::Stmt& stmt, std::string_view name) {
  using Form = Update::Form;
  if (const auto* augmented = stmt.as<ast::AugmentedAssign>())
    return {stmt.span, has_name(*augmented->value, name) ? Form::Other : Form::Operator,
            augmented->op};
  const auto* assignment = stmt.as<ast::Assign>();
  if (!assignment || !assignment->value || !has_name(*assignment->value, name))
    return {assignment ? stmt.span : stmt.span.before(':')};
  if (const auto* sum = assignment->value->as<ast::Arithmetic>()) {
    const bool is_simple = is_name(*sum->first, name) && sum->steps.size() == 1 &&
                           !has_name(*sum->steps.front().operand, name);
    return {stmt.span, is_simple ? Form::Operator : Form::Other, sum->steps.front().op};
  }
  const auto* call = assignment->value->as<ast::Call>();
  const std::string callee = call ? imported_name(cx, *call->callee) : "";
  if (is_one_of(callee, "builtins.min builtins.max"))
    return {stmt.span, callee == "builtins.min" ? Form::Min : Form::Max};
  return {stmt.span, Form::Unclear};
}

class ScalarCheck {
public:
  ScalarCheck(Context& cx, const Typing& typing, const ast::Stmt& loop)
      : cx_(cx), typing_(typing), loop_(loop),
        graph_(structure_of(cx, typing.jitted->syntax()).graph),
        head_(static_cast<std::size_t>(std::ranges::find(graph_, &loop, &flow::BasicBlock::loop) -
                                       graph_.begin())) {
    for_each_step(cx, typing, [&](const flow::Step& step) { steps_.push_back(step); });
  }

  std::optional<CarriedScalar> check(std::string_view name) const {
    std::vector<Update> updates;
    for (const flow::Step& step : steps_) {
      if (is_inside(step) && step.kind != flow::Step::Kind::Evaluate && binds(step, name))
        updates.push_back(update_by(cx_, *step.statement, name));
    }
    const auto count = [&](Update::Form form) {
      return std::ranges::count(updates, form, &Update::form);
    };
    if (updates.empty() || count(Update::Form::Unclear) > 0)
      return std::nullopt;
    if (count(Update::Form::Plain) > 0) {
      const Span read = read_afterwards(name);
      const Span plain = std::ranges::find(updates, Update::Form::Plain, &Update::form)->span;
      return read ? std::optional(CarriedScalar{CarriedScalar::Kind::Lost, name, plain, read})
                  : std::nullopt;
    }
    const Update& first = updates.front();
    for (const Update& update : updates) {
      if (update.form == Update::Form::Other)
        return {{CarriedScalar::Kind::Form, name, update.span}};
      if (update.form == Update::Form::Operator && update.op > BinaryOp::Divide)
        return {{CarriedScalar::Kind::Operator, name, update.span}};
      if (update.form != first.form || update.op != first.op)
        return {{CarriedScalar::Kind::Mixed, name, update.span, first.span}};
    }
    const Span read = read_within(name);
    if (!read || (first.form != Update::Form::Operator &&
                  rely_on(assumptions::running_extreme_only_prunes, read)))
      return std::nullopt;
    return {{CarriedScalar::Kind::Read, name, read, first.span}};
  }

private:
  bool is_inside(const flow::Step& step) const {
    return step.statement != &loop_ && loop_.span.contains(step.statement->span);
  }

  static bool binds(const flow::Step& step, std::string_view name) {
    bool found = false;
    for_each_bound_name(*step.statement, [&](std::string_view bound) { found |= bound == name; });
    return found;
  }

  Span read_within(std::string_view name) const {
    for (const flow::Step& step : steps_) {
      const auto reads = flow::reads_in(step, name);
      if (!is_inside(step) || reads.empty() || binds(step, name))
        continue;
      if (reads.size() > 1 || !resumes_search(step, name) ||
          !rely_on(assumptions::search_resumes, reads.front()))
        return reads.front();
    }
    return {};
  }

  /// Whether the step is `for j in range(name, ...)`, and the body of that loop advances `name`.
  static bool resumes_search(const flow::Step& step, std::string_view name) {
    const auto* loop = step.statement->as<ast::For>();
    const auto* range = loop ? loop->iterable->as<ast::Call>() : nullptr;
    return range && range->arguments.size() == 2 && is_name(*range->arguments.front(), name) &&
           bound_names(loop->body).contains(name);
  }

  /// A read after the loop. None if a later assignment precedes it, even on some paths only.
  Span read_afterwards(std::string_view name) const {
    const auto may_enter = [&](std::size_t block) {
      return block != head_ && typing_.reached[block];
    };
    const Span read = flow::find_read(graph_, graph_[head_].successors.back(), name, may_enter);
    const auto comes_between = [&](const flow::Step& step) {
      const Span span = step.statement->span;
      return span.begin >= loop_.span.end && binds(step, name) &&
             (span.end <= read.begin || read.begin < loop_.span.begin);
    };
    return read && std::ranges::none_of(steps_, comes_between) ? read : Span();
  }

  Context& cx_;
  const Typing& typing_;
  const ast::Stmt& loop_;
  const flow::Graph& graph_;
  std::size_t head_;
  std::vector<flow::Step> steps_;
};

/// The names that are parameters, or are assigned further up.
Names names_before(const ast::Function& function, const ast::Stmt& loop) {
  Names names;
  for (const ast::Parameter& parameter : function.parameters)
    names.insert(parameter.name);
  ast::walk(function.body, [&](const ast::Stmt& stmt) {
    if (stmt.span.end <= loop.span.begin && !stmt.as<ast::For>())
      for_each_bound_name(stmt, [&](std::string_view name) { names.insert(name); });
  });
  return names;
}

void record_scalars(Context& cx, const Typing& typing, const ast::Stmt& loop) {
  const ast::For& node = *loop.as<ast::For>();
  const ScalarCheck scalars(cx, typing, loop);
  const Names assigned = bound_names(node.body);
  const auto types = typing.loops.find(&loop);
  for (const std::string_view name : names_before(typing.jitted->syntax(), loop)) {
    if (!assigned.contains(name) || types == typing.loops.end() || !types->second.contains(name))
      continue;
    // A sum of unknown terms has no known type. It is a scalar if its first value is a number.
    bool is_scalar = types->second.at(name).kind == Type::Kind::Scalar;
    ast::walk(typing.jitted->syntax().body, [&](const ast::Stmt& stmt) {
      const auto* assignment = stmt.span.end <= loop.span.begin ? stmt.as<ast::Assign>() : nullptr;
      if (assignment && assignment->value && is_name(*assignment->targets.front(), name)) {
        const auto* sign = assignment->value->as<ast::Unary>();
        const ast::Expr& value = sign ? *sign->operand : *assignment->value;
        is_scalar |= value.as<ast::IntLiteral>() || value.as<ast::FloatLiteral>() ||
                     value.as<ast::BoolLiteral>() ||
                     is_one_of(imported_name(cx, value), "numpy.inf math.inf");
      }
    });
    if (auto fault = is_scalar ? scalars.check(name) : std::nullopt) {
      fault->loop = node.iterable->span;
      record_text(cx, fault->span, *fault);
    }
  }
}

void record_step(Context& cx, const Jitted& jitted, const ast::Expr& iterable) {
  const auto* call = iterable.as<ast::Call>();
  if (!call || call->arguments.size() != 3)
    return;
  const ast::Expr& step = *call->arguments.back();
  const llvm::SaveAndRestore frame(cx.frame, &open_frame(cx, jitted.function));
  const bool is_parameter =
      std::ranges::any_of(jitted.syntax().parameters,
                          [&](const ast::Parameter& one) { return has_name(step, one.name); });
  keeping_path(cx, [&] {
    if (is_parameter || as_constant(cx, evaluate(cx, step)).value_or(1) != 1)
      record_text(cx, step.span, Construct{Construct::Kind::PrangeStep, step.span});
  });
}

std::vector<const ast::Stmt*> early_exits(const ast::Stmt& loop) {
  std::vector<const ast::Stmt*> exits;
  Span inner;
  ast::walk(loop.as<ast::For>()->body, [&](const ast::Stmt& stmt) {
    if ((stmt.as<ast::For>() || stmt.as<ast::While>()) && !inner.contains(stmt.span))
      inner = stmt.span;
    if (stmt.as<ast::Return>() || stmt.as<ast::Raise>() || stmt.as<ast::Assert>() ||
        (stmt.as<ast::Break>() && !inner.contains(stmt.span)))
      exits.push_back(&stmt);
  });
  return exits;
}

} // namespace

const ast::Stmt* early_exit(const ast::Stmt& loop) {
  const std::vector<const ast::Stmt*> exits = early_exits(loop);
  return exits.empty() ? nullptr : exits.front();
}

bool is_serial(const Typing& typing, Span call) {
  return std::ranges::any_of(typing.pranges, [&](const ast::Stmt* loop) {
    return loop->as<ast::For>()->iterable->span == call && early_exit(*loop);
  });
}

void record_parallel_loops(Context& cx, const Typing& typing) {
  const Jitted& jitted = *typing.jitted;
  if (jitted.options.is_sequential && !jitted.options.may_inline && !typing.pranges.empty()) {
    const Span first = typing.pranges.front()->as<ast::For>()->iterable->span;
    record_text(
        cx, first,
        PlainPrange{first, jitted.syntax().name_span, parallel_version_of(jitted.syntax())});
  }
  for (const ast::Stmt* loop :
       jitted.options.is_parallel ? typing.pranges : std::vector<const ast::Stmt*>()) {
    const ast::Expr& iterable = *loop->as<ast::For>()->iterable;
    const std::vector<const ast::Stmt*> exits = early_exits(*loop);
    Span exit;
    for_each_step(cx, typing, [&](const flow::Step& step) {
      exit = exit.or_else(std::ranges::count(exits, step.statement) > 0 ? step.statement->span
                                                                        : Span());
    });
    if (exit) {
      record_text(cx, exit, SerialLoop{iterable.span, exit});
    } else if (exits.empty()) {
      record_step(cx, jitted, iterable);
      record_scalars(cx, typing, *loop);
    }
  }
}

} // namespace kernlint::numba
