#include "analyzer/frameworks/kokkos/facts.h"
#include "rules/edits.h"
#include "rules/rule.h"

namespace kernlint::rules::kokkos_reference_capture {
namespace {

/// It is unsafe, since a write to a captured variable would no longer reach it.
std::optional<Fix> capture_copies(Span lambda) {
  constexpr std::string_view written = "[&]";
  const std::string_view rest = lambda.file->text().substr(lambda.begin);
  if (!rest.starts_with(written))
    return std::nullopt;
  // A lambda that has a mark such as `__device__` needs no second one.
  const bool is_bare = rest[rest.find_first_not_of(" \t\r\n", written.size())] == '(';
  return replacement(lambda.part(0, written.size()), is_bare ? "KOKKOS_LAMBDA" : "[=]", false);
}

Verdict verdict(const kokkos::Captures& captures) {
  if (captures.references.empty())
    return std::nullopt;
  std::vector<std::string_view> names;
  names.reserve(captures.references.size());
  for (const kokkos::Captures::Item& item : captures.references)
    names.push_back(item.name);
  return Finding{.message = concat("this kernel captures ", quoted_list(names),
                                   " by reference, which a GPU cannot follow"),
                 .primary = {captures.lambda, "captures by reference"},
                 .labels = {{captures.references.front().use, "this lies on the host's stack"}},
                 .help = "use `KOKKOS_LAMBDA`, which copies; a copy of a view shares its data",
                 .unless = {ProjectFact{ProjectFact::Kind::HostOnly}},
                 .fix = capture_copies(captures.lambda)};
}

} // namespace

extern const Rule definition{
    "kokkos-reference-capture",
    Severity::Warning,
    "The outermost lambda of a device kernel captures by reference.",
    R"(
A variable captured with `[&]` stays on the host's stack, which a GPU cannot access. The code works
in a CPU build, but nvcc rejects it with an error from inside a Kokkos header.

Not reported: the lambdas of `TeamThreadRange`, `ThreadVectorRange`, `TeamVectorRange` and `single`,
lambdas that are local to a kernel, and kernels in a host space.
)",
    R"code(
#include <Kokkos_Core.hpp>

void fill(Kokkos::View<double*> x, double value) {
  Kokkos::parallel_for(x.extent(0), [&](int i) { x(i) = value; });
}
)code",
    R"code(
#include <Kokkos_Core.hpp>

void fill(Kokkos::View<double*> x, double value) {
  Kokkos::parallel_for(x.extent(0), KOKKOS_LAMBDA(int i) { x(i) = value; });
}
)code",
    check_each<verdict>,
};

} // namespace kernlint::rules::kokkos_reference_capture
