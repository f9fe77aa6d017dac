#include "runtime/shim/Cubin.h"

#include "runtime/device/Layout.h"

#include <algorithm>
#include <array>
#include <bitset>
#include <cstring>
#include <utility>

#include <elf.h>

namespace cuvet::runtime {
namespace {

using device::instructionBytes;

/// The low 9 bits; the three above them vary with the operands.
enum Opcode : std::uint16_t {
  Move = 0x002,
  CompareFloats = 0x00b,
  CompareIntegers = 0x00c,
  Logic = 0x012,
  Permute = 0x016,
  MultiplyAdd = 0x024,
  CompareDoubles = 0x02a,
  Barrier = 0x11d,
  Call = 0x143,
  NearCall = 0x144,
  Branch = 0x147,
  Exit = 0x14d,
  Return = 0x150,
  GenericLoad = 0x180,
  GlobalLoad = 0x181,
  GenericStore = 0x185,
  GlobalStore = 0x186,
  SharedStore = 0x188,
  Shuffle = 0x189,
  GenericAtomic = 0x18a,
  GenericSwap = 0x18b,
  SharedAtomic = 0x18c,
  SharedSwap = 0x18d,
  Fence = 0x192,
  GlobalAtomic = 0x1a8
};
constexpr unsigned always = 7;
constexpr unsigned zeroRegister = 255;

/// Zeros where the bytes end early.
template <typename T> T valueAt(std::string_view bytes, std::uint64_t offset) {
  T value{};
  if (offset <= bytes.size() && sizeof(T) <= bytes.size() - offset)
    std::memcpy(&value, bytes.data() + offset, sizeof(T));
  return value;
}

std::string_view slice(std::string_view bytes, std::uint64_t offset, std::uint64_t size) {
  return offset <= bytes.size() ? bytes.substr(offset, size) : "";
}

std::string nameAt(std::string_view table, std::uint64_t offset) {
  const std::string_view rest = slice(table, offset, table.size());
  return std::string(rest.substr(0, rest.find('\0')));
}

} // namespace

unsigned Code::bits(std::uint64_t at, unsigned first, unsigned count) const {
  return valueAt<std::uint32_t>(bytes, at + first / 8) >> first % 8 & ((1U << count) - 1);
}

bool Code::hasFence() const {
  // Code for the debugger ends every kernel with a fence of this scope.
  constexpr unsigned debuggersScope = 5;
  for (std::uint64_t at = 0; at < size(); at += instructionBytes)
    if (opcode(at) == Fence && bits(at, 76, 3) != debuggersScope)
      return true;
  return false;
}

bool Code::has(unsigned code) const {
  for (std::uint64_t at = 0; at < size(); at += instructionBytes)
    if (opcode(at) == code)
      return true;
  return false;
}

bool Code::hasFlag() const {
  for (std::uint64_t at = 0; at < size(); at += instructionBytes)
    if (isStrong(at))
      return true;
  return false;
}

bool Code::hasShuffle() const { return has(Shuffle); }
bool Code::storesToShared() const { return has(SharedStore); }

bool Code::isStrong(std::uint64_t at) const {
  const unsigned code = opcode(at);
  if (code != GenericLoad && code != GlobalLoad && code != GenericStore && code != GlobalStore)
    return false;
  const unsigned order = bits(at, 77, 4);
  return architecture < 80 ? order >= 8 : order == 5 || order == 7 || order == 10;
}

bool Code::isExchange(std::uint64_t at) const {
  const unsigned code = opcode(at);
  return (code == GenericAtomic || code == SharedAtomic || code == GlobalAtomic) &&
         bits(at, 87, 4) == 8;
}

bool Code::isDecidedBetween(std::uint64_t first, std::uint64_t later) const {
  for (std::uint64_t at = first; at < later; at += instructionBytes)
    if (const unsigned code = opcode(at);
        (code == Branch || code == Exit || code == Return) && predicate(at) != always)
      return true;
  return predicate(later) != always && predicate(later) != predicate(first);
}

bool Code::isCompared(std::uint64_t load) const {
  constexpr std::uint64_t reach = 48;
  const auto target = [&](std::uint64_t at) { return bits(at, 16, 8); };
  std::bitset<zeroRegister + 1> holders;
  holders[target(load)] = true;
  for (std::uint64_t at = load + instructionBytes;
       at < std::min(size(), load + reach * instructionBytes); at += instructionBytes) {
    const unsigned code = opcode(at);
    const bool isSecondARegister = bits(at, 9, 3) == 1;
    const bool usesIt = (code != Move && holders[bits(at, 24, 8)]) ||
                        (isSecondARegister && holders[bits(at, 32, 8)]) ||
                        (code == MultiplyAdd && holders[bits(at, 64, 8)]);
    // Logic without a target sets only a predicate.
    if (usesIt && (code == CompareIntegers || code == CompareFloats || code == CompareDoubles ||
                   (code == Logic && target(at) == zeroRegister)))
      return true;
    if ((code == Move || code == Logic || code == Permute || code == MultiplyAdd) &&
        target(at) != zeroRegister)
      holders[target(at)] = usesIt;
  }
  return false;
}

bool Code::leadsToAtomic(std::uint64_t at) const {
  for (; at < size() && opcode(at) != Barrier; at += instructionBytes)
    if (const unsigned code = opcode(at);
        (code >= GenericAtomic && code <= SharedSwap) || code == Call || code == NearCall)
      return true;
  return false;
}

Cubin::Cubin(std::string contents) : bytes(std::move(contents)) {
  const auto header = valueAt<Elf64_Ehdr>(bytes, 0);
  const auto sectionAt = [&](std::uint64_t index) {
    return valueAt<Elf64_Shdr>(bytes, header.e_shoff + index * sizeof(Elf64_Shdr));
  };
  const auto contentsOf = [&](const Elf64_Shdr &s) { return slice(bytes, s.sh_offset, s.sh_size); };
  const std::string_view sectionNames = contentsOf(sectionAt(header.e_shstrndx));
  for (unsigned index = 0; index < header.e_shnum; ++index)
    sections[nameAt(sectionNames, sectionAt(index).sh_name)] = contentsOf(sectionAt(index));

  const std::string_view symbols = sections[".symtab"];
  for (std::uint64_t offset = 0; offset < symbols.size(); offset += sizeof(Elf64_Sym)) {
    const auto symbol = valueAt<Elf64_Sym>(symbols, offset);
    const std::string name = nameAt(sections[".strtab"], symbol.st_name);
    const std::string section = nameAt(sectionNames, sectionAt(symbol.st_shndx).sh_name);
    if (symbol.st_size > 0 && (section.starts_with(".nv.global") || section == ".nv.constant3"))
      variableNames.push_back(name);
    if (section == ".nv.global.init")
      initialValues[name] = slice(sections[section], symbol.st_value, symbol.st_size);
    symbolNames.push_back(name);
    hasDeviceLaunches |= name.find("LaunchDevice") != std::string::npos;
  }
}

std::map<std::string, std::string_view> Cubin::functions() const {
  constexpr std::string_view prefix = ".text.";
  std::map<std::string, std::string_view> found;
  for (const auto &[name, code] : sections)
    if (name.starts_with(prefix))
      found[name.substr(prefix.size())] = code;
  return found;
}

std::string_view Cubin::initialValueOf(const std::string &variable) const {
  const auto found = initialValues.find(variable);
  return found == initialValues.end() ? "" : found->second;
}

std::set<std::string> Cubin::calledFrom(const std::string &kernel) const {
  // Pairs of symbols' numbers, and markers that are no symbol's.
  using Edge = std::array<std::uint32_t, 2>;
  const auto section = sections.find(".nv.callgraph");
  const std::string_view edges = section == sections.end() ? "" : section->second;
  std::set<std::string> called{kernel};
  for (std::size_t known = 0; std::exchange(known, called.size()) != called.size();)
    for (std::uint64_t at = 0; at < edges.size(); at += sizeof(Edge))
      if (const auto [caller, callee] = valueAt<Edge>(edges, at);
          std::max(caller, callee) < symbolNames.size() && called.contains(symbolNames[caller]))
        called.insert(symbolNames[callee]);
  return called;
}

std::vector<Parameter> Cubin::parametersOf(const std::string &kernel) const {
  // A list of attributes; those of one format are followed by as many bytes as they say.
  struct Attribute {
    std::uint8_t format, kind;
    std::uint16_t size;
    std::uint32_t index;
    std::uint16_t ordinal, offset;
    std::uint32_t details;
  };
  constexpr unsigned sized = 4;
  constexpr unsigned parameterInfo = 0x17;
  const auto section = sections.find(".nv.info." + kernel);
  const std::string_view list = section == sections.end() ? "" : section->second;
  std::vector<Parameter> parameters;
  for (std::uint64_t at = 0; at < list.size();) {
    const auto attribute = valueAt<Attribute>(list, at);
    if (attribute.format == sized && attribute.kind == parameterInfo) {
      parameters.resize(std::max<std::size_t>(parameters.size(), attribute.ordinal + 1));
      parameters[attribute.ordinal] = {attribute.offset, attribute.details >> 18};
    }
    at += 4 + (attribute.format == sized ? attribute.size : 0);
  }
  return parameters;
}

} // namespace cuvet::runtime
