#include "analyzer/cpp/project/worker_client.h"

#include "analyzer/support/child_process.h"
#include "analyzer/support/text.h"

#include <sys/wait.h>

namespace kernlint::cpp {

Result<Tree> run_worker(const WorkerSettings& settings, const Request& request,
                        Cancellation cancellation) {
  if (settings.program.empty())
    return Failure{"this kernlint checks Python only, since it was built without Clang's "
                   "libraries; `kernlint doctor` says how to add them"};
  const Result<ChildOutput> output = run_child(
      {settings.program}, encode(request), std::chrono::seconds(settings.seconds), cancellation);
  if (!output)
    return output.failure();
  const auto& [answer, status] = *output;
  if (!status)
    return Failure{
        concat("kernlint-clang did not finish it in ", counted(settings.seconds, "second"))};
  if (WIFSIGNALED(*status))
    return Failure{concat("kernlint-clang crashed on it, with signal ", WTERMSIG(*status))};
  if (WEXITSTATUS(*status) != 0)
    return Failure{concat("kernlint-clang failed on it, with exit status ", WEXITSTATUS(*status))};
  Tree tree;
  if (!decode(answer, tree))
    return Failure{
        "kernlint-clang gave no answer that this kernlint can read; are they of one build?"};
  if (!tree.failure.empty())
    return Failure{tree.failure};
  return tree;
}

} // namespace kernlint::cpp
