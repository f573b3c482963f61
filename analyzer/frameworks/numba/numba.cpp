#include "analyzer/frameworks/numba/numba.h"

namespace kernlint::numba {

void add_models(Library& library) {
  library.add_package("numba");
  library.add_alias("numba.core.types", "numba.types");
  library.add_alias("numba.core.extending", "numba.extending");
  library.add_alias("numba.core.decorators", "numba");
  add_types(library);
  add_decorators(library);
  add_intrinsics(library);
}

} // namespace kernlint::numba
