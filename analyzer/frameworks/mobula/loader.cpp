#include "analyzer/frameworks/mobula/loader.h"

#include "analyzer/support/text.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSwitch.h>

#include <algorithm>

namespace kernlint::mobula {
namespace {

using llvm::StringRef;

/// The types for which `ctypes` has a `c_<type>`, on 64-bit Linux. Some are no numbers.
std::optional<DType> ctypes_type(StringRef name) {
  const std::string_view dtype = llvm::StringSwitch<StringRef>(name)
                                     .Cases("int8", "int16", "int32", "int64", "uint8", "uint16",
                                            "uint32", "uint64", "bool", name)
                                     .Case("byte", "int8")
                                     .Case("ubyte", "uint8")
                                     .Case("short", "int16")
                                     .Case("ushort", "uint16")
                                     .Case("int", "int32")
                                     .Case("uint", "uint32")
                                     .Cases("long", "longlong", "ssize_t", "time_t", "int64")
                                     .Cases("ulong", "ulonglong", "size_t", "uint64")
                                     .Case("float", "float32")
                                     .Case("double", "float64")
                                     .Default("");
  return is_one_of(name, "char wchar char_p wchar_p void_p voidp longdouble") ? DType()
                                                                              : dtype_named(dtype);
}

class Scanner {
public:
  explicit Scanner(const SourceFile& file) : file_(file) {}

  Operator run() && {
    for (StringRef rest = file_.text(); !rest.empty();) {
      StringRef line =
          rest.take_until([](char letter) { return letter == '\n' || letter == '\r'; });
      read_template(line.ltrim());
      if (line.ltrim().starts_with("MOBULA_KERNEL") || line.ltrim().starts_with("MOBULA_FUNC")) {
        while (line.count('(') != line.count(')') && line.size() < rest.size())
          line = rest.take_front(rest.find('\n', line.size() + 1));
        read_declaration(line.ltrim());
      }
      rest = rest.drop_front(std::min(line.size() + 1, rest.size()));
    }
    return std::move(result_);
  }

private:
  Span span_of(StringRef part) const {
    const auto begin = static_cast<std::uint32_t>(part.data() - file_.text().data());
    return {&file_, begin, begin + static_cast<std::uint32_t>(part.size())};
  }

  void add_flaw(StringRef part, std::string message, std::string help) {
    const Span span = span_of(part);
    Flaw* last = result_.flaws.empty() ? nullptr : &result_.flaws.back();
    if (last && last->help == help && last->span.start().line == span.start().line)
      last->alike.push_back(span);
    else
      result_.flaws.push_back({span, std::move(message), std::move(help)});
  }

  void read_template(StringRef line) {
    StringRef list = line.substr(std::size("template") - 1).ltrim();
    if (!line.starts_with("template") || !list.consume_front("<") || !list.contains('>'))
      return;
    templates_.clear();
    classes_.clear();
    for (const StringRef item : llvm::split(list.split('>').first, ',')) {
      llvm::SmallVector<StringRef> words;
      llvm::SplitString(item, words);
      if (words.size() != 2) {
        return add_flaw(line.take_front(line.find('>') + 1),
                        "MobulaOP's loader cannot read this template line",
                        "it wants two words for each parameter, with no default; move a helper "
                        "that needs more into a header");
      }
      (words[0] == "typename" ? templates_ : classes_).emplace_back(words[1]);
    }
    if (const std::size_t at = std::min(line.find("MOBULA_KERNEL"), line.find("MOBULA_FUNC"));
        at < line.find("//")) {
      add_flaw(line.drop_front(at).split('(').first,
               "MobulaOP's loader does not see a function that shares its line with `template`",
               "start a new line after `template <...>`");
    }
  }

  void read_declaration(StringRef text) {
    const bool is_kernel = text.starts_with("MOBULA_KERNEL");
    const auto [head, tail] = text.split('(');
    if (head.size() == text.size() || !tail.contains(')')) {
      return add_flaw(text.split('\n').first.rtrim(),
                      "MobulaOP's loader cannot find this function's name and parameters",
                      "put the name and its `(` on this line");
    }
    const StringRef name = head.rtrim().drop_front(head.rtrim().find_last_of(" \t") + 1);
    Declaration declaration{name.str(), span_of(name), is_kernel, std::exchange(templates_, {})};
    if (is_kernel && name.ends_with("_kernel")) {
      declaration.name = name.drop_back(StringRef("_kernel").size());
    } else if (is_kernel) {
      add_flaw(name, concat("the name of kernel `", name.str(), "` does not end in `_kernel`"),
               concat("name it `", name.str(), "_kernel`; Python still calls it as `mobula.func.",
                      name.str(), '`'));
    }
    for (const StringRef item : llvm::split(tail.split(')').first, ',')) {
      if (!item.trim().empty())
        declaration.parameters.push_back(read_parameter(item.trim(), declaration.templates));
    }
    if (std::ranges::count(declaration.parameters, Parameter::Kind::Template, &Parameter::kind) ==
        0)
      declaration.templates.clear();
    classes_.clear();
    result_.declarations.push_back(std::move(declaration));
  }

  Parameter read_parameter(StringRef text, const std::vector<std::string>& templates) {
    std::string joined = text.str();
    std::erase_if(joined,
                  [](char letter) { return letter == '*' || letter == '\n' || letter == '\r'; });
    StringRef words = StringRef(joined).trim();
    words.consume_front("const ");
    const auto [type, name] = words.split(' ');
    Parameter parameter{span_of(text), name.str(), type.str(), Parameter::Kind::Concrete,
                        text.contains('*')};
    if (text.count('*') > 1 || words.count(' ') != 1 || text.contains('&')) {
      add_flaw(text,
               concat("MobulaOP's loader cannot read the parameter `",
                      text.split('\n').first.rtrim().str(), '`'),
               advice_for(text));
    } else if (const auto dtype = ctypes_type(type)) {
      parameter.dtype = *dtype;
    } else if (std::ranges::count(templates, type) > 0) {
      parameter.kind = Parameter::Kind::Template;
    } else if (std::ranges::count(classes_, type) > 0) {
      add_flaw(text,
               concat("MobulaOP's loader does not know `", type.str(),
                      "`, since the template line has no `typename ", type.str(), '`'),
               concat("write `typename ", type.str(), "`, and not `class ", type.str(), '`'));
    } else if (parameter.is_pointer && !type.ends_with("_t")) {
      parameter.kind = type == "void" ? Parameter::Kind::Void : Parameter::Kind::Other;
    } else {
      result_.flaws.push_back(unknown_type(parameter));
    }
    return parameter;
  }

  static std::string advice_for(StringRef text) {
    const std::string_view particular = text.contains("/*") || text.contains("//")
                                            ? "move the comment out of the list"
                                        : text.contains("restrict") ? "drop `__restrict__`"
                                        : text.contains('&') ? "pass it by value or by pointer"
                                        : text.contains('=') ? "drop the default"
                                        : text.contains("unsigned")  ? "write `uint` or `ulong`"
                                        : text.contains("long long") ? "write `long`"
                                                                     : "";
    return concat(particular, particular.empty() ? "" : ": ",
                  "each parameter must be `[const] type[*] name`, with single spaces");
  }

  const SourceFile& file_;
  std::vector<std::string> templates_;
  std::vector<std::string> classes_;
  Operator result_;
};

} // namespace

Operator read_operator(const SourceFile& file) { return Scanner(file).run(); }

Flaw unknown_type(const Parameter& parameter) {
  return {parameter.span, concat("MobulaOP's loader does not know the type `", parameter.type, '`'),
          "use a `typename` of the template line, or a type that `ctypes` has: `int`, `long`, "
          "`size_t`, `float`, `double`"};
}

} // namespace kernlint::mobula
