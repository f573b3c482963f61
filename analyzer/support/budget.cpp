#include "analyzer/support/budget.h"

namespace kernlint {

std::string_view describe(Budget budget) {
  switch (budget) {
  case Budget::Steps:
    return "a call was not followed, since the code before it took too many steps; split that code "
           "into smaller functions";
  case Budget::CallDepth:
    return "a call was not followed, since it is recursive or nested too deeply; the callee is "
           "checked only for unknown arguments";
  case Budget::LoopLength:
    return "a loop is too long to be unrolled, so its values are not known; loop over fewer "
           "items to have each checked";
  case Budget::Alternatives:
    return "a value depends on too many conditions, and was taken as unknown; pass constants for "
           "some of the flags";
  case Budget::ContainerSize:
    return "a container is too large or too deeply nested, and its contents were taken as unknown; "
           "pass the values themselves";
  case Budget::ExpressionSize:
    return "an index or a size is too complex, and was taken as unknown; pass a part of it as an "
           "argument";
  case Budget::Sweeps:
    return "what a loop changes did not settle, and was taken as unknown; split the loop or its "
           "function";
  case Budget::Variants:
    return "only the first 16 different signatures or autotuner configs were checked; give fewer "
           "to have each checked";
  case Budget::ThreadSteps:
    return "its threads take too many steps, so some threads or iterations were not run; "
           "`kernlint verify` can run it whole";
  case Budget::SolverSteps:
    return "the solver ran out of steps, so some accesses were tried only in the first and last "
           "threads; `kernlint verify` can run it whole";
  case Budget::Comparisons:
    return "it has too many accesses to one element to compare all pairs; `kernlint verify` can "
           "run it whole";
  case Budget::None: break;
  }
  return {};
}

} // namespace kernlint
