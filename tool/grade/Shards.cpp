#include "tool/grade/Shards.h"

#include "tool/project/Files.h"
#include "tool/project/ParseJson.h"
#include "tool/report/Json.h"

namespace cuvet::grade {

namespace json = llvm::json;
using llvm::createStringError;
using llvm::StringRef;

llvm::Expected<Manifest> Manifest::read(const std::string &file) {
  const auto refuse = [&](const std::string &cause) {
    return createStringError("cannot use '" + file + "': " + cause);
  };
  Texts texts;
  auto value = parseJson(texts.at(file));
  if (!value)
    return refuse(llvm::toString(value.takeError()));
  Manifest manifest;
  Course &course = manifest.course;
  int version = 0;
  std::optional<double> points;
  std::string device;
  json::Path::Root root;
  json::ObjectMapper object(*value, root);
  if (object && object.map("version", version) && version != resultsVersion)
    return refuse(
        join("its format is version ", version, ", and this cuvet reads ", resultsVersion));
  if (version == 0 || !object.map("shard", manifest.shard) ||
      !object.map("shards", manifest.shards) || !object.map("roster", manifest.roster) ||
      !object.map("settings", manifest.settings) || !object.map("title", course.title) ||
      !object.map("points", points) || !object.map("ran", course.wasRun) ||
      !object.map("checks", course.checks) || !object.map("notices", course.notices) ||
      !object.map("keys", manifest.keys) || !object.mapOptional("device", device) ||
      !object.mapOptional("tests", course.tests))
    return refuse(llvm::toString(root.getError()));
  if (manifest.shard < 1 || manifest.shard > manifest.shards ||
      llvm::any_of(manifest.keys, [](StringRef key) { return key.contains('/'); }))
    return refuse("it is damaged");
  course.isOnCpu = device == "cpu";
  if (points)
    course.points = pointsOf(*points);
  return manifest;
}

void Manifest::write(llvm::raw_ostream &out) const {
  json::OStream json(out, 2);
  json.object([&] {
    json.attribute("version", resultsVersion);
    json.attribute("shard", shard);
    json.attribute("shards", shards);
    json.attribute("roster", roster);
    json.attribute("settings", settings);
    course.write(json);
    writeTexts(json, "keys", keys);
  });
}

std::vector<std::string> manifestsIn(const std::string &folder) {
  std::vector<std::string> files;
  for (const std::string &entry : entriesIn(folder + "/records"))
    if (entry.ends_with(".manifest"))
      files.push_back(entry);
  return files;
}

llvm::Expected<std::vector<Shard>> gatherShards(llvm::ArrayRef<std::string> folders) {
  std::map<std::uint64_t, Shard> found;
  for (const std::string &folder : folders) {
    const std::vector<std::string> files = manifestsIn(folder);
    if (files.empty())
      return createStringError("there is no finished shard in '" + folder + "'");
    for (const std::string &file : files) {
      auto manifest = Manifest::read(file);
      if (!manifest)
        return manifest.takeError();
      if (const Shard *first = found.empty() ? nullptr : &found.begin()->second;
          first && !manifest->goesWith(first->manifest))
        return createStringError(
            join("the shards in '", first->folder, "' and '", folder, "' differ in ",
                 manifest->shards != first->manifest.shards   ? "their number"
                 : manifest->roster != first->manifest.roster ? "their submissions"
                 : manifest->course.isOnCpu != first->manifest.course.isOnCpu
                     ? "their device; give each the same --device"
                     : "their rubric, starter, options or cuvet's version"));
      found.try_emplace(manifest->shard, folder, *manifest);
    }
  }
  std::vector<Shard> shards;
  for (const std::uint64_t count = found.begin()->second.manifest.shards; shards.size() < count;) {
    auto next = found.extract(shards.size() + 1);
    if (!next)
      return createStringError(
          join("shard ", shards.size() + 1, " of ", count, " is missing, or has not finished"));
    shards.push_back(std::move(next.mapped()));
  }
  return shards;
}

} // namespace cuvet::grade
