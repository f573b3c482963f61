// Colours and the progress line.
#pragma once

#include "cli/commands.h"

#include <llvm/Support/raw_ostream.h>

#include <chrono>

namespace kernlint::cli {

/// `choice` is `auto`, `always` or `never`.
void choose_colors(llvm::raw_ostream& stream, const std::string& choice);

/// On a terminal, a line on standard error that counts the files of a long run.
class ProgressLine {
public:
  /// `request` must not be run after this is gone.
  ProgressLine(driver::Request& request, bool is_quiet);
  ProgressLine(const ProgressLine&) = delete;
  ProgressLine& operator=(const ProgressLine&) = delete;
  ~ProgressLine() { erase(); }

  void show(std::string_view text);
  void erase();

private:
  std::chrono::steady_clock::time_point next_;
  bool is_on_;
  bool is_shown_ = false;
};

} // namespace kernlint::cli
