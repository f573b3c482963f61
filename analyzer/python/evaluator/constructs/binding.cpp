// From the arguments as written to the parameters.
#include "analyzer/python/evaluator/constructs/calls.h"
#include "analyzer/python/evaluator/evaluate.h"
#include "analyzer/python/evaluator/library.h"
#include "analyzer/python/evaluator/tracing/tracer.h"
#include "analyzer/python/evaluator/values/containers.h"

#include <algorithm>

namespace kernlint::python {
namespace {

using ast::Parameter;
using Problem = BindFailure::Kind;

class Binder {
public:
  Binder(Context& cx, const Function& function, const Call& call)
      : cx_(cx), function_(function), parameters_(function.syntax->parameters), call_(call) {
    binding_.values.resize(parameters_.size());
  }

  Binding run() {
    bind_positional();
    bind_keywords();
    for (std::size_t i = 0; i < parameters_.size(); ++i) {
      if (!binding_.values[i])
        binding_.values[i] = left_out(i);
    }
    return std::move(binding_);
  }

private:
  void fail(Problem problem, std::string_view name = {}) {
    if (!binding_.failure)
      binding_.failure = {problem, {}};
    if (binding_.failure->kind == problem && !name.empty())
      binding_.failure->names.push_back(name);
  }

  Value* slot_of(Parameter::Kind kind) {
    const auto parameter = std::ranges::find(parameters_, kind, &Parameter::kind);
    return parameter == parameters_.end() ? nullptr
                                          : &binding_.values[parameter - parameters_.begin()];
  }

  void bind_positional() {
    const auto slots = std::ranges::count_if(parameters_, &Parameter::is_positional);
    const auto taken = std::min(slots, std::ssize(call_.positional));
    std::copy_n(call_.positional.begin(), taken, binding_.values.begin());
    Tuple rest{{call_.positional.begin() + taken, call_.positional.end()},
               call_.more_positional,
               call_.later};
    // Which parameter gets which of the later arguments is not known.
    if (call_.more_positional && taken < slots)
      escape(cx_, tuple(cx_, call_.later));
    if (Value* star = slot_of(Parameter::Kind::Star))
      *star = make(cx_, std::move(rest), call_.span);
    else if (!rest.items.empty())
      fail(Problem::TooMany);
  }

  void bind_keywords() {
    Value* const double_star = slot_of(Parameter::Kind::DoubleStar);
    Mapping rest{.is_open = call_.more_keywords};
    for (const Keyword& keyword : call_.keywords) {
      const auto parameter = std::ranges::find_if(parameters_, [&](const Parameter& candidate) {
        return candidate.name == keyword.name && !candidate.is_variadic() &&
               candidate.kind != Parameter::Kind::PositionalOnly;
      });
      if (parameter == parameters_.end() && double_star)
        rest.entries.emplace_back(string(cx_, std::string(keyword.name), keyword.span),
                                  keyword.value);
      else if (parameter == parameters_.end())
        fail(Problem::UnknownKeyword, keyword.name);
      else if (std::exchange(binding_.values[parameter - parameters_.begin()], keyword.value))
        fail(Problem::Repeated, keyword.name);
    }
    if (double_star)
      *double_star = container(cx_, ast::Collection::Dict, make(cx_, std::move(rest)), call_.span);
  }

  Value left_out(std::size_t position) {
    const Parameter& parameter = parameters_[position];
    const bool may_be_given =
        call_.more_keywords || (call_.more_positional && parameter.is_positional());
    if (!may_be_given && function_.defaults[position])
      return function_.defaults[position];
    if (!may_be_given)
      fail(parameter.is_positional() ? Problem::TooFew : Problem::MissingKeyword, parameter.name);
    return unknown(cx_, parameter.span, std::string(parameter.name));
  }

  Context& cx_;
  const Function& function_;
  const std::vector<Parameter>& parameters_;
  const Call& call_;
  Binding binding_;
};

Value evaluate_callee(Context& cx, const ast::Expr& callee, Span call) {
  const auto* method = callee.as<ast::Attribute>();
  if (!method)
    return evaluate(cx, callee);
  const Value object = evaluate(cx, *method->object);
  trace_resize(cx, object, method->name, call);
  const Value found = split(cx, object, [&](Value one) {
    const Value own =
        cx.library.methods ? cx.library.methods(cx, one, method->name, callee.span) : Value();
    return own ? own : attribute(cx, one, method->name, callee.span);
  });
  return found ? narrow(cx, found).at(found.origin.or_else(callee.span)) : unknown(cx, callee.span);
}

/// Adds the entries of each `**dict` to `call`, on each path, and makes the call.
Value spread_keywords(Context& cx, Value callee, const Call& call, std::span<const Keyword> dicts) {
  if (dicts.empty())
    return call_value(cx, callee, call);
  return with_entries(cx, dicts.front().value, [&](const Mapping& mapping) {
    Call longer = call;
    longer.more_keywords |= mapping.is_open;
    for (const auto& [key, value] : mapping.entries) {
      if (const auto* name = key.as<String>())
        longer.keywords.push_back({keep(cx, name->text), narrow(cx, value), key.origin});
      else
        longer.more_keywords = true;
    }
    return spread_keywords(cx, callee, longer, dicts.subspan(1));
  });
}

} // namespace

Binding bind(Context& cx, const Function& function, const Call& call) {
  return Binder(cx, function, call).run();
}

Call apply_partial(const Partial& partial, const Call& call) {
  Call whole = call;
  whole.positional.insert(whole.positional.begin(), partial.positional.begin(),
                          partial.positional.end());
  whole.more_keywords |= partial.more_keywords;
  for (const Keyword& keyword : partial.keywords) {
    if (!call.keyword(keyword.name))
      whole.keywords.push_back(keyword);
  }
  return whole;
}

Value with_callee(Context& cx, Value callee, const Call& call,
                  llvm::function_ref<Value(Value, const Call&)> use) {
  return split(cx, callee, [&](Value one) {
    const auto* partial = one.as<Partial>();
    if (!partial)
      return use(one, call);
    Call whole = apply_partial(*partial, call);
    // Keywords that we cannot see may replace those of the partial.
    for (Keyword& keyword : whole.keywords) {
      if (call.more_keywords && !call.keyword(keyword.name))
        keyword.value = unknown(cx, keyword.span);
    }
    return with_callee(cx, partial->callee, whole, use);
  });
}

Value evaluate_items(Context& cx, const ast::Exprs& items, Span span) {
  Value whole;
  Tuple pending;
  pending.items.reserve(items.size());
  const auto append = [&](Value more) {
    if (!whole)
      whole = tuple(cx, {}, span);
    whole = with_items(cx, whole, [&](const Tuple& left) {
      return with_items(
          cx, more, [&](const Tuple& right) { return make(cx, concatenate(left, right), span); });
    });
  };
  for (const ast::Expr* item : items) {
    if (const auto* starred = item->as<ast::Starred>()) {
      append(make(cx, std::exchange(pending, {})));
      append(evaluate(cx, *starred->value));
    } else {
      pending.items.push_back(evaluate_item(cx, *item));
    }
  }
  if (!whole)
    return make(cx, std::move(pending), span);
  append(make(cx, std::move(pending)));
  return whole ? whole : unknown(cx, span);
}

Value evaluate_call(Context& cx, const ast::Call& node, Span span) {
  const Value callee = evaluate_callee(cx, *node.callee, span);
  Call call{.span = span};
  const bool has_star = std::ranges::any_of(node.arguments, &ast::Expr::as<ast::Starred>);
  const Value arguments = has_star ? evaluate_items(cx, node.arguments, span) : Value();
  if (!has_star) {
    call.positional.reserve(node.arguments.size());
    for (const ast::Expr* argument : node.arguments)
      call.positional.push_back(evaluate_item(cx, *argument));
  }
  call.keywords.reserve(node.keywords.size());
  std::vector<Keyword> dicts;
  for (const ast::Keyword& keyword : node.keywords) {
    (keyword.name.empty() ? dicts : call.keywords)
        .push_back({keyword.name, evaluate(cx, *keyword.value), keyword.span});
  }
  if (!has_star)
    return spread_keywords(cx, callee, call, dicts);
  return with_items(cx, arguments, [&](const Tuple& items) {
    call.positional = items.items;
    call.more_positional = items.is_open;
    call.later = items.later;
    return spread_keywords(cx, callee, call, dicts);
  });
}

} // namespace kernlint::python
