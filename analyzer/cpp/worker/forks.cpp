#include "analyzer/cpp/worker/forks.h"

#include <clang/Lex/Preprocessor.h>
#include <csignal>
#include <numeric>
#include <sys/wait.h>
#include <unistd.h>

namespace kernlint::cpp {

class Forks::Callbacks final : public clang::PPCallbacks {
public:
  Callbacks(Forks& forks, clang::SourceManager& sources, const Texts& texts)
      : forks_(forks), sources_(sources) {
    for (const auto& [path, versions] : texts) {
      if (llvm::all_equal(versions))
        continue;
      if (const auto file = sources.getFileManager().getOptionalFileRef(path))
        unread_[&file->getFileEntry()] = versions;
    }
  }

  void InclusionDirective(clang::SourceLocation /*hash*/, const clang::Token& /*keyword*/,
                          llvm::StringRef /*name*/, bool /*is_angled*/,
                          clang::CharSourceRange /*name_range*/, clang::OptionalFileEntryRef file,
                          llvm::StringRef /*search_path*/, llvm::StringRef /*relative_path*/,
                          const clang::Module* /*module*/, bool /*is_imported*/,
                          clang::SrcMgr::CharacteristicKind /*kind*/) override {
    const auto versions = file ? unread_.find(&file->getFileEntry()) : unread_.end();
    if (versions == unread_.end())
      return;
    if (const auto text = forks_.split(versions->second))
      sources_.overrideFileContents(*file, llvm::MemoryBuffer::getMemBuffer(*text));
    unread_.erase(versions);
  }

private:
  Forks& forks_;
  clang::SourceManager& sources_;
  llvm::DenseMap<const clang::FileEntry*, std::span<const std::optional<std::string_view>>> unread_;
};

Forks::Forks(std::size_t requests, unsigned seconds) : served_(requests), seconds_(seconds) {
  std::iota(served_.begin(), served_.end(), 0);
  // `kernlint` itself times a lone request, and says so.
  if (requests > 1)
    alarm(seconds);
}

void Forks::watch(clang::Preprocessor& preprocessor, const Texts& texts) {
  preprocessor.addPPCallbacks(
      std::make_unique<Callbacks>(*this, preprocessor.getSourceManager(), texts));
}

void Forks::drop(llvm::function_ref<bool(std::size_t)> is_dropped) {
  std::erase_if(served_, is_dropped);
  if (served_.empty())
    _exit(0);
}

std::optional<std::string_view>
Forks::split(std::span<const std::optional<std::string_view>> texts) {
  while (true) {
    const std::optional<std::string_view> text = texts[served_.front()];
    const auto others = std::ranges::partition(
        served_, [&](std::size_t request) { return texts[request] == text; });
    if (others.empty())
      return text;
    has_forked_ = true;
    alarm(0);
    const pid_t child = fork();
    if (child == 0) {
      served_.erase(others.begin(), others.end());
      alarm(seconds_);
      return text;
    }
    // The requests of a child that fails get no answer. A broken pipe means that none is wanted.
    int status = 0;
    if (child > 0 && waitpid(child, &status, 0) == child && WIFSIGNALED(status) &&
        WTERMSIG(status) == SIGPIPE)
      raise(SIGPIPE);
    served_.erase(served_.begin(), others.begin());
    alarm(seconds_);
  }
}

} // namespace kernlint::cpp
