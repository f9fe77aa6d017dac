// Finds the configuration that holds for each file.
#pragma once

#include "tool/config/Config.h"

namespace cuvet {

class Configs {
public:
  /// `named` is the one file to use, or "none"; if it is empty, each file's own is looked for.
  explicit Configs(std::string named, Texts texts = {})
      : named(std::move(named)), texts(std::move(texts)) {}

  /// The nearest above a file, or an empty one. It lasts as long as this object.
  llvm::Expected<const Config &> of(llvm::StringRef file);
  /// Whether any configuration above the file leaves it out.
  llvm::Expected<bool> exclude(llvm::StringRef file);

private:
  /// Null if there is no such file.
  llvm::Expected<const Config *> load(const std::string &path);
  /// The places of those that could hold for a file, the outermost first.
  [[nodiscard]] std::vector<std::string> placesAbove(llvm::StringRef file) const;

  std::string named;
  Texts texts;
  std::map<std::string, std::optional<Config>> loaded;
  Config empty;
};

} // namespace cuvet
