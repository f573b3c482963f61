// The protocol's basic types, and reading them from a message.
#pragma once

#include <llvm/Support/JSON.h>

#include <chrono>
#include <stdexcept>

namespace kernlint::lsp {

namespace json = llvm::json;
using Clock = std::chrono::steady_clock;

enum class ErrorCode : std::int32_t {
  ParseError = -32700,
  InvalidRequest = -32600,
  MethodNotFound = -32601,
  InvalidParams = -32602,
  InternalError = -32603,
  ServerNotInitialized = -32002,
  RequestCancelled = -32800,
  ContentModified = -32801,
};

/// Both count from 0, and `character` in units of the `Encoding`.
struct Position {
  std::uint32_t line = 0;
  std::uint32_t character = 0;
  auto operator<=>(const Position&) const = default;
};

struct Range {
  Position start;
  Position end;

  /// Touching counts, since a cursor stands between two characters.
  bool meets(const Range& other) const { return start <= other.end && other.start <= end; }
};

struct Location {
  std::string uri;
  Range range;
};

// LLVM's JSON looks for functions of this name.
json::Value toJSON(const Position& position);
json::Value toJSON(const Range& range);
json::Value toJSON(const Location& location);

/// What `Field` throws. The message that holds the field gets an error, and has no effect.
class InvalidField : public std::runtime_error {
public:
  using std::runtime_error::runtime_error;
};

/// A part of a message, which may be absent. `null` counts as absent.
class Field {
public:
  Field(const json::Value* value, std::string name);

  explicit operator bool() const { return value_ != nullptr; }
  /// Absent unless this is an object with that key.
  Field operator[](llvm::StringRef key) const;
  bool is_true() const { return value_ && value_->getAsBoolean() == true; }
  bool has_keys() const {
    return value_ && value_->getAsObject() && !value_->getAsObject()->empty();
  }
  const json::Value* raw() const { return value_; }

  bool boolean() const;
  std::int64_t integer() const;
  std::string string() const;
  /// None if it is absent.
  std::vector<Field> items() const;
  Position position() const;
  Range range() const;

private:
  [[noreturn]] void refuse(std::string_view wanted) const;

  const json::Value* value_;
  std::string name_;
};

} // namespace kernlint::lsp
