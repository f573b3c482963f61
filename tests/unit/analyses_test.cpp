// The analyses against brute force, on seeded random kernels.
#include "analyzer/analyses/barriers/barriers.h"
#include "analyzer/analyses/bounds/bounds.h"
#include "analyzer/analyses/proofs.h"
#include "analyzer/analyses/races/races.h"
#include "analyzer/analyses/solver/solver.h"
#include "analyzer/support/text.h"
#include "tests/unit/random_kernel.h"

#include <gtest/gtest.h>

namespace kernlint::random_kernels {
namespace {

using namespace analyses;
constexpr unsigned kernel_count = 3000;

/// All threads of one launch.
struct Everything {
  Everything(const RandomKernel& random, std::int64_t n) : width(random.threads) {
    for (int i = 0; i < random.blocks * random.threads; ++i)
      threads.emplace_back(random.kernel.body, random.n, n, i / random.threads, i % random.threads);
  }

  bool collide(std::size_t first, const BruteForce::Touch& mine, std::size_t second,
               const BruteForce::Touch& theirs) const {
    if (first == second || mine.buffer != theirs.buffer || mine.index != theirs.index ||
        (!mine.writes && !theirs.writes))
      return false;
    return first / width == second / width ? mine.phase == theirs.phase
                                           : mine.buffer == BufferId{0};
  }

  /// Then the program is undefined, and has no phases to speak of.
  bool diverges() const {
    for (std::size_t first = 0; first < threads.size(); ++first) {
      for (std::size_t second = first / width * width; second < first; ++second) {
        const auto [mine, theirs] =
            std::ranges::mismatch(threads[first].barriers, threads[second].barriers);
        if (mine != threads[first].barriers.end() && theirs != threads[second].barriers.end())
          return true;
      }
    }
    return false;
  }

  /// The accesses that race with any other.
  std::set<OpId> racing() const {
    std::set<OpId> found;
    for (std::size_t first = 0; first < threads.size(); ++first) {
      for (std::size_t second = 0; second < threads.size(); ++second) {
        for (const auto& mine : threads[first].touches) {
          if (std::ranges::any_of(threads[second].touches, [&](const auto& theirs) {
                return collide(first, mine, second, theirs);
              }))
            found.insert(mine.op);
        }
      }
    }
    return found;
  }

  std::size_t width;
  std::vector<BruteForce> threads;
};

BruteForce replay(const RandomKernel& random, const Sizing& sizing, const Instance& instance) {
  // A witness that does not name `n` is one at the first size that the engine tries.
  return {random.kernel.body, random.n, sizing.sizes.empty() ? 1001 : sizing.sizes.front().second,
          instance.ids[0], instance.ids[1]};
}

/// The phases in which the thread makes that access at that element.
std::set<std::size_t> phases_of(const RandomKernel& random, const Sizing& sizing,
                                const AccessEvent& access) {
  std::set<std::size_t> phases;
  for (const BruteForce::Touch& touch : replay(random, sizing, access.by).touches) {
    if (touch.op == access.op && touch.index == access.index.front())
      phases.insert(touch.phase);
  }
  return phases;
}

void expect_real(const RandomKernel& random, const Race& race) {
  const std::set<std::size_t> first = phases_of(random, race.sizing, race.first);
  const std::set<std::size_t> second = phases_of(random, race.sizing, race.second);
  EXPECT_NE(race.first.by.ids, race.second.by.ids);
  EXPECT_EQ(race.first.index, race.second.index);
  if (race.first.by.ids[0] == race.second.by.ids[0])
    EXPECT_TRUE(
        std::ranges::any_of(first, [&](std::size_t phase) { return second.contains(phase); }));
  else
    EXPECT_TRUE(!first.empty() && !second.empty() &&
                race.first.buffer.scope == Buffer::Scope::Launch);
}

void expect_real(const RandomKernel& random, const Overrun& overrun) {
  EXPECT_FALSE(phases_of(random, overrun.sizing, overrun.access).empty());
  EXPECT_EQ(overrun.extent, replay(random, overrun.sizing, overrun.access.by)
                                .value_of(overrun.access.buffer.shape->front()));
  EXPECT_TRUE(overrun.reached < 0 || overrun.reached >= overrun.extent);
}

void expect_real(const RandomKernel& random, const Divergence& divergence) {
  EXPECT_EQ(divergence.waiting.ids[0], divergence.absent.ids[0]);
  EXPECT_NE(replay(random, divergence.sizing, divergence.waiting).barriers,
            replay(random, divergence.sizing, divergence.absent).barriers);
}

TEST(Analyses, EveryWitnessIsReal) {
  std::array<int, 3> counts{};
  for (unsigned seed = 0; seed < kernel_count && !HasFailure(); ++seed) {
    SizeTable sizes;
    const RandomKernel random(seed, sizes);
    SCOPED_TRACE(concat("seed ", seed, '\n', to_string(random.kernel.body)));
    FileAnalysis file({}, sizes);
    KernelAnalysis analysis(random.kernel, file);
    const auto check = [&](const auto& faults, int& count) {
      for (const auto& fault : faults) {
        expect_real(random, fault);
        ++count;
      }
    };
    check(find_races(analysis), counts[0]);
    check(find_overruns(analysis), counts[1]);
    check(find_divergences(analysis), counts[2]);
  }
  for (const int count : counts)
    EXPECT_GT(count, 100);
}

TEST(Analyses, NothingProvedHasAFault) {
  std::array<int, 2> counts{};
  for (unsigned seed = 0; seed < kernel_count && !HasFailure(); ++seed) {
    SizeTable sizes;
    const RandomKernel random(seed, sizes);
    SCOPED_TRACE(concat("seed ", seed, '\n', to_string(random.kernel.body)));
    // What the engine takes to be out of reach has no proof, and counts as proved here.
    std::set<OpId> may_overrun;
    std::set<OpId> may_race;
    for (const Proof& proof : prove(random.kernel, sizes)) {
      proof.bounds.empty() ? ++counts[0] : may_overrun.insert(proof.op).second;
      proof.races.empty() ? ++counts[1] : may_race.insert(proof.op).second;
    }
    for (const std::int64_t n : {1, 2, 3, 5, 8}) {
      const Everything all(random, n);
      EXPECT_TRUE(all.diverges() || std::ranges::includes(may_race, all.racing())) << "n = " << n;
      for (const BruteForce& thread : all.threads) {
        for (const BruteForce::Touch& touch : thread.touches)
          EXPECT_TRUE(!thread.is_outside(touch) || may_overrun.contains(touch.op)) << "n = " << n;
      }
    }
  }
  for (const int count : counts)
    EXPECT_GT(count, 1000);
}

TEST(Analyses, MostOverrunsAtConstantSizesAreFound) {
  int faulty = 0;
  int found = 0;
  for (unsigned seed = 0; seed < kernel_count; ++seed) {
    SizeTable sizes;
    const RandomKernel random(seed, sizes);
    const auto overruns = [](const BruteForce& thread) {
      return std::ranges::any_of(thread.touches,
                                 [&](const auto& touch) { return thread.is_outside(touch); });
    };
    if (!random.n.constant() || std::ranges::none_of(Everything(random, 0).threads, overruns))
      continue;
    ++faulty;
    FileAnalysis file({}, sizes);
    KernelAnalysis analysis(random.kernel, file);
    found += find_overruns(analysis).empty() ? 0 : 1;
  }
  EXPECT_GT(found, faulty * 9 / 10);
}

TEST(Solver, HasThreeAnswers) {
  SizeTable sizes;
  const Size x = sizes.symbol("x", {0, 100});
  const Size y = sizes.symbol("y", {0, 100});
  const auto solve = [](const Formula& formula, std::int64_t steps = 10'000) {
    return Solver(steps).solve({&formula, 1});
  };
  const Formula coins = Formula::equal((x * 7) + (y * 11), 61);
  const Solution found = solve(coins);
  EXPECT_EQ(found.exists, Truth::Yes);
  EXPECT_EQ((found.values.at(*x.atom()) * 7) + (found.values.at(*y.atom()) * 11), 61);
  EXPECT_EQ(solve(Formula::equal((x * 7) + (y * 11), 59)).exists, Truth::No);
  EXPECT_EQ(solve(Formula::equal(x * y, 101)).exists, Truth::Maybe);
  EXPECT_EQ(solve(coins, 0).exists, Truth::Maybe);
}

} // namespace
} // namespace kernlint::random_kernels
