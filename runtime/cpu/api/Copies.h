// Copies and fills.
#pragma once

#include "runtime/cpu/api/Streams.h"
#include "runtime/cpu/memory/Buffers.h"

namespace cuvet::runtime::cpu {

/// One side of a copy: the first slice, and the bytes from one slice to the next.
struct Box {
  /// As the program gave it. The region may start after that.
  Address pointer = 0;
  Region region;
  std::uint64_t slices = 1;
  std::uint64_t slicePitch = 0;
  bool isSymbol = false;

  static Box of(const void *pointer, std::uint64_t width, std::uint64_t rows = 1,
                std::uint64_t pitch = 0) {
    return {addressOf(pointer), {addressOf(pointer), width, rows, pitch}};
  }
  /// `extent` and `position` count bytes along x.
  static Box of(const cudaPitchedPtr &pointer, const cudaPos &position, const cudaExtent &extent);

  [[nodiscard]] Region slice(std::uint64_t index) const {
    return {region.start + (index * slicePitch), region.width, region.rows, region.pitch};
  }
  [[nodiscard]] std::uint64_t span() const {
    return slices == 0 || region.span() == 0 ? 0 : ((slices - 1) * slicePitch) + region.span();
  }
};

/// These check a copy or a fill as CUDA does, tell the trackers of it, and give its task.
cudaError_t prepareCopy(Call &call, const Box &target, const Box &source, cudaMemcpyKind kind,
                        Task &task);
/// `value` is of `elementBytes` bytes.
cudaError_t prepareFill(Call &call, const Box &target, unsigned value, unsigned elementBytes,
                        Task &task);

/// With no stream, the call is a synchronous one. Both wait where CUDA does.
cudaError_t copy(Call &call, const Box &target, const Box &source, cudaMemcpyKind kind,
                 std::optional<cudaStream_t> stream);

/// The sides of a copy of three dimensions, which may be arrays. Defined with the arrays.
cudaError_t boxesOf(const cudaMemcpy3DParms &copy, Box &target, Box &source);

} // namespace cuvet::runtime::cpu
