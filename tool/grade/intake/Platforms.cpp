#include "tool/grade/intake/Platforms.h"

#include "checks/finding/Finding.h"
#include "tool/grade/intake/Folder.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Regex.h>

#include <set>

namespace cuvet::grade {
namespace {

using llvm::StringRef;

bool isNumber(StringRef text) { return !text.empty() && llvm::all_of(text, llvm::isDigit); }

/// The label whose student's id is the part at an index.
std::optional<Label> labelAt(StringRef name, llvm::ArrayRef<StringRef> parts, std::size_t at) {
  if (at + 1 >= parts.size())
    return std::nullopt;
  const StringRef next = parts[at + 1];
  // What a student typed or linked to, instead of uploading, has no number of its own.
  const bool isTyped = next == "text.html" || next == "link.html";
  Label label;
  if (!isTyped && (at + 2 == parts.size() || next.getAsInteger(10, label.upload)))
    return std::nullopt;
  label.student.id = parts[at];
  label.file = std::string(parts[at + (isTyped ? 1 : 2)].begin(), name.end());
  return label;
}

std::optional<Label> namedLabelAt(StringRef name, llvm::ArrayRef<StringRef> parts, std::size_t at) {
  auto label = at < parts.size() && isNumber(parts[at]) ? labelAt(name, parts, at) : std::nullopt;
  if (label) {
    label->isLate = parts[at - 1].equals_insensitive("LATE") && (at > 1 || parts[0] == "LATE");
    label->student.name = llvm::join(parts.take_front(at - label->isLate), "_");
  }
  return label;
}

std::optional<Label> anonymousLabel(StringRef name) {
  constexpr std::size_t idLength = 5;
  const bool isLate = name.consume_front("LATE_");
  const auto parts = llvm::to_vector(llvm::split(name, '_'));
  auto label = parts[0] == "anon" ? labelAt(name, parts, 1) : std::nullopt;
  if (!label || parts[1].size() != idLength)
    return std::nullopt;
  label->isLate = isLate;
  label->student = {cuvet::join("anon_", parts[1])};
  return label;
}

/// Too small for a student's id.
bool isSmallNumber(StringRef digits) { return digits.size() == 1 || digits.size() == 2; }

/// Whether the names, which agree up to their first number, are a group's such as `team_1`. Canvas
/// never gives a number twice, so one that they share is a student's.
bool areOfNumberedGroup(llvm::ArrayRef<std::string> names, StringRef number) {
  std::set<std::string> ids;
  for (const std::string &name : names) {
    const auto label = canvasLabel(name, true);
    if (!label)
      return false;
    ids.insert(label->student.id);
  }
  return ids.size() == 1 && (names.size() > 1 || isSmallNumber(number));
}

} // namespace

std::optional<Label> canvasLabel(StringRef name, bool endsInNumber) {
  // A smaller number is likelier to start the file's name.
  constexpr std::uint64_t leastUpload = 1000;
  if (auto anonymous = anonymousLabel(name))
    return endsInNumber ? std::nullopt : anonymous;
  const auto parts = llvm::to_vector(llvm::split(name, '_'));
  for (std::size_t at = 1; at + 1 < parts.size(); ++at)
    if (auto label = namedLabelAt(name, parts, at)) {
      if (!endsInNumber)
        return label;
      label = namedLabelAt(name, parts, at + 1);
      return label && (label->upload == 0 || label->upload >= leastUpload) ? label : std::nullopt;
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

// Names such as `hw_1_2_ann.cu` only look like Canvas's, which never gives a number twice.
std::map<std::string, Label> labelsOf(llvm::ArrayRef<std::string> names,
                                      const std::string &folder) {
  std::map<std::string, Label> labels;
  std::map<std::pair<std::string, std::string>, std::vector<std::string>> ofCanvas;
  for (const std::string &name : names)
    if (const auto moodle = moodleLabel(name))
      labels[name] = *moodle;
    else if (const auto canvas = canvasLabel(name))
      ofCanvas[{canvas->student.name, canvas->student.id}].push_back(name);
  for (const auto &[student, files] : ofCanvas) {
    const bool isGroup = areOfNumberedGroup(files, student.second);
    // As in `hw_1_20231_ann.cu` and `hw_1_20232_bob.cu`, where that number is the exercise's.
    if (!isGroup && isSmallNumber(student.second) && files.size() > 1 && ofCanvas.size() == 1)
      continue;
    std::map<std::uint64_t, unsigned> uses;
    for (const std::string &name : files)
      ++uses[canvasLabel(name, isGroup).value_or(Label()).upload];
    for (const std::string &name : files)
      if (const Label label = canvasLabel(name, isGroup).value_or(Label());
          (label.upload == 0 || uses[label.upload] == 1) &&
          (!isRealFolder(join(folder, "/", name)) || label.upload > 9999))
        labels[name] = label;
  }
  return labels;
}

std::string withoutCounter(StringRef name) {
  static const llvm::Regex counted(
      R"(^(.+)(-[1-9][0-9]?|-[0-9a-f]{8}-[-0-9a-f]{27}| ?\([0-9]+\))(\.[^.]+)?$)");
  llvm::SmallVector<StringRef> parts;
  return counted.match(name, &parts) ? cuvet::join(parts[1].rtrim(), parts[3]) : name.str();
}

} // namespace cuvet::grade
