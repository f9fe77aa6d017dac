// Accessors. They step through a tensor as if it were contiguous, which any layout is as good as.

namespace at {

template <class T> struct DefaultPtrTraits {
  using PtrType = T *;
};
template <class T> struct RestrictPtrTraits {
  using PtrType = T *;
};

template <class T, size_t rank, template <class> class Traits = DefaultPtrTraits,
          class Index = int64_t>
struct TensorAccessor {
  C10_HOST_DEVICE Index size(Index axis) const { return sizes_[axis]; }
  C10_HOST_DEVICE Index stride(Index axis) const { return strides_[axis]; }
  C10_HOST_DEVICE T *data() const { return data_; }
  C10_HOST_DEVICE decltype(auto) operator[](Index index) const {
    if constexpr (rank == 1) {
      return data_[index * strides_[0]];
    } else {
      TensorAccessor<T, rank - 1, Traits, Index> row;
      row.data_ = data_ + index * strides_[0];
      takeAxes(row, std::make_index_sequence<rank - 1>());
      return row;
    }
  }
  template <class Row, size_t... axes>
  C10_HOST_DEVICE void takeAxes(Row &row, std::index_sequence<axes...>) const {
    ((row.sizes_[axes] = sizes_[axes + 1], row.strides_[axes] = strides_[axes + 1]), ...);
  }

  T *data_;
  Index sizes_[rank];
  Index strides_[rank];
};

template <class T, size_t rank, template <class> class Traits = DefaultPtrTraits,
          class Index = int64_t>
struct GenericPackedTensorAccessor : TensorAccessor<T, rank, Traits, Index> {
  GenericPackedTensorAccessor() = default;
  template <class Given>
  C10_HOST_DEVICE GenericPackedTensorAccessor(T *data, const Given *sizes, const Given *strides) {
    this->data_ = data;
    for (size_t axis = 0; axis < rank; ++axis)
      this->sizes_[axis] = sizes[axis], this->strides_[axis] = strides[axis];
  }
};
template <class T, size_t rank, template <class> class Traits = DefaultPtrTraits,
          class Index = int64_t>
using PackedTensorAccessor = GenericPackedTensorAccessor<T, rank, Traits, Index>;
template <class T, size_t rank, template <class> class Traits = DefaultPtrTraits>
using PackedTensorAccessor32 = GenericPackedTensorAccessor<T, rank, Traits, int32_t>;
template <class T, size_t rank, template <class> class Traits = DefaultPtrTraits>
using PackedTensorAccessor64 = GenericPackedTensorAccessor<T, rank, Traits, int64_t>;

} // namespace at
