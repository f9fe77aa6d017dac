// Writes out what the walks do, for those who work on cuvet.
#pragma once

#include "checks/engine/Observer.h"
#include "checks/engine/solver/Z3.h"

#include <llvm/Support/raw_ostream.h>

namespace cuvet::engine {

class Trace final : public Observer {
public:
  Trace(llvm::raw_ostream &out, const ir::Program &program) : out(out), program(program) {}

  /// The path is about to take its next instruction. Of a kernel, only the first thread's are
  /// shown.
  void stepped(const Path &path);
  void resumed(const Thread &thread) { isShown = thread.blockNumber == 0 && thread.number == 0; }

  void asked(llvm::ArrayRef<const Term *> conditions, const Answer &answer);

  void rootBegan(const Root &root) override;
  void launched(Path &path, const Launch &launch) override;
  void kernelBegan(const KernelRun &started) override;
  void accessed(const Access &access) override;
  void strayed(const Access &access, std::int64_t extent) override;
  void kernelEnded() override;

private:
  llvm::raw_ostream &at(ir::SiteId site);

  llvm::raw_ostream &out;
  const ir::Program &program;
  const KernelRun *run = nullptr;
  bool isShown = true;
};

} // namespace cuvet::engine
