// Checks see programs only through these events.
#pragma once

#include "checks/engine/KernelEvents.h"

namespace cuvet::engine {

class Proof;
struct Invocation;

class Observer {
public:
  virtual ~Observer() = default;

  virtual void rootBegan(const Root & /*root*/) {}
  virtual void launched(Path & /*path*/, const Launch & /*launch*/) {}
  virtual void launchReturned(Path & /*path*/, const Launch & /*launch*/) {}
  virtual void calledRuntime(Path & /*path*/, const RuntimeCall & /*call*/) {}
  virtual void statusReturned(Path & /*path*/, const StatusCall & /*call*/) {}
  /// A value with these marks is tested, printed, thrown or handed on.
  virtual void statusUsed(Path & /*path*/, std::uint32_t /*marks*/) {}
  /// The program runs code of its own that is out of sight.
  virtual void calledUnseen(Path & /*path*/, const ir::Function & /*function*/) {}
  virtual void transferred(Path & /*path*/, const Transfer & /*transfer*/) {}
  /// A function other than a copy is given something as a symbol.
  virtual void namedSymbol(Path & /*path*/, const RuntimeCall & /*call*/,
                           const Buffer & /*symbol*/) {}
  virtual void allocated(Path & /*path*/, ObjectId /*object*/, const Value & /*bytes*/) {}
  virtual void releasing(Path & /*path*/, const Release & /*release*/) {}
  virtual void hostAccessed(Path & /*path*/, const HostAccess & /*access*/) {}
  virtual void handedToLibrary(Path & /*path*/, const LibraryPointer & /*argument*/) {}
  virtual void queued(Path & /*path*/, const LibraryWork & /*work*/) {}
  virtual void tookTensorData(Path & /*path*/, const TensorData & /*data*/) {}
  /// Before and after any call of a library's function on the host.
  virtual void callingLibrary(Invocation & /*call*/) {}
  virtual void calledLibrary(Invocation & /*call*/) {}
  virtual void ordered(Path & /*path*/, const Ordering & /*ordering*/) {}
  virtual void pathEnded(Path & /*path*/, Ending /*ending*/) {}
  /// `complete` is false if the walk ran out of steps.
  virtual void rootEnded(bool /*complete*/) {}

  /// The symbolic walk has followed a whole kernel, and may be asked about it.
  virtual void summarised(const Path & /*host*/, const Proof & /*proof*/) {}

  virtual void kernelBegan(const KernelRun & /*run*/) {}
  virtual void accessed(const Access & /*access*/) {}
  /// The access lies outside its object's `extent` bytes, or has no object and is near address 0.
  virtual void strayed(const Access & /*access*/, std::int64_t /*extent*/) {}
  virtual void testedIndex(const IndexTest & /*test*/) {}
  virtual void diverged(const Divergence & /*divergence*/) {}
  virtual void callingFromKernel(Invocation & /*call*/) {}
  /// A thread's loop goes on for as long as something that other threads store meets a condition.
  virtual void polled(const Path & /*path*/, const Fact & /*fact*/) {}
  virtual void calledWarp(const WarpCall & /*call*/) {}
  /// Something computed from what was read steers a thread, or else leaves the block.
  virtual void usedUnwritten(const UnwrittenRead & /*read*/, ir::SiteId /*site*/, bool /*steers*/) {
  }
  virtual void printed(ir::SiteId /*site*/) {}
  virtual void threadEnded(const Thread & /*thread*/) {}
  virtual void kernelEnded() {}
  virtual void programEnded() {}
};

} // namespace cuvet::engine
