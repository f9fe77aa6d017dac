// Groups of threads: the grid, a cluster, a block, a tile of a block, and a warp's active lanes.
#ifndef CUVET_COOPERATIVE_GROUPS_H
#define CUVET_COOPERATIVE_GROUPS_H

#include "cuda_runtime.h"

namespace __cuvet {
__device__ void exchange(void *value, size_t bytes);

// Stands for a value that depends on other threads.
template <class T> __device__ T exchanged(T value) {
  exchange(&value, sizeof value);
  return value;
}
} // namespace __cuvet

namespace cooperative_groups {
// The toolkit keeps everything in this namespace, which is part of each qualified name.
namespace __v1 {
class thread_group {
public:
  __device__ void sync() const;
  __device__ unsigned long long size() const;
  __device__ unsigned long long num_threads() const;
  __device__ unsigned long long thread_rank() const;

protected:
  __device__ thread_group();

private:
  unsigned long long __state[2];
};

class grid_group : public thread_group {
public:
  __device__ bool is_valid() const;
  __device__ void sync() const;
  static __device__ unsigned long long size();
  static __device__ unsigned long long num_threads();
  static __device__ unsigned long long thread_rank();
  static __device__ unsigned long long num_blocks();
  static __device__ unsigned long long block_rank();
  static __device__ dim3 dim_blocks();
  static __device__ dim3 group_dim();
  static __device__ dim3 block_index();
  static __device__ dim3 dim_threads();
  static __device__ dim3 thread_index();
  static __device__ unsigned long long num_clusters();
  static __device__ unsigned long long cluster_rank();
  static __device__ dim3 dim_clusters();
  static __device__ dim3 cluster_index();
};

class cluster_group : public thread_group {
public:
  struct arrival_token {};
  static __device__ void sync();
  static __device__ arrival_token barrier_arrive();
  static __device__ void barrier_wait();
  static __device__ void barrier_wait(arrival_token &&);
  static __device__ unsigned size();
  static __device__ unsigned num_threads();
  static __device__ unsigned thread_rank();
  static __device__ unsigned num_blocks();
  static __device__ unsigned block_rank();
  static __device__ dim3 dim_blocks();
  static __device__ dim3 dim_threads();
  static __device__ dim3 block_index();
  static __device__ dim3 thread_index();
  static __device__ unsigned query_shared_rank(const void *address);
  template <class T> static __device__ T *map_shared_rank(T *address, int rank);
};

class thread_block : public thread_group {
public:
  static __device__ void sync();
  static __device__ unsigned size();
  static __device__ unsigned num_threads();
  static __device__ unsigned thread_rank();
  static __device__ dim3 group_index();
  static __device__ dim3 thread_index();
  static __device__ dim3 group_dim();
  static __device__ dim3 dim_threads();

private:
  void *__scratch;
};

// Here and below, a template that may be instantiated with a local type must have a body.
#define CUVET_LANE_FUNCTIONS                                                                       \
  __device__ unsigned meta_group_rank() const;                                                     \
  __device__ unsigned meta_group_size() const;                                                     \
  __device__ int any(int predicate) const;                                                         \
  __device__ int all(int predicate) const;                                                         \
  __device__ unsigned ballot(int predicate) const;                                                 \
  template <class T> __device__ unsigned match_any(T value) const;                                 \
  template <class T> __device__ unsigned match_all(T value, int &allEqual) const;                  \
  template <class T> __device__ T shfl(T value, int lane) const {                                  \
    return __cuvet::exchanged(value);                                                              \
  }                                                                                                \
  template <class T> __device__ T shfl_up(T value, unsigned distance) const {                      \
    return __cuvet::exchanged(value);                                                              \
  }                                                                                                \
  template <class T> __device__ T shfl_down(T value, unsigned distance) const {                    \
    return __cuvet::exchanged(value);                                                              \
  }

class coalesced_group : public thread_group {
public:
  __device__ void sync() const;
  __device__ unsigned size() const;
  __device__ unsigned num_threads() const;
  __device__ unsigned thread_rank() const;
  CUVET_LANE_FUNCTIONS
};

template <unsigned Size, class Parent = void> class thread_block_tile : public thread_group {
public:
  template <class Other> __device__ thread_block_tile(const thread_block_tile<Size, Other> &);
  __device__ void sync() const;
  static __device__ constexpr unsigned size() { return Size; }
  static __device__ constexpr unsigned num_threads() { return Size; }
  static __device__ unsigned thread_rank();
  template <class T> __device__ T shfl_xor(T value, unsigned laneBits) const {
    return __cuvet::exchanged(value);
  }
  CUVET_LANE_FUNCTIONS
};

#undef CUVET_LANE_FUNCTIONS

template <unsigned MaxThreads = 1024> struct block_tile_memory {};

__device__ grid_group this_grid();
__device__ cluster_group this_cluster();
__device__ thread_block this_thread_block();
template <unsigned MaxThreads>
__device__ thread_block this_thread_block(block_tile_memory<MaxThreads> &scratch);
__device__ thread_block_tile<1> this_thread();
__device__ coalesced_group coalesced_threads();

template <unsigned Size, class Parent>
__device__ thread_block_tile<Size, Parent> tiled_partition(const Parent &parent);
__device__ thread_group tiled_partition(const thread_group &parent, unsigned size);
__device__ coalesced_group tiled_partition(const coalesced_group &parent, unsigned size);
template <class Group>
__device__ coalesced_group binary_partition(const Group &parent, bool predicate);
template <class Group, class T>
__device__ coalesced_group labeled_partition(const Group &parent, T label);

template <class Group, class Function, class... Arguments>
__device__ void invoke_one(const Group &group, Function &&function, Arguments &&...arguments);

template <class Group> __device__ void sync(const Group &group);
template <class Group>
__device__ auto thread_rank(const Group &group) -> decltype(group.thread_rank());
template <class Group>
__device__ auto group_size(const Group &group) -> decltype(group.num_threads());
} // namespace __v1
using namespace __v1;
} // namespace cooperative_groups

#endif
