#include "editors/lsp/connection.h"

#include "analyzer/source/encoding.h"
#include "analyzer/support/text.h"

#include <algorithm>
#include <climits>
#include <csignal>
#include <fcntl.h>
#include <poll.h>

namespace kernlint::lsp {
namespace {

constexpr std::size_t max_message_bytes = std::size_t{256} << 20U;
constexpr std::size_t max_header_bytes = 4096;
constexpr int max_depth = 200;

int milliseconds_until(Clock::time_point deadline) {
  const auto left = std::chrono::ceil<std::chrono::milliseconds>(deadline - Clock::now());
  return static_cast<int>(std::clamp<std::int64_t>(left.count(), 0, INT_MAX));
}

/// LLVM's JSON parser recurses, so deep nesting would overflow the stack.
bool nests_too_deep(std::string_view text) {
  int depth = 0;
  bool is_in_string = false;
  for (std::size_t at = 0; at < text.size() && depth <= max_depth; ++at) {
    const char next = text[at];
    if (next == '"')
      is_in_string = !is_in_string;
    else if (is_in_string)
      at += next == '\\' ? 1 : 0;
    else
      depth += next == '[' || next == '{' ? 1 : next == ']' || next == '}' ? -1 : 0;
  }
  return depth > max_depth;
}

/// The rest of a message with a wrong length may stand before the header.
std::optional<std::size_t> content_length(llvm::StringRef header) {
  constexpr llvm::StringLiteral name = "Content-Length:";
  const std::size_t at = header.rfind_insensitive(name);
  std::size_t length = 0;
  if (at == llvm::StringRef::npos ||
      header.substr(at + name.size()).split('\r').first.trim().getAsInteger(10, length) ||
      length > max_message_bytes)
    return std::nullopt;
  return length;
}

} // namespace

Connection::Connection(Streams streams) : streams_(streams) {
  if (pipe(wakes_.data()) != 0)
    throw std::system_error(errno, std::generic_category(), "a pipe cannot be made");
  for (const int end : wakes_) {
    fcntl(end, F_SETFD, FD_CLOEXEC);
    fcntl(end, F_SETFL, O_NONBLOCK);
  }
  std::signal(SIGPIPE, SIG_IGN);
}

Connection::~Connection() {
  for (const int end : wakes_)
    close(end);
}

void Connection::wake() const { std::ignore = write(wakes_[1], "", 1); }

void Connection::wait(Clock::time_point deadline) {
  const short wanted = output_.empty() ? 0 : POLLOUT;
  std::array<pollfd, 3> streams{
      {{streams_.input, POLLIN, 0}, {wakes_[0], POLLIN, 0}, {streams_.output, wanted, 0}}};
  if (is_closed_ || poll(streams.data(), streams.size(), milliseconds_until(deadline)) <= 0)
    return;
  if (streams[0].revents != 0)
    read_some();
  else if ((streams[2].revents & (POLLERR | POLLHUP | POLLNVAL)) != 0)
    is_closed_ = true;
  for (char byte = 0; streams[1].revents != 0 && read(wakes_[0], &byte, 1) > 0;) {
  }
}

void Connection::flush(Clock::time_point deadline) {
  while (write_some(milliseconds_until(deadline))) {
  }
}

/// A pipe that is ready takes `PIPE_BUF` bytes without a wait.
bool Connection::write_some(int wait_ms) {
  pollfd stream{streams_.output, POLLOUT, 0};
  if (output_.empty() || poll(&stream, 1, wait_ms) <= 0)
    return false;
  const ssize_t count = write(streams_.output, &output_[written_],
                              std::min<std::size_t>(output_.size() - written_, PIPE_BUF));
  if (count < 0) {
    is_closed_ |= errno != EINTR && errno != EAGAIN;
    return false;
  }
  written_ += static_cast<std::size_t>(count);
  if (written_ == output_.size()) {
    output_.clear();
    written_ = 0;
  }
  return true;
}

void Connection::read_some() {
  std::array<char, 1U << 16U> buffer; // NOLINT: filled before it is read
  const ssize_t count = read(streams_.input, buffer.data(), buffer.size());
  is_closed_ |= count == 0 || (count < 0 && errno != EINTR && errno != EAGAIN);
  input_.erase(0, std::exchange(taken_, 0));
  input_.append(buffer.data(), static_cast<std::size_t>(std::max<ssize_t>(count, 0)));
}

std::optional<std::string> Connection::take_body() {
  constexpr std::string_view blank_line = "\r\n\r\n";
  while (!length_) {
    const std::size_t end = input_.find(blank_line, taken_);
    if (end == std::string::npos) {
      taken_ = input_.size() - std::min(input_.size() - taken_, max_header_bytes);
      return std::nullopt;
    }
    length_ = content_length(llvm::StringRef(input_).slice(taken_, end));
    taken_ = end + blank_line.size();
    if (!length_)
      refuse(nullptr, ErrorCode::ParseError,
             concat("a header needs a `Content-Length` of at most ", max_message_bytes));
  }
  if (input_.size() - taken_ < *length_)
    return std::nullopt;
  const std::size_t length = *std::exchange(length_, std::nullopt);
  return input_.substr(std::exchange(taken_, taken_ + length), length);
}

std::optional<json::Value> Connection::receive() {
  while (const std::optional<std::string> body = take_body()) {
    if (nests_too_deep(*body)) {
      refuse(nullptr, ErrorCode::ParseError, concat("it nests deeper than ", max_depth, " levels"));
      continue;
    }
    llvm::Expected<json::Value> message = json::parse(*body);
    if (message)
      return std::move(*message);
    refuse(nullptr, ErrorCode::ParseError, "it is not JSON: " + toString(message.takeError()));
  }
  return std::nullopt;
}

void Connection::send(json::Object message) {
  message["jsonrpc"] = "2.0";
  std::string body;
  llvm::raw_string_ostream(body) << json::Value(std::move(message));
  output_ += concat("Content-Length: ", body.size(), "\r\n\r\n", body);
}

void Connection::reply(json::Value id, json::Value result) {
  send(json::Object{{"id", std::move(id)}, {"result", std::move(result)}});
}

void Connection::refuse(json::Value id, ErrorCode code, const std::string& reason) {
  send(json::Object{
      {"id", std::move(id)},
      {"error", json::Object{{"code", static_cast<int>(code)}, {"message", as_utf8(reason)}}}});
}

void Connection::notify(llvm::StringRef method, json::Value parameters) {
  send(json::Object{{"method", method}, {"params", std::move(parameters)}});
}

std::int64_t Connection::request(llvm::StringRef method, json::Value parameters) {
  json::Object message{{"id", ++requests_}, {"method", method}};
  if (!parameters.getAsNull())
    message["params"] = std::move(parameters);
  send(std::move(message));
  return requests_;
}

} // namespace kernlint::lsp
