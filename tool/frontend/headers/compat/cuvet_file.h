// Comes right before each of the user's files.
#ifndef CUVET_FILE_H
#define CUVET_FILE_H

// In the user's files, these are put in place of nvcc's `__CUDACC_VER_` macros.
#define __CUVETC_VER_MAJOR__ (CUDART_VERSION / 1000)
#define __CUVETC_VER_MINOR__ (CUDART_VERSION % 1000 / 10)
#define __CUVETC_VER_BUILD__ 0

// What an unused template is given for a parameter that it calls.
struct __cuvet_functor {
  template <class First, class... Rest> __host__ __device__ First operator()(First, Rest...) const;
  int state;
};

#endif
