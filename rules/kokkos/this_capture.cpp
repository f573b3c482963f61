#include "analyzer/frameworks/kokkos/facts.h"
#include "rules/edits.h"
#include "rules/rule.h"

namespace kernlint::rules::kokkos_this_capture {
namespace {

/// It is unsafe, since the kernel then works on a constant copy of the object.
std::optional<Fix> copy_object(Span lambda) {
  for (const auto& [written, meant] :
       {std::pair<std::string_view, std::string>("KOKKOS_LAMBDA", "KOKKOS_CLASS_LAMBDA"),
        {"[=]", "[=, *this]"}}) {
    if (lambda.text().starts_with(written))
      return replacement(lambda.part(0, written.size()), meant, false);
  }
  return std::nullopt;
}

Verdict verdict(const kokkos::Captures& captures) {
  if (!captures.member)
    return std::nullopt;
  const std::string& name = captures.member->name;
  const bool is_field = !captures.is_method && name != "this";
  return Finding{.message = "this kernel captures the pointer `this`, which a GPU cannot follow",
                 .primary = {captures.member->use, name == "this"
                                                       ? "points to the host's object"
                                                       : concat("this means `this->", name, '`')},
                 .labels = {{captures.lambda, "copies the pointer, and not the object"}},
                 .help = is_field ? concat("copy the member first, as in `auto ", name, " = this->",
                                           name, ";`, or use `KOKKOS_CLASS_LAMBDA`")
                                  : "use `KOKKOS_CLASS_LAMBDA`, which copies the object",
                 .unless = {ProjectFact{ProjectFact::Kind::HostOnly}},
                 .fix = copy_object(captures.lambda)};
}

} // namespace

extern const Rule definition{
    "kokkos-this-capture",
    Severity::Warning,
    "The lambda of a device kernel captures the pointer `this`.",
    R"(
In a member function, `KOKKOS_LAMBDA` does not copy the members that it uses. `age(i)` means
`this->age(i)`, so the lambda copies `this`, which points to host memory. That works on a CPU, and
crashes on a GPU.

Not reported: `KOKKOS_CLASS_LAMBDA` and `[*this]`, locals that shadow members, static members and
enumerators, kernels in a host space, and lambdas that are nested in device code.
)",
    R"code(
#include <Kokkos_Core.hpp>

struct Tracers {
  Kokkos::View<double*> age;
  void advance(double dt) {
    Kokkos::parallel_for(age.extent(0), KOKKOS_LAMBDA(int i) { age(i) += dt; });
  }
};
)code",
    R"code(
#include <Kokkos_Core.hpp>

struct Tracers {
  Kokkos::View<double*> age;
  void advance(double dt) {
    Kokkos::parallel_for(age.extent(0), KOKKOS_CLASS_LAMBDA(int i) { age(i) += dt; });
  }
};
)code",
    check_each<verdict>,
};

} // namespace kernlint::rules::kokkos_this_capture
