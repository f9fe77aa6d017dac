#include "tool/report/Sarif.h"

#include "checks/finding/Catalogue.h"
#include "tool/report/Annotations.h"
#include "tool/report/Fingerprints.h"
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
Object messageOf(StringRef text) {
  const bool mayLink = text.contains("](");
  std::string escaped;
  for (const char character : asUtf8(text)) {
    if (character == '{' || character == '}')
      escaped += character;
    else if (mayLink && StringRef("[]\\").contains(character))
      escaped += '\\';
    escaped += character;
  }
  return Object{{"text", escaped}};
}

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
      : report(report), base(report.base()), lines(report.texts) {}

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
    return Object{{"startLine", place.line}, {"startColumn", first}, {"endColumn", end}};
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

  Object resultOf(const Finding &finding, const std::string &fingerprint) {
    Array related;
    for (const auto &[place, message, isAnother, alone, isCaller] : finding.notes) {
      Object location = locationOf(place);
      location["id"] = related.size() + 1;
      location["message"] = messageOf(cellPrefix(place) + message);
      related.push_back(std::move(location));
    }
    Object result{{"ruleId", nameOf(finding.check)},
                  {"ruleIndex", static_cast<int>(finding.check)},
                  {"level", levelOf(finding.severity)},
                  {"message", messageOf(join(cellPrefix(finding.place), finding.message,
                                             "\nhelp: ", finding.help))},
                  {"locations", Array{locationOf(finding.place)}},
                  {"relatedLocations", std::move(related)},
                  {"partialFingerprints", Object{{"cuvet/v1", fingerprint}}}};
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
  SourceLines lines;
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
