#include "analyzer/cpp/tree/protocol.h"

#include "analyzer/support/bytes.h"

namespace kernlint::cpp {
namespace {

/// Change it with the layout, so that a worker of another build is refused.
constexpr std::string_view signature = "kernlint-clang 5\n";

using bytes::Is;

struct Layout {
  void fields(auto& io, Is<Range> auto& x) { io(x.file, x.begin, x.end); }
  void fields(auto& io, Is<Mark> auto& x) { io(x.name, x.value); }
  void fields(auto& io, Is<Record::Alias> auto& x) { io(x.name, x.type); }
  void fields(auto& io, Is<Problem> auto& x) {
    io(x.kind, x.range, x.message, x.instantiation, x.name, x.scope);
  }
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
       x.has_macro, x.owner, x.result, x.parameters, x.arguments, x.marks, x.body, x.pattern,
       x.constants, x.spelling);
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
       x.includes, x.inputs, x.inactive, x.instantiations, x.listing);
  }
  void fields(auto& io, Is<Request> auto& x) {
    io(x.path, x.standard, x.has_launch_syntax, x.flags, x.sources, x.models, x.generated,
       x.prelude, x.cache, x.appendix, x.instantiations, x.with_listing);
  }
};

std::string write(const auto& message) {
  bytes::Writer<Layout> writer{{}, std::string(signature)};
  writer(message);
  return std::move(writer.bytes);
}

bool read(std::string_view text, auto& message) {
  bytes::Reader<Layout> reader{{}, text};
  if (reader.take(signature.size()) != signature)
    return false;
  reader(message);
  return reader.is_whole && reader.rest.empty();
}

} // namespace

std::string encode(const Request& request) { return write(request); }
std::string encode(const Tree& tree) { return write(tree); }
bool decode(std::string_view bytes, Request& request) { return read(bytes, request); }
bool decode(std::string_view bytes, Tree& tree) { return read(bytes, tree); }

} // namespace kernlint::cpp
