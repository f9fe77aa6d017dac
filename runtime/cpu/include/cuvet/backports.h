// What C++20 has, and cuda::std has in C++17 too.
#ifndef CUVET_BACKPORTS_H
#define CUVET_BACKPORTS_H

#include "cuda_namespace.h"

#include <array>

namespace cuda::std {

struct identity {
  template <class T> constexpr T &&operator()(T &&value) const { return static_cast<T &&>(value); }
};

template <class To, class From> CUVET_INLINE constexpr To bit_cast(const From &value) {
  return __builtin_bit_cast(To, value);
}
template <class T> constexpr int popcount(T bits) { return __builtin_popcountll(bits); }
template <class T> constexpr int bit_width(T bits) { return bits ? 64 - __builtin_clzll(bits) : 0; }
template <class T> constexpr int countl_zero(T bits) { return 8 * sizeof(T) - bit_width(bits); }
template <class T> constexpr int countr_zero(T bits) {
  return bits ? __builtin_ctzll(bits) : 8 * sizeof(T);
}
template <class T> constexpr bool has_single_bit(T bits) { return popcount(bits) == 1; }
template <class T> constexpr T bit_floor(T bits) {
  return bits ? T(1) << (bit_width(bits) - 1) : 0;
}
template <class T> constexpr T bit_ceil(T bits) { return bits ? T(1) << bit_width(bits - 1) : 1; }

inline constexpr size_t dynamic_extent = -1;

template <class T, size_t Extent = dynamic_extent> class span {
public:
  typedef T element_type, *pointer, *iterator, &reference;
  typedef remove_cv_t<T> value_type;
  typedef size_t size_type;
  static constexpr size_t extent = Extent;

  constexpr span() = default;
  constexpr span(T *first, size_t count) : address(first), count(count) {}
  template <class End> constexpr span(T *first, End *end) : span(first, size_t(end - first)) {}
  template <class Range,
            class = enable_if_t<is_convertible_v<decltype(::std::data(declval<Range &>())), T *>>>
  constexpr span(Range &&range) : span(::std::data(range), ::std::size(range)) {}

  constexpr size_t size() const { return count; }
  constexpr size_t size_bytes() const { return count * sizeof(T); }
  constexpr bool empty() const { return count == 0; }
  constexpr T &operator[](size_t index) const { return address[index]; }
  constexpr T &front() const { return address[0]; }
  constexpr T &back() const { return address[count - 1]; }
  constexpr T *data() const { return address; }
  constexpr T *begin() const { return address; }
  constexpr T *end() const { return address + count; }
  constexpr span<T> first(size_t length) const { return {address, length}; }
  constexpr span<T> last(size_t length) const { return {end() - length, length}; }
  constexpr span<T> subspan(size_t offset, size_t length = dynamic_extent) const {
    return {address + offset, length == dynamic_extent ? count - offset : length};
  }

private:
  T *address = nullptr;
  size_t count = 0;
};

template <class Range>
span(Range &&) -> span<remove_pointer_t<decltype(::std::data(declval<Range &>()))>>;

} // namespace cuda::std

#endif
