// What one C++ file needs to know of the rest of its project. Each answer comes from a scan of
// tokens, and is worked out when it is first asked for.
#pragma once

#include "analyzer/cpp/project/bindings.h"
#include "analyzer/cpp/project/build_files.h"
#include "analyzer/source/source_store.h"

#include <map>

namespace kernlint::driver {

/// Shared by all threads.
class ProjectIndex {
public:
  ProjectIndex(const FileSystem& files, SourceStore& sources, std::string top)
      : files_(files), sources_(sources), top_(std::move(top)) {}

  /// The source file nearest to `user` that defines a kernel of this name, or null.
  const SourceFile* definer_of(std::string_view kernel, const std::string& user);
  const std::vector<cpp::PythonBinding>& bindings();
  /// The only source file that defines a function of this name, or null.
  const SourceFile* definer_of_function(std::string_view name);
  /// See `cpp::add_extension_names`.
  const std::set<std::string, std::less<>>& extension_names();
  const cpp::BuildVariables& build_variables();
  /// The flag that turns on the `#if` at the start of this code: `-D` for the first macro that it
  /// asks for and a build file may define, or `-U` for code that is meant for another compiler than
  /// nvcc. Empty if there is none.
  std::string flag_that_enables(Span inactive);

private:
  void scan_sources();
  void scan_build_files();
  void scan_build_files(const std::string& folder, int depth);

  const FileSystem& files_;
  SourceStore& sources_;
  std::string top_;
  std::once_flag sources_scanned_;
  std::once_flag build_files_scanned_;
  std::multimap<std::string_view, const SourceFile*> definers_;
  std::vector<cpp::PythonBinding> bindings_;
  std::set<std::string, std::less<>> macros_;
  std::set<std::string, std::less<>> extension_names_;
  cpp::BuildVariables variables_;
  std::vector<const SourceFile*> all_sources_;
};

} // namespace kernlint::driver
