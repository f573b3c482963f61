#include "cli/commands.h"
#include "rules/all.h"

#include <llvm/Support/Format.h>
#include <llvm/Support/raw_ostream.h>

#include <algorithm>

namespace kernlint::cli {
namespace {

void print_list(const std::vector<const rules::Rule*>& listed) {
  std::size_t width = 0;
  for (const rules::Rule* rule : listed)
    width = std::max(width, rule->name.size());
  for (const rules::Rule* rule : listed) {
    llvm::outs() << llvm::left_justify(rule->name, width) << "  "
                 << llvm::left_justify(to_string(rule->severity),
                                       to_string(Severity::Warning).size())
                 << "  " << rule->summary << '\n';
  }
}

} // namespace

Status explain_assumptions() {
  llvm::outs()
      << "# Assumptions\n\nEach of these guesses can drop a suspected fault. `kernlint check "
         "--show-assumptions` lists where\nthat happened.\n";
  for (const Assumption* assumption : all_assumptions())
    llvm::outs() << "\n## " << assumption->name << "\n\n"
                 << assumption->statement << "\n\n"
                 << assumption->reason << '\n';
  return Status::Clean;
}

Status explain_rule(const std::string& name, bool all) {
  const std::string wanted = name.empty() ? "ALL" : name;
  if (const auto failure = driver::check_rule_name(wanted))
    return fail(failure->reason);
  std::vector<const rules::Rule*> listed;
  std::ranges::copy_if(rules::all_rules(), std::back_inserter(listed),
                       [&](const rules::Rule* rule) { return driver::covers(wanted, *rule); });
  if (all || rules::find_rule(name))
    llvm::outs() << join(listed, "\n", [](const rules::Rule* rule) { return manual_page(*rule); });
  else
    print_list(listed);
  return Status::Clean;
}

} // namespace kernlint::cli
