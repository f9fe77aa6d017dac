#include "tool/project/Notebook.h"

#include "tool/project/ParseJson.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringMap.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Support/FormatVariadic.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/StringSaver.h>

namespace cuvet {
namespace {

using llvm::StringRef;

constexpr StringRef cellFolder = "/<cell>";

/// The words of the line that makes a cell something other than Python.
std::vector<std::string> magicOf(StringRef text) {
  // Colab allows comments before it.
  for (text = text.ltrim(); text.starts_with("#");)
    text = text.split('\n').second.ltrim();
  if (!text.consume_front("%%"))
    return {};
  llvm::BumpPtrAllocator memory;
  llvm::StringSaver saver(memory);
  llvm::SmallVector<const char *> words;
  llvm::cl::TokenizeGNUCommandLine(text.split('\n').first, saver, words);
  return {words.begin(), words.end()};
}

std::string fileNamedBy(llvm::ArrayRef<std::string> magic) {
  if (magic.empty())
    return "";
  const StringRef command = magic.consume_front();
  if (command == "writefile" || command == "file") {
    const auto *name = llvm::find_if(magic, [](StringRef word) { return !word.starts_with("-"); });
    return name == magic.end() ? "" : *name;
  }
  if (command != "cu" && command != "nvcc" && command != "gpu" && !command.starts_with("cuda"))
    return "";
  for (; magic.size() > 1; magic = magic.drop_front())
    if ((magic[0] == "-n" || magic[0] == "--name") && llvm::sys::path::has_extension(magic[1]))
      return magic[1];
  return unnamedCell.str();
}

std::string sourceOf(const llvm::json::Object &cell) {
  std::string text = cell.getString("source").value_or("").str();
  if (const llvm::json::Array *lines = cell.getArray("source"))
    for (const llvm::json::Value &line : *lines)
      text += line.getAsString().value_or("");
  return text;
}

} // namespace

bool isNotebook(StringRef path) { return path.ends_with_insensitive(".ipynb"); }

bool hasKernel(StringRef cell) {
  return llvm::any_of(llvm::split(cell, '\n'), [](StringRef line) {
    return line.contains("__global__") && !line.ltrim().starts_with("#");
  });
}

bool mayHoldCuda(StringRef notebook) {
  return llvm::any_of(
      std::array{"%%cu", "__global__", "cudaMalloc", "cudaMemcpy", "cudaGetDevice", "<<<"},
      [&](StringRef sign) { return notebook.contains(sign); });
}

llvm::Expected<std::vector<Cell>> cellsOf(StringRef notebook) {
  auto json = parseJson(notebook);
  if (!json)
    return llvm::createStringError("it is not valid JSON: " + llvm::toString(json.takeError()));
  const llvm::json::Array *list =
      json->getAsObject() ? json->getAsObject()->getArray("cells") : nullptr;
  if (!list)
    return llvm::createStringError("it has no list of cells; save it in notebook format 4");

  std::vector<Cell> cells;
  llvm::StringMap<unsigned> lastWriters;
  for (const auto &[index, entry] : llvm::enumerate(*list)) {
    const llvm::json::Object *object = entry.getAsObject();
    const llvm::json::Value *source = object ? object->get("source") : nullptr;
    if (!source || (!source->getAsArray() && !source->getAsString()))
      return llvm::createStringError("its cell " + llvm::Twine(index + 1) + " has no text");
    if (object->getString("cell_type") != "code")
      continue;
    Cell &cell = cells.emplace_back(index + 1, "", sourceOf(*object));
    const std::vector<std::string> magic = magicOf(cell.text);
    cell.name = llvm::sys::path::filename(fileNamedBy(magic));
    // As in `%%writefile $name`.
    if (!cell.name.empty() && !llvm::sys::path::has_extension(cell.name) && hasKernel(cell.text))
      cell.name += ".cu";
    if (llvm::is_contained(magic, "-a") || llvm::is_contained(magic, "--append"))
      cell.continues = StringRef(magic[0]).ends_with("file") ? lastWriters.lookup(cell.name) : 0;
    lastWriters[cell.name] = cell.number;
  }
  return cells;
}

std::string cellPath(StringRef notebook, unsigned number, StringRef name) {
  // The padding makes paths sort as their cells do.
  return llvm::formatv("{0}{1}{2,0+6}/{3}", notebook, cellFolder, number, name);
}

FileAndCell splitCellPath(StringRef path) {
  auto [file, rest] = path.rsplit(cellFolder);
  unsigned cell = 0;
  return isNotebook(file) && !rest.consumeInteger(10, cell) ? FileAndCell{file, cell}
                                                            : FileAndCell{path};
}

} // namespace cuvet
