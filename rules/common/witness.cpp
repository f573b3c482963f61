#include "rules/common/witness.h"

namespace kernlint::rules {
namespace {

using namespace analyses;

std::string show(const Point& point) {
  const std::string numbers = join(point, ", ", [](std::int64_t number) { return concat(number); });
  return point.size() == 1 ? numbers : concat('(', numbers, ')');
}

std::string show_extents(const Point& extents) {
  return join(extents, "x", [](std::int64_t number) { return concat(number); });
}

} // namespace

std::string element(const Vocabulary& words, const AccessEvent& access) {
  const std::string_view between = words.subscripts == Vocabulary::Subscripts::Nested ? "][" : ", ";
  const std::string index = join(
      access.index, between, [](const auto& number) { return number ? concat(*number) : "..."; });
  if (words.subscripts == Vocabulary::Subscripts::Call)
    return concat('`', access.buffer.name, '(', index, ")`");
  return concat('`', access.buffer.name, index.empty() ? "" : concat('[', index, ']'), '`');
}

std::string_view verb(const AccessEvent& access) {
  constexpr std::array words{"read", "write", "update", "atomically update"};
  return words[static_cast<std::size_t>(access.kind)];
}

std::string both(const Vocabulary& words, const Instance& first, const Instance& second) {
  const bool is_one_block = first.block == second.block;
  if (is_one_block && !first.iteration.empty() && !second.iteration.empty())
    return concat("iterations ", show(first.iteration), " and ", show(second.iteration));
  if (is_one_block && first.iteration.empty() && second.iteration.empty())
    return concat("threads ", show(first.thread), " and ", show(second.thread));
  return concat(who(words, first), " and ", who(words, second));
}

Label launch_label(const Sizing& sizing) { return {sizing.launch.before('('), "launched here"}; }

std::string with(const Vocabulary& words, const Sizing& sizing) {
  std::vector<std::string> parts;
  parts.reserve(sizing.sizes.size() + 1);
  for (const auto& [name, value] : sizing.sizes)
    parts.push_back(concat('`', name, " = ", value, '`'));
  if (!parts.empty())
    parts.back() += parts.size() == 1 ? " (a guess)" : " (guesses)";
  const std::string blocks = sizing.grid.empty()
                                 ? concat("one ", words.block)
                                 : concat(show_extents(sizing.grid), ' ', words.block, 's');
  if (words.has_block_size && !sizing.block.empty())
    parts.push_back(concat(sizing.launch ? blocks : concat(words.block, 's'), " of ",
                           show_extents(sizing.block),
                           sizing.is_block_guessed ? " (a guess)" : ""));
  if (parts.empty())
    return {};
  const std::string last = std::move(parts.back());
  parts.pop_back();
  return concat("with ", join(parts, ", "), parts.empty() ? "" : " and ", last, ", ");
}

std::string who(const Vocabulary& words, const Instance& instance) {
  const std::string block =
      instance.block.empty() ? "" : concat(words.block, ' ', show(instance.block));
  const std::string own = !instance.iteration.empty() ? "iteration " + show(instance.iteration)
                          : !instance.thread.empty()  ? "thread " + show(instance.thread)
                                                      : "";
  if (own.empty() || block.empty())
    return own.empty() && block.empty() ? "the kernel" : own + block;
  return concat(own, " of ", block);
}

std::string does(const Vocabulary& words, const AccessEvent& access) {
  return concat(verb(access), "s ", element(words, access));
}

void label_launch(const ir::Kernel& kernel, Finding& finding) {
  if (kernel.launch && kernel.tiles)
    finding.labels.insert(finding.labels.end(), {{kernel.launch->span, "launched here"},
                                                 {kernel.tiles->config, "with this config"}});
  else if (kernel.launch)
    finding.labels.push_back({kernel.launch->span.before('('), "launched here"});
}

std::string topic_of(const ir::Kernel& kernel) {
  return concat(kernel.definition.file->path(), ':', kernel.definition.begin);
}

std::string spelled(Size size) {
  const std::string text = to_string(size);
  return text.find('?') == std::string::npos ? concat('`', text, '`') : "";
}

bool is_meant(const Sizing& sizing) { return !sizing.needs_remainder || sizing.is_grid_divided; }

Witness witness_of(Witness::Kind kind, const Sizing& sizing, std::vector<Span> accesses) {
  return {kind,         sizing.definition,   sizing.launch,
          sizing.sizes, std::move(accesses), {sizing.block.begin(), sizing.block.end()}};
}

Witness witness_of(Witness::Kind kind, const ir::Kernel& kernel, std::vector<Span> accesses) {
  return {kind,
          kernel.definition,
          kernel.launch ? kernel.launch->span : Span(),
          {},
          std::move(accesses)};
}

} // namespace kernlint::rules
