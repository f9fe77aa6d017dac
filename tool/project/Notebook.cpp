#include "tool/project/Notebook.h"

#include "tool/project/Magics.h"
#include "tool/project/ParseJson.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FormatVariadic.h>
#include <llvm/Support/Path.h>

namespace cuvet {
namespace {

using llvm::StringRef;

constexpr StringRef cellFolder = "/<cell>";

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
  return llvm::any_of(std::array{"%%cu", "__global__", "cudaMalloc", "cudaMemcpy", "cudaGetDevice",
                                 "<<<", "RawKernel", "RawModule", "SourceModule", "cuda_sources"},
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
  for (const auto &[index, entry] : llvm::enumerate(*list)) {
    const llvm::json::Object *object = entry.getAsObject();
    const llvm::json::Value *source = object ? object->get("source") : nullptr;
    if (!source || (!source->getAsArray() && !source->getAsString()))
      return llvm::createStringError("its cell " + llvm::Twine(index + 1) + " has no text");
    if (object->getString("cell_type") == "code")
      cells.emplace_back(index + 1, "", sourceOf(*object));
  }
  readMagics(cells);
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

std::string pathAsWritten(StringRef path) {
  const auto [file, cell] = splitCellPath(path);
  if (cell == 0)
    return path.str();
  llvm::SmallString<64> name("/" +
                             path.rsplit(cellFolder).second.split('/').second.ltrim('/').str());
  llvm::sys::path::remove_dots(name, true);
  return (file + name).str();
}

} // namespace cuvet
