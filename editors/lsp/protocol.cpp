#include "editors/lsp/protocol.h"

#include "analyzer/support/text.h"

#include <algorithm>

namespace kernlint::lsp {

json::Value toJSON(const Position& position) {
  return json::Object{{"line", position.line}, {"character", position.character}};
}

json::Value toJSON(const Range& range) {
  return json::Object{{"start", range.start}, {"end", range.end}};
}

json::Value toJSON(const Location& location) {
  return json::Object{{"uri", location.uri}, {"range", location.range}};
}

Field::Field(const json::Value* value, std::string name)
    : value_(value && !value->getAsNull() ? value : nullptr), name_(std::move(name)) {}

Field Field::operator[](llvm::StringRef key) const {
  const json::Object* object = value_ ? value_->getAsObject() : nullptr;
  return {object ? object->get(key) : nullptr, concat(name_, '.', std::string_view(key))};
}

void Field::refuse(std::string_view wanted) const {
  throw InvalidField(
      concat('`', name_, value_ ? "` must be " : "` is missing, and must be ", wanted));
}

bool Field::boolean() const {
  if (!value_ || !value_->getAsBoolean())
    refuse("true or false");
  return is_true();
}

std::int64_t Field::integer() const {
  if (!value_ || !value_->getAsInteger())
    refuse("an integer");
  return *value_->getAsInteger();
}

std::string Field::string() const {
  if (!value_ || !value_->getAsString())
    refuse("a string");
  return value_->getAsString()->str();
}

std::vector<Field> Field::items() const {
  std::vector<Field> all;
  if (!value_)
    return all;
  if (!value_->getAsArray())
    refuse("an array");
  for (const json::Value& item : *value_->getAsArray())
    all.emplace_back(&item, concat(name_, '[', all.size(), ']'));
  return all;
}

Position Field::position() const {
  const auto count = [](const Field& field) {
    if (field.integer() < 0)
      field.refuse("0 or more");
    return static_cast<std::uint32_t>(std::min<std::int64_t>(field.integer(), UINT32_MAX));
  };
  return {count((*this)["line"]), count((*this)["character"])};
}

Range Field::range() const {
  const Range range{(*this)["start"].position(), (*this)["end"].position()};
  if (range.end < range.start)
    refuse("a range that does not end before its start");
  return range;
}

} // namespace kernlint::lsp
