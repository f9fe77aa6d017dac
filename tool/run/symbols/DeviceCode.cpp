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
    const DWARFDebugLine::LineTable table = parser.parseNext(consumeError, consumeError);
    for (const DWARFDebugLine::Row &row : table.Rows)
      if (std::string path;
          !row.EndSequence &&
          table.getFileNameByIndex(row.File, "",
                                   DILineInfoSpecifier::FileLineInfoKind::AbsoluteFilePath, path))
        rows[functions[row.Address.Address >> sectionShift]].push_back(
            {row.Address.Address & maskTrailingOnes<std::uint64_t>(sectionShift), path, row.Line});
  }
}

std::vector<SourceFrame> DeviceCode::framesAt(const std::string &function,
                                              std::uint64_t offset) const {
  std::vector<SourceFrame> frames;
  // The row of an inlined call comes just before those of its body.
  if (const auto found = rows.find(function); found != rows.end())
    for (const Row &row : reverse(found->second)) {
      if (row.offset > offset || row.line == 0)
        continue;
      const SourceFrame frame = frameAt(row.path, row.line);
      if (frames.empty() || frame.isUsers)
        frames.push_back(frame);
      if (frame.isUsers)
        break;
    }
  if (frames.empty())
    frames.emplace_back();
  for (SourceFrame &frame : frames)
    frame.label = join(runtime::kernelNameOf(function), "+0x", utohexstr(offset, true));
  return frames;
}

} // namespace cuvet::run
