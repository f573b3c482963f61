// How to parse a C++ file: with which flags, which of the project's headers, and which models.
#pragma once

#include "analyzer/cpp/project/includes.h"
#include "analyzer/cpp/project/texts.h"
#include "analyzer/driver/cpp/project_index.h"
#include "analyzer/driver/workspace.h"
#include "analyzer/frameworks/cpp_frameworks.h"

namespace kernlint::driver {

struct CppPlan {
  const SourceFile* file = nullptr;
  const Configuration* configuration = nullptr;
  cpp::Flags flags;
  cpp::Closure closure;
  /// The top of its project.
  std::string top;
  /// The other source files that define kernels which it launches. They are parsed after it.
  std::vector<const SourceFile*> definers;
  /// The other headers of a bundle. They are parsed after it, and checked too.
  std::vector<const SourceFile*> companions;
  /// See `cpp::Unit::bound_functions`.
  std::set<std::string> bound_functions;
  /// Why it cannot be checked, such as that it is written for SYCL.
  std::string skipped;

  /// The bit of `Closure::traits` for code that uses C++20. Each lower bit stands for one of
  /// `cpp_frameworks()`.
  static constexpr unsigned modern = 1U << 16U;

  /// Whether it uses a framework that has kernels.
  bool uses_a_framework() const;
};

/// Shared by all threads.
class CppPlanner {
public:
  explicit CppPlanner(const Workspace& workspace);

  /// `prelude` is text that counts as if the file started with it.
  CppPlan plan(const SourceFile& file, std::string_view prelude = {});
  /// The same plan with the source files that define the kernels which it only launches.
  CppPlan with_definers(CppPlan plan);
  /// Adds files that are parsed after the plan's own, and what they include.
  void extend_closure(CppPlan& plan, std::span<const SourceFile* const> others);
  /// The repository, or else the outermost folder with a build file.
  std::string top_of(const std::string& path) const;
  ProjectIndex& index_of(const std::string& top);
  cpp::Request request_for(const CppPlan& plan, std::span<const ir::Demand> demands);
  /// Whether the folder holds a framework's own source, which the model headers replace.
  bool is_framework_source(const std::string& folder);
  /// The compilation databases that were found, and cannot be read.
  std::vector<Skipped> failures() const { return failures_; }

  /// Keeps the texts of the requests.
  cpp::Texts texts;

private:
  const cpp::Database* database_for(const std::string& folder, const std::string& top);
  const cpp::Database* database_of(const Configuration& configuration);

  const FileSystem& files_;
  const Workspace& workspace_;
  const CppSettings& settings_;
  cpp::IncludeSearch search_;
  std::recursive_mutex mutex_;
  std::map<std::string, bool> framework_folders_;
  /// By the folder that was searched.
  std::map<std::string, std::optional<cpp::Database>> databases_;
  std::map<const Configuration*, std::optional<cpp::Database>> configured_databases_;
  std::map<std::string, ProjectIndex> indexes_;
  Memo<const SourceFile*, std::vector<CppFramework::Sighting>> declared_kernels_;
  std::vector<Skipped> failures_;
};

/// Whether the prelude, which is parsed before every file, includes this standard header.
bool is_in_prelude(std::string_view header);

/// Why a file that includes this header is not checked, or nothing.
std::string unchecked_dialect(std::string_view header);

/// Those whose models the file is parsed with. There is at least one.
std::vector<const CppFramework*> frameworks_of(const CppPlan& plan);

} // namespace kernlint::driver
