// A check of what threads do, whose witnesses are threads of a launch.
#pragma once

#include "checks/Check.h"

namespace cuvet {

class KernelCheck : public Check {
public:
  using Check::Check;

protected:
  [[nodiscard]] bool isGiven() const { return run->shape == engine::KernelRun::Shape::Given; }
  /// The block is no guess, even if the grid is.
  [[nodiscard]] bool isBlockGiven() const {
    return isGiven() || llvm::all_of(llvm::drop_begin(run->launch->shape, 3),
                                     std::mem_fn(&engine::Value::isInteger));
  }
  /// An error needs a launch that neither a guess nor an input has shaped.
  [[nodiscard]] Severity severityIf(bool isCertain) const;
  /// A race within a block needs only the block's shape to be known, whatever the grid is.
  [[nodiscard]] Severity severityOf(const engine::Race &race, bool isClear) const;
  /// Whether a fault may be reported now. With a guessed shape, both guesses must show it.
  bool isBorneOut(std::uint64_t fault);

  /// Whether it is a buffer in global memory, whose length the program gives or implies.
  [[nodiscard]] bool isGlobal(engine::ObjectId object) const;

  [[nodiscard]] std::string spellThread(const engine::Thread &thread, bool withBlock) const;
  [[nodiscard]] std::string spellThread(const engine::Thread &thread) const {
    return spellThread(thread, engine::volumeOf(run->grid) > 1);
  }
  /// Notes the launch with what happens in it, and the inputs that it was walked with.
  void addLaunchNote(Finding &result, const std::string &witness) const;
  /// Two threads' accesses to one address, each as in "thread 3 writes".
  [[nodiscard]] Touches meeting(const engine::Value &address, std::int64_t bytes, std::string first,
                                std::string second) const;

private:
  llvm::DenseSet<std::uint64_t> inFirstGuess;
};

} // namespace cuvet
