// Prints the syntax tree of each file named on standard input as one line, in the notation of
// `compare_ast.py`, which holds it against CPython's.
#include "analyzer/python/syntax/parse.h"
#include "analyzer/source/encoding.h"
#include "analyzer/source/files/file_system.h"
#include "analyzer/support/overloaded.h"
#include "analyzer/support/text.h"

#include <array>
#include <bit>
#include <iostream>
#include <ranges>

namespace {

using namespace kernlint;
using namespace python::ast;

std::string show(const Expr* expr);
std::string show(const Stmt* stmt);
std::string show(const Pattern& pattern);
std::string show(const Keyword& keyword);
std::string show(const Parameter& parameter);
std::string show(const ImportedName& name);
std::string show(std::string_view word) { return word.empty() ? "_" : std::string(word); }

template <typename Item>
std::string show(const std::vector<Item>& items) {
  return concat('[', join(items, " ", [](const Item& item) { return show(item); }), ']');
}

template <typename... Parts>
std::string node(std::string_view name, const Parts&... parts) {
  return concat('(', name, concat(' ', show(parts))..., ')');
}

template <typename Item, typename Show>
std::vector<std::string> each(const std::vector<Item>& items, Show show_item) {
  std::vector<std::string> shown;
  shown.reserve(items.size());
  for (const Item& item : items)
    shown.push_back(show_item(item));
  return shown;
}

std::string hex(std::string_view bytes) {
  constexpr std::string_view digits = "0123456789abcdef";
  std::string out = "x";
  for (const unsigned char byte : bytes)
    out += concat(digits[byte >> 4U], digits[byte & 15U]);
  return out;
}

std::string show(const Keyword& keyword) { return node("keyword", keyword.name, keyword.value); }
std::string show(const ImportedName& name) { return node("alias", name.name, name.alias); }

std::string show(const Parameter& parameter) {
  return node("parameter", concat(static_cast<int>(parameter.kind)), parameter.name,
              parameter.annotation, parameter.default_value);
}

std::string show(const Pattern& pattern) {
  return node("pattern", concat(static_cast<int>(pattern.kind)), pattern.value, pattern.name,
              pattern.keyword, pattern.children);
}

std::string_view show(Collection kind) {
  constexpr std::array names{"Tuple", "List", "Set", "Dict", "Generator"};
  return names.at(static_cast<std::size_t>(kind));
}

std::string show_arithmetic(const Arithmetic& chain, Span span) {
  std::string shown = show(chain.first);
  for (const Arithmetic::Step& step : chain.steps) {
    shown = node("BinOp", shown, spelling(step.op), step.operand);
    if (&step != &chain.steps.back())
      shown += concat('@', span.begin, ':', step.end);
  }
  return shown;
}

std::string show(const Expr* expr) {
  if (!expr)
    return "_";
  const auto part = [](const FormattedString::Part& it) {
    return node("part", hex(it.text), it.value, it.nested);
  };
  const auto step = [](const Comparison::Step& it) { return node(spelling(it.op), it.operand); };
  const auto item = [](const DictDisplay::Item& it) { return node("item", it.key, it.value); };
  const auto clause = [](const Comprehension::Clause& it) {
    return node("for", it.target, it.iterable, it.conditions);
  };
  const Overloaded visitor{
      [](const Name& it) { return node("Name", it.id); },
      [](const NoneLiteral&) { return node("None"); },
      [](const EllipsisLiteral&) { return node("Ellipsis"); },
      [](const BoolLiteral& it) { return node(it.value ? "True" : "False"); },
      [](const IntLiteral& it) { return node("Int", it.value ? concat(*it.value) : "big"); },
      [](const FloatLiteral& it) {
        return node(it.imaginary ? "Imaginary" : "Float",
                    concat(std::bit_cast<std::uint64_t>(it.value)));
      },
      [](const StringLiteral& it) { return node(it.bytes ? "Bytes" : "Str", hex(it.value)); },
      [&](const FormattedString& it) { return node("JoinedStr", each(it.parts, part)); },
      [](const Attribute& it) { return node("Attribute", it.object, it.name); },
      [](const Subscript& it) { return node("Subscript", it.object, it.index); },
      [](const Slice& it) { return node("Slice", it.start, it.stop, it.step); },
      [](const Call& it) { return node("Call", it.callee, it.arguments, it.keywords); },
      [](const Starred& it) { return node("Starred", it.value); },
      [](const Unary& it) { return node("UnaryOp", spelling(it.op), it.operand); },
      [&](const Arithmetic& it) { return show_arithmetic(it, expr->span); },
      [](const Logical& it) { return node(it.is_and ? "and" : "or", it.operands); },
      [&](const Comparison& it) { return node("Compare", it.first, each(it.steps, step)); },
      [](const Conditional& it) { return node("IfExp", it.test, it.then, it.otherwise); },
      [](const Lambda& it) {
        return node("Lambda", it.function->parameters, it.function->body[0]->as<Return>()->value);
      },
      [](const Display& it) { return node(show(it.kind), it.items); },
      [&](const DictDisplay& it) { return node("Dict", each(it.items, item)); },
      [&](const Comprehension& it) {
        return node("Comp", show(it.kind), it.key, it.element, each(it.clauses, clause));
      },
      [](const Walrus& it) { return node("NamedExpr", it.target, it.value); },
      [](const Await& it) { return node("Await", it.value); },
      [](const Yield& it) { return node(it.from ? "YieldFrom" : "Yield", it.value); },
  };
  return concat(std::visit(visitor, expr->node), '@', expr->span.begin, ':', expr->span.end);
}

std::string show_if(const If& chain) {
  std::string shown = show(chain.otherwise);
  for (const If::Arm& arm : std::views::reverse(chain.arms))
    shown = concat('[', node("If", arm.test, arm.body, shown), ']');
  return shown.substr(1, shown.size() - 2);
}

std::string show(const Stmt* stmt) {
  const auto handler = [](const Try::Handler& it) {
    return node("ExceptHandler", it.type, it.name, it.body);
  };
  const auto item = [](const With::Item& it) { return node("withitem", it.context, it.target); };
  const auto arm = [](const Match::Case& it) {
    return node("match_case", it.pattern, it.guard, it.body);
  };
  const Overloaded visitor{
      [](const ExprStatement& it) { return node("Expr", it.value); },
      [](const Assign& it) { return node("Assign", it.targets, it.value, it.annotation); },
      [](const AugmentedAssign& it) {
        return node("AugAssign", it.target, spelling(it.op), it.value);
      },
      [](const Return& it) { return node("Return", it.value); },
      [](const Raise& it) { return node("Raise", it.exception, it.cause); },
      [](const Assert& it) { return node("Assert", it.test, it.message); },
      [](const Delete& it) { return node("Delete", it.targets); },
      [](const Pass&) { return node("Pass"); },
      [](const Break&) { return node("Break"); },
      [](const Continue&) { return node("Continue"); },
      [](const Declaration& it) { return node(it.is_global ? "Global" : "Nonlocal", it.names); },
      [](const Import& it) { return node("Import", it.names); },
      [](const ImportFrom& it) {
        return node("ImportFrom", it.module, it.names, concat(it.level));
      },
      [](const If& it) { return show_if(it); },
      [](const While& it) { return node("While", it.test, it.body, it.otherwise); },
      [](const For& it) { return node("For", it.target, it.iterable, it.body, it.otherwise); },
      [&](const Try& it) {
        return node("Try", it.body, each(it.handlers, handler), it.otherwise, it.finally);
      },
      [&](const With& it) { return node("With", each(it.items, item), it.body); },
      [&](const Match& it) { return node("Match", it.subject, each(it.cases, arm)); },
      [](const FunctionDef& it) {
        const Function& function = *it.function;
        return node(function.is_async ? "AsyncFunctionDef" : "FunctionDef", function.name,
                    function.parameters, function.returns, function.decorators, function.body);
      },
      [](const ClassDef& it) {
        return node("ClassDef", it.name, it.bases, it.keywords, it.decorators, it.body);
      },
      [](const TypeAlias& it) { return node("TypeAlias", it.name, it.value); },
      [](const Unparsed&) { return node("Unparsed"); },
  };
  return std::visit(visitor, stmt->node);
}

std::string show_file(const std::string& path) {
  const auto bytes = real_file_system().read(path);
  const auto text = bytes ? decode_python(*bytes) : bytes;
  if (!text)
    return "refused: " + text.failure().reason;
  const SourceFile file(path, *text);
  const auto module = python::parse(file);
  if (!module)
    return "refused: " + module.failure().reason;
  if (!(*module)->errors.empty())
    return concat("refused: no parse at line ", (*module)->errors.front().start().line);
  return show((*module)->body);
}

} // namespace

int main() { // NOLINT(bugprone-exception-escape): an abort is a fine report here.
  for (std::string path; std::getline(std::cin, path);)
    std::cout << show_file(path) << '\n' << std::flush;
}
