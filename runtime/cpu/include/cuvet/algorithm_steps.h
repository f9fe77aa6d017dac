// The sums and sorts that Thrust and CUB share. They run in one thread.
#ifndef CUVET_ALGORITHM_STEPS_H
#define CUVET_ALGORITHM_STEPS_H

#include "algorithm_support.h"

#include <algorithm>
#include <cstdlib>
#include <functional>
#include <iterator>
#include <memory>
#include <optional>

namespace __cuvet {

template <class I> using ValueOf = typename std::iterator_traits<I>::value_type;
template <class I, class Category>
inline constexpr bool hasCategory =
    std::is_base_of_v<Category, typename std::iterator_traits<I>::iterator_category>;

template <class T, class = void> inline constexpr bool isIterator = false;
template <class T>
inline constexpr bool
    isIterator<T, std::void_t<typename std::iterator_traits<T>::iterator_category>> =
        !std::is_function_v<std::remove_pointer_t<T>>;

// Thrust's iterators, whose own references may stand for a copy from the device.
struct Facade {};

// An element itself, with no stand-in. An inserter must be given its elements in order.
template <class I> CUVET_INLINE decltype(auto) at(const I &first, ptrdiff_t index) {
  if constexpr (std::is_base_of_v<Facade, I>)
    return first.__raw(index);
  else if constexpr (hasCategory<I, std::forward_iterator_tag>)
    return *std::next(first, index);
  else
    return std::enable_if_t<hasCategory<I, std::output_iterator_tag>, I>(first);
}

template <class I> I after(const I &first, ptrdiff_t count) {
  if constexpr (hasCategory<I, std::forward_iterator_tag>)
    return std::next(first, count);
  else
    return first;
}

template <class T> class Scratch {
public:
  explicit Scratch(ptrdiff_t room) : items(static_cast<T *>(allocateScratch(room * sizeof(T)))) {}
  template <class Make> Scratch(ptrdiff_t room, Make make) : Scratch(room) {
    for (ptrdiff_t index = 0; index < room; ++index)
      ::new (items + index) T(make(index));
    made = room;
  }
  Scratch(const Scratch &) = delete;
  ~Scratch() {
    std::destroy_n(items, made);
    std::free(items);
  }

  T *const items;

private:
  ptrdiff_t made = 0;
};

// A running total. A GPU adds in a tree, whose rounding hardly grows with the count; so does this,
// if `IsTree`. The operands keep their order.
template <class T, class Combine, bool IsTree> class Total {
public:
  explicit Total(Combine &combine) : combine(combine) {}

  template <class U> CUVET_INLINE void add(U &&value) {
    if constexpr (IsTree) {
      if (count != 0 && count % fanOut == 0)
        carry();
      T operand = static_cast<T>(value);
      join(latest, operand);
    } else if constexpr (std::is_constructible_v<T, U &>) {
      latest.emplace(latest ? static_cast<T>(combine(*latest, value)) : static_cast<T>(value));
    } else {
      latest.emplace(static_cast<T>(combine(*latest, value)));
    }
    ++count;
  }
  // There must be one.
  CUVET_INLINE T value() {
    if constexpr (IsTree)
      if (earlier)
        return static_cast<T>(combine(*earlier, *latest));
    return *latest;
  }

private:
  static constexpr int fanOut = 32, height = 5;

  CUVET_INLINE void join(std::optional<T> &sum, T &value) {
    sum.emplace(sum ? static_cast<T>(combine(*sum, value)) : value);
  }
  CUVET_INLINE void carry() {
    join(levels[0], *latest);
    latest.reset();
    ptrdiff_t full = count / fanOut;
    for (int level = 1; level < height && full % fanOut == 0; ++level, full /= fanOut) {
      join(levels[level], *levels[level - 1]);
      levels[level - 1].reset();
    }
    earlier.reset();
    for (int level = height - 1; level >= 0; --level)
      if (levels[level])
        join(earlier, *levels[level]);
  }

  Combine &combine;
  ptrdiff_t count = 0;
  // Of the last few operands, and of all before them, which is also that of the levels.
  std::optional<T> latest, earlier, levels[height];
};

// On a GPU the total has the type that the operation gives.
template <bool IsTree, class Source, class T, class Combine>
T fold(ptrdiff_t count, Source source, T start, Combine combine) {
  using Given = std::decay_t<decltype(combine(start, source(0)))>;
  Total<std::conditional_t<IsTree, Given, T>, Combine, IsTree> total(combine);
  total.add(start);
  for (ptrdiff_t index = 0; index < count; ++index)
    total.add(source(index));
  return static_cast<T>(total.value());
}

// An exclusive scan has a start. The output may be the input.
template <class T, bool IsTree, class I, class O, class Combine>
void scan(const I &input, const O &output, ptrdiff_t from, ptrdiff_t to, std::optional<T> start,
          bool isExclusive, Combine &combine) {
  Total<T, Combine, IsTree> total(combine);
  if (start)
    total.add(*start);
  for (ptrdiff_t index = from; index < to; ++index) {
    ValueOf<I> element = at(input, index);
    if (isExclusive)
      at(output, index) = total.value();
    total.add(element);
    if (!isExclusive)
      at(output, index) = total.value();
  }
}

template <class T>
inline constexpr bool hasRank = std::is_arithmetic_v<T> && sizeof(T) <= sizeof(Bits);

// The bits that a radix sort orders a number by.
template <class T> CUVET_INLINE Bits rankOf(T key) {
  constexpr Bits sign = Bits(1) << (8 * sizeof(T) - 1);
  const Bits bits = key == 0 ? 0 : reinterpreted<Bits>(key);
  if (std::is_floating_point_v<T> && (bits & sign))
    return ~bits & (sign | (sign - 1));
  return std::is_signed_v<T> ? bits ^ sign : bits;
}

template <class Less, template <class> class Standard, class T>
inline constexpr bool isStandard =
    std::is_same_v<Less, Standard<T>> || std::is_same_v<Less, Standard<void>>;

// The stable order of some keys.
class Order {
public:
  // `rank` takes an index.
  template <class Rank>
  Order(ptrdiff_t count, Rank rank)
      : count(count), ranks(count, [&](ptrdiff_t index) { return Ranked{rank(index), index}; }) {
    sortByRank(ranks.items, count);
  }

  template <class I, class Less> static Order of(const I &keys, ptrdiff_t count, Less &less) {
    using Key = ValueOf<I>;
    constexpr bool isFalling = isStandard<Less, std::greater, Key>;
    if constexpr (hasRank<Key> && (isFalling || isStandard<Less, std::less, Key>))
      return Order(count, [&](ptrdiff_t index) {
        return rankOf<Key>(at(keys, index)) ^ (isFalling ? ~Bits(0) : 0);
      });
    else
      return Order(keys, count, less);
  }

  // The output may be the input.
  template <class I, class O> void arrange(const I &input, const O &output) const {
    const Scratch<ValueOf<I>> old(count, [&](ptrdiff_t index) { return at(input, index); });
    for (ptrdiff_t index = 0; index < count; ++index)
      at(output, index) = std::move(old.items[ranks.items[index].index]);
  }

private:
  // std::stable_sort would take its buffer from the host's heap.
  template <class I, class Less>
  Order(const I &keys, ptrdiff_t count, Less &less) : count(count), ranks(count) {
    const Scratch<ptrdiff_t> indices(2 * count, [](ptrdiff_t index) { return index; });
    ptrdiff_t *from = indices.items, *to = from + count;
    for (ptrdiff_t width = 1; width < count; width *= 2, std::swap(from, to))
      for (ptrdiff_t first = 0; first < count; first += 2 * width) {
        ptrdiff_t *middle = from + std::min(first + width, count);
        std::merge(from + first, middle, middle, from + std::min(first + 2 * width, count),
                   to + first, [&](ptrdiff_t one, ptrdiff_t other) -> bool {
                     return less(at(keys, one), at(keys, other));
                   });
      }
    for (ptrdiff_t index = 0; index < count; ++index)
      ranks.items[index].index = from[index];
  }

  ptrdiff_t count;
  Scratch<Ranked> ranks;
};

} // namespace __cuvet

#endif
