// C converts what its allocators return to any pointer, and cuvet reads C as C++.
#ifndef CUVET_COMPAT_C_ALLOCATION_H
#define CUVET_COMPAT_C_ALLOCATION_H

#include <stdlib.h>

namespace __cuvet {
// Its conversion is lowered as a cast.
struct Untyped {
  void *pointer;
  template <class T> operator T *() const;
};
} // namespace __cuvet

#define malloc(...) (__cuvet::Untyped{malloc(__VA_ARGS__)})
#define calloc(...) (__cuvet::Untyped{calloc(__VA_ARGS__)})
#define realloc(...) (__cuvet::Untyped{realloc(__VA_ARGS__)})

#endif
