#include "rules/common/overflow.h"

#include "analyzer/analyses/symbolic/formula.h"

namespace kernlint::rules {

void report_overflows(const Vocabulary& words, std::string_view help,
                      analyses::KernelAnalysis& analysis, Findings& findings) {
  for (const analyses::Overflow& overflow : analysis.results<analyses::find_overflows>()) {
    findings.push_back(
        {.message =
             concat(with(words, overflow.sizing), "this offset reaches ", overflow.value, " in ",
                    who(words, overflow.access.by), ", which overflows ", to_string(overflow.type)),
         .primary = {overflow.operation, "computed in 32 bits"},
         .labels = {{overflow.access.span, "used as an index here"}, launch_label(overflow.sizing)},
         .help = std::string(help)});
  }
}

const analyses::NarrowOffset* first_narrow_offset(analyses::KernelAnalysis& analysis) {
  const auto& offsets = analysis.results<analyses::find_narrow_offsets>();
  const auto first = std::ranges::min_element(offsets, {}, [](const auto& one) {
    return std::pair(one.overflow.has_value(), one.is_scalar);
  });
  return first == offsets.end() || first->overflow ? nullptr : &*first;
}

Finding describe(const analyses::NarrowOffset& offset, const ir::Kernel& kernel,
                 std::string_view help) {
  // Only a product of sizes tells a reader more than the name of the buffer does.
  const std::span<const Summand> terms = offset.reach.terms();
  const bool is_product = terms.size() == 1 && analyses::symbols_of(offset.reach) ==
                                                   analyses::Symbols(terms.front().first.begin(),
                                                                     terms.front().first.end());
  const std::string reach = is_product ? spelled(offset.reach) : "";
  return {.message = concat("this offset is computed in 32 bits, so it wraps once ",
                            reach.empty() ? concat('`', offset.buffer, "` spans 2^31 elements")
                                          : reach + " passes 2^31"),
          .primary = {offset.product, "computed in 32 bits"},
          .labels = {{offset.access, "used here"},
                     {offset.wide_sibling, "this offset is computed in 64 bits"}},
          .help = std::string(help),
          .topic = topic_of(kernel)};
}

} // namespace kernlint::rules
