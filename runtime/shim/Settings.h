// What the tool has asked for, through the variables of `environment`.
#pragma once

#include "checks/finding/Catalogue.h"
#include "runtime/journal/KernelName.h"
#include "runtime/journal/Records.h"

namespace cuvet::runtime {

struct Settings {
  static std::string text(const char *name, const char *fallback = "") {
    const char *value = std::getenv(name);
    return value ? value : fallback;
  }
  static std::uint64_t number(const char *name) {
    return std::strtoull(text(name).c_str(), nullptr, 10);
  }
  static bool seeks(CheckId check) {
    return !matchesKernel(text(environment::disabled), std::string(infoOf(check).name));
  }

  std::uint64_t shadowLimit = number(environment::shadowBytes);
  bool seeksRaces = seeks(CheckId::DataRace) || seeks(CheckId::SameAddressWrite);
  bool seeksUnwritten = seeks(CheckId::UninitializedMemory);
  bool seeksOrder = seeks(CheckId::MissingSync);
};

} // namespace cuvet::runtime
