#include "tool/cpu/Sides.h"

#include "tool/cpu/Declarations.h"

#include <llvm/ADT/Sequence.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSet.h>
#include <llvm/Support/MemoryBuffer.h>

namespace cuvet::cpu {
namespace {

using llvm::StringRef;
using Key = std::tuple<StringRef, unsigned, unsigned>;

/// By the file and line of their body, and their number among those of that line.
std::map<Key, Declaration> functionsIn(const Unit &unit) {
  std::map<Key, Declaration> functions;
  for (const Declaration &declaration : declarationsIn(unit))
    if (declaration.definesFunction()) {
      const Unit::Token &brace = unit.token(declaration.body);
      unsigned number = 0;
      while (!functions.try_emplace({brace.file, brace.line, number}, declaration).second)
        ++number;
    }
  return functions;
}

bool hasDeviceLambda(const Unit &unit, const Declaration &function) {
  return llvm::any_of(llvm::seq(function.body, function.last),
                      [&](Position at) { return unit[at] == "__device__"; });
}

} // namespace

bool asksWhichSide(const std::string &text) {
  llvm::StringSet<> files;
  return llvm::any_of(llvm::split(text, '\n'), [&](StringRef line) {
    const StringRef name = line.split('"').second.rsplit('"').first;
    if (!line.starts_with("# ") || !files.insert(name).second)
      return false;
    // A name with an escape in it cannot be opened as it stands.
    const auto file = llvm::MemoryBuffer::getFile(name);
    return file ? (*file)->getBuffer().contains("__CUDA_ARCH__") : name.contains('\\');
  });
}

std::string joinSides(const std::string &deviceText, const std::string &hostText) {
  Unit device(deviceText);
  const Unit host(hostText);
  const auto ofHost = functionsIn(host);
  for (const auto &[key, function] : functionsIn(device)) {
    const auto other = ofHost.find(key);
    if (other == ofHost.end() || (function.isForDevice() && !function.has("__host__")) ||
        device.spell(function.body, function.last) ==
            host.spell(other->second.body, other->second.last))
      continue;
    const std::string hostBody =
        host.quote(other->second.body, other->second.last) + device.markerAt(function.last);
    if (function.isForDevice()) {
      device.prepend(function.body,
                     "{ if (__builtin_is_constant_evaluated() || ::__cuvet::isOnDevice()) ");
      device.append(function.last, " else " + hostBody + "}");
    } else if (!hasDeviceLambda(device, function)) {
      device.erase(function.body, function.last);
      device.replace(function.last, hostBody);
    }
  }
  return device.changed();
}

} // namespace cuvet::cpu
