#include "tool/grade/intake/Uploads.h"

#include "checks/finding/Finding.h"
#include "tool/grade/Outline.h"
#include "tool/project/CacheFolder.h"
#include "tool/project/Files.h"
#include "tool/project/Texts.h"

#include <llvm/ADT/edit_distance.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>

namespace cuvet::grade {
namespace {

using llvm::StringRef;
using Part = Submission::Part;

/// A link is not followed.
StringRef textOf(Texts &texts, const Part &part) {
  return llvm::sys::fs::is_symlink_file(part.path) ? "" : texts.at(part.path);
}

bool areSame(const Part &one, const Part &other) {
  const auto digestOfPart = [](const Part &part) {
    return llvm::sys::fs::get_file_type(part.path, false) == llvm::sys::fs::file_type::regular_file
               ? digestOfContents(part.path)
               : std::nullopt;
  };
  const auto digest = digestOfPart(one);
  return digest && digest == digestOfPart(other);
}

/// Whether the later text has each function of the earlier, and each kernel with few changes.
bool isCorrection(StringRef earlier, StringRef later) {
  const Outline after(later);
  return llvm::all_of(Outline(earlier).pieces, [&](const Outline::Piece &piece) {
    return !piece.isDefinition() || llvm::any_of(after.pieces, [&](const Outline::Piece &other) {
      if (other.name != piece.name || !other.isDefinition())
        return false;
      const auto before = llvm::to_vector(llvm::split(piece.text, ' '));
      const auto now = llvm::to_vector(llvm::split(other.text, ' '));
      const unsigned most = std::max(before.size(), now.size()) / 3;
      return !piece.isKernel() ||
             llvm::ComputeEditDistance<StringRef>(before, now, true, most) <= most;
    });
  });
}

class Sorter {
public:
  Sorter(Uploads &uploads, llvm::ArrayRef<Part> given, const StarterFiles &starter)
      : uploads(uploads), given(given), starter(starter) {}

  /// Whether the starter, an `#include` or a makefile has the name.
  bool isMeant(const std::string &name) {
    return hasFileNamed(starter, name) || llvm::any_of(given, [&](const Part &other) {
             const std::string plain = withoutCounter(other.name);
             return (isSource(plain) || isBuildFile(plain)) &&
                    textOf(texts, other).contains(isSource(plain) ? name + '"' : name);
           });
  }

  /// `versions` have one name but for their counters, and the latest is first.
  void add(const std::string &name, llvm::ArrayRef<Part> versions) {
    const Part &latest = versions.front();
    const bool isNamed = isMeant(name) || isBuildFile(name);
    // The numbers of `task-1.cu` and `task-2.cu` may be the student's own.
    const bool hasCounters = isNamed || std::ranges::count(versions, name, &Part::name) > 0;
    std::vector<Part> kept;
    for (const Part &earlier : llvm::drop_begin(versions))
      if (areSame(earlier, latest) || (hasCounters && isReplaced(name, earlier, latest)))
        uploads.notes.push_back(
            join("the upload '", earlier.name, "' is left out for the later '", latest.name, "'"));
      else
        kept.push_back(earlier);

    uploads.parts.push_back({latest.path, kept.empty() || isNamed ? name : latest.name});
    for (Part &earlier : kept) {
      if (earlier.name == latest.name || (isNamed && earlier.name == name))
        earlier.name = join("upload-", earlier.upload, "-", earlier.name);
      if (!isSource(name) || isNamed || keepsKernels(textOf(texts, earlier), textOf(texts, latest)))
        uploads.doubts.push_back({earlier.name, latest.name, isNamed && isSource(name)});
      uploads.parts.push_back(earlier);
    }
  }

private:
  bool isReplaced(StringRef name, const Part &earlier, const Part &latest) {
    const StringRef before = textOf(texts, earlier);
    const StringRef after = textOf(texts, latest);
    if (!isSource(name) || before.empty() || after.empty() || !isCorrection(before, after))
      return false;
    // A stub has no lines to keep, not even in itself.
    return shareKept(before, after) >= enoughKept * shareKept(before, before);
  }

  Uploads &uploads;
  llvm::ArrayRef<Part> given;
  const StarterFiles &starter;
  Texts texts;
};

} // namespace

Uploads Uploads::sort(std::vector<Part> given, const StarterFiles &starter) {
  Uploads uploads;
  std::ranges::stable_sort(given, std::greater(), &Part::upload);
  Sorter sorter(uploads, given, starter);
  std::map<std::string, std::vector<Part>> byName;
  for (const Part &part : given)
    if (part.upload == 0)
      uploads.parts.push_back(part);
    else
      byName[sorter.isMeant(part.name) ? part.name : withoutCounter(part.name)].push_back(part);
  for (const auto &[name, versions] : byName)
    sorter.add(name, versions);
  return uploads;
}

} // namespace cuvet::grade
