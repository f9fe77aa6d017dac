#include "tool/project/Script.h"

#include "tool/project/PythonFiles.h"
#include "tool/project/Texts.h"

#include <llvm/Support/Regex.h>

namespace cuvet {

using llvm::StringRef;

void Script::append(const std::string &path, StringRef source) {
  static const llvm::Regex magic(R"(^[ 	]*([A-Za-z_0-9]+ *= *)?(%%?[a-z]|![^=]|pip install ))");
  const bool isCell = splitCellPath(path).cell != 0;
  bool isInString = false;
  bool isContinued = false;
  unsigned number = 0;
  for (const StringRef line : linesOf(source)) {
    lines.emplace_back(text.size(), paths.size(), ++number);
    const bool isMagic = isContinued || (isCell && !isInString && magic.match(line));
    isContinued = isMagic && line.ends_with("\\");
    isInString ^= !isMagic && (line.count(R"(""")") + line.count("'''")) % 2 != 0;
    (text += isMagic ? "#" : line) += '\n';
  }
  paths.push_back(path);
}

const Script::Line &Script::lineAt(unsigned offset) const {
  return *std::prev(std::ranges::upper_bound(lines, offset, {}, &Line::offset));
}

bool isPython(const Cell &cell) {
  const StringRef text = StringRef(cell.text).ltrim();
  return cell.name.empty() ? !text.starts_with("%%") || text.starts_with("%%time") ||
                                 text.starts_with("%%capture")
                           : isPython(cell.name);
}

std::vector<Script> scriptsOf(llvm::ArrayRef<Cell> cells, StringRef notebook) {
  std::vector<Script> scripts(1);
  for (const Cell &cell : cells)
    if (isPython(cell))
      (cell.name.empty() ? scripts.front() : scripts.emplace_back())
          .append(cellPath(notebook, cell.number, cell.name), cell.text);
  return scripts;
}

} // namespace cuvet
