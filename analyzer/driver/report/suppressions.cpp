#include "analyzer/driver/report/suppressions.h"

#include "analyzer/cpp/project/tokens.h"
#include "analyzer/driver/configuration/selection.h"
#include "analyzer/driver/cpp/python/embedded.h"
#include "analyzer/python/syntax/parse.h"
#include "analyzer/python/syntax/tokens.h"
#include "analyzer/source/search.h"
#include "rules/all.h"

#include <llvm/ADT/StringExtras.h>

namespace kernlint::driver {
namespace {

using llvm::StringRef;

/// The comments of a file, and how far its statements reach.
class Syntax {
public:
  explicit Syntax(const SourceFile& file) : file_(file), text_(file.text()) {
    if (file.format() == Format::Cpp) {
      cpp_ = cpp::tokenize(text_, &comments);
      return;
    }
    python_ = python::tokenize(text_);
    std::size_t from = 0;
    for (const python::Token& token : python_) {
      if (token.kind == python::Token::Kind::Newline || token.begin < from)
        continue;
      add_python_comments(text_.slice(from, token.begin));
      from = token.end;
    }
    add_python_comments(text_.substr(from));
  }

  Span span_of(StringRef part) const {
    return Span{&file_}.part(part.begin() - text_.begin(), part.end() - text_.begin());
  }

  /// An offset on the last line of the statement after `offset`, or of the item if that is in
  /// brackets.
  std::uint32_t end_of_next(std::uint32_t offset) const {
    return file_.format() == Format::Cpp ? end_in_cpp(offset) : end_in_python(offset);
  }

  std::vector<std::string_view> comments;

private:
  void add_python_comments(StringRef gap) {
    while (!(gap = gap.substr(gap.find('#'))).empty()) {
      comments.push_back(gap.take_front(gap.find_first_of("\r\n")));
      gap = gap.drop_front(comments.back().size());
    }
  }

  std::uint32_t end_in_python(std::uint32_t offset) const {
    const auto indentation = [&](const python::Token& token) {
      return token.begin - file_.line_at(token.begin).begin;
    };
    auto token = std::ranges::find_if(python_, [&](const python::Token& one) {
      return one.begin >= offset && one.kind != python::Token::Kind::Newline;
    });
    if (token == python_.end())
      return offset;
    const python::Token first = *token;
    bool is_decorator = text_of(first, text_) == "@";
    for (; std::next(token) != python_.end(); ++token) {
      const python::Token& next = *std::next(token);
      if (first.depth > 0 &&
          (next.depth < first.depth || (next.depth == first.depth && text_of(next, text_) == ",")))
        break;
      if (token->kind != python::Token::Kind::Newline || indentation(next) > indentation(first))
        continue;
      if (indentation(next) < indentation(first) ||
          (!is_decorator && !is_one_of(text_of(next, text_), "else elif except finally")))
        break;
      is_decorator = text_of(next, text_) == "@";
    }
    return token->begin;
  }

  std::uint32_t end_in_cpp(std::uint32_t offset) const {
    int depth = 0;
    std::uint32_t end = offset;
    const auto after = [&](const cpp::Token& token) { return span_of(token.text).begin >= offset; };
    for (auto token = std::ranges::find_if(cpp_, after); token != cpp_.end(); ++token) {
      depth += is_one_of(token->text, "( [ {") ? 1 : is_one_of(token->text, ") ] }") ? -1 : 0;
      if (depth < 0)
        break;
      end = span_of(token->text).begin;
      const std::string_view next = std::next(token) == cpp_.end() ? "" : std::next(token)->text;
      if (depth == 0 && is_one_of(token->text, "; }") && !is_one_of(next, "else catch ; ,"))
        break;
    }
    return end;
  }

  const SourceFile& file_;
  StringRef text_;
  std::vector<cpp::Token> cpp_;
  std::vector<python::Token> python_;
};

Span scope_of(const Syntax& syntax, Span comment, bool is_for_file) {
  const SourceFile& file = *comment.file;
  if (is_for_file)
    return Span{&file}.part(0, file.text().size());
  const Span line = file.line_at(comment.begin);
  const bool is_alone = StringRef(line.text()).trim() == StringRef(comment.text()).trim();
  return {&file, line.begin,
          file.line_at(is_alone ? syntax.end_of_next(comment.end) : comment.end).end};
}

/// `rest` follows the mark.
void read_directive(const Syntax& syntax, Span comment, StringRef rest,
                    std::vector<Suppression>& found) {
  rest = rest.ltrim();
  const StringRef verb = rest.take_while([](char one) { return llvm::isAlpha(one) || one == '-'; });
  // Any other word starts a remark.
  if (!verb.starts_with_insensitive("ign") && !is_one_of(verb, "disable noqa off allow skip"))
    return;
  StringRef list = rest.drop_front(verb.size()).ltrim();
  const bool is_bracketed = list.consume_front("[") && list.contains(']');
  list = list.split(']').first.trim().rtrim(',');
  const std::string mistake =
      !is_one_of(verb, "ignore ignore-file")
          ? concat('`', verb.str(), "` is not a kernlint comment; write `ignore` or `ignore-file`")
      : !is_bracketed || list.empty()
          ? concat('`', verb.str(),
                   "` needs the names of the rules to suppress, in square brackets")
          : "";
  if (!mistake.empty()) {
    found.push_back({syntax.span_of(rest.rtrim()), {}, mistake});
    return;
  }
  const Span scope = scope_of(syntax, comment, verb == "ignore-file");
  for (const StringRef name : llvm::split(list, ',')) {
    const auto failure = check_rule_name(name.trim());
    found.push_back({syntax.span_of(name.trim()), scope, failure ? failure->reason : ""});
  }
}

std::vector<Suppression> read_comments(const SourceFile& file) {
  const Syntax syntax(file);
  std::vector<Suppression> found;
  for (const StringRef comment : syntax.comments) {
    // It may follow the pragma of another tool, after a second `#` or `//`.
    for (std::size_t at = 0; (at = comment.find(suppression_mark, at)) != StringRef::npos; ++at) {
      if (StringRef("#/*").contains(comment.take_front(at).rtrim().back()))
        read_directive(syntax, syntax.span_of(comment),
                       comment.drop_front(at + suppression_mark.size()), found);
    }
  }
  return found;
}

} // namespace

std::vector<Suppression> find_suppressions(const SourceFile& file) {
  const std::string_view written = Span{&file}.part(0, file.text().size()).written();
  if (written.find(suppression_mark) == std::string_view::npos)
    return {};
  std::vector<Suppression> found = read_comments(file);
  const bool may_hold_cpp = file.notebook() || contains_text(written, "__global__");
  if (file.format() == Format::Cpp || !may_hold_cpp)
    return found;
  const auto tree = python::parse(file);
  for (const EmbeddedProgram& program :
       tree ? find_programs(**tree) : std::vector<EmbeddedProgram>()) {
    for (Suppression suppression : read_comments(*program.file)) {
      suppression.name.file = &file;
      suppression.scope.file = suppression.scope ? &file : nullptr;
      if (!llvm::is_contained(llvm::map_range(found, std::mem_fn(&Suppression::name)),
                              suppression.name))
        found.push_back(std::move(suppression));
    }
  }
  return found;
}

bool suppresses(const Suppression& suppression, const Finding& finding) {
  const Span place = finding.primary.span;
  const Span scope = suppression.scope;
  return suppression.mistake.empty() && place.file == scope.file &&
         covers(suppression.name.written(), *rules::find_rule(finding.rule)) &&
         (scope.contains(place.part(0, 0)) ||
          (place.file->line_at(place.end) == scope && scope.contains(suppression.name)));
}

} // namespace kernlint::driver
