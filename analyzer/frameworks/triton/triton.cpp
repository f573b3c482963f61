#include "analyzer/frameworks/triton/triton.h"

#include "analyzer/frameworks/unreached.h"
#include "analyzer/python/evaluator/recorder.h"
#include "analyzer/source/text.h"

#include <llvm/ADT/StringExtras.h>

namespace kernlint::triton {
namespace {

struct Forks {
  std::map<const SourceFile*, bool> files;
};

/// Devices, vendors and functions that only forks know.
constexpr std::string_view fork_words =
    "npu ascend mlu cambricon musa kunlunxin metax tlx tl.insert_slice tl.extract_slice";

bool has_word(std::string_view text, std::string_view word) {
  for (std::size_t at = 0; (at = text.find(word, at)) != std::string_view::npos; ++at) {
    const std::size_t end = at + word.size();
    if ((at == 0 || !llvm::isAlpha(text[at - 1])) &&
        (end == text.size() || !llvm::isAlpha(text[end])))
      return true;
  }
  return false;
}

void review(Context& cx, const ast::Module& tree) {
  constexpr std::string_view allowance = "TRITON_ALLOW_NON_CONSTEXPR_GLOBALS";
  if (tree.file->text().find(allowance) != std::string_view::npos)
    cx.facts.excuses.emplace(allowance);
  list_unreached_kernels(cx, tree, "triton", "triton.jit");
}

} // namespace

std::string to_string(const Type& type) {
  const bool is_scalar = type.shape && type.shape->empty();
  return concat(type.is_pointer ? "*" : "",
                is_scalar ? to_string(type.dtype) : ir::describe_array(type.dtype, type.shape));
}

std::string round_sizes_at(Span launch) {
  return concat("triton sizes ", launch.file->path(), ' ', launch.begin);
}

bool is_for_fork(Context& cx, Span span) {
  const auto [entry, is_new] = state_of<Forks>(cx).files.try_emplace(span.file);
  if (is_new && span) {
    const std::string text = llvm::StringRef(span.file->text()).lower();
    for_each_word(fork_words, [&](std::string_view word) {
      entry->second = entry->second || has_word(text, word);
    });
  }
  return entry->second;
}

bool is_before(Context& cx, Version version, Span span) {
  return dependency_of(cx, "triton", span).is_at_least(version) == Truth::No;
}

bool is_since(Context& cx, Version version, Span span) {
  return dependency_of(cx, "triton", span).is_at_least(version) == Truth::Yes;
}

bool may_be_since(Context& cx, Version version, Span span) {
  const Dependency triton = dependency_of(cx, "triton", span);
  return triton.is_present && triton.is_at_least(version) != Truth::No;
}

void add_models(Library& library) {
  library.add_package("triton");
  add_tensors(library);
  add_autograd(library);
  add_decorators(library);
  library.add_review(review);
}

} // namespace kernlint::triton
