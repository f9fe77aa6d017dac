// Complex numbers for device code. It is included inside the namespace of each library with them.

template <class T> class alignas(2 * sizeof(T)) complex {
public:
  typedef T value_type;

  complex() = default;
  __host__ __device__ complex(const T &real, const T &imaginary = T());
  template <class U> __host__ __device__ complex(const complex<U> &);
  template <class U> __host__ __device__ complex(const ::std::complex<U> &);
  __host__ __device__ operator ::std::complex<T>() const;
  __host__ __device__ T real() const;
  __host__ __device__ T imag() const;
  __host__ __device__ void real(T);
  __host__ __device__ void imag(T);
  __host__ __device__ complex &operator+=(const complex &);
  __host__ __device__ complex &operator-=(const complex &);
  __host__ __device__ complex &operator*=(const complex &);
  __host__ __device__ complex &operator/=(const complex &);

private:
  T __parts[2];
};

#define CUVET_UNARY(Result, name)                                                                  \
  template <class T> __host__ __device__ Result name(const complex<T> &);
#define CUVET_BINARY(Result, name)                                                                 \
  template <class T, class U>                                                                      \
  __host__ __device__ Result name(const complex<T> &, const complex<U> &);                         \
  template <class T>                                                                               \
  __host__ __device__ Result name(const complex<T> &, const typename complex<T>::value_type &);    \
  template <class T>                                                                               \
  __host__ __device__ Result name(const typename complex<T>::value_type &, const complex<T> &);
CUVET_UNARY(T, abs)
CUVET_UNARY(T, arg)
CUVET_UNARY(T, imag)
CUVET_UNARY(T, norm)
CUVET_UNARY(T, real)
CUVET_UNARY(complex<T>, operator+)
CUVET_UNARY(complex<T>, operator-)
CUVET_UNARY(complex<T>, acos)
CUVET_UNARY(complex<T>, acosh)
CUVET_UNARY(complex<T>, asin)
CUVET_UNARY(complex<T>, asinh)
CUVET_UNARY(complex<T>, atan)
CUVET_UNARY(complex<T>, atanh)
CUVET_UNARY(complex<T>, conj)
CUVET_UNARY(complex<T>, cos)
CUVET_UNARY(complex<T>, cosh)
CUVET_UNARY(complex<T>, exp)
CUVET_UNARY(complex<T>, log)
CUVET_UNARY(complex<T>, log10)
CUVET_UNARY(complex<T>, proj)
CUVET_UNARY(complex<T>, sin)
CUVET_UNARY(complex<T>, sinh)
CUVET_UNARY(complex<T>, sqrt)
CUVET_UNARY(complex<T>, tan)
CUVET_UNARY(complex<T>, tanh)
CUVET_BINARY(complex<T>, operator+)
CUVET_BINARY(complex<T>, operator-)
CUVET_BINARY(complex<T>, operator*)
CUVET_BINARY(complex<T>, operator/)
CUVET_BINARY(complex<T>, pow)
CUVET_BINARY(bool, operator==)
CUVET_BINARY(bool, operator!=)
#undef CUVET_UNARY
#undef CUVET_BINARY

template <class T, class U = T>
__host__ __device__ complex<T> polar(const T &radius, const U &angle = U());
template <class T>::std::ostream &operator<<(::std::ostream &, const complex<T> &);
