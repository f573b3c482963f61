#include "analyzer/frameworks/triton/lowering/signature.h"

#include "analyzer/domain/interval.h"
#include "analyzer/models/torch/torch.h"
#include "analyzer/python/evaluator/names.h"

#include <llvm/ADT/STLExtras.h>

namespace kernlint::triton {
namespace {

/// Smaller numbers are often flags, axes and counts, which change what the kernel does.
constexpr std::int64_t least_size = 16;

bool is_specialized(Context& cx, const Kernel& kernel, const ast::Parameter& parameter) {
  const Call& options = kernel.jit().options;
  const auto exempt = names_in(cx, options.keyword("do_not_specialize"));
  return !parameter.annotation && exempt && !options.is_open() &&
         std::ranges::count(*exempt, parameter.name, &Keyword::name) == 0;
}

class Collector {
public:
  Collector(Context& cx, const Launch& launch) : cx_(cx), launch_(launch) {}

  void add(std::size_t position, const ast::Parameter& parameter, Value given) {
    const auto any = [&] { return unknown(cx_, parameter.span, std::string(parameter.name)); };
    if (is_constexpr(cx_, parameter.annotation)) {
      arguments.push_back(
          {position, Condition::True, narrow(cx_, given && !is_array(given) ? given : any())});
    } else if (const auto* choice = given.as<Choice>()) {
      for (const auto& [when, one] : choice->alternatives)
        add_run_time({position, when}, parameter, one, false);
    } else {
      add_run_time({position}, parameter, given ? given : any(), true);
    }
    // With no launch, a caller may pass a tile or a constexpr.
    if (Tile& type = arguments.back().type; !launch_.span && !arguments.back().constant) {
      type.shape = nullptr;
      type.is_run_time = false;
      type.constant = arguments.back().value;
    }
  }

  Arguments arguments;

private:
  void add_run_time(Argument argument, const ast::Parameter& parameter, Value given, bool is_only) {
    Tile& type = argument.type;
    type = {.shape = &scalar_shape,
            .is_run_time = true,
            .source = parameter.span,
            .is_parameter = true};
    argument.passed = {parameter.name, given};
    const auto* number = given.as<Number>();
    const bool is_wide = parameter.annotation && !is_array(given) && !given.as<None>() &&
                         member_name(cx_, *parameter.annotation) == "int64";
    if (given.as<Bool>() || (number && number->backend == Backend::Python) ||
        (is_wide && given.as<Unknown>()) || is_integer(cx_, given)) {
      const Tile plain =
          type_of_constant(cx_, given.as<Unknown>() ? integer(cx_, as_size(cx_, given)) : given);
      argument.value = plain.constant;
      // Triton makes an integer that is 1 a constexpr.
      argument.passed.is_specialized = is_specialized(cx_, launch_.kernel, parameter);
      type.is_run_time = plain.constant != 1 || !is_only || !argument.passed.is_specialized;
      type.constant = type.is_run_time ? Size::unknown() : 1;
      // Any other annotation may give any width.
      type.dtype = is_wide                                     ? dtypes::int64
                   : parameter.annotation || !type.is_run_time ? DType()
                                                               : plain.dtype.strong();
    } else if (given.as<Unknown>() || given.as<Array>() || number) {
      type.is_pointer = is_array(given);
      type.dtype = torch::dtype_of(cx_, given);
      argument.value = type.is_pointer ? 0 : refine(cx_, size_if_integer(cx_, given));
      const auto twin = std::ranges::find(
          arguments, given.data, [](const Argument& one) { return one.passed.value.data; });
      argument.owns_buffer = twin == arguments.end();
      type.buffer = argument.owns_buffer ? ir::BufferId{++buffers_} : twin->type.buffer;
    } else if (given.as<Tuple>()) {
      type = {};
    } else {
      argument.constant = given;
    }
    if (given.as<Unknown>())
      argument.passed.is_none = is_none(cx_, given);
    arguments.push_back(argument);
  }

  Context& cx_;
  const Launch& launch_;
  std::uint32_t buffers_ = 0;
};

/// Writes the key. With `makes_symbols`, each method also gives what stands for its argument.
class Generalizer {
public:
  Generalizer(Context& cx, const std::set<std::size_t>& fixed, bool makes_symbols)
      : cx_(cx), fixed_(fixed), makes_symbols_(makes_symbols) {}

  Argument visit(Argument argument) {
    const bool is_alternative = std::exchange(position_, argument.position) == argument.position;
    write(position_);
    argument.when = alternative(argument.when, is_alternative);
    if (argument.constant) {
      argument.constant = constant(argument.constant);
      return argument;
    }
    const Tile& type = argument.type;
    write(type.buffer, type.is_pointer, type.is_run_time, type.is_parameter);
    write_dtype(type.dtype);
    argument.passed = {argument.passed.parameter,
                       {},
                       flag(argument.passed.is_none),
                       argument.passed.is_specialized};
    return argument;
  }

  Signature signature;
  bool is_possible = true;

private:
  void write(auto... fields) { (append(static_cast<std::uint64_t>(fields)), ...); }
  void append(std::uint64_t field) {
    signature.key.append(reinterpret_cast<const char*>(&field), sizeof field);
  }
  void write_text(std::string_view text) {
    write(text.size());
    signature.key += text;
  }

  void write_dtype(DType dtype) {
    write(dtype.kind, dtype.bits, dtype.weak);
    if (dtype.kind == DType::Kind::Symbol)
      write(dtypes_.try_emplace(dtype.symbol, dtypes_.size()).first->second);
  }

  /// Conditions that are equal or opposite stay so. Any others become independent.
  Condition flag(Condition condition) {
    const Truth truth = decide(cx_, condition);
    write(truth);
    if (truth != Truth::Maybe)
      return condition_of(truth == Truth::Yes);
    const Condition here = cx_.conditions.simplify(condition, cx_.path);
    const Condition opposite = cx_.conditions.negate(here);
    const auto [entry, is_new] =
        flags_.try_emplace(std::min(here, opposite), flags_.size(), here, Condition::True);
    auto& [number, first, own] = entry->second;
    if (is_new && makes_symbols_)
      own = cx_.conditions.flag();
    write(number, here == first);
    return here == first ? own : cx_.conditions.negate(own);
  }

  /// The alternatives of one value must not overlap.
  Condition alternative(Condition when, bool has_earlier) {
    const Condition taken = has_earlier ? taken_ : Condition::False;
    const Condition own = cx_.conditions.without(flag(when), taken);
    taken_ = cx_.conditions.either(taken, own);
    return makes_symbols_ ? own : when;
  }

  Value number(Value value) {
    const Size size = refine(cx_, size_if_integer(cx_, value));
    const auto given = size.constant();
    if (given && (*given < least_size || *given > INT32_MAX || fixed_.contains(position_))) {
      write('c', *given);
      return makes_symbols_ ? integer(cx_, size, value.origin) : value;
    }
    const Interval range = range_of(size);
    const Bound low = given                   ? least_size
                      : is_at_least(range, 1) ? 1
                      : is_at_least(range, 0) ? Bound(0)
                                              : Bound();
    write('s', low.value_or(-1));
    const Size own = makes_symbols_ ? cx_.sizes.symbol("?", {low}) : size;
    signature.sizes.emplace_back(own, position_);
    return makes_symbols_ ? integer(cx_, own, value.origin) : value;
  }

  Value unknown_constant(Value value) {
    const bool is_number = is_scalar(cx_, value) || is_computed(value);
    const Truth truth = decide(cx_, is_true(cx_, value));
    const bool is_something = decide(cx_, is_none(cx_, value)) == Truth::No;
    write('u', is_number, truth, is_something);
    const Value own = !makes_symbols_ ? value
                      : is_something  ? something(cx_, value.origin)
                                      : unknown(cx_, value.origin);
    if (makes_symbols_ && is_number)
      mark_scalar(cx_, own);
    if (makes_symbols_ && truth != Truth::Maybe)
      signature.known = truth == Truth::Yes
                            ? cx_.conditions.both(signature.known, is_true(cx_, own))
                            : cx_.conditions.without(signature.known, is_true(cx_, own));
    keep_comparisons(value, own);
    signature.sizes.emplace_back(size_if_integer(cx_, own), position_);
    return own;
  }

  /// What the host has learned from a test such as `mode == "none"` holds in the kernel too.
  void keep_comparisons(Value value, Value own) {
    const auto* open = value.as<Unknown>();
    if (!open || !open->answers)
      return;
    for (const auto& [text, holds] : open->answers->equals) {
      const Truth is_equal = decide(cx_, holds);
      if (is_equal == Truth::Maybe)
        continue;
      write('e', is_equal);
      write_text(text);
      if (!makes_symbols_)
        continue;
      const Condition same = equals_constant(cx_, own, text);
      signature.known = is_equal == Truth::Yes ? cx_.conditions.both(signature.known, same)
                                               : cx_.conditions.without(signature.known, same);
    }
  }

  Value constant(Value value) {
    write(value.data->kind);
    if (const auto* truth = value.as<Bool>()) {
      const Condition own = flag(truth->holds);
      return makes_symbols_ ? boolean(cx_, own, value.origin) : value;
    }
    if (is_integer(cx_, value))
      return number(value);
    if (const auto* choice = value.as<Choice>()) {
      std::vector<Alternative> all = choice->alternatives;
      for (Alternative& one : all)
        one = {alternative(one.when, &one != all.data()), constant(one.value)};
      return makes_symbols_ ? choose(cx_, all) : value;
    }
    if (const auto* items = value.as<Tuple>(); items && !items->is_open && !items->type) {
      Values own = items->items;
      write(own.size());
      std::ranges::transform(own, own.begin(),
                             [&](Value item) { return constant(narrow(cx_, item)); });
      return makes_symbols_ ? tuple(cx_, std::move(own), value.origin) : value;
    }
    if (!external_name(value).empty())
      write_text(external_name(value));
    else if (value.as<Unknown>())
      return unknown_constant(value);
    else if (const auto* real = value.as<Number>(); real && real->backend == Backend::Python)
      write(real->real.has_value(), std::bit_cast<std::uint64_t>(real->real.value_or(0)));
    else if (const auto* text = value.as<String>())
      write_text(text->text);
    else if (const auto* type = value.as<ScalarType>())
      write_dtype(type->dtype);
    else
      is_possible &= value.as<None>() != nullptr;
    return value;
  }

  Context& cx_;
  const std::set<std::size_t>& fixed_;
  bool makes_symbols_;
  std::size_t position_ = SIZE_MAX;
  Condition taken_ = Condition::False;
  /// By a condition or its opposite: its number, which of the two was met first, and its new flag.
  std::map<Condition, std::tuple<std::size_t, Condition, Condition>> flags_;
  std::map<std::uint32_t, std::size_t> dtypes_;
};

} // namespace

Arguments arguments_of(Context& cx, const Launch& launch) {
  Collector collector(cx, launch);
  for (const auto& [position, parameter] :
       llvm::enumerate(launch.kernel.function().syntax->parameters))
    collector.add(position, parameter, launch.span ? launch.arguments[position] : Value());
  return std::move(collector.arguments);
}

std::optional<Signature> signature_of(Context& cx, const Arguments& arguments,
                                      const std::set<std::size_t>& fixed) {
  Generalizer generalizer(cx, fixed, false);
  for (const Argument& argument : arguments)
    generalizer.visit(argument);
  return generalizer.is_possible ? std::optional(std::move(generalizer.signature)) : std::nullopt;
}

Signature generalize(Context& cx, Arguments& arguments, const std::set<std::size_t>& fixed) {
  Generalizer generalizer(cx, fixed, true);
  for (Argument& argument : arguments)
    argument = generalizer.visit(argument);
  return std::move(generalizer.signature);
}

} // namespace kernlint::triton
