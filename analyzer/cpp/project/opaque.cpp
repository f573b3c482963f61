#include "analyzer/cpp/project/opaque.h"

#include "analyzer/cpp/project/tokens.h"
#include "analyzer/support/text.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Regex.h>
#include <llvm/Support/xxhash.h>

#include <span>

namespace kernlint::cpp {
namespace {

using Tokens = std::span<const Token>;

/// Libraries of mathematics, whose functions wait for no other thread.
constexpr std::string_view pure_libraries = "glm Eigen";
constexpr std::string_view type_keywords =
    "auto bool char class constexpr double enum extern float inline int long short signed static "
    "struct template unsigned virtual void __device__ __forceinline__ __global__ __host__";

/// A `Value` is what an expression gives, and converts as a `float` does, so that overloads such as
/// those of `max` are not ambiguous. `KERNLINT_MEMBERS` has each name that follows a dot.
constexpr std::string_view classes = R"(
struct Base { template <class... A> constexpr Base(const A&...) {} };
struct Tag {};
template <class T> using IfPlain = std::enable_if_t<!std::is_base_of_v<Tag, T>>;
template <int, bool> struct Type;
#define KERNLINT_BINARY(op) \
  template <class T> Self operator op(const T&) const; \
  template <class T> Self& operator op##=(const T&); \
  template <class T, class = IfPlain<T>> friend Self operator op(const T&, const Parts&) { return {}; }
#define KERNLINT_TEST(op) \
  template <class T> bool operator op(const T&) const; \
  template <class T, class = IfPlain<T>> friend bool operator op(const T&, const Parts&) { return true; }
template <class Self, bool IsPure> struct Parts : Tag {
  KERNLINT_MEMBERS
  KERNLINT_BINARY(+) KERNLINT_BINARY(-) KERNLINT_BINARY(*) KERNLINT_BINARY(/) KERNLINT_BINARY(%)
  KERNLINT_BINARY(&) KERNLINT_BINARY(|) KERNLINT_BINARY(^) KERNLINT_BINARY(<<) KERNLINT_BINARY(>>)
  KERNLINT_TEST(==) KERNLINT_TEST(!=) KERNLINT_TEST(<) KERNLINT_TEST(<=) KERNLINT_TEST(>) KERNLINT_TEST(>=)
  Self operator-() const, operator+() const, operator~() const, &operator*() const, *operator->() const,
      &operator++(), operator++(int), &operator--(), operator--(int);
  template <class T> Self& operator[](const T&) const;
  template <class... A, bool B = IsPure, std::enable_if_t<B, int> = 0>
  __attribute__((pure)) Self& operator()(const A&...) const;
  template <class... A, bool B = IsPure, std::enable_if_t<!B, int> = 0> Self& operator()(A&&...) const;
  operator float&() const;
  // Clang tries this for hundreds of built-in operators at each operation, so it uses no template.
  template <class T, char (*)[__is_arithmetic(T) || __is_base_of(Tag, T) ? -1 : 1] = nullptr>
  operator T() const;
};
template <bool IsPure> struct Value : Parts<Value<IsPure>, IsPure> {
  template <class T> Value& operator=(const T&);
};
template <int Number, bool IsPure> struct Type : Parts<Value<IsPure>, IsPure> {
  Type() = default;
  template <class First, class... A> constexpr Type(const First&, const A&...) {}
};
)";

bool is_scope(Tokens tokens, std::size_t at) {
  return at + 1 < tokens.size() && tokens[at].text == ":" && tokens[at + 1].text == ":" &&
         tokens[at].text.end() == tokens[at + 1].text.begin();
}

std::string_view text_at(Tokens tokens, std::size_t at) {
  return at < tokens.size() ? tokens[at].text : "";
}

bool is_name(Tokens tokens, std::size_t at) {
  return at < tokens.size() && tokens[at].kind == Token::Kind::Name;
}

/// Past the template arguments that start at `open`. If none do, `open` itself.
std::size_t skip_arguments(Tokens tokens, std::size_t open) {
  int angles = 0;
  int brackets = 0;
  for (std::size_t i = open; text_at(tokens, open) == "<" && i < tokens.size(); ++i) {
    const std::string_view text = tokens[i].text;
    brackets += is_one_of(text, "( [ {") ? 1 : is_one_of(text, ") ] }") ? -1 : 0;
    if (brackets < 0 || text == ";" ||
        (brackets == 0 && (text == "?" || (is_one_of(text, "& |") && tokens[i - 1].text == text))))
      break;
    angles += brackets > 0                               ? 0
              : text == "<"                              ? 1
              : text == ">" && tokens[i - 1].text != "-" ? -1
                                                         : 0;
    if (angles == 0)
      return i + 1;
  }
  return open;
}

bool is_template_call(Tokens tokens, std::size_t name) {
  const std::size_t end = skip_arguments(tokens, name + 1);
  return end != name + 1 && text_at(tokens, end) == "(";
}

bool is_introduced(Tokens tokens, std::size_t at) {
  const std::string_view before = tokens[at - 1].text;
  if (is_one_of(before, "define struct class enum namespace"))
    return true;
  return is_one_of(text_at(tokens, at + 1), "( = ; [ {") &&
         (is_name(tokens, at - 1) ? !is_one_of(before, "return else new")
                                  : is_one_of(before, "* & > }"));
}

void add_declared(Tokens tokens, OpaqueTexts::Names& names) {
  bool is_typedef = false;
  for (std::size_t i = 1; i + 1 < tokens.size(); ++i) {
    const std::string_view before = tokens[i - 1].text;
    const std::string_view after = tokens[i + 1].text;
    is_typedef = before == "typedef" || (is_typedef && before != ";");
    if ((before == "using" && after == "=") || (is_typedef && after == ";") ||
        (is_one_of(before, "struct class") && is_one_of(after, "{ :")))
      names.declared.push_back(tokens[i].text);
    const bool has_built_in_type =
        is_name(tokens, i) && is_one_of(before, "void bool char int long short float double");
    if (has_built_in_type && after == "(")
      names.declared.push_back(tokens[i].text);
    else if (has_built_in_type && is_one_of(after, ", ) = ; ["))
      names.variables.insert(tokens[i].text);
    if (before == "namespace")
      names.namespaces.insert(tokens[i].text);
  }
}

void add_members(Tokens tokens, OpaqueTexts::Names& names) {
  for (std::size_t i = 4; i < tokens.size(); ++i) {
    const bool follows_dot = tokens[i - 1].text == "." && tokens[i - 2].text != "." &&
                             tokens[i - 1].text.end() == tokens[i].text.begin();
    if (!is_name(tokens, i) || is_one_of(tokens[i].text, type_keywords) ||
        tokens[i].text == "operator")
      continue;
    if (follows_dot || (tokens[i - 1].text == ">" && tokens[i - 2].text == "-" &&
                        !is_one_of(tokens[i - 3].text, ") - const noexcept mutable")))
      (is_template_call(tokens, i) ? names.templates : names.values).emplace(tokens[i].text);
    else if (is_scope(tokens, i - 2) && tokens[i - 4].text == "typename")
      names.types.emplace(tokens[i].text);
  }
}

std::string declare_members(const std::set<const OpaqueTexts::Names*>& sources) {
  std::set<std::string_view> values{"begin", "end"};
  std::set<std::string_view> templates;
  std::set<std::string_view> types;
  for (const OpaqueTexts::Names* names : sources) {
    values.insert(names->values.begin(), names->values.end());
    templates.insert(names->templates.begin(), names->templates.end());
    types.insert(names->types.begin(), names->types.end());
  }
  std::string text;
  for (const std::string_view name : values)
    text += templates.contains(name) ? "" : concat("static Self ", name, "; ");
  for (const std::string_view name : templates) {
    for (const std::string_view kind : {"class...", "auto, auto..."})
      text += concat("template <", kind, ", class... A> Self& ", name, "(A&&...) const; ");
  }
  for (const std::string_view name : types)
    text += values.contains(name) || templates.contains(name)
                ? ""
                : concat("using ", name, " = Type<-1, IsPure>; ");
  return text;
}

/// An unknown function that is called on an opaque value is its library's.
std::string declare_functions(const std::set<std::string, std::less<>>& names) {
  return kernlint::join(names, "", [](const std::string& name) {
    return is_one_of(name, "Base Parts Tag Type Value")
               ? ""
               : concat("template <class... A> Value<false> ", name, "(A&&...);\n");
  });
}

/// No longer than the spelling, so that it fits in its place, and the same in every request.
std::string stand_in_for(std::string_view spelling) {
  constexpr std::string_view digits =
      "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
  std::string name = "$";
  for (std::uint64_t hash = llvm::xxh3_64bits(spelling);
       name.size() < std::clamp<std::size_t>(spelling.size(), 3, 7); hash /= digits.size())
    name += digits[hash % digits.size()];
  return name;
}

} // namespace

const OpaqueTexts::Names& OpaqueTexts::names_in(std::string_view text) {
  return names_.get(text.data(), [&] {
    const std::vector<Token> tokens = tokenize(text);
    Names names;
    for (std::size_t i = 0; i < tokens.size(); ++i) {
      if (!is_name(tokens, i))
        continue;
      names.all.insert(tokens[i].text);
      if (i > 0 && is_introduced(tokens, i))
        names.introduced.insert(tokens[i].text);
      if (is_one_of(text_at(tokens, i + 1), "( <") || is_scope(tokens, i + 1))
        names.applied.insert(tokens[i].text);
    }
    add_declared(tokens, names);
    add_members(tokens, names);
    return names;
  });
}

/// Replaces the opaque names of one text.
class OpaqueNames::Rewriter {
public:
  Rewriter(OpaqueNames& names, Request& request, std::string_view text)
      : names_(names), request_(request), text_(text), original_(text), tokens_(tokenize(text)) {}

  std::string run() && {
    for (std::size_t first = 0; first < tokens_.size(); ++first) {
      const bool is_part =
          first > 1 && (is_scope(tokens_, first - 2) ? first > 2 && (is_name(tokens_, first - 3) ||
                                                                     tokens_[first - 3].text == ">")
                                                     : is_one_of(tokens_[first - 1].text, ". #"));
      if (is_name(tokens_, first) && !is_part && is_opaque(first))
        first = replace(first) - 1;
    }
    return std::move(text_);
  }

private:
  bool is_opaque(std::size_t first) const {
    const std::string_view root = tokens_[first].text;
    if (!is_scope(tokens_, first + 1) || names_.types_.contains(root))
      return names_.types_.contains(root);
    bool is_found = names_.roots_.contains(root);
    for (std::size_t i = first; is_scope(tokens_, i + 1) && is_name(tokens_, i + 3); i += 3) {
      const std::string scope(is_one_of(root, names_.open_) ? "" : tokens_[i].text);
      is_found |= names_.members_.contains({scope, std::string(tokens_[i + 3].text)});
    }
    return is_found;
  }

  std::size_t end_of_name(std::size_t first) const {
    std::size_t end = skip_arguments(tokens_, first + 1);
    while (is_scope(tokens_, end) && is_name(tokens_, end + 2))
      end = skip_arguments(tokens_, end + (tokens_[end + 2].text == "template" ? 4 : 3));
    return std::min(end, tokens_.size());
  }

  /// Whether the innermost bracket around the token is the `<` of template arguments, or the `(` of
  /// a function that is being declared.
  bool is_in_list_of_types(std::size_t at) const {
    for (int depth = 0; at > 2 && !is_one_of(tokens_[at - 1].text, "; { }");) {
      --at;
      depth += is_one_of(tokens_[at].text, ") >") ? 1 : is_one_of(tokens_[at].text, "( <") ? -1 : 0;
      if (depth < 0)
        return tokens_[at].text == "<" || is_one_of(tokens_[at - 1].text, "sizeof alignof") ||
               (is_name(tokens_, at - 2) && !is_one_of(tokens_[at - 2].text, "return else"));
    }
    return false;
  }

  bool is_alias_target(std::size_t first) const {
    return first > 2 && tokens_[first - 1].text == "=" &&
           is_one_of(tokens_[first - 3].text, "using typename class");
  }

  bool is_type(std::size_t first, std::size_t end) const {
    const std::string_view before = text_at(tokens_, first - 1);
    const std::string_view after = text_at(tokens_, end);
    if (is_one_of(before, "typename const volatile new typedef operator") || is_alias_target(first))
      return true;
    if (after == "(")
      return false;
    if (is_one_of(after, "* &"))
      return !is_name(tokens_, end + 1) ? is_one_of(text_at(tokens_, end + 1), "* & ) > ,")
                                        : !is_one_of(before, "= + - * / ? return");
    if (after == ")" && before == "(" &&
        (is_name(tokens_, end + 1) || text_at(tokens_, end + 1) == "("))
      return !is_one_of(text_at(tokens_, first - 2), "if while");
    return is_name(tokens_, end) || after == "{" ||
           (is_one_of(after, ", > )") && is_in_list_of_types(first));
  }

  std::string type_for(std::size_t first, std::size_t end, bool is_pure) {
    std::string spelling(tokens_[first].text.begin(), tokens_[end - 1].text.end());
    std::erase_if(spelling, llvm::isSpace);
    return names_.stand_ins_.try_emplace(stand_in_for(spelling), is_pure).first->first;
  }

  /// Gives the position after what was replaced.
  std::size_t replace(std::size_t first) {
    const std::size_t end = end_of_name(first);
    const std::string_view name = tokens_[first].text;
    const bool is_pure = is_one_of(name, pure_libraries);
    const std::size_t start = first > 1 && is_scope(tokens_, first - 2) ? first - 2 : first;
    const std::string_view before = text_at(tokens_, start - 1);
    const bool is_namespace = text_at(tokens_, start - 3) == "namespace" && before == "=";
    // An unknown word before a whole declaration is a macro, such as `EXPORT`.
    if (end == first + 1 && (is_one_of(text_at(tokens_, end), type_keywords) ||
                             (is_name(tokens_, end) && is_name(tokens_, end + 1) &&
                              !is_one_of(tokens_[end].text, "const volatile")))) {
      if (const std::string flag = concat("-D", name, '=');
          !llvm::is_contained(request_.flags, flag))
        request_.flags.push_back(flag);
    } else if (before == "using" || is_namespace) {
      // The name that this declares is found to be unknown in the next parse.
      write(start - (is_namespace ? 3 : 1), end, "");
    } else if (is_one_of(before, "public protected private") ||
               (before == ":" && is_one_of(text_at(tokens_, start - 3), "struct class"))) {
      write(start, end, "$b");
    } else if (is_type(start, end)) {
      write(before == "typename" ? start - 1 : start, end, type_for(first, end, is_pure));
    } else if (before != "namespace" && !is_one_of(before, "struct class define")) {
      write(start, end, is_pure ? "$p" : "$v");
    }
    return end;
  }

  /// A name that is too short for its stand-in stays.
  void write(std::size_t first, std::size_t end, std::string_view stand_in) {
    const std::span<char> place(text_.data() + (tokens_[first].text.begin() - original_.data()),
                                text_.data() + (tokens_[end - 1].text.end() - original_.data()));
    if (place.size() < stand_in.size())
      return;
    std::ranges::replace_if(place, [](char c) { return c != '\n' && c != '\r' && c != '\\'; }, ' ');
    std::ranges::copy(stand_in, place.begin());
  }

  OpaqueNames& names_;
  Request& request_;
  std::string text_;
  const std::string_view original_;
  const std::vector<Token> tokens_;
};

void OpaqueNames::replace_libraries(const std::set<std::string>& libraries, Request& request) {
  for (const std::string& library : libraries) {
    const auto opens = [&](const Request::File& source) {
      return texts_->names_in(source.text).namespaces.contains(library);
    };
    if (!is_one_of(library, closed_) && std::ranges::none_of(request.sources, opens))
      roots_.insert(library);
  }
  if (!roots_.empty())
    rewrite(request);
}

bool OpaqueNames::replace_unknown(const Tree& tree, Request& request) {
  const bool lacks_header = !std::ranges::all_of(tree.includes, &Include::is_found);
  NameSet types;
  NameSet roots;
  const std::size_t known = members_.size() + roots_.size() + types_.size();
  for (const Problem& problem : tree.problems) {
    const llvm::StringRef scope = problem.scope;
    const std::string_view root = scope.empty() ? problem.name : scope.split("::").first;
    const bool is_open = is_one_of(root, open_) && !scope.empty();
    if (!problem.is_unknown_name() || problem.name.empty() ||
        !(is_open || (lacks_header && !is_one_of(root, closed_))))
      continue;
    if (!scope.empty())
      members_.emplace(is_open ? "" : scope.substr(scope.rfind(':') + 1), problem.name);
    else
      (problem.kind == Problem::Kind::UnknownType ? types : roots).insert(problem.name);
  }
  if (!types.empty() || !roots.empty())
    keep_useful(request, types, roots);
  types_.merge(types);
  roots_.merge(roots);
  return members_.size() + roots_.size() + types_.size() > known && rewrite(request);
}

void OpaqueNames::keep_useful(const Request& request, NameSet& types, NameSet& roots) const {
  NameSet used;
  for (const Request::File& source : request.sources) {
    const OpaqueTexts::Names& names = texts_->names_in(source.text);
    // The alias of a library's type is unknown only as long as that type is.
    for (const std::string_view name : names.declared) {
      types.erase(std::string(name));
      roots.erase(std::string(name));
    }
    // Where Clang loses a declaration, it takes the names of the parameters for types.
    std::erase_if(types, [&](const std::string& name) { return names.variables.contains(name); });
    std::ranges::copy_if(roots, std::inserter(used, used.end()),
                         [&](const std::string& name) { return names.applied.contains(name); });
  }
  // A plain value has no stand-in.
  std::erase_if(roots, [&](const std::string& name) { return !used.contains(name); });
}

bool OpaqueNames::is_named_in(std::string_view text) const {
  const auto is_named = [&all = texts_->names_in(text).all](const std::string& name) {
    return all.contains(name);
  };
  return std::ranges::any_of(roots_, is_named) || std::ranges::any_of(types_, is_named) ||
         llvm::any_of(llvm::make_second_range(members_), is_named);
}

bool OpaqueNames::rewrite(Request& request) {
  const std::size_t flags = request.flags.size();
  bool is_changed = !stand_ins_.empty();
  for (Request::File& source : request.sources) {
    if (!is_named_in(source.text))
      continue;
    if (std::string text = Rewriter(*this, request, source.text).run(); text != source.text) {
      source.text = texts_->kept.keep(std::move(text));
      is_changed = true;
    }
  }
  if (is_changed && !std::exchange(has_replaced_, true))
    request.flags.insert(request.flags.begin(), concat("--include=", opaque_header));
  return is_changed || request.flags.size() != flags;
}

void OpaqueNames::declare(std::span<const std::pair<const OpaqueNames*, Request*>> requests) {
  const auto changed =
      llvm::make_filter_range(requests, [](const auto& one) { return one.first->has_replaced_; });
  if (changed.empty())
    return;
  OpaqueTexts& texts = *requests.front().first->texts_;
  std::set<const OpaqueTexts::Names*> sources;
  NameSet roots;
  std::map<std::string, bool> stand_ins;
  for (const auto& [names, request] : changed) {
    for (const Request::File& source : request->sources)
      sources.insert(&texts.names_in(source.text));
    roots.insert(names->roots_.begin(), names->roots_.end());
    stand_ins.insert(names->stand_ins_.begin(), names->stand_ins_.end());
  }
  std::string header = concat(
      "#define KERNLINT_MEMBERS ", declare_members(sources), "\nnamespace ", opaque_namespace, " {",
      classes, declare_functions(roots), "}\nusing $b = ", opaque_namespace, "::Base;\nextern ",
      opaque_namespace, "::Value<true> $p;\nextern ", opaque_namespace, "::Value<false> $v;\n");
  for (const auto& [number, stand_in] : llvm::enumerate(stand_ins))
    header += concat("using ", stand_in.first, " = ", opaque_namespace, "::Type<", number, ", ",
                     stand_in.second ? "true" : "false", ">;\n");
  const Request::File file{std::string(opaque_header), texts.kept.keep(std::move(header))};
  for (const auto& [names, request] : changed) {
    std::erase_if(request->generated, [&](const auto& old) { return old.path == file.path; });
    request->generated.push_back(file);
  }
}

void hide_stand_ins(std::vector<Problem>& problems) {
  static const llvm::Regex stand_in(R"(kernlint_opaque|'\$)");
  for (Problem& problem : problems) {
    if (stand_in.match(problem.message))
      problem.message = "a name from a missing header is used in a way that needs its declaration";
  }
}

} // namespace kernlint::cpp
