// Thrust's pointers, iterators and vectors.
#ifndef CUVET_THRUST_CONTAINERS_H
#define CUVET_THRUST_CONTAINERS_H

#include "../thrust/system_error.h"
#include "cuda_std.h"

#include <initializer_list>
#include <iostream>
#include <iterator>
#include <vector>

namespace thrust {
using ::cuda::std::tuple, ::cuda::std::make_tuple, ::cuda::std::tie, ::cuda::std::swap;
using std::get, std::tuple_element, std::tuple_size;

template <class T> class device_ptr;

template <class T> class device_reference {
public:
  __host__ __device__ operator typename std::remove_cv<T>::type() const;
  __host__ __device__ device_ptr<T> operator&() const;
  __host__ __device__ device_reference &operator=(const device_reference &);
  __host__ __device__ device_reference &operator=(const T &);
  __host__ __device__ device_reference &operator+=(const T &);
  __host__ __device__ device_reference &operator-=(const T &);
  __host__ __device__ device_reference &operator*=(const T &);
  __host__ __device__ device_reference &operator/=(const T &);
  __host__ __device__ device_reference &operator++();
  __host__ __device__ T operator++(int);

private:
  T *__address;
};

// What makes a class a random-access iterator.
#define CUVET_ITERATOR(Self, Value, Reference)                                                     \
  typedef std::random_access_iterator_tag iterator_category;                                       \
  typedef ptrdiff_t difference_type;                                                               \
  typedef Value value_type;                                                                        \
  typedef Reference reference;                                                                     \
  typedef Self pointer;                                                                            \
  __host__ __device__ reference operator*() const CUVET_OPAQUE __host__ __device__ reference       \
  operator[](ptrdiff_t) const CUVET_OPAQUE __host__ __device__ Self operator+(ptrdiff_t)           \
      const CUVET_OPAQUE __host__ __device__ Self operator-(ptrdiff_t)                             \
          const CUVET_OPAQUE __host__ __device__ ptrdiff_t operator-(const Self &)                 \
              const CUVET_OPAQUE __host__ __device__ Self &operator+=(ptrdiff_t)                   \
                  CUVET_OPAQUE __host__ __device__ Self &operator-=(ptrdiff_t)                     \
                      CUVET_OPAQUE __host__ __device__ Self &operator++()                          \
                          CUVET_OPAQUE __host__ __device__ Self &operator--()                      \
                              CUVET_OPAQUE __host__ __device__ Self operator++(int)                \
                                  CUVET_OPAQUE __host__ __device__ bool operator==(const Self &)   \
                                      const CUVET_OPAQUE __host__ __device__ bool operator!=(      \
                                          const Self &)                                            \
                                          const CUVET_OPAQUE __host__ __device__ bool operator<(   \
                                              const Self &) const CUVET_OPAQUE

template <> class device_ptr<void> {
public:
  __host__ __device__ explicit device_ptr(void *address = nullptr);
  template <class Other> __host__ __device__ device_ptr(const device_ptr<Other> &);
  __host__ __device__ void *get() const;

private:
  void *__address;
};

template <class T> class device_ptr {
public:
  __host__ __device__ device_ptr(decltype(nullptr) = nullptr);
  __host__ __device__ explicit device_ptr(T *address);
  template <class Other> __host__ __device__ device_ptr(const device_ptr<Other> &);
  __host__ __device__ T *get() const;
  CUVET_ITERATOR(device_ptr, typename std::remove_cv<T>::type, device_reference<T>)

private:
  T *__address;
};

template <class T> class counting_iterator {
public:
  __host__ __device__ explicit counting_iterator(T first = T());
  CUVET_ITERATOR(counting_iterator, T, T)
};

template <class T> class constant_iterator {
public:
  __host__ __device__ explicit constant_iterator(T value);
  CUVET_ITERATOR(constant_iterator, T, T)
};

template <class Iterator> using __value = typename std::iterator_traits<Iterator>::value_type;
template <class Iterator> using __reference = typename std::iterator_traits<Iterator>::reference;

struct __anything {
  template <class T> __host__ __device__ void operator=(const T &) const;
};

template <class = void> class discard_iterator {
public:
  __host__ __device__ explicit discard_iterator(ptrdiff_t position = 0);
  CUVET_ITERATOR(discard_iterator, __anything, __anything)
};

template <class Iterator> class reverse_iterator {
public:
  __host__ __device__ explicit reverse_iterator(Iterator) CUVET_OPAQUE
      CUVET_ITERATOR(reverse_iterator, __value<Iterator>, __reference<Iterator>)
};

template <class Elements, class Indices> class permutation_iterator {
public:
  __host__ __device__ permutation_iterator(Elements, Indices) CUVET_OPAQUE
      CUVET_ITERATOR(permutation_iterator, __value<Elements>, __reference<Elements>)
};

template <class Function, class Iterator, class...> class transform_iterator {
  typedef decltype(std::declval<Function &>()(std::declval<__value<Iterator> &>())) __result;

public:
  __host__ __device__ transform_iterator(Iterator, Function) CUVET_OPAQUE
      CUVET_ITERATOR(transform_iterator, typename std::decay<__result>::type, __result)
};

template <class Tuple> class zip_iterator;
template <class... Iterators> class zip_iterator<tuple<Iterators...>> {
public:
  zip_iterator() = default;
  __host__ __device__ zip_iterator(tuple<Iterators...>)
      CUVET_OPAQUE __host__ __device__ tuple<Iterators...> get_iterator_tuple() const CUVET_OPAQUE
      CUVET_ITERATOR(zip_iterator, tuple<__value<Iterators>...>, tuple<__reference<Iterators>...>)
};

#undef CUVET_ITERATOR

__host__ __device__ discard_iterator<> make_discard_iterator(ptrdiff_t position = 0);
template <class I>
__host__ __device__ reverse_iterator<I> make_reverse_iterator(I) CUVET_OPAQUE
    template <class E, class I>
    __host__ __device__ permutation_iterator<E, I> make_permutation_iterator(E, I) CUVET_OPAQUE
    template <class F, class I>
    __host__ __device__ transform_iterator<F, I> make_transform_iterator(I, F) CUVET_OPAQUE
    template <class... I>
    __host__ __device__ zip_iterator<tuple<I...>> make_zip_iterator(tuple<I...>) CUVET_OPAQUE
    template <class... I>
    __host__ __device__ zip_iterator<tuple<I...>> make_zip_iterator(I...) CUVET_OPAQUE
    template <class T>
    __host__ __device__ counting_iterator<T> make_counting_iterator(T first);
template <class T> __host__ __device__ constant_iterator<T> make_constant_iterator(T value);
template <class T> __host__ __device__ device_ptr<T> device_pointer_cast(T *address);
template <class T> __host__ __device__ T *raw_pointer_cast(device_ptr<T> pointer);
template <class T> __host__ __device__ T *raw_pointer_cast(T *address);
template <class T = void> device_ptr<T> device_malloc(size_t count);
template <class T> void device_free(device_ptr<T> pointer);

template <class T> struct device_allocator {
  typedef T value_type;
  typedef device_ptr<T> pointer;
  typedef device_ptr<const T> const_pointer;
};

namespace detail {
template <class T, class Allocator> class vector_base {
public:
  typedef T value_type;
  typedef size_t size_type;
  typedef typename std::allocator_traits<Allocator>::pointer pointer, iterator;
  typedef typename std::allocator_traits<Allocator>::const_pointer const_pointer, const_iterator;
  typedef typename std::iterator_traits<pointer>::reference reference;
  typedef typename std::iterator_traits<const_pointer>::reference const_reference;

  size_t size() const;
  size_t capacity() const;
  bool empty() const;
  pointer data();
  const_pointer data() const;
  iterator begin();
  iterator end();
  const_iterator begin() const;
  const_iterator end() const;
  reverse_iterator<iterator> rbegin();
  reverse_iterator<iterator> rend();
  const_iterator cbegin() const;
  const_iterator cend() const;
  reference operator[](size_t index);
  const_reference operator[](size_t index) const;
  reference front();
  reference back();
  const_reference front() const;
  const_reference back() const;

  void resize(size_t count);
  void resize(size_t count, const T &value);
  void reserve(size_t count);
  void shrink_to_fit();
  void clear();
  void push_back(const T &value);
  void pop_back();
  void swap(vector_base &other);
  void assign(size_t count, const T &value);
  template <class Iterator> void assign(Iterator first, Iterator last);
  iterator erase(iterator position);
  iterator erase(iterator first, iterator last);
  iterator insert(iterator position, const T &value);
  template <class Iterator> void insert(iterator position, Iterator first, Iterator last);

private:
  T *__address;
  size_t __capacity, __count;
};

} // namespace detail

#define CUVET_VECTOR(Vector, DefaultAllocator)                                                     \
  template <class T, class Allocator = DefaultAllocator<T>>                                        \
  class Vector : public detail::vector_base<T, Allocator> {                                        \
  public:                                                                                          \
    Vector();                                                                                      \
    explicit Vector(size_t count);                                                                 \
    explicit Vector(size_t count, const T &value);                                                 \
    Vector(const Vector &);                                                                        \
    Vector(std::initializer_list<T>);                                                              \
    template <class U, class Other> Vector(const detail::vector_base<U, Other> &);                 \
    template <class U, class Other> Vector(const std::vector<U, Other> &);                         \
    template <class Iterator, class = typename std::iterator_traits<Iterator>::value_type>         \
    Vector(Iterator first, Iterator last);                                                         \
    ~Vector();                                                                                     \
    Vector(Vector &&);                                                                             \
    Vector &operator=(Vector &&);                                                                  \
    Vector &operator=(const Vector &);                                                             \
    template <class U, class Other> Vector &operator=(const detail::vector_base<U, Other> &);      \
    template <class U, class Other> Vector &operator=(const std::vector<U, Other> &);              \
  };
CUVET_VECTOR(device_vector, device_allocator)
CUVET_VECTOR(host_vector, std::allocator)
#undef CUVET_VECTOR
} // namespace thrust

#endif
