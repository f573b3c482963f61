#include "analyzer/source/questions.h"

#include <utility>

namespace kernlint {
namespace {

thread_local QuestionLog* current_log = nullptr;

} // namespace

QuestionLog::QuestionLog() : outer_(std::exchange(current_log, this)) {}

QuestionLog::~QuestionLog() { current_log = outer_; }

void note_question(Question::Kind kind, std::string_view path, std::string_view package) {
  if (current_log)
    current_log->questions.insert({kind, std::string(path), std::string(package)});
}

} // namespace kernlint
