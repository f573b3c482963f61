#pragma once

#include "analyzer/source/result.h"

#include <optional>
#include <string_view>

namespace kernlint {

enum class Durability : std::uint8_t { MayBeLost, OnDisk };

/// A reader sees the old contents or the new, never a part. A symbolic link stays one, and its
/// target keeps its permissions and its owner.
std::optional<Failure> write_file(const std::string& path, std::string_view contents,
                                  Durability durability = Durability::OnDisk);

} // namespace kernlint
