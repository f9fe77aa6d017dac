// The types of a tensor's elements.

namespace __cuvet {
struct FromBits {};
} // namespace __cuvet

namespace c10 {

// Their functions have no bodies, so that a load or a store has the place of the user's code.
#define CUVET_SMALL_FLOAT(Name, Bits, ...)                                                         \
  struct Name {                                                                                    \
    Bits x;                                                                                        \
    using from_bits_t = ::__cuvet::FromBits;                                                       \
    static constexpr C10_HOST_DEVICE from_bits_t from_bits() { return {}; }                        \
    Name() = default;                                                                              \
    constexpr C10_HOST_DEVICE Name(Bits bits, from_bits_t) : x(bits) {}                            \
    C10_HOST_DEVICE Name(float);                                                                   \
    C10_HOST_DEVICE operator float() const;                                                        \
    __VA_ARGS__                                                                                    \
  };
CUVET_SMALL_FLOAT(Half, unsigned short, C10_HOST_DEVICE Half(const __half &);
                  C10_HOST_DEVICE operator __half() const;)
CUVET_SMALL_FLOAT(BFloat16, uint16_t, C10_HOST_DEVICE BFloat16(const __nv_bfloat16 &);
                  explicit C10_HOST_DEVICE operator __nv_bfloat16() const;)
CUVET_SMALL_FLOAT(Float8_e5m2, uint8_t)
CUVET_SMALL_FLOAT(Float8_e4m3fn, uint8_t)
CUVET_SMALL_FLOAT(Float8_e5m2fnuz, uint8_t)
CUVET_SMALL_FLOAT(Float8_e4m3fnuz, uint8_t)
CUVET_SMALL_FLOAT(Float8_e8m0fnu, uint8_t)
#undef CUVET_SMALL_FLOAT

// With a whole number or its own kind such a float stays as it is; else the wider one wins.
template <class T, class = void> constexpr bool isSmallFloat = false;
template <class T> constexpr bool isSmallFloat<T, std::void_t<typename T::from_bits_t>> = true;
template <class A, class B>
constexpr bool keepsKind = isSmallFloat<A> && (std::is_integral_v<B> || std::is_same_v<A, B>);
template <class A, class B>
using Mixed = std::enable_if_t<
    (isSmallFloat<A> && (isSmallFloat<B> || std::is_arithmetic_v<B>)) ||
        (isSmallFloat<B> && std::is_arithmetic_v<A>),
    std::conditional_t<keepsKind<A, B>, A,
                       std::conditional_t<keepsKind<B, A>, B,
                                          std::conditional_t<std::is_same_v<A, double> ||
                                                                 std::is_same_v<B, double>,
                                                             double, float>>>>;
#define CUVET_ARITHMETIC(op, update)                                                               \
  template <class A, class B> C10_HOST_DEVICE Mixed<A, B> operator op(const A &, const B &);       \
  template <class A, class B, class = std::enable_if_t<isSmallFloat<A>, Mixed<A, B>>>              \
  C10_HOST_DEVICE A &operator update(A &, const B &);                                              \
  C10_HOST_DEVICE Half &operator update(Half &, const __half &);
#define CUVET_COMPARISON(op)                                                                       \
  template <class A, class B, class = Mixed<A, B>>                                                 \
  C10_HOST_DEVICE bool operator op(const A &, const B &);
CUVET_ARITHMETIC(+, +=)
CUVET_ARITHMETIC(-, -=)
CUVET_ARITHMETIC(*, *=)
CUVET_ARITHMETIC(/, /=)
CUVET_COMPARISON(==)
CUVET_COMPARISON(!=)
CUVET_COMPARISON(<)
CUVET_COMPARISON(>)
CUVET_COMPARISON(<=)
CUVET_COMPARISON(>=)
#undef CUVET_ARITHMETIC
#undef CUVET_COMPARISON
template <class T> C10_HOST_DEVICE Mixed<T, T> operator-(const T &);

struct Float4_e2m1fn_x2 {
  uint8_t val_;
};

template <class T> struct alignas(2 * sizeof(T)) complex {
  using value_type = T;
  T real_, imag_;
  complex() = default;
  C10_HOST_DEVICE complex(T, T = T());
  template <class Other> C10_HOST_DEVICE complex(const complex<Other> &);
  C10_HOST_DEVICE T real() const;
  C10_HOST_DEVICE T imag() const;
};
#define CUVET_COMPLEX_OPERATOR(op, update)                                                         \
  template <class T, class Other>                                                                  \
  C10_HOST_DEVICE complex<T> operator op(const complex<T> &, const Other &);                       \
  template <class T>                                                                               \
  C10_HOST_DEVICE complex<T> operator op(typename complex<T>::value_type, const complex<T> &);     \
  template <class T, class Other>                                                                  \
  C10_HOST_DEVICE complex<T> &operator update(complex<T> &, const Other &);
CUVET_COMPLEX_OPERATOR(+, +=)
CUVET_COMPLEX_OPERATOR(-, -=)
CUVET_COMPLEX_OPERATOR(*, *=)
CUVET_COMPLEX_OPERATOR(/, /=)
#undef CUVET_COMPLEX_OPERATOR

// The model of tensors knows them by these numbers.
enum class ScalarType : int8_t {
  Byte,
  Char,
  Short,
  Int,
  Long,
  Half,
  Float,
  Double,
  ComplexHalf,
  ComplexFloat,
  ComplexDouble,
  Bool,
  QInt8,
  QUInt8,
  QInt32,
  BFloat16,
  QUInt4x2,
  QUInt2x4,
  Bits1x8,
  Bits2x4,
  Bits4x2,
  Bits8,
  Bits16,
  Float8_e5m2,
  Float8_e4m3fn,
  Float8_e5m2fnuz,
  Float8_e4m3fnuz,
  UInt16,
  UInt32,
  UInt64,
  Float8_e8m0fnu = 44,
  Float4_e2m1fn_x2,
  BComplex32,
  Float8_e5m3fnu,
  Undefined,
  NumOptions
};

template <class T>
struct CppTypeToScalarType : std::integral_constant<ScalarType, ScalarType::Undefined> {};
namespace impl {
template <ScalarType> struct ScalarTypeToCPPType;
template <ScalarType type> using ScalarTypeToCPPTypeT = typename ScalarTypeToCPPType<type>::type;
} // namespace impl
#define CUVET_ELEMENT(Name, T)                                                                     \
  constexpr ScalarType k##Name = ScalarType::Name;                                                 \
  template <>                                                                                      \
  struct CppTypeToScalarType<T> : std::integral_constant<ScalarType, ScalarType::Name> {};         \
  template <> struct impl::ScalarTypeToCPPType<ScalarType::Name> {                                 \
    using type = T;                                                                                \
    static type t;                                                                                 \
  };
CUVET_ELEMENT(Byte, uint8_t)
CUVET_ELEMENT(Char, int8_t)
CUVET_ELEMENT(Short, int16_t)
CUVET_ELEMENT(Int, int)
CUVET_ELEMENT(Long, int64_t)
CUVET_ELEMENT(Half, c10::Half)
CUVET_ELEMENT(Float, float)
CUVET_ELEMENT(Double, double)
CUVET_ELEMENT(ComplexHalf, complex<c10::Half>)
CUVET_ELEMENT(ComplexFloat, complex<float>)
CUVET_ELEMENT(ComplexDouble, complex<double>)
CUVET_ELEMENT(Bool, bool)
CUVET_ELEMENT(BFloat16, c10::BFloat16)
CUVET_ELEMENT(Float8_e5m2, c10::Float8_e5m2)
CUVET_ELEMENT(Float8_e4m3fn, c10::Float8_e4m3fn)
CUVET_ELEMENT(Float8_e5m2fnuz, c10::Float8_e5m2fnuz)
CUVET_ELEMENT(Float8_e4m3fnuz, c10::Float8_e4m3fnuz)
CUVET_ELEMENT(Float8_e8m0fnu, c10::Float8_e8m0fnu)
CUVET_ELEMENT(Float4_e2m1fn_x2, c10::Float4_e2m1fn_x2)
CUVET_ELEMENT(UInt16, uint16_t)
CUVET_ELEMENT(UInt32, uint32_t)
CUVET_ELEMENT(UInt64, uint64_t)
#undef CUVET_ELEMENT

const char *toString(ScalarType);
std::ostream &operator<<(std::ostream &, ScalarType);
bool isFloatingType(ScalarType);
bool isIntegralType(ScalarType, bool includesBool = false);
bool isComplexType(ScalarType);
ScalarType promoteTypes(ScalarType, ScalarType);

struct Scalar {
  Scalar();
  template <class T, class = decltype(static_cast<float>(std::declval<T>()))> Scalar(T);
  template <class T> T to() const;
  float toFloat() const;
  double toDouble() const;
  int toInt() const;
  int64_t toLong() const;
  bool toBool() const;
  double number;
};

} // namespace c10

namespace std {
#define CUVET_LIMITS(T)                                                                            \
  template <> struct numeric_limits<T> : numeric_limits<float> {                                   \
    static constexpr T min() { return {1, T::from_bits()}; }                                       \
    static constexpr T max() { return {1, T::from_bits()}; }                                       \
    static constexpr T lowest() { return {1, T::from_bits()}; }                                    \
    static constexpr T epsilon() { return {1, T::from_bits()}; }                                   \
    static constexpr T infinity() { return {1, T::from_bits()}; }                                  \
    static constexpr T quiet_NaN() { return {1, T::from_bits()}; }                                 \
  };
CUVET_LIMITS(c10::Half)
CUVET_LIMITS(c10::BFloat16)
CUVET_LIMITS(c10::Float8_e5m2)
CUVET_LIMITS(c10::Float8_e4m3fn)
CUVET_LIMITS(c10::Float8_e4m3fnuz)
#undef CUVET_LIMITS
} // namespace std

__device__ c10::Half __ldg(const c10::Half *);
__device__ c10::BFloat16 __ldg(const c10::BFloat16 *);

// PyTorch's builds turn a half's conversions off. With them, the old shuffles would be ambiguous.
#define CUVET_HALF_SHUFFLE(name)                                                                   \
  template <class T, class Lane, class = std::enable_if_t<std::is_same_v<T, __half>>>              \
  __device__ T name(T value, Lane lane, int width = 32) {                                          \
    return name##_sync(0xffffffff, value, lane, width);                                            \
  }
CUVET_HALF_SHUFFLE(__shfl)
CUVET_HALF_SHUFFLE(__shfl_up)
CUVET_HALF_SHUFFLE(__shfl_down)
CUVET_HALF_SHUFFLE(__shfl_xor)
#undef CUVET_HALF_SHUFFLE

namespace at {

template <class T>
using opmath_type = std::conditional_t<std::is_class<T>::value && sizeof(T) <= 2, float, T>;
template <class T, bool isCuda> struct AccumulateType {
  using type = std::conditional_t<
      std::is_integral<T>::value && !std::is_same<T, bool>::value, int64_t,
      std::conditional_t<std::is_same<T, float>::value && !isCuda, double, opmath_type<T>>>;
};
template <class T, bool isCuda> using acc_type = typename AccumulateType<T, isCuda>::type;

template <class T> struct numeric_limits {
  static C10_HOST_DEVICE T lowest();
  static C10_HOST_DEVICE T max();
  static C10_HOST_DEVICE T lower_bound();
  static C10_HOST_DEVICE T upper_bound();
};

template <class T> C10_HOST_DEVICE T ceil_div(T a, T b) { return (a + b - 1) / b; }
template <class T> C10_HOST_DEVICE T round_up(T a, T b) { return (a + b - 1) / b * b; }

} // namespace at

namespace torch {
using Dtype = ScalarType;
constexpr Dtype kUInt8 = kByte, kInt8 = kChar, kInt16 = kShort, kInt32 = kInt, kInt64 = kLong;
constexpr Dtype kFloat16 = kHalf, kFloat32 = kFloat, kFloat64 = kDouble;
constexpr Dtype kU8 = kByte, kI8 = kChar, kI16 = kShort, kI32 = kInt, kI64 = kLong;
constexpr Dtype kF16 = kHalf, kF32 = kFloat, kF64 = kDouble;
} // namespace torch
