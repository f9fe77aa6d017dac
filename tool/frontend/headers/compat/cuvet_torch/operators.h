// The functions that make tensors, and those that compute with them.

namespace at {

inline Tensor empty(IntArrayRef shape, TensorOptions options = {}, CUVET_OPERAND) {
  return Tensor::made(shape, options, false);
}
inline Tensor empty_like(const Tensor &like, TensorOptions options = {}, CUVET_OPERAND) {
  return like.new_empty(like.sizes(), options);
}
#define CUVET_FILLED(name)                                                                         \
  inline Tensor name(IntArrayRef shape, TensorOptions options = {}) {                              \
    return Tensor::made(shape, options, true);                                                     \
  }                                                                                                \
  inline Tensor name##_like(const Tensor &like, TensorOptions options = {}, CUVET_OPERAND) {       \
    return like.new_zeros(like.sizes(), options);                                                  \
  }
CUVET_FILLED(zeros)
CUVET_FILLED(ones)
CUVET_FILLED(rand)
CUVET_FILLED(randn)
#undef CUVET_FILLED
inline Tensor full(IntArrayRef shape, const Scalar &, TensorOptions options = {}) {
  return zeros(shape, options);
}
inline Tensor full_like(const Tensor &like, const Scalar &, TensorOptions options = {},
                        CUVET_OPERAND) {
  return zeros_like(like, options);
}
inline Tensor clone(const Tensor &tensor) { return tensor.clone(); }
inline Tensor reshape(const Tensor &tensor, IntArrayRef shape) { return tensor.reshape(shape); }
inline Tensor permute(const Tensor &tensor, IntArrayRef axes) { return tensor.permute(axes); }
inline Tensor transpose(const Tensor &tensor, int64_t a, int64_t b) {
  return tensor.transpose(a, b);
}
inline Tensor t(const Tensor &tensor) { return tensor.t(); }
inline Tensor narrow(const Tensor &tensor, int64_t axis, int64_t, int64_t) {
  return tensor.narrow(axis, 0, 0);
}
inline Tensor max(const Tensor &tensor) { return tensor.max(); }
inline Tensor min(const Tensor &tensor) { return tensor.min(); }
inline Tensor max(const Tensor &a, const Tensor &b) { return a.maximum(b); }
inline Tensor min(const Tensor &a, const Tensor &b) { return a.minimum(b); }
inline std::tuple<Tensor, Tensor> max(const Tensor &tensor, int64_t, bool = false) {
  return tensor.sort();
}
inline std::tuple<Tensor, Tensor> min(const Tensor &tensor, int64_t, bool = false) {
  return tensor.sort();
}
inline int64_t numel(const Tensor &tensor) { return tensor.numel(); }
inline int64_t size(const Tensor &tensor, int64_t axis) { return tensor.size(axis); }
inline bool equal(const Tensor &a, const Tensor &b) { return a.equal(b); }
inline optional<Device> device_of(const Tensor &tensor) { return tensor.device(); }
optional<Device> device_of(const optional<Tensor> &);
bool allclose(const Tensor &, const Tensor &, CUVET_OPERANDS);
/// It may keep the memory, and write it at any time.
Tensor from_blob(void *, IntArrayRef, CUVET_OPERANDS);

#define CUVET_AS_METHOD(name)                                                                      \
  inline auto name(const Tensor &tensor, CUVET_OPERANDS) { return tensor.name(); }
#define CUVET_WITH_OUTPUT(name)                                                                    \
  inline Tensor &name##_out(Tensor &tensor, CUVET_OPERANDS, CUVET_OPERANDS) {                      \
    return tensor.fill_();                                                                         \
  }
CUVET_ELEMENTWISE(CUVET_AS_METHOD)
CUVET_BROADCASTING(CUVET_AS_METHOD)
CUVET_OTHER_OPERATORS(CUVET_AS_METHOD)
CUVET_PAIR_OPERATORS(CUVET_AS_METHOD)
CUVET_LIST_OPERATORS(CUVET_AS_METHOD)
CUVET_ELEMENTWISE(CUVET_WITH_OUTPUT)
CUVET_BROADCASTING(CUVET_WITH_OUTPUT)
CUVET_OTHER_OPERATORS(CUVET_WITH_OUTPUT)
#undef CUVET_AS_METHOD
#undef CUVET_WITH_OUTPUT

#define CUVET_FUNCTION(name)                                                                       \
  inline Tensor name(CUVET_OPERANDS, CUVET_OPERANDS) { return Tensor(); }
CUVET_FUNCTION(arange)
CUVET_FUNCTION(cat)
CUVET_FUNCTION(conv1d)
CUVET_FUNCTION(conv2d)
CUVET_FUNCTION(constant_pad_nd)
CUVET_FUNCTION(einsum)
CUVET_FUNCTION(empty_strided)
CUVET_FUNCTION(eye)
CUVET_FUNCTION(flatten)
CUVET_FUNCTION(gelu)
CUVET_FUNCTION(linear)
CUVET_FUNCTION(linspace)
CUVET_FUNCTION(pad)
CUVET_FUNCTION(randint)
CUVET_FUNCTION(randperm)
CUVET_FUNCTION(scalar_tensor)
CUVET_FUNCTION(searchsorted)
CUVET_FUNCTION(squeeze)
CUVET_FUNCTION(stack)
CUVET_FUNCTION(tensor)
CUVET_FUNCTION(unsqueeze)
#undef CUVET_FUNCTION
std::tuple<Tensor, Tensor> _unique(CUVET_OPERANDS);
std::tuple<Tensor, Tensor, Tensor> _unique2(CUVET_OPERANDS);
std::tuple<Tensor, Tensor, Tensor> unique_dim(CUVET_OPERANDS);
std::tuple<Tensor, Tensor, Tensor> unique_consecutive(CUVET_OPERANDS);

#define CUVET_OPERATOR(op)                                                                         \
  inline Tensor operator op(const Tensor &a, const Tensor &b) { return a.add(b); }                 \
  inline Tensor operator op(const Tensor &a, const Scalar &) { return a.neg(); }                   \
  inline Tensor operator op(const Scalar &, const Tensor &b) { return b.neg(); }
CUVET_OPERATOR(+)
CUVET_OPERATOR(-)
CUVET_OPERATOR(*)
CUVET_OPERATOR(/)
CUVET_OPERATOR(%)
CUVET_OPERATOR(&)
CUVET_OPERATOR(|)
CUVET_OPERATOR(^)
CUVET_OPERATOR(==)
CUVET_OPERATOR(!=)
CUVET_OPERATOR(<)
CUVET_OPERATOR(>)
CUVET_OPERATOR(<=)
CUVET_OPERATOR(>=)
#undef CUVET_OPERATOR
inline Tensor operator-(const Tensor &tensor) { return tensor.neg(); }
inline Tensor operator~(const Tensor &tensor) { return tensor.neg(); }

namespace indexing {
struct Slice {
  Slice(CUVET_OPERANDS) {}
};
constexpr nullopt_t None = nullopt;
constexpr int Ellipsis = 0;
} // namespace indexing

using CheckedFrom = const char *;
struct TensorArg {
  TensorArg(const Tensor &, const char *, int) {}
};
inline void checkAllSameGPU(CheckedFrom, std::initializer_list<TensorArg>) {}
inline void checkAllSameType(CheckedFrom, std::initializer_list<TensorArg>) {}
inline void checkAllContiguous(CheckedFrom, std::initializer_list<TensorArg>) {}

struct Context {
  void alertNotDeterministic(const char *);
  bool deterministicAlgorithms() const;
};
Context &globalContext();

struct NoGradGuard {};

} // namespace at

namespace c10 {
struct Error : std::exception {};
} // namespace c10
#define C10_LOG_API_USAGE_ONCE(...)
