#include "checks/finding/Catalogue.h"

#include <algorithm>
#include <iomanip>
#include <istream>
#include <ostream>
#include <string>

namespace cuvet {

const char *nameOf(CheckId check) {
  constexpr std::array names{
#define CHECK(Class, name, group, where, summary) name,
#include "checks/finding/Checks.def"
#undef CHECK
  };
  return names[static_cast<std::size_t>(check)];
}

const char *nameOf(CheckGroup group) {
  constexpr std::array names{"status", "pointers", "sizes", "lifetime",   "launch",
                             "kernel", "library",  "scale", "performance"};
  return names[static_cast<std::size_t>(group)];
}

std::optional<CheckId> checkNamed(std::string_view name) {
  const auto *found = std::ranges::find(catalogue, name, &CheckInfo::name);
  return found == catalogue.end() ? std::nullopt : std::optional(found->id);
}

void writeFields(std::ostream &out, const CheckId &check) {
  out << ' ' << std::quoted(nameOf(check));
}

void readFields(std::istream &in, CheckId &check) {
  std::string name;
  in >> std::quoted(name);
  if (const std::optional<CheckId> named = checkNamed(name))
    check = *named;
  else
    in.setstate(std::ios::failbit);
}

} // namespace cuvet
