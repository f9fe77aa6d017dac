// The way into the front end: a source file goes in, and a program of one unit comes out.
#pragma once

#include "checks/ir/Focus.h"
#include "checks/ir/Program.h"
#include "tool/frontend/Configuration.h"
#include "tool/frontend/Setup.h"
#include "tool/project/Project.h"

#include <set>

namespace cuvet::frontend {

struct Unit {
  struct Error : Note {
    enum class Kind : std::uint8_t {
      /// Wrong whatever the missing headers hold.
      Mistake,
      /// A missing header may be its cause.
      Doubtful,
      /// An `#error`.
      Refusal
    };
    Kind kind = Kind::Mistake;
    // NOLINTNEXTLINE(bugprone-derived-method-shadowing-base-method): with what it uses of the base
    CUVET_FIELDS(place, message, kind)
  };

  ir::Program program;
  /// The user's files that it is made of.
  std::set<std::string> files;
  std::vector<Error> errors;
  std::vector<std::string> missingHeaders;
  /// cuvet's own headers stood in for a library's, of which they have only a part.
  bool usesStandIns = false;
  /// One of them is no library's.
  bool lacksOwnHeader = false;
  /// The names that had to be guessed at.
  std::set<std::string> guessed;
  /// The names that only the project's build defines.
  std::set<std::string> fromBuild;
  /// CUDA code that did not come through the parser, or could not be lowered.
  std::vector<Note> gaps;
  /// Those of the gaps that cost a whole kernel.
  std::vector<Note> lostKernels;
  /// Where functions are cut short for a mistake.
  std::vector<Place> givenUp;
  std::vector<LeftOut> leftOut;
  ir::Focus focus;
  /// Of the syntax trees of all its parses. This follows their time, but is the same in every run.
  std::uint64_t treeBytes = 0;
  CUVET_FIELDS(program, files, errors, missingHeaders, usesStandIns, lacksOwnHeader, guessed,
               fromBuild, gaps, lostKernels, givenUp, leftOut, focus, treeBytes)
};

/// Fails if Clang does not accept the user's compiler flags, or finds no standard headers.
llvm::Error checkFlags(const Setup &setup);

/// Parses as often as it takes to repair what can be repaired. Fails only if the file cannot be
/// read as source at all. `subject` is the file that is being checked.
llvm::Expected<Unit> parse(const std::string &path, const std::string &subject, const Setup &setup,
                           Project &project, const Configuration &configuration);

} // namespace cuvet::frontend
