#include "analyzer/cpp/tree/protocol.h"

#include <cstring>
#include <type_traits>

namespace kernlint::cpp {
namespace {

/// Change it with the layout, so that a worker of another build is refused.
constexpr std::string_view signature = "kernlint-clang 1\n";

/// `T` is `Struct`, or its `const`: one list of fields serves to write and to read.
template <typename T, typename Struct>
concept Is = std::same_as<std::remove_const_t<T>, Struct>;

void fields(auto& io, Is<Mark> auto& x) { io(x.name, x.value); }
void fields(auto& io, Is<Record::Alias> auto& x) { io(x.name, x.type); }
void fields(auto& io, Is<Problem> auto& x) { io(x.kind, x.range, x.message, x.instantiation); }
void fields(auto& io, Is<Include> auto& x) { io(x.name, x.range, x.is_found); }
void fields(auto& io, Is<Request::File> auto& x) { io(x.path, x.text); }
void fields(auto& io, Is<Type> auto& x) {
  io(x.kind, x.is_const, x.is_volatile, x.is_signed, x.bytes, x.element, x.count, x.record, x.plain,
     x.spelling);
}
void fields(auto& io, Is<Record> auto& x) {
  io(x.name, x.range, x.origin, x.is_lambda, x.is_union, x.is_open, x.arguments, x.bases, x.aliases,
     x.fields, x.method_names, x.call_operators, x.destructor);
}
void fields(auto& io, Is<Variable> auto& x) {
  io(x.name, x.range, x.origin, x.storage, x.type, x.is_external, x.is_optional, x.marks,
     x.initializer);
}
void fields(auto& io, Is<Function> auto& x) {
  io(x.name, x.range, x.extent, x.result_range, x.instantiated_at, x.origin, x.kind, x.is_const,
     x.is_constexpr, x.is_virtual, x.is_noreturn, x.is_implicit, x.is_dependent, x.is_damaged,
     x.has_macro, x.owner, x.result, x.parameters, x.arguments, x.marks, x.body);
}
void fields(auto& io, Is<Node> auto& x) {
  io(x.kind, x.use, x.flag, x.is_lvalue, x.is_damaged, x.type, x.range, x.variable, x.function,
     x.constant, x.real, x.text, x.children, x.candidates);
}
void fields(auto& io, Is<Tree> auto& x) {
  io(x.failure, x.files, x.types, x.records, x.variables, x.functions, x.nodes, x.problems,
     x.includes, x.inactive, x.instantiations);
}
void fields(auto& io, Is<Request> auto& x) {
  io(x.path, x.standard, x.is_cuda, x.flags, x.sources, x.models, x.prelude, x.cache,
     x.instantiations);
}

template <typename T>
concept Plain = std::is_arithmetic_v<T> || std::is_enum_v<T> || std::same_as<T, Range>;

struct Writer {
  std::string bytes{signature};

  void operator()(const auto&... items) { (put(items), ...); }
  template <typename T>
  void put(const T& item) {
    if constexpr (Plain<T>)
      bytes.append(reinterpret_cast<const char*>(&item), sizeof item);
    else
      fields(*this, item);
  }
  void put(const std::string& text) {
    put(static_cast<std::uint32_t>(text.size()));
    bytes += text;
  }
  template <typename T>
  void put(const std::optional<T>& item) {
    put(item.has_value());
    if (item)
      put(*item);
  }
  template <typename T>
  void put(const std::vector<T>& items) {
    put(static_cast<std::uint32_t>(items.size()));
    for (const T& item : items)
      put(item);
  }
};

struct Reader {
  std::string_view rest;
  bool is_whole = true;

  void operator()(auto&... items) { (get(items), ...); }
  std::string_view take(std::size_t count) {
    is_whole = is_whole && count <= rest.size();
    const std::string_view taken = rest.substr(0, is_whole ? count : 0);
    rest.remove_prefix(taken.size());
    return taken;
  }
  std::uint32_t length() {
    std::uint32_t count = 0;
    get(count);
    is_whole = is_whole && count <= rest.size();
    return is_whole ? count : 0;
  }
  template <typename T>
  void get(T& item) {
    if constexpr (!Plain<T>)
      fields(*this, item);
    else if (const std::string_view bytes = take(sizeof item); is_whole)
      std::memcpy(&item, bytes.data(), bytes.size());
  }
  void get(std::string& text) { text = take(length()); }
  template <typename T>
  void get(std::optional<T>& item) {
    bool is_present = false;
    get(is_present);
    if (is_present)
      get(item.emplace());
  }
  template <typename T>
  void get(std::vector<T>& items) {
    items.resize(length());
    for (T& item : items)
      get(item);
  }
};

std::string write(const auto& message) {
  Writer writer;
  writer(message);
  return std::move(writer.bytes);
}

bool read(std::string_view bytes, auto& message) {
  Reader reader{bytes};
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
