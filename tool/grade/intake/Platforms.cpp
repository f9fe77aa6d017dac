#include "tool/grade/intake/Platforms.h"

#include "checks/finding/Finding.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Regex.h>

namespace cuvet::grade {
namespace {

using llvm::StringRef;

bool isNumber(StringRef text) { return !text.empty() && llvm::all_of(text, llvm::isDigit); }

} // namespace

std::optional<Label> canvasLabel(StringRef name) {
  const auto parts = llvm::to_vector(llvm::split(name, '_'));
  for (std::size_t at = 1; at + 1 < parts.size(); ++at) {
    const StringRef next = parts[at + 1];
    // What a student typed or linked to, instead of uploading, has no number of its own.
    const bool isTyped = next == "text.html" || next == "link.html";
    Label label;
    if (!isNumber(parts[at]) ||
        (!isTyped && (at + 2 == parts.size() || next.getAsInteger(10, label.upload))))
      continue;
    label.isLate = parts[at - 1].equals_insensitive("LATE") && (at > 1 || parts[0] == "LATE");
    label.student = {llvm::join(llvm::ArrayRef(parts).take_front(at - label.isLate), "_"),
                     parts[at].str()};
    label.file = std::string(parts[at + (isTyped ? 1 : 2)].begin(), name.end());
    return label;
  }
  return std::nullopt;
}

std::optional<Label> moodleLabel(StringRef name) {
  const auto [who, what] = name.split("_assignsubmission_");
  if (what.empty())
    return std::nullopt;
  const auto [person, id] = who.rsplit('_');
  return Label{isNumber(id) ? Student{person.str(), id.str()} : Student{who.str()},
               what.split('_').second.str()};
}

std::string withoutCounter(StringRef name) {
  static const llvm::Regex counted(
      R"(^(.+)(-[1-9][0-9]?|-[0-9a-f]{8}-[-0-9a-f]{27}| ?\([0-9]+\))(\.[^.]+)?$)");
  llvm::SmallVector<StringRef> parts;
  return counted.match(name, &parts) ? cuvet::join(parts[1].rtrim(), parts[3]) : name.str();
}

} // namespace cuvet::grade
