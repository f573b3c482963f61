#include "editors/lsp/server.h"

#include "cli/cache_folder.h"
#include "cli/request.h"

#include <llvm/Support/Process.h>

namespace kernlint::cli {

Status serve() {
  OverlayFileSystem files(&real_file_system());
  Result<driver::Request> request = make_request({}, {}, files);
  if (!request)
    return fail(request.failure().reason);
  if (llvm::sys::Process::StandardInIsUserInput())
    llvm::errs() << "kernlint server waits for an editor on standard input. Ctrl-D ends it.\n";
  const bool was_shut_down =
      lsp::serve({std::move(*request), open_cache(CacheKind::RulePages), KERNLINT_VERSION}, {},
                 real_file_system());
  // The protocol asks for 1 if the client did not say goodbye.
  return was_shut_down ? Status::Clean : Status::Findings;
}

} // namespace kernlint::cli
