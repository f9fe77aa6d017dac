// The translation units that a build of a submission would compile.
#pragma once

#include "tool/check/SharedWork.h"
#include "tool/grade/Bench.h"

#include <deque>

namespace cuvet::grade {

class Units {
public:
  struct Unit : frontend::Unit {
    /// Absolute, as are the places in it.
    std::string path;
    /// The others of its notebook, nearest first.
    std::vector<std::string> cells;
    frontend::Configuration configuration;
  };

  /// Parses the files with CUDA, and the programs that go with them.
  Units(Bench &bench, const Options &options, const frontend::Setup &setup,
        const frontend::Configuration &configuration = {});

  /// Parses the other files that seem to define a name. Returns whether there were any.
  bool addDefinersOf(llvm::StringRef name);
  Project projectOf(const Unit &unit) { return {texts, unit.path, "", unit.cells}; }
  /// Whether the student wrote or changed the file at an absolute path.
  [[nodiscard]] bool isOwn(std::string path) const;

  Bench &bench;
  const frontend::Setup &setup;
  Texts texts;
  /// Each is linked by itself.
  std::deque<Unit> parsed;

private:
  void addCells(const std::string &notebook, const frontend::Configuration &configuration);
  /// Parses those of the waiting files that are wanted, unless they are part of another.
  bool parseIf(llvm::function_ref<bool(llvm::StringRef path, llvm::StringRef text)> isWanted);

  const Options &options;
  Cache cache;
  std::vector<Unit> waiting;
};

/// Where a program starts, on any system.
inline constexpr std::array entryNames{"main", "_tmain", "wmain", "WinMain"};

bool seemsProgram(llvm::StringRef text);

} // namespace cuvet::grade
