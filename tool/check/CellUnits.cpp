#include "tool/check/CellUnits.h"

#include "tool/project/Files.h"

#include <llvm/Support/Path.h>

namespace cuvet {

using llvm::StringRef;

std::vector<std::string> cellsRound(const Cell &cell, llvm::ArrayRef<Cell> cells,
                                    StringRef notebook) {
  auto nearest = llvm::to_vector(llvm::make_pointer_range(cells));
  std::ranges::sort(nearest, {}, [&](const Cell *other) {
    return std::pair(llvm::sys::path::parent_path(other->name) !=
                         llvm::sys::path::parent_path(cell.name),
                     other->number < cell.number ? cell.number - other->number : other->number);
  });
  std::vector<std::string> paths;
  llvm::StringSet<> names{cell.name};
  for (const Cell *other : nearest)
    if (isSource(other->name) && cell.canSee(*other) && names.insert(other->name).second)
      paths.push_back(cellPath(notebook, other->number, other->name));
  return paths;
}

llvm::Expected<frontend::Flags> flagsFor(const Subject &subject, llvm::ArrayRef<Cell> cells,
                                         Project &project) {
  const auto flagsAt = [&](StringRef path) {
    const auto *cell = std::ranges::find(cells, splitCellPath(path).cell, &Cell::number);
    return cell == cells.end() ? std::nullopt : cell->flags;
  };
  std::optional<std::vector<std::string>> words = flagsAt(subject.parts.back());
  if (!words && llvm::any_of(cells, [](const Cell &cell) { return cell.flags.has_value(); }))
    if (const std::vector<std::string> includers = project.includers(); !includers.empty())
      words = flagsAt(includers.front());
  auto flags = frontend::Flags::read(words.value_or(std::vector<std::string>{}), "/");
  if (flags)
    flags->others.clear();
  return flags;
}

Subject subjectOf(const Cell &cell, llvm::ArrayRef<Cell> cells, StringRef notebook) {
  Subject subject{cellPath(notebook, cell.number, cell.name)};
  const Cell *last = &cell;
  for (const Cell &other : cells)
    last = other.continues == last->number ? &other : last;
  unsigned wanted = last->number;
  for (const Cell &other : llvm::reverse(cells))
    if (other.number == wanted) {
      subject.parts.insert(subject.parts.begin(), cellPath(notebook, other.number, other.name));
      wanted = other.continues;
    }
  return subject;
}

} // namespace cuvet
