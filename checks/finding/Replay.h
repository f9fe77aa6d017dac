// A finding's witness, in a form that can be run.
#pragma once

#include "checks/finding/Fields.h"
#include "checks/finding/Shape.h"

namespace cuvet {

struct Replay {
  /// An argument, or a member of one.
  struct Datum {
    enum class Kind : std::uint8_t {
      /// It is value-initialised, as for the default stream.
      Zero,
      Integer,
      Real,
      /// A pointer to `number` bytes of elements of `type`; negative if nothing says how many.
      Buffer,
      /// Its `parts` are assigned by name.
      Record,
      /// Its `parts` are the arguments of its constructor.
      Constructed,
      /// A pointer to its one part.
      Address,
    };
    Kind kind = Kind::Zero;
    std::string name;
    /// As C++ spells it.
    std::string type;
    std::int64_t number = 0;
    /// The fault depends on it: on an integer's value, or on where a buffer ends.
    bool isOfWitness = false;
    /// For a buffer.
    std::int64_t elementBytes = 1;
    bool holdsIntegers = false;
    bool isConst = false;
    std::vector<Datum> parts;

    CUVET_FIELDS(kind, name, type, number, isOfWitness, elementBytes, holdsIntegers, isConst, parts)
  };

  enum class Kind : std::uint8_t {
    None,
    Function,
    /// The first argument is the object.
    Method,
    /// The one argument is the object, which it makes.
    Constructor,
    /// One whose own launch is out of sight.
    Kernel,
    /// `main`, with `words` and `typed`.
    Program,
  };

  Kind kind = Kind::None;
  /// Why it cannot be run, if it cannot.
  std::string obstacle;
  /// As a call spells it, with its template arguments.
  std::string function;
  /// The file that defines the function, and the one that is compiled for it.
  std::string file;
  std::string unit;
  std::vector<Datum> arguments;
  Triple grid{1, 1, 1};
  Triple block{1, 1, 1};
  std::int64_t sharedBytes = 0;
  /// A program's arguments; empty ones are not numbers, and are left to the user.
  std::vector<std::string> words;
  /// How its standard input begins.
  std::string typed;
  /// What it takes on trust, beside its arguments.
  std::vector<std::string> assumptions;
  /// The witness's sizes that no argument sets.
  std::vector<std::string> unset;

  CUVET_FIELDS(kind, obstacle, function, file, unit, arguments, grid, block, sharedBytes, words,
               typed, assumptions, unset)
};

} // namespace cuvet
