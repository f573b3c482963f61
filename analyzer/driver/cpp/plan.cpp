#include "analyzer/driver/cpp/plan.h"

#include "analyzer/cpp/project/build_files.h"
#include "analyzer/driver/cpp/rewrites.h"
#include "analyzer/driver/files/discovery.h"
#include "analyzer/frameworks/cpp_frameworks.h"
#include "analyzer/frameworks/cuda/cuda.h"
#include "analyzer/frameworks/kokkos/kokkos.h"
#include "analyzer/frameworks/torch/torch.h"
#include "analyzer/source/files/path.h"
#include "analyzer/source/search.h"

#include <llvm/ADT/STLExtras.h>

#include <algorithm>

namespace kernlint::driver {
namespace {

/// What most kernel code includes. Any other header is parsed with the file.
constexpr std::string_view standard_headers =
    "assert.h ctype.h float.h limits.h math.h stdarg.h stddef.h stdint.h stdio.h stdlib.h string.h "
    "time.h algorithm array atomic cassert cctype cfloat cinttypes chrono climits cmath complex "
    "cstddef cstdint cstdio cstdlib cstring ctime fstream functional initializer_list iomanip "
    "iostream iterator limits map memory numeric optional random set sstream stdexcept string "
    "string_view tuple type_traits typeinfo unordered_map utility vector";
/// These are read too for code that shows it is C++20. `ranges` alone takes half a second.
constexpr std::string_view modern_headers =
    "bit compare concepts numbers ranges source_location span";

/// Makes every function one for both sides, so that Clang drops no call for crossing between them.
/// Only `new` and `delete` cannot be, since Clang has already declared them once for each side.
constexpr std::string_view cuda_prelude = R"(
#pragma clang force_cuda_host_device begin
#include <typeinfo>
#pragma clang force_cuda_host_device end
#include <new>
__attribute__((device)) void* operator new(std::size_t, void*) noexcept;
#pragma clang force_cuda_host_device begin
)";

bool is_modern(const cpp::Token& token) {
  return token.kind >= cpp::Token::Kind::QuotedInclude
             ? is_one_of(token.text, modern_headers)
             : is_one_of(token.text, "concept consteval constinit requires remove_cvref_t");
}

/// See `CppPlan::modern`.
unsigned classify(std::span<const cpp::Token> tokens) {
  unsigned traits = std::ranges::any_of(tokens, is_modern) ? CppPlan::modern : 0;
  for (const auto [number, framework] : llvm::enumerate(cpp_frameworks())) {
    for_each_word(framework->markers, [&, bit = 1U << number](std::string_view marker) {
      if ((traits & bit) == 0 && std::ranges::any_of(tokens, [&](const cpp::Token& token) {
            return token.text.starts_with(marker);
          }))
        traits |= bit;
    });
  }
  return traits;
}

std::set<std::string, std::less<>> modelled_headers() {
  std::set<std::string, std::less<>> names;
  for (const CppFramework* framework : cpp_frameworks()) {
    for (const CppFramework::Header& header : framework->stand_ins)
      for_each_word(header.name, [&](std::string_view name) { names.emplace(name); });
  }
  return names;
}

void add_framework(const CppFramework& framework, const cpp::Closure& closure,
                   cpp::Request& request) {
  // Headers that no prelude includes are no reason for another precompiled header.
  auto& headers = framework.prelude.empty() ? request.generated : request.models;
  for (const CppFramework::Header& model : framework.models)
    headers.push_back({std::string(model.name), model.text});
  for (const CppFramework::Header& header : framework.stand_ins)
    for_each_word(header.name, [&](std::string_view name) {
      if (!name.ends_with('/'))
        headers.push_back({std::string(name), header.text});
      for (const std::string& path : closure.modelled) {
        if (name.ends_with('/') && path.starts_with(name))
          request.generated.push_back({path, header.text});
      }
    });
  for_each_word(framework.prelude, [&](std::string_view name) {
    request.prelude += concat("#include <", name, ">\n");
  });
}

/// Each source file starts without the macros of those before it.
std::string include_definers(const CppPlan& plan) {
  std::string text;
  const SourceFile* before = plan.file;
  for (const SourceFile* definer : plan.definers) {
    const std::vector<cpp::Token> tokens = cpp::tokenize(std::exchange(before, definer)->text());
    for (std::size_t i = 0; i + 2 < tokens.size(); ++i) {
      if (tokens[i].starts_directive && tokens[i + 1].text == "define")
        text += concat("#undef ", tokens[i + 2].text, '\n');
    }
    text += concat("#include \"", definer->path(), "\"\n");
  }
  return text;
}

/// A file that names an alias uses the framework of its target.
unsigned traits_by_aliases(const CppPlan& plan) {
  unsigned traits = 0;
  for (const auto& [alias, target] : plan.configuration->cpp.aliases) {
    const std::string name = alias.substr(alias.rfind(':') + 1);
    if (std::ranges::any_of(plan.closure.files, [&](const SourceFile* file) {
          return cpp::has_name(file->text(), name);
        }))
      traits |= classify(cpp::tokenize(target));
  }
  return traits;
}

} // namespace

CppPlanner::CppPlanner(const Workspace& workspace)
    : files_(workspace.project.files()), workspace_(workspace), settings_(workspace.request.cpp),
      search_(files_, workspace.project.sources(),
              {modelled_headers(),
               [this](const std::string& folder) { return is_framework_source(folder); },
               [this](const std::string& top) { return discover(files_, {top}).files; },
               classify}) {}

bool CppPlanner::is_framework_source(const std::string& folder) {
  const std::lock_guard lock(mutex_);
  if (const auto known = framework_folders_.find(folder); known != framework_folders_.end())
    return known->second;
  bool is_own = false;
  for (const CppFramework* framework : cpp_frameworks()) {
    for_each_word(framework->own_files, [&](std::string_view name) {
      is_own |= files_.kind(join_path(folder, name)) == FileKind::File;
    });
    for_each_word(framework->own_trees, [&](llvm::StringRef path) {
      const std::string top = concat('/', path.split('/').first.str(), '/');
      const std::size_t at = concat(folder, '/').rfind(top);
      is_own |= at != std::string::npos &&
                files_.kind(concat(folder.substr(0, at), '/', path.str())) == FileKind::File;
    });
  }
  // A build folder has Kokkos's configuration, and a project may keep stand-ins of its own.
  const bool is_part =
      is_one_of(file_name(folder),
                "impl Cuda HIP SYCL OpenMP Serial Threads View traits setup decl fwd context crt");
  return framework_folders_[folder] =
             is_own || (is_part && is_framework_source(parent_path(folder)));
}

std::string CppPlanner::top_of(const std::string& path) const {
  const python::ProjectRoot root = python::find_project_root(files_, path);
  if (root.is_marked)
    return root.folder;
  std::string top = root.folder;
  for (const std::string& checked : settings_.checked_folders)
    top = is_within(top, checked) ? checked : top;
  for (std::string folder = top; parent_path(folder) != "/"; folder = parent_path(folder)) {
    if (files_.kind(join_path(folder, "CMakeLists.txt")) == FileKind::File ||
        files_.kind(join_path(folder, "Makefile")) == FileKind::File)
      top = folder;
  }
  return top;
}

const cpp::Database* CppPlanner::database_for(const std::string& folder, const std::string& top) {

  const std::lock_guard lock(mutex_);
  const auto [entry, is_new] = databases_.try_emplace(folder);
  if (const std::string path = is_new ? cpp::find_database(files_, folder) : ""; !path.empty()) {
    if (Result<cpp::Database> loaded = cpp::Database::load(files_, path))
      entry->second = std::move(*loaded);
    else
      failures_.push_back({path, 0, loaded.failure().reason, true});
  }
  if (entry->second)
    return &*entry->second;
  return folder == top || folder == "/" ? nullptr : database_for(parent_path(folder), top);
}

const cpp::Database* CppPlanner::database_of(const Configuration& configuration) {
  const std::lock_guard lock(mutex_);
  const auto [entry, is_new] = configured_databases_.try_emplace(&configuration);
  if (is_new) {
    if (auto loaded = cpp::Database::open(files_, configuration.cpp.database, configuration.folder))
      entry->second = std::move(*loaded);
    else
      failures_.push_back(
          {configuration.path, configuration.cpp.database_line, loaded.failure().reason, true});
  }
  return entry->second ? &*entry->second : nullptr;
}

CppPlan CppPlanner::plan(const SourceFile& file, std::string_view prelude) {
  const Configuration& configuration = workspace_.configurations.of_file(file.path());
  CppPlan plan{&file, &configuration};
  const std::string& top = plan.top = top_of(file.path());
  if (const cpp::Database* database = settings_.database ? &*settings_.database
                                      : configuration.cpp.database.empty()
                                          ? database_for(parent_path(file.path()), top)
                                          : database_of(configuration))
    plan.flags = database->flags_for(files_, file.path());
  cpp::read_flags(files_, configuration.cpp.flags, configuration.folder, plan.flags);
  cpp::read_flags(files_, settings_.flags, workspace_.request.directory, plan.flags);
  for (std::vector<std::string>* folders : {&plan.flags.folders, &plan.flags.system_folders})
    std::erase_if(*folders, [&](const std::string& folder) { return is_framework_source(folder); });
  plan.closure = search_.closure_of({&file}, plan.flags, top);
  plan.closure.traits |= traits_by_aliases(plan) | classify(cpp::tokenize(prelude));
  if (plan.uses_a_framework() && llvm::is_contained(frameworks_of(plan), &libtorch::framework)) {
    for (const cpp::PythonBinding& binding : index_of(top).bindings())
      plan.bound_functions.insert(binding.function);
  }
  // A file that also uses a framework may include SYCL under an `#if`, so it is parsed.
  for (const cpp::Token& token :
       plan.uses_a_framework() ? std::vector<cpp::Token>() : cpp::tokenize(file.text())) {
    if (token.kind >= cpp::Token::Kind::QuotedInclude && plan.skipped.empty())
      plan.skipped = unchecked_dialect(token.text);
  }
  return plan;
}

ProjectIndex& CppPlanner::index_of(const std::string& top) {
  const std::lock_guard lock(mutex_);
  return indexes_.try_emplace(top, files_, workspace_.project.sources(), top).first->second;
}

CppPlan CppPlanner::with_definers(CppPlan plan) {
  std::set<std::string_view> undefined;
  std::set<std::string_view> defined;
  for (const SourceFile* file : plan.closure.files) {
    const auto find = [&] {
      const bool has_some = contains_text(file->text(), "__global__");
      return find_declarations(cpp::tokenize(has_some ? file->text() : ""), "__global__");
    };
    for (const CppFramework::Sighting& kernel : declared_kernels_.get(file, find))
      (kernel.inside == "{" ? defined : undefined).insert(kernel.name);
  }
  const std::vector<cpp::Token> tokens = cpp::tokenize(undefined.empty() ? "" : plan.file->text());
  for (const auto& [before, token] :
       llvm::zip(tokens, llvm::drop_begin(tokens, tokens.empty() ? 0 : 1))) {
    if (before.text == "void" || !undefined.contains(token.text) ||
        !defined.insert(token.text).second)
      continue;
    const SourceFile* definer = index_of(plan.top).definer_of(token.text, plan.file->path());
    if (definer && !llvm::is_contained(plan.definers, definer) &&
        !llvm::is_contained(plan.closure.files, definer))
      plan.definers.push_back(definer);
  }
  if (!plan.definers.empty())
    extend_closure(plan, plan.definers);
  return plan;
}

void CppPlanner::extend_closure(CppPlan& plan, std::span<const SourceFile* const> others) {
  std::vector<const SourceFile*> files{plan.file};
  llvm::append_range(files, others);
  const unsigned traits = plan.closure.traits;
  plan.closure = search_.closure_of(std::move(files), plan.flags, plan.top);
  plan.closure.traits |= traits;
}

bool CppPlan::uses_a_framework() const {
  return llvm::any_of(llvm::enumerate(cpp_frameworks()), [&](const auto& entry) {
    return (closure.traits >> entry.index() & 1U) != 0 && entry.value()->find_kernels;
  });
}

std::vector<const CppFramework*> frameworks_of(const CppPlan& plan) {
  std::vector<const CppFramework*> used;
  for (const auto [number, framework] : llvm::enumerate(cpp_frameworks())) {
    if ((plan.closure.traits >> number & 1U) == 0)
      continue;
    if (framework->base && !llvm::is_contained(used, framework->base))
      used.insert(used.begin(), framework->base);
    used.push_back(framework);
  }
  // MobulaOP's operators are compiled alone, with names of their own for what CUDA has too.
  if (used.empty() || !used.back()->is_cuda)
    used = {cpp_frameworks().back()};
  return used;
}

cpp::Request CppPlanner::request_for(const CppPlan& plan, std::span<const ir::Demand> demands) {
  cpp::Request request{.path = plan.file->path(), .cache = settings_.worker.cache};
  const std::vector<const CppFramework*> used = frameworks_of(plan);
  request.has_launch_syntax = used.front()->is_cuda;
  const int usual = (plan.closure.traits & CppPlan::modern) != 0
                        ? 20
                        : std::ranges::max(used, {}, &CppFramework::standard)->standard;
  request.standard = concat("gnu++", plan.flags.standard == 0 ? usual : plan.flags.standard);
  request.prelude = request.has_launch_syntax ? cuda_prelude : "";
  const bool is_modern_code =
      (plan.closure.traits & CppPlan::modern) != 0 && plan.flags.standard == 0;
  for_each_word(
      concat(standard_headers, ' ', is_modern_code ? modern_headers : ""),
      [&](std::string_view name) { request.prelude += concat("#include <", name, ">\n"); });
  for (const CppFramework* framework : used)
    add_framework(*framework, plan.closure, request);
  for (const auto& [name, pattern] : plan.closure.generated)
    request.generated.push_back(
        {name,
         texts.keep(cpp::configure_header(pattern->text(), index_of(plan.top).build_variables()))});

  // A `.cpp` file that only calls the runtime is built by the host compiler, without nvcc's macros.
  if (used.front()->name == "cuda" &&
      (llvm::is_contained(used, &kokkos::framework) ||
       !is_one_of(extension(request.path), ".cpp .cc .cxx .c++ .C") ||
       cpp::has_name(plan.file->text(), "__global__")))
    request.flags = {"-D__CUDACC__", "-D__NVCC__", "-D__CUDACC_VER_MAJOR__=13",
                     "-D__CUDACC_VER_MINOR__=0", "-D__CUDA_ARCH__=900"};
  request.flags.push_back(concat("-DKERNLINT_WAVEFRONT=",
                                 cuda::wavefront_size(workspace_.project.targets(request.path))));
  if (used.front() == &cuda::framework && extension(request.path) == ".hip")
    request.flags.emplace_back("--include=hip/hip_runtime.h");
  const auto add = [&](std::string_view flag, const std::vector<std::string>& values) {
    for (const std::string& value : values)
      request.flags.push_back(concat(flag, value));
  };
  add("", plan.flags.macros);
  // An `assert` states a precondition, which also holds in a release build.
  request.flags.emplace_back("-UNDEBUG");
  add("-I", plan.flags.folders);
  add("-isystem", plan.flags.system_folders);
  // `"time.h"` is the project's own header of that name, and `<time.h>` the system's.
  if (!plan.closure.quoted_folders.empty()) {
    add("-iquote", plan.flags.folders);
    add("-iquote", plan.closure.quoted_folders);
  }
  add("-idirafter", plan.closure.folders);
  add("--include=", plan.flags.preincluded);
  for (const SourceFile* source : plan.closure.files) {
    std::string_view text = source->text();
    if (!plan.configuration->cpp.aliases.empty() || contains_text(text, "<< <")) {
      std::string changed(text);
      join_chevrons(changed);
      apply_aliases(changed, plan.configuration->cpp.aliases, request.flags);
      text = texts.keep(std::move(changed));
    }
    request.sources.push_back({source->path(), text});
  }
  request.appendix = include_definers(plan);
  for (const SourceFile* companion : plan.companions)
    request.appendix += concat("#include \"", companion->path(), "\"\n");
  for (const ir::Demand& demand : demands) {
    if (!demand.instance.empty())
      request.instantiations.push_back(demand.instance);
  }
  return request;
}

bool is_in_prelude(std::string_view header) { return is_one_of(header, standard_headers); }

std::string unchecked_dialect(std::string_view header) {
  return header.starts_with("sycl/") || header == "sycl.hpp" || header.starts_with("CL/sycl")
             ? "SYCL files are not checked"
             : "";
}

} // namespace kernlint::driver
