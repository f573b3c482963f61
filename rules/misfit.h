// An array library's refusal of some shapes as a finding, for any framework.
#pragma once

#include "analyzer/python/evaluator/arrays/misfit.h"
#include "rules/rule.h"

namespace kernlint::rules {

Finding describe(const python::Misfit& misfit);

} // namespace kernlint::rules
