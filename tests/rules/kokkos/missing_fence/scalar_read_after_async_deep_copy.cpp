// deep_copy with an execution space fills a host scalar, which is read with no fence; the function
// is a template with no instance in the file.
// Model-labelled.
// After https://github.com/kokkos/kokkos-kernels/commit/0a0c04836c0ffd7cb85ab17b3f1e34ae3c919bff

// --- faulty [no kernel]
#include <Kokkos_Core.hpp>

template <class Exec, class Offsets, class Plan>
void note_total(const Exec& exec, const Offsets& offsets, int rows, Plan* plan) {
  typename Offsets::non_const_value_type total;
  Kokkos::deep_copy(exec, total, Kokkos::subview(offsets, rows));
  plan->set_total(total);  // warning: kokkos-missing-fence
}

// --- repaired [no kernel]
#include <Kokkos_Core.hpp>

template <class Exec, class Offsets, class Plan>
void note_total(const Exec& exec, const Offsets& offsets, int rows, Plan* plan) {
  typename Offsets::non_const_value_type total;
  Kokkos::deep_copy(exec, total, Kokkos::subview(offsets, rows));
  exec.fence();
  plan->set_total(total);
}
