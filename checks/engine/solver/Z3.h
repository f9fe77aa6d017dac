// Asks Z3 whether conditions can hold together. It is a program of its own, which starts with the
// first question.
#pragma once

#include "checks/engine/solver/Scenario.h"

#include <llvm/ADT/StringMap.h>

#include <cstdio>

namespace cuvet::engine {

struct Answer {
  enum class Kind : std::uint8_t { Possible, Impossible, Unknown };

  Kind kind = Kind::Unknown;
  /// If it is possible: a value for each atom.
  Scenario example;
  /// In Z3's own units, which do not depend on the machine or its load.
  std::uint64_t effort = 0;

  [[nodiscard]] bool isPossible() const { return kind == Kind::Possible; }
  [[nodiscard]] bool isImpossible() const { return kind == Kind::Impossible; }
};

class Z3 {
public:
  Z3() = default;
  Z3(const Z3 &) = delete;
  Z3 &operator=(const Z3 &) = delete;
  ~Z3() { stop(); }

  /// No answer depends on the questions before it.
  Answer ask(llvm::ArrayRef<const Term *> conditions);

  /// Where the program is. Without one every answer is unknown.
  std::string path;
  /// Of all answers so far.
  std::uint64_t effort = 0;

private:
  void start();
  void stop();
  /// Z3's reply to the commands; empty if it has none to give.
  std::string exchange(const std::string &commands);

  int process = 0;
  std::FILE *channel = nullptr;
  llvm::StringMap<std::string> replies;
};

} // namespace cuvet::engine
