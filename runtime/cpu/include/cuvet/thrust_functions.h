// Thrust's function objects and placeholders.
#ifndef CUVET_THRUST_FUNCTIONS_H
#define CUVET_THRUST_FUNCTIONS_H

#include <algorithm>
#include <functional>
#include <tuple>

namespace thrust {
using std::bit_and, std::bit_or, std::bit_xor, std::logical_and, std::logical_not, std::logical_or;
using std::divides, std::minus, std::modulus, std::multiplies, std::negate, std::plus;
using std::equal_to, std::greater, std::greater_equal, std::less, std::less_equal;
using std::max, std::min, std::not_equal_to, std::not_fn;

#define CUVET_UNARY(name, result)                                                                  \
  template <class T = void> struct name {                                                          \
    T operator()(const T &a) const { return result; }                                              \
  };                                                                                               \
  template <> struct name<void> {                                                                  \
    template <class T> auto operator()(const T &a) const { return result; }                        \
  };
#define CUVET_BINARY(name, result)                                                                 \
  template <class T = void> struct name {                                                          \
    T operator()(const T &a, const T &b) const { return result; }                                  \
  };                                                                                               \
  template <> struct name<void> {                                                                  \
    template <class T, class U> auto operator()(const T &a, const U &b) const { return result; }   \
  };
CUVET_UNARY(identity, a)
CUVET_UNARY(square, (a * a))
CUVET_BINARY(maximum, a < b ? b : a)
CUVET_BINARY(minimum, b < a ? b : a)
#undef CUVET_UNARY
#undef CUVET_BINARY

// Bases of function objects, which CUDA 13 removed.
template <class Argument, class Result> struct unary_function {
  typedef Argument argument_type;
  typedef Result result_type;
};
template <class First, class Second, class Result> struct binary_function {
  typedef First first_argument_type;
  typedef Second second_argument_type;
  typedef Result result_type;
};
} // namespace thrust

namespace __cuvet::expressions {

// An expression with placeholders in it. `Evaluate` takes a tuple of the arguments.
template <class Evaluate> struct Actor {
  template <class... A> auto operator()(A &&...arguments) const {
    return evaluate(std::tie(arguments...));
  }
  template <class T> auto operator=(const T &value) const;

  Evaluate evaluate;
};
template <class Evaluate> auto actor(Evaluate evaluate) { return Actor<Evaluate>{evaluate}; }

template <class T> inline constexpr bool isActor = false;
template <class Evaluate> inline constexpr bool isActor<Actor<Evaluate>> = true;

template <class T, class Arguments> decltype(auto) valueOf(const T &part, const Arguments &all) {
  if constexpr (isActor<T>)
    return part.evaluate(all);
  else
    return part;
}

template <size_t Index> struct Argument {
  template <class Arguments> auto &operator()(const Arguments &all) const {
    return std::get<Index>(all);
  }
};

template <class Evaluate> template <class T> auto Actor<Evaluate>::operator=(const T &value) const {
  return actor([*this, value](const auto &all) { return evaluate(all) = valueOf(value, all); });
}

#define CUVET_PREFIX(op)                                                                           \
  template <class Evaluate> auto operator op(const Actor<Evaluate> &a) {                           \
    return actor([a](const auto &all) { return op valueOf(a, all); });                             \
  }
#define CUVET_INFIX(op)                                                                            \
  template <class A, class B, class = std::enable_if_t<isActor<A> || isActor<B>>>                  \
  auto operator op(const A &a, const B &b) {                                                       \
    return actor([a, b](const auto &all) { return valueOf(a, all) op valueOf(b, all); });          \
  }
#define CUVET_ARITHMETIC(op) CUVET_INFIX(op) CUVET_INFIX(op## =)
// clang-format off
CUVET_PREFIX(+) CUVET_PREFIX(-) CUVET_PREFIX(!) CUVET_PREFIX(~) CUVET_PREFIX(++) CUVET_PREFIX(--)
CUVET_ARITHMETIC(+) CUVET_ARITHMETIC(-) CUVET_ARITHMETIC(*) CUVET_ARITHMETIC(/) CUVET_ARITHMETIC(%)
CUVET_ARITHMETIC(&) CUVET_ARITHMETIC(|) CUVET_ARITHMETIC(^) CUVET_ARITHMETIC(<<) CUVET_ARITHMETIC(>>)
CUVET_INFIX(==) CUVET_INFIX(!=) CUVET_INFIX(<) CUVET_INFIX(>) CUVET_INFIX(<=) CUVET_INFIX(>=)
CUVET_INFIX(&&) CUVET_INFIX(||)
// clang-format on
#undef CUVET_PREFIX
#undef CUVET_INFIX
#undef CUVET_ARITHMETIC

        template <size_t Index>
        using Placeholder = Actor<Argument<Index>>;

} // namespace __cuvet::expressions

namespace thrust::placeholders {
constexpr __cuvet::expressions::Placeholder<0> _1{};
constexpr __cuvet::expressions::Placeholder<1> _2{};
} // namespace thrust::placeholders

#endif
