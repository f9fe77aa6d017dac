// What CUDA adds to the C library's maths.
#ifndef CUVET_MATHS_H
#define CUVET_MATHS_H

// The pack makes these less specialised than std::min and than a program's own templates.
template <int = 0, class... T, class = std::enable_if_t<sizeof...(T) == 2>,
          class Result = decltype((+T() + ...)),
          class = std::enable_if_t<std::is_arithmetic_v<Result>>>
inline Result min(T... operands) {
  return [](Result a, Result b) { return b < a || a != a ? b : a; }(operands...);
}
template <int = 0, class... T, class = std::enable_if_t<sizeof...(T) == 2>,
          class Result = decltype((+T() + ...)),
          class = std::enable_if_t<std::is_arithmetic_v<Result>>>
inline Result max(T... operands) {
  return [](Result a, Result b) { return a < b || a != a ? b : a; }(operands...);
}

#endif
