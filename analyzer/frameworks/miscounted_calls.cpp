#include "analyzer/frameworks/miscounted_calls.h"

#include "analyzer/cpp/evaluator/evaluate.h"

#include <llvm/ADT/STLExtras.h>

namespace kernlint {
namespace {

bool is_in_device_code(const cpp::Unit& unit, cpp::Range call) {
  return llvm::any_of(unit.functions, [&](const cpp::Function& function) {
    return !function.is_borrowed && function.extent.contains(call) &&
           (find_mark(function.marks, "device") || find_mark(function.marks, "global"));
  });
}

/// Whether the user's real build may have an overload that Clang did not try.
bool may_have_other_overload(const cpp::Unit& unit, const cpp::Miscount& miscount) {
  const std::string_view name = cpp::short_name(miscount.name);
  const auto is_rival = [&](const cpp::Function& function) {
    return cpp::short_name(function.name) == name &&
           (function.name != miscount.name || function.is_damaged ||
            find_mark(function.marks, "global"));
  };
  const auto names_it = [&](const cpp::Unparsed& code) {
    return code.names.contains(name) || code.has_include;
  };
  return !llvm::all_of(unit.includes, std::mem_fn(&cpp::Include::is_found)) ||
         llvm::any_of(unit.functions, is_rival) || llvm::any_of(unit.unparsed, names_it);
}

} // namespace

void record_miscounted_calls(cpp::Context& cx) {
  const cpp::Unit& unit = cx.unit;
  const std::string_view framework =
      llvm::is_contained(unit.frameworks, "kokkos") ? "kokkos" : "cuda";
  run_root(cx, {}, cpp::Side::Unknown, [&] {
    for (const cpp::Miscount& miscount : unit.miscounts) {
      const bool is_standard = !miscount.declaration;
      if (is_in_device_code(unit, miscount.call) &&
          (is_standard || !may_have_other_overload(unit, miscount)))
        record(cx, MiscountedCall{framework, unit.span(miscount.call),
                                  std::string(cpp::short_name(miscount.name)), miscount.given,
                                  miscount.taken, unit.span(miscount.declaration)});
    }
  });
}

} // namespace kernlint
