// Tests what the evaluator infers, apart from any rule. In each Python file of this folder, a line
// `reveal_type(x)  # revealed: T` says that `x` is `T` wherever that line runs; several answers are
// sorted and joined by ` ; `. A call with no such comment must not be reached. `reveal_tensor`
// shows what a launch would know of an array.
#include "analyzer/frameworks/frameworks.h"
#include "analyzer/python/evaluator/arrays/tensors.h"
#include "analyzer/python/evaluator/roots/recorder.h"
#include "analyzer/python/evaluator/roots/roots.h"
#include "analyzer/python/evaluator/values/containers.h"
#include "analyzer/source/files/path.h"
#include "analyzer/support/text.h"

#include <gtest/gtest.h>
#include <llvm/ADT/StringExtras.h>

namespace kernlint::python {
namespace {

const std::string folder = KERNLINT_TESTS "/inference";

std::string reveal(Context& cx, Value value) {
  value = narrow(cx, value);
  const auto each = [&](Value item) { return reveal(cx, item); };
  if (const auto* choice = value.as<Choice>()) {
    std::set<std::string> texts;
    for (const Alternative& alternative : choice->alternatives)
      texts.insert(reveal(cx, alternative.value));
    return join(texts, " | ");
  }
  if (const auto* held = value.as<Container>())
    return concat(held->kind == ast::Collection::Dict ? "dict " : "list ",
                  reveal(cx, held->contents.value));
  if (const auto* items = value.as<Tuple>())
    return concat('(', join(items->items, ", ", each), items->is_open ? "...)" : ")");
  if (const auto* mapping = value.as<Mapping>()) {
    const auto entry = [&](const auto& pair) {
      return concat(each(pair.first), ": ", each(pair.second));
    };
    return concat('{', join(mapping->entries, ", ", entry), mapping->is_open ? "...}" : "}");
  }
  if (value.as<Bool>()) {
    const Truth truth = decide(cx, is_true(cx, value));
    return truth == Truth::Maybe ? "bool" : truth == Truth::Yes ? "True" : "False";
  }
  const auto* number = value.as<Number>();
  if (number && number->backend == Backend::Python && !number->integer.is_unknown() && !cx.dialect)
    return to_string(refine(cx, number->integer));
  return describe_type(cx, value);
}

std::string reveal_tensor(Context& cx, Value value) {
  const Tensor tensor = tensor_of(cx, value);
  return concat(ir::describe_array(tensor.dtype, tensor.extents),
                tensor.device == Device::Host          ? ", host"
                : tensor.device == Device::Accelerator ? ", accelerator"
                                                       : "",
                tensor.is_contiguous ? ", contiguous" : "");
}

std::vector<std::string> snippet_names() {
  std::vector<std::string> names;
  const auto entries = real_file_system().list(folder);
  for (const DirectoryEntry& entry : *entries) {
    if (entry.name.ends_with(".py"))
      names.push_back(entry.name);
  }
  return names;
}

class Inference : public testing::TestWithParam<std::string> {};

TEST_P(Inference, RevealsWhatTheCommentsSay) {
  std::map<std::uint32_t, std::set<std::string>> revealed;
  Library library = all_models();
  library.add("builtins", "reveal_type reveal_tensor", [&](Context& cx, const Call& call) {
    const auto show = call.name.ends_with("type") ? reveal : reveal_tensor;
    if (!cx.muted)
      revealed[call.span.start().line].insert(show(cx, call.argument(0)));
    return none(cx);
  });
  Project project(real_file_system(), {folder});
  const std::string path = join_path(folder, GetParam());
  const SourceFile& file = *project.parsed(path).source;
  // With this, every kernel is traced, even one in which no analysis could find a fault.
  ir::Interest interest;
  interest.lists_proofs = true;
  EXPECT_TRUE(evaluate_file(project, library, path, interest).exhausted.empty());

  constexpr std::string_view marker = "# revealed: ";
  std::uint32_t line = 0;
  for (const std::string_view text : llvm::split(file.text(), '\n')) {
    ++line;
    const std::size_t at = text.find(marker);
    const std::string_view expected =
        at == std::string_view::npos ? "" : text.substr(at + marker.size());
    EXPECT_EQ(join(revealed[line], " ; "), expected) << GetParam() << ':' << line << ": " << text;
  }
  EXPECT_NE(file.text().find(marker), std::string_view::npos);
}

INSTANTIATE_TEST_SUITE_P(Snippets, Inference, testing::ValuesIn(snippet_names()));

} // namespace
} // namespace kernlint::python
