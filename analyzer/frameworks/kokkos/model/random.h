// Random numbers.
#pragma once

// clang-format off
namespace Kokkos {

#define KERNLINT_RANDOM(Name)                                                                      \
  template <class Space = Cuda> struct Name {                                                      \
    static constexpr uint32_t MAX_URAND = 0xffffffff;                                              \
    static constexpr uint64_t MAX_URAND64 = ~uint64_t(0) - 1;                                      \
    static constexpr int32_t MAX_RAND = 0x7fffffff;                                                \
    static constexpr int64_t MAX_RAND64 = 0x7ffffffffffffffe;                                      \
    using device_type = typename Space::device_type;                                               \
    Name(...);                                                                                     \
    uint32_t urand(...);                                                                           \
    uint64_t urand64(...);                                                                         \
    int rand(...);                                                                                 \
    int64_t rand64(...);                                                                           \
    float frand(...);                                                                              \
    double drand(...), normal(...);                                                                \
  };                                                                                               \
  template <class Space = Cuda> struct Name##_Pool {                                               \
    using generator_type = Name<Space>;                                                            \
    using device_type = typename Space::device_type;                                               \
    Name##_Pool();                                                                                 \
    Name##_Pool(uint64_t, uint64_t = 0);                                                           \
    Name##_Pool(const typename Space::execution_space&, uint64_t, uint64_t = 0);                   \
    void init(uint64_t, int), free_state(const generator_type&) const;                             \
    generator_type get_state(...) const;                                                           \
  };
KERNLINT_RANDOM(Random_XorShift64) KERNLINT_RANDOM(Random_XorShift1024)
template <class Generator, class T> struct rand {
  static T max(), draw(Generator&, ...);
};
template <class... Arguments> void fill_random(const Arguments&...);

} // namespace Kokkos
// clang-format on
