// Code actions: a finding's fix, all safe fixes, and a suppression comment.
#pragma once

#include "editors/lsp/diagnostics.h"

namespace kernlint::lsp {

inline constexpr llvm::StringLiteral quick_fix = "quickfix";
inline constexpr llvm::StringLiteral fix_all = "source.fixAll.kernlint";

/// `only` lists the kinds that are wanted, or is empty.
json::Array code_actions(const View& view, const Location& place,
                         const std::vector<std::string>& only, RulePages& pages);

} // namespace kernlint::lsp
