#pragma once

#include "rules/rule.h"

#include <span>

namespace kernlint::rules {

/// Of two findings with one cause, that of the earlier rule is shown.
std::span<const Rule* const> all_rules();
const Rule* find_rule(std::string_view name);

} // namespace kernlint::rules
