// Shapes, devices and the options of a new tensor, and the functions that have models.

namespace __cuvet::tensor {

struct Handle;
using Type = c10::ScalarType;

int64_t rank(Handle *);
int64_t size(Handle *, int64_t axis);
int64_t stride(Handle *, int64_t axis);
int64_t count(Handle *);
Type type(Handle *);
int8_t device(Handle *);
bool isDense(Handle *);
size_t elementBytes(Type);

/// `wanted` is Undefined if any type will do.
template <class T> T *data(Handle *, Type wanted, bool isForAccessor);

/// With the shape of `like`, if that is given.
Handle *make(const int64_t *sizes, int64_t rank, Handle *like, Type, int8_t device, bool isPinned,
             bool isFilled);
/// The same elements in another shape, of which one size may be -1.
Handle *reshape(Handle *, const int64_t *sizes, int64_t rank);
Handle *permute(Handle *, const int64_t *axes, int64_t rank);
Handle *transpose(Handle *, int64_t a, int64_t b);
/// Some of the positions on one axis.
Handle *part(Handle *, int64_t axis);
Handle *dense(Handle *);
/// An operator that may write the tensor and wait for the GPU. Nothing is known of its result.
Handle *operate(Handle *);

} // namespace __cuvet::tensor

namespace c10 {

using std::make_optional;
using std::nullopt;
using std::nullopt_t;
using std::optional;
using std::string_view;
template <class T, unsigned = 0> using SmallVector = std::vector<T>;
template <class T> using List = std::vector<T>;
using SymInt = int64_t;
template <class... Parts> std::string str(const Parts &...);

template <class T> struct ArrayRef {
  using value_type = T;
  using iterator = const T *;
  ArrayRef() {}
  ArrayRef(const T &one) : first(&one), length(1) {}
  ArrayRef(const T *first, size_t length) : first(first), length(length) {}
  ArrayRef(const T *first, const T *end) : first(first), length(end - first) {}
  ArrayRef(const std::initializer_list<T> &list) : first(list.begin()), length(list.size()) {}
  ArrayRef(const std::vector<T> &list) : first(list.data()), length(list.size()) {}
  template <size_t count>
  ArrayRef(const std::array<T, count> &list) : first(list.data()), length(count) {}
  template <size_t count> ArrayRef(const T (&list)[count]) : first(list), length(count) {}

  T operator[](size_t index) const {
    if constexpr (std::is_same<T, int64_t>::value)
      if (isOfTensor)
        return areStrides ? __cuvet::tensor::stride(owner, index)
                          : __cuvet::tensor::size(owner, index);
    return first[index];
  }
  T at(size_t index) const { return (*this)[index]; }
  T front() const { return (*this)[0]; }
  T back() const { return (*this)[isOfTensor ? -1 : length - 1]; }
  size_t size() const { return length; }
  bool empty() const { return length == 0; }
  const T *data() const { return first; }
  const T *begin() const { return first; }
  const T *end() const { return first + length; }
  ArrayRef slice(size_t start) const { return {first + start, length - start}; }
  ArrayRef slice(size_t start, size_t count) const { return {first + start, count}; }
  std::vector<T> vec() const;
  bool equals(ArrayRef) const;

  const T *first = nullptr;
  size_t length = 0;
  /// A tensor's own sizes and strides are asked for one by one.
  bool isOfTensor = false;
  bool areStrides = false;
  __cuvet::tensor::Handle *owner = nullptr;
};
using IntArrayRef = ArrayRef<int64_t>;
using IntList = IntArrayRef;
using SymIntArrayRef = IntArrayRef;
using OptionalIntArrayRef = optional<IntArrayRef>;
using IntHeaderOnlyArrayRef = IntArrayRef;
template <class T> using HeaderOnlyArrayRef = ArrayRef<T>;
bool operator==(IntArrayRef, IntArrayRef);
bool operator!=(IntArrayRef, IntArrayRef);
std::ostream &operator<<(std::ostream &, IntArrayRef);

template <class T> struct Range {
  struct Position {
    T value;
    T operator*() const { return value; }
    void operator++() { ++value; }
    bool operator!=(const Position &end) const { return value < end.value; }
  } first, last;
  Position begin() const { return first; }
  Position end() const { return last; }
};
template <class T> Range<T> irange(T end) { return {{0}, {end}}; }
template <class First, class T> Range<T> irange(First first, T end) { return {{T(first)}, {end}}; }

inline size_t elementSize(ScalarType type) { return __cuvet::tensor::elementBytes(type); }

enum class DeviceType : int8_t {
  CPU,
  CUDA,
  HIP = 6,
  XLA = 9,
  XPU = 12,
  MPS,
  Meta,
  PrivateUse1 = 20,
  COMPILE_TIME_MAX_DEVICE_TYPES
};
constexpr DeviceType kCPU = DeviceType::CPU, kCUDA = DeviceType::CUDA, kHIP = DeviceType::HIP;
constexpr DeviceType kXLA = DeviceType::XLA, kXPU = DeviceType::XPU, kMPS = DeviceType::MPS;
constexpr DeviceType kMeta = DeviceType::Meta, kPrivateUse1 = DeviceType::PrivateUse1;
using DeviceIndex = int8_t;

struct Device {
  using Type = DeviceType;
  Device(DeviceType kind, DeviceIndex number = -1) : kind(kind), number(number) {}
  Device(const std::string &);
  DeviceType type() const { return kind; }
  DeviceIndex index() const { return number; }
  bool has_index() const;
  bool is_cuda() const { return kind == kCUDA; }
  bool is_cpu() const { return kind == kCPU; }
  bool is_meta() const { return kind == kMeta; }
  bool is_xpu() const { return kind == kXPU; }
  bool is_privateuseone() const { return kind == kPrivateUse1; }
  bool operator==(const Device &other) const { return kind == other.kind; }
  bool operator!=(const Device &other) const { return kind != other.kind; }
  std::string str() const;
  DeviceType kind;
  DeviceIndex number;
};
std::ostream &operator<<(std::ostream &, const Device &);

std::string DeviceTypeName(DeviceType, bool isLowerCase = false);

enum class Layout : int8_t { Strided, Sparse };
constexpr Layout kStrided = Layout::Strided, kSparse = Layout::Sparse;
enum class MemoryFormat : int8_t { Contiguous, Preserve, ChannelsLast, ChannelsLast3d };
#define LEGACY_CONTIGUOUS_MEMORY_FORMAT c10::MemoryFormat::Contiguous

struct TypeMeta {
  ScalarType toScalarType() const { return type; }
  size_t itemsize() const { return elementSize(type); }
  std::string_view name() const;
  bool operator==(TypeMeta other) const { return type == other.type; }
  bool operator!=(TypeMeta other) const { return type != other.type; }
  bool operator==(ScalarType other) const { return type == other; }
  bool operator!=(ScalarType other) const { return type != other; }
  ScalarType type;
};
inline bool operator==(ScalarType a, TypeMeta b) { return a == b.type; }
inline bool operator!=(ScalarType a, TypeMeta b) { return a != b.type; }
inline ScalarType typeMetaToScalarType(TypeMeta meta) { return meta.type; }
inline TypeMeta scalarTypeToTypeMeta(ScalarType type) { return {type}; }
std::ostream &operator<<(std::ostream &, TypeMeta);

struct TensorOptions {
  TensorOptions() {}
  TensorOptions(ScalarType type) : type(type), hasType(true) {}
  TensorOptions(TypeMeta meta) : type(meta.type), hasType(true) {}
  TensorOptions(DeviceType place) : place(place), hasPlace(true) {}
  TensorOptions(Device device) : place(device.kind), hasPlace(true) {}
  TensorOptions(Layout) {}
  TensorOptions(MemoryFormat) {}

  /// What `other` does not say stays as it is.
  TensorOptions merge_in(const TensorOptions &other) const {
    TensorOptions merged = *this;
    if (other.hasType)
      merged.type = other.type, merged.hasType = true;
    if (other.hasPlace)
      merged.place = other.place, merged.hasPlace = true;
    merged.isPinned |= other.isPinned;
    return merged;
  }
  TensorOptions dtype(ScalarType type) const { return merge_in(type); }
  TensorOptions dtype(TypeMeta meta) const { return merge_in(meta); }
  template <class T> TensorOptions dtype() const { return merge_in(CppTypeToScalarType<T>::value); }
  TensorOptions device(Device device) const { return merge_in(device); }
  TensorOptions device(DeviceType place, DeviceIndex) const { return merge_in(place); }
  TensorOptions device_index(DeviceIndex) const { return merge_in(kCUDA); }
  TensorOptions pinned_memory(bool isWanted) const {
    TensorOptions pinned = *this;
    pinned.isPinned = isWanted;
    return pinned;
  }
  TensorOptions layout(Layout) const { return *this; }
  TensorOptions memory_format(MemoryFormat) const { return *this; }
  TensorOptions requires_grad(bool) const { return *this; }
  TypeMeta dtype() const { return {type}; }
  Device device() const { return place; }
  Layout layout() const { return kStrided; }

  ScalarType type = kFloat;
  DeviceType place = kCPU;
  bool hasType = false;
  bool hasPlace = false;
  bool isPinned = false;
};
inline TensorOptions dtype(ScalarType type) { return type; }
inline TensorOptions dtype(TypeMeta meta) { return meta; }
template <class T> TensorOptions dtype() { return CppTypeToScalarType<T>::value; }
inline TensorOptions device(Device device) { return device; }
inline TensorOptions requires_grad(bool = true) { return {}; }

} // namespace c10

namespace caffe2 {
using c10::TypeMeta;
}
