#pragma once

#include "analyzer/cpp/tree/protocol.h"

namespace kernlint::cpp {

/// Where the models and the other files of the request's own seem to lie.
inline constexpr std::string_view virtual_folder = "/kernlint-model";
/// The function in which `Request::instantiations` are named, one to a line.
inline constexpr std::string_view instantiator_name = "kernlint_instantiate";

/// `program` is `argv[0]`.
Tree parse(const Request& request, const char* program);

} // namespace kernlint::cpp
