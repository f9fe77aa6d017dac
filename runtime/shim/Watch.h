// One patched launch, and the reading of what its patches report.
#pragma once

#include "runtime/shim/Arguments.h"
#include "runtime/shim/Flight.h"
#include "runtime/shim/Shadow.h"

#include <deque>

namespace cuvet::runtime {

class Watch {
public:
  Watch(std::string kernel, KernelInfo info, const Request &request,
        std::shared_ptr<const Stack> stack);

  /// Learns where the kernel and the functions that it may call are; they must have been loaded.
  void findCode();
  /// What has been reported so far.
  KernelWatched read(const device::Results &results, const Context &context, bool hasEnded);
  /// Says what the patches had to leave out.
  void postGaps(const device::Results &results) const;

  /// It may order itself with other work, or with the host.
  [[nodiscard]] bool maySignal() const {
    return reaches(&Code::hasFence) || reaches(&Code::hasFlag);
  }

  const std::string kernel;
  const KernelInfo info;
  Arguments arguments;
  Coverage coverage;
  bool isClustered = false;

private:
  struct Function {
    std::string name;
    Address start = 0;
    Code code;
  };
  struct Instruction {
    const Function *function = nullptr;
    std::uint64_t offset = 0;
    /// As a store, it has written more than one value.
    bool isVaried = true;
  };

  /// The first instruction whose number has these bits, the kernel's own before any other.
  Instruction find(std::uint32_t number, std::uint32_t mask = device::reportedInstructionMask);
  [[nodiscard]] bool reaches(bool (Code::*test)() const) const;
  Touch touchOf(Touch::Kind kind, const Instruction &instruction);
  std::optional<Incident> incidentOf(const device::Report &report, const device::Results &results);
  static void relate(Incident &conflict, const Instruction &read, const Instruction &other);

  std::shared_ptr<const Stack> stack;
  std::deque<Function> functions;
};

} // namespace cuvet::runtime
