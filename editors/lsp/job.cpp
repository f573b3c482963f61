#include "editors/lsp/job.h"

#include "analyzer/driver/threads.h"

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace kernlint::lsp {
namespace {

/// The C library keeps what analyses have freed, once for each thread that ever ran one.
void give_memory_back() {
#ifdef __GLIBC__
  malloc_trim(0);
#endif
}

} // namespace

Job::Job(Order order, OverlayFileSystem files, std::function<void()> on_end)
    : order_(std::move(order)), analysis_(std::make_shared<Analysis>(Analysis{std::move(files)})),
      on_end_(std::move(on_end)), thread_(driver::stack_bytes, [this] { run(); }) {}

Job::~Job() {
  cancel();
  thread_.join();
}

void Job::run() {
  driver::Request& request = order_.request;
  request.cancellation = {&is_cancelled_};
  try {
    if (!order_.configuration.empty())
      request.configuration =
          driver::read_configuration(analysis_->files, order_.configuration, request.directory);
    analysis_->report = driver::analyze(analysis_->files, request);
  } catch (const std::exception& error) {
    analysis_->report.skipped = {
        {request.paths.front(), 0, concat("kernlint failed on it: ", error.what()), true}};
  }
  // A check that gets to its end means that the typist has paused.
  if (depth() != Depth::Draft && !is_cancelled())
    give_memory_back();
  has_ended_ = true;
  on_end_();
}

} // namespace kernlint::lsp
