#include "analyzer/ir/kernel.h"
#include "analyzer/support/text.h"

#include <llvm/ADT/STLExtras.h>

#include <array>
#include <cstdio>

namespace kernlint::ir {
namespace {

template <typename Enum, std::size_t count>
std::string_view word_for(Enum value, const std::array<const char*, count>& words) {
  return words.at(static_cast<std::size_t>(value));
}

constexpr std::array operator_words{
    "add", "sub", "mul", "div", "pow", "floor_div", "floor_mod", "trunc_div", "trunc_mod",
    "shl", "shr", "and", "or",  "xor", "min",       "max",       "eq",        "ne",
    "lt",  "le",  "gt",  "ge",  "neg", "invert",    "not",       "cast",      "ceil_div"};

class Printer {
public:
  Printer(const Body& body, std::size_t indent) : body_(body), indent_(indent) {}

  std::string block(const Block& ids) {
    std::string out;
    for (const OpId id : ids) {
      if (is_literal(id))
        continue;
      out += concat(std::string(indent_, ' '), has_result(id) ? result(id) : "");
      out += std::visit([&](const auto& node) { return show(node); }, body_[id].node) + '\n';
    }
    return out;
  }

private:
  bool is_literal(OpId id) const {
    return std::holds_alternative<Integer>(body_[id].node) ||
           std::holds_alternative<Real>(body_[id].node);
  }

  bool has_result(OpId id) const {
    return std::visit(
        []<typename Node>(const Node& node) {
          if constexpr (std::is_same_v<Node, Loop>)
            return node.range && node.range->counter.is_unknown();
          return !llvm::is_one_of<Node, Store, Barrier, Assume, Write, Branch, Call, Exit>::value;
        },
        body_[id].node);
  }

  std::string result(OpId id) {
    const std::size_t number = numbers_.try_emplace(id, numbers_.size()).first->second;
    const Shape* shape = body_.shape_of(id);
    return concat('%', number, ": ",
                  describe_array(body_[id].type, shape ? std::optional(*shape) : std::nullopt),
                  " = ");
  }

  std::string show(OpId id) {
    if (is_literal(id))
      return std::visit([&](const auto& node) { return show(node); }, body_[id].node);
    return concat('%', numbers_.try_emplace(id, numbers_.size()).first->second);
  }
  std::string show(BufferId id) { return body_.buffers[static_cast<std::size_t>(id)].name; }
  std::string show(VariableId id) { return body_.variables[static_cast<std::size_t>(id)]; }

  template <typename Item>
  std::string show(const std::vector<Item>& items) {
    return join(items, ", ", [&](const Item& item) { return show(item); });
  }

  std::string nested(const Block& ids) {
    indent_ += 2;
    const std::string inner = block(ids);
    indent_ -= 2;
    return concat(" {\n", inner, std::string(indent_, ' '), '}');
  }

  std::string show(const Subscript& subscript) {
    if (!subscript.length)
      return show(subscript.start);
    return concat(show(subscript.start), " for ", to_string(*subscript.length),
                  subscript.step == 1 ? "" : " by " + to_string(subscript.step));
  }
  std::string show(const TileAccess& tile) {
    return concat("at ", show(tile.address), tile.mask ? " if " + show(*tile.mask) : "",
                  tile.padding ? " else " + show(*tile.padding) : "",
                  tile.checked_axes != 0 ? ", checked" : "");
  }

  std::string show(const Access& access) {
    if (access.tile)
      return concat(show(access.buffer), '[', show(*access.tile), ']');
    return concat(show(access.buffer), '[', access.subscripts ? show(*access.subscripts) : "?",
                  ']');
  }

  static std::string show(const Integer& node) { return to_string(node.value); }
  static std::string show(const Real& node) {
    std::array<char, 32> digits{};
    std::snprintf(digits.data(), digits.size(), "%g", node.value);
    const std::string text = digits.data();
    return text.find_first_of(".en") == std::string::npos ? text + ".0" : text;
  }
  static std::string show(const Argument& node) { return "argument " + node.name; }
  static std::string show(const ParallelId& node) {
    return concat(word_for(node.level, std::array{"block", "thread", "global"}), "_id ", node.axis,
                  " as ", to_string(node.symbol), " in range(", to_string(node.start), ", ",
                  to_string(node.stop), ')');
  }
  std::string show(const Barrier& node) {
    return concat(node.scope == Barrier::Scope::Warp ? "warp " : "", "barrier",
                  node.mask ? ' ' + show(*node.mask) : "");
  }
  static std::string show(const Exit& node) {
    return concat(word_for(node.kind, std::array{"break", "continue", "return", "raise"}));
  }
  std::string show(const Compute& node) {
    return concat(word_for(node.op, operator_words), ' ', show(node.operands));
  }
  std::string show(const Load& node) { return "load " + show(node.access); }
  std::string show(const Store& node) {
    return concat("store ", show(node.access), ", ", show(node.value));
  }
  std::string show(const Atomic& node) {
    return concat("atomic ", node.update, ' ', show(node.access), ", ", show(node.value));
  }
  std::string show(const Assume& node) { return "assume " + show(node.condition); }
  std::string show(const Read& node) { return "read " + show(node.variable); }
  std::string show(const Write& node) {
    return concat("write ", show(node.variable), ", ", show(node.value));
  }
  std::string show(const Branch& node) {
    const std::string then = concat(node.stage == Branch::Stage::CompileTime ? "static " : "",
                                    "if ", show(node.condition)) +
                             nested(node.then);
    return node.otherwise.empty() ? then : then + " else" + nested(node.otherwise);
  }
  std::string show(const Loop& node) {
    std::string head(word_for(node.sharing, std::array{"loop", "shared loop", "parallel loop"}));
    if (node.range)
      head += concat(node.range->counter.is_unknown() ? "" : ' ' + to_string(node.range->counter),
                     " in range(",
                     show(Block{node.range->start, node.range->stop, node.range->step}), ')');
    return head + nested(node.body);
  }
  std::string show(const Call& node) { return "call " + node.name + nested(node.body); }
  std::string show(const Opaque& node) {
    return concat(node.is_unmodelled ? "unmodelled " : "opaque ", node.what, '(',
                  show(node.operands), ')',
                  node.buffers.empty() ? "" : " touching " + show(node.buffers));
  }

  static std::string show(const Lanes& /*node*/) { return "lanes"; }
  std::string show(const Broadcast& node) { return "broadcast " + show(node.value); }
  std::string show(const Rearrange& node) {
    const auto axis = [](int from) { return from < 0 ? "new" : concat(from); };
    return concat("rearrange ", show(node.value), " as (", join(node.order, ", ", axis), ')');
  }
  std::string show(const Select& node) { return "select " + show(node.operands); }
  std::string show(const Join& node) { return "join " + show(node.operands); }
  std::string show(const Carried& node) { return "carried from " + show(node.value); }
  std::string show(const Apply& node) { return concat(node.name, ' ', show(node.operands)); }
  std::string show(const Reduce& node) {
    return concat("reduce ", node.name, ' ', show(node.value),
                  node.axis ? concat(" along axis -", *node.axis + 1) : "");
  }
  std::string show(const BlockPointer& node) { return "block_pointer " + show(node.operands); }
  std::string show(const Advance& node) { return "advance " + show(node.operands); }

  const Body& body_;
  std::size_t indent_;
  std::map<OpId, std::size_t> numbers_;
};

} // namespace

std::string to_string(const Body& body, std::size_t indent) {
  return Printer(body, indent).block(body.block);
}

std::string describe_array(DType element, const std::optional<Shape>& shape) {
  if (shape && shape->empty())
    return to_string(element);
  const auto extent = [](Size size) { return to_string(size); };
  return concat(to_string(element), '[', shape ? join(*shape, ", ", extent) : "...", ']');
}

} // namespace kernlint::ir
