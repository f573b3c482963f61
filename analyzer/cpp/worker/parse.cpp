// Setting Clang up, and keeping the prelude precompiled.
#include "analyzer/cpp/worker/parse.h"

#include "analyzer/cpp/worker/exporter.h"
#include "analyzer/cpp/worker/lister.h"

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
#include <clang/Sema/MultiplexExternalSemaSource.h>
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

/// Clang keeps a statement with an unknown name only if it may look for a typo, and that search
/// would read every identifier of the precompiled header, each time. This offers it none.
class UnlistedIdentifiers final : public clang::IdentifierInfoLookup {
public:
  explicit UnlistedIdentifiers(IdentifierInfoLookup& precompiled) : precompiled_(precompiled) {}
  clang::IdentifierInfo* get(llvm::StringRef name) override { return precompiled_.get(name); }

private:
  IdentifierInfoLookup& precompiled_;
};

/// Likewise, a half-typed `std::ma` would load every declaration of `std`.
class UnlistedMembers final : public clang::MultiplexExternalSemaSource {
public:
  explicit UnlistedMembers(ExternalSemaSource* precompiled)
      : MultiplexExternalSemaSource(precompiled, new ExternalSemaSource) {}
  void completeVisibleDeclsMap(const clang::DeclContext* /*scope*/) override {}
};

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
  ExportAction(const Request& request, Observations& seen) : request_(request), seen_(seen) {}
  bool has_run = false;

private:
  std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance& compiler,
                                                        llvm::StringRef /*file*/) override {
    seen_.watch(compiler.getPreprocessor());
    if (request_.with_listing && request_.has_launch_syntax)
      lister_.emplace(compiler.getPreprocessor(), seen_);
    return std::make_unique<SystemBodySkipper>([this](clang::SourceLocation location) {
      return seen_.origin_of(location) == Origin::System;
    });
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
    ASTFrontendAction::ExecuteAction();
    export_unit(context, seen_, request_.with_listing);
    if (lister_)
      lister_->add_declarations(*context.getTranslationUnitDecl());
    has_run = true;
  }

  const Request& request_;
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
  Session(const Request& request, const char* program)
      : request_(request), resources_(resource_folder(installed_folder(program))) {
    auto memory = llvm::makeIntrusiveRefCnt<llvm::vfs::InMemoryFileSystem>();
    const auto add = [&](std::string_view name, const std::string& text) {
      memory->addFile(virtual_path(name), 0, llvm::MemoryBuffer::getMemBufferCopy(text));
    };
    for (const auto& header : llvm::concat<const Request::File>(request.models, request.generated))
      add(header.path, header.text);
    add("prelude.h", request.prelude);
    add("instantiations.cpp", instantiations());
    files_->pushOverlay(memory);
    choose_standard_headers(installed_folder(program) + "/standard");
  }

  Tree run() {
    const std::string precompiled = precompiled_path();
    // A cached header that does not load is damaged, and is made anew.
    for (const bool is_stale : {false, true}) {
      if (precompiled.empty() ||
          ((is_stale || !fs::exists(precompiled)) && !precompile(precompiled)))
        break;
      if (Tree tree = parse_with(precompiled); tree.failure.empty())
        return tree;
    }
    return parse_with({});
  }

private:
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

  std::string instantiations() const {
    std::string text =
        concat("#include \"", request_.path, "\"\nvoid ", instantiator_name, "() {\n");
    for (const std::string& name : request_.instantiations)
      text += concat("(void)&", name, ";\n");
    return concat(text, "}\n", request_.appendix);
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
      key += model.path + model.text;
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

  Tree parse_with(const std::string& precompiled) {
    const auto settings = invocation(request_.instantiations.empty() && request_.appendix.empty()
                                         ? request_.path
                                         : virtual_path("instantiations.cpp"),
                                     request_.flags);
    if (!settings)
      return {.failure = "Clang refuses its compiler flags"};
    clang::PreprocessorOptions& options = settings->getPreprocessorOpts();
    std::set<std::string> users;
    for (const Request::File& source : request_.sources) {
      options.addRemappedFile(source.path, llvm::MemoryBuffer::getMemBuffer(source.text).release());
      users.insert(source.path);
    }
    if (precompiled.empty())
      options.Includes.insert(options.Includes.begin(), virtual_path("prelude.h"));
    options.ImplicitPCHInclude = precompiled;
    // The user's macros and include paths are no reason for another copy.
    options.DisablePCHOrModuleValidation = clang::DisableValidationForModuleKind::PCH;

    Tree tree;
    tree.instantiations.resize(request_.instantiations.size());
    Observations seen(tree, std::move(users));
    ExportAction action(request_, seen);
    execute(settings, action, seen);
    if (!action.has_run && tree.failure.empty())
      tree.failure = "Clang cannot start on it";
    return tree.failure.empty() ? std::move(tree) : Tree{.failure = tree.failure};
  }

  const Request& request_;
  std::string resources_;
  std::vector<std::string> standard_flags_;
  llvm::IntrusiveRefCntPtr<llvm::vfs::OverlayFileSystem> files_ =
      llvm::makeIntrusiveRefCnt<llvm::vfs::OverlayFileSystem>(
          llvm::makeIntrusiveRefCnt<PlainFiles>());
};

} // namespace

Tree parse(const Request& request, const char* program) { return Session(request, program).run(); }

} // namespace kernlint::cpp
