#include "analyzer/frameworks/pykokkos/facts.h"
#include "rules/rule.h"

namespace kernlint::rules::pykokkos_printf_format {
namespace {

using pykokkos::Printf;

/// One argument that the format takes.
struct Conversion {
  std::string text;
  /// `*` for a width or a precision.
  char letter;
};

/// Nothing if the format has something that we do not understand.
std::optional<std::vector<Conversion>> conversions_in(std::string_view format) {
  std::vector<Conversion> conversions;
  for (std::size_t at = format.find('%'); at != std::string_view::npos;
       at = format.find('%', at + 1)) {
    const std::size_t start = at;
    at = format.find_first_not_of("-+ #0123456789.*hlLjzt", at + 1);
    if (at == std::string_view::npos ||
        std::string_view("%diouxXcfFeEgGaAsp").find(format[at]) == std::string_view::npos)
      return std::nullopt;
    const std::string text(format.substr(start, at + 1 - start));
    for (const char c : text.substr(1)) {
      if (c == '*')
        conversions.push_back({text, c});
    }
    if (format[at] != '%')
      conversions.push_back({text, format[at]});
  }
  return conversions;
}

/// The conversion that prints the argument, or nothing if its type is not known.
std::string_view conversion_for(const Printf::Argument& argument) {
  if (argument.is_string)
    return "%s";
  if (!argument.dtype.is_known())
    return "";
  constexpr int wide = 64;
  return argument.dtype.is_inexact() ? "%f" : argument.dtype.bits == wide ? "%ld" : "%d";
}

std::string_view kind_of(char letter) {
  if (std::string_view("fFeEgGaA").find(letter) != std::string_view::npos)
    return "a float";
  return letter == 's' ? "a string" : "an integer";
}

Verdict verdict(const Printf& call) {
  const auto conversions = call.format ? conversions_in(*call.format) : std::nullopt;
  if (!conversions)
    return std::nullopt;
  const std::size_t wanted = conversions->size();
  const std::size_t given = call.arguments.size();
  const Label format{call.format_span, "takes " + counted(wanted, "argument")};
  if (wanted > given) {
    return Finding{
        concat("the format of `printf` takes ", counted(wanted, "argument"), ", but gets ", given),
        {call.span, concat("nothing for `", (*conversions)[given].text, '`')},
        {},
        "pass a value for each conversion; write `%%` for a percent sign"};
  }
  for (std::size_t i = 0; i < wanted; ++i) {
    const Conversion& conversion = (*conversions)[i];
    const std::string_view fitting = conversion_for(call.arguments[i]);
    if (fitting.empty() || conversion.letter == 'p' ||
        kind_of(fitting.back()) == kind_of(conversion.letter))
      continue;
    return Finding{concat('`', conversion.text, "` prints ", kind_of(conversion.letter),
                          ", but argument ", i + 1, " of the format is ", kind_of(fitting.back()),
                          ", so the output is garbage"),
                   {call.span, concat('`', conversion.text, "` gets ", kind_of(fitting.back()))},
                   {},
                   concat("use `", fitting, "`: this is C's `printf`, which converts nothing")};
  }
  if (wanted == given)
    return std::nullopt;
  const std::string_view fitting = conversion_for(call.arguments[wanted]);
  return Finding{concat("the format of `printf` takes ", counted(wanted, "argument"), ", but gets ",
                        given, "; the rest is not printed"),
                 format.span && call.span.contains(format.span) ? format
                                                                : Label{call.span, format.message},
                 {},
                 concat("this is C's `printf`, not `print`: add a conversion such as `",
                        fitting.empty() ? "%d" : fitting, "` for each value"),
                 Severity::Warning};
}

} // namespace

extern const Rule definition{
    "pykokkos-printf-format",
    Severity::Error,
    "The format of a `printf` does not fit its arguments.",
    R"(
In a workunit, `printf` and `pk.printf` are translated to C's `printf`. The format needs one
conversion for each argument, and of the right kind: `%d` with a float, `%f` with an integer or `%s`
with a number prints garbage or crashes. Arguments that the format leaves unused are a warning.

Not reported: `%%`, widths, a missing newline, and `%d` with a `bool`.
)",
    R"(
import pykokkos as pk

@pk.workunit
def show(i: int, heat: pk.View1D[float]):
    printf("cell %d: %d\n", i, heat[i])
)",
    R"(
import pykokkos as pk

@pk.workunit
def show(i: int, heat: pk.View1D[float]):
    printf("cell %d: %f\n", i, heat[i])
)",
    check_each<verdict>,
};

} // namespace kernlint::rules::pykokkos_printf_format
