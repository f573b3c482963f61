#pragma once

#include "analyzer/cpp/tree/protocol.h"

namespace kernlint::cpp {

/// Where the models and the other files of the request's own seem to lie.
inline constexpr std::string_view virtual_folder = "/kernlint-model";
/// The function in which `Request::instantiations` are named, one to a line.
inline constexpr std::string_view instantiator_name = "kernlint_instantiate";

/// Holds one file for each step of a preamble, and one more for what follows them.
inline constexpr std::string_view steps_folder = "/kernlint-model/steps/";

/// Returns in each process that a batch forks into, with the answers that it has. `program` is
/// `argv[0]`.
std::vector<Answer> parse(const Batch& batch, const char* program);

} // namespace kernlint::cpp
