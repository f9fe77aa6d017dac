#include "tool/grade/intake/Roster.h"

#include "tool/grade/intake/Folder.h"
#include "tool/grade/intake/Gradescope.h"
#include "tool/grade/intake/Sections.h"
#include "tool/project/Files.h"
#include "tool/project/Installation.h"
#include "tool/project/Words.h"
#include "tool/report/Text.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/ConvertUTF.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/Unicode.h>

namespace cuvet::grade {
namespace {

namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;
using llvm::createStringError;
using llvm::Error;
using llvm::StringRef;

constexpr std::size_t mostKeyBytes = 120;

Error cannotRead(StringRef input, const llvm::Twine &cause) {
  return createStringError("cannot read '" + input + "': " + cause);
}

llvm::Expected<std::string> resolve(const std::string &input) {
  if (const std::error_code error = fs::access(input, fs::AccessMode::Exist))
    return cannotRead(input, error.message());
  if (!fs::is_directory(input) && !fs::is_regular_file(input))
    return cannotRead(input, "it is neither a folder nor a regular file");
  return realPath(input);
}

std::string stemOf(const std::string &entry) {
  const StringRef name = path::filename(entry);
  return (isRealFolder(entry) ? name : archiveStem(name).value_or(path::stem(name))).str();
}

Submission::Part wholeOf(const std::string &entry) {
  return {entry, isRealFolder(entry) ? "" : path::filename(entry).str()};
}

/// Whether a folder that stands alone is one student's work, rather than a wrapper round the class.
bool isOneProject(const std::string &folder, llvm::ArrayRef<std::string> names) {
  if (moodleLabel(path::filename(folder)))
    return true;
  if (llvm::any_of(names, [](StringRef name) {
        return canvasLabel(name) || moodleLabel(name) || archiveStem(name) ||
               name == gradescopeIndex;
      }))
    return false;
  if (names.size() == 1)
    return !isRealFolder(folder + "/" + names.front());
  unsigned programs = 0;
  Walk().through(folder, [&](StringRef file) {
    programs += isNotebook(file) ||
                (isSource(file) && !file.contains("/CMakeFiles/") && definesMain(Texts().at(file)));
    return programs < 2;
  });
  return programs == 1;
}

/// Keeps letters of any script, and nothing that a shell, a URL or another file system would
/// misread.
std::string keyOf(const Student &student) {
  std::string key;
  for (const char byte : asUtf8(student.name + " " + student.id)) {
    const bool continuesLetter = (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U;
    if (key.size() >= mostKeyBytes && !continuesLetter)
      break;
    if (llvm::isAlnum(byte) || !llvm::isASCII(byte) || byte == '_')
      key += byte;
    else if (!key.empty() && key.back() != '-')
      key += '-';
  }
  return key.empty() ? "unnamed" : StringRef(key).rtrim('-').str();
}

/// The pages may well be copied to a file system that ignores case.
void giveKeys(std::vector<Submission> &submissions) {
  const auto folded = [](StringRef key) {
    std::wstring wide;
    llvm::ConvertUTF8toWide(key, wide);
    std::ranges::transform(wide, wide.begin(), llvm::sys::unicode::foldCharSimple);
    return wide;
  };
  std::set<std::wstring> taken;
  for (Submission &submission : submissions) {
    const std::string key = submission.key = keyOf(submission.students.front());
    for (unsigned number = 2; !taken.insert(folded(submission.key)).second; ++number)
      submission.key = join(key, ".", number);
  }
  std::ranges::sort(submissions, {},
                    [](const Submission &submission) { return StringRef(submission.key).lower(); });
}

/// What a folder holds, if it is a section of the class by its name and is not one project.
std::vector<std::string> entriesOfSection(const std::string &folder) {
  if (!isRealFolder(folder) || !soundsLikeSection(path::filename(folder)))
    return {};
  auto names = llvm::expectedToOptional(entriesOf(folder)).value_or(std::vector<std::string>());
  return names.size() > 1 && llvm::any_of(names, isSource) && isOneProject(folder, names)
             ? std::vector<std::string>()
             : names;
}

void divide(Roster &roster, const std::string &folder, std::vector<std::string> names) {
  std::map<std::string, std::vector<Student>> listed;
  if (std::erase(names, gradescopeIndex) > 0)
    if (Error error = gradescopeStudents(join(folder, "/", gradescopeIndex)).moveInto(listed))
      roster.notices.push_back(
          "the students go by their folders' names, since Gradescope's list cannot be read: " +
          llvm::toString(std::move(error)));
  const std::map<std::string, Label> labels = labelsOf(names, folder);
  std::map<std::string, Submission> found;
  for (const std::string &name : names) {
    const std::string entry = join(folder, "/", name);
    if (const auto labelled = labels.find(name); labelled != labels.end()) {
      const Label &label = labelled->second;
      Submission &submission = found[join("label/", label.student.name, "/", label.student.id)];
      submission.students = {label.student};
      submission.isLate |= label.isLate;
      submission.parts.push_back(
          {entry, label.file.empty() && !isRealFolder(entry) ? name : label.file, label.upload});
      continue;
    }
    if (std::vector<std::string> inner = entriesOfSection(entry);
        !inner.empty() && !listed.contains(name)) {
      const std::size_t before = roster.submissions.size();
      divide(roster, entry, std::move(inner));
      for (Submission &submission : llvm::drop_begin(roster.submissions, before))
        submission.section = name;
      roster.notices.push_back(join("'", name, "' is taken for a section, with ",
                                    counted(roster.submissions.size() - before, "submission")));
      continue;
    }
    // Loose files that differ only in their extension are one student's.
    const bool isLoose = !isRealFolder(entry) && !archiveStem(name) && !listed.contains(name);
    Submission &submission = found[isLoose ? "loose/" + stemOf(entry) : "whole/" + name];
    auto known = listed.extract(name);
    submission.isGuessed = !known;
    submission.students = known ? std::move(known.mapped()) : std::vector<Student>{{stemOf(entry)}};
    submission.parts.push_back(wholeOf(entry));
  }
  for (auto &[name, students] : listed)
    found["whole/" + name].students = std::move(students);
  for (Submission &submission : llvm::make_second_range(found))
    roster.submissions.push_back(std::move(submission));
}

/// Two students of one name are told apart by their sections.
void nameSections(std::vector<Submission> &submissions) {
  llvm::StringMap<unsigned> uses;
  for (const Submission &submission : submissions)
    ++uses[keyOf(submission.students.front())];
  for (Submission &submission : submissions)
    if (Student &student = submission.students.front();
        !submission.section.empty() && uses[keyOf(student)] > 1)
      student.name += join(" (", submission.section, ")");
}

/// What was lost outside any submission is the teacher's to know.
void noteStrayLosses(Roster &roster, const std::string &top) {
  llvm::StringSet<> parts;
  for (const Submission &submission : roster.submissions)
    parts.insert_range(llvm::map_range(submission.parts, std::mem_fn(&Submission::Part::path)));
  for (const auto &[place, loss] : roster.losses) {
    StringRef above = place;
    while (!above.empty() && !parts.contains(above))
      above = path::parent_path(above);
    if (above.empty())
      roster.notices.push_back(
          join("left out of the class's archive: ",
               place == top ? "" : "'" + relativePath(place, top) + "': ", loss.reason));
  }
}

} // namespace

std::string Submission::title() const {
  return llvm::join(llvm::map_range(students,
                                    [](const Student &student) {
                                      return student.name.empty() ? student.id : student.name;
                                    }),
                    ", ");
}

llvm::Expected<Roster> Roster::ofOne(const std::string &input) {
  auto entry = resolve(input);
  if (!entry)
    return entry.takeError();
  Roster roster{{{.students = {{stemOf(*entry)}}, .parts = {wholeOf(*entry)}}}};
  giveKeys(roster.submissions);
  return roster;
}

llvm::Expected<Roster> Roster::ofClass(const std::string &input, const std::string &scratch) {
  std::string top;
  if (Error error = resolve(input).moveInto(top))
    return error;
  if (!isRealFolder(top) && (isSource(top) || isNotebook(top)))
    return ofOne(input);
  Roster roster;
  if (Allowance allowance = Allowance::forClass(); !isRealFolder(top))
    if (Error error = unpack(std::exchange(top, scratch), scratch, allowance, roster.losses))
      return cannotRead(input, llvm::toString(std::move(error)));

  std::string folder = top;
  std::vector<std::string> names;
  if (Error error = entriesOf(folder).moveInto(names))
    return cannotRead(input, llvm::toString(std::move(error)));
  while (names.size() == 1 && isRealFolder(folder + "/" + names.front())) {
    const std::string inner = folder + "/" + names.front();
    auto innerNames = llvm::expectedToOptional(entriesOf(inner));
    if (!innerNames || innerNames->empty() || isOneProject(inner, *innerNames))
      break;
    folder = inner;
    names = std::move(*innerNames);
  }
  divide(roster, folder, std::move(names));
  noteStrayLosses(roster, top);
  nameSections(roster.submissions);
  giveKeys(roster.submissions);
  compareLayouts(roster.submissions);
  if (roster.submissions.empty())
    return createStringError("there is no submission in '" + input + "'");
  if (roster.submissions.size() == 1)
    roster.notices.push_back("all of the input was taken for one submission; if '" +
                             roster.submissions.front().title() + "' is the class, name that");
  return roster;
}

} // namespace cuvet::grade
