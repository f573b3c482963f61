// What orders one thread's access before another's.
#include <algorithm>
#include <kernlint/watch/state.h>

namespace kernlint {
namespace {

bool is_same_warp(int rank, int other) {
  const int size = current_launch.grid.warp_size;
  return size > 1 && rank / size == other / size;
}

bool is_in_earlier_iteration(Segment earlier, const Thread& thread) {
  const auto holds = [&](InnerLoop::Level level) {
    const Thread::Window& window = thread.windows[static_cast<std::size_t>(level)];
    return earlier >= window.loop && earlier < window.iteration;
  };
  return holds(InnerLoop::Level::Lanes) ||
         (!thread.has_own_data && holds(InnerLoop::Level::Threads));
}

/// A fence follows the access, and the thread has read an atomic or a volatile that was stored
/// after that fence. Which one it has read is not asked, so a race may go unseen, but none is made
/// up.
bool is_handed_over(Segment earlier, const Thread& thread) {
  const Owner owner = owner_of(earlier);
  const auto found = thread.acquired > earlier ? current_launch.fences.find(owner.team)
                                               : current_launch.fences.end();
  if (found == current_launch.fences.end())
    return false;
  const std::vector<Launch::Fence>& fences = found->second;
  auto fence = std::partition_point(fences.begin(), fences.end(),
                                    [&](const auto& one) { return one.segment < earlier; });
  for (; fence != fences.end() && fence->segment < thread.acquired; ++fence) {
    const bool follows = fence->rank == owner.rank || earlier < fence->barrier ||
                         is_same_warp(fence->rank, owner.rank);
    if (follows && (!fence->is_for_block || owner.team == thread.team->number))
      return true;
  }
  return false;
}

std::string coordinates(Index flat, const Index (&extents)[3]) {
  if (extents[1] == 1 && extents[2] == 1)
    return std::to_string(flat);
  return '(' + std::to_string(flat % extents[0]) + ", " +
         std::to_string(flat / extents[0] % extents[1]) +
         (extents[2] == 1 ? "" : ", " + std::to_string(flat / extents[0] / extents[1])) + ')';
}

} // namespace

void start_segment(Thread& thread) {
  judge_stores();
  thread.segment = current_launch.now();
  if (thread.segment == UINT32_MAX)
    give_up("it has too many iterations to watch");
  current_launch.owners.push_back({thread.team->number, thread.rank});
}

bool is_same_warp(Segment earlier, const Thread& thread) {
  const Owner owner = owner_of(earlier);
  return owner.team == thread.team->number && is_same_warp(owner.rank, thread.rank);
}

bool precedes(Segment earlier, const Thread& thread) {
  if (earlier < current_launch.barrier || earlier == thread.segment)
    return true;
  const Owner owner = owner_of(earlier);
  if (owner.team == thread.team->number) {
    const Grid& grid = current_launch.grid;
    if (earlier < thread.team->barrier ||
        (owner.rank == thread.rank && !is_in_earlier_iteration(earlier, thread)) ||
        (is_same_warp(owner.rank, thread.rank) &&
         (grid.is_in_lockstep || earlier < thread.met[owner.rank % grid.warp_size])))
      return true;
  }
  return is_handed_over(earlier, thread);
}

std::string name_of(Owner owner) {
  const Launch& launch = current_launch;
  if (launch.positions.empty())
    return {};
  return "thread " + coordinates(owner.rank, launch.grid.threads) +
         (launch.is_on_gpu ? " of block " : " of team ") +
         coordinates(launch.positions[owner.team], launch.grid.blocks);
}

std::string name_of(const Thread& thread) {
  const Launch& launch = current_launch;
  if (!thread.team || (launch.positions.empty() && launch.id_count == 0))
    return {};
  if (!launch.positions.empty())
    return name_of(Owner{thread.team->number, thread.rank});
  std::string ids;
  for (int axis = 0; axis < launch.id_count; ++axis)
    ids += (axis > 0 ? ", " : "") + std::to_string(launch.ids[axis]);
  return "iteration " + (launch.id_count == 1 ? ids : '(' + ids + ')');
}

void fence(bool is_for_block) {
  Thread* const thread = watched;
  if (!thread || !thread->team)
    return;
  const Unwatched unwatched;
  current_launch.fences[thread->team->number].push_back(
      {thread->segment, thread->rank, thread->team->barrier, is_for_block});
  start_segment(*thread);
}

InnerLoop::InnerLoop(Level level) : level_(level) {
  running->windows[static_cast<std::size_t>(level_)] = {current_launch.now(), 0};
}

InnerLoop::~InnerLoop() { running->windows[static_cast<std::size_t>(level_)] = {}; }

void InnerLoop::start_iteration() const {
  const Unwatched unwatched;
  start_segment(*running);
  running->windows[static_cast<std::size_t>(level_)].iteration = running->segment;
}

void note_thread_data() { running->has_own_data = true; }

} // namespace kernlint
