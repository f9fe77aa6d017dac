#pragma once

#include <cstdint>

namespace cuvet::engine::budget {

#define BUDGET(name, value) inline constexpr std::uint32_t name = value;
#include "checks/engine/Budgets.def"
#undef BUDGET

} // namespace cuvet::engine::budget
