// Writes one process's records so that they are on file before the program's next instruction.
#pragma once

#include "runtime/journal/Records.h"

#include <memory>
#include <set>
#include <sstream>

namespace cuvet::runtime {

class Journal {
public:
  /// Makes a new folder inside `parent`. Null if that fails.
  static std::unique_ptr<Journal> create(const std::string &parent);
  Journal(const Journal &) = delete;
  Journal &operator=(const Journal &) = delete;
  ~Journal();

  template <typename Entry> void add(const Entry &entry, const char *file = logFile) {
    std::ostringstream text;
    text.imbue(std::locale::classic());
    writeRecord(text, entry);
    append(file, text.str());
  }
  void append(const std::string &file, std::string_view bytes) const;
  /// Says each thing once.
  void addGap(const std::string &text);
  void addGap(const KernelGap &gap);

  /// Sets aside `count` consecutive counters.
  Counter reserve(unsigned count);
  std::uint64_t &operator[](Counter counter) { return counters[counter]; }

private:
  Journal(std::string folder, std::uint64_t *counters)
      : folder(std::move(folder)), counters(counters) {}

  std::string folder;
  std::uint64_t *counters;
  Counter used = TotalCount;
  std::set<std::string> gaps;
};

} // namespace cuvet::runtime
