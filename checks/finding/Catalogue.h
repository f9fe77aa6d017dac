// The names, groups and summaries of all checks.
#pragma once

#include <array>
#include <string_view>

namespace cuvet {

struct CheckInfo {
  std::string_view name;
  std::string_view group;
  std::string_view summary;
};

inline constexpr std::array catalogue{
#define CHECK(Class, name, group, summary) CheckInfo{name, group, summary},
#include "checks/finding/Checks.def"
#undef CHECK
};

} // namespace cuvet
