// JSON-RPC on two streams. Output is queued, so that a client which writes much
// before it reads cannot make both sides wait for ever.
#pragma once

#include "editors/lsp/protocol.h"

#include <array>
#include <unistd.h>

namespace kernlint::lsp {

/// File descriptors.
struct Streams {
  int input = STDIN_FILENO;
  int output = STDOUT_FILENO;
};

class Connection {
public:
  explicit Connection(Streams streams);
  Connection(const Connection&) = delete;
  Connection& operator=(const Connection&) = delete;
  ~Connection();

  /// Waits for input, for room for the output, for `wake`, or until `deadline`.
  void wait(Clock::time_point deadline);
  /// Any thread may call it.
  void wake() const;
  /// The next whole message. Input that is none gets its error here.
  std::optional<json::Value> receive();
  /// The client has closed either stream.
  bool is_closed() const { return is_closed_; }
  /// Sends as much as the client takes by then.
  void flush(Clock::time_point deadline);

  void reply(json::Value id, json::Value result);
  void refuse(json::Value id, ErrorCode code, const std::string& reason);
  void notify(llvm::StringRef method, json::Value parameters);
  /// Gives its id. `parameters` may be null.
  std::int64_t request(llvm::StringRef method, json::Value parameters);

private:
  std::optional<std::string> take_body();
  void send(json::Object message);
  bool write_some(int wait_ms);
  void read_some();

  Streams streams_;
  std::array<int, 2> wakes_{-1, -1};
  std::string input_;
  /// What has been taken of `input_`, and written of `output_`.
  std::size_t taken_ = 0;
  std::string output_;
  std::size_t written_ = 0;
  /// That of the body whose header has been taken.
  std::optional<std::size_t> length_;
  std::int64_t requests_ = 0;
  bool is_closed_ = false;
};

} // namespace kernlint::lsp
