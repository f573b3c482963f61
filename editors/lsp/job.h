// One analysis of one document, on a thread of its own. It works on a copy of the buffers.
#pragma once

#include "analyzer/driver/analyze.h"

#include <llvm/Support/thread.h>

namespace kernlint::lsp {

using Depth = driver::Editing::Depth;

struct Analysis {
  /// The report refers to them.
  OverlayFileSystem files;
  driver::Report report;
};

class Job {
public:
  struct Order {
    /// The document's.
    std::string uri;
    std::uint64_t generation = 0;
    /// The newest generation of any document.
    std::uint64_t started_in = 0;
    driver::Request request;
    /// The path of a configuration for every file, or empty.
    std::string configuration;
  };

  /// The job's thread calls `on_end`.
  Job(Order order, OverlayFileSystem files, std::function<void()> on_end);
  Job(const Job&) = delete;
  Job& operator=(const Job&) = delete;
  /// Cancels it, and waits.
  ~Job();

  const std::string& uri() const { return order_.uri; }
  std::uint64_t generation() const { return order_.generation; }
  std::uint64_t started_in() const { return order_.started_in; }
  Depth depth() const { return order_.request.editing->depth; }

  void cancel() { is_cancelled_ = true; }
  bool is_cancelled() const { return is_cancelled_; }
  bool has_ended() const { return has_ended_; }
  /// Once it has ended, unless it was cancelled.
  std::shared_ptr<const Analysis> result() const { return analysis_; }

private:
  void run();

  Order order_;
  std::shared_ptr<Analysis> analysis_;
  std::function<void()> on_end_;
  std::atomic<bool> is_cancelled_ = false;
  std::atomic<bool> has_ended_ = false;
  llvm::thread thread_;
};

} // namespace kernlint::lsp
