// Turns the walk's witnesses into calls, launches and inputs that can be run.
#pragma once

#include "checks/replay/ProgramInputs.h"

namespace cuvet {

class Replays final : public engine::Observer {
public:
  explicit Replays(engine::World &world) : world(world), inputs(world) {}

  void rootBegan(const engine::Root &started) override;
  void calledLibrary(engine::Invocation &call) override;
  void kernelBegan(const engine::KernelRun & /*run*/) override { ofRun.reset(); }

  /// The fault depends on where the `overrun` buffers end.
  Replay of(const engine::KernelRun &run, llvm::ArrayRef<engine::ObjectId> overrun);
  Replay of(const engine::Path &path, const engine::Scenario &scenario);
  /// For a fault that needs no particular sizes.
  Replay ofRoot();

private:
  struct Request;
  Replay make(const Request &request);
  Replay makeCall(const Request &request);

  engine::World &world;
  ProgramInputs inputs;
  const ir::Function *root = nullptr;
  /// The running kernel's, with no buffer overrun.
  std::optional<Replay> ofRun;
};

} // namespace cuvet
