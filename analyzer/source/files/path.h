// Paths as text. All but `absolute_path`'s argument are absolute and normalised.
#pragma once

#include <string>
#include <string_view>

namespace kernlint {

std::string absolute_path(std::string_view path, std::string_view working_directory);
std::string join_path(std::string_view directory, std::string_view name);
/// The parent of `/` is `/`.
std::string parent_path(std::string_view path);
std::string_view file_name(std::string_view path);
/// With its dot, or empty.
std::string_view extension(std::string_view path);
/// Whether `path` is `directory` or lies below it.
bool is_within(std::string_view path, std::string_view directory);
/// With no leading `./`.
std::string relative_path(std::string_view path, std::string_view directory);

} // namespace kernlint
