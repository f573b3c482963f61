#include "analyzer/frameworks/kokkos/kokkos.h"

#include <algorithm>

namespace kernlint::kokkos {
namespace {

constexpr CppFramework::Header models[] = {
#include <models/kokkos.inc>
};

constexpr std::array<CppFramework::Header, 6> stand_ins{{
    {"Kokkos_Core.hpp Kokkos_Core_fwd.hpp Kokkos_Macros.hpp KokkosCore_config.h "
     "KokkosExp_MDRangePolicy.hpp Kokkos_Abort.hpp Kokkos_AnonymousSpace.hpp Kokkos_Array.hpp "
     "Kokkos_Assert.hpp Kokkos_Atomic.hpp Kokkos_BitManipulation.hpp Kokkos_Bitset.hpp "
     "Kokkos_Clamp.hpp Kokkos_Complex.hpp Kokkos_Concepts.hpp Kokkos_CopyViews.hpp Kokkos_Crs.hpp "
     "Kokkos_DetectionIdiom.hpp Kokkos_DualView.hpp Kokkos_DynRankView.hpp Kokkos_ExecPolicy.hpp "
     "Kokkos_Functional.hpp Kokkos_Half.hpp Kokkos_HostSpace.hpp Kokkos_hwloc.hpp "
     "Kokkos_Layout.hpp Kokkos_MathematicalConstants.hpp Kokkos_MathematicalFunctions.hpp "
     "Kokkos_MathematicalSpecialFunctions.hpp Kokkos_MemoryPool.hpp Kokkos_MemoryTraits.hpp "
     "Kokkos_MinMax.hpp Kokkos_NestedSort.hpp Kokkos_NumericTraits.hpp Kokkos_OffsetView.hpp "
     "Kokkos_Pair.hpp Kokkos_Parallel.hpp Kokkos_Parallel_Reduce.hpp Kokkos_Printf.hpp "
     "Kokkos_Profiling_ProfileSection.hpp Kokkos_Profiling_ScopedRegion.hpp Kokkos_Random.hpp "
     "Kokkos_Rank.hpp Kokkos_ReductionIdentity.hpp Kokkos_ScatterView.hpp Kokkos_ScratchSpace.hpp "
     "Kokkos_Swap.hpp Kokkos_Timer.hpp Kokkos_TypeInfo.hpp Kokkos_UniqueToken.hpp "
     "Kokkos_UnorderedMap.hpp Kokkos_Vectorization.hpp Kokkos_View.hpp Kokkos_WorkGraphPolicy.hpp "
     "impl/Kokkos_ClockTic.hpp impl/Kokkos_Error.hpp impl/Kokkos_Profiling.hpp "
     "impl/Kokkos_Timer.hpp impl/Kokkos_Utilities.hpp",
     ""},
    {"Kokkos_StdAlgorithms.hpp Kokkos_Sort.hpp std_algorithms/Kokkos_BeginEnd.hpp "
     "std_algorithms/Kokkos_Copy.hpp std_algorithms/Kokkos_Distance.hpp "
     "std_algorithms/Kokkos_ExclusiveScan.hpp std_algorithms/Kokkos_Fill.hpp "
     "std_algorithms/Kokkos_InclusiveScan.hpp std_algorithms/Kokkos_IsSorted.hpp "
     "std_algorithms/Kokkos_MaxElement.hpp std_algorithms/Kokkos_MinElement.hpp "
     "std_algorithms/Kokkos_MinMaxElement.hpp std_algorithms/Kokkos_Reduce.hpp "
     "std_algorithms/Kokkos_Transform.hpp",
     "#include <kokkos-model/algorithms.h>"},
    {"Kokkos_SIMD.hpp", "#include <kokkos-model/simd.h>"},
    {"Kokkos_Graph.hpp Kokkos_Graph_fwd.hpp Kokkos_GraphNode.hpp",
     "#include <kokkos-model/graph.h>"},
    {"Kokkos_DynamicView.hpp Kokkos_ErrorReporter.hpp Kokkos_Vector.hpp",
     "#include <kokkos-model/growing.h>"},
    {"Kokkos_StaticCrsGraph.hpp", "#include <kokkos-model/static_graph.h>"},
}};

/// Each `Kokkos::parallel_for(` and its kin whose first argument is no nested range, and each
/// `KOKKOS_LAMBDA` that some other function is given.
std::vector<CppFramework::Sighting> find_dispatches(std::span<const cpp::Token> tokens) {
  constexpr std::size_t reach = 6;
  std::vector<CppFramework::Sighting> found;
  bool is_namespace_open = false;
  bool is_in_wrapper = true;
  for (std::size_t i = 3; i + 1 < tokens.size(); ++i) {
    is_namespace_open |= tokens[i].text == "Kokkos" && tokens[i - 1].text == "namespace" &&
                         tokens[i - 2].text == "using";
    if (is_one_of(tokens[i].text, "parallel_for parallel_reduce parallel_scan ;"))
      is_in_wrapper = tokens[i].text == ";";
    if (is_in_wrapper && tokens[i].text == "KOKKOS_LAMBDA" && tokens[i - 1].text == "," &&
        !tokens[i].is_in_directive)
      found.push_back({tokens[i].text, tokens[i].text, true});
    if (!is_one_of(tokens[i].text, "parallel_for parallel_reduce parallel_scan") ||
        tokens[i + 1].text != "(" || tokens[i].is_in_directive)
      continue;
    const bool is_kokkos = tokens[i - 1].text == ":"
                               ? tokens[i - 3].text == "Kokkos"
                               : is_namespace_open && is_one_of(tokens[i - 1].text, "; { } )");
    const bool is_nested = std::ranges::any_of(
        tokens.subspan(i, std::min(reach, tokens.size() - i)), [](const cpp::Token& token) {
          return token.text.starts_with("TeamThread") || token.text.starts_with("TeamVector") ||
                 token.text.starts_with("ThreadVector");
        });
    if (is_kokkos && !is_nested)
      found.push_back({tokens[i].text, tokens[i].text});
  }
  return found;
}

void add_models(cpp::Library& library) {
  add_policies(library);
  add_dispatches(library);
  add_views(library);
  add_effects(library);
  add_host_pointers(library);
}

} // namespace

constinit const CppFramework framework{
    .name = "kokkos",
    .markers = "Kokkos KOKKOS_",
    .own_files =
        "Kokkos_Core.hpp KokkosCore_config.h Kokkos_DualView.hpp Kokkos_Random.hpp Kokkos_SIMD.hpp",
    .is_cuda = true,
    .standard = 20,
    .prelude =
        "kokkos-model/macros.h kokkos-model/backends.h kokkos-model/spaces.h "
        "kokkos-model/runtime.h kokkos-model/tools.h kokkos-model/values.h kokkos-model/maths.h "
        "kokkos-model/complex.h kokkos-model/mdspan.h kokkos-model/view.h "
        "kokkos-model/view_functions.h kokkos-model/containers.h kokkos-model/scatter.h "
        "kokkos-model/maps.h kokkos-model/random.h kokkos-model/sort.h kokkos-model/crs.h "
        "kokkos-model/policies.h kokkos-model/reducers.h kokkos-model/dispatch.h",
    .models = models,
    .stand_ins = stand_ins,
    .find_kernels = find_dispatches,
    .add_models = add_models,
    .closed_namespaces = "Kokkos",
};

bool is_in_kernel(const cpp::Context& cx) {
  return cx.lowering && cx.lowering->framework == framework.name;
}

} // namespace kernlint::kokkos
