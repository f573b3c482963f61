#include "analyzer/frameworks/cuda/facts.h"
#include "rules/edits.h"
#include "rules/rule.h"

#include <llvm/ADT/StringExtras.h>

namespace kernlint::rules::cuda_byte_count {
namespace {

Label label_for(const cuda::ByteCount::Evidence& evidence) {
  return {evidence.span, evidence.kind == cuda::ByteCount::Evidence::Kind::ScaledElsewhere
                             ? "here the same number is multiplied by a `sizeof`"
                             : "here the same number counts its elements"};
}

/// One that binds less tightly than `*`.
bool has_loose_operator(std::string_view code) {
  return llvm::any_of(llvm::split(code, "->"), [](llvm::StringRef part) {
    return part.find_first_of("+-<>&|^?=") != llvm::StringRef::npos;
  });
}

Verdict verdict(const cuda::ByteCount& count) {
  if (count.pointer_size && count.element_bytes > 0) {
    return Finding{
        .message = concat("the size for `", count.function,
                          "` measures a pointer, and not what it points to"),
        .primary = {count.span, "this is a size in bytes"},
        .labels = {{count.span.contains(count.pointer_size) ? Span() : count.pointer_size,
                    "the size of a pointer"}},
        .help = concat("write the number of elements times `sizeof(", count.element, ")`")};
  }
  if (!count.counts_elements)
    return std::nullopt;
  const bool is_compound = has_loose_operator(count.span.text());
  const std::string meant = concat(is_compound ? "(" : "", count.span.text(),
                                   is_compound ? ")" : "", " * sizeof(", count.element, ')');
  // In a macro's body, the place is that of the whole call.
  const std::string_view rest = count.span.file->text().substr(count.span.end);
  const bool is_argument = rest.find_first_not_of(" \t\r\n") == rest.find_first_of(",)");
  return Finding{
      .message = concat('`', count.function, "` takes a size in bytes, but this is a number of `",
                        count.element, "` elements"),
      .primary = {count.span, concat("covers 1 in ", count.element_bytes, " of them")},
      .labels = {label_for(*count.counts_elements)},
      .help = concat("write `", meant, '`'),
      .fix = is_argument ? std::optional(replacement(count.span, meant, false)) : std::nullopt};
}

} // namespace

extern const Rule definition{
    "cuda-byte-count",
    Severity::Warning,
    "A size in bytes is given as a number of elements.",
    R"(
`cudaMalloc`, `cudaMemcpy`, `cudaMemset` and their kin count bytes. A size is known to count elements
when the same number is multiplied by `sizeof` for that buffer elsewhere, bounds its subscripts, or is
a vector's `size()`. The `sizeof` of the pointer itself is reported too.

Not reported: buffers of bytes and `void*`, sizes that are bytes by another route, and partial copies.
)",
    R"code(
unsigned* make_bins(int count) {
  unsigned* bins;
  cudaMalloc(&bins, count * sizeof(unsigned));
  cudaMemset(bins, 0, count);
  return bins;
}
)code",
    R"code(
unsigned* make_bins(int count) {
  unsigned* bins;
  cudaMalloc(&bins, count * sizeof(unsigned));
  cudaMemset(bins, 0, count * sizeof(unsigned));
  return bins;
}
)code",
    check_each<verdict>,
};

} // namespace kernlint::rules::cuda_byte_count
