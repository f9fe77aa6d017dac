// Thrust's vectors.
#ifndef CUVET_THRUST_CONTAINERS_H
#define CUVET_THRUST_CONTAINERS_H

#include "thrust_copies.h"
#include "thrust_transforms.h"

namespace thrust {
namespace detail {

// Elements on the device are made by assignment, and never destroyed.
template <class T, class Allocator> class vector_base {
  template <class I> using __ifIterator = std::enable_if_t<__cuvet::isIterator<I>>;

public:
  typedef T value_type;
  typedef size_t size_type;
  typedef ptrdiff_t difference_type;
  typedef Allocator allocator_type;
  typedef typename std::allocator_traits<Allocator>::pointer pointer, iterator;
  typedef typename std::allocator_traits<Allocator>::const_pointer const_pointer, const_iterator;
  typedef __cuvet::ReferenceOf<pointer> reference;
  typedef __cuvet::ReferenceOf<const_pointer> const_reference;
  typedef thrust::reverse_iterator<iterator> reverse_iterator;
  typedef thrust::reverse_iterator<const_iterator> const_reverse_iterator;

  vector_base() {}
  explicit vector_base(size_t count) : vector_base() { resize(count); }
  explicit vector_base(size_t count, const T &value) : vector_base() { resize(count, value); }
  template <class I, class = __ifIterator<I>> vector_base(I first, I last) : vector_base() {
    __append(first, last);
  }
  vector_base(std::initializer_list<T> list) : vector_base(list.begin(), list.end()) {}
  vector_base(const vector_base &other) : vector_base(other.begin(), other.end()) {}
  vector_base(vector_base &&other) noexcept { swap(other); }
  template <class U, class Other>
  vector_base(const vector_base<U, Other> &other) : vector_base(other.begin(), other.end()) {}
  template <class U, class Other>
  vector_base(const std::vector<U, Other> &other) : vector_base(other.begin(), other.end()) {}
  ~vector_base() {
    clear();
    if (__capacity != 0)
      __allocator.deallocate(__first, __capacity);
  }

  vector_base &operator=(const vector_base &other) {
    return this == &other ? *this : __assign(other);
  }
  vector_base &operator=(vector_base &&other) noexcept {
    vector_base(std::move(other)).swap(*this);
    return *this;
  }
  template <class U, class Other> vector_base &operator=(const vector_base<U, Other> &other) {
    return __assign(other);
  }
  template <class U, class Other> vector_base &operator=(const std::vector<U, Other> &other) {
    return __assign(other);
  }

  size_t size() const { return __count; }
  size_t capacity() const { return __capacity; }
  size_t max_size() const { return size_t(-1) / sizeof(T); }
  bool empty() const { return __count == 0; }
  Allocator get_allocator() const { return __allocator; }

#define CUVET_ACCESSORS(Const, prefix)                                                             \
  prefix##pointer data() Const { return __first; }                                                 \
  prefix##iterator begin() Const { return __first; }                                               \
  prefix##iterator end() Const { return __first + __count; }                                       \
  prefix##reverse_iterator rbegin() Const { return prefix##reverse_iterator(end()); }              \
  prefix##reverse_iterator rend() Const { return prefix##reverse_iterator(begin()); }              \
  prefix##reference operator[](size_t index) Const { return begin()[index]; }                      \
  prefix##reference front() Const { return *begin(); }                                             \
  prefix##reference back() Const { return end()[-1]; }
  CUVET_ACCESSORS(, )
  CUVET_ACCESSORS(const, const_)
#undef CUVET_ACCESSORS
  const_iterator cbegin() const { return begin(); }
  const_iterator cend() const { return end(); }
  const_reverse_iterator crbegin() const { return rbegin(); }
  const_reverse_iterator crend() const { return rend(); }

  void resize(size_t count) {
    if (count <= __count)
      return __truncate(count);
    reserve(count);
    if constexpr (__isOnHost) {
      std::uninitialized_value_construct(end(), begin() + count);
    } else if constexpr (std::is_trivially_default_constructible_v<T>) {
      cudaMemsetAsync(raw_pointer_cast(end()), 0, (count - __count) * sizeof(T));
      __cuvet::settleForThrust("thrust::device_vector", 0, true);
    } else {
      thrust::uninitialized_fill(end(), begin() + count, T());
    }
    __count = count;
  }
  void resize(size_t count, T value) {
    if (count <= __count)
      return __truncate(count);
    reserve(count);
    if constexpr (__isOnHost)
      std::uninitialized_fill(end(), begin() + count, value);
    else
      thrust::fill(end(), begin() + count, value);
    __count = count;
  }
  void reserve(size_t count) {
    if (count > __capacity)
      __moveTo(std::max(count, 2 * __capacity));
  }
  void shrink_to_fit() { vector_base(*this).swap(*this); }
  void clear() { __truncate(0); }
  void push_back(const T &value) { resize(__count + 1, value); }
  void pop_back() { __truncate(__count - 1); }
  void swap(vector_base &other) noexcept {
    std::swap(__allocator, other.__allocator);
    std::swap(__first, other.__first);
    std::swap(__count, other.__count);
    std::swap(__capacity, other.__capacity);
  }

  void assign(size_t count, T value) {
    clear();
    resize(count, value);
  }
  template <class I, class = __ifIterator<I>> void assign(I first, I last) {
    clear();
    __append(first, last);
  }
  iterator erase(iterator first, iterator last) {
    const vector_base rest(last, end());
    __truncate(first - begin());
    __append(rest.begin(), rest.end());
    return first;
  }
  iterator erase(iterator position) { return erase(position, position + 1); }
  template <class I, class = __ifIterator<I>> void insert(iterator position, I first, I last) {
    vector_base rest(first, last);
    rest.__append(position, end());
    __truncate(position - begin());
    __append(rest.begin(), rest.end());
  }
  void insert(iterator position, size_t count, const T &value) {
    insert(position, constant_iterator<T>(value), constant_iterator<T>(value, count));
  }
  iterator insert(iterator position, const T &value) {
    const ptrdiff_t index = position - begin();
    insert(position, 1, value);
    return begin() + index;
  }

private:
  static constexpr bool __isOnHost = std::is_pointer_v<pointer>;

  template <class Vector> vector_base &__assign(const Vector &other) {
    assign(other.begin(), other.end());
    return *this;
  }
  void __truncate(size_t count) {
    if constexpr (__isOnHost)
      std::destroy(begin() + count, end());
    __count = count;
  }
  void __moveTo(size_t capacity) {
    vector_base larger;
    larger.__allocator = __allocator;
    larger.__first = __allocator.allocate(capacity);
    larger.__capacity = capacity;
    if constexpr (__isOnHost)
      std::uninitialized_move(begin(), end(), larger.__first);
    else
      __cuvet::copyAndWait(raw_pointer_cast(larger.__first), raw_pointer_cast(__first),
                           __count * sizeof(T), cudaMemcpyDeviceToDevice);
    larger.__count = __count;
    swap(larger);
  }
  template <class I> void __append(I first, I last) {
    if constexpr (!__cuvet::hasCategory<I, std::forward_iterator_tag>) {
      const std::vector<T> read(first, last);
      __append(read.begin(), read.end());
    } else {
      const size_t count = __count + __cuvet::lengthOf(first, last);
      reserve(count);
      if constexpr (__isOnHost && !(__cuvet::sidesOf<I>() & __cuvet::deviceSide))
        std::uninitialized_copy(first, last, end());
      else
        thrust::copy(first, last, end());
      __count = count;
    }
  }

  Allocator __allocator;
  pointer __first = pointer();
  size_t __count = 0, __capacity = 0;
};

template <class T, class Allocator> std::vector<T> __onHost(const vector_base<T, Allocator> &all) {
  std::vector<T> copied(all.size());
  thrust::copy(all.begin(), all.end(), copied.begin());
  return copied;
}
template <class T, class Allocator, class U, class Other>
bool operator==(const vector_base<T, Allocator> &one, const vector_base<U, Other> &other) {
  const auto first = __onHost(one);
  const auto second = __onHost(other);
  return std::equal(first.begin(), first.end(), second.begin(), second.end());
}
template <class T, class Allocator, class U, class Other>
bool operator!=(const vector_base<T, Allocator> &one, const vector_base<U, Other> &other) {
  return !(one == other);
}

} // namespace detail

#define CUVET_VECTOR(Vector, DefaultAllocator)                                                     \
  template <class T, class Allocator = DefaultAllocator<T>>                                        \
  class Vector : public detail::vector_base<T, Allocator> {                                        \
    typedef detail::vector_base<T, Allocator> __base;                                              \
                                                                                                   \
  public:                                                                                          \
    using __base::__base;                                                                          \
    Vector() {}                                                                                    \
    template <class U, class Other> Vector &operator=(const detail::vector_base<U, Other> &all) {  \
      return __base::operator=(all), *this;                                                        \
    }                                                                                              \
    template <class U, class Other> Vector &operator=(const std::vector<U, Other> &all) {          \
      return __base::operator=(all), *this;                                                        \
    }                                                                                              \
  };
CUVET_VECTOR(device_vector, device_allocator)
CUVET_VECTOR(host_vector, std::allocator)
#undef CUVET_VECTOR

} // namespace thrust

#endif
