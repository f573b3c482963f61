// The configs of an autotuner. There may be hundreds, so only those that differ in more than their
// options are run, up to a limit.
#include "analyzer/frameworks/triton/triton.h"
#include "analyzer/python/evaluator/evaluate.h"
#include "analyzer/python/evaluator/values/containers.h"
#include "analyzer/python/evaluator/values/knowledge.h"
#include "analyzer/python/evaluator/values/paths.h"
#include "analyzer/python/syntax/walk.h"

#include <llvm/ADT/Hashing.h>

#include <bit>

namespace kernlint::triton {
namespace {

constexpr std::size_t max_chosen = 16;

/// Whichever path they are on: a list that depends on the device is meant for each device.
void for_each_possibility(Value value, llvm::function_ref<void(Value)> use) {
  if (const auto* held = value.as<Container>())
    return for_each_possibility(held->contents.value, use);
  const auto* choice = value.as<Choice>();
  if (!choice)
    return use(value);
  for (const Alternative& alternative : choice->alternatives)
    for_each_possibility(alternative.value, use);
}

void add_config(Context& cx, const Record& record, Span span, std::vector<Config>& configs) {
  for_each_possibility(record["kwargs"], [&](Value contents) {
    const auto* mapping = contents.as<Mapping>();
    if (!mapping || mapping->is_open || !std::ranges::all_of(mapping->entries, [](auto& entry) {
          return entry.first.template as<String>();
        }))
      return;
    Config& config =
        configs.emplace_back(Config{.span = span, .stages = stages_of(cx, record["num_stages"])});
    for (const auto& [key, value] : mapping->entries)
      config.keywords.push_back({key.as<String>()->text, value, key.origin});
    if (record["num_warps"])
      config.keywords.push_back({"num_warps", record["num_warps"], record["num_warps"].origin});
  });
}

using Trait = std::tuple<std::string_view, std::string_view, std::int64_t>;

/// What a rule may turn on: each key, each small value, a value that is no power of two, each order
/// of two values, and the values as a whole.
std::set<Trait> traits_of(Context& cx, const Config& config) {
  constexpr std::int64_t largest_small = 8;
  std::set<Trait> traits;
  llvm::hash_code whole = 0;
  for (const Keyword& one : config.keywords) {
    const std::int64_t value = as_constant(cx, one.value).value_or(0);
    const bool is_power_of_two = std::has_single_bit(static_cast<std::uint64_t>(value));
    const bool is_option = one.name.starts_with("num_");
    whole = is_option ? whole
                      : llvm::hash_combine(whole, llvm::StringRef(one.name),
                                           hash_of_constant(cx, one.value));
    traits.emplace(one.name, "",
                   !is_power_of_two                       ? -1
                   : value <= largest_small && !is_option ? value
                                                          : 0);
    for (const Keyword& other : config.keywords) {
      if (one.name < other.name && !is_option && !other.name.starts_with("num_"))
        traits.emplace(one.name, other.name, as_constant(cx, other.value) == value);
    }
  }
  traits.emplace("", "", static_cast<std::int64_t>(whole >> 1U));
  return traits;
}

/// Takes the first and the last, which are often the smallest and the largest. Then it greedily
/// adds the config with the most traits that those so far lack.
std::vector<Config> choose_among(Context& cx, const std::vector<Config>& all) {
  std::vector<std::set<Trait>> traits;
  traits.reserve(all.size());
  for (const Config& config : all)
    traits.push_back(traits_of(cx, config));
  std::vector<Config> chosen;
  const auto take = [&](std::size_t position) {
    chosen.push_back(all[position]);
    for (const Trait& trait : std::set(traits[position]))
      std::ranges::for_each(traits, [&](std::set<Trait>& own) { own.erase(trait); });
  };
  const auto same = [&](const Keyword& a, const Keyword& b) {
    return a.name.starts_with("num_") || as_constant(cx, a.value) == as_constant(cx, b.value);
  };
  take(0);
  if (!std::ranges::equal(all.front().keywords, all.back().keywords, same))
    take(all.size() - 1);
  for (;;) {
    const auto best = std::ranges::max_element(traits, {}, [](const std::set<Trait>& own) {
      return std::pair(std::ranges::count(own, -1, [](auto& one) { return std::get<2>(one); }),
                       own.size());
    });
    if (best->empty() || exceeds(chosen.size() >= max_chosen, Budget::Variants))
      break;
    take(static_cast<std::size_t>(best - traits.begin()));
  }
  return chosen;
}

/// Any config may be pruned, so only the values that all have are known.
Config common_part(Context& cx, const std::vector<Config>& all) {
  Config common = all.front();
  common.stages = 0;
  for (const Config& config : all) {
    for (const Keyword& keyword : config.keywords) {
      const auto own = std::ranges::find(common.keywords, keyword.name, &Keyword::name);
      if (own == common.keywords.end())
        common.keywords.push_back({keyword.name, unknown(cx, keyword.span), keyword.span});
      else if (decide(cx, are_equal(cx, own->value, keyword.value, {})) != Truth::Yes)
        own->value = unknown(cx, keyword.span, std::string(keyword.name));
    }
  }
  return common;
}

} // namespace

std::int64_t stages_of(Context& cx, Value option) {
  // The default is 2 on AMD's back end and in old releases. Assuming the smallest default keeps
  // the estimate of shared memory a lower bound.
  constexpr std::int64_t least_default = 2;
  constexpr std::int64_t max_stages = 1000;
  const std::int64_t stages = option ? as_constant(cx, option).value_or(0) : least_default;
  return stages < max_stages ? stages : 0;
}

Tuning tuning_of(Context& cx, const Kernel& tuner) {
  const Call& options = tuner.options;
  std::vector<Config> all;
  std::size_t longest = 0;
  bool has_hook =
      !is_absent(options.keyword("pre_hook")) || !is_absent(options.keyword("post_hook"));
  for_each_possibility(options.keyword("configs"), [&](Value contents) {
    const auto* items = contents.as<Tuple>();
    if (!items)
      return;
    longest = std::max(longest, items->items.size());
    for (const Values& part : {items->items, items->later}) {
      for (const Value item : part) {
        for_each_possibility(item, [&](Value one) {
          const Record* record = record_of(one, config_record);
          has_hook |= !record || !is_absent((*record)["pre_hook"]);
          if (record)
            add_config(cx, *record, one.origin, all);
        });
      }
    }
  });
  if (all.empty())
    return {};
  const bool is_pruned = !is_absent(options.keyword("prune_configs_by"));
  return {is_pruned ? std::vector{common_part(cx, all)} : choose_among(cx, all),
          longest > 1 && !has_hook && !is_pruned, is_pruned,
          has_hook || is_pruned || options.is_open() ||
              !is_absent(options.keyword("reset_to_zero"))};
}

bool prunes_by_remainder(Context& cx, const Kernel& tuner) {
  const Value pruners = narrow(cx, tuner.options.keyword("prune_configs_by"));
  const auto* mapping =
      is_absent(pruners) ? nullptr : narrow(cx, entries_of(cx, pruners)).as<Mapping>();
  bool found = false;
  for (const auto& [key, pruner] : mapping ? mapping->entries : Mapping().entries) {
    ast::walk_all(pruner.as<Function>() ? pruner.as<Function>()->syntax->body : ast::Block(),
                  [&](const ast::Expr& expr) {
                    const auto* chain = expr.as<ast::Arithmetic>();
                    found |= chain && std::ranges::count(chain->steps, ast::BinaryOp::Modulo,
                                                         &ast::Arithmetic::Step::op) > 0;
                  });
  }
  return found;
}

} // namespace kernlint::triton
