#include "tool/run/symbols/DeviceCode.h"

#include "runtime/journal/KernelName.h"
#include "tool/run/symbols/Symbols.h"

#include <llvm/DebugInfo/DWARF/DWARFContext.h>
#include <llvm/Object/ELFObjectFile.h>
#include <llvm/Support/Endian.h>

namespace cuvet::run {
namespace {

using namespace llvm;

/// Each function has a section of its own that starts at address 0, and LLVM cannot apply a cubin's
/// relocations. So each section is given the addresses from its index times 2 to this power.
constexpr unsigned sectionShift = 32;

std::string relocatedLines(const object::ELFObjectFileBase &file,
                           std::map<std::uint64_t, std::string> &functions) {
  const auto nameOf = [](const object::SectionRef &section) {
    return expectedToOptional(section.getName()).value_or("");
  };
  std::string table;
  for (const object::SectionRef &section : file.sections())
    if (StringRef name = nameOf(section); name == ".debug_line")
      table = expectedToOptional(section.getContents()).value_or("");
    else if (name.consume_front(".text."))
      functions[section.getIndex()] = name;
  for (const object::SectionRef &section : file.sections()) {
    if (nameOf(section) != ".rela.debug_line" && nameOf(section) != ".rel.debug_line")
      continue;
    for (const object::ELFRelocationRef relocation : section.relocations()) {
      if (relocation.getSymbol() == file.symbol_end() || relocation.getOffset() + 8 > table.size())
        continue;
      const auto target = expectedToOptional(relocation.getSymbol()->getSection());
      if (!target || *target == file.section_end())
        continue;
      char *place = table.data() + relocation.getOffset();
      const std::uint64_t addend =
          expectedToOptional(relocation.getAddend()).value_or(support::endian::read64le(place));
      support::endian::write64le(
          place, ((*target)->getIndex() << sectionShift) + addend +
                     expectedToOptional(relocation.getSymbol()->getValue()).value_or(0));
    }
  }
  return table;
}

/// For each row of a line table, the row of its sequence (from 1) that its code was inlined at, or
/// 0. NVIDIA says that with an opcode of its own, which LLVM passes over.
std::vector<std::uint64_t> callersIn(const DataExtractor &data, std::uint64_t table,
                                     const DWARFDebugLine::Prologue &prologue) {
  constexpr unsigned inlinedCall = 0x90;
  const std::uint64_t end = table + prologue.sizeofTotalLength() + prologue.TotalLength;
  std::vector<std::uint64_t> callers;
  std::uint64_t caller = 0;
  DataExtractor::Cursor cursor(table + prologue.getLength());
  while (cursor && cursor.tell() < end) {
    const unsigned opcode = data.getU8(cursor);
    if (opcode == 0) {
      const std::uint64_t length = data.getULEB128(cursor);
      const std::uint64_t next = cursor.tell() + std::min(length, end);
      const unsigned extended = data.getU8(cursor);
      if (extended == dwarf::DW_LNE_end_sequence)
        callers.push_back(std::exchange(caller, 0));
      else if (extended == inlinedCall)
        caller = data.getULEB128(cursor);
      cursor.seek(next);
    } else if (opcode == dwarf::DW_LNS_copy || opcode > prologue.StandardOpcodeLengths.size()) {
      callers.push_back(caller);
    } else if (opcode == dwarf::DW_LNS_fixed_advance_pc) {
      data.getU16(cursor);
    } else {
      for (unsigned operand = 0; operand < prologue.StandardOpcodeLengths[opcode - 1]; ++operand)
        data.getSLEB128(cursor);
    }
  }
  consumeError(cursor.takeError());
  return callers;
}

} // namespace

DeviceCode::DeviceCode(const std::string &cubin) {
  const auto owner = expectedToOptional(object::ObjectFile::createObjectFile(cubin));
  const auto *file = owner ? dyn_cast<object::ELFObjectFileBase>(owner->getBinary()) : nullptr;
  if (!file)
    return;
  std::map<std::uint64_t, std::string> functions;
  const std::string bytes = relocatedLines(*file, functions);
  const auto context = DWARFContext::create(StringMap<std::unique_ptr<MemoryBuffer>>(), 8);
  DWARFDataExtractor data(bytes, true, 8);
  DWARFDebugLine::SectionParser parser(data, *context, context->normal_units());
  while (!parser.done()) {
    const std::uint64_t start = parser.getOffset();
    const DWARFDebugLine::LineTable table = parser.parseNext(consumeError, consumeError);
    const std::vector<std::uint64_t> callers = callersIn(data, start, table.Prologue);
    std::size_t place = 0;
    for (const auto &[row, caller] : zip(table.Rows, callers)) {
      place = row.EndSequence ? 0 : place + 1;
      if (row.EndSequence)
        continue;
      std::string path;
      table.getFileNameByIndex(row.File, "",
                               DILineInfoSpecifier::FileLineInfoKind::AbsoluteFilePath, path);
      rows[functions[row.Address.Address >> sectionShift]].push_back(
          {row.Address.Address & maskTrailingOnes<std::uint64_t>(sectionShift), path, row.Line,
           caller > 0 && caller < place ? place - caller : 0});
    }
  }
}

std::vector<SourceFrame> DeviceCode::framesAt(const std::string &function,
                                              std::uint64_t offset) const {
  const Row *row = nullptr;
  if (const auto found = rows.find(function); found != rows.end())
    for (const Row &candidate : found->second)
      if (candidate.offset <= offset && candidate.line != 0 &&
          (!row || candidate.offset >= row->offset))
        row = &candidate;
  std::vector<SourceFrame> frames{row ? frameAt(row->path, row->line) : SourceFrame{}};
  while (row && row->rowsToCaller > 0) {
    row -= row->rowsToCaller;
    frames.push_back(frameAt(row->path, row->line));
  }
  for (SourceFrame &frame : frames)
    frame.label = join(runtime::kernelNameOf(function), "+0x", utohexstr(offset, true));
  return frames;
}

} // namespace cuvet::run
