#include "analyzer/driver/configuration/selection.h"

#include "analyzer/support/spelling.h"
#include "rules/all.h"

namespace kernlint::driver {
namespace {

/// The names that cover a rule, from the widest to the narrowest. The group may be empty.
std::array<std::string_view, 4> names_of(const rules::Rule& rule) {
  return {"ALL", rule.group, rule.framework(), rule.name};
}

/// 0 if `name` does not cover the rule; else the higher, the fewer rules it covers.
int specificity(std::string_view name, const rules::Rule& rule) {
  const auto names = names_of(rule);
  const auto match = std::ranges::find(names, name) - names.begin();
  return name.empty() || match == std::ssize(names) ? 0 : static_cast<int>(match) + 1;
}

/// A framework's name turns the rules of a group off, but not on.
bool can_turn_on(std::string_view name, const rules::Rule& rule) {
  return rule.group.empty() || name != rule.framework();
}

int best_specificity(const auto& names, const rules::Rule& rule, bool turns_on = true) {
  int best = 0;
  for (const std::string& name : names)
    best = std::max(best, turns_on && !can_turn_on(name, rule) ? 0 : specificity(name, rule));
  return best;
}

} // namespace

std::optional<bool> Selection::enables(const rules::Rule& rule) const {
  const int on =
      std::max({select ? best_specificity(*select, rule) : 0, best_specificity(extend_select, rule),
                best_specificity(llvm::make_first_range(severities), rule)});
  const int off = best_specificity(ignore, rule, /*turns_on=*/false);
  return on == 0 && off == 0 && !select ? std::nullopt : std::optional(on > off);
}

std::optional<Severity> Selection::severity_of(const rules::Rule& rule) const {
  const auto names = names_of(rule);
  for (const std::string_view name : llvm::reverse(names)) {
    if (const auto entry = severities.find(std::string(name));
        entry != severities.end() && can_turn_on(name, rule))
      return entry->second;
  }
  return std::nullopt;
}

bool covers(std::string_view name, const rules::Rule& rule) { return specificity(name, rule) > 0; }

std::optional<Failure> check_rule_name(std::string_view name) {
  std::vector<std::string_view> names{"ALL", rules::hazards, rules::performance};
  for (const rules::Rule* rule : rules::all_rules())
    names.insert(names.end(), {rule->name, rule->framework()});
  if (std::ranges::count(names, name) > 0)
    return std::nullopt;
  return Failure{concat("there is no rule `", name, "`; ",
                        did_you_mean(name, names, "`kernlint rule` lists them"))};
}

} // namespace kernlint::driver
