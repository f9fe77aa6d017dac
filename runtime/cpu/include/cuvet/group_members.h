// Which threads form a cooperative group, and how they meet.
#ifndef CUVET_GROUP_MEMBERS_H
#define CUVET_GROUP_MEMBERS_H

#include "threads.h"

namespace __cuvet {

// A thread leaves a value, which the others of its block can take once they have met it.
void offer(Bits value);
Bits offeredBy(unsigned thread);

CUVET_INLINE unsigned threadsInBlock() { return blockDim.x * blockDim.y * blockDim.z; }
CUVET_INLINE Bits blocksInGrid() { return Bits(gridDim.x) * gridDim.y * gridDim.z; }
CUVET_INLINE Bits threadsInGrid() { return blocksInGrid() * threadsInBlock(); }
CUVET_INLINE Bits rankOfBlock() {
  return blockIdx.x + gridDim.x * (blockIdx.y + Bits(gridDim.y) * blockIdx.z);
}
CUVET_INLINE Bits rankInGrid() { return rankOfBlock() * threadsInBlock() + rankInBlock(); }
CUVET_INLINE unsigned rankAmong(unsigned lanes) {
  return __builtin_popcount(lanes & ((1u << lane()) - 1));
}
CUVET_INLINE unsigned firstLanes(unsigned count) { return count < 32 ? (1u << count) - 1 : ~0u; }
CUVET_INLINE unsigned lanesOfTile(unsigned size) { return firstLanes(size) << (lane() & -size); }

// Turns a mask of lanes into one of their ranks in a group.
inline unsigned ranksOf(unsigned lanes, unsigned group) {
  unsigned ranks = 0;
  for (unsigned rank = 0; group; group &= group - 1, ++rank)
    ranks |= unsigned((lanes & group & -group) != 0) << rank;
  return ranks;
}

CUVET_INLINE void meetTile(unsigned size) { meetWarps(rankInBlock() & -size, size); }

template <class T> CUVET_INLINE T shuffledAmongWarps(unsigned size, T value, unsigned rank) {
  Bits words[(sizeof(T) + 7) / 8] = {};
  __builtin_memcpy(words, (const void *)&value, sizeof(T));
  for (Bits &word : words) {
    offer(word);
    meetTile(size);
    word = offeredBy((rankInBlock() & -size) + rank);
    meetTile(size);
  }
  __builtin_memcpy((void *)&value, words, sizeof(T));
  return value;
}

struct Members {
  enum Kind { Lanes, Warps, Block, Grid } kind;
  // The mask of the lanes, or the number of threads in the warps.
  unsigned which;

  CUVET_INLINE Bits size() const {
    return kind == Lanes   ? __builtin_popcount(which)
           : kind == Warps ? which
           : kind == Block ? threadsInBlock()
                           : threadsInGrid();
  }
  CUVET_INLINE Bits rank() const {
    return kind == Lanes   ? rankAmong(which)
           : kind == Warps ? rankInBlock() % which
           : kind == Block ? rankInBlock()
                           : rankInGrid();
  }
  CUVET_INLINE void sync(int line) const {
    if (kind == Lanes)
      __syncwarp(which);
    else if (kind == Warps)
      meetTile(which);
    else if (kind == Block)
      __syncthreads(line);
    else
      meetGrid();
  }
  // The lanes of this thread's part, when the group is cut into parts of a size.
  CUVET_INLINE unsigned lanesOfPart(unsigned size) const {
    if (size == 0 || size > 32 || (size & (size - 1)) != 0)
      trap();
    const unsigned all =
        kind == Lanes ? which : firstLanes(threadsInBlock() - (rankInBlock() & -32));
    const unsigned place = rankAmong(all) / size;
    unsigned lanes = 0;
    for (unsigned rest = all, rank = 0; rest; rest &= rest - 1, ++rank)
      lanes |= rank / size == place ? rest & -rest : 0;
    return lanes;
  }
};

} // namespace __cuvet

#endif
