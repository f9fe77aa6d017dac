// What stands in for the types, values and functions of a header that is missing. Nothing here has
// a body, so whatever it gives is unknown. CUVET_MEMBERS declares the members that a file uses.
#ifndef CUVET_UNKNOWN_H
#define CUVET_UNKNOWN_H

#include <iosfwd>
#include <type_traits>

#define CUVET_ANYWHERE __attribute__((host, device))
// Marks a function that may do anything, unlike a library's, which at most changes its arguments.
#define CUVET_UNSEEN __attribute__((annotate("unseen")))

#define CUVET_CONSTRUCTORS(Name)                                                                   \
  Name() = default;                                                                                \
  template <class... Arguments> CUVET_ANYWHERE Name(const Arguments &...);

// The head of a function that a macro defines.
#define CUVET_PASTE(a, b) a##b
#define CUVET_NUMBERED(name, number) CUVET_PASTE(name, number)
#define CUVET_NEW_FUNCTION(...) static void CUVET_NUMBERED(function_, __COUNTER__)(__VA_ARGS__)
// An object that a macro defines, for a chain of methods to follow.
#define CUVET_NEW_OBJECT static auto CUVET_NUMBERED(object_, __COUNTER__) = ::__cuvet::Unknown()

namespace __cuvet {

// Counts as testing a status.
void look(cudaError_t);

struct Braces {
  CUVET_CONSTRUCTORS(Braces)
};

struct Unknown;
struct Member;
template <class T> using IsUnknown = std::is_base_of<Unknown, typename std::decay<T>::type>;

struct Unknown {
  CUVET_CONSTRUCTORS(Unknown)
  Unknown(const Unknown &) = default;
  // Not a plain store: all objects share one copy of each member.
  CUVET_ANYWHERE Unknown &operator=(const Unknown &);
  // It may be a base that puts objects in managed memory.
  template <class... Place> static CUVET_ANYWHERE void *operator new(size_t, Place...);
  static CUVET_ANYWHERE void *operator new(size_t);
  static CUVET_ANYWHERE void *operator new[](size_t);
  // A switch, or the length of an array, needs one conversion that is not a template.
  CUVET_ANYWHERE operator long() const;
  template <class T, class = typename std::enable_if<!IsUnknown<T>::value &&
                                                     !std::is_same<T, Braces>::value>::type>
  CUVET_ANYWHERE operator T() const;
  template <class... Arguments> CUVET_ANYWHERE Unknown &operator()(Arguments &&...) const;
  template <class... Arguments> CUVET_ANYWHERE Unknown &operator()(Braces, Arguments &&...) const;
  template <class Index> CUVET_ANYWHERE Unknown &operator[](const Index &) const;
  CUVET_ANYWHERE Unknown *operator->() const;
  CUVET_ANYWHERE Unknown &operator*() const;
  CUVET_ANYWHERE bool operator!() const;
  CUVET_ANYWHERE Unknown &operator-() const;
  CUVET_ANYWHERE Unknown &operator~() const;
  CUVET_ANYWHERE Unknown &operator++() const;
  CUVET_ANYWHERE Unknown &operator--() const;
  CUVET_ANYWHERE Unknown &operator++(int) const;
  CUVET_ANYWHERE Unknown &operator--(int) const;
  CUVET_ANYWHERE Unknown *begin() const;
  CUVET_ANYWHERE Unknown *end() const;
  CUVET_MEMBERS
};

// Its address fits a parameter of any type.
struct Member : Unknown {
  CUVET_CONSTRUCTORS(Member)
  CUVET_ANYWHERE Unknown operator&() const;
};

// With a number or a pointer, the result is of that kind, so that it fits wherever those do.
template <class Other, class = void> struct Result {
  typedef Unknown Type;
};
template <class Other>
struct Result<Other, typename std::enable_if<std::is_arithmetic<Other>::value ||
                                             std::is_pointer<Other>::value>::type> {
  typedef decltype(Other() + 0L) Type;
};

template <class A, class B, class T>
using IfEither = typename std::enable_if<IsUnknown<A>::value || IsUnknown<B>::value, T>::type;
template <class A, class B>
using Mixed =
    IfEither<A, B,
             typename Result<typename std::decay<
                 typename std::conditional<IsUnknown<A>::value, B, A>::type>::type>::Type>;

#define CUVET_OPERATOR(op, ...)                                                                    \
  template <class A, class B> CUVET_ANYWHERE __VA_ARGS__ operator op(const A &, const B &);
#define CUVET_ARITHMETIC(op)                                                                       \
  CUVET_OPERATOR(op, Mixed<A, B>)                                                                  \
  template <class A, class B> CUVET_ANYWHERE IfEither<A, B, A &> operator op## = (A &&, const B &);
#define CUVET_COMPARISON(op) CUVET_OPERATOR(op, IfEither<A, B, bool>)
CUVET_ARITHMETIC(+)
CUVET_ARITHMETIC(-)
CUVET_ARITHMETIC(*)
CUVET_ARITHMETIC(/)
CUVET_ARITHMETIC(%)
CUVET_ARITHMETIC(&)
CUVET_ARITHMETIC(|)
CUVET_ARITHMETIC(^)
CUVET_COMPARISON(==)
CUVET_COMPARISON(!=)
CUVET_COMPARISON(<)
CUVET_COMPARISON(>)
CUVET_COMPARISON(<=)
CUVET_COMPARISON(>=)
#undef CUVET_COMPARISON
#undef CUVET_ARITHMETIC
#undef CUVET_OPERATOR

// These may be a stream's.
template <class A, class B> CUVET_ANYWHERE IfEither<A, B, A &> operator<<(A &&, const B &);
template <class A, class B> CUVET_ANYWHERE IfEither<A, B, A &> operator>>(A &&, B &&);
template <class A> IfEither<A, A, A &> operator<<(A &&, std::ostream &(*)(std::ostream &));

} // namespace __cuvet

#endif
