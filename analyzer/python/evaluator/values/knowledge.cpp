#include "analyzer/python/evaluator/values/knowledge.h"

#include "analyzer/python/evaluator/constructs/classes.h"
#include "analyzer/python/evaluator/tracing/dialect.h"
#include "analyzer/python/evaluator/values/containers.h"
#include "analyzer/support/text.h"

#include <algorithm>

namespace kernlint::python {
namespace {

/// Whether the first coefficient is negative. Of `d` and `-d`, one is the key of their questions.
bool leads_negative(Size size) { return size.terms().front().second < 0; }

Size without_offset(Size size) { return {size.polynomial(), 0}; }

/// A flag that holds only where none of `others` does.
template <typename Flags>
Condition exclusive_flag(Context& cx, const Flags& others) {
  Condition flag = cx.conditions.flag();
  // With many others the formula would be too large, so the flag is left independent of them.
  for (const auto& other : others) {
    if (others.size() < max_condition_size)
      flag = cx.conditions.without(flag, other.second);
  }
  return flag;
}

/// Solves `difference == 0` for its newest atom, if that stands alone. Bindings thus lead to
/// older atoms only, and `refine` ends.
std::optional<AtomId> bind_newest_atom(Context& cx, Size difference, Condition when, Span reason) {
  const std::span<const Summand> terms = difference.terms();
  AtomId newest = 0;
  for (const auto& term : terms)
    newest = std::max(newest, term.first.back());
  const auto alone = std::ranges::find(terms, Monomial{newest}, &Summand::first);
  const auto uses = std::ranges::count(terms, newest, [](auto& term) { return term.first.back(); });
  if (alone == terms.end() || uses != 1 || std::abs(alone->second) != 1)
    return std::nullopt;
  const Size value = cx.sizes.size_of(newest) - (difference * alone->second);
  if (value.is_unknown())
    return std::nullopt;
  cx.knowledge.bindings[newest].push_back({value, when, reason});
  return newest;
}

const Knowledge::Binding* binding_of(Context& cx, AtomId atom) {
  const auto bindings = cx.knowledge.bindings.find(atom);
  if (bindings == cx.knowledge.bindings.end())
    return nullptr;
  for (const Knowledge::Binding& binding : bindings->second) {
    if (decide(cx, binding.when) == Truth::Yes)
      return &binding;
  }
  return nullptr;
}

/// Notes that callers may choose the case `when` of a parameter. Only the root's own signature and
/// tests count, and those of its kernel: a generic helper also tests cases that never occur.
void add_selector(Context& cx, Value parameter, Condition when, std::string_view state,
                  bool is_declared) {
  const Unknown& opaque = *parameter.as<Unknown>();
  const bool is_new = std::ranges::count(cx.root->selectors, when, &Root::Selector::when) == 0;
  if (opaque.is_free && is_new && (is_declared || cx.stack.size() <= (cx.dialect ? 2 : 1)))
    cx.root->selectors.push_back(
        {when, concat('`', opaque.name, "` is ", state), parameter.origin});
}

Condition on_any_alternative(Context& cx, const Choice& choice, Condition (*ask)(Context&, Value)) {
  Condition holds = Condition::False;
  for (const auto& [when, value] : choice.alternatives)
    holds = bounded(cx, cx.conditions.select(when, ask(cx, value), holds));
  return holds;
}

Condition is_unknown_true(Context& cx, Value value) {
  Unknown& opaque = *value.as<Unknown>();
  if (!opaque.is_true) {
    const Condition absent = is_none(cx, value);
    opaque.is_true = cx.conditions.without(cx.conditions.flag(), absent);
    add_selector(cx, value, *opaque.is_true, "true", opaque.is_switch);
    add_selector(cx, value, cx.conditions.negate(*opaque.is_true), "false", opaque.is_switch);
  }
  return *opaque.is_true;
}

/// Adds the current path to the `paths` on which a value has some type. In compiled code a value
/// has one type on all paths.
Condition with_this_path(Context& cx, Condition paths) {
  return in_compiled_code(cx) ? Condition::True : cx.conditions.either(paths, cx.path);
}

bool is_scalar_within(Context& cx, Value value, int depth) {
  const auto* opaque = value.as<Unknown>();
  if (!opaque)
    return value.as<Number>() || value.as<Bool>();
  if (decide(cx, opaque->is_scalar) == Truth::Yes)
    return true;
  return depth > 0 && !opaque->operands.empty() &&
         std::ranges::all_of(opaque->operands, [&](Value operand) {
           return is_scalar_within(cx, operand, depth - 1);
         });
}

} // namespace

Condition sizes_equal(Context& cx, Size left, Size right, Span reason) {
  Size difference = refine(cx, left - right);
  if (const Truth truth = equal(difference, 0); truth != Truth::Maybe)
    return condition_of(truth == Truth::Yes);
  if (!difference.is_unknown() && leads_negative(difference))
    difference = 0 - difference;
  if (difference.is_unknown())
    return cx.conditions.flag();
  auto& flags = cx.knowledge.equalities[without_offset(difference)];
  if (const auto known = flags.find(difference.offset()); known != flags.end())
    return known->second;
  const Condition flag = exclusive_flag(cx, flags);
  flags.emplace(difference.offset(), flag);
  cx.knowledge.additions.push_back({Knowledge::Addition::Kind::Equality, difference,
                                    bind_newest_atom(cx, difference, flag, reason)});
  return flag;
}

Condition size_less(Context& cx, Size left, Size right) {
  Size difference = refine(cx, left - right);
  if (const Truth truth = less(difference, 0); truth != Truth::Maybe)
    return condition_of(truth == Truth::Yes);
  // `d < 0` is `not -d - 1 < 0`.
  const bool negated = !difference.is_unknown() && leads_negative(difference);
  if (negated)
    difference = -1 - difference;
  if (difference.is_unknown())
    return cx.conditions.flag();
  auto& flags = cx.knowledge.orders[without_offset(difference)];
  const auto [entry, is_new] = flags.try_emplace(difference.offset());
  if (is_new) {
    entry->second = cx.conditions.flag();
    cx.knowledge.additions.push_back({Knowledge::Addition::Kind::Order, difference});
  }
  return negated ? cx.conditions.negate(entry->second) : entry->second;
}

void forget_size_tests(Context& cx, std::size_t mark) {
  Knowledge& knowledge = cx.knowledge;
  for (; knowledge.additions.size() > mark; knowledge.additions.pop_back()) {
    const auto& [kind, difference, bound] = knowledge.additions.back();
    auto& tests =
        kind == Knowledge::Addition::Kind::Order ? knowledge.orders : knowledge.equalities;
    const auto flags = tests.find(without_offset(difference));
    const Condition flag = flags->second.extract(difference.offset()).mapped();
    if (flags->second.empty())
      tests.erase(flags);
    const auto bindings = bound ? knowledge.bindings.find(*bound) : knowledge.bindings.end();
    if (bindings == knowledge.bindings.end())
      continue;
    std::erase_if(bindings->second, [&](const auto& one) { return one.when == flag; });
    if (bindings->second.empty())
      knowledge.bindings.erase(bindings);
  }
}

Size refine(Context& cx, Size size) {
  if (size.constant() || size.is_unknown() || cx.knowledge.bindings.empty())
    return size;
  const auto may_change = [&](AtomId atom) {
    return cx.sizes.atom(atom).kind != Atom::Kind::Symbol || cx.knowledge.bindings.contains(atom);
  };
  if (std::ranges::none_of(size.terms(), [&](const Summand& term) {
        return std::ranges::any_of(term.first, may_change);
      }))
    return size;
  return substitute(size, [&](AtomId atom) -> std::optional<Size> {
    const Knowledge::Binding* binding = binding_of(cx, atom);
    return binding ? std::optional(refine(cx, binding->value)) : std::nullopt;
  });
}

Span reason_for(Context& cx, Size size) {
  const auto atom = size.is_unknown() ? std::nullopt : without_offset(size).atom();
  const Knowledge::Binding* binding = atom ? binding_of(cx, *atom) : nullptr;
  return binding ? binding->reason : Span();
}

Size fresh_extent(Context& cx, std::string name) {
  return cx.sizes.symbol(std::move(name), {.low = 0});
}

Condition question(Context& cx, const void* subject, const void* other, std::string text) {
  const auto [entry, is_new] =
      cx.knowledge.questions.try_emplace({subject, other, std::move(text)});
  if (is_new)
    entry->second = cx.conditions.flag();
  return entry->second;
}

Condition is_none(Context& cx, Value value) {
  if (const auto* choice = value.as<Choice>())
    return on_any_alternative(cx, *choice, is_none);
  auto* opaque = value.as<Unknown>();
  if (!opaque)
    return condition_of(value.as<None>() != nullptr);
  if (!opaque->is_none)
    opaque->is_none =
        opaque->answers ? exclusive_flag(cx, opaque->answers->equals) : cx.conditions.flag();
  return *opaque->is_none;
}

Condition test_for_none(Context& cx, Value value) {
  const Condition absent = is_none(cx, value);
  if (const auto* opaque = value.as<Unknown>(); opaque && opaque->is_free) {
    // Code that filters `None` out of all its operands does not invite it for each of them.
    if (opaque->is_optional)
      add_selector(cx, value, absent, "`None`", true);
    add_selector(cx, value, cx.conditions.negate(absent), "not `None`", opaque->is_optional);
  }
  return absent;
}

Condition is_true(Context& cx, Value value) {
  value = narrow(cx, value);
  if (const auto* choice = value.as<Choice>())
    return on_any_alternative(cx, *choice, is_true);
  if (const auto* flag = value.as<Bool>())
    return flag->holds;
  if (value.as<Unknown>())
    return is_unknown_true(cx, value);
  if (const auto* text = value.as<String>())
    return condition_of(!text->text.empty());
  if (const auto* number = value.as<Number>()) {
    if (number->real)
      return condition_of(*number->real != 0);
    if (!number->integer.is_unknown())
      return cx.conditions.negate(sizes_equal(cx, number->integer, 0));
  }
  const auto* held = value.as<Container>();
  if ((held && held->kind != ast::Collection::Generator) || value.as<Tuple>() ||
      value.as<ShapeOf>() || value.as<Range>())
    return is_true(cx, length_of(cx, value, value.origin));
  if (value.as<Number>() || value.as<Array>() || may_be_false(cx, value))
    return question(cx, value.data, nullptr, "bool");
  return condition_of(!value.as<None>());
}

Condition test_truth(Context& cx, Value value, std::string_view construct, Span span) {
  if (cx.dialect)
    cx.dialect->observe(cx, {Event::Kind::Concrete, construct, {value}, {}, span});
  return is_true(cx, value);
}

Condition equals_constant(Context& cx, Value opaque, const std::string& text) {
  Unknown& subject = *opaque.as<Unknown>();
  auto& equals = answers_of(cx, subject).equals;
  if (const auto known = equals.find(text); known != equals.end())
    return known->second;
  const Condition flag =
      cx.conditions.without(exclusive_flag(cx, equals), subject.is_none.value_or(Condition::False));
  equals.emplace(text, flag);
  add_selector(cx, opaque, flag, concat('`', text, '`'), false);
  return flag;
}

Size size_if_integer(Context& cx, Value value) {
  value = narrow(cx, value);
  if (auto* number = value.as<Number>()) {
    if (number->integer.is_unknown() && !number->dtype.is_inexact())
      number->integer = cx.sizes.symbol("?");
    return number->integer;
  }
  if (auto* opaque = value.as<Unknown>()) {
    if (!opaque->number)
      opaque->number = cx.sizes.symbol(std::string(opaque->name.empty() ? "?" : opaque->name));
    return *opaque->number;
  }
  const auto* flag = value.as<Bool>();
  const Truth truth = flag ? decide(cx, flag->holds) : Truth::Maybe;
  return truth == Truth::Maybe ? Size::unknown() : Size(truth == Truth::Yes ? 1 : 0);
}

Size as_size(Context& cx, Value value) {
  value = narrow(cx, value);
  mark_scalar(cx, value);
  if (auto* opaque = value.as<Unknown>())
    opaque->is_integer = with_this_path(cx, opaque->is_integer);
  return refine(cx, size_if_integer(cx, value));
}

std::optional<std::int64_t> as_constant(Context& cx, Value value) {
  value = narrow(cx, value);
  if (const auto* opaque = value.as<Unknown>(); opaque && !opaque->number)
    return std::nullopt;
  return refine(cx, size_if_integer(cx, value)).constant();
}

std::optional<bool> as_flag(Context& cx, Value value, bool otherwise) {
  if (!value)
    return otherwise;
  const Truth truth = decide(cx, is_true(cx, value));
  return truth == Truth::Maybe ? std::nullopt : std::optional(truth == Truth::Yes);
}

bool is_integer(Context& cx, Value value) {
  value = narrow(cx, value);
  if (const auto* opaque = value.as<Unknown>())
    return decide(cx, opaque->is_integer) == Truth::Yes;
  return value.as<Bool>() || (value.as<Number>() && value.as<Number>()->dtype.is_integer());
}

void mark_scalar(Context& cx, Value value) {
  auto* opaque = value.as<Unknown>();
  if (!opaque || decide(cx, opaque->is_scalar) == Truth::Yes || !step(cx))
    return;
  opaque->is_scalar = with_this_path(cx, opaque->is_scalar);
  for (const Value operand : opaque->operands)
    mark_scalar(cx, operand);
}

bool is_scalar(Context& cx, Value value) { return is_scalar_within(cx, narrow(cx, value), 4); }

} // namespace kernlint::python
