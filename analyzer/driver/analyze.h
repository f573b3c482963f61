// The one entry point of the analysis, for the command line, the language server and tests.
#pragma once

#include "analyzer/analyses/maps/access_maps.h"
#include "analyzer/analyses/proofs.h"
#include "analyzer/assumptions/assumption.h"
#include "analyzer/cpp/project/database.h"
#include "analyzer/cpp/project/includes.h"
#include "analyzer/cpp/project/worker_client.h"
#include "analyzer/driver/cache/hashing_file_system.h"
#include "analyzer/driver/configuration/configuration.h"
#include "analyzer/driver/editing/editing.h"
#include "analyzer/driver/report/baseline.h"
#include "analyzer/ir/kernel.h"
#include "analyzer/python/names/project.h"
#include "rules/rule.h"

namespace kernlint::driver {

struct CppSettings {
  /// The one that the user named. Otherwise each file's own is looked for.
  std::optional<cpp::Database> database;
  /// Compiler flags for every file, relative to `Request::directory`.
  std::vector<std::string> flags;
  /// The folders among `Request::paths`.
  std::vector<std::string> checked_folders;
  cpp::WorkerSettings worker;
};

struct CacheSettings {
  /// Empty for no cache.
  std::string folder;
  /// Tells this build of the programs from any other.
  std::string build;
};

/// Part `number` of `count`, from 1.
struct Shard {
  unsigned number = 1;
  unsigned count = 1;
};

struct Request {
  /// Files and folders, as absolute paths.
  std::vector<std::string> paths;
  /// The working directory.
  std::string directory;
  /// The files that options named and that are already read, such as the baseline.
  std::vector<std::string> option_files;
  IgnoreRules excluded;
  /// What is excluded is left out even where `paths` names it.
  bool force_exclude = false;
  /// It applies to every file, in place of the nearest one.
  std::optional<Configuration> configuration;
  Selection selection;
  /// If there are any, they replace those of the configuration.
  std::vector<std::string> targets;
  /// It is used in place of those that the configurations name.
  std::optional<Baseline> baseline;
  bool uses_configured_baselines = true;
  Shard shard;
  CacheSettings cache;
  /// Gets how many files of a stage are done, and of how many. Any thread may call it, one at a
  /// time.
  std::function<void(std::size_t, std::size_t)> progress;
  /// 0 is one thread for each core.
  unsigned jobs = 0;
  /// Whether `Kernel::Use::body` and `locals` are wanted.
  bool with_bodies = false;
  /// Whether `Kernel::accesses` is.
  bool with_proofs = false;
  /// Whether `Kernel::maps` is. It needs `with_proofs` too.
  bool with_maps = false;
  /// Whether `Report::evaluations` is.
  bool with_evaluations = false;
  CppSettings cpp;
  /// The active Python environments, which serve a project that holds none of its own.
  std::vector<std::string> environments;
  Cancellation cancellation;
  /// With it, `paths` is one file.
  std::optional<Editing> editing;

  /// What each evaluation is to do for it.
  ir::Interest interest() const;
  bool is_draft() const { return editing && editing->depth == Editing::Depth::Draft; }
};

struct Kernel {
  /// One launch, or one set of argument types.
  struct Use {
    /// None if it was analysed for any caller.
    Span launch;
    /// Empty if there is none, or if it is not known.
    std::string grid;
    std::string block;
    std::string parameters;
    /// The kernel IR, printed.
    std::string body;
    std::vector<ir::Kernel::Local> locals;
    /// What the kernel needs of this caller and does not visibly get, as sentences.
    std::vector<std::string> requirements;
    auto operator<=>(const Use&) const = default;
  };
  /// What is proved of one access in the source: see `analyses::Proof`.
  struct Access {
    analyses::Source index = analyses::Source::Known;
    std::string_view bounds;
    std::string_view races;
    /// Keeps the less precise index and the doubts of either.
    void meet(const Access& other);
  };
  /// By place, and by whether it writes.
  using Accesses = std::map<std::pair<Span, bool>, Access>;

  std::string_view framework;
  /// Empty for a launch whose kernel is not known.
  std::string name;
  Span definition;
  std::vector<Use> uses;
  /// Why it was not analysed, or empty.
  std::string skipped;
  /// Empty unless proofs were asked for.
  Accesses accesses;
  /// It was analysed, but one of `Report::gaps` may hide a fault in it.
  bool is_partial = false;
  /// Those of one use. Empty unless they were asked for.
  std::vector<analyses::AccessMap> maps;

  /// The requirements of its launches, or else those for any caller.
  std::vector<std::string> contract() const;
};

/// All that was learned from one file, with each kernel's entry.
struct Evaluation {
  const SourceFile* file = nullptr;
  ir::Facts facts;
  /// How a C++ file is compiled.
  cpp::Flags flags;
  cpp::Closure closure;
  bool has_main = false;
  /// For a CUDA file: what was read before it, its code, and the files that the code's tokens
  /// number.
  std::string prelude;
  cpp::Listing listing;
  std::vector<const SourceFile*> sources;
  /// If the C++ stands in a Python file, this keeps `file` alive.
  std::shared_ptr<const SourceFile> embedded;
};

/// Each list is sorted, and the same for any number of threads.
struct Report {
  std::unique_ptr<HashingFileSystem> file_system;
  std::unique_ptr<Configurations> configurations;
  /// Owns the files that spans point into.
  std::unique_ptr<python::Project> project;
  std::vector<Finding> findings;
  /// Files, functions, kernels, and one entry for each of `gaps`.
  std::vector<Skipped> skipped;
  std::vector<Gap> gaps;
  std::vector<Kernel> kernels;
  /// Those that dropped a suspected fault in a checked file.
  std::set<AppliedAssumption> assumptions;
  /// Those that were checked.
  std::set<std::string> files;
  /// For each file that was analysed anew.
  std::map<std::string, double> seconds;
  /// How many findings the baselines hide.
  std::size_t baselined = 0;
  std::vector<std::shared_ptr<Evaluation>> evaluations;
  /// Only for `Request::editing`.
  Edited edited;

  std::size_t kernels_skipped() const;
  std::size_t kernels_partial() const;
};

/// `files` must outlive the report.
Report analyze(const FileSystem& files, const Request& request);

} // namespace kernlint::driver
