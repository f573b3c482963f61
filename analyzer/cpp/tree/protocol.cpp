#include "analyzer/cpp/tree/protocol.h"

#include "analyzer/support/bytes.h"

#include <map>

namespace kernlint::cpp {
namespace {

/// Change it with the layout, so that a worker of another build is refused.
constexpr std::string_view signature = "kernlint-clang 6\n";

using bytes::Is;

struct Layout {
  /// Requests share most of their texts, so each is sent once, and then by its number.
  std::map<std::pair<const char*, std::size_t>, std::size_t> numbers;
  std::vector<std::string_view> texts;

  void fields(bytes::Writer<Layout>& io, const std::string_view& text) {
    const auto [entry, is_new] = numbers.try_emplace({text.data(), text.size()}, numbers.size());
    io(entry->second);
    if (!is_new)
      return;
    io(text.size());
    io.bytes.append(text).push_back('\0');
  }
  void fields(bytes::Reader<Layout>& io, std::string_view& text) {
    std::size_t number = 0;
    io(number);
    if (std::size_t size = 0; number >= texts.size()) {
      io(size);
      texts.push_back(io.take(size));
      io.take(1);
    }
    text = texts[std::min(number, texts.size() - 1)];
  }

  void fields(auto& io, Is<Range> auto& x) { io(x.file, x.begin, x.end); }
  void fields(auto& io, Is<Mark> auto& x) { io(x.name, x.value); }
  void fields(auto& io, Is<Record::Alias> auto& x) { io(x.name, x.type); }
  void fields(auto& io, Is<Problem> auto& x) {
    io(x.kind, x.range, x.message, x.instantiation, x.name, x.scope, x.is_borrowed);
  }
  void fields(auto& io, Is<Miscount> auto& x) {
    io(x.call, x.name, x.given, x.taken, x.declaration);
  }
  void fields(auto& io, Is<LongArgument> auto& x) { io(x.of, x.range); }
  void fields(auto& io, Is<Include> auto& x) { io(x.name, x.range, x.is_found); }
  void fields(auto& io, Is<Request::File> auto& x) { io(x.path, x.text); }
  void fields(auto& io, Is<Type> auto& x) {
    io(x.kind, x.is_const, x.is_volatile, x.is_signed, x.bytes, x.element, x.count, x.length,
       x.record, x.plain, x.spelling);
  }
  void fields(auto& io, Is<Record> auto& x) {
    io(x.name, x.range, x.origin, x.is_lambda, x.is_union, x.is_open, x.virtual_base, x.arguments,
       x.bases, x.aliases, x.fields, x.method_names, x.call_operators, x.destructor);
  }
  void fields(auto& io, Is<Variable> auto& x) {
    io(x.name, x.range, x.origin, x.storage, x.type, x.is_external, x.is_optional, x.marks,
       x.initializer);
  }
  void fields(auto& io, Is<Function> auto& x) {
    io(x.name, x.range, x.extent, x.result_range, x.instantiated_at, x.origin, x.kind, x.is_const,
       x.is_constexpr, x.is_virtual, x.is_noreturn, x.is_implicit, x.is_dependent, x.is_damaged,
       x.has_macro, x.is_borrowed, x.owner, x.result, x.parameters, x.arguments, x.marks, x.body,
       x.pattern, x.constants, x.spelling);
  }
  void fields(auto& io, Is<Node> auto& x) {
    io(x.kind, x.use, x.flag, x.is_lvalue, x.is_damaged, x.type, x.range, x.variable, x.function,
       x.constant, x.real, x.text, x.children, x.candidates);
  }
  void fields(auto& io, Is<Listing::Token> auto& x) { io(x.end, x.file, x.offset); }
  void fields(auto& io, Is<Listing::Declaration> auto& x) {
    io(x.kind, x.begin, x.name, x.body, x.end, x.marks, x.is_constant, x.is_damaged, x.is_outermost,
       x.scopes, x.names);
  }
  void fields(auto& io, Is<Listing> auto& x) { io(x.text, x.tokens, x.declarations, x.libraries); }
  void fields(auto& io, Is<Tree> auto& x) {
    io(x.failure, x.files, x.types, x.records, x.variables, x.functions, x.nodes, x.problems,
       x.miscounts, x.long_arguments, x.includes, x.inputs, x.inactive, x.instantiations,
       x.listing);
  }
  void fields(auto& io, Is<Request> auto& x) {
    io(x.path, x.standard, x.has_launch_syntax, x.flags, x.sources, x.models, x.generated,
       x.prelude, x.cache, x.appendix, x.instantiations, x.with_listing, x.preamble,
       x.needs_clean_preamble);
  }
  void fields(auto& io, Is<Request::Step> auto& x) { io(x.directive, x.is_borrowed); }
  void fields(auto& io, Is<Batch> auto& x) { io(x.requests, x.seconds); }
  void fields(auto& io, Is<Answer> auto& x) { io(x.request, x.tree); }
};

/// A message is the signature, the size of the rest, and the rest.
std::string write(const auto& message) {
  bytes::Writer<Layout> writer{{}, std::string(signature)};
  std::size_t size = 0;
  writer(size, message);
  size = writer.bytes.size() - signature.size() - sizeof size;
  std::memcpy(writer.bytes.data() + signature.size(), &size, sizeof size);
  return std::move(writer.bytes);
}

bool read(std::string_view& text, auto& message) {
  bytes::Reader<Layout> reader{{}, text};
  const bool is_ours = reader.take(signature.size()) == signature;
  std::size_t size = 0;
  reader(size);
  if (!is_ours || !reader.is_whole || size > reader.rest.size())
    return false;
  reader(message);
  text = reader.rest;
  return reader.is_whole;
}

} // namespace

std::string encode(const Batch& batch) { return write(batch); }
std::string encode(const Answer& answer) { return write(answer); }
bool decode(std::string_view& bytes, Batch& batch) { return read(bytes, batch); }
bool decode(std::string_view& bytes, Answer& answer) { return read(bytes, answer); }

} // namespace kernlint::cpp
