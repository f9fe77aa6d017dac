// What cuvet tells its user: findings, and how much of each file was analysed.
#pragma once

#include <compare>
#include <cstdint>
#include <string>
#include <vector>

namespace cuvet {

enum class Severity : std::uint8_t { Error, Warning, Hint };

/// A stretch of one source line. Lines and columns count from 1, columns in bytes.
struct Place {
  std::string path;
  unsigned line = 0;
  unsigned column = 0;
  unsigned length = 0;

  auto operator<=>(const Place &) const = default;
};

struct Note {
  Place place;
  std::string message;

  auto operator<=>(const Note &) const = default;
};

struct Finding {
  std::string check;
  Severity severity = Severity::Warning;
  Place place;
  std::string message;
  std::vector<Note> notes;
  std::string help;
};

enum class FileStatus : std::uint8_t { Analysed, Partial, Skipped };

struct FileResult {
  std::string path;
  FileStatus status = FileStatus::Analysed;
  std::vector<std::string> reasons;
  std::vector<Finding> findings;
};

const char *nameOf(Severity severity);
const char *nameOf(FileStatus status);

/// "1 byte", "2 bytes".
std::string counted(std::int64_t count, const std::string &noun);

/// Sorts by place and keeps the most severe finding of each check on each line.
void sortAndDeduplicate(std::vector<Finding> &findings);

} // namespace cuvet
