// The way into the reader of Python: source goes in, and the CUDA that it compiles comes out.
#pragma once

#include "tool/python/Text.h"

#include <map>
#include <set>

namespace cuvet::python {

/// One string that is compiled, followed by a C++ function for each of its launches.
struct Unit {
  Text text;
  std::vector<std::string> flags;
  /// It has launchers that cuvet wrote. Python checks their errors and frees their memory.
  bool hasLaunchers = false;
  /// It may be compiled from other text than this, which a gap tells of.
  bool isIncomplete = false;
  /// Where kernels go out of sight, by their names. The empty name stands for all.
  std::map<std::string, unsigned> escapes;
  /// What the launchers of each kernel take on trust.
  std::map<std::string, std::set<std::string>> assumptions;
};

struct Reading {
  /// A message about a unit, with Python's names in the place of those that cuvet made up.
  [[nodiscard]] std::string respell(llvm::StringRef message) const;

  std::vector<Unit> units;
  /// What could not be read, by its offset.
  std::set<std::pair<unsigned, std::string>> gaps;
  std::vector<std::string> names;
};

/// Whether it has a kernel in a string, or compiles one. Most files are not even parsed.
bool holdsCuda(llvm::StringRef source);

/// Lines must end in LF or CRLF.
Reading read(llvm::StringRef source);

} // namespace cuvet::python
