#include "checks/engine/state/Print.h"

namespace cuvet::engine {

llvm::raw_ostream &operator<<(llvm::raw_ostream &out, const Path &path) {
  constexpr std::size_t mostCells = 4;
  for (const Frame &frame : path.frames)
    out << "  in " << frame.function->name << '@' << frame.pc << '\n';
  for (const Fact &fact : path.facts)
    out << "  given " << *fact.condition << '\n';
  for (const auto &[object, contents] : path.memory.objects) {
    out << "  object " << object;
    if (contents->count)
      out << " of count " << *contents->count;
    for (const Contents::Cell &cell : llvm::ArrayRef(contents->cells).take_front(mostCells))
      out << "; at " << cell.offset << ": " << cell.value;
    out << (contents->cells.size() > mostCells ? "; ...\n" : "\n");
  }
  return out;
}

} // namespace cuvet::engine
