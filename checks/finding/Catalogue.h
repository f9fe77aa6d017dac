// The identifiers, names, groups and summaries of all checks.
#pragma once

#include <array>
#include <cstdint>
#include <iosfwd>
#include <optional>
#include <string_view>

namespace cuvet {

/// An index into the catalogue.
enum class CheckId : std::uint8_t {
#define CHECK(Class, name, group, where, summary) Class,
#include "checks/finding/Checks.def"
#undef CHECK
};

enum class CheckGroup : std::uint8_t {
  Status,
  Pointers,
  Sizes,
  Lifetime,
  Launch,
  Kernel,
  Library,
  Scale,
  Performance
};

struct CheckInfo {
  /// Where the check looks: only in the source, also on the CPU device, or also in any run.
  enum Where : std::uint8_t { Source, Cpu, Both };

  CheckId id;
  std::string_view name;
  CheckGroup group;
  Where where;
  std::string_view summary;

  [[nodiscard]] bool isOnByDefault() const {
    return group != CheckGroup::Scale && group != CheckGroup::Performance;
  }
};

inline constexpr std::array catalogue{
#define CHECK(Class, name, group, where, summary)                                                  \
  CheckInfo{CheckId::Class, name, CheckGroup::group, CheckInfo::where, summary},
#include "checks/finding/Checks.def"
#undef CHECK
};

constexpr const CheckInfo &infoOf(CheckId check) {
  return catalogue[static_cast<std::size_t>(check)];
}

const char *nameOf(CheckId check);
const char *nameOf(CheckGroup group);
std::optional<CheckId> checkNamed(std::string_view name);

/// Records hold a check by its name, which outlasts any change to the list. Reading fails on a name
/// that is no check's, so no record can give an identifier outside the catalogue.
void writeFields(std::ostream &out, const CheckId &check);
void readFields(std::istream &in, CheckId &check);

} // namespace cuvet
