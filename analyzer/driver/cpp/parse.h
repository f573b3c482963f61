// Parsing one file, and again if that shows how to do better.
#pragma once

#include "analyzer/driver/cpp/plan.h"

namespace kernlint::driver {

Result<cpp::Tree> parse(const CppPlan& plan, cpp::Request request, const Request& run);
/// Whether it defines some name twice.
bool has_clash(const cpp::Tree& tree);

} // namespace kernlint::driver
