// Changes to C++ text before Clang reads it. Every byte keeps its offset.
#pragma once

#include <map>
#include <string>
#include <vector>

namespace kernlint::driver {

/// Some editors format a launch as `k << <1, 32 >> > (x)`, which nvcc takes.
void join_chevrons(std::string& text);

/// Replaces the callee of each call of an alias by a macro for its target, and adds that macro's
/// `-D` to `flags`. So the alias needs no declaration in sight.
void apply_aliases(std::string& text, const std::map<std::string, std::string>& aliases,
                   std::vector<std::string>& flags);

} // namespace kernlint::driver
