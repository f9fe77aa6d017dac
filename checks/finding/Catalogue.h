// The names, groups and summaries of all checks.
#pragma once

#include <array>
#include <string_view>

namespace cuvet {

struct CheckInfo {
  std::string_view name;
  std::string_view group;
  std::string_view summary;
  /// `cuvet check` makes it; all of them are made at run time.
  bool isStatic;
};

inline constexpr std::array catalogue{
#define CHECK(Class, name, group, summary) CheckInfo{name, group, summary, true},
#define RUNTIME_CHECK(name, group, summary) CheckInfo{name, group, summary, false},
#include "checks/finding/Checks.def"
#undef CHECK
};

} // namespace cuvet
