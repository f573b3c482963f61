#include "analyzer/frameworks/frameworks.h"

#include "analyzer/frameworks/cuda/python/compilers.h"
#include "analyzer/frameworks/mobula/mobula.h"
#include "analyzer/frameworks/numba/numba.h"
#include "analyzer/frameworks/pallas/pallas.h"
#include "analyzer/frameworks/pykokkos/pykokkos.h"
#include "analyzer/frameworks/triton/triton.h"
#include "analyzer/frameworks/unreached.h"
#include "analyzer/models/models.h"
#include "analyzer/models/torch/torch.h"

namespace kernlint {
namespace {

/// What the core's own models must know of the frameworks.
void connect_core(python::Library& library) {
  library.add_user_code("jax.experimental.pallas.ops");
  library.add_launchers("pallas_call parallel_for parallel_reduce parallel_scan");
  const auto share = [&](std::string_view module, std::string_view name, std::string_view source) {
    library.add(module, name, python::Model(*library.model(source)));
  };
  share("jax.experimental.pallas", "reciprocal", "jax.lax.reciprocal");
  share("jax.experimental.pallas", "broadcast_to broadcast_in_dim", "jax.numpy.broadcast_to");
  share("jax.experimental.pallas.tpu", "repeat", "jax.numpy.repeat");
  share("jax.experimental.pallas.tpu", "roll", "jax.numpy.roll");
  share("jax.experimental.pallas.tpu", "bitcast", "jax.lax.bitcast_convert_type");
}

} // namespace

std::span<const Framework> frameworks() {
  static constexpr std::array<Framework, 5> all{{
      {"pallas", "pallas_call", pallas::add_models},
      {"numba", "numba", numba::add_models, "extending ENABLE_NRT DISABLE_JIT"},
      {"pykokkos", "pykokkos", pykokkos::add_models},
      {"mobula", "mobula", mobula::add_models, "", "MOBULA_"},
      {"triton", "", triton::add_models,
       "TRITON_ALLOW_NON_CONSTEXPR_GLOBALS allow_non_constexpr_globals", "", "tl gluon"},
  }};
  return all;
}

const python::Library& all_models() {
  // Never destroyed: that would only make the exit slower.
  static const python::Library& library = *[] {
    auto* models = new python::Library;
    python::add_python(*models);
    torch::add_models(*models);
    cuda::add_python_models(*models);
    connect_core(*models);
    for (const Framework& framework : frameworks())
      framework.add_models(*models);
    models->add_review(list_launches);
    return models;
  }();
  return library;
}

} // namespace kernlint
