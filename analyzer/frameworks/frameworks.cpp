#include "analyzer/frameworks/frameworks.h"

#include "analyzer/frameworks/mobula/mobula.h"
#include "analyzer/frameworks/numba/numba.h"
#include "analyzer/frameworks/pallas/pallas.h"
#include "analyzer/frameworks/pykokkos/pykokkos.h"
#include "analyzer/frameworks/triton/triton.h"
#include "analyzer/frameworks/unreached.h"
#include "analyzer/models/models.h"

namespace kernlint {

std::span<const Framework> frameworks() {
  static constexpr std::array<Framework, 5> all{{
      {"pallas", "pallas_call", pallas::add_models},
      {"numba", "numba", numba::add_models, "extending ENABLE_NRT"},
      {"pykokkos", "pykokkos", pykokkos::add_models},
      {"mobula", "mobula", mobula::add_models, "", "MOBULA_"},
      {"triton", "", triton::add_models,
       "TRITON_ALLOW_NON_CONSTEXPR_GLOBALS allow_non_constexpr_globals"},
  }};
  return all;
}

const python::Library& all_models() {
  // Never destroyed: that would only make the exit slower.
  static const python::Library& library = *[] {
    auto* models = new python::Library;
    python::add_python(*models);
    for (const Framework& framework : frameworks())
      framework.add_models(*models);
    models->add_review(list_launches);
    return models;
  }();
  return library;
}

} // namespace kernlint
