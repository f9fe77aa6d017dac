#include "tool/report/Json.h"

#include "tool/report/Fingerprints.h"

#include <llvm/Support/JSON.h>

namespace cuvet {
namespace {

constexpr int formatVersion = 1;

void writePlace(llvm::json::OStream &json, const Place &place, const Report &report) {
  json.attribute("path", asUtf8(report.shown(place.path)));
  if (const unsigned cell = splitCellPath(place.path).cell)
    json.attribute("cell", cell);
  json.attribute("line", place.line);
  json.attribute("column", place.column);
}

void writeTexts(llvm::json::OStream &json, llvm::StringRef key, const auto &texts) {
  json.attributeArray(key, [&] {
    for (const std::string &text : texts)
      json.value(asUtf8(text));
  });
}

void writeRun(llvm::json::OStream &json, const RunSummary &run) {
  json.attribute("observed", run.processes > 0);
  json.attribute("processes", run.processes);
  writeTexts(json, "gpus", run.gpus);
  json.attributeObject("launches", [&] {
    json.attribute("made", run.launches);
    json.attribute("succeeded", run.succeeded);
    json.attribute("patched", run.patched);
  });
  json.attributeObject("bytes", [&] {
    json.attribute("to_device", run.bytesToDevice);
    json.attribute("to_host", run.bytesToHost);
    json.attribute("other", run.bytesWithin);
    json.attribute("shadow", run.shadowBytes);
  });
  constexpr std::array endings{"exit_status", "signal", "timeout"};
  json.attributeObject("end", [&] {
    json.attribute(endings[static_cast<std::size_t>(run.end.kind)], run.end.number);
  });
  writeTexts(json, "unchecked", run.unchecked);
  writeTexts(json, "notices", run.notices);
}

void writeFinding(llvm::json::OStream &json, const Finding &finding, const Report &report,
                  llvm::StringRef fingerprint) {
  json.attribute("check", finding.check);
  json.attribute("severity", nameOf(finding.severity));
  writePlace(json, finding.place, report);
  json.attribute("message", asUtf8(finding.message));
  json.attribute("help", asUtf8(finding.help));
  json.attribute("fingerprint", fingerprint);
  json.attribute("fixable", !finding.fix.empty());
  if (finding.verdict != Verdict::Untried)
    json.attribute("runtime", nameOf(finding.verdict));
  if (finding.count > 0)
    json.attribute("count", finding.count);
  json.attributeArray("notes", [&] {
    for (const Note &note : finding.notes)
      json.object([&] {
        writePlace(json, note.place, report);
        json.attribute("message", asUtf8(note.message));
      });
  });
}

} // namespace

void writeJson(llvm::raw_ostream &out, const Report &report) {
  llvm::json::OStream json(out, 2);
  json.object([&] {
    json.attribute("version", formatVersion);
    json.attributeArray("files", [&] {
      for (const FileResult &file : report.files)
        json.object([&] {
          json.attribute("path", asUtf8(report.shown(file.path)));
          json.attribute("status", nameOf(file.status));
          writeTexts(json, "reasons", file.reasons);
          if (!file.remarks.empty())
            writeTexts(json, "notes", file.remarks);
        });
    });
    json.attributeArray("findings", [&] {
      for (const auto &[finding, fingerprint] : llvm::zip(report.findings, fingerprintsOf(report)))
        json.object([&] { writeFinding(json, finding, report, fingerprint); });
    });
    if (!report.run)
      json.attributeObject("omitted", [&] {
        json.attribute("excluded_files", report.omitted.excludedFiles);
        json.attribute("excluded", report.omitted.excluded);
        json.attribute("nolint", report.omitted.suppressed);
        json.attribute("baseline", report.omitted.inBaseline);
        json.attribute("unchanged", report.omitted.unchanged);
      });
    if (!report.fixed.empty())
      json.attributeObject("fixed", [&] {
        for (const auto &[path, count] : report.fixed)
          json.attribute(asUtf8(report.shown(path)), count);
      });
    if (report.run)
      json.attributeObject("run", [&] { writeRun(json, *report.run); });
  });
  out << '\n';
}

} // namespace cuvet
