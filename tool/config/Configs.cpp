#include "tool/config/Configs.h"

#include "tool/project/Files.h"

#include <llvm/Support/Path.h>

namespace cuvet {

namespace fs = llvm::sys::fs;
using llvm::StringRef;

std::vector<std::string> Configs::placesAbove(StringRef file) const {
  if (!named.empty())
    return named == "none" ? std::vector<std::string>{} : std::vector{absolutePath(named)};
  std::vector<std::string> places;
  for (StringRef folder = file; !(folder = llvm::sys::path::parent_path(folder)).empty();)
    places.insert(places.begin(), cuvet::join(folder.rtrim('/'), "/.cuvet.yaml"));
  return places;
}

llvm::Expected<const Config *> Configs::load(const std::string &path) {
  const auto [entry, isNew] = loaded.try_emplace(path);
  std::optional<Config> &config = entry->second;
  if (isNew && (!named.empty() || texts.heldAt(path) || fs::exists(path))) {
    if (llvm::Error error = Config::read(path, texts).moveInto(config))
      return error;
  } else if (const StringRef stem = StringRef(path).rsplit('.').first;
             isNew && fs::exists(stem + ".yml")) {
    return llvm::createStringError("rename '" + shortPath(cuvet::join(stem, ".yml")) +
                                   "': cuvet reads only '.cuvet.yaml'");
  }
  return config ? &*config : nullptr;
}

llvm::Expected<const Config &> Configs::of(StringRef file) {
  const std::vector<std::string> places = placesAbove(file);
  for (const std::string &place : llvm::reverse(places)) {
    auto config = load(place);
    if (!config)
      return config.takeError();
    if (*config)
      return **config;
  }
  return empty;
}

llvm::Expected<bool> Configs::exclude(StringRef file) {
  // From the outside in, so that nothing is read in a folder that is left out.
  for (const std::string &place : placesAbove(file)) {
    auto config = load(place);
    if (!config)
      return config.takeError();
    if (*config && (*config)->excludes(file))
      return true;
  }
  return false;
}

} // namespace cuvet
