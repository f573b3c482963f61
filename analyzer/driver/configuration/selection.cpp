#include "analyzer/driver/configuration/selection.h"

#include "analyzer/support/spelling.h"
#include "rules/all.h"

namespace kernlint::driver {
namespace {

/// 0 if `name` does not cover the rule; else the higher, the fewer rules it covers.
int specificity(std::string_view name, const rules::Rule& rule) {
  const std::array<std::string_view, 3> names{"ALL", rule.framework(), rule.name};
  const auto match = std::ranges::find(names, name) - names.begin();
  return match == std::ssize(names) ? 0 : static_cast<int>(match) + 1;
}

int best_specificity(const auto& names, const rules::Rule& rule) {
  int best = 0;
  for (const std::string& name : names)
    best = std::max(best, specificity(name, rule));
  return best;
}

} // namespace

std::optional<bool> Selection::enables(const rules::Rule& rule) const {
  const int on =
      std::max({select ? best_specificity(*select, rule) : 0, best_specificity(extend_select, rule),
                best_specificity(llvm::make_first_range(severities), rule)});
  const int off = best_specificity(ignore, rule);
  return on == 0 && off == 0 && !select ? std::nullopt : std::optional(on > off);
}

std::optional<Severity> Selection::severity_of(const rules::Rule& rule) const {
  for (const std::string_view name : {rule.name, rule.framework(), std::string_view("ALL")}) {
    if (const auto entry = severities.find(std::string(name)); entry != severities.end())
      return entry->second;
  }
  return std::nullopt;
}

bool covers(std::string_view name, const rules::Rule& rule) { return specificity(name, rule) > 0; }

std::optional<Failure> check_rule_name(std::string_view name) {
  std::vector<std::string_view> names{"ALL"};
  for (const rules::Rule* rule : rules::all_rules())
    names.insert(names.end(), {rule->name, rule->framework()});
  if (std::ranges::count(names, name) > 0)
    return std::nullopt;
  return Failure{concat("there is no rule `", name, "`; ",
                        did_you_mean(name, names, "`kernlint rule` lists them"))};
}

} // namespace kernlint::driver
