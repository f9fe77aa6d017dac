// What cuvet tells its user: findings.
#pragma once

#include "checks/finding/Catalogue.h"
#include "checks/finding/Fields.h"
#include "checks/finding/Replay.h"

#include <algorithm>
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

  CUVET_FIELDS(path, line, column, length)
  auto operator<=>(const Place &) const = default;
};

struct Note {
  Place place;
  std::string message;
  /// The same fault again, gathered under the first.
  bool isAnother = false;
  /// For such a note, the finding's message if this were its only place.
  std::string alone;
  /// A call through which a run came to the finding's place.
  bool isCaller = false;

  CUVET_FIELDS(place, message, isAnother, alone, isCaller)
  auto operator<=>(const Note &) const = default;
};

/// Who touches which part of a buffer in a race or an overrun: its witness, for drawing.
struct Touches {
  struct Touch {
    /// As in "thread 3 writes".
    std::string action;
    std::int64_t first = 0;
    std::int64_t count = 1;
    CUVET_FIELDS(action, first, count)
  };

  /// As in "'out'" or "the buffer".
  std::string buffer;
  /// What the numbers count: "element" or "byte".
  std::string unit;
  /// Negative if it is not known.
  std::int64_t length = -1;
  /// Otherwise all that is known is that the touches meet.
  bool isPlaced = true;
  std::vector<Touch> list;

  CUVET_FIELDS(buffer, unit, length, isPlaced, list)
};

/// What a run would have to show to confirm a static finding.
enum class Sign : std::uint8_t {
  /// The same finding.
  Fault,
  /// A copy of fewer bytes than its buffer has, which alone is no fault.
  ShortCopy,
  /// Nothing: what a program does with a status is not visible.
  None
};

enum class Verdict : std::uint8_t { Untried, Confirmed, NotReproduced, NotReached, NotObservable };

/// A change that a check knows to cure its finding. The tool works out what that means for the
/// text.
struct Cure {
  enum class Kind : std::uint8_t {
    /// In the call at `place`, the word `from` becomes `to`.
    Replace,
    /// The size that is given to the call of `from` at `place` is multiplied by that of the type
    /// `to`.
    Scale,
    /// The launch at `place` is followed by a check.
    CheckLaunch
  };
  Kind kind = Kind::Replace;
  Place place;
  std::string from;
  std::string to;
  CUVET_FIELDS(kind, place, from, to)
};

/// Puts `text` in the place of the bytes at `place`.
struct Edit {
  Place place;
  std::string text;

  CUVET_FIELDS(place, text)
  auto operator<=>(const Edit &) const = default;
};

struct Finding {
  CheckId check{};
  Severity severity = Severity::Warning;
  Place place;
  std::string message;
  std::vector<Note> notes;
  std::string help;
  /// The kernel that it is about, if any.
  std::string kernel;
  Sign sign = Sign::Fault;
  Verdict verdict = Verdict::Untried;
  /// How often a run showed it.
  std::uint64_t count = 0;
  /// All of these are needed, unless the finding has several places, each with its own.
  std::vector<Cure> cures;
  /// The cures as changes to the file; empty if a needed one cannot be made.
  std::vector<Edit> fix;
  Touches touches;
  /// The other places that make it this fault, rather than another at its place: the buffer that is
  /// overrun, the other access of a race.
  std::vector<Place> parties;
  /// If notes gather further places under it, its message without them.
  std::string alone;
  /// The faults that are not shown while it is: its likely effects, and others that are likely to
  /// have its cause. Whoever accepts it has not accepted them. They have none of their own.
  std::vector<Finding> merged;
  Replay replay;

  void absorb(Finding other);
  /// What two findings of one fault have in common.
  [[nodiscard]] auto identity() const { return std::tie(check, place, parties); }
  [[nodiscard]] std::size_t places() const {
    return 1 + std::ranges::count_if(notes, &Note::isAnother);
  }

  CUVET_FIELDS(check, severity, place, message, notes, help, kernel, sign, verdict, count, cures,
               fix, touches, parties, alone, merged, replay)
};

const char *nameOf(Severity severity);
const char *nameOf(Verdict verdict);

/// Strings and whole numbers, one after the other.
template <typename... Parts> std::string join(const Parts &...parts) {
  const auto spell = []<typename Part>(const Part &part) {
    if constexpr (std::is_integral_v<Part>)
      return std::to_string(part);
    else
      return std::string(part);
  };
  return (spell(parts) + ...);
}

/// "1 byte", "2 bytes".
std::string counted(std::int64_t count, const std::string &noun);

/// Sorts by place, and merges the findings of each check on each line into the most severe.
void sortAndDeduplicate(std::vector<Finding> &findings);

} // namespace cuvet
