#include "analyzer/driver/selection.h"

#include "rules/all.h"

#include <llvm/ADT/StringRef.h>

#include <algorithm>

namespace kernlint::driver {
namespace {

/// 0 if `name` does not cover the rule; else the higher, the fewer rules it covers.
int specificity(std::string_view name, const rules::Rule& rule) {
  const std::array<std::string_view, 3> names{"ALL", rule.framework(), rule.name};
  const auto* match = std::ranges::find(names, name);
  return match == names.end() ? 0 : static_cast<int>(match - names.begin()) + 1;
}

int best_specificity(const std::vector<std::string>& names, const rules::Rule& rule) {
  int best = 0;
  for (const std::string& name : names)
    best = std::max(best, specificity(name, rule));
  return best;
}

} // namespace

Result<std::vector<const rules::Rule*>> select_rules(const Selection& selection) {
  for (const auto* names : {&selection.select, &selection.extend_select, &selection.ignore}) {
    for (const std::string& name : *names) {
      if (std::ranges::none_of(rules::all_rules(),
                               [&](const auto* rule) { return specificity(name, *rule) > 0; }))
        return unknown_rule(name);
    }
  }
  std::vector<const rules::Rule*> selected;
  for (const rules::Rule* rule : rules::all_rules()) {
    const int on =
        std::max({selection.select.empty() ? 1 : 0, best_specificity(selection.select, *rule),
                  best_specificity(selection.extend_select, *rule)});
    if (on > best_specificity(selection.ignore, *rule))
      selected.push_back(rule);
  }
  return selected;
}

Failure unknown_rule(std::string_view name) {
  std::vector<std::string_view> names;
  for (const rules::Rule* rule : rules::all_rules())
    names.insert(names.end(), {rule->name, rule->framework()});
  const auto distance = [&](llvm::StringRef known) {
    return known.ends_with(concat('-', name)) ? 0 : known.edit_distance_insensitive(name);
  };
  const std::string_view nearest = std::ranges::min(names, {}, distance);
  const bool is_close = nearest != name && distance(nearest) <= name.size() / 3;
  return {
      concat("there is no rule `", name, "`; ",
             is_close ? concat("did you mean `", nearest, "`?") : "`kernlint rule` lists them")};
}

} // namespace kernlint::driver
