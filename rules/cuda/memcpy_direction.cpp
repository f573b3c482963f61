#include "analyzer/frameworks/cuda/facts.h"
#include "rules/edits.h"
#include "rules/rule.h"

namespace kernlint::rules::cuda_memcpy_direction {
namespace {

using cuda::Owner;

std::string_view side(Owner owner) { return owner == Owner::Host ? "Host" : "Device"; }
std::string_view place(Owner owner) { return owner == Owner::Host ? "the host" : "the device"; }

Verdict verdict(const cuda::Copy& copy) {
  // The kinds count HostToHost, HostToDevice, DeviceToHost, DeviceToDevice. The next is Default.
  if (copy.kind < 0 || copy.kind > 3)
    return std::nullopt;
  const Owner from = copy.kind >= 2 ? Owner::Device : Owner::Host;
  const Owner to = copy.kind % 2 == 1 ? Owner::Device : Owner::Host;
  const bool is_target_wrong = copy.to.owner != Owner::Unknown && copy.to.owner != to;
  const bool is_source_wrong = copy.from.owner != Owner::Unknown && copy.from.owner != from;
  if (!is_target_wrong && !is_source_wrong)
    return std::nullopt;
  const cuda::Copy::End& wrong = is_target_wrong ? copy.to : copy.from;
  Finding finding{
      .message = concat("this copies from ", place(from), " to ", place(to), ", but its ",
                        is_target_wrong ? "destination" : "source", " is on ", place(wrong.owner)),
      .primary = {copy.kind_span, concat("says ", side(from), "To", side(to))},
      .labels = {{wrong.origin, concat("allocated on ", place(wrong.owner))}},
      .help = "the destination comes first; name the true direction, or pass `cudaMemcpyDefault`"};
  for (const cuda::Copy::End& end : {copy.to, copy.from}) {
    if (end.owner != Owner::Unknown)
      finding.labels.push_back({end.span, concat("on ", place(end.owner))});
  }
  if (copy.to.owner != Owner::Unknown && copy.from.owner != Owner::Unknown) {
    finding.help = concat("pass `cudaMemcpy", side(copy.from.owner), "To", side(copy.to.owner), '`',
                          is_target_wrong && is_source_wrong
                              ? ", or exchange the pointers: the destination comes first"
                              : "");
  }
  // If both ends are wrong, the pointers may be exchanged. If one is, the kind may still be right.
  if (is_target_wrong != is_source_wrong && copy.to.owner != Owner::Unknown &&
      copy.from.owner != Owner::Unknown && copy.kind_span.text().starts_with("cudaMemcpy"))
    finding.fix =
        replacement(copy.kind_span,
                    concat("cudaMemcpy", side(copy.from.owner), "To", side(copy.to.owner)), false);
  return finding;
}

} // namespace

extern const Rule definition{
    "cuda-memcpy-direction",
    Severity::Error,
    "The direction passed to `cudaMemcpy` does not match where the source or the destination is "
    "allocated.",
    R"(
The CUDA runtime documents such a copy as undefined behaviour. It sometimes works anyway, which can
hide that the source and the destination are swapped.

Not reported: `cudaMemcpyDefault`, managed and mapped memory, and pointers whose allocation kernlint
cannot see.
)",
    R"code(
#include <vector>

std::vector<float> download(const float* device, int n) {
  std::vector<float> values(n);
  cudaMemcpy(values.data(), device, n * sizeof(float), cudaMemcpyHostToDevice);
  return values;
}
)code",
    R"code(
#include <vector>

std::vector<float> download(const float* device, int n) {
  std::vector<float> values(n);
  cudaMemcpy(values.data(), device, n * sizeof(float), cudaMemcpyDeviceToHost);
  return values;
}
)code",
    check_each<verdict>,
};

} // namespace kernlint::rules::cuda_memcpy_direction
