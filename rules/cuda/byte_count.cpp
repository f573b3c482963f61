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

/// Whether `code` has an operator that binds less tightly than `*`.
bool has_loose_operator(std::string_view code) {
  return llvm::any_of(llvm::split(code, "->"), [](llvm::StringRef part) {
    return part.find_first_of("+-<>&|^?=") != llvm::StringRef::npos;
  });
}

Verdict verdict(const cuda::ByteCount& count) {
  if (count.pointer_size && count.element_bytes > 0) {
    return Finding{
        .message =
            concat("the size for `", count.function, "` is the size of a pointer, not of the data"),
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
      .primary = {count.span, concat("covers only 1/", count.element_bytes, " of the elements")},
      .labels = {label_for(*count.counts_elements)},
      .help = concat("write `", meant, '`'),
      .fix = is_argument ? std::optional(replacement(count.span, meant, false)) : std::nullopt};
}

} // namespace

extern const Rule definition{
    "cuda-byte-count",
    Severity::Warning,
    "A number of elements is passed where a size in bytes is expected.",
    R"(
`cudaMalloc`, `cudaMemcpy`, `cudaMemset` and similar functions take a size in bytes. Given a number
of elements, they cover only part of the buffer.

A size `n` is taken to be a number of elements if the code uses `n * sizeof(T)` for the same buffer
elsewhere, if `n` is the bound of the buffer's indices, or if it is a vector's `size()`. Using
`sizeof(p)` of the pointer instead of `sizeof(*p)` is reported too.

Not reported: byte buffers and `void*`, sizes that were converted to bytes in another way, and
partial copies.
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
