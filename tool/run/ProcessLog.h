// One process's journal, and what the program's debug information adds to it.
#pragma once

#include "runtime/journal/Records.h"

#include <llvm/ADT/StringRef.h>

#include <map>

namespace cuvet::run {

struct SourceFrame {
  /// Empty without line information.
  std::string path;
  unsigned line = 0;
  /// It has a line, and that is in no header of the system or the toolkit, nor in generated code.
  bool isUsers = false;
  /// Mangled, if it is known.
  std::string function;
  /// As in "a.out(main+0x45)".
  std::string label;
  CUVET_FIELDS(path, line, isUsers, function, label)
};

/// A site's frames, with those of inlined calls.
struct Located {
  static constexpr std::string_view tag = "located";
  runtime::SiteId site = 0;
  std::vector<SourceFrame> frames;
  CUVET_FIELDS(site, frames)
};

/// The variable that a CopySide record's address lies in.
struct Variable {
  static constexpr std::string_view tag = "variable";
  runtime::Counter buffer = 0;
  std::string name;
  std::uint64_t size = 0;
  /// Of the address, from the variable's start.
  std::uint64_t offset = 0;
  Place declaration;
  CUVET_FIELDS(buffer, name, size, offset, declaration)
};

struct ProcessLog {
  /// The journals below `parent`, in the order of their processes.
  static std::vector<ProcessLog> readAll(llvm::StringRef parent);

  [[nodiscard]] std::uint64_t count(runtime::Counter counter) const {
    return counter < counters.size() ? counters[counter] : 0;
  }
  template <typename Record> [[nodiscard]] const std::vector<Record> &all() const {
    return std::get<std::vector<Record>>(records);
  }

  std::string folder;
  std::vector<std::uint64_t> counters;
  std::tuple<std::vector<runtime::Site>, std::vector<runtime::Started>,
             std::vector<runtime::GpuUsed>, std::vector<runtime::Observed>,
             std::vector<runtime::Origin>, std::vector<runtime::CopySide>,
             std::vector<runtime::Reached>, std::vector<runtime::Unwatched>,
             std::vector<runtime::Gap>, std::vector<runtime::KernelGap>, std::vector<runtime::Lack>,
             std::vector<runtime::Running>, std::vector<runtime::Ended>>
      records;
  std::map<runtime::SiteId, Located> located;
  std::map<runtime::Counter, Variable> variables;
};

} // namespace cuvet::run
