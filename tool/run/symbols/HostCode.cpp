#include "tool/run/symbols/HostCode.h"

#include "runtime/journal/KernelName.h"
#include "tool/project/Files.h"
#include "tool/run/symbols/Symbols.h"

#include <llvm/DebugInfo/DWARF/DWARFCompileUnit.h>
#include <llvm/DebugInfo/DWARF/DWARFContext.h>
#include <llvm/DebugInfo/Symbolize/SymbolizableObjectFile.h>
#include <llvm/Demangle/Demangle.h>
#include <llvm/Support/LEB128.h>
#include <llvm/Support/Path.h>

namespace cuvet::run {
namespace {

using namespace llvm;
using PathKind = DILineInfoSpecifier::FileLineInfoKind;

constexpr unsigned pointerBytes = 8;

ArrayRef<std::uint8_t> expressionOf(const DWARFDie &entry, dwarf::Attribute attribute) {
  const auto value = entry.find(attribute);
  return value ? value->getAsBlock().value_or(ArrayRef<std::uint8_t>{}) : ArrayRef<std::uint8_t>{};
}

/// How far below the call's base the function's variables are counted from.
std::optional<std::int64_t> frameBaseOf(const DWARFDie &function) {
  const ArrayRef<std::uint8_t> base = expressionOf(function, dwarf::DW_AT_frame_base);
  if (base.size() == 1 && base[0] == dwarf::DW_OP_call_frame_cfa)
    return 0;
  // The frame pointer stands below the return address and the caller's frame pointer.
  if (base.size() == 1 && base[0] == dwarf::DW_OP_reg6)
    return 2 * pointerBytes;
  return std::nullopt;
}

/// 0 if it is not a constant, as for an array of variable length.
std::uint64_t sizeOf(DWARFDie type) {
  while (type &&
         (type.getTag() == dwarf::DW_TAG_typedef || type.getTag() == dwarf::DW_TAG_const_type ||
          type.getTag() == dwarf::DW_TAG_volatile_type))
    type = type.getAttributeValueAsReferencedDie(dwarf::DW_AT_type);
  if (!type || type.getTag() != dwarf::DW_TAG_array_type)
    return type ? type.getTypeSize(pointerBytes).value_or(0) : 0;
  std::uint64_t size = sizeOf(type.getAttributeValueAsReferencedDie(dwarf::DW_AT_type));
  for (const DWARFDie &axis : type.children()) {
    const auto last = dwarf::toUnsigned(axis.find(dwarf::DW_AT_upper_bound));
    size *= last ? *last + 1 : dwarf::toUnsigned(axis.find(dwarf::DW_AT_count), 0);
  }
  return size;
}

/// Only the scopes that are open at the instruction count, because others may share their slots.
void findLocal(const DWARFDie &scope, std::uint64_t instruction, std::int64_t distance,
               std::optional<Variable> &found) {
  for (const DWARFDie &entry : scope.children()) {
    if (entry.getTag() == dwarf::DW_TAG_lexical_block ||
        entry.getTag() == dwarf::DW_TAG_inlined_subroutine) {
      if (entry.addressRangeContainsAddress(instruction))
        findLocal(entry, instruction, distance, found);
      continue;
    }
    const ArrayRef<std::uint8_t> location = expressionOf(entry, dwarf::DW_AT_location);
    if (location.size() < 2 || location[0] != dwarf::DW_OP_fbreg)
      continue;
    unsigned length = 0;
    const std::int64_t start = decodeSLEB128(location.data() + 1, &length, location.end());
    const auto type = entry.findRecursively(dwarf::DW_AT_type);
    const std::uint64_t size = type ? sizeOf(entry.getAttributeValueAsReferencedDie(*type)) : 0;
    const auto offset = static_cast<std::uint64_t>(distance - start);
    if (length + 1 != location.size() || offset >= size ||
        (found && found->size - found->offset >= size - offset))
      continue;
    const std::string file = entry.getDeclFile(PathKind::AbsoluteFilePath);
    found =
        Variable{.name = entry.getShortName() ? entry.getShortName() : "",
                 .size = size,
                 .offset = offset,
                 .declaration = {absolutePath(file),
                                 file.empty() ? 0 : static_cast<unsigned>(entry.getDeclLine())}};
  }
}

} // namespace

struct HostCode::Readers {
  object::OwningBinary<object::ObjectFile> file;
  DWARFContext *dwarf = nullptr;
  std::unique_ptr<symbolize::SymbolizableObjectFile> symbols;
};

HostCode::HostCode(const std::string &path) : name(sys::path::filename(path)) {
  auto file = expectedToOptional(object::ObjectFile::createObjectFile(path));
  if (!file)
    return;
  auto context =
      DWARFContext::create(*file->getBinary(), DWARFContext::ProcessDebugRelocations::Process,
                           nullptr, "", consumeError, consumeError);
  DWARFContext *dwarf = context.get();
  if (auto symbols = expectedToOptional(
          symbolize::SymbolizableObjectFile::create(file->getBinary(), std::move(context), false)))
    readers = std::make_unique<Readers>(std::move(*file), dwarf, std::move(*symbols));
}

HostCode::~HostCode() = default;

std::vector<SourceFrame> HostCode::framesAt(std::uint64_t address) {
  std::vector<SourceFrame> frames;
  std::string label = join(name, "(+0x", utohexstr(address, true), ")");
  const DIInliningInfo inlined =
      readers ? readers->symbols->symbolizeInlinedCode(
                    {address}, {PathKind::AbsoluteFilePath, DINameKind::LinkageName}, true)
              : DIInliningInfo();
  for (unsigned index = 0; index < inlined.getNumberOfFrames(); ++index) {
    const DILineInfo &info = inlined.getFrame(index);
    // A symbol table alone gives a file's name too, but no line.
    frames.push_back(frameAt(info.FileName, info.Line));
    if (info.FunctionName != DILineInfo::BadString)
      frames.back().function = info.FunctionName;
    if (info.StartAddress && !frames.back().function.empty())
      label = join(name, "(", runtime::kernelNameOf(info.FunctionName), "+0x",
                   utohexstr(address - *info.StartAddress, true), ")");
  }
  if (frames.empty())
    frames.emplace_back();
  for (SourceFrame &frame : frames)
    frame.label = label;
  return frames;
}

std::optional<Variable> HostCode::localAt(std::uint64_t instruction, std::int64_t distance) {
  DWARFCompileUnit *unit =
      readers ? readers->dwarf->getCompileUnitForCodeAddress(instruction) : nullptr;
  DWARFDie function = unit ? unit->getSubroutineForAddress(instruction) : DWARFDie();
  while (function && function.getTag() != dwarf::DW_TAG_subprogram)
    function = function.getParent();
  std::optional<Variable> found;
  if (const auto base = function ? frameBaseOf(function) : std::nullopt)
    findLocal(function, instruction, distance + *base, found);
  return found;
}

std::optional<Variable> HostCode::globalAt(std::uint64_t address) {
  const DIGlobal global = readers ? readers->symbols->symbolizeData({address}) : DIGlobal();
  if (address - global.Start >= global.Size)
    return std::nullopt;
  const std::string full = demangle(global.Name);
  return Variable{
      .name = full.substr(full.rfind(':') + 1),
      .size = global.Size,
      .offset = address - global.Start,
      .declaration = {absolutePath(global.DeclFile), static_cast<unsigned>(global.DeclLine)}};
}

} // namespace cuvet::run
