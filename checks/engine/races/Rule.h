// The one rule of races: whether two accesses by different threads to one address are one.
#pragma once

#include "checks/engine/races/AccessLog.h"

#include <variant>

namespace cuvet::engine {

enum class Excuse : std::uint8_t {
#define EXCUSE(Name, assurance, reason) Name,
#include "checks/engine/races/Excuses.def"
#undef EXCUSE
};

struct Acquittal {
  Excuse excuse = Excuse::Ordered;
  /// What the excuse rests on, if that is not the write.
  ir::SiteId site = 0;
};

class RaceRule {
public:
  using Entry = AccessLog::Entry;
  using Entries = llvm::ArrayRef<const Entry *>;

  RaceRule(const AccessLog &log, bool isShared, bool hasWholeWarp)
      : log(log), isShared(isShared), hasWholeWarp(hasWholeWarp) {}

  /// What kind of race the two would be; nothing if they do not conflict, or `other` should come
  /// first.
  static std::optional<Race::Form> formOf(const Entry &write, const Entry &other);
  /// `around` holds the accesses to the address among which the two were found.
  [[nodiscard]] std::variant<Race, Acquittal> judge(const Entry &write, const Entry &other,
                                                    Race::Form form, Entries around) const;
  /// Whether barriers, or guards, leave the two free to meet, whatever their addresses are.
  [[nodiscard]] bool mayMeet(const Entry &a, const Entry &b) const;

private:
  [[nodiscard]] std::optional<Acquittal> excuseByGuards(const Entry &a, const Entry &b) const;
  [[nodiscard]] std::optional<Acquittal> excuseByGuard(const Fact &guard, const Entry &mine,
                                                       const Entry &theirs) const;
  [[nodiscard]] Handoff handoffBetween(const Entry &a, const Entry &b) const;
  [[nodiscard]] std::optional<Acquittal> excuseRead(const Entry &write, const Entry &read,
                                                    Entries around) const;
  [[nodiscard]] Race::Reach reachOf(const Entry &write, const Entry &other, Entries around) const;

  const AccessLog &log;
  bool isShared;
  bool hasWholeWarp;
};

} // namespace cuvet::engine
