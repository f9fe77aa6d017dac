// The symbols and debug information of a program or library.
#pragma once

#include "tool/run/ProcessLog.h"

#include <memory>
#include <optional>

namespace cuvet::run {

/// Addresses are as linked. A file that cannot be read gives frames with only a label.
class HostCode {
public:
  explicit HostCode(const std::string &path);
  ~HostCode();

  std::vector<SourceFrame> framesAt(std::uint64_t address);
  /// The variable at this distance from the base of the frame that is at `instruction`.
  std::optional<Variable> localAt(std::uint64_t instruction, std::int64_t distance);
  std::optional<Variable> globalAt(std::uint64_t address);

private:
  struct Readers;
  std::string name;
  std::unique_ptr<Readers> readers;
};

} // namespace cuvet::run
