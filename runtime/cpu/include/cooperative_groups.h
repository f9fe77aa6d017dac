// Groups of threads: the grid, a block, a tile of a block, and some lanes of a warp.
#ifndef CUVET_COOPERATIVE_GROUPS_H
#define CUVET_COOPERATIVE_GROUPS_H

#include "cuda_runtime.h"

#ifdef __CUDACC__
#include "cuvet/group_members.h"

namespace cooperative_groups {
// The toolkit keeps everything in this namespace, which is part of each qualified name.
namespace __v1 {

// Each `sync` passes on its caller's line, by which a block's barrier is known.
class thread_group {
public:
  CUVET_INLINE explicit thread_group(__cuvet::Members members) : __members(members) {}
  CUVET_INLINE void sync(int line = __builtin_LINE()) const { __members.sync(line); }
  CUVET_INLINE unsigned long long size() const { return __members.size(); }
  CUVET_INLINE unsigned long long num_threads() const { return size(); }
  CUVET_INLINE unsigned long long thread_rank() const { return __members.rank(); }

  __cuvet::Members __members;
};

class grid_group : public thread_group {
public:
  CUVET_INLINE grid_group() : thread_group({__cuvet::Members::Grid}) {}
  CUVET_INLINE bool is_valid() const { return __cuvet::isCooperative(); }
  CUVET_INLINE void sync(int = 0) const { __cuvet::meetGrid(); }
  static CUVET_INLINE unsigned long long size() { return __cuvet::threadsInGrid(); }
  static CUVET_INLINE unsigned long long num_threads() { return size(); }
  static CUVET_INLINE unsigned long long thread_rank() { return __cuvet::rankInGrid(); }
  static CUVET_INLINE unsigned long long num_blocks() { return __cuvet::blocksInGrid(); }
  static CUVET_INLINE unsigned long long block_rank() { return __cuvet::rankOfBlock(); }
  static CUVET_INLINE dim3 dim_blocks() { return gridDim; }
  static CUVET_INLINE dim3 group_dim() { return gridDim; }
  static CUVET_INLINE dim3 block_index() { return blockIdx; }
  static CUVET_INLINE dim3 dim_threads() {
    return {gridDim.x * blockDim.x, gridDim.y * blockDim.y, gridDim.z * blockDim.z};
  }
  static CUVET_INLINE dim3 thread_index() {
    return {blockIdx.x * blockDim.x + threadIdx.x, blockIdx.y * blockDim.y + threadIdx.y,
            blockIdx.z * blockDim.z + threadIdx.z};
  }

  // What has no body, here and below, the linker refuses by name.
  struct arrival_token {};
  arrival_token barrier_arrive() const;
  void barrier_wait(arrival_token &&) const;
  static unsigned long long num_clusters();
  static unsigned long long cluster_rank();
  static dim3 dim_clusters();
  static dim3 cluster_index();
};

class cluster_group : public thread_group {
public:
  struct arrival_token {};
  static void sync(int = 0);
  static arrival_token barrier_arrive();
  static void barrier_wait(arrival_token && = {});
  static unsigned size();
  static unsigned num_threads();
  static unsigned thread_rank();
  static unsigned num_blocks();
  static unsigned block_rank();
  static dim3 dim_blocks();
  static dim3 dim_threads();
  static dim3 block_index();
  static dim3 thread_index();
  static unsigned query_shared_rank(const void *address);
  template <class T> static T *map_shared_rank(T *address, int rank);
};

class thread_block : public thread_group {
public:
  CUVET_INLINE thread_block() : thread_group({__cuvet::Members::Block}) {}
  static CUVET_INLINE void sync(int line = __builtin_LINE()) { __syncthreads(line); }
  static CUVET_INLINE unsigned size() { return __cuvet::threadsInBlock(); }
  static CUVET_INLINE unsigned num_threads() { return size(); }
  static CUVET_INLINE unsigned thread_rank() { return __cuvet::rankInBlock(); }
  static CUVET_INLINE dim3 group_index() { return blockIdx; }
  static CUVET_INLINE dim3 thread_index() { return threadIdx; }
  static CUVET_INLINE dim3 group_dim() { return blockDim; }
  static CUVET_INLINE dim3 dim_threads() { return blockDim; }

  struct arrival_token {};
  arrival_token barrier_arrive() const;
  void barrier_wait(arrival_token &&) const;
};

// What tiles and coalesced groups share. `Self` gives its lanes, size and rank, and `__from`, the
// value of the thread with some rank.
template <class Self> class __part : public thread_group {
public:
  CUVET_INLINE __part(__cuvet::Members members, unsigned place, unsigned siblings)
      : thread_group(members), __place(place), __siblings(siblings) {}
  CUVET_INLINE unsigned meta_group_rank() const { return __place; }
  CUVET_INLINE unsigned meta_group_size() const { return __siblings; }

  template <class T> CUVET_INLINE T shfl(T value, int rank) const {
    return self().__from(value, unsigned(rank) % self().size());
  }
  template <class T> CUVET_INLINE T shfl_up(T value, unsigned distance) const {
    const unsigned rank = self().thread_rank();
    return self().__from(value, distance <= rank ? rank - distance : rank);
  }
  template <class T> CUVET_INLINE T shfl_down(T value, unsigned distance) const {
    const unsigned rank = self().thread_rank();
    return self().__from(value, distance < self().size() - rank ? rank + distance : rank);
  }

  CUVET_INLINE int any(int predicate) const {
    int found = __any_sync(self().__lanes(), predicate);
    for (unsigned bit = 32; bit < self().size(); bit *= 2)
      found |= self().__from(found, self().thread_rank() ^ bit);
    return found;
  }
  CUVET_INLINE int all(int predicate) const { return !any(!predicate); }
  CUVET_INLINE unsigned ballot(int predicate) const {
    return __cuvet::ranksOf(__ballot_sync(self().__lanes(), predicate), self().__lanes());
  }
  template <class T> CUVET_INLINE unsigned match_any(T value) const {
    return __cuvet::ranksOf(__match_any_sync(self().__lanes(), value), self().__lanes());
  }
  template <class T> CUVET_INLINE unsigned match_all(T value, int &allEqual) const {
    return __cuvet::ranksOf(__match_all_sync(self().__lanes(), value, &allEqual), self().__lanes());
  }

private:
  CUVET_INLINE const Self &self() const { return static_cast<const Self &>(*this); }

  unsigned __place, __siblings;
};

class coalesced_group : public __part<coalesced_group> {
public:
  CUVET_INLINE explicit coalesced_group(unsigned lanes, unsigned place = 0, unsigned siblings = 1)
      : __part({__cuvet::Members::Lanes, lanes}, place, siblings) {}
  CUVET_INLINE unsigned size() const { return __builtin_popcount(__lanes()); }
  CUVET_INLINE unsigned num_threads() const { return size(); }
  CUVET_INLINE unsigned thread_rank() const { return __cuvet::rankAmong(__lanes()); }

  CUVET_INLINE unsigned __lanes() const { return __members.which; }
  template <class T> CUVET_INLINE T __from(T value, unsigned rank) const {
    return __cuvet::shuffled(__lanes(), value, __fns(__lanes(), 0, rank + 1));
  }
};

template <unsigned Size, class Parent = void> class thread_block_tile;

template <unsigned Size>
class thread_block_tile<Size, void> : public __part<thread_block_tile<Size, void>> {
  static_assert(Size > 0 && Size <= 1024 && (Size & (Size - 1)) == 0,
                "a tile's size must be a power of two, and at most 1024");

public:
  CUVET_INLINE thread_block_tile(unsigned place, unsigned siblings)
      : __part<thread_block_tile>(Size > 32 ? __cuvet::Members{__cuvet::Members::Warps, Size}
                                            : __cuvet::Members{__cuvet::Members::Lanes, __lanes()},
                                  place, siblings) {}
  static constexpr unsigned size() { return Size; }
  static constexpr unsigned num_threads() { return Size; }
  static CUVET_INLINE unsigned thread_rank() { return __cuvet::rankInBlock() % Size; }
  template <class T> CUVET_INLINE T shfl_xor(T value, unsigned bits) const {
    return __from(value, bits < Size ? thread_rank() ^ bits : thread_rank());
  }

  static CUVET_INLINE unsigned __lanes() { return __cuvet::lanesOfTile(Size); }
  template <class T> static CUVET_INLINE T __from(T value, unsigned rank) {
    if constexpr (Size > 32)
      return __cuvet::shuffledAmongWarps(Size, value, rank);
    else
      return __shfl_sync(__lanes(), value, rank, Size);
  }
};

template <unsigned Size, class Parent> class thread_block_tile : public thread_block_tile<Size> {
public:
  using thread_block_tile<Size>::thread_block_tile;
};

template <unsigned MaxThreads = 1024> struct block_tile_memory {};

CUVET_INLINE grid_group this_grid() { return {}; }
cluster_group this_cluster();
CUVET_INLINE thread_block this_thread_block() { return {}; }
template <unsigned MaxThreads>
CUVET_INLINE thread_block this_thread_block(block_tile_memory<MaxThreads> &) {
  return {};
}
CUVET_INLINE thread_block_tile<1> this_thread() {
  return {__cuvet::rankInBlock(), __cuvet::threadsInBlock()};
}
CUVET_INLINE coalesced_group coalesced_threads() { return coalesced_group(__activemask()); }

template <unsigned Size, class Parent>
CUVET_INLINE thread_block_tile<Size, Parent> tiled_partition(const Parent &parent) {
  return {unsigned(parent.thread_rank() / Size), unsigned((parent.size() + Size - 1) / Size)};
}
CUVET_INLINE thread_group tiled_partition(const thread_group &parent, unsigned size) {
  return thread_group({__cuvet::Members::Lanes, parent.__members.lanesOfPart(size)});
}
CUVET_INLINE coalesced_group tiled_partition(const coalesced_group &parent, unsigned size) {
  return coalesced_group(parent.__members.lanesOfPart(size), parent.thread_rank() / size,
                         (parent.size() + size - 1) / size);
}
template <class Group>
CUVET_INLINE coalesced_group binary_partition(const Group &parent, bool predicate) {
  return coalesced_group(__match_any_sync(parent.__lanes(), predicate), predicate, 2);
}
// The parts are numbered in the order of their first lanes.
template <class Group, class T>
CUVET_INLINE coalesced_group labeled_partition(const Group &parent, T label) {
  const unsigned lanes = __match_any_sync(parent.__lanes(), label);
  const unsigned leaders = __ballot_sync(parent.__lanes(), __cuvet::rankAmong(lanes) == 0);
  return coalesced_group(lanes, __builtin_popcount(leaders & ((lanes & -lanes) - 1)),
                         __builtin_popcount(leaders));
}

template <class Group, class Function, class... Arguments>
CUVET_INLINE void invoke_one(const Group &group, Function &&function, Arguments &&...arguments) {
  if (group.thread_rank() == 0)
    function(static_cast<Arguments &&>(arguments)...);
}
template <class Group, class Function, class... Arguments>
CUVET_INLINE auto invoke_one_broadcast(const Group &group, Function &&function,
                                       Arguments &&...arguments) {
  std::decay_t<decltype(function(static_cast<Arguments &&>(arguments)...))> result{};
  if (group.thread_rank() == 0)
    result = function(static_cast<Arguments &&>(arguments)...);
  return group.shfl(result, 0);
}

template <class Group> CUVET_INLINE void sync(const Group &group, int line = __builtin_LINE()) {
  group.sync(line);
}
template <class Group>
CUVET_INLINE void synchronize(const Group &group, int line = __builtin_LINE()) {
  group.sync(line);
}
template <class Group> CUVET_INLINE auto thread_rank(const Group &group) {
  return group.thread_rank();
}
template <class Group> CUVET_INLINE auto group_size(const Group &group) { return group.size(); }

} // namespace __v1
using namespace __v1;
} // namespace cooperative_groups

#endif
#endif
