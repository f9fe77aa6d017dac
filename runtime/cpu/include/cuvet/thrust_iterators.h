// Thrust's iterators that compute their elements, or reach them through other iterators.
#ifndef CUVET_THRUST_ITERATORS_H
#define CUVET_THRUST_ITERATORS_H

#include "thrust_pointers.h"

#include <tuple>

namespace __cuvet {
template <class I> using ReferenceOf = typename std::iterator_traits<I>::reference;

struct Anything {
  Anything() = default;
  template <class T> Anything(const T &) {}
};

template <class Function, class I>
using Transformed = decltype(std::declval<Function &>()(
    std::declval<std::add_lvalue_reference_t<decltype(at(std::declval<I>(), 0))>>()));
} // namespace __cuvet

namespace thrust {
using std::advance, std::distance, std::iterator_traits, std::next, std::prev;
using std::get, std::make_tuple, std::tie, std::tuple, std::tuple_element, std::tuple_size;
using std::make_pair, std::pair;

struct use_default {};
template <class I> struct iterator_value : std::enable_if<true, __cuvet::ValueOf<I>> {};
template <class I> struct iterator_difference : std::enable_if<true, ptrdiff_t> {};

template <class T>
struct counting_iterator : __cuvet::Iterator<counting_iterator<T>, T, T, T, __cuvet::noSide> {
  explicit counting_iterator(T first = T()) : counting_iterator::Iterator(first) {}
  T operator[](ptrdiff_t index) const { return this->__base + index; }
  T __raw(ptrdiff_t index) const { return (*this)[index]; }
};

template <class T>
struct constant_iterator
    : __cuvet::Iterator<constant_iterator<T>, ptrdiff_t, T, T, __cuvet::noSide> {
  explicit constant_iterator(T value = T(), ptrdiff_t position = 0)
      : constant_iterator::Iterator(position), __value(value) {}
  T operator[](ptrdiff_t) const { return __value; }
  T __raw(ptrdiff_t) const { return __value; }
  T __value;
};

template <class System = use_default>
struct discard_iterator : __cuvet::Iterator<discard_iterator<System>, ptrdiff_t, __cuvet::Anything,
                                            __cuvet::Anything, __cuvet::noSide> {
  explicit discard_iterator(ptrdiff_t position = 0) : discard_iterator::Iterator(position) {}
  __cuvet::Anything operator[](ptrdiff_t) const { return {}; }
  __cuvet::Anything __raw(ptrdiff_t) const { return {}; }
};

template <class I>
struct reverse_iterator : __cuvet::Iterator<reverse_iterator<I>, I, __cuvet::ValueOf<I>,
                                            __cuvet::ReferenceOf<I>, __cuvet::sidesOf<I>()> {
  explicit reverse_iterator(I last = I()) : reverse_iterator::Iterator(last) {}
  __cuvet::ReferenceOf<I> operator[](ptrdiff_t index) const { return this->__base[-1 - index]; }
  CUVET_INLINE decltype(auto) __raw(ptrdiff_t index) const {
    return __cuvet::at(this->__base, -1 - index);
  }
  void __advance(ptrdiff_t count) { this->__base -= count; }
  ptrdiff_t __since(const reverse_iterator &other) const { return other.__base - this->__base; }
};

template <class E, class I>
struct permutation_iterator
    : __cuvet::Iterator<permutation_iterator<E, I>, I, __cuvet::ValueOf<E>, __cuvet::ReferenceOf<E>,
                        __cuvet::sidesOf<E>() | __cuvet::sidesOf<I>()> {
  permutation_iterator() = default;
  permutation_iterator(E elements, I indices)
      : permutation_iterator::Iterator(indices), __elements(elements) {}
  __cuvet::ReferenceOf<E> operator[](ptrdiff_t index) const {
    return __elements[this->__base[index]];
  }
  CUVET_INLINE decltype(auto) __raw(ptrdiff_t index) const {
    return __cuvet::at(__elements, __cuvet::at(this->__base, index));
  }
  E __elements;
};

template <class Function, class I, class... Types>
struct transform_iterator
    : __cuvet::Iterator<transform_iterator<Function, I, Types...>, I,
                        std::decay_t<__cuvet::Transformed<Function, I>>,
                        std::decay_t<__cuvet::Transformed<Function, I>>, __cuvet::sidesOf<I>()> {
  typedef __cuvet::Transformed<Function, I> __result;

  transform_iterator() = default;
  transform_iterator(I first, Function function = Function())
      : transform_iterator::Iterator(first), __function(function) {}
  transform_iterator(const transform_iterator &) = default;
  // A lambda cannot be assigned to.
  transform_iterator &operator=(const transform_iterator &other) {
    this->__base = other.__base;
    if (this != &other) {
      std::destroy_at(std::addressof(__function));
      ::new (std::addressof(__function)) Function(other.__function);
    }
    return *this;
  }

  Function functor() const { return __function; }
  std::decay_t<__result> operator[](ptrdiff_t index) const {
    __cuvet::ValueOf<I> element = this->__base[index];
    return __function(element);
  }
  // A reference into an element that is itself computed would not outlive this.
  CUVET_INLINE std::conditional_t<std::is_reference_v<decltype(__cuvet::at(std::declval<I>(), 0))>,
                                  __result, std::decay_t<__result>>
  __raw(ptrdiff_t index) const {
    auto &&element = __cuvet::at(this->__base, index);
    return __function(element);
  }
  mutable Function __function;
};

template <class Tuple> struct zip_iterator;
template <class... I>
struct zip_iterator<tuple<I...>>
    : __cuvet::Iterator<zip_iterator<tuple<I...>>, tuple<I...>, tuple<__cuvet::ValueOf<I>...>,
                        tuple<__cuvet::ReferenceOf<I>...>, (__cuvet::sidesOf<I>() | ...)> {
  zip_iterator() = default;
  zip_iterator(tuple<I...> all) : zip_iterator::Iterator(all) {}

  const tuple<I...> &get_iterator_tuple() const { return this->__base; }
  auto operator[](ptrdiff_t index) const {
    return std::apply(
        [&](const I &...each) { return tuple<__cuvet::ReferenceOf<I>...>(each[index]...); },
        this->__base);
  }
  CUVET_INLINE auto __raw(ptrdiff_t index) const {
    return std::apply(
        [&](const I &...each) {
          return tuple<decltype(__cuvet::at(each, 0))...>(__cuvet::at(each, index)...);
        },
        this->__base);
  }
  void __advance(ptrdiff_t count) {
    std::apply([&](I &...each) { ((each += count), ...); }, this->__base);
  }
  ptrdiff_t __since(const zip_iterator &other) const {
    return get<0>(this->__base) - get<0>(other.__base);
  }
};
template <class... I> zip_iterator(tuple<I...>) -> zip_iterator<tuple<I...>>;

template <class T> auto make_counting_iterator(T first) { return counting_iterator<T>(first); }
template <class T> auto make_constant_iterator(T value, ptrdiff_t position = 0) {
  return constant_iterator<T>(value, position);
}
inline auto make_discard_iterator(ptrdiff_t position = 0) { return discard_iterator<>(position); }
template <class I> auto make_reverse_iterator(I last) { return reverse_iterator<I>(last); }
template <class E, class I> auto make_permutation_iterator(E elements, I indices) {
  return permutation_iterator<E, I>(elements, indices);
}
template <class Function, class I> auto make_transform_iterator(I first, Function function) {
  return transform_iterator<Function, I>(first, function);
}
template <class... I> auto make_zip_iterator(tuple<I...> all) {
  return zip_iterator<tuple<I...>>(all);
}
template <class... I> auto make_zip_iterator(I... all) {
  return zip_iterator<tuple<I...>>(tuple<I...>(all...));
}

} // namespace thrust

#endif
