#include "tool/pages/Picture.h"

#include "tool/report/Text.h"

#include <llvm/ADT/Sequence.h>

namespace cuvet {
namespace {

namespace json = llvm::json;
using Touch = Touches::Touch;

std::int64_t lastOf(const Touch &touch) {
  std::int64_t last = 0;
  return llvm::AddOverflow(touch.first, touch.count - 1, last) ? INT64_MAX : last;
}

/// The elements that matter, in a row, with one cell for each stretch between them.
class Strip {
public:
  struct Cell {
    std::string label;
    /// For a stretch, its first.
    std::int64_t index = 0;
    bool isStretch = false;
    bool isOutside = false;
  };

  explicit Strip(const Touches &touches) {
    if (!touches.isPlaced) {
      cells = {{"...", -1, true}, {"?", 0}, {"...", 1, true}};
      return;
    }
    const std::int64_t length = touches.length;
    std::set<std::int64_t> shown{0};
    for (const Touch &touch : touches.list)
      shown.insert({touch.first, lastOf(touch)});
    if (length > 0)
      shown.insert(length - 1);
    if (length > 2 && touches.unit == "element")
      shown.insert(*shown.rbegin() >= length ? length - 2 : 1);
    const auto add = [&](std::int64_t index, bool isStretch) {
      cells.push_back({isStretch ? "..." : join(index), index, isStretch,
                       index < 0 || (length >= 0 && index >= length)});
    };
    for (const std::int64_t index : shown) {
      if (!cells.empty() && cells.back().index + 1 < index)
        add(cells.back().index + 1, cells.back().index + 2 < index);
      add(index, false);
    }
    if (length < 0 && cells.back().index < INT64_MAX)
      add(cells.back().index + 1, true);
  }

  /// The first cell that is not before an element.
  [[nodiscard]] std::size_t columnOf(std::int64_t index) const {
    return std::ranges::lower_bound(cells, index, {}, &Cell::index) - cells.begin();
  }

  std::vector<Cell> cells;
};

/// What the buffer's edge is called, and the column that it comes before.
std::optional<std::pair<std::string, std::size_t>> edgeOf(const Touches &touches,
                                                          const Strip &strip) {
  if (touches.list.front().first < 0)
    return std::pair("start", strip.columnOf(0));
  if (touches.length >= 0)
    return std::pair("end", strip.columnOf(touches.length));
  return std::nullopt;
}

std::string legendOf(const Touch &touch, const Touches &touches) {
  if (!touches.isPlaced)
    return join(touch.action, " the same ", touches.unit);
  return touch.count == 1
             ? join(touch.action, " ", touches.unit, " ", touch.first)
             : join(touch.action, " ", touches.unit, "s ", touch.first, " to ", lastOf(touch));
}

std::string inCharacters(const Touches &touches, const Strip &strip) {
  const auto edge = edgeOf(touches, strip);
  std::string row;
  std::vector<std::size_t> middles;
  std::size_t edgeAt = 0;
  for (const std::size_t column : llvm::seq(strip.cells.size() + 1)) {
    const bool isEdge = edge && edge->second == column;
    edgeAt = isEdge ? row.size() : edgeAt;
    row += isEdge ? "||" : "|";
    if (column == strip.cells.size())
      break;
    middles.push_back(row.size() + 1 + (strip.cells[column].label.size() / 2));
    row += join(" ", strip.cells[column].label, " ");
  }
  std::string text = edge ? join(std::string(edgeAt, ' '), "vv the ", edge->first, " of ",
                                 printable(touches.buffer), "\n")
                          : "";
  text += row;
  for (const Touch &touch : touches.list) {
    const std::size_t first = middles[strip.columnOf(touch.first)];
    text += join("\n", std::string(first, ' '),
                 std::string(middles[strip.columnOf(lastOf(touch))] - first + 1, '^'), " ",
                 printable(legendOf(touch, touches)));
  }
  return text;
}

json::Object inShapes(const Touches &touches, const Strip &strip) {
  constexpr int margin = 22;
  constexpr int narrowest = 40;
  constexpr int digitWidth = 8;
  constexpr int pinSpacing = 36;
  std::vector<int> lefts{margin};
  json::Array cells;
  const auto middleOf = [&](std::size_t column) { return (lefts[column] + lefts[column + 1]) / 2; };
  for (const auto &[column, cell] : llvm::enumerate(strip.cells)) {
    const int width = std::max<int>(narrowest, digitWidth * (cell.label.size() + 1));
    lefts.push_back(lefts.back() + width);
    const bool isTouched = llvm::any_of(touches.list, [&](const Touch &touch) {
      return touch.first <= cell.index && cell.index <= lastOf(touch);
    });
    cells.push_back(json::Object{
        {"x", lefts[column]},
        {"width", width},
        {"middle", middleOf(column)},
        {"label", cell.label},
        {"kind", join(cell.isOutside ? "outside" : "inside", isTouched ? " touched" : "")}});
  }
  json::Array pins;
  for (const auto &[index, touch] : llvm::enumerate(touches.list)) {
    const int from = middleOf(strip.columnOf(touch.first));
    const int to = middleOf(strip.columnOf(lastOf(touch)));
    // Those that meet fan out above their element.
    const auto together = std::ranges::count(touches.list, touch.first, &Touch::first);
    const int shift =
        together > 1
            ? pinSpacing * ((2 * static_cast<int>(index)) + 1 - static_cast<int>(together)) / 2
            : 0;
    pins.push_back(json::Object{{"pin", index + 1},
                                {"x", ((from + to) / 2) + shift},
                                {"tip", ((from + to) / 2) + (shift / 3)},
                                {"from", from},
                                {"to", to},
                                {"isRange", from != to},
                                {"legend", printable(legendOf(touch, touches))}});
  }
  json::Object shapes{
      {"width", lefts.back() + margin}, {"cells", std::move(cells)}, {"pins", std::move(pins)}};
  if (const auto edge = edgeOf(touches, strip))
    shapes["edge"] = json::Object{{"x", lefts[edge->second]}, {"label", edge->first}};
  return shapes;
}

} // namespace

json::Value pictureOf(const Touches &touches) {
  if (touches.list.empty())
    return nullptr;
  const Strip strip(touches);
  json::Object picture = inShapes(touches, strip);
  picture["characters"] = inCharacters(touches, strip);
  picture["caption"] =
      printable(touches.length < 0
                    ? join("The ", touches.unit, "s of ", touches.buffer)
                    : join("The ", counted(touches.length, touches.unit), " of ", touches.buffer));
  return picture;
}

} // namespace cuvet
