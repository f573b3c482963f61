#include <cstdlib>
#include <fcntl.h>
#include <kernlint/events.h>
#include <unistd.h>

namespace kernlint {
namespace {

bool has_fault = false;

int log_file() {
  static const int file = [] {
    const char* path = std::getenv("KERNLINT_LOG");
    return path ? open(path, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0600) : STDERR_FILENO;
  }();
  return file;
}

} // namespace

void (*describe_moment)(Event&) = nullptr;
void (*before_exit)() = nullptr;

Event::Event(const char* kind) : line_(std::string("{\"event\": \"") + kind + '"') {}

Event& Event::text(const char* key, const std::string& value) {
  line_ += std::string(", \"") + key + "\": \"";
  for (const char letter : value) {
    line_ += letter == '"' || letter == '\\' ? "\\" : "";
    line_ += static_cast<unsigned char>(letter) < ' ' ? ' ' : letter;
  }
  line_ += '"';
  return *this;
}

Event& Event::number(const char* key, Index value) {
  line_ += std::string(", \"") + key + "\": " + std::to_string(value);
  return *this;
}

Event& Event::place(const std::string& key, Place value) {
  return text(key.c_str(), value.file).number((key + "_line").c_str(), value.line);
}

void Event::send() {
  line_ += "}\n";
  if (write(log_file(), line_.data(), line_.size()) < 0)
    std::_Exit(2);
}

void Event::send_as_fault() {
  has_fault = true;
  if (describe_moment)
    describe_moment(*this);
  send();
}

void Event::stop() {
  send_as_fault();
  finish();
}

void finish(int status) {
  if (before_exit)
    before_exit();
  std::fflush(nullptr);
  std::_Exit(has_fault ? 1 : status);
}

void finish_if_faulty() {
  if (has_fault)
    finish();
  if (before_exit)
    before_exit();
}

void stop_at_overrun(Place place, const char* array, int axis, Index index, Index extent) {
  Event("overrun")
      .place("at", place)
      .text("array", array)
      .number("axis", axis)
      .number("index", index)
      .number("extent", extent)
      .stop();
}

void stop_at_refusal(Place place, const char* reason) {
  Event("refusal").place("at", place).text("text", reason).send();
  finish();
}

void give_up(const std::string& reason) {
  Event("mistake").text("text", reason).send();
  finish(2);
}

} // namespace kernlint
