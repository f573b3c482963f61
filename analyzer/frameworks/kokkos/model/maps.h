// Hash maps and sets of bits.
#pragma once

// clang-format off
namespace Kokkos {

template <class T> struct pod_hash { uint32_t operator()(const T&, uint32_t = 0) const; };
#define KERNLINT_COMPARISON(name) template <class T> struct name { bool operator()(const T&, const T&) const; };
KERNLINT_COMPARISON(pod_equal_to) KERNLINT_COMPARISON(pod_not_equal_to) KERNLINT_COMPARISON(equal_to)
KERNLINT_COMPARISON(not_equal_to) KERNLINT_COMPARISON(less) KERNLINT_COMPARISON(less_equal)
KERNLINT_COMPARISON(greater) KERNLINT_COMPARISON(greater_equal)

enum : unsigned { UnorderedMapInvalidIndex = ~0u };
struct UnorderedMapInsertResult {
  bool success() const, existing() const, failed() const, freed_existing() const;
  uint32_t index() const, list_position() const;
};
template <class Values, class Index> struct UnorderedMapInsertOpTypes {
  using value_type = typename Values::non_const_value_type;
  struct NoOp { void op(Values, Index, value_type) const; };
  struct AtomicAdd { void op(Values, Index, value_type) const; };
};
template <class Key, class Value, class Space = Cuda, class Hash = pod_hash<std::remove_const_t<Key>>,
          class Equal = pod_equal_to<std::remove_const_t<Key>>>
struct UnorderedMap {
  using declared_key_type = Key;
  using declared_value_type = Value;
  using key_type = std::remove_const_t<Key>;
  using value_type = std::remove_const_t<Value>;
  using const_key_type = const Key;
  using const_value_type = const Value;
  using size_type = uint32_t;
  using device_type = Space;
  using execution_space = typename Space::execution_space;
  using hasher_type = Hash;
  using equal_to_type = Equal;
  using insert_result = UnorderedMapInsertResult;
  using declared_map_type = UnorderedMap;
  using insertable_map_type = UnorderedMap<key_type, value_type, Space, Hash, Equal>;
  using modifiable_map_type = UnorderedMap<const Key, value_type, Space, Hash, Equal>;
  using const_map_type = UnorderedMap<const Key, const Value, Space, Hash, Equal>;
  using HostMirror = UnorderedMap<Key, Value, HostSpace, Hash, Equal>;
  using host_mirror_type = HostMirror;
  using Stored = std::conditional_t<std::is_void_v<Value>, int, Value>;
  using default_op_type = typename UnorderedMapInsertOpTypes<View<Stored*, Space>, size_type>::NoOp;
  static constexpr bool is_set = std::is_void_v<Value>;
  static constexpr size_type invalid_index = UnorderedMapInvalidIndex;

  UnorderedMap(size_type = 0, Hash = Hash(), Equal = Equal());
  template <class... P> UnorderedMap(const Model::Allocation<P...>&, size_type = 0, Hash = Hash(), Equal = Equal());
  template <class K, class V> UnorderedMap(const UnorderedMap<K, V, Space, Hash, Equal>&);
  template <class... Op> insert_result insert(const Key&, const Stored& = Stored(), const Op&...) const;
  size_type find(const Key&) const, size() const, capacity() const, hash_capacity() const;
  bool exists(const Key&) const, valid_at(size_type) const, erase(const Key&) const, failed_insert() const,
      rehash(size_type = 0, bool = true), begin_erase(), end_erase(), erasable() const, is_allocated() const;
  key_type key_at(size_type) const;
  Stored& value_at(size_type) const;
  void clear(), reset_failed_insert_flag();
  template <class Other> void create_copy_view(const Other&);
  template <class Other> void allocate_view(const Other&);
  template <class Other> void deep_copy_view(const Other&);
};
template <class... P> typename UnorderedMap<P...>::HostMirror create_mirror(const UnorderedMap<P...>&);

template <class Space = Cuda> struct Bitset {
  using execution_space = typename Space::execution_space;
  using size_type = unsigned;
  static constexpr unsigned BIT_SCAN_REVERSE = 1, MOVE_HINT_BACKWARD = 2, BIT_SCAN_FORWARD_MOVE_HINT_FORWARD = 0,
                            BIT_SCAN_REVERSE_MOVE_HINT_FORWARD = 1, BIT_SCAN_FORWARD_MOVE_HINT_BACKWARD = 2,
                            BIT_SCAN_REVERSE_MOVE_HINT_BACKWARD = 3;
  Bitset(unsigned = 0);
  template <class... P> Bitset(const Model::Allocation<P...>&, unsigned);
  bool set(unsigned) const, reset(unsigned) const, test(unsigned) const, is_allocated() const;
  void set(), reset(), clear();
  unsigned size() const, count() const, max_hint() const;
  pair<bool, unsigned> find_any_set_near(unsigned, unsigned = 0) const, find_any_unset_near(unsigned, unsigned = 0) const;
};
template <class Space = Cuda> struct ConstBitset {
  using execution_space = typename Space::execution_space;
  using size_type = unsigned;
  ConstBitset();
  ConstBitset(const Bitset<Space>&);
  bool test(unsigned) const;
  unsigned size() const, count() const;
};

} // namespace Kokkos
// clang-format on
