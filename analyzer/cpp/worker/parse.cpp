// Setting Clang up, and keeping the prelude precompiled.
#include "analyzer/cpp/worker/parse.h"

#include "analyzer/cpp/worker/exporter.h"
#include "analyzer/cpp/worker/forks.h"
#include "analyzer/cpp/worker/instances.h"
#include "analyzer/cpp/worker/lister.h"
#include "analyzer/cpp/worker/typos.h"

#include <llvm/Support/Process.h>
#include <llvm/Support/VirtualFileSystem.h>
#include <llvm/Support/xxhash.h>

#include <clang/Basic/Version.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/FrontendActions.h>
#include <clang/Frontend/MultiplexConsumer.h>
#include <clang/Frontend/Utils.h>
#include <clang/Lex/Preprocessor.h>
#include <clang/Lex/PreprocessorOptions.h>
#include <clang/Sema/Sema.h>

namespace kernlint::cpp {
namespace {

namespace fs = llvm::sys::fs;

std::string virtual_path(std::string_view name) { return concat(virtual_folder, '/', name); }

/// Where an installation keeps its headers. A build tree has none.
std::string installed_folder(const char* program) {
  static int anchor = 0;
  const std::string self = fs::getMainExecutable(program, &anchor);
  llvm::SmallString<256> folder = llvm::sys::path::parent_path(llvm::sys::path::parent_path(self));
  llvm::sys::path::append(folder, "share", "kernlint");
  return std::string(folder);
}

/// Clang's own headers, such as `stddef.h`.
std::string resource_folder(const std::string& installed) {
  const std::string own = installed + "/clang";
  return fs::exists(own + "/include/stddef.h") ? own : KERNLINT_CLANG_RESOURCES;
}

bool finds(const clang::CompilerInvocation& settings, std::string_view header) {
  return llvm::any_of(settings.getHeaderSearchOpts().UserEntries, [&](const auto& folder) {
    return fs::exists(concat(folder.Path, '/', header));
  });
}

/// The bodies of the system's functions are never exported, and instantiating them would take a
/// third of a parse. Clang still reads those that decide a type or a constant.
class SystemBodySkipper final : public clang::ASTConsumer {
public:
  explicit SystemBodySkipper(std::function<bool(clang::SourceLocation)> is_system)
      : is_system_(std::move(is_system)) {}
  bool shouldSkipFunctionBody(clang::Decl* function) override {
    return is_system_(function->getLocation());
  }

private:
  std::function<bool(clang::SourceLocation)> is_system_;
};

/// nvcc takes `#define UNROLL #pragma unroll`, and Clang would lose each loop that uses the macro.
/// This leaves such a macro empty.
class PragmaMacros final : public clang::PPCallbacks {
public:
  explicit PragmaMacros(clang::Preprocessor& preprocessor) : preprocessor_(preprocessor) {}
  void MacroDefined(const clang::Token& name, const clang::MacroDirective* directive) override {
    const clang::MacroInfo& macro = *directive->getMacroInfo();
    if (macro.isObjectLike() && macro.getNumTokens() > 1 &&
        macro.tokens()[0].is(clang::tok::hash) &&
        macro.tokens()[1].getIdentifierInfo() == preprocessor_.getIdentifierInfo("pragma"))
      preprocessor_.appendDefMacroDirective(name.getIdentifierInfo(),
                                            preprocessor_.AllocateMacroInfo(name.getLocation()));
  }

private:
  clang::Preprocessor& preprocessor_;
};

/// Clang has no setting for this list, and only an explicit instantiation may name a private
/// member.
void forget_deferred(clang::Sema& sema);
template <auto list>
struct DeferredAccess {
  friend void forget_deferred(clang::Sema& sema) { (sema.*list).clear(); }
};
template struct DeferredAccess<&clang::Sema::DeclsToCheckForDeferredDiags>;

/// For CUDA, a precompiled header lists all its functions, and each parse would load them to look
/// for errors that only device code can have. This leaves the list empty.
class PrecompileAction final : public clang::GeneratePCHAction {
  struct Forgetter final : clang::SemaConsumer {
    void InitializeSema(clang::Sema& running) override { sema = &running; }
    void HandleTranslationUnit(clang::ASTContext& /*context*/) override { forget_deferred(*sema); }
    clang::Sema* sema = nullptr;
  };

  std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance& compiler,
                                                        llvm::StringRef file) override {
    std::vector<std::unique_ptr<clang::ASTConsumer>> consumers;
    consumers.push_back(std::make_unique<Forgetter>());
    consumers.push_back(
        std::make_unique<SystemBodySkipper>([&compiler](clang::SourceLocation location) {
          return compiler.getSourceManager().isInSystemHeader(location);
        }));
    consumers.push_back(GeneratePCHAction::CreateASTConsumer(compiler, file));
    return consumers.back() ? std::make_unique<clang::MultiplexConsumer>(std::move(consumers))
                            : nullptr;
  }
};

class ExportAction final : public clang::ASTFrontendAction {
public:
  ExportAction(const Batch& batch, const Forks::Texts& texts, Forks& forks, Observations& seen)
      : batch_(batch), texts_(texts), forks_(forks), seen_(seen) {}
  bool has_run = false;

private:
  std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance& compiler,
                                                        llvm::StringRef /*file*/) override {
    seen_.watch(compiler.getPreprocessor());
    forks_.watch(compiler.getPreprocessor(), texts_);
    compiler.getPreprocessor().addPPCallbacks(
        std::make_unique<PragmaMacros>(compiler.getPreprocessor()));
    if (request().with_listing && request().has_launch_syntax)
      lister_.emplace(compiler.getPreprocessor(), seen_);
    std::vector<std::unique_ptr<clang::ASTConsumer>> consumers;
    auto limiter = std::make_unique<TypoLimiter>(compiler.getPreprocessor());
    seen_.on_error = std::bind_front(&TypoLimiter::note_error, limiter.get());
    consumers.push_back(std::move(limiter));
    consumers.push_back(std::make_unique<SystemBodySkipper>([this](clang::SourceLocation location) {
      return seen_.origin_of(location) == Origin::System;
    }));
    return std::make_unique<clang::MultiplexConsumer>(std::move(consumers));
  }

  void ExecuteAction() override {
    clang::CompilerInstance& compiler = getCompilerInstance();
    clang::IdentifierTable& identifiers = compiler.getPreprocessor().getIdentifierTable();
    if (clang::IdentifierInfoLookup* precompiled = identifiers.getExternalIdentifierLookup())
      identifiers.setExternalIdentifierLookup(&unlisted_.emplace(*precompiled));
    clang::ASTContext& context = compiler.getASTContext();
    if (auto* precompiled =
            llvm::dyn_cast_or_null<clang::ExternalSemaSource>(context.getExternalSource()))
      context.setExternalSource(new UnlistedMembers(precompiled));
    compiler.createSema(getTranslationUnitKind(), nullptr);
    auto* limiter = new InstanceLimiter(compiler.getSema(), [this](clang::SourceLocation location) {
      return seen_.path_of(location) == request().path;
    });
    compiler.getSema().TemplateInstCallbacks.emplace_back(limiter);
    ASTFrontendAction::ExecuteAction();
    if (limiter->first_dropped.isValid())
      seen_.note_dropped_instances(limiter->first_dropped);
    seen_.set_preamble(request().preamble);
    export_unit(context, seen_, request().with_listing);
    if (lister_)
      lister_->add_declarations(*context.getTranslationUnitDecl());
    has_run = true;
  }

  const Request& request() const { return batch_.requests[forks_.served().front()]; }

  const Batch& batch_;
  const Forks::Texts& texts_;
  Forks& forks_;
  Observations& seen_;
  std::optional<Lister> lister_;
  std::optional<UnlistedIdentifiers> unlisted_;
};

/// Reading a named pipe or a device might never end.
class PlainFiles final : public llvm::vfs::ProxyFileSystem {
public:
  PlainFiles() : ProxyFileSystem(llvm::vfs::getRealFileSystem()) {}
  llvm::ErrorOr<std::unique_ptr<llvm::vfs::File>>
  openFileForRead(const llvm::Twine& path) override {
    if (const auto found = status(path); found && found->isOther())
      return std::make_error_code(std::errc::no_such_file_or_directory);
    return ProxyFileSystem::openFileForRead(path);
  }
};

class Session {
public:
  Session(const Batch& batch, const char* program)
      : batch_(batch), request_(batch.requests.front()),
        forks_(batch.requests.size(), batch.seconds),
        resources_(resource_folder(installed_folder(program))) {
    for (const auto& [number, request] : llvm::enumerate(batch.requests))
      add_texts(number, request);
    auto memory = llvm::makeIntrusiveRefCnt<llvm::vfs::InMemoryFileSystem>();
    for (const auto& [path, versions] : texts_) {
      if (path.starts_with(virtual_folder))
        memory->addFile(path, 0, llvm::MemoryBuffer::getMemBuffer(any_of(versions)));
    }
    files_->pushOverlay(memory);
    choose_standard_headers(installed_folder(program) + "/standard");
  }

  std::vector<Answer> run() {
    Tree tree = parse_somehow();
    std::vector<Answer> answers;
    if (forks_.served().size() == 1)
      answers.push_back({static_cast<std::uint32_t>(forks_.served().front()), std::move(tree)});
    return answers;
  }

private:
  Tree parse_somehow() {
    const std::string precompiled = precompiled_path();
    // A cached header that does not load is damaged, and is made anew.
    for (const bool is_stale : {false, true}) {
      if (precompiled.empty() ||
          !(is_stale ? precompile(precompiled) : precompile_once(precompiled)))
        break;
      if (Tree tree = parse_with(precompiled); tree.failure.empty() || forks_.has_forked())
        return tree;
    }
    return parse_with({});
  }

  static std::string_view any_of(std::span<const std::optional<std::string_view>> versions) {
    return **std::ranges::find_if(versions, [](const auto& text) { return text.has_value(); });
  }

  void add_texts(std::size_t number, const Request& request) {
    const auto add = [&](const std::string& path, std::string_view text) {
      auto& versions = texts_[path];
      versions.resize(batch_.requests.size());
      versions[number] = versions[number].value_or(text);
    };
    for (const Request::File& source : request.sources)
      add(source.path, source.text);
    for (const auto& header : llvm::concat<const Request::File>(request.models, request.generated))
      add(virtual_path(header.path), header.text);
    add(virtual_path("prelude.h"), request.prelude);
    std::size_t steps = 0;
    for (const Request& other : batch_.requests)
      steps = std::max(steps, other.preamble.size());
    std::string& main = made_.emplace_back();
    for (std::size_t step = 0; step <= steps; ++step) {
      const std::string path = concat(steps_folder, step);
      main += concat("#include \"", path, "\"\n");
      add(path, step == steps ? made_.emplace_back(with_appendix(request))
                : step < request.preamble.size()
                    ? std::string_view(request.preamble[step].directive)
                    : "");
    }
    add(virtual_path("main.cpp"), steps == 0 ? made_.back() : main);
  }

  /// The machine's own come first. On one with no compiler, those of the installation serve.
  void choose_standard_headers(const std::string& bundled) {
    if (const auto root = llvm::sys::Process::GetEnv("SDKROOT"); root && !root->empty())
      standard_flags_ = {"-isysroot", *root};
    if (!fs::exists(bundled))
      return;
    const auto settings = invocation(request_.path, {});
    if (settings && (!finds(*settings, "vector") || !finds(*settings, "stdio.h")))
      standard_flags_ = {
          "-nostdinc",  "-idirafter",  bundled + "/c++", "-idirafter", resources_ + "/include",
          "-idirafter", bundled + "/c"};
  }

  static std::string with_appendix(const Request& request) {
    std::string text =
        concat("#include \"", request.path, "\"\nvoid ", instantiator_name, "() {\n");
    for (const std::string& name : request.instantiations)
      text += concat("(void)&", name, ";\n");
    return concat(text, "}\n", request.appendix);
  }

  /// The driver is asked for plain C++. For CUDA it would look for a toolkit and wrap the standard
  /// headers, where only the syntax is wanted.
  std::shared_ptr<clang::CompilerInvocation> invocation(const std::string& file,
                                                        const std::vector<std::string>& flags) {
    const std::string standard = "-std=" + request_.standard;
    const std::string models = concat("-I", virtual_folder);
    std::vector<const char*> words{"/usr/bin/clang++",
                                   "-fsyntax-only",
                                   "-xc++",
                                   standard.c_str(),
                                   "-resource-dir",
                                   resources_.c_str(),
                                   models.c_str(),
                                   "-Wno-everything",
                                   "-ferror-limit=0",
                                   "-fspell-checking-limit=0",
                                   "-ftemplate-backtrace-limit=0",
                                   "-fbracket-depth=1000",
                                   "-fno-caret-diagnostics",
                                   "-U__CUDA__"};
    for (const std::string& flag : llvm::concat<const std::string>(standard_flags_, flags))
      words.push_back(flag.c_str());
    const std::string placeholder = virtual_path("prelude.h");
    words.push_back(placeholder.c_str());
    clang::IgnoringDiagConsumer silence;
    std::shared_ptr<clang::CompilerInvocation> result =
        clang::createInvocation(words, {.Diags = clang::CompilerInstance::createDiagnostics(
                                            new clang::DiagnosticOptions, &silence, false),
                                        .VFS = files_,
                                        .RecoverOnError = true});
    if (result) {
      result->getLangOpts().CUDA = request_.has_launch_syntax;
      result->getLangOpts().CUDAAllowVariadicFunctions = true;
      result->getFrontendOpts().SkipFunctionBodies = true;
      result->getFrontendOpts().Inputs = {{file, clang::Language::CXX}};
    }
    return result;
  }

  void execute(std::shared_ptr<clang::CompilerInvocation> settings, clang::FrontendAction& action,
               clang::DiagnosticConsumer& diagnostics) {
    clang::CompilerInstance compiler;
    compiler.setInvocation(std::move(settings));
    compiler.createDiagnostics(&diagnostics, false);
    compiler.getDiagnostics().setFatalsAsError(true);
    compiler.createFileManager(files_);
    compiler.ExecuteAction(action);
  }

  /// Named after all that goes into it. An upgrade of the standard library renames files into its
  /// folders, and so changes their times.
  std::string precompiled_path() {
    const auto settings = request_.cache.empty() ? nullptr : invocation(request_.path, {});
    if (!settings)
      return {};
    std::string key = concat("no system bodies", clang::getClangFullVersion(), request_.standard,
                             request_.has_launch_syntax ? "cuda" : "", request_.prelude);
    for (const Request::File& model : request_.models)
      key += concat(model.path, model.text);
    for (const auto& folder : settings->getHeaderSearchOpts().UserEntries) {
      if (fs::file_status status; !fs::status(folder.Path, status))
        key += concat(folder.Path, status.getLastModificationTime().time_since_epoch().count());
    }
    return concat(request_.cache, '/', llvm::utohexstr(llvm::xxh3_64bits(key), true), ".pch");
  }

  /// Clang writes to a temporary file and renames it, so workers may do this side by side.
  bool precompile(const std::string& target) {
    const auto settings = invocation(virtual_path("prelude.h"), {"-fpch-instantiate-templates"});
    if (fs::create_directories(request_.cache) || fs::access(request_.cache, fs::AccessMode::Write))
      return false;
    settings->getFrontendOpts().OutputFile = target;
    settings->getFrontendOpts().DisableFree = false;
    PrecompileAction action;
    clang::DiagnosticConsumer errors;
    execute(settings, action, errors);
    return errors.getNumErrors() == 0 && fs::exists(target);
  }

  /// Workers start together, so all but one wait for the header. One that waits in vain makes its
  /// own.
  bool precompile_once(const std::string& target) {
    constexpr std::chrono::seconds patience(5);
    if (fs::exists(target))
      return true;
    int lock = -1;
    if (fs::create_directories(request_.cache) || fs::openFileForWrite(target + ".lock", lock))
      return false;
    std::ignore = fs::tryLockFile(lock, patience);
    const bool exists = fs::exists(target) || precompile(target);
    std::ignore = fs::remove(target + ".lock");
    std::ignore = fs::closeFile(lock);
    return exists;
  }

  Tree parse_with(const std::string& precompiled) {
    const bool is_plain =
        request_.instantiations.empty() && request_.appendix.empty() && request_.preamble.empty();
    const auto settings =
        invocation(is_plain ? request_.path : virtual_path("main.cpp"), request_.flags);
    if (!settings)
      return {.failure = "Clang refuses its compiler flags"};
    clang::PreprocessorOptions& options = settings->getPreprocessorOpts();
    std::set<std::string> users;
    for (const auto& [path, versions] : texts_) {
      if (path.starts_with(virtual_folder))
        continue;
      options.addRemappedFile(path, llvm::MemoryBuffer::getMemBuffer(any_of(versions)).release());
      users.insert(path);
    }
    if (precompiled.empty())
      options.Includes.insert(options.Includes.begin(), virtual_path("prelude.h"));
    options.ImplicitPCHInclude = precompiled;
    // The user's macros and include paths are no reason for another copy.
    options.DisablePCHOrModuleValidation = clang::DisableValidationForModuleKind::PCH;

    Tree tree;
    tree.instantiations.resize(request_.instantiations.size());
    Observations seen(tree, std::move(users));
    seen.on_faulty_preamble = [&] {
      forks_.drop([&](std::size_t i) { return batch_.requests[i].needs_clean_preamble; });
    };
    ExportAction action(batch_, texts_, forks_, seen);
    execute(settings, action, seen);
    if (!action.has_run && tree.failure.empty())
      tree.failure = "Clang cannot start on it";
    return tree.failure.empty() ? std::move(tree) : Tree{.failure = tree.failure};
  }

  const Batch& batch_;
  /// It stands for all in their settings.
  const Request& request_;
  Forks forks_;
  Forks::Texts texts_;
  std::deque<std::string> made_;
  std::string resources_;
  std::vector<std::string> standard_flags_;
  llvm::IntrusiveRefCntPtr<llvm::vfs::OverlayFileSystem> files_ =
      llvm::makeIntrusiveRefCnt<llvm::vfs::OverlayFileSystem>(
          llvm::makeIntrusiveRefCnt<PlainFiles>());
};

} // namespace

std::vector<Answer> parse(const Batch& batch, const char* program) {
  return Session(batch, program).run();
}

} // namespace kernlint::cpp
