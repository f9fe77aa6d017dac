#include "tool/check/CellUnits.h"

#include "tool/project/Files.h"
#include "tool/project/Project.h"

#include <llvm/Support/Path.h>

namespace cuvet {
namespace {

using llvm::StringRef;

/// Of each name, the cell that was last written before the one numbered `now`, or else is first
/// written after it.
std::vector<std::string> cellsRound(const Cell &cell, unsigned now, llvm::ArrayRef<Cell> cells,
                                    StringRef notebook) {
  auto nearest = llvm::to_vector(llvm::make_pointer_range(cells));
  std::ranges::sort(nearest, {}, [&](const Cell *other) {
    return std::pair(llvm::sys::path::parent_path(other->name) !=
                         llvm::sys::path::parent_path(cell.name),
                     other->number < now ? now - other->number : other->number);
  });
  std::vector<std::string> paths;
  llvm::StringSet<> names{cell.name};
  for (const Cell *other : nearest)
    if (isSource(other->name) && cell.canSee(*other) && names.insert(other->name).second)
      paths.push_back(cellPath(notebook, other->number, other->name));
  return paths;
}

} // namespace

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

llvm::Expected<frontend::Flags> CellUnit::flags() const {
  auto flags = frontend::Flags::read(words, "/");
  if (flags)
    flags->others.clear();
  return flags;
}

std::vector<CellUnit> unitsOf(const Cell &cell, llvm::ArrayRef<Cell> cells, StringRef notebook,
                              Texts &texts) {
  const auto buildsAt = [&](StringRef path) {
    const auto *found = std::ranges::find(cells, splitCellPath(path).cell, &Cell::number);
    return found == cells.end() ? llvm::ArrayRef<Cell::Build>() : llvm::ArrayRef(found->builds);
  };
  const Subject subject = subjectOf(cell, cells, notebook);
  const CellUnit unbuilt{cellsRound(cell, cell.number, cells, notebook)};
  llvm::ArrayRef<Cell::Build> builds = buildsAt(subject.parts.back());
  if (builds.empty() &&
      llvm::any_of(cells, [](const Cell &other) { return !other.builds.empty(); }))
    if (const std::vector<std::string> includers =
            Project(texts, subject.path, "", unbuilt.cells).includers();
        !includers.empty())
      builds = buildsAt(includers.front());
  std::vector<CellUnit> units;
  for (const auto &[number, flags] : builds) {
    CellUnit unit{cellsRound(cell, number, cells, notebook), flags};
    // A later cell may have taken this one's place by then.
    const bool isCurrent = llvm::none_of(cells, [&](const Cell &other) {
      return cell.builds.empty() && other.name == cell.name && other.continues == 0 &&
             other.number > cell.number && other.number < number;
    });
    if (isCurrent && !llvm::is_contained(units, unit))
      units.push_back(std::move(unit));
  }
  return units.empty() ? std::vector{unbuilt} : units;
}

} // namespace cuvet
