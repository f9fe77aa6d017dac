// A module's GPU code, as the driver loaded it.
#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <vector>

namespace cuvet::runtime {

/// A function's instructions. From compute capability 7.0 to 12.0 each is 16 bytes, and has its
/// opcode and predicate in the same bits. Instructions are named by their offsets.
class Code {
public:
  Code(std::string_view bytes, unsigned architecture) : bytes(bytes), architecture(architecture) {}

  [[nodiscard]] std::uint64_t size() const { return bytes.size(); }
  [[nodiscard]] bool hasFence() const;
  [[nodiscard]] bool hasShuffle() const;
  /// Whether any instruction `isStrong`.
  [[nodiscard]] bool hasFlag() const;
  [[nodiscard]] bool storesToShared() const;
  /// A volatile access to global memory, or a load or store of an atomic type.
  [[nodiscard]] bool isStrong(std::uint64_t at) const;
  /// An atomic that does not look at the old value.
  [[nodiscard]] bool isExchange(std::uint64_t at) const;
  /// Whether a condition decides, after the first instruction, if the later one runs.
  [[nodiscard]] bool isDecidedBetween(std::uint64_t first, std::uint64_t later) const;
  /// Whether what this instruction loads is soon compared with something.
  [[nodiscard]] bool isCompared(std::uint64_t load) const;
  /// Whether an atomic, or a call that may be one, comes after this instruction and before the next
  /// barrier.
  [[nodiscard]] bool leadsToAtomic(std::uint64_t at) const;

private:
  [[nodiscard]] bool has(unsigned code) const;
  [[nodiscard]] unsigned bits(std::uint64_t at, unsigned first, unsigned count) const;
  [[nodiscard]] unsigned opcode(std::uint64_t at) const { return bits(at, 0, 9); }
  [[nodiscard]] unsigned predicate(std::uint64_t at) const { return bits(at, 12, 4); }

  std::string_view bytes;
  unsigned architecture;
};

struct Parameter {
  std::uint32_t offset = 0;
  std::uint32_t size = 0;
};

class Cubin {
public:
  explicit Cubin(std::string bytes);
  Cubin(const Cubin &) = delete;
  Cubin &operator=(const Cubin &) = delete;

  [[nodiscard]] std::string_view contents() const { return bytes; }
  /// By name. Those that were inlined or merged into a kernel are part of its code.
  [[nodiscard]] std::map<std::string, std::string_view> functions() const;
  /// Its __device__ and __constant__ variables.
  [[nodiscard]] const std::vector<std::string> &variables() const { return variableNames; }
  /// Empty if it has none.
  [[nodiscard]] std::string_view initialValueOf(const std::string &variable) const;
  [[nodiscard]] bool isKernel(const std::string &function) const {
    return sections.contains(".nv.constant0." + function);
  }
  [[nodiscard]] bool launchesKernels() const { return hasDeviceLaunches; }
  /// The kernel, and the functions that it calls by name, at any depth.
  [[nodiscard]] std::set<std::string> calledFrom(const std::string &kernel) const;
  [[nodiscard]] std::vector<Parameter> parametersOf(const std::string &kernel) const;

private:
  std::string bytes;
  std::map<std::string, std::string_view> sections;
  std::vector<std::string> symbolNames;
  std::vector<std::string> variableNames;
  std::map<std::string, std::string_view> initialValues;
  bool hasDeviceLaunches = false;
};

} // namespace cuvet::runtime
