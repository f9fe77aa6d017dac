// The body of a template that may be instantiated with a lambda or a local type, and so needs one.
#ifndef CUVET_OPAQUE_H
#define CUVET_OPAQUE_H

// cuvet skips the bodies in its own headers, so a call is that of an unknown library function.
#define CUVET_OPAQUE                                                                               \
  {                                                                                                \
    __builtin_unreachable();                                                                       \
  }

#endif
