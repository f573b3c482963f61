#pragma once

#include "analyzer/support/result.h"

#include <optional>
#include <string_view>

namespace kernlint {

/// A cache's files may be lost. The user's must be on disk when the write returns.
enum class Durability : std::uint8_t { MayBeLost, OnDisk };

/// The names of files that are still being written start with this.
inline constexpr std::string_view temporary_prefix = ".kernlint-";

/// If the write fails, the old contents stay. A symbolic link stays one.
///
/// The file is replaced in one step, by a copy with the same permissions, owner and extended
/// attributes. If no such copy can be made, or if the file has other hard links, one that must be
/// `OnDisk` is overwritten in place.
std::optional<Failure> write_file(const std::string& path, std::string_view contents,
                                  Durability durability = Durability::OnDisk);

} // namespace kernlint
