#include "tool/report/Json.h"

#include "tool/report/Fingerprints.h"

namespace cuvet {
namespace {

constexpr int formatVersion = 1;

void writeLine(llvm::json::OStream &json, const Place &place, const Report &report) {
  json.attribute("path", asUtf8(report.shown(place.path)));
  if (const unsigned cell = splitCellPath(place.path).cell)
    json.attribute("cell", cell);
  json.attribute("line", place.line);
}

void writePlace(llvm::json::OStream &json, const Place &place, const Report &report) {
  writeLine(json, place, report);
  json.attribute("column", place.column);
}

void writeRun(llvm::json::OStream &json, const RunSummary &run) {
  json.attribute("observed", run.processes > 0);
  json.attribute("processes", run.processes);
  json.attribute("device", run.isOnCpu ? "cpu" : "gpu");
  json.attribute("has_main", !run.lacksMain);
  json.attribute("witness_runs", run.witnesses);
  writeTexts(json, "gpus", run.gpus);
  json.attributeObject("launches", [&] {
    json.attribute("made", run.launches);
    json.attribute("succeeded", run.succeeded);
    json.attribute("patched", run.patched);
    json.attribute("compiled_in", run.compiledIn);
  });
  json.attributeObject("bytes", [&] {
    json.attribute("to_device", run.bytesToDevice);
    json.attribute("to_host", run.bytesToHost);
    json.attribute("other", run.bytesWithin);
    json.attribute("shadow", run.shadowBytes);
  });
  writeEnd(json, run.end);
  writeTexts(json, "unsupported", run.unsupported);
  writeTexts(json, "unchecked", run.unchecked);
  writeTexts(json, "notices", run.notices);
}

void writeTouches(llvm::json::OStream &json, const Touches &touches) {
  json.attribute("buffer", asUtf8(touches.buffer));
  json.attribute("unit", asUtf8(touches.unit));
  if (touches.length >= 0)
    json.attribute("length", touches.length);
  json.attributeArray("touches", [&] {
    for (const Touches::Touch &touch : touches.list)
      json.object([&] {
        json.attribute("action", asUtf8(touch.action));
        if (touches.isPlaced)
          json.attribute("first", touch.first);
        json.attribute("count", touch.count);
      });
  });
}

} // namespace

void writeFinding(llvm::json::OStream &json, const Finding &finding, const Report &report) {
  json.attribute("check", nameOf(finding.check));
  json.attribute("severity", nameOf(finding.severity));
  writePlace(json, finding.place, report);
  json.attribute("message", asUtf8(finding.message));
  json.attribute("help", asUtf8(finding.help));
  if (finding.verdict != Verdict::Untried)
    json.attribute("runtime", nameOf(finding.verdict));
  if (finding.count > 0)
    json.attribute("count", finding.count);
  if (!finding.touches.list.empty())
    json.attributeObject("witness", [&] { writeTouches(json, finding.touches); });
  json.attributeArray("notes", [&] {
    for (const Note &note : finding.notes)
      json.object([&] {
        writePlace(json, note.place, report);
        json.attribute("message", asUtf8(note.message));
      });
  });
}

void writeKernel(llvm::json::OStream &json, const KernelAccount &kernel, const Report &report) {
  json.attribute("name", asUtf8(kernel.name));
  writeLine(json, kernel.place, report);
  json.attribute("bounds", nameOf(kernel.bounds));
  json.attribute("races", nameOf(kernel.races));
  writeTexts(json, "assumes", kernel.assumes);
  writeTexts(json, "reasons", report.reasonsOf(kernel));
}

void writeEnd(llvm::json::OStream &json, const ProcessEnd &end) {
  constexpr std::array endings{"exit_status", "signal", "timeout"};
  json.attributeObject(
      "end", [&] { json.attribute(endings[static_cast<std::size_t>(end.kind)], end.number); });
}

void writeFile(llvm::json::OStream &json, const FileResult &file, const Report &report) {
  json.attribute("path", asUtf8(report.shown(file.path)));
  json.attribute("status", nameOf(file.status));
  writeTexts(json, "reasons", file.reasons);
  if (file.isAccepted)
    json.attribute("baseline", true);
  if (!file.remarks.empty())
    writeTexts(json, "notes", file.remarks);
}

void writeJson(llvm::raw_ostream &out, const Report &report) {
  llvm::json::OStream json(out, 2);
  json.object([&] {
    json.attribute("version", formatVersion);
    json.attributeArray("files", [&] {
      for (const FileResult &file : report.files)
        json.object([&] { writeFile(json, file, report); });
    });
    json.attributeArray("findings", [&] {
      for (const auto &[finding, fingerprint] : llvm::zip(report.findings, fingerprintsOf(report)))
        json.object([&] {
          writeFinding(json, finding, report);
          json.attribute("fingerprint", fingerprint);
          json.attribute("fixable", !finding.fix.empty());
        });
    });
    if (!report.run || !report.files.empty())
      json.attributeArray("kernels", [&] {
        for (const KernelAccount &kernel : report.kernels)
          json.object([&] { writeKernel(json, kernel, report); });
      });
    if (report.required)
      json.attribute("required", nameOf(*report.required));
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
