#include "analyzer/cpp/project/worker_client.h"

#include "analyzer/support/process.h"
#include "analyzer/support/text.h"

namespace kernlint::cpp {
namespace {

std::string why_unanswered(const WorkerSettings& settings, const Command& command,
                           const Ending& ending) {
  if (settings.program.empty())
    return "this kernlint checks Python only, since it was built without Clang's libraries; "
           "`kernlint doctor` says how to add them";
  if (ending.kind == Ending::Kind::NoStart)
    return concat('`', settings.program, "` ", ending.describe(command));
  if (ending.kind == Ending::Kind::Timeout)
    return concat("kernlint-clang did not finish it in ", counted(settings.seconds, "second"));
  if (ending.kind == Ending::Kind::Signal)
    return concat("kernlint-clang crashed on it, with signal ", ending.code);
  if (!ending.succeeded())
    return concat("kernlint-clang failed on it, with exit status ", ending.code);
  return "kernlint-clang gave no answer that this kernlint can read; are they of one build?";
}

} // namespace

void run_worker(const WorkerSettings& settings, std::vector<Request> requests,
                Cancellation cancellation,
                llvm::function_ref<void(std::size_t, Result<Tree>)> take) {
  std::vector<bool> is_answered(requests.size());
  // One tree at a time is in memory.
  const auto take_answers = [&](std::string& output) {
    Answer answer;
    for (std::string_view rest = output;
         decode(rest, answer) && answer.request < is_answered.size(); rest = output) {
      output = std::string(rest);
      is_answered[answer.request] = true;
      Tree tree = std::exchange(answer.tree, {});
      take(answer.request,
           tree.failure.empty() ? Result<Tree>(std::move(tree)) : Failure{tree.failure});
    }
  };
  const Command command{.words = {settings.program},
                        .timeout = std::chrono::seconds(settings.seconds * requests.size()),
                        .mode = Command::Mode::Filter,
                        .input = encode(Batch{std::move(requests), settings.seconds}),
                        .on_output = take_answers,
                        .cancellation = cancellation};
  const Ending ending = settings.program.empty() ? Ending() : run_process(command);
  for (std::size_t i = 0; i < is_answered.size(); ++i) {
    if (!is_answered[i])
      take(i, Failure{why_unanswered(settings, command, ending)});
  }
}

} // namespace kernlint::cpp
