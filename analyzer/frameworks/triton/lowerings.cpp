#include "analyzer/frameworks/triton/lowerings.h"

#include <llvm/Support/SaveAndRestore.h>

namespace kernlint::triton {
namespace {

struct Shared {
  std::shared_ptr<const Lowered> lowered;
  /// Those that stand for `Signature::sizes`.
  std::vector<AtomId> symbols;
};

struct OfKernel {
  /// The positions of the parameters whose numbers it has been seen to need.
  std::set<std::size_t> fixed;
  std::unordered_map<std::string, Shared> by_signature;
};

struct Lowerings : std::unordered_map<const ast::Function*, OfKernel> {};

Shared lower_for_any(Context& cx, const Launch& launch, Arguments arguments,
                     const std::set<std::size_t>& fixed) {
  const Signature general = generalize(cx, arguments, fixed);
  const llvm::SaveAndRestore<Control> control(cx);
  cx.path = cx.live = general.known;
  cx.presumed = Condition::True;
  cx.muted = true;
  Shared shared{std::make_shared<const Lowered>(lower(cx, launch, arguments, Faults::Count))};
  for (const Size symbol : llvm::make_first_range(general.sizes))
    shared.symbols.push_back(symbol.atom().value_or(UINT32_MAX));
  return shared;
}

std::optional<Instantiation> share(Context& cx, const Launch& launch, const Arguments& arguments) {
  const Function& function = launch.kernel.function();
  // A kernel that is defined in a function has the variables of that call as further constexprs.
  if (!launch.span || function.closure->kind != Frame::Kind::Module)
    return std::nullopt;
  OfKernel& known = state_of<Lowerings>(cx)[function.syntax];
  const std::optional<Signature> signature = signature_of(cx, arguments, known.fixed);
  if (!signature)
    return std::nullopt;
  const auto found = known.by_signature.find(signature->key);
  const Shared shared = found != known.by_signature.end()
                            ? found->second
                            : lower_for_any(cx, launch, arguments, known.fixed);
  if (found == known.by_signature.end() && !cx.root->exhausted && !cx.conditions.exhausted())
    known.by_signature.emplace(signature->key, shared);

  Instantiation instance{shared.lowered};
  const std::size_t fixed_before = known.fixed.size();
  for (const auto& [symbol, given] : llvm::zip(shared.symbols, signature->sizes)) {
    if (given.first.constant() && shared.lowered->needed.contains(symbol))
      known.fixed.insert(given.second);
    if (symbol != UINT32_MAX)
      instance.sizes.emplace_back(symbol, given.first);
  }
  return known.fixed.size() > fixed_before ? share(cx, launch, arguments) : instance;
}

bool meets_requirements(Context& cx, const Instantiation& instance) {
  const auto bound = [&](Size size) {
    return substitute(size, [&](AtomId id) {
      const auto given = std::ranges::find(instance.sizes, id, &std::pair<AtomId, Size>::first);
      return given == instance.sizes.end() ? std::nullopt : std::optional(given->second);
    });
  };
  return std::ranges::none_of(instance.lowered->requirements, [&](const Requirement& one) {
    const Size left = bound(one.left);
    return Requirement{one.kind, one.kind == Requirement::Kind::Undecided ? refine(cx, left) : left,
                       bound(one.right)}
        .is_broken();
  });
}

} // namespace

Instantiation instantiate(Context& cx, const Launch& launch, const Arguments& arguments) {
  std::optional<Instantiation> instance = share(cx, launch, arguments);
  // Open flags and sizes multiply the alternatives of each value, so the launch's own may lose
  // less.
  if (!instance || instance->lowered->has_findings || instance->lowered->spent != Budget::None ||
      !meets_requirements(cx, *instance))
    instance = {std::make_shared<const Lowered>(lower(cx, launch, arguments, Faults::Record))};
  const std::vector<AtomId>& symbols = instance->lowered->arguments;
  auto symbol = symbols.begin();
  for (const Argument& argument : arguments) {
    if (!argument.constant)
      instance->sizes.emplace_back(*symbol++, argument.value);
  }
  return *instance;
}

} // namespace kernlint::triton
