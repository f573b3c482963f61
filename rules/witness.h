// The engine's faults as findings, in the words of each framework. A rule chooses the faults that
// are its own, and adds the repair.
#pragma once

#include "analyzer/analyses/faults.h"
#include "rules/rule.h"

namespace kernlint::rules {

/// "with `n = 1001` and 4 blocks of 256, ", or nothing if there is nothing to say.
std::string with(const analyses::Setting& setting);
/// "thread 5 of block 3", "iteration (0, 1)".
std::string who(const analyses::Setting& setting, const analyses::Instance& instance);
/// "writes `out[1000]`".
std::string does(const analyses::Setting& setting, const analyses::Visit& visit);

/// Whether a race is proved, or else rests on a loaded index.
bool is_certain(const analyses::Race& race);
/// Whether a fault shows at all sizes, or else at those that the grid is rounded up for.
bool is_meant(const analyses::Setting& setting);

Finding describe(const analyses::Race& race, std::string help);
Finding describe(const analyses::Overrun& overrun, std::string help);
Finding describe(const analyses::Overshoot& overshoot);
Finding describe(const analyses::Divergence& divergence);

} // namespace kernlint::rules
