#include "backends/harness/slice.h"

#include "analyzer/cpp/project/tokens.h"
#include "analyzer/cpp/tree/protocol.h"
#include "backends/line.h"
#include "backends/python/translate.h"

#include <llvm/ADT/Sequence.h>

namespace kernlint::backends {
namespace {

using Declaration = cpp::Listing::Declaration;
using Number = std::uint32_t;

bool has_mark(const Declaration& declaration, std::string_view marks) {
  return std::ranges::any_of(declaration.marks,
                             [&](const std::string& mark) { return is_one_of(mark, marks); });
}

bool is_for_host(const Declaration& declaration) {
  return declaration.kind != Declaration::Kind::Other && !declaration.is_constant &&
         !has_mark(declaration, "device kernel shared managed");
}

/// See `cpp/project/opaque.h`.
bool is_stand_in(std::string_view word) {
  return word.starts_with('$') || word == cpp::opaque_namespace;
}

class Slicer {
public:
  explicit Slicer(const driver::Evaluation& unit) : unit_(unit), listing_(unit.listing) {
    for (const Declaration& declaration : listing_.declarations) {
      if (declaration.kind == Declaration::Kind::Function)
        functions_[declaration.begin] = &declaration;
      else if (has_mark(declaration, "shared"))
        shared_[declaration.begin].push_back(&declaration);
      if (!declaration.is_outermost || is_for_host(declaration))
        continue;
      for (const std::string& name : declaration.names)
        unspelled_[name].push_back(&declaration);
      if (declaration.names.empty())
        pending_.push_back(&declaration);
    }
  }

  Result<std::string> slice(std::string_view root) && {
    for (const cpp::Token& token : cpp::tokenize(root))
      note_spelled(token.text);
    std::map<std::pair<Number, Number>, std::string> texts;
    while (!pending_.empty()) {
      const Declaration& next = *pending_.back();
      pending_.pop_back();
      const auto [entry, is_new] = texts.try_emplace({next.begin, next.end});
      if (is_new)
        entry->second = text_of(next);
    }
    if (stand_in_)
      return Failure{concat("line ", line_at(*stand_in_).number,
                            " uses a library whose headers are missing; give its include path")};
    return join(llvm::make_second_range(texts), "");
  }

private:
  void note_spelled(std::string_view word) {
    if (const auto found = unspelled_.find(word); found != unspelled_.end()) {
      llvm::append_range(pending_, found->second);
      unspelled_.erase(found);
    }
  }

  Line line_at(Number token) const {
    const auto [end, file, offset] = listing_.tokens[token];
    return line_of({unit_.sources[file], offset, offset});
  }

  bool has_token(Number begin, Number end, llvm::function_ref<bool(std::string_view)> test) const {
    return llvm::any_of(llvm::seq(begin, end), [&](Number token) { return test(listing_[token]); });
  }

  std::string text_of(const Declaration& declaration) {
    line_ = {};
    write_tokens(declaration.begin, declaration.end);
    return concat(join(declaration.scopes, "", [](const auto& scope) { return scope + " { "; }),
                  std::exchange(text_, {}), std::string(declaration.scopes.size(), '}'), '\n');
  }

  /// `code` stands on the line of `token`.
  void write(Number token, std::string_view code) {
    Line line = line_at(token);
    if (line.number != 0 && line != line_)
      text_ += line == Line{line_.path, line_.number + 1}
                   ? "\n"
                   : concat("\n#line ", line.number, ' ', quoted(line.path), '\n');
    line_ = line.number == 0 ? line_ : std::move(line);
    text_ += concat(code, ' ');
  }

  void write_tokens(Number begin, Number end) {
    for (Number token = begin; token < end;) {
      if (const auto found = functions_.find(token); found != functions_.end())
        token = write_function(*found->second);
      else if (const auto variables = shared_.find(token); variables != shared_.end())
        token = write_shared(variables->second);
      else
        token = write_token(token);
    }
  }

  /// This and the other `write_` functions give the token at which to go on.
  Number write_token(Number token) {
    const std::string_view word = listing_[token];
    if (word == "__attribute__")
      return write_attribute(token);
    if (is_one_of(word, "asm __asm__ __asm"))
      return write_assembly(token);
    if (word == "return" && listing_[token + 1] == ";") {
      // It is still one statement, after which an `else` may stand.
      write(token, "for (kernlint::note_return();;) return");
    } else if (!is_one_of(word, "__restrict__ __restrict")) {
      // With `__restrict__`, the compiler might move an access across a barrier.
      write(token, word);
      note_spelled(word);
      stand_in_ = is_stand_in(word) ? token : stand_in_;
    }
    return token + 1;
  }

  /// Only the layout of a type matters. The model spells `alignas(X)` as a lambda with that in it.
  Number write_attribute(Number token) {
    const Number end = listing_.past_group(token + 1);
    const std::string_view name = listing_[token + 3];
    if (name == "aligned" && listing_[token + 5] == "[") {
      write(token, "__attribute__((aligned(kernlint::alignment_of<");
      write_tokens(token + 10, listing_.past_group(token + 9) - 1);
      write(token, ">())))");
    } else if (is_one_of(name,
                         "aligned __aligned__ packed __packed__ vector_size __vector_size__")) {
      write(token, "__attribute__");
      write_tokens(token + 1, end);
    }
    return end;
  }

  Number write_assembly(Number token) {
    Number open = token;
    while (open < listing_.tokens.size() && listing_[open] != "(")
      ++open;
    write(token, "kernlint::inline_assembly()");
    return listing_.past_group(open);
  }

  Number write_function(const Declaration& function) {
    if (is_for_host(function) || has_token(function.begin, function.body, is_stand_in))
      return function.end;
    for (Number token = function.begin; token < function.body;)
      token = write_token(token);
    if (function.body == function.end)
      return function.end;
    if (function.is_damaged || has_token(function.body, function.end, is_stand_in))
      write(function.name, "{ kernlint::unreadable_function(); }");
    else if (has_token(function.body, function.end, [](auto word) { return word == "<<<"; }))
      write(function.name, "{ kernlint::launching_function(); }");
    else
      write_tokens(function.body, function.end);
    return function.end;
  }

  /// The declaration becomes a `typedef`, which has the same syntax.
  Number write_shared(const std::vector<const Declaration*>& variables) {
    const Declaration& first = *variables.front();
    const auto type_of = [](Number name) { return concat("kernlint_shared_", name); };
    write(first.begin, "typedef");
    for (Number token = first.begin; token < first.end;) {
      if (llvm::is_contained(llvm::map_range(variables, std::mem_fn(&Declaration::name)), token))
        write(token, type_of(token));
      else if (!is_one_of(listing_[token], "static extern"))
        token = write_token(token) - 1;
      ++token;
    }
    const bool is_dynamic =
        has_token(first.begin, first.name, [](auto word) { return word == "extern"; });
    for (const Declaration* variable : variables) {
      const std::string_view name = listing_[variable->name];
      write(variable->name,
            concat("static auto& ", name, " = kernlint::", is_dynamic ? "dynamic_" : "",
                   "shared_variable<", type_of(variable->name), ">(", quoted(name), ");"));
    }
    return first.end;
  }

  const driver::Evaluation& unit_;
  const cpp::Listing& listing_;
  /// By their first tokens.
  std::map<Number, const Declaration*> functions_;
  std::map<Number, std::vector<const Declaration*>> shared_;
  /// By a name that nothing in the slice has spelled yet.
  std::map<std::string_view, std::vector<const Declaration*>> unspelled_;
  std::vector<const Declaration*> pending_;
  std::optional<Number> stand_in_;

  std::string text_;
  Line line_;
};

} // namespace

Result<std::string> slice_for(const driver::Evaluation& unit, std::string_view root) {
  return Slicer(unit).slice(root);
}

} // namespace kernlint::backends
