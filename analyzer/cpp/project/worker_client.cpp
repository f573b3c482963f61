#include "analyzer/cpp/project/worker_client.h"

#include "analyzer/support/process.h"
#include "analyzer/support/text.h"

namespace kernlint::cpp {

Result<Tree> run_worker(const WorkerSettings& settings, const Request& request,
                        Cancellation cancellation) {
  if (settings.program.empty())
    return Failure{"this kernlint checks Python only, since it was built without Clang's "
                   "libraries; `kernlint doctor` says how to add them"};
  const Command command{.words = {settings.program},
                        .timeout = std::chrono::seconds(settings.seconds),
                        .mode = Command::Mode::Filter,
                        .input = encode(request),
                        .cancellation = cancellation};
  const Ending ending = run_process(command);
  if (ending.kind == Ending::Kind::NoStart)
    return Failure{concat('`', settings.program, "` ", ending.describe(command))};
  if (ending.kind == Ending::Kind::Timeout)
    return Failure{
        concat("kernlint-clang did not finish it in ", counted(settings.seconds, "second"))};
  if (ending.kind == Ending::Kind::Signal)
    return Failure{concat("kernlint-clang crashed on it, with signal ", ending.code)};
  if (!ending.succeeded())
    return Failure{concat("kernlint-clang failed on it, with exit status ", ending.code)};
  Tree tree;
  if (!decode(ending.output, tree))
    return Failure{
        "kernlint-clang gave no answer that this kernlint can read; are they of one build?"};
  if (!tree.failure.empty())
    return Failure{tree.failure};
  return tree;
}

} // namespace kernlint::cpp
