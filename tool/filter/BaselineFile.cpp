// A baseline's file.
#include "tool/filter/Baseline.h"
#include "tool/project/Files.h"
#include "tool/project/ParseJson.h"
#include "tool/project/WriteWhole.h"

#include <llvm/Support/Path.h>

namespace cuvet {

namespace fs = llvm::sys::fs;
namespace json = llvm::json;
using llvm::createStringError;
using llvm::StringRef;
using Entry = Baseline::Entry;

// json::ObjectMapper finds this by its argument's namespace.
static bool fromJSON(const json::Value &value, Entry &entry, json::Path path) {
  json::ObjectMapper object(value, path);
  return object && object.map("path", entry.path) && object.map("check", entry.check) &&
         object.map("fingerprint", entry.fingerprint) && object.map("context", entry.context) &&
         object.mapOptional("related", entry.related) && object.mapOptional("with", entry.others) &&
         object.mapOptional("message", entry.message) && object.mapOptional("whole", entry.isWhole);
}

namespace {

constexpr StringRef formatKey = "cuvet-baseline";
constexpr int formatVersion = 2;

std::string folderOf(StringRef file) {
  return canonicalPath(llvm::sys::path::parent_path(absolutePath(file)));
}

} // namespace

llvm::Expected<Baseline> Baseline::read(const std::string &file) {
  const auto refuse = [&](const llvm::Twine &cause) {
    return createStringError("cannot use '" + file + "' as a baseline: " + cause);
  };
  if (!fs::exists(file))
    return refuse("there is no such file; --write-baseline makes one");
  Texts texts;
  auto text = texts.read(file);
  if (!text)
    return refuse(llvm::toString(text.takeError()));
  auto value = parseJson(*text);
  if (!value)
    return refuse("it is not JSON: " + llvm::toString(value.takeError()));
  const auto version =
      value->getAsObject() ? value->getAsObject()->getInteger(formatKey) : std::nullopt;
  if (!version)
    return refuse("--write-baseline did not write it");
  if (*version < 1 || *version > formatVersion)
    return refuse(
        join("its format is version ", *version, ", and this cuvet reads up to ", formatVersion));
  Baseline baseline;
  json::Path::Root root;
  if (!json::ObjectMapper(*value, root).map("findings", baseline.entries))
    return refuse(llvm::toString(root.getError()));
  const std::string folder = asUtf8(folderOf(file));
  for (Entry &entry : baseline.entries) {
    entry.path = canonicalPath(join(folder, "/", entry.path));
    entry.isWhole |= *version == 1;
  }
  return baseline;
}

llvm::Expected<Baseline> Baseline::readIfPresent(const std::string &file) {
  std::uint64_t size = 0;
  return fs::exists(file) && (fs::file_size(file, size) || size > 0) ? read(file) : Baseline{};
}

llvm::Error Baseline::write(const std::string &file) const {
  const std::string folder = asUtf8(folderOf(file));
  // One entry to a line, so that a change reads and merges well.
  llvm::Error error = writeWhole(file, [&](llvm::raw_ostream &out) {
    out << "{\"" << formatKey << "\": " << formatVersion << ", \"findings\": [";
    for (llvm::ListSeparator comma(","); const Entry &entry : entries) {
      json::OStream line(out << comma << '\n');
      line.object([&] {
        line.attribute("path", relativePath(entry.path, folder));
        line.attribute("check", entry.check);
        line.attribute("message", entry.message);
        line.attribute("fingerprint", entry.fingerprint);
        line.attribute("context", entry.context);
        if (!entry.related.empty())
          line.attribute("related", entry.related);
        if (!entry.others.empty())
          line.attribute("with", entry.others);
        if (entry.isWhole)
          line.attribute("whole", true);
      });
    }
    out << "\n]}\n";
  });
  if (error)
    return createStringError("cannot write the baseline to '" + file +
                             "': " + llvm::errorToErrorCode(std::move(error)).message());
  return error;
}

} // namespace cuvet
