// A check of launches that the GPU would reject. A program that looks at a launch's error copes
// with an input that breaks it, so those findings are held back until it is clear that it does not
// look.
#pragma once

#include "checks/PathCheck.h"
#include "checks/engine/solver/Witness.h"

namespace cuvet {

class RejectionCheck : public PathCheck {
public:
  using PathCheck::PathCheck;

  void statusReturned(engine::Path &path, const engine::StatusCall &call) override;
  void statusUsed(engine::Path &path, std::uint32_t marks) override;
  void calledUnseen(engine::Path &path, const ir::Function &function) override;
  void rootEnded(bool complete) override;

protected:
  /// A run in which the condition holds, with values for `shown`. An input that only chooses the
  /// launch is the user's own affair.
  std::optional<engine::Witness> witnessFor(const engine::Path &path, const engine::Launch &launch,
                                            const engine::Term *condition,
                                            llvm::ArrayRef<const engine::Term *> shown);
  /// The same for a limit of the hardware. One that only some input reaches is for size-limit.
  std::optional<engine::Witness> witnessPastLimit(const engine::Path &path,
                                                  const engine::Launch &launch,
                                                  const engine::Term *condition,
                                                  llvm::ArrayRef<const engine::Term *> shown);
  void reject(const engine::Path &path, const engine::Launch &launch,
              const engine::Witness &witness, llvm::ArrayRef<const engine::Term *> shown,
              const std::string &problem, std::string help);
  /// False if the launch has been judged with these values, or with enough others.
  bool isNew(const engine::Path &path, const engine::Launch &launch);

private:
  struct Held {
    Fault fault;
    /// The statuses that would show its error.
    std::set<engine::Status> statuses;
  };

  std::vector<Held> held;
  llvm::DenseSet<std::uint64_t> judged;
  llvm::DenseMap<std::uint64_t, std::uint64_t> searched;
  std::map<Place, const ir::Function *> firstKernels;
};

} // namespace cuvet
