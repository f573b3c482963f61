#include "cli/terminal.h"

#include "analyzer/source/encoding.h"

#include <llvm/Support/Process.h>

namespace kernlint::cli {
namespace {

using llvm::sys::Process;
using Clock = std::chrono::steady_clock;

constexpr std::string_view erase_line = "\r\x1b[K";
constexpr std::chrono::milliseconds first_delay(500);
constexpr std::chrono::milliseconds later_delay(100);

} // namespace

Status fail(std::string_view reason) {
  llvm::errs() << "kernlint: error: " << printable(reason) << '\n';
  return Status::Failure;
}

void choose_colors(llvm::raw_ostream& stream, const std::string& choice) {
  const auto is_set = [](llvm::StringRef name) {
    return !Process::GetEnv(name).value_or("").empty();
  };
  stream.enable_colors(choice == "always" || (choice == "auto" && !is_set("NO_COLOR") &&
                                              (is_set("FORCE_COLOR") || stream.has_colors())));
}

ProgressLine::ProgressLine(driver::Request& request, bool is_quiet)
    : next_(Clock::now() + first_delay),
      is_on_(!is_quiet && Process::StandardErrIsDisplayed() && Process::GetEnv("TERM") != "dumb") {
  if (!is_on_)
    return;
  request.progress = [this](std::size_t done, std::size_t all) {
    if (Clock::now() < next_)
      return;
    next_ = Clock::now() + later_delay;
    show(concat("Analysed ", done, " of ", counted(all, "file")));
  };
}

void ProgressLine::show(std::string_view text) {
  if (is_on_)
    llvm::errs() << concat(erase_line, printable(text));
  is_shown_ = is_on_;
}

void ProgressLine::erase() {
  if (std::exchange(is_shown_, false))
    llvm::errs() << erase_line;
}

} // namespace kernlint::cli
