// Thrust's pointers and references to device memory, and what all its iterators share.
#ifndef CUVET_THRUST_POINTERS_H
#define CUVET_THRUST_POINTERS_H

#include "../thrust/system_error.h"
#include "algorithm_steps.h"

#include <iostream>

namespace __cuvet {

// A set of the sides whose memory an iterator reaches.
enum Sides { noSide = 0, hostSide = 1, deviceSide = 2 };

template <class T> constexpr int sidesOf() {
  if constexpr (std::is_base_of_v<Facade, T>)
    return T::__sides;
  else
    return isIterator<T> ? hostSide : noSide;
}

// `Self` gives `operator[]` and `__raw`. It may move in its own way, and else `Base` does.
template <class Self, class Base, class Value, class Reference, int Reached>
class Iterator : public Facade {
public:
  typedef std::random_access_iterator_tag iterator_category;
  typedef ptrdiff_t difference_type;
  typedef Value value_type;
  typedef Reference reference;
  typedef void pointer;
  static constexpr int __sides = Reached;

  explicit Iterator(Base base = Base()) : __base(base) {}
  const Base &base() const { return __base; }
  void __advance(ptrdiff_t count) { __base += count; }
  ptrdiff_t __since(const Self &other) const {
    if constexpr (std::is_integral_v<Base>)
      return ptrdiff_t(__base) - ptrdiff_t(other.__base);
    else
      return __base - other.__base;
  }

  Reference operator*() const { return static_cast<const Self &>(*this)[0]; }
  Self &operator+=(ptrdiff_t count) {
    static_cast<Self &>(*this).__advance(count);
    return static_cast<Self &>(*this);
  }
  Self &operator-=(ptrdiff_t count) { return *this += -count; }
  Self &operator++() { return *this += 1; }
  Self &operator--() { return *this -= 1; }
  Self operator++(int) { return ++*this - 1; }
  Self operator--(int) { return --*this + 1; }
  friend Self operator+(Self first, ptrdiff_t count) { return first += count; }
  friend Self operator+(ptrdiff_t count, Self first) { return first += count; }
  friend Self operator-(Self first, ptrdiff_t count) { return first -= count; }
  friend ptrdiff_t operator-(const Self &one, const Self &other) { return one.__since(other); }
#define CUVET_COMPARISON(op)                                                                       \
  friend bool operator op(const Self &one, const Self &other) { return one.__since(other) op 0; }
  CUVET_COMPARISON(==)
  CUVET_COMPARISON(!=)
  CUVET_COMPARISON(<)
  CUVET_COMPARISON(>)
  CUVET_COMPARISON(<=)
  CUVET_COMPARISON(>=)
#undef CUVET_COMPARISON

  Base __base;
};

inline void copyAndWait(void *to, const void *from, size_t bytes, cudaMemcpyKind kind,
                        cudaStream_t stream = 0) {
  if (bytes == 0)
    return;
  throwIfFailed(cudaMemcpyAsync(to, from, bytes, kind, stream), "Thrust failed to copy");
  throwIfFailed(cudaStreamSynchronize(stream), "Thrust failed to copy");
}

} // namespace __cuvet

namespace thrust {

template <class T> class device_ptr;

template <class T> class device_reference {
public:
  typedef std::remove_cv_t<T> value_type;

  explicit device_reference(device_ptr<T> pointer) : __address(pointer.get()) {}
  device_reference(const device_reference &) = default;
  template <class U, class = std::enable_if_t<std::is_same_v<const U, T>>>
  device_reference(const device_reference<U> &other) : __address((&other).get()) {}

  device_ptr<T> operator&() const { return device_ptr<T>(__address); }
  CUVET_INLINE operator value_type() const {
    if (__cuvet::isOnDevice())
      return *__address;
    alignas(T) char bytes[sizeof(T)];
    __cuvet::copyAndWait(bytes, __address, sizeof(T), cudaMemcpyDeviceToHost);
    return *std::launder(reinterpret_cast<T *>(bytes));
  }
  CUVET_INLINE const device_reference &operator=(const value_type &value) const {
    if (__cuvet::isOnDevice())
      *__address = value;
    else
      __cuvet::copyAndWait(__address, std::addressof(value), sizeof(T), cudaMemcpyHostToDevice);
    return *this;
  }
  CUVET_INLINE const device_reference &operator=(const device_reference &other) const {
    return *this = other.operator value_type();
  }

#define CUVET_UPDATE(op)                                                                           \
  CUVET_INLINE const device_reference &operator op(const value_type &operand) const {              \
    value_type value = *this;                                                                      \
    value op operand;                                                                              \
    return *this = value;                                                                          \
  }
  CUVET_UPDATE(+=)
  CUVET_UPDATE(-=)
  CUVET_UPDATE(*=)
  CUVET_UPDATE(/=)
  CUVET_UPDATE(%=)
  CUVET_UPDATE(&=)
  CUVET_UPDATE(|=)
  CUVET_UPDATE(^=)
  CUVET_UPDATE(<<=)
  CUVET_UPDATE(>>=)
#undef CUVET_UPDATE
  CUVET_INLINE const device_reference &operator++() const { return *this += 1; }
  CUVET_INLINE const device_reference &operator--() const { return *this -= 1; }
  CUVET_INLINE value_type operator++(int) const {
    const value_type old = *this;
    return ++*this, old;
  }
  CUVET_INLINE value_type operator--(int) const {
    const value_type old = *this;
    return --*this, old;
  }

private:
  T *__address;
};

template <class T> std::ostream &operator<<(std::ostream &stream, device_reference<T> element) {
  return stream << element.operator std::remove_cv_t<T>();
}

using std::swap;
template <class T> void swap(device_reference<T> &&one, device_reference<T> &&other) {
  const T old = one;
  one = other;
  other = old;
}

template <class T>
class device_ptr : public __cuvet::Iterator<device_ptr<T>, T *, std::remove_cv_t<T>,
                                            device_reference<T>, __cuvet::deviceSide> {
public:
  typedef device_ptr pointer;

  device_ptr(decltype(nullptr) = nullptr) {}
  template <class U> explicit device_ptr(U *address) { this->__base = static_cast<T *>(address); }
  template <class U, class = std::enable_if_t<std::is_convertible_v<U *, T *>>>
  device_ptr(const device_ptr<U> &other) : device_ptr(other.get()) {}
  template <class U, std::enable_if_t<std::is_void_v<U> && !std::is_void_v<T>, int> = 0>
  explicit device_ptr(const device_ptr<U> &other) : device_ptr(other.get()) {}

  T *get() const { return this->__base; }
  T *operator->() const { return get(); }
  explicit operator bool() const { return get(); }
  device_reference<T> operator[](ptrdiff_t index) const {
    return device_reference<T>(*this + index);
  }
  CUVET_INLINE std::add_lvalue_reference_t<T> __raw(ptrdiff_t index) const { return get()[index]; }
};

template <class T> std::ostream &operator<<(std::ostream &stream, device_ptr<T> pointer) {
  return stream << pointer.get();
}

template <class T> device_ptr<T> device_pointer_cast(T *address) { return device_ptr<T>(address); }
template <class T> device_ptr<T> device_pointer_cast(device_ptr<T> pointer) { return pointer; }
template <class T> T *raw_pointer_cast(device_ptr<T> pointer) { return pointer.get(); }
template <class T> T *raw_pointer_cast(T *address) { return address; }
template <class T> T &raw_reference_cast(device_reference<T> element) { return *(&element).get(); }

template <class T = void> device_ptr<T> device_malloc(size_t count) {
  void *address = nullptr;
  if (__builtin_mul_overflow(count, sizeof(std::conditional_t<std::is_void_v<T>, char, T>),
                             &count) ||
      cudaMalloc(&address, count) != cudaSuccess) {
    cudaGetLastError();
    throw std::bad_alloc();
  }
  return device_ptr<T>(address);
}
inline void device_free(device_ptr<void> pointer) {
  __cuvet::throwIfFailed(cudaFree(pointer.get()), "Thrust failed to free");
}

template <class T> struct device_allocator {
  typedef T value_type;
  typedef size_t size_type;
  typedef device_ptr<T> pointer;
  typedef device_ptr<const T> const_pointer;

  pointer allocate(size_t count) { return device_malloc<T>(count); }
  void deallocate(pointer address, size_t) { cudaFree(address.get()); }
};
template <class T> using device_malloc_allocator = device_allocator<T>;

} // namespace thrust

#endif
