// The code that the course hands out, and the faults that it has on its own.
#pragma once

#include "tool/grade/Bench.h"
#include "tool/grade/Outline.h"
#include "tool/grade/obstacles/Obstacle.h"

namespace cuvet::grade {

class Starter {
public:
  /// Takes `options.grade.starter` into the new folder `scratch`, and checks it.
  static llvm::Expected<Starter> prepare(const Options &options, const std::string &scratch);

  /// Whether the starter has that line in a function of that name, however it is spaced and in
  /// whichever file.
  [[nodiscard]] bool hasLine(const Outline &outline, unsigned line) const;
  /// Whether it has all of a function as it stands.
  [[nodiscard]] bool has(const Outline::Piece &piece) const { return pieces.contains(piece.text); }
  /// Whether it draws the check at that line with no student's code.
  [[nodiscard]] bool shows(CheckId check, const Outline &outline, unsigned line) const;
  /// The same, at a line much like that one, which the function no longer has.
  [[nodiscard]] bool showedBeforeEdit(CheckId check, const Outline &outline, unsigned line) const;

  StarterFiles files;
  /// Those that it has with no student's code.
  std::vector<Obstacle> obstacles;
  std::string digest;
  /// For the teacher.
  std::vector<std::string> notices;

private:
  llvm::StringSet<> pieces;
  /// The texts of the pieces of each name.
  llvm::StringMap<std::string> functions;
  /// The lines of the faults, by check and function.
  std::multimap<std::pair<CheckId, std::string>, std::string> faults;
};

} // namespace cuvet::grade
