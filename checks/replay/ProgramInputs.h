// Which argument of the program, or which typed number, each of its inputs is.
#pragma once

#include "checks/engine/World.h"

namespace cuvet {

class ProgramInputs {
public:
  explicit ProgramInputs(engine::World &world) : world(world) {}

  /// Learns from a call that the walk of `main` has just made.
  void note(engine::Invocation &call);

  /// The arguments and the text that give the inputs these values where the facts hold. There are
  /// none if no input is an argument or a typed number.
  [[nodiscard]] Replay replayOf(const engine::Inputs &chosen, engine::Facts facts) const;

private:
  /// A number that is read from the standard input, and the text that must come before it.
  struct Typed {
    std::string before;
    /// Null for data.
    const engine::Term *atom = nullptr;
  };

  /// The position in `argv` of a pointer or a string; 0 if it has none.
  [[nodiscard]] std::size_t positionOf(const engine::Value &text) const;
  void noteScan(engine::Invocation &call, std::size_t format);
  void noteTyped(engine::Invocation &call, std::size_t index, std::string before);

  engine::World &world;
  llvm::MapVector<const engine::Term *, std::size_t> positions;
  llvm::DenseMap<engine::ObjectId, std::size_t> strings;
  std::vector<Typed> typed;
};

} // namespace cuvet
