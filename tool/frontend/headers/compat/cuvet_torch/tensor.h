// A tensor is a handle, which the models map to its shape, its type and its memory.

struct AtenTensorOpaque;

namespace at {
class Tensor;
}

namespace __cuvet {
/// Any argument of an operator that has no model.
struct Anything {
  Anything() = default;
  template <class T> Anything(const T &) {}
  Anything(std::initializer_list<Anything>) {}
  Anything(const at::Tensor &);
};
} // namespace __cuvet

#define CUVET_OPERAND ::__cuvet::Anything = {}
#define CUVET_OPERANDS                                                                             \
  CUVET_OPERAND, CUVET_OPERAND, CUVET_OPERAND, CUVET_OPERAND, CUVET_OPERAND, CUVET_OPERAND

// clang-format off
// These keep a tensor's shape, and have a form that works in place.
#define CUVET_ELEMENTWISE(X)                                                                       \
  X(abs) X(ceil) X(clamp) X(clamp_max) X(clamp_min) X(cos) X(cumsum) X(erf) X(exp) X(floor) X(log) \
  X(log2) X(logical_not) X(masked_fill) X(nan_to_num) X(neg) X(pow) X(reciprocal) X(relu) X(round) \
  X(rsqrt) X(sigmoid) X(sign) X(sin) X(sqrt) X(square) X(tanh) X(tril) X(triu)         \
  X(acos) X(asin) X(atan) X(bitwise_not) X(clip) X(cosh) X(cumprod) X(exp2) X(expm1) X(frac)       \
  X(log10) X(log1p) X(negative) X(sinh) X(tan) X(trunc)
// These may give another shape, and have such a form too.
#define CUVET_BROADCASTING(X)                                                                      \
  X(add) X(addcdiv) X(addcmul) X(addmm) X(addmv) X(baddbmm) X(bitwise_and) X(bitwise_or) X(div)    \
  X(eq) X(floor_divide) X(fmod) X(ge) X(gt) X(index_add) X(index_copy) X(index_fill) X(index_put)  \
  X(le) X(lerp) X(logical_and) X(logical_or) X(lt) X(masked_scatter) X(mul) X(ne) X(remainder)     \
  X(scatter) X(scatter_add) X(sub) X(as_strided) X(atan2) X(bitwise_xor) X(divide) X(logical_xor)  \
  X(multiply) X(put) X(scatter_reduce) X(subtract) X(true_divide)
#define CUVET_OTHER_OPERATORS(X)                                                                   \
  X(all) X(amax) X(amin) X(any) X(bernoulli) X(multinomial) X(argmax) X(argmin) X(argsort)         \
  X(bincount) X(bmm) X(broadcast_to) X(diag) X(diagonal) X(dot) X(expand) X(expand_as) X(flip)     \
  X(gather) X(index) X(index_select) X(inverse) X(isinf) X(isnan) X(log_softmax) X(masked_select)  \
  X(matmul) X(maximum) X(mean) X(minimum) X(mm) X(movedim) X(mv) X(nonzero) X(norm) X(prod)        \
  X(repeat) X(repeat_interleave) X(roll) X(softmax) X(std) X(sum) X(take) X(tile) X(unfold) X(var) \
  X(where) X(count_nonzero) X(cross) X(det) X(diag_embed) X(diff) X(histc) X(isfinite)             \
  X(logsumexp) X(outer) X(rot90) X(sum_to_size) X(take_along_dim) X(trace) X(unflatten)
#define CUVET_PAIR_OPERATORS(X) X(sort) X(topk) X(kthvalue) X(cummax) X(cummin)
#define CUVET_LIST_OPERATORS(X) X(chunk) X(split) X(split_with_sizes) X(unbind)
// clang-format on

namespace at {

struct Generator {
  std::mutex &mutex();
  template <class T> T *get() const;
  void *state;
};

struct Storage {
  size_t nbytes() const;
  void *data() const;
  void *data_ptr() const;
};

/// What `type()` gives.
struct DeprecatedTypeProperties : TensorOptions {
  ScalarType scalarType() const { return type; }
  bool is_cuda() const { return place == kCUDA; }
  bool is_sparse() const { return false; }
  TensorOptions options() const { return *this; }
  TensorOptions toScalarType(ScalarType other) const { return dtype(other); }
  std::string toString() const;
  bool operator==(const DeprecatedTypeProperties &other) const { return type == other.type; }
  bool operator!=(const DeprecatedTypeProperties &other) const { return type != other.type; }
};

class Tensor {
public:
  Tensor() : handle(::__cuvet::any<::__cuvet::tensor::Handle *>()) {}
  explicit Tensor(::__cuvet::tensor::Handle *handle) : handle(handle) {}

  int64_t dim() const { return __cuvet::tensor::rank(handle); }
  int64_t ndimension() const { return dim(); }
  int64_t size(int64_t axis) const { return __cuvet::tensor::size(handle, axis); }
  int64_t sym_size(int64_t axis) const { return size(axis); }
  int64_t stride(int64_t axis) const { return __cuvet::tensor::stride(handle, axis); }
  int64_t numel() const { return __cuvet::tensor::count(handle); }
  IntArrayRef sizes() const { return axes(false); }
  IntArrayRef sym_sizes() const { return axes(false); }
  IntArrayRef strides() const { return axes(true); }
  ScalarType scalar_type() const { return __cuvet::tensor::type(handle); }
  TypeMeta dtype() const { return {scalar_type()}; }
  int64_t element_size() const { return elementSize(scalar_type()); }
  size_t itemsize() const { return element_size(); }
  size_t nbytes() const { return numel() * element_size(); }
  Device device() const {
    return {DeviceType(__cuvet::tensor::device(handle)), get_device_index()};
  }
  bool is_cuda() const { return __cuvet::tensor::device(handle) == int8_t(kCUDA); }
  bool is_cpu() const { return __cuvet::tensor::device(handle) == int8_t(kCPU); }
  bool is_meta() const { return __cuvet::tensor::device(handle) == int8_t(kMeta); }
  bool is_contiguous() const { return __cuvet::tensor::isDense(handle); }
  bool is_contiguous(MemoryFormat format) const {
    return format == MemoryFormat::Contiguous ? is_contiguous() : __cuvet::any<bool>();
  }
  Layout layout() const { return kStrided; }
  TensorOptions options() const { return TensorOptions(scalar_type()).device(device()); }
  DeprecatedTypeProperties type() const { return {options()}; }
  DeviceIndex get_device() const;
  DeviceIndex get_device_index() const;
  bool defined() const;
  bool requires_grad() const;
  bool is_sparse() const;
  bool is_pinned() const;
  bool is_complex() const;
  bool is_floating_point() const;
  bool is_non_overlapping_and_dense() const;
  bool is_same_size(const Tensor &) const;
  bool is_same(const Tensor &) const;
  bool equal(const Tensor &) const;
  bool has_storage() const;
  int64_t storage_offset() const;
  Storage storage() const;
  MemoryFormat suggest_memory_format() const;
  std::string toString() const;
  AtenTensorOpaque *get() const;
  void record_stream(::__cuvet::Anything) const {}

  void *data_ptr() const {
    return __cuvet::tensor::data<void>(handle, ScalarType::Undefined, false);
  }
  void *mutable_data_ptr() const { return data_ptr(); }
  const void *const_data_ptr() const { return data_ptr(); }
  template <class T> T *data_ptr() const { return elements<T>(false); }
  template <class T> T *data() const { return elements<T>(false); }
  template <class T> T *mutable_data_ptr() const { return elements<T>(false); }
  template <class T> const T *const_data_ptr() const { return elements<T>(false); }

  template <class T, size_t rank, template <class> class Traits = DefaultPtrTraits,
            class Index = int64_t>
  GenericPackedTensorAccessor<T, rank, Traits, Index> generic_packed_accessor() const {
    TORCH_CHECK(dim() == rank);
    GenericPackedTensorAccessor<T, rank, Traits, Index> accessor;
    accessor.data_ = elements<T>(true);
    Index step = 1;
    for (int axis = rank - 1; axis >= 0; --axis) {
      accessor.strides_[axis] = step;
      step *= accessor.sizes_[axis] = size(axis);
    }
    return accessor;
  }
  template <class T, size_t rank, template <class> class Traits = DefaultPtrTraits,
            class Index = int64_t>
  auto packed_accessor() const {
    return generic_packed_accessor<T, rank, Traits, Index>();
  }
  template <class T, size_t rank, template <class> class Traits = DefaultPtrTraits>
  auto packed_accessor32() const {
    return generic_packed_accessor<T, rank, Traits, int32_t>();
  }
  template <class T, size_t rank, template <class> class Traits = DefaultPtrTraits>
  auto packed_accessor64() const {
    return generic_packed_accessor<T, rank, Traits, int64_t>();
  }
  template <class T, size_t rank> TensorAccessor<T, rank> accessor() const {
    return generic_packed_accessor<T, rank>();
  }

  static Tensor made(IntArrayRef shape, const TensorOptions &options, bool isFilled) {
    return Tensor(__cuvet::tensor::make(
        shape.first, shape.length, shape.isOfTensor && !shape.areStrides ? shape.owner : nullptr,
        options.type, int8_t(options.place), options.isPinned, isFilled));
  }
  Tensor new_empty(IntArrayRef shape, TensorOptions given = {}) const {
    return made(shape, options().merge_in(given), false);
  }
  Tensor new_zeros(IntArrayRef shape, TensorOptions given = {}) const {
    return made(shape, options().merge_in(given), true);
  }
  Tensor new_ones(IntArrayRef shape, TensorOptions given = {}) const {
    return new_zeros(shape, given);
  }
  Tensor new_full(IntArrayRef shape, const Scalar &, TensorOptions given = {}) const {
    return new_zeros(shape, given);
  }
  Tensor to(TensorOptions given, CUVET_OPERANDS) const {
    return operated(), new_zeros(sizes(), given);
  }
  Tensor to(Device place, ScalarType type, CUVET_OPERANDS) const {
    return to(TensorOptions(type).device(place));
  }
  Tensor to(const Tensor &other, CUVET_OPERANDS) const { return to(other.options()); }
  Tensor toType(ScalarType type) const { return to(type); }
  Tensor type_as(const Tensor &other) const { return to(other); }
  Tensor cpu() const { return to(kCPU); }
  Tensor cuda() const { return to(kCUDA); }
  Tensor pin_memory() const { return to(TensorOptions().pinned_memory(true)); }
  Tensor clone(CUVET_OPERAND) const { return to(TensorOptions()); }
  Tensor detach() const { return *this; }
  Tensor data() const { return *this; }
  const Tensor &set_requires_grad(bool) const { return *this; }
  const Tensor &requires_grad_(bool = true) const { return *this; }

  Tensor contiguous(MemoryFormat format = MemoryFormat::Contiguous) const {
    return format == MemoryFormat::Contiguous ? Tensor(__cuvet::tensor::dense(handle)) : operated();
  }
  Tensor view(IntArrayRef shape) const {
    return Tensor(__cuvet::tensor::reshape(handle, shape.first, shape.length));
  }
  Tensor view(ScalarType) const { return operated(); }
  Tensor reshape(IntArrayRef shape) const { return contiguous().view(shape); }
  Tensor view_as(const Tensor &other) const { return view(other.sizes()); }
  Tensor reshape_as(const Tensor &other) const { return reshape(other.sizes()); }
  Tensor flatten() const { return reshape({-1}); }
  Tensor flatten(int64_t, int64_t = -1) const { return contiguous().regrouped(); }
  Tensor squeeze(CUVET_OPERAND) const { return regrouped(); }
  Tensor unsqueeze(int64_t) const { return regrouped(); }
  Tensor permute(IntArrayRef axes) const {
    return Tensor(__cuvet::tensor::permute(handle, axes.first, axes.length));
  }
  Tensor transpose(int64_t a, int64_t b) const {
    return Tensor(__cuvet::tensor::transpose(handle, a, b));
  }
  Tensor t() const { return transpose(0, 1); }
  Tensor mT() const { return transpose(-2, -1); }
  Tensor narrow(int64_t axis, int64_t, int64_t) const {
    return Tensor(__cuvet::tensor::part(handle, axis));
  }
  Tensor select(int64_t axis, int64_t) const { return narrow(axis, 0, 0); }
  Tensor slice(int64_t axis = 0, CUVET_OPERANDS) const { return narrow(axis, 0, 0); }
  Tensor operator[](::__cuvet::Anything) const { return operated(); }

  // Other handles of the same tensor keep its old shape.
  Tensor &resize_(IntArrayRef shape, CUVET_OPERAND) const { return becomes(new_zeros(shape)); }
  Tensor &resize_as_(const Tensor &other) const { return resize_(other.sizes()); }
  Tensor &transpose_(int64_t a, int64_t b) const { return becomes(transpose(a, b)); }
  Tensor &t_() const { return becomes(t()); }
  Tensor &squeeze_(CUVET_OPERAND) const { return becomes(regrouped()); }
  Tensor &unsqueeze_(int64_t) const { return becomes(regrouped()); }
  Tensor &set_(CUVET_OPERANDS) const { return becomes(operated()); }

  template <class T> T item() const { return operated(), __cuvet::any<T>(); }
  Scalar item() const { return item<Scalar>(); }
  Tensor max() const { return operated(); }
  Tensor min() const { return operated(); }
  Tensor grad() const;

#define CUVET_IN_PLACE(name)                                                                       \
  Tensor &name##_(CUVET_OPERANDS) const { return operated(), becomes(*this); }
#define CUVET_SAME_SHAPE(name)                                                                     \
  Tensor name(CUVET_OPERANDS) const { return to(__cuvet::any<ScalarType>()); }
#define CUVET_ANY_SHAPE(name)                                                                      \
  Tensor name(CUVET_OPERANDS) const { return operated(); }
#define CUVET_PAIR(name)                                                                           \
  std::tuple<Tensor, Tensor> name(CUVET_OPERANDS) const {                                          \
    return operated(), __cuvet::any<std::tuple<Tensor, Tensor>>();                                 \
  }
#define CUVET_LIST(name)                                                                           \
  std::vector<Tensor> name(CUVET_OPERANDS) const {                                                 \
    return operated(), __cuvet::any<std::vector<Tensor>>();                                        \
  }
#define CUVET_UPDATE(op)                                                                           \
  Tensor &operator op(::__cuvet::Anything) { return add_(); }
  CUVET_ELEMENTWISE(CUVET_SAME_SHAPE)
  CUVET_ELEMENTWISE(CUVET_IN_PLACE)
  CUVET_BROADCASTING(CUVET_ANY_SHAPE)
  CUVET_BROADCASTING(CUVET_IN_PLACE)
  CUVET_OTHER_OPERATORS(CUVET_ANY_SHAPE)
  CUVET_PAIR_OPERATORS(CUVET_PAIR)
  CUVET_LIST_OPERATORS(CUVET_LIST)
  CUVET_IN_PLACE(zero)
  CUVET_IN_PLACE(fill)
  CUVET_IN_PLACE(copy)
  CUVET_IN_PLACE(normal)
  CUVET_IN_PLACE(uniform)
  CUVET_IN_PLACE(random)
  CUVET_IN_PLACE(bernoulli)
  CUVET_UPDATE(+=)
  CUVET_UPDATE(-=)
  CUVET_UPDATE(*=)
  CUVET_UPDATE(/=)
  CUVET_UPDATE(&=)
  CUVET_UPDATE(|=)
  Tensor &operator=(const Scalar &) && { return fill_(); }
  std::tuple<Tensor, Tensor> max(int64_t, bool = false) const { return sort(); }
  std::tuple<Tensor, Tensor> min(int64_t, bool = false) const { return sort(); }
#undef CUVET_IN_PLACE
#undef CUVET_SAME_SHAPE
#undef CUVET_ANY_SHAPE
#undef CUVET_PAIR
#undef CUVET_LIST
#undef CUVET_UPDATE
  Tensor(const Tensor &) = default;
  Tensor &operator=(const Tensor &) & = default;
  Tensor &operator=(const Tensor &other) && { return copy_(other); }

  Tensor operated() const { return Tensor(__cuvet::tensor::operate(handle)); }
  template <class T> T *elements(bool isForAccessor) const {
    return __cuvet::tensor::data<T>(handle, CppTypeToScalarType<std::remove_const_t<T>>::value,
                                    isForAccessor);
  }

private:
  IntArrayRef axes(bool areStrides) const {
    IntArrayRef list(__cuvet::any<const int64_t *>(), size_t(dim()));
    list.isOfTensor = true;
    list.areStrides = areStrides;
    list.owner = handle;
    return list;
  }
  Tensor regrouped() const { return view(__cuvet::any<IntArrayRef>()); }
  Tensor &becomes(const Tensor &other) const { return const_cast<Tensor &>(*this) = other; }

  ::__cuvet::tensor::Handle *handle;
};

using TensorBase = Tensor;
using TensorList = ArrayRef<Tensor>;
std::ostream &operator<<(std::ostream &, const Tensor &);

} // namespace at

inline __cuvet::Anything::Anything(const at::Tensor &tensor) { tensor.operated(); }
