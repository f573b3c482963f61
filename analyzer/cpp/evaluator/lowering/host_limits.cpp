#include "analyzer/cpp/evaluator/lowering/host_limits.h"

#include "analyzer/cpp/evaluator/evaluate.h"
#include "analyzer/cpp/tree/queries.h"
#include "analyzer/support/text.h"

#include <llvm/ADT/STLExtras.h>

namespace kernlint::cpp {
namespace {

/// The value of an expression that is made of constants alone, as `1 << 20` is.
std::optional<std::int64_t> fold(Context& cx, const Node& expression) {
  bool varies = false;
  walk(cx.unit, expression, [&](const Node& node) {
    varies |= !node.constant && node.kind != Node::Kind::Binary && node.kind != Node::Kind::Cast;
    return !node.constant;
  });
  return varies ? std::nullopt : evaluate(cx, expression).constant();
}

struct CalledRoots : std::map<FunctionId, bool> {};

bool is_called(const Context& cx, FunctionId root) {
  if (root == FunctionId::None)
    return false;
  // A program calls its functions, also where Clang has lost the call.
  const auto is_main = [](const Function& function) { return function.name == "main"; };
  if (!is_main(cx.unit[root]) && std::ranges::any_of(cx.unit.functions, is_main))
    return true;
  // Clang resolves no call whose arguments it cannot type.
  return std::ranges::any_of(cx.unit.nodes, [&](const Node& node) {
    return node.kind == Node::Kind::Call &&
           (node.function == root || llvm::is_contained(node.candidates, root) ||
            (node.function == FunctionId::None && node.text == cx.unit[root].name));
  });
}

} // namespace

std::vector<std::int64_t> tested_constants(Context& cx) {
  std::set<std::int64_t> constants;
  const auto visit = [&](const Node& node) {
    if (node.kind == Node::Kind::Case && node.constant)
      constants.insert(*node.constant);
    if (node.kind == Node::Kind::List ||
        (node.kind == Node::Kind::Binary && is_one_of(node.text, "== != < <= > >="))) {
      for (const NodeId child : node.children) {
        if (const std::optional<std::int64_t> constant = fold(cx, cx.unit[child]))
          constants.insert(*constant);
      }
    }
    // A lambda may be the kernel itself.
    return node.kind != Node::Kind::Lambda;
  };
  for (const Frame* frame = cx.frame; frame; frame = frame->caller) {
    if (frame->function != FunctionId::None)
      walk(cx.unit, cx.unit[cx.unit[frame->function].body], visit);
  }
  return {constants.begin(), constants.end()};
}

bool is_root_called(Context& cx) {
  const auto [entry, is_new] = state_of<CalledRoots>(cx).try_emplace(root_function(cx));
  if (is_new)
    entry->second = is_called(cx, entry->first);
  return entry->second;
}

} // namespace kernlint::cpp
