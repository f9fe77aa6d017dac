// The names, groups and summaries of all checks.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace cuvet {

struct CheckInfo {
  /// Where the check looks: in the source, at a running program, or at both.
  enum Where : std::uint8_t { Source = 1, Run = 2, Both = 3 };

  std::string_view name;
  std::string_view group;
  Where where;
  std::string_view summary;

  [[nodiscard]] bool isOnByDefault() const { return group != "performance"; }
};

inline constexpr std::array catalogue{
#define CHECK(Class, name, group, where, summary) CheckInfo{name, group, CheckInfo::where, summary},
#define RUNTIME_CHECK(name, group, summary) CheckInfo{name, group, CheckInfo::Run, summary},
#include "checks/finding/Checks.def"
#undef CHECK
};

} // namespace cuvet
