// What code is for: a kind of device, an architecture, or a fork of Triton.
#pragma once

#include "analyzer/python/names/project.h"

namespace kernlint {

/// Why `name` is no target, if it is none.
std::optional<Failure> check_target(std::string_view name);
bool is_tpu(std::string_view target);
bool may_be_nvidia(std::string_view target);
/// The bytes that one block can get after it opts in, if the architecture is known.
std::optional<std::int64_t> shared_memory_of(std::string_view target);
inline constexpr std::int64_t max_shared_memory = std::int64_t{227} << 10U;

/// A Triton with a back end, options, names and limits of its own.
struct Fork {
  std::string_view name;
  /// A file that imports one of these modules, or something below one, is for the fork.
  std::string_view modules;
  /// So is a project that cannot do without one of these packages.
  std::string_view packages;
  /// It differs from Triton only in what `tl.dot` takes.
  bool is_close = false;
};

struct FoundFork {
  const Fork* fork;
  /// Such as "by `requirements.txt`".
  std::string evidence;
  /// Only the name of a module suggests it: see `assumptions::module_named_for_fork`.
  bool is_guess = false;
};

/// By the targets if there are any, else by the file's imports or its package, else by the
/// requirements. A file that is also for another target must suit Triton itself. `tree` may be
/// null.
std::optional<FoundFork> find_fork(python::Project& project, const std::string& file,
                                   const python::ast::Module* tree);

} // namespace kernlint
