#include "rules/witness.h"

namespace kernlint::rules {
namespace {

using namespace analyses;

bool has_teams(const Setting& setting) { return is_one_of(setting.framework, "kokkos pykokkos"); }
std::string_view block_word(const Setting& setting) {
  return has_teams(setting)              ? "team"
         : setting.framework == "pallas" ? "grid step"
         : setting.framework == "triton" ? "program"
                                         : "block";
}

std::string show(const Point& point) {
  const std::string numbers = join(point, ", ", [](std::int64_t number) { return concat(number); });
  return point.size() == 1 ? numbers : concat('(', numbers, ')');
}

std::string show_extents(const Point& extents) {
  return join(extents, "x", [](std::int64_t number) { return concat(number); });
}

std::string element(const Setting& setting, const Visit& visit) {
  const std::string_view between = is_one_of(setting.framework, "cuda mobula") ? "][" : ", ";
  const std::string index = join(
      visit.index, between, [](const auto& number) { return number ? concat(*number) : "..."; });
  if (setting.framework == "kokkos")
    return concat('`', visit.buffer.name, '(', index, ")`");
  return concat('`', visit.buffer.name, index.empty() ? "" : concat('[', index, ']'), '`');
}

std::string_view verb(const Visit& visit) {
  constexpr std::array words{"read", "write", "update", "atomically update"};
  return words[static_cast<std::size_t>(visit.kind)];
}

std::string both(const Setting& setting, const Instance& first, const Instance& second) {
  const bool is_one_block = first.block == second.block;
  if (is_one_block && !first.iteration.empty() && !second.iteration.empty())
    return concat("iterations ", show(first.iteration), " and ", show(second.iteration));
  if (is_one_block && first.iteration.empty() && second.iteration.empty())
    return concat("threads ", show(first.thread), " and ", show(second.thread));
  return concat(who(setting, first), " and ", who(setting, second));
}

Label launch_label(const Setting& setting) { return {setting.launch.before('('), "launched here"}; }

} // namespace

std::string with(const Setting& setting) {
  std::vector<std::string> parts;
  parts.reserve(setting.sizes.size() + 1);
  for (const auto& [name, value] : setting.sizes)
    parts.push_back(concat('`', name, " = ", value, '`'));
  const std::string blocks =
      setting.grid.empty() ? concat("one ", block_word(setting))
                           : concat(show_extents(setting.grid), ' ', block_word(setting), 's');
  if (setting.framework != "mobula" && !setting.block.empty())
    parts.push_back(concat(setting.launch ? blocks : concat(block_word(setting), 's'), " of ",
                           show_extents(setting.block)));
  if (parts.empty())
    return {};
  const std::string last = std::move(parts.back());
  parts.pop_back();
  return concat("with ", join(parts, ", "), parts.empty() ? "" : " and ", last, ", ");
}

std::string who(const Setting& setting, const Instance& instance) {
  const std::string block =
      instance.block.empty() ? "" : concat(block_word(setting), ' ', show(instance.block));
  const std::string own = !instance.iteration.empty() ? "iteration " + show(instance.iteration)
                          : !instance.thread.empty()  ? "thread " + show(instance.thread)
                                                      : "";
  if (own.empty() || block.empty())
    return own.empty() && block.empty() ? "the kernel" : own + block;
  return concat(own, " of ", block);
}

std::string does(const Setting& setting, const Visit& visit) {
  return concat(verb(visit), "s ", element(setting, visit));
}

bool is_certain(const Race& race) { return race.basis != Race::Basis::DataRepeats; }

bool is_meant(const Setting& setting) {
  return !setting.needs_remainder || setting.is_grid_divided;
}

Finding describe(const Race& race, std::string help) {
  Setting setting = race.setting;
  Visit first = race.first;
  Visit second = race.second;
  // Every block has the same race in its own memory.
  if (first.buffer.scope == ir::Buffer::Scope::Block) {
    first.by.block = second.by.block = {};
    setting.launch = {};
  }
  if (first.op == second.op &&
      std::tie(second.by.ids, second.by.iteration) < std::tie(first.by.ids, first.by.iteration))
    std::swap(first, second);
  std::string message = first.kind == second.kind
                            ? concat(both(setting, first.by, second.by), " both ", verb(first), ' ',
                                     element(setting, first))
                            : concat(who(setting, first.by), ' ', does(setting, first), " while ",
                                     who(setting, second.by), ' ', verb(second), "s it");
  if (race.basis == Race::Basis::DataRepeats)
    message = concat(both(setting, first.by, second.by), " update `", first.buffer.name,
                     "` through a loaded index, and lose an update if it repeats");
  else
    message =
        concat(with(setting), message,
               race.basis == Race::Basis::DataPasses ? ", if the data lets both get here" : "");
  const auto label = [&](const Visit& visit) {
    return concat(who(setting, visit.by), ' ', verb(visit), "s it here");
  };
  return {.message = std::move(message),
          .primary = {first.span, first.op == second.op ? concat("both ", verb(first), " it here")
                                                        : label(first)},
          .labels = {{second.span, label(second)}, launch_label(race.setting)},
          .help = std::move(help)};
}

Finding describe(const Overrun& overrun, std::string help) {
  const Setting& setting = overrun.setting;
  Visit visit = overrun.visit;
  visit.index[overrun.axis] = overrun.reached;
  const std::string limit = visit.buffer.shape->size() == 1
                                ? concat("it has ", counted(overrun.extent, "element"))
                                : concat("axis ", overrun.axis, " has extent ", overrun.extent);
  return {
      .message =
          concat(with(setting), who(setting, visit.by), ' ', does(setting, visit), ", but ", limit),
      .primary = {visit.span, overrun.reached < 0 ? "before the start" : "past the end"},
      .labels = {{visit.buffer.origin, concat('`', visit.buffer.name, "` gets its size here")},
                 {overrun.guard.contains(visit.span) ? overrun.guard.before('(') : overrun.guard,
                  "this lets it through"},
                 launch_label(setting)},
      .help = std::move(help)};
}

Finding describe(const Overshoot& overshoot) {
  const Setting& setting = overshoot.setting;
  return {
      .message = concat("this guard is off by one: ", with(setting),
                        who(setting, overshoot.visit.by), " has index ", overshoot.value,
                        ", passes it, and ", does(setting, overshoot.visit)),
      .primary = {overshoot.guard, concat("lets the index `", overshoot.size, "` through")},
      .labels = {{overshoot.visit.span, "one past the last"},
                 {setting.launch, concat("the grid is rounded up from `", overshoot.size, '`')}},
      .help = "return if the index is `>=` the size, or go on only if it is `<` the size",
      .severity = Severity::Warning};
}

Finding describe(const Divergence& divergence) {
  using Cause = Divergence::Cause;
  const Setting& setting = divergence.setting;
  const auto thread = [&](Instance instance) {
    instance.block.clear();
    return who(setting, instance);
  };
  const std::string waits =
      concat(with(setting), thread(divergence.waiting), " waits at this barrier");
  const std::string other = thread(divergence.absent);
  Finding finding{.primary = {divergence.barrier, concat("every thread of the ",
                                                         block_word(setting), " must come here")},
                  .labels = {{divergence.control, "threads differ here"}, launch_label(setting)},
                  .help = "move the barrier out, to where all threads pass, and keep only the work "
                          "under the condition"};
  switch (divergence.cause) {
  case Cause::Branch: finding.message = concat(waits, " while ", other, " passes it by"); break;
  case Cause::Iterations: finding.message = concat(waits, " more often than ", other); break;
  case Cause::Data:
    finding.message = concat(waits, " or not by its own data, and ", other, " by other data");
    break;
  case Cause::Return:
    finding.message = concat(waits, " for ", other, ", which has returned");
    break;
  case Cause::SharedLoop:
    finding.message = "this barrier stands in a loop whose iterations the threads share, so they "
                      "reach it unequally often";
    break;
  }
  if (divergence.cause == Cause::SharedLoop)
    finding.help = "end the loop before the barrier, and start another after it";
  else if (divergence.cause == Cause::Iterations)
    finding.help = "give the loop bounds that all threads agree on, and guard the work inside it";
  return finding;
}

} // namespace kernlint::rules
