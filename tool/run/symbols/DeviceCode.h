// The line table of a module's GPU code.
#pragma once

#include "tool/run/ProcessLog.h"

namespace cuvet::run {

/// A file that cannot be read, or has no lines, gives frames with only a label.
class DeviceCode {
public:
  explicit DeviceCode(const std::string &cubin);

  /// The instruction's line, and those of the calls that it was inlined at.
  [[nodiscard]] std::vector<SourceFrame> framesAt(const std::string &function,
                                                  std::uint64_t offset) const;

private:
  struct Row {
    std::uint64_t offset = 0;
    std::string path;
    unsigned line = 0;
    /// How far back the row is that it was inlined at, or 0.
    std::size_t rowsToCaller = 0;
  };
  /// By function, in the table's order.
  std::map<std::string, std::vector<Row>> rows;
};

} // namespace cuvet::run
