#include "analyzer/driver/cpp/python/masking.h"

#include "analyzer/python/syntax/tokens.h"
#include "analyzer/support/text.h"

#include <llvm/ADT/StringExtras.h>

namespace kernlint::driver {
namespace {

using namespace python;

class Masker {
public:
  Masker(const SourceFile& file, const Bindings& bindings)
      : masked{std::string(file.text().size(), ' ')}, text_(file.text()), bindings_(bindings) {}

  bool add(const ast::Expr& given) {
    constexpr int max_pieces = 256;
    const ast::Expr& expr = bindings_.value_of(given);
    if (++pieces_ > max_pieces)
      return false;
    if (expr.as<ast::StringLiteral>() || expr.as<ast::FormattedString>())
      return add_literal(expr, nullptr);
    if (const auto* sum = expr.as<ast::Arithmetic>())
      return add_operands(*sum);
    if (const auto* list = expr.as<ast::Display>())
      return std::ranges::all_of(list->items, [&](const ast::Expr* item) {
        const bool is_read = add(*item);
        masked.text[out_++] = '\n';
        return is_read;
      });
    const auto* call = expr.as<ast::Call>();
    if (!call)
      return &expr != &given && add(expr);
    if (is_one_of(bindings_.qualified_name(*call->callee), "textwrap.dedent builtins.str.encode"))
      return !call->arguments.empty() && add(*call->arguments.front());
    const auto* method = call->callee->as<ast::Attribute>();
    return method && is_one_of(method->name, "strip lstrip rstrip encode") && add(*method->object);
  }

  Masked masked;

private:
  bool add_operands(const ast::Arithmetic& sum) {
    if (sum.steps.size() == 1 && sum.steps[0].op == ast::BinaryOp::Modulo) {
      const ast::Expr& pattern = bindings_.value_of(*sum.first);
      const auto* values = bindings_.value_of(*sum.steps[0].operand).as<ast::DictDisplay>();
      return values && pattern.as<ast::StringLiteral>() && add_literal(pattern, values);
    }
    return add(*sum.first) &&
           std::ranges::all_of(sum.steps, [&](const ast::Arithmetic::Step& step) {
             return step.op == ast::BinaryOp::Add && add(*step.operand);
           });
  }

  /// `values` is what follows its `%`, or null.
  bool add_literal(const ast::Expr& literal, const ast::DictDisplay* values) {
    if (literal.span.begin < out_)
      return false;
    llvm::StringRef prefix;
    std::size_t next = 0;
    for (const Token& token : tokenize(literal.span.text())) {
      const std::size_t begin = literal.span.begin + token.begin;
      const std::size_t end = literal.span.begin + token.end;
      if (begin < next)
        continue;
      if (token.kind == Token::Kind::StringStart)
        prefix = text_.slice(begin, end);
      next = token.kind == Token::Kind::Punctuation ? add_field(literal, begin) : end;
      if (next == 0 ||
          (token.kind == Token::Kind::StringText && !add_text(begin, end, prefix, values)))
        return false;
    }
    return true;
  }

  /// Gives where the `{name}` at `begin` ends, or 0.
  std::size_t add_field(const ast::Expr& literal, std::size_t begin) {
    const auto* format = literal.as<ast::FormattedString>();
    for (const ast::FormattedString::Part& part :
         format ? std::span(format->parts) : std::span<const ast::FormattedString::Part>()) {
      if (!part.value || part.value->span.begin < begin)
        continue;
      const auto* name = part.value->as<ast::Name>();
      const std::size_t end = text_.find('}', begin) + 1;
      return name && part.plain && add_macro(name->id, *part.value, begin, end) ? end : 0;
    }
    return 0;
  }

  /// The same for a `%(name)d`.
  std::size_t add_conversion(const ast::DictDisplay& values, std::size_t begin) {
    const std::size_t close = text_.find(')', begin);
    for (const auto& [key, value] : values.items) {
      const auto* name = key ? key->as<ast::StringLiteral>() : nullptr;
      if (name && text_.substr(begin).starts_with(concat("%(", name->value, ')')) &&
          llvm::StringRef("sdi").contains(text_[close + 1]))
        return add_macro(name->value, *value, begin, close + 2) ? close + 2 : 0;
    }
    return 0;
  }

  bool add_macro(std::string_view name, const ast::Expr& value, std::size_t begin,
                 std::size_t end) {
    const auto joins = [](char letter) {
      return llvm::isAlnum(letter) || letter == '_' || letter == '.';
    };
    const auto* number = bindings_.value_of(value).as<ast::IntLiteral>();
    if (!number || !number->value || joins(text_[begin - 1]) || joins(text_[end]))
      return false;
    masked.macros.push_back(concat("-D$", name, '=', *number->value));
    masked.text.replace(begin, name.size() + 1, concat('$', name));
    out_ = end;
    return true;
  }

  bool add_text(std::size_t at, std::size_t end, llvm::StringRef prefix,
                const ast::DictDisplay* values) {
    const std::string doubled =
        concat(prefix.contains_insensitive('f') ? "{}" : "", values ? "%" : "");
    for (out_ = at; at < end; ++at) {
      char letter = text_[at];
      const char next = text_[at + 1];
      if (next == letter && doubled.find(letter) != std::string::npos) {
        ++at;
      } else if (letter == '%' && values) {
        const std::size_t after = add_conversion(*values, at);
        if (after == 0)
          return false;
        at = after - 1;
        continue;
      } else if (letter == '\\' && !prefix.contains_insensitive('r') &&
                 llvm::StringRef("\\'\"nt\r\n").contains(next)) {
        at += text_.substr(at + 1).starts_with("\r\n") ? 2 : 1;
        letter = next == 'n' ? '\n' : next == 't' || llvm::isSpace(next) ? ' ' : next;
      }
      // What an escape saves is made up for at the next space, so that no token is split.
      out_ = llvm::isSpace(letter) ? at : out_;
      masked.text[out_++] = letter;
    }
    return true;
  }

  llvm::StringRef text_;
  const Bindings& bindings_;
  /// Where the next letter goes.
  std::size_t out_ = 0;
  int pieces_ = 0;
};

} // namespace

std::optional<Masked> mask_all_but(const ast::Expr& source, const Bindings& bindings) {
  Masker masker(*source.span.file, bindings);
  return masker.add(source) ? std::optional(std::move(masker.masked)) : std::nullopt;
}

} // namespace kernlint::driver
