#include "tool/grade/OutputFolder.h"

#include "tool/grade/pages/Feedback.h"
#include "tool/grade/pages/Templates.h"
#include "tool/project/WriteWhole.h"

#include "tool/project/Files.h"
#include "tool/project/Installation.h"

#include <llvm/Support/Path.h>

#include <filesystem>

namespace cuvet::grade {
namespace {

namespace fs = llvm::sys::fs;
namespace json = llvm::json;
using llvm::createStringError;
using llvm::Error;
using llvm::raw_ostream;
using llvm::StringRef;

constexpr std::array overviewFiles{"index.html", "grades.csv", "results.json"};

std::string entryPath(StringRef key) { return cuvet::join("records/", key, ".json"); }

/// With the entry last, which stands for them all.
std::array<std::string, 3> filesOf(StringRef key) {
  return {feedbackPath(key) + ".html", feedbackPath(key) + ".md", entryPath(key)};
}

llvm::Expected<std::string> contentsOf(const std::string &file) {
  const auto contents = llvm::MemoryBuffer::getFile(file, false, false);
  if (!contents)
    return createStringError("cannot read '" + file + "': " + contents.getError().message());
  return (*contents)->getBuffer().str();
}

} // namespace

Error keepOutOf(const std::string &output, llvm::ArrayRef<std::string> inputs) {
  std::error_code error;
  const std::string real = std::filesystem::weakly_canonical(absolutePath(output), error);
  for (const std::string &input : inputs)
    if (const std::string place = realPath(input);
        !place.empty() && !input.empty() &&
        (isWithin(real, place) || isWithin(place, real + "/students") ||
         isWithin(place, real + "/records")))
      return createStringError("--output would write into '" + input +
                               "', which is to stay as it is; name a place beside it");
  return Error::success();
}

llvm::Expected<OutputFolder> OutputFolder::open(const std::string &path) {
  if (fs::exists(path) && !fs::is_directory(path))
    return createStringError("--output takes a folder, and '" + path + "' is a file");
  // Shards may start at the same time, so the mark is made before anything else and looked for
  // after.
  const std::string mark = path + "/records/cuvet";
  for (const char *name : llvm::concat<const char *const>(overviewFiles, std::array{"students"}))
    if (fs::exists(join(path, "/", name)) && !fs::exists(mark))
      return createStringError(
          join("'", path, "' has a '", name, "' that cuvet did not write; name another folder"));
  const OutputFolder folder(path);
  for (const char *name : {"records", "students"}) {
    if (const std::error_code error =
            fs::create_directories(join(path, "/", name), true, fs::all_all))
      return createStringError("cannot write to '" + path + "': " + error.message());
    if (Error error = folder.write("records/cuvet", [](raw_ostream &out) {
          out << "What cuvet grade needs to resume and to merge.\n";
        }))
      return error;
  }
  return folder;
}

Error OutputFolder::write(const llvm::Twine &name,
                          llvm::function_ref<void(raw_ostream &)> contents) const {
  const std::string file = (path + "/" + name).str();
  if (Error error = writeWhole(file, contents))
    return createStringError("cannot write '" + file + "': " + llvm::toString(std::move(error)));
  return Error::success();
}

std::string OutputFolder::recordOf(StringRef key) const {
  return join(path, "/records/", key, ".evidence");
}

void OutputFolder::begin(const Manifest &manifest) const {
  for (const std::string &file : manifestsIn(path))
    if (const auto other = llvm::expectedToOptional(Manifest::read(file));
        !other || !other->goesWith(manifest) || other->shard == manifest.shard)
      std::ignore = fs::remove(file);
  for (const char *name : overviewFiles)
    std::ignore = fs::remove(join(path, "/", name));
}

Error OutputFolder::publish(const Result &result, bool hasHintsOnly) const {
  const json::Value view = feedbackOf(result, hasHintsOnly);
  const auto [html, markdown, entry] = filesOf(result.submission.key);
  if (Error error =
          write(html, [&](raw_ostream &out) { render(out, Template::FeedbackHtml, view); }))
    return error;
  if (Error error =
          write(markdown, [&](raw_ostream &out) { render(out, Template::FeedbackMarkdown, view); }))
    return error;
  return write(entry, [&](raw_ostream &out) { writeEntry(out, result); });
}

Error OutputFolder::finish(const Manifest &manifest) const {
  return write(manifest.path(), [&](raw_ostream &out) { manifest.write(out); });
}

llvm::Expected<Row> OutputFolder::takeIn(const std::string &folder, const std::string &key) const {
  std::string text;
  for (const std::string &name : filesOf(key)) {
    if (Error error = contentsOf(join(folder, "/", name)).moveInto(text))
      return error;
    if (!fs::equivalent(folder, path))
      if (Error error = write(name, [&](raw_ostream &out) { out << text; }))
        return error;
  }
  auto row = Row::read(text);
  if (!row)
    return createStringError(
        join("cannot use '", folder, "/", entryPath(key), "': ", llvm::toString(row.takeError())));
  return row;
}

/// The pages of a student who has left the class would pass for current ones. A worker that was
/// killed may have left a draft.
void OutputFolder::removeOthers(llvm::ArrayRef<Row> rows) const {
  const llvm::StringSet<> keys(llvm::from_range, llvm::map_range(rows, std::mem_fn(&Row::key)));
  for (const char *folder : {"/students", "/records"})
    for (const std::string &entry : entriesIn(path + folder))
      if (StringRef(entry).rsplit('.').second.starts_with("temp-stream-"))
        std::ignore = fs::remove(entry);
  for (const std::string &entry : entriesIn(path + "/records"))
    if (StringRef key = llvm::sys::path::filename(entry);
        key.consume_back(".json") && !keys.contains(key)) {
      std::ignore = fs::remove(recordOf(key));
      for (const std::string &name : filesOf(key))
        std::ignore = fs::remove(join(path, "/", name));
    }
}

llvm::Expected<std::vector<Row>> OutputFolder::merge(llvm::ArrayRef<Shard> shards) const {
  std::vector<Row> rows;
  for (std::size_t round = 0; round < shards.front().manifest.keys.size(); ++round)
    for (const auto &[folder, manifest] : shards)
      if (round < manifest.keys.size())
        if (Error error = takeIn(folder, manifest.keys[round]).moveInto(rows.emplace_back()))
          return error;
  removeOthers(rows);
  const Course &course = shards.front().manifest.course;
  const auto writeResults = [&](raw_ostream &out) {
    json::OStream json(out, 2);
    json.object([&] {
      json.attribute("version", resultsVersion);
      course.write(json);
      json.attributeArray("submissions", [&] {
        for (const Row &row : rows) {
          const std::string entry =
              llvm::expectedToOptional(contentsOf(join(path, "/", entryPath(row.key))))
                  .value_or("null");
          json.rawValue(llvm::join(llvm::split(entry, '\n'), "\n    "));
        }
      });
    });
    out << '\n';
  };
  const auto [index, csv, results] = overviewFiles;
  if (Error error = write(results, writeResults))
    return error;
  if (Error error = write(csv, [&](raw_ostream &out) { writeCsv(out, course, rows); }))
    return error;
  if (Error error = write(index, [&](raw_ostream &out) { writeIndex(out, course, rows); }))
    return error;
  return rows;
}

} // namespace cuvet::grade
