#include "tool/grade/intake/Inventory.h"

#include "checks/finding/Finding.h"
#include "tool/grade/intake/Folder.h"
#include "tool/project/CacheFolder.h"
#include "tool/project/Files.h"
#include "tool/project/Installation.h"
#include "tool/project/Notebook.h"

#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>

namespace cuvet::grade {
namespace {

namespace fs = llvm::sys::fs;
using llvm::Error;
using llvm::StringRef;

constexpr unsigned mostNesting = 4;

std::string below(StringRef folder, StringRef name) {
  return folder.empty() || name.empty() ? cuvet::join(folder, name)
                                        : cuvet::join(folder, "/", name);
}

bool holdsSeveralStudents(const Inventory &inventory) {
  // Smaller numbers are likelier to be a student's own, as in `tiled_16_16_fast.cu`.
  constexpr std::uint64_t leastUpload = 5000;
  std::set<std::string> ids;
  for (const StringRef file : llvm::make_first_range(inventory.files))
    for (const StringRef name : llvm::split(file, '/'))
      if (const auto moodle = moodleLabel(name))
        ids.insert(moodle->student.id);
      else if (const auto canvas = canvasLabel(name);
               canvas && canvas->upload >= leastUpload && (isSource(file) || isNotebook(file)))
        ids.insert(canvas->student.name + "/" + canvas->student.id);
  return ids.size() > 1;
}

class Collector {
public:
  Collector(Inventory &inventory, std::string scratch)
      : inventory(inventory), scratch(std::move(scratch)) {}

  /// A part of a submission, or an archive in it.
  struct Tree {
    /// Links may lead anywhere in this folder, and nowhere else.
    std::string top;
    const Losses &losses;
    unsigned nesting = 0;
  };

  void addTree(const Tree &tree, const std::string &name, const std::string &shown) {
    for (auto loss = tree.losses.lower_bound(tree.top);
         loss != tree.losses.end() && loss->first.starts_with(tree.top); ++loss)
      if (const auto &[place, cause] = *loss; isWithin(place, tree.top)) {
        lose(below(shown, StringRef(place).substr(tree.top.size() + 1)), cause.reason);
        if (cause.isPastLimit)
          inventory.refusal = cause.reason;
      }
    add(tree, tree.top, name);
  }

private:
  void lose(const std::string &name, StringRef reason) {
    inventory.damage.push_back(name.empty() ? reason.str()
                                            : join("'", name, "' could not be read: ", reason));
  }

  void check(const std::string &name, Error error) {
    llvm::handleAllErrors(std::move(error), [&](const llvm::ErrorInfoBase &cause) {
      if (cause.convertToErrorCode() == std::errc::file_too_large)
        inventory.refusal = cause.message();
      else
        lose(name, cause.message());
    });
  }

  void add(const Tree &tree, const std::string &path, const std::string &name) {
    // What comes out of an archive has been counted.
    const bool counts = tree.nesting == 0;
    check(name, allowance.spend(counts, 0));
    if (!inventory.refusal.empty())
      return;
    if (isRealFolder(path)) {
      std::vector<std::string> entries;
      check(name, entriesOf(path).moveInto(entries));
      for (const std::string &entry : entries)
        add(tree, join(path, "/", entry), below(name, entry));
      return;
    }
    const std::string real = realPath(path);
    fs::file_status status;
    if (!isWithin(real, tree.top) || fs::status(real, status) || !fs::is_regular_file(status))
      return leaveOut(name,
                      fs::is_symlink_file(path)
                          ? "it is a link to something other than a file of the submission"
                          : "it is not a regular file",
                      path == tree.top);
    if (tree.losses.contains(real) && status.getSize() == 0)
      return;
    if (archiveStem(name) && !scratch.empty())
      return addArchive(tree, real, name);
    check(name, allowance.spend(0, counts || real != path ? status.getSize() : 0));
    if (!inventory.files.emplace(name, real).second)
      lose(name, "two files have that name");
  }

  void leaveOut(const std::string &name, StringRef reason, bool isWhole) {
    if (isWhole || isSource(name) || isNotebook(name) || archiveStem(name))
      lose(name, reason);
    else
      inventory.notes.push_back(join("'", name, "' was left out: ", reason));
  }

  void addArchive(const Tree &tree, const std::string &path, const std::string &name) {
    if (tree.nesting == mostNesting) {
      inventory.refusal =
          join("it has archives within archives deeper than the limit of ", mostNesting);
      return;
    }
    Losses losses;
    const std::string folder = join(scratch, "/", ++archives);
    check(name, unpack(path, folder, allowance, losses));
    // It becomes a folder of its name, which keeps its extension if that is taken.
    const std::string stem = archiveStem(name).value_or("").str();
    const auto next = inventory.files.lower_bound(stem + "/");
    const bool isTaken = stem.empty() || stem.ends_with('/') || stem.ends_with('.') ||
                         inventory.files.contains(stem) ||
                         (next != inventory.files.end() && isWithin(next->first, stem));
    if (fs::exists(folder))
      addTree({folder, losses, tree.nesting + 1}, isTaken ? name : stem, name);
  }

  Inventory &inventory;
  std::string scratch;
  Allowance allowance = Allowance::forSubmission();
  unsigned archives = 0;
};

} // namespace

std::string Inventory::digest() const {
  std::set<std::string> digests;
  for (const std::string &file : llvm::make_second_range(files))
    digests.insert(digestOfContents(file).value_or(""));
  return digestOf(llvm::join(digests, " "));
}

Inventory Inventory::of(llvm::ArrayRef<Submission::Part> parts, const Losses &losses,
                        const std::string &scratch) {
  Inventory inventory;
  Collector collector(inventory, scratch);
  for (const Submission::Part &part : parts)
    collector.addTree({part.path, losses}, part.name, part.name);
  if (inventory.refusal.empty() && holdsSeveralStudents(inventory))
    inventory.refusal = "it holds the work of several students, as a course system names it; grade "
                        "it as a class of its own";
  return inventory;
}

} // namespace cuvet::grade
