// The line table of a module's GPU code.
#pragma once

#include "tool/run/ProcessLog.h"

namespace cuvet::run {

/// A file that cannot be read, or has no lines, gives frames with only a label.
class DeviceCode {
public:
  explicit DeviceCode(const std::string &cubin);

  /// The instruction's line; if that is in a toolkit's header, then the user's line that called it.
  [[nodiscard]] std::vector<SourceFrame> framesAt(const std::string &function,
                                                  std::uint64_t offset) const;

private:
  struct Row {
    std::uint64_t offset = 0;
    std::string path;
    unsigned line = 0;
  };
  /// By function, in the table's order.
  std::map<std::string, std::vector<Row>> rows;
};

} // namespace cuvet::run
