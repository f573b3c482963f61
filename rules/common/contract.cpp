#include "rules/common/contract.h"

#include "analyzer/analyses/contract/requirements.h"

#include <llvm/ADT/STLExtras.h>

namespace kernlint::rules {
namespace {

using Need = analyses::Requirement::Kind;

std::string amount(Size size) { return size.constant() ? to_string(size) : spelled(size); }

/// Empty if a size in it has no name.
std::string sentence_for(const analyses::Requirement& requirement) {
  const std::string buffer = concat('`', requirement.buffer, '`');
  const std::string size = amount(requirement.size);
  const std::string limit = amount(requirement.limit);
  if (size.empty() || limit.empty() || requirement.buffer == "?")
    return {};
  switch (requirement.kind) {
  case Need::Contiguous: return buffer + " is contiguous";
  case Need::ContiguousInLastAxis: return buffer + " is contiguous in its last axis";
  case Need::StartsAtZero: return buffer + " starts at zero";
  case Need::Initialised: return buffer + " is initialised";
  case Need::FitsInt32: return "each buffer spans fewer than 2^31 elements";
  case Need::Holds: return concat(buffer, " has at least ", size, " elements");
  case Need::Multiple: return concat(size, " is a multiple of ", limit);
  case Need::AtMost: break;
  }
  return requirement.size.constant() ? concat(limit, " is at least ", size)
                                     : concat(size, " is at most ", limit);
}

} // namespace

std::vector<std::string> describe_contract(analyses::KernelAnalysis& analysis) {
  std::vector<std::string> sentences;
  for (const analyses::Requirement& requirement : analysis.results<analyses::find_requirements>()) {
    if (std::string one = sentence_for(requirement);
        !one.empty() && !llvm::is_contained(sentences, one))
      sentences.push_back(std::move(one));
  }
  return sentences;
}

} // namespace kernlint::rules
