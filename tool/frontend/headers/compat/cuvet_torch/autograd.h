// Functions with a derivative of their own. `apply` runs `forward`; PyTorch calls `backward`.

namespace c10 {

struct IValue {
  IValue(CUVET_OPERAND) {}
  template <class T> IValue &operator=(const T &) { return *this; }
  template <class T> T to() const { return ::__cuvet::any<T>(); }
  template <class T> optional<T> toOptional() const { return to<optional<T>>(); }
  at::Tensor toTensor() const { return {}; }
  int64_t toInt() const { return to<int64_t>(); }
  SymInt toSymInt() const { return toInt(); }
  double toDouble() const { return to<double>(); }
  bool toBool() const { return to<bool>(); }
  bool isNone() const { return to<bool>(); }
  Scalar toScalar() const { return {}; }
  ScalarType toScalarType() const { return to<ScalarType>(); }
  std::vector<int64_t> toIntVector() const { return to<std::vector<int64_t>>(); }
  List<int64_t> toIntList() const { return toIntVector(); }
  List<SymInt> toSymIntList() const { return toIntVector(); }
  std::vector<at::Tensor> toTensorVector() const { return to<std::vector<at::Tensor>>(); }
  const std::string &toStringRef() const;
};

} // namespace c10

namespace at {
struct AutoDispatchBelowADInplaceOrView {};
struct AutoDispatchBelowAutograd {};
struct AutoNonVariableTypeMode {
  AutoNonVariableTypeMode(bool = true) {}
};
} // namespace at

namespace torch::autograd {

using Variable = Tensor;
using variable_list = std::vector<Variable>;
using tensor_list = variable_list;

struct AutogradContext {
  struct {
    IValue operator[](const char *) const { return {}; }
    IValue operator[](const std::string &) const { return {}; }
  } saved_data;
  void save_for_backward(const variable_list &) {}
  void mark_dirty(const variable_list &) {}
  void mark_non_differentiable(const variable_list &) {}
  void set_materialize_grads(bool) {}
  bool needs_input_grad(size_t) const;
  variable_list get_saved_variables() const { return ::__cuvet::any<variable_list>(); }
};

template <class T> struct Function {
  template <class X = T, class... Arguments> static auto apply(Arguments &&...arguments) {
    AutogradContext context;
    return X::forward(&context, std::forward<Arguments>(arguments)...);
  }
};

bool any_variable_requires_grad(const variable_list &);

} // namespace torch::autograd
