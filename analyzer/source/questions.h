// What the analysis of one file asks of the world. While the answers stay, so does its result.
#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <string_view>

namespace kernlint {

struct Question {
  enum class Kind : std::uint8_t {
    Contents,
    /// Whether it is a file, a folder or missing.
    Entry,
    /// The configuration of a folder.
    Settings,
    /// The version of `package` for a file.
    Version,
    /// One whose answer cannot be asked for again.
    Other,
  };
  Kind kind = Kind::Other;
  std::string path;
  std::string package;
  auto operator<=>(const Question&) const = default;
};

/// Gathers the questions that its own thread asks while it lives.
class QuestionLog {
public:
  QuestionLog();
  QuestionLog(const QuestionLog&) = delete;
  QuestionLog& operator=(const QuestionLog&) = delete;
  ~QuestionLog();

  std::set<Question> questions;

private:
  QuestionLog* outer_;
};

/// To be called for each use of an answer, also of one that was remembered.
void note_question(Question::Kind kind, std::string_view path, std::string_view package = {});

} // namespace kernlint
