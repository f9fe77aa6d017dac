#include "tool/report/Sarif.h"

#include "checks/finding/Catalogue.h"
#include "tool/report/Annotations.h"
#include "tool/report/Fingerprints.h"
#include "tool/report/LineHashes.h"
#include "tool/report/Pages.h"

#include <llvm/Support/JSON.h>

namespace cuvet {
namespace {

using llvm::StringRef;
using llvm::json::Array;
using llvm::json::Object;

constexpr StringRef baseName = "SRCROOT";

std::string uriOf(StringRef path) {
  std::string uri = path.starts_with("/") ? "file://" : "";
  for (const char character : path)
    uri += llvm::isAlnum(character) || StringRef("/-._~").contains(character)
               ? std::string(1, character)
               : "%" + llvm::toHex(StringRef(&character, 1));
  return uri;
}

/// In SARIF braces mark a placeholder, and `[text](target)` a link.
std::string literal(StringRef text, bool isLinkText = false) {
  const bool mayLink = isLinkText || text.contains("](");
  std::string escaped;
  for (const char character : asUtf8(text)) {
    if (character == '{' || character == '}')
      escaped += character;
    else if (mayLink && StringRef("[]\\").contains(character))
      escaped += '\\';
    escaped += character;
  }
  return escaped;
}

Object messageOf(StringRef text) { return Object{{"text", literal(text)}}; }

const char *levelOf(Severity severity) {
  return severity == Severity::Hint ? "note" : nameOf(severity);
}

Object ruleOf(const CheckInfo &check) {
  const StringRef page = pageOf(check.id);
  const StringRef why = page.split("## Why").second.split('\n').second.split("\n## ").first.trim();
  Object help = messageOf(join(why, "\n\nSee 'cuvet explain ", check.name, "'."));
  help["markdown"] = page;
  return Object{
      {"id", StringRef(check.name)},
      {"shortDescription", messageOf(check.summary)},
      {"fullDescription", messageOf(why)},
      {"help", std::move(help)},
      {"defaultConfiguration", Object{{"enabled", check.isOnByDefault()},
                                      {"level", check.isOnByDefault() ? "warning" : "note"}}},
      {"properties", Object{{"tags", Array{"cuda", nameOf(check.group)}}}}};
}

class SarifWriter {
public:
  explicit SarifWriter(const Report &report)
      : report(report), base(report.base()), texts(report.texts), lines(report.texts) {}

  Object run() {
    Array rules;
    for (const CheckInfo &check : catalogue)
      rules.push_back(ruleOf(check));
    Array results;
    for (const auto &[finding, fingerprint] : llvm::zip(report.findings, fingerprintsOf(report)))
      results.push_back(resultOf(finding, fingerprint));
    return Object{
        {"tool", Object{{"driver", Object{{"name", "cuvet"},
                                          {"version", CUVET_VERSION},
                                          {"rules", std::move(rules)}}}}},
        {"originalUriBaseIds",
         Object{{baseName, Object{{"uri", uriOf(cuvet::join(StringRef(base).rtrim('/'), "/"))}}}}},
        {"columnKind", "unicodeCodePoints"},
        {"invocations", Array{Object{{"executionSuccessful", true},
                                     {"toolExecutionNotifications", notifications()}}}},
        {"results", std::move(results)}};
  }

private:
  [[nodiscard]] Object artifactOf(StringRef file) const {
    const std::string path = pathFrom(base, file);
    Object artifact{{"uri", uriOf(path)}};
    if (!path.starts_with("/"))
      artifact["uriBaseId"] = baseName;
    return artifact;
  }

  Object regionOf(const Place &place) {
    if (place.line == 0 || splitCellPath(place.path).cell != 0)
      return Object{{"startLine", 1}};
    const auto [first, end] = lines.charactersOf(place);
    return Object{{"startLine", place.line},
                  {"startColumn", first},
                  {"endLine", place.line},
                  {"endColumn", end}};
  }

  Object locationOf(const Place &place) {
    return Object{{"physicalLocation", Object{{"artifactLocation", artifactOf(place.path)},
                                              {"region", regionOf(place)}}}};
  }

  Object fixOf(const Finding &finding) {
    Array replacements;
    for (const Edit &edit : finding.fix)
      replacements.push_back(Object{{"deletedRegion", regionOf(edit.place)},
                                    {"insertedContent", Object{{"text", asUtf8(edit.text)}}}});
    return Object{
        {"description", messageOf(finding.help)},
        {"artifactChanges", Array{Object{{"artifactLocation", artifactOf(finding.place.path)},
                                         {"replacements", std::move(replacements)}}}}};
  }

  /// All findings of a notebook are placed on its first line, whose hash would make them one alert.
  std::string lineHashOf(const Place &place, const std::string &fingerprint) {
    if (splitCellPath(place.path).cell != 0)
      return fingerprint;
    const auto [entry, isNew] = lineHashes.try_emplace(place.path);
    if (isNew)
      entry->second = lineHashesOf(texts.at(place.path));
    const unsigned index = std::max(place.line, 1U) - 1;
    return index < entry->second.size() ? entry->second[index] : fingerprint;
  }

  Object resultOf(const Finding &finding, const std::string &fingerprint) {
    std::string text = literal(cellPrefix(finding.place) + finding.message);
    Array related;
    for (const auto &[place, message, isAnother, alone, isCaller] : finding.notes) {
      Object location = locationOf(place);
      location["id"] = related.size() + 1;
      location["message"] = messageOf(cellPrefix(place) + message);
      related.push_back(std::move(location));
      // Code scanning shows a related location only through a link.
      const std::string label =
          join(pathFrom(base, place.path),
               splitCellPath(place.path).cell == 0 ? join(":", place.line) : "");
      text += join("\nnote: [", literal(label, /*isLinkText=*/true), "](", related.size(),
                   "): ", literal(cellPrefix(place) + message));
    }
    Object result{{"ruleId", nameOf(finding.check)},
                  {"ruleIndex", static_cast<int>(finding.check)},
                  {"level", levelOf(finding.severity)},
                  {"message", Object{{"text", join(text, "\nhelp: ", literal(finding.help))}}},
                  {"locations", Array{locationOf(finding.place)}},
                  {"relatedLocations", std::move(related)},
                  {"partialFingerprints",
                   Object{{"cuvet/v1", fingerprint},
                          {"primaryLocationLineHash", lineHashOf(finding.place, fingerprint)}}}};
    if (!finding.fix.empty())
      result["fixes"] = Array{fixOf(finding)};
    if (finding.verdict != Verdict::Untried)
      result["properties"] = Object{{"runtime", nameOf(finding.verdict)}};
    return result;
  }

  /// What was not checked.
  Array notifications() {
    Array list;
    for (const FileResult &file : report.files)
      for (const std::string &reason : file.reasons)
        list.push_back(Object{{"level", "warning"},
                              {"message", messageOf(join(nameOf(file.status), ": ", reason))},
                              {"locations", Array{locationOf({file.path})}}});
    for (const KernelAccount &kernel : report.kernels)
      if (report.fallsShort(kernel))
        list.push_back(
            Object{{"level", "error"},
                   {"message", messageOf(llvm::join(explainShortfall(kernel, report), "\n"))},
                   {"locations", Array{locationOf(kernel.place)}}});
    if (report.run)
      for (const std::string &gap : report.run->unchecked)
        list.push_back(Object{{"level", "warning"}, {"message", messageOf("not checked: " + gap)}});
    return list;
  }

  const Report &report;
  std::string base;
  Texts texts;
  SourceLines lines;
  llvm::StringMap<std::vector<std::string>> lineHashes;
};

} // namespace

void writeSarif(llvm::raw_ostream &out, const Report &report) {
  llvm::json::OStream(out, 2).value(
      Object{{"$schema", "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/"
                         "sarif-schema-2.1.0.json"},
             {"version", "2.1.0"},
             {"runs", Array{SarifWriter(report).run()}}});
  out << '\n';
}

} // namespace cuvet
