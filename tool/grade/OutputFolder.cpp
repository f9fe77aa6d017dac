#include "tool/grade/OutputFolder.h"

#include "tool/grade/pages/Feedback.h"
#include "tool/pages/Templates.h"
#include "tool/project/Files.h"
#include "tool/project/Installation.h"
#include "tool/project/WriteWhole.h"
#include "tool/report/Text.h"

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

std::string textOf(llvm::function_ref<void(raw_ostream &)> write) {
  std::string text;
  llvm::raw_string_ostream out(text);
  write(out);
  return text;
}

} // namespace

Error keepOutOf(const std::string &output, llvm::ArrayRef<std::string> inputs) {
  std::error_code error;
  const std::string real = std::filesystem::weakly_canonical(absolutePath(output), error);
  for (const std::string &input : inputs)
    if (const std::string place = realPath(input);
        !place.empty() && !input.empty() &&
        (isWithin(real, place) || isWithin(place, real + "/students") ||
         isWithin(place, real + "/records") || isWithin(place, real + "/kept")))
      return createStringError("--output would write into '" + input +
                               "', which is to stay as it is; name a place beside it");
  return Error::success();
}

bool OutputFolder::isAt(const std::string &path) { return fs::exists(path + "/records/cuvet"); }

llvm::Expected<OutputFolder> OutputFolder::open(const std::string &path) {
  if (fs::exists(path) && !fs::is_directory(path))
    return createStringError("--output takes a folder, and '" + path + "' is a file");
  // Shards may start at the same time, so the mark is made before anything else and looked for
  // after.
  for (const char *name : llvm::concat<const char *const>(overviewFiles, std::array{"students"}))
    if (fs::exists(join(path, "/", name)) && !isAt(path))
      return createStringError(join("'", path, "' has a '", name,
                                    "' that cuvet has no record of writing; name another folder"));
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

std::vector<std::string> OutputFolder::keysBeside(const llvm::StringSet<> &keys) const {
  std::vector<std::string> others;
  for (const std::string &entry : entriesIn(path + "/records"))
    if (StringRef key = llvm::sys::path::filename(entry);
        key.consume_back(".json") && !keys.contains(key))
      others.push_back(key.str());
  return others;
}

Error OutputFolder::admit(const llvm::StringSet<> &keys) const {
  std::vector<std::string> others = keysBeside(keys);
  std::erase_if(others, [&](const std::string &key) {
    const auto [html, markdown, entry] = filesOf(key);
    return !fs::exists(join(path, "/", html)) && !fs::exists(join(path, "/", markdown));
  });
  if (others.empty())
    return Error::success();
  return createStringError(printable(
      join("'", path, "' holds an earlier batch, with '", others.front(), "'",
           others.size() > 1 ? join(" and ", others.size() - 1, " more") : "",
           " whom this one lacks; name another folder, or grade both batches as one input. To drop "
           "a student, delete their pages from '",
           StringRef(path).rtrim('/'), "/students'")));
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
    keeper.withdraw(name);
}

Error OutputFolder::keepOverview() const {
  for (const char *name : overviewFiles)
    if (Error error = keeper.keepWithdrawn(name))
      return error;
  return Error::success();
}

Error OutputFolder::place(const std::string &key, StringRef digest,
                          const std::array<std::string, 3> &texts) const {
  const auto [html, markdown, entry] = filesOf(key);
  // Another exercise of the same class looks just like new attempts at this one.
  const auto earlier = llvm::expectedToOptional(Row::read(Texts().at(join(path, "/", entry))));
  const bool isOtherWork = earlier && earlier->digest != digest;
  if (Error error = isOtherWork ? keepOverview() : Error::success())
    return error;
  if (Error error = keeper.replace(html, texts[0], isOtherWork))
    return error;
  if (Error error = keeper.replace(markdown, texts[1], isOtherWork))
    return error;
  return write(entry, [&](raw_ostream &out) { out << texts[2]; });
}

Error OutputFolder::publish(const Result &result, bool hasHintsOnly) const {
  const json::Value view = feedbackOf(result, hasHintsOnly);
  return place(result.submission.key, result.digest,
               {textOf([&](raw_ostream &out) { render(out, Template::FeedbackHtml, view); }),
                textOf([&](raw_ostream &out) { render(out, Template::FeedbackMarkdown, view); }),
                textOf([&](raw_ostream &out) { writeEntry(out, result); })});
}

Error OutputFolder::finish(const Manifest &manifest) const {
  return write(manifest.path(), [&](raw_ostream &out) { manifest.write(out); });
}

llvm::Expected<Row> OutputFolder::takeIn(const std::string &folder, const std::string &key) const {
  std::array<std::string, 3> texts;
  for (const auto [name, text] : llvm::zip(filesOf(key), texts))
    if (Error error = contentsOf(join(folder, "/", name)).moveInto(text))
      return error;
  auto row = Row::read(texts.back());
  if (!row)
    return createStringError(
        join("cannot use '", folder, "/", entryPath(key), "': ", llvm::toString(row.takeError())));
  if (fs::equivalent(folder, path))
    return row;
  if (Error error = place(key, row->digest, texts))
    return error;
  // What was typed into a shard's page is as safe here as it was there.
  const Keeper source(folder);
  for (const std::string &name : filesOf(key))
    if (!source.isUntouched(name))
      keeper.forget(name);
  return row;
}

/// Forgets the students whose pages were deleted. A worker that was killed may have left a draft.
Error OutputFolder::tidy(const llvm::StringSet<> &keys) const {
  for (const char *folder : {"/students", "/records"})
    for (const std::string &entry : entriesIn(path + folder))
      if (StringRef(entry).rsplit('.').second.starts_with("temp-stream-"))
        std::ignore = fs::remove(entry);
  for (const std::string &key : keysBeside(keys)) {
    if (Error error = keepOverview())
      return error;
    const auto [html, markdown, entry] = filesOf(key);
    keeper.forget(html);
    keeper.forget(markdown);
    std::ignore = fs::remove(recordOf(key));
    std::ignore = fs::remove(join(path, "/", entry));
  }
  return Error::success();
}

llvm::Expected<std::vector<Row>> OutputFolder::merge(llvm::ArrayRef<Shard> shards) const {
  llvm::StringSet<> keys;
  for (const Shard &shard : shards)
    keys.insert_range(shard.manifest.keys);
  if (Error error = admit(keys))
    return error;
  for (const char *name : overviewFiles)
    keeper.withdraw(name);
  std::vector<Row> rows;
  for (std::size_t round = 0; round < shards.front().manifest.keys.size(); ++round)
    for (const auto &[folder, manifest] : shards)
      if (round < manifest.keys.size())
        if (Error error = takeIn(folder, manifest.keys[round]).moveInto(rows.emplace_back()))
          return error;
  if (Error error = tidy(keys))
    return error;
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
  if (Error error = keeper.replace(results, textOf(writeResults)))
    return error;
  if (Error error =
          keeper.replace(csv, textOf([&](raw_ostream &out) { writeCsv(out, course, rows); })))
    return error;
  if (Error error =
          keeper.replace(index, textOf([&](raw_ostream &out) { writeIndex(out, course, rows); })))
    return error;
  for (const char *name : overviewFiles)
    keeper.dropWithdrawn(name);
  return rows;
}

} // namespace cuvet::grade
