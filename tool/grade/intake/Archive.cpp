#include "tool/grade/intake/Archive.h"

#include "checks/finding/Finding.h"
#include "tool/project/Installation.h"
#include "tool/work/Interruption.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>

#include <archive.h>
#include <archive_entry.h>
#include <langinfo.h>

// libarchive spells names in the locale's encoding, and drops those that it cannot. A system
// need have no locale for UTF-8, so the linker sends its question here.
extern "C" char *realLanguageInfo(nl_item item) asm("__real_nl_langinfo");
extern "C" const char *languageInfo(nl_item item) asm("__wrap_nl_langinfo");
const char *languageInfo(nl_item item) {
  return item == CODESET ? "UTF-8" : realLanguageInfo(item);
}

namespace cuvet::grade {
namespace {

namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;
using llvm::createStringError;
using llvm::Error;
using llvm::StringRef;

constexpr unsigned mebibyteBits = 20;

class Unpacker {
public:
  Unpacker(std::string folder, Allowance &allowance, Losses &losses)
      : folder(std::move(folder)), allowance(allowance), losses(losses) {
    // Each is built in: libarchive would hand other formats to outside programs. A zip that has
    // lost its end must not pass for a shorter one.
    for (const auto support : {archive_read_support_format_zip_seekable,
                               archive_read_support_format_tar, archive_read_support_format_7zip,
                               archive_read_support_format_rar, archive_read_support_format_rar5,
                               archive_read_support_filter_gzip, archive_read_support_filter_bzip2,
                               archive_read_support_filter_xz, archive_read_support_filter_zstd})
      support(reader.get());
  }

  Error run(const std::string &file) {
    if (archive_read_open_filename(reader.get(), file.c_str(), bufferBytes) < ARCHIVE_WARN)
      return damaged();
    archive_entry *entry = nullptr;
    for (int status = 0;
         (status = archive_read_next_header(reader.get(), &entry)) != ARCHIVE_EOF;) {
      if (status < ARCHIVE_WARN || status == ARCHIVE_RETRY)
        return damaged();
      if (Interruption::isPending())
        return createStringError("interrupted");
      if (Error error = take(entry))
        return error;
    }
    // Links come last, and never go below each other, so that nothing is written through one.
    for (const auto &[link, target] : links)
      if (realPath(path::parent_path(link)) != path::parent_path(link) ||
          fs::create_link(target, link))
        losses.emplace(link, "it is a link that cannot be made");
    return Error::success();
  }

private:
  static constexpr std::size_t bufferBytes = 1U << 16U;

  [[nodiscard]] std::string cause() const {
    const char *text = archive_error_string(reader.get());
    return text ? StringRef(text).trim().str() : "no reason given";
  }

  [[nodiscard]] Error damaged() const {
    return createStringError("it is damaged, cut short or no archive (" + cause() + ")");
  }

  /// Where a member belongs, as far as its name keeps from climbing; and whether it does.
  [[nodiscard]] std::pair<std::string, bool> placeOf(StringRef name) const {
    std::string place = folder;
    const std::string slashed = path::convert_to_slash(name, path::Style::windows);
    for (const StringRef part : llvm::split(slashed, '/')) {
      if (part == "..")
        return {place, false};
      if (!part.empty() && part != ".")
        place += cuvet::join("/", part);
    }
    return {place, true};
  }

  Error take(archive_entry *entry) {
    if (Error error = allowance.spend(1, 0))
      return error;
    const char *name = archive_entry_pathname(entry);
    name = name ? name : archive_entry_pathname_utf8(entry);
    const auto [place, isInside] = placeOf(name ? name : "");
    const bool isFolder =
        archive_entry_filetype(entry) == AE_IFDIR || StringRef(name).ends_with("\\");
    if (!name || !isInside) {
      std::ignore = fs::create_directories(place);
      losses.emplace(place, name ? join("its member '", name, "' would land outside it")
                                 : "a member's name cannot be read");
    } else if (const std::error_code error =
                   fs::create_directories(isFolder ? place : path::parent_path(place))) {
      losses.emplace(place, "its folder cannot be made: " + error.message());
    } else if (const char *twin = archive_entry_hardlink(entry)) {
      links.emplace_back(place, placeOf(twin).first);
    } else if (const char *target = archive_entry_symlink(entry)) {
      links.emplace_back(place, target);
    } else if (!isFolder) {
      return write(entry, place);
    }
    // Passing over a member takes as long as reading it.
    return allowance.spend(0, archive_entry_size(entry));
  }

  Error write(archive_entry *entry, const std::string &place) {
    int descriptor = -1;
    const bool isProgram = (archive_entry_perm(entry) & fs::owner_exe) != 0;
    if (const std::error_code error = fs::openFileForWrite(place, descriptor, fs::CD_CreateNew,
                                                           fs::OF_None, isProgram ? 0755 : 0644)) {
      losses.emplace(place, error == std::errc::file_exists ? "the archive holds it twice"
                                                            : error.message());
      return allowance.spend(0, archive_entry_size(entry));
    }
    llvm::raw_fd_ostream out(descriptor, true, true);
    const auto lose = [&](std::string reason, bool isPastLimit = false) {
      losses.emplace(place, Loss{std::move(reason), isPastLimit});
      return llvm::errorCodeToError(fs::resize_file(descriptor, 0));
    };
    // The size that a member claims gives a quick refusal, but is not relied on.
    Allowance own = Allowance::forSubmission();
    if (Error error = Allowance(own).spend(0, archive_entry_size(entry)))
      return llvm::joinErrors(
          lose(llvm::toString(std::move(error)), true),
          allowance.spend(0, archive_filter_code(reader.get(), 0) == ARCHIVE_FILTER_NONE
                                 ? 0
                                 : archive_entry_size(entry)));
    std::vector<char> buffer(bufferBytes);
    for (la_ssize_t size = 0;
         (size = archive_read_data(reader.get(), buffer.data(), buffer.size())) != 0;) {
      if (size < 0)
        return lose(archive_entry_is_encrypted(entry) != 0 ? "it needs a password"
                                                           : "it is damaged (" + cause() + ")");
      if (Error error = allowance.spend(0, size))
        return error;
      if (Error error = own.spend(0, size))
        return lose(llvm::toString(std::move(error)), true);
      if (const std::error_code error = (out.write(buffer.data(), size), out.error())) {
        out.clear_error();
        return createStringError("it cannot be unpacked: " + error.message() +
                                 "; check that TMPDIR has room");
      }
    }
    return Error::success();
  }

  std::unique_ptr<archive, decltype(&archive_read_free)> reader{archive_read_new(),
                                                                archive_read_free};
  std::string folder;
  Allowance &allowance;
  Losses &losses;
  std::vector<std::pair<std::string, std::string>> links;
};

} // namespace

std::optional<StringRef> archiveStem(StringRef name) {
  for (const StringRef extension : {".zip", ".tar", ".tar.gz", ".tgz", ".tar.bz2", ".tbz2",
                                    ".tar.xz", ".txz", ".tar.zst", ".7z", ".rar"})
    if (name.consume_back_insensitive(extension))
      return name;
  return std::nullopt;
}

Allowance Allowance::forSubmission() { return {20'000, 512}; }

Allowance Allowance::forClass() { return {2'000'000, 32'768}; }

Error Allowance::spend(std::uint64_t files, std::uint64_t bytes) {
  spentFiles += files;
  spentBytes = llvm::SaturatingAdd(spentBytes, bytes);
  if (spentFiles <= mostFiles && spentBytes <= mostMebibytes << mebibyteBits)
    return Error::success();
  return createStringError(
      std::make_error_code(std::errc::file_too_large),
      spentFiles > mostFiles
          ? join("it has more than the limit of ", mostFiles, " files and folders")
          : join("it is larger than the limit of ", mostMebibytes, " MiB, unpacked"));
}

Error unpack(const std::string &archive, const std::string &folder, Allowance &allowance,
             Losses &losses) {
  if (const std::error_code error = fs::create_directories(folder))
    return createStringError("it cannot be unpacked: " + error.message());
  return Unpacker(folder, allowance, losses).run(archive);
}

} // namespace cuvet::grade
