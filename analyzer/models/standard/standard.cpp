// The parts of Python's standard library, and of pytest, that stand between a caller and a kernel.
#include "analyzer/models/models.h"
#include "analyzer/python/evaluator/constructs/classes.h"
#include "analyzer/support/text.h"

#include <algorithm>
#include <numbers>

namespace kernlint::python {
namespace {

Value make_partial(Context& cx, const Call& call) {
  if (call.positional.empty())
    return {};
  const Value callee = call.positional.front();
  const Call bound = call.after(1);
  if (!call.more_positional)
    return make(cx, Partial{callee, bound.positional, bound.keywords, call.more_keywords},
                call.span);
  // The later arguments have no known positions.
  const auto forward = [=](Context& inner, const Call& rest) {
    Call whole = apply_partial({callee, {}, bound.keywords, bound.more_keywords}, rest);
    whole.later = std::exchange(whole.positional, bound.positional);
    whole.more_positional = true;
    return call_value(inner, callee, whole);
  };
  return modelled_function(cx, forward, call.span);
}

/// `@cache` and `@lru_cache(8)` alike.
Value decorator_with_options(Context& cx, const Call& call) {
  const Value first = call.argument(0);
  const bool is_option = is_absent(first) || first.as<Number>() || first.as<String>();
  return is_option ? modelled_function(cx, pass_through, call.span) : first;
}

Value make_dataclass(Context& cx, const Call& call) {
  if (call.positional.empty())
    return make(cx, Partial{external(cx, call.name), {}, call.keywords}, call.span);
  auto* type = call.argument(0).as<Class>();
  if (!type)
    return {};
  type->kind = Class::Kind::Dataclass;
  type->is_frozen = as_flag(cx, call.keyword("frozen"), false).value_or(false);
  if (as_flag(cx, call.keyword("kw_only"), false) != false) {
    for (Class::Field& field : type->fields)
      field.takes_position &=
          !type->members->variables.contains(field.name) && !type->bases.empty();
  }
  return call.argument(0);
}

Value replace(Context& cx, const Call& call) {
  if (call.positional.size() != 1 || call.is_open())
    return {};
  return split(cx, call.argument(0), [&](Value old) {
    if (const auto* record = old.as<Record>()) {
      Record changed = *record;
      for (const Keyword& keyword : call.keywords)
        changed.fields[keyword.name] = keyword.value;
      return make(cx, std::move(changed), call.span);
    }
    const auto* instance = old.as<Instance>();
    if (!instance || find_member(cx, instance->type, "__post_init__"))
      return something(cx, call.span);
    Instance changed = *instance;
    for (const Keyword& keyword : call.keywords)
      changed.attributes[keyword.name] = {keyword.value, cx.path};
    return make(cx, std::move(changed), call.span);
  });
}

Value make_named_tuple(Context& cx, const Call& call) {
  const auto* name = call.argument(0, "typename").as<String>();
  const Value fields = call.argument(1, "field_names");
  if (!name || !fields || call.keyword("defaults"))
    return {};
  Frame& members = cx.frames.emplace_back(
      Frame{.kind = Frame::Kind::Class, .parent = cx.frame, .module = cx.frame->module});
  Class type{.name = name->text, .members = &members, .kind = Class::Kind::NamedTuple};
  if (const auto* text = fields.as<String>()) {
    std::string words = text->text;
    std::ranges::replace_if(words, [](char c) { return c == ',' || c == '\n'; }, ' ');
    for_each_word(words, [&](std::string_view word) {
      if (!word.empty())
        type.fields.push_back({keep(cx, word)});
    });
  } else {
    for (const Value field : known_items(cx, fields).value_or(Values{unknown(cx)})) {
      if (!field.as<String>())
        return {};
      type.fields.push_back({field.as<String>()->text});
    }
  }
  return members.type = make(cx, std::move(type), call.span);
}

Model operator_function(ast::BinaryOp op) {
  return [op](Context& cx, const Call& call) {
    return call.positional.size() == 2
               ? binary(cx, op, call.positional[0], call.positional[1], call.span)
               : Value();
  };
}

void add_math(Library& library) {
  library.add("math", "ceil", [](Context& cx, const Call& call) {
    const auto quotient = cx.knowledge.quotients.find(call.argument(0).data);
    if (quotient == cx.knowledge.quotients.end() || cx.dialect ||
        !is_integer(cx, quotient->second.first))
      return integer(cx, Size::unknown(), call.span);
    const auto [left, right] = quotient->second;
    const Size divisor = refine(cx, size_if_integer(cx, right));
    return integer(cx,
                   is_integer(cx, right) && less(divisor, 0) != Truth::Yes
                       ? ceil_divide(as_size(cx, left), divisor)
                       : Size::unknown(),
                   call.span);
  });
  library.add(
      "math", "floor trunc gcd lcm isqrt comb factorial",
      [](Context& cx, const Call& call) { return integer(cx, Size::unknown(), call.span); });
  library.add("math",
              "sqrt exp expm1 log log2 log10 log1p sin cos tan asin acos atan atan2 sinh cosh tanh "
              "erf erfc gamma lgamma pow fabs fmod hypot copysign",
              [](Context& cx, const Call& call) {
                // Numba's work in the precision of their argument.
                const DType given = operand_of(cx, call.argument(0)).dtype;
                if (!in_compiled_code(cx) || given.is_integer())
                  return real(cx, std::nullopt, call.span);
                return scalar(cx, call.positional.size() == 1 ? given : DType(), Backend::Python,
                              call.span);
              });
  library.add("math", "isnan isinf isfinite isclose", [](Context& cx, const Call& call) {
    return boolean(cx, cx.conditions.flag(), call.span);
  });
  using Limits = std::numeric_limits<double>;
  for (const auto& [name, number] : {std::pair{"pi", std::numbers::pi},
                                     {"e", std::numbers::e},
                                     {"inf", Limits::infinity()},
                                     {"nan", Limits::quiet_NaN()}})
    library.add_constant("math numpy jax.numpy", name,
                         [constant = number](Context& cx) { return real(cx, constant); });
}

/// Each read of one variable gives the same, so that two tests of it agree.
Value environment_variable(Context& cx, const Call& call) {
  struct Variables : std::map<std::pair<std::string, std::string>, Value> {};
  const Value otherwise = call.argument(1, "default");
  const auto* name = call.argument(0, "key").as<String>();
  const auto fallback = otherwise ? constant_text(otherwise) : "";
  if (!name || !fallback)
    return {};
  Value& value = state_of<Variables>(cx)[{name->text, *fallback}];
  if (!value)
    value = unknown(cx, call.span);
  return value;
}

Value import_by_name(Context& cx, const Call& call) {
  const auto* given =
      call.argument(0, call.name.starts_with("pytest.") ? "modname" : "name").as<String>();
  const auto* package = call.argument(1, "package").as<String>();
  if (!given)
    return {};
  std::string name =
      given->text.starts_with('.') && package ? package->text + given->text : given->text;
  if (call.name == "builtins.__import__" && is_absent(call.argument(3, "fromlist")))
    name = name.substr(0, name.find('.'));
  const bool is_absolute =
      !name.empty() && !name.starts_with('.') && name.find("..") == std::string::npos;
  return is_absolute ? import_module(cx, name) : Value();
}

} // namespace

void add_standard_library(Library& library) {
  library.add("functools jax.tree_util", "partial Partial", make_partial);
  library.add("functools", "cache lru_cache", decorator_with_options);
  library.add("functools", "update_wrapper", pass_through);
  library.add("functools", "wraps", [](Context& cx, const Call& call) {
    return modelled_function(cx, pass_through, call.span);
  });
  library.add("dataclasses", "dataclass", make_dataclass);
  library.add("dataclasses", "field", record_maker("dataclasses.field", ""));
  library.add("dataclasses copy", "replace", replace);
  library.add("collections", "namedtuple", make_named_tuple);
  library.add("typing typing_extensions", "final override no_type_check", pass_through);
  library.add("typing typing_extensions", "cast",
              [](Context& /*cx*/, const Call& call) { return call.argument(1); });
  library.add_alias("typing_extensions.NamedTuple", "typing.NamedTuple");
  library.add_constant("typing typing_extensions", "TYPE_CHECKING",
                       [](Context& cx) { return boolean(cx, false); });
  library.add("operator", "add", operator_function(ast::BinaryOp::Add));
  library.add("operator", "sub", operator_function(ast::BinaryOp::Subtract));
  library.add("operator", "mul", operator_function(ast::BinaryOp::Multiply));
  library.add("os", "getenv", environment_variable);
  library.add("os.environ", "get", environment_variable);
  library.add("pytest", "importorskip", import_by_name);
  library.add("importlib", "import_module", import_by_name);
  library.add("builtins", "__import__", import_by_name);
  library.add("pytest", "raises", record_maker("pytest.raises", ""));
  library.add("contextlib", "suppress", record_maker("contextlib.suppress", ""));
  library.add("logging absl.logging warnings", "debug info warn warning error", do_nothing);
  library.add("sys", "exit", [](Context& cx, const Call& /*call*/) {
    assume(cx, Condition::False);
    return Value();
  });
  add_math(library);
}

} // namespace kernlint::python
