#include "rules/common/performance.h"
#include "rules/kokkos/vocabulary.h"

namespace kernlint::rules::kokkos_layout_order {
namespace {

void check_kernel(analyses::KernelAnalysis& analysis, Findings& findings) {
  for (const analyses::Uncoalesced& access : analysis.results<analyses::find_uncoalesced>()) {
    const analyses::AccessEvent& first = access.request.first;
    if (first.buffer.layout == Layout::Unknown || first.by.iteration.size() != 1 ||
        !first.by.thread.empty() || !first.by.block.empty() || first.index.size() < 2)
      continue;
    const bool is_left = first.buffer.layout == Layout::Fortran;
    const std::size_t fastest = is_left ? 0 : first.index.size() - 1;
    if (first.index[fastest] != access.request.second.index[fastest])
      continue;
    Finding finding = describe_uncoalesced(kokkos_words, analysis.kernel, access);
    finding.help = concat("on a GPU, `", first.buffer.name, "` has `",
                          is_left ? "LayoutLeft" : "LayoutRight", "`: make the parallel index its ",
                          is_left ? "first" : "last", " subscript, or change its layout");
    finding.unless = {ProjectFact{ProjectFact::Kind::HostOnly}};
    findings.push_back(std::move(finding));
  }
}

} // namespace

extern const Rule definition{
    .name = "kokkos-layout-order",
    .severity = Severity::Note,
    .summary = "A kernel's parallel index runs against the layout of a view.",
    .explanation = R"(
On a GPU, neighbouring iterations of a range run side by side, and should use neighbouring elements.
Those differ in the first subscript of a view with `LayoutLeft`, the default for a GPU, and in the last
one with `LayoutRight`. With the parallel index in another subscript, each thread fetches a 32-byte
sector of its own, and uses a small part of it.

Only ranges of one dimension are checked. Not reported: teams and `MDRangePolicy`; views in host memory
or with `LayoutStride`; an index that depends on data; a project whose `kokkos.targets` is `host` alone.
)",
    .bad = R"code(
#include <Kokkos_Core.hpp>

void row_sums(Kokkos::View<double**, Kokkos::LayoutRight> a, Kokkos::View<double*> sums, int n, int m) {
  Kokkos::parallel_for("row_sums", n, KOKKOS_LAMBDA(int i) {
    for (int j = 0; j < m; ++j) sums(i) += a(i, j);
  });
}
)code",
    .good = R"code(
#include <Kokkos_Core.hpp>

void row_sums(Kokkos::View<double**> a, Kokkos::View<double*> sums, int n, int m) {
  Kokkos::parallel_for("row_sums", n, KOKKOS_LAMBDA(int i) {
    for (int j = 0; j < m; ++j) sums(i) += a(i, j);
  });
}
)code",
    .check_kernel = check_kernel,
    .group = performance,
};

} // namespace kernlint::rules::kokkos_layout_order
