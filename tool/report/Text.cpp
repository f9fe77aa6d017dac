#include "tool/report/Text.h"

#include "tool/report/Statistics.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FormatVariadic.h>
#include <llvm/Support/Unicode.h>

namespace cuvet {
namespace {

using llvm::StringRef;
using Colour = llvm::raw_ostream::Colors;

/// How much of a long line is shown on each side of the caret.
constexpr std::size_t contextBytes = 160;

std::size_t widthOf(StringRef text) {
  const std::string shown = printable(text);
  const int width = llvm::sys::unicode::columnWidthUTF8(shown);
  return width < 0 ? shown.size() : width;
}

/// `fault` is what a finding would be of.
std::string meaningOf(Assurance assurance, StringRef fault) {
  switch (assurance) {
  case Assurance::Proved:
    return join("no thread can ", fault, ", with any input that the code admits");
  case Assurance::Sampled:
    return join("no thread was seen to ", fault, ", in the cases that were tried");
  case Assurance::Undecided:
    return cuvet::join("cuvet cannot tell whether a thread can ", fault);
  case Assurance::Faulty:
    break;
  }
  return "there is a finding";
}

class TextWriter {
public:
  TextWriter(llvm::raw_ostream &out, const Report &report)
      : out(out), report(report), lines(report.texts) {}

  void write(const Finding &finding) {
    heading(finding.place, nameOf(finding.severity),
            finding.severity == Severity::Error ? Colour::RED : Colour::MAGENTA);
    styled(printable(finding.message), Colour::SAVEDCOLOR);
    out << (finding.count > 1 ? join(" (", finding.count, " times)") : "") << " ["
        << nameOf(finding.check) << "]\n";
    quote(finding.place);
    for (const Note &note : finding.notes) {
      heading(note.place, "note", Colour::CYAN);
      out << printable(note.message) << '\n';
    }
    if (finding.verdict != Verdict::Untried) {
      styled("runtime: ", Colour::BLUE);
      out << nameOf(finding.verdict) << meaningOf(finding.verdict) << '\n';
    }
    styled("help: ", Colour::GREEN);
    out << printable(finding.help) << "\n\n";
  }

  void write(const FileResult &file) {
    if (file.isAccepted)
      return;
    for (const std::string &reason : file.reasons) {
      heading({file.path}, nameOf(file.status), Colour::YELLOW);
      out << printable(reason) << '\n';
    }
    for (const std::string &remark : file.remarks) {
      heading({file.path}, "note", Colour::CYAN);
      out << printable(remark) << '\n';
    }
  }

  void write(const KernelAccount &kernel) {
    if (report.fallsShort(kernel)) {
      heading(kernel.place, "required", Colour::RED);
      styled(printable(shortfallOf(kernel, report)), Colour::SAVEDCOLOR);
    } else {
      heading(kernel.place, "kernel", Colour::BLUE);
      styled(printable("'" + kernel.name + "'"), Colour::SAVEDCOLOR);
    }
    out << "\n  bounds: " << nameOf(kernel.bounds) << " ("
        << meaningOf(kernel.bounds, "go outside a buffer") << ")\n  races: " << nameOf(kernel.races)
        << " (" << meaningOf(kernel.races, "race with another") << ")\n";
    for (const std::string &assumption : kernel.assumes)
      out << "  assumes: " << printable(assumption) << '\n';
    for (const std::string &reason : report.reasonsOf(kernel))
      out << "  reason: " << printable(reason) << '\n';
  }

  void write(const RunSummary &run) {
    for (const auto &[label, texts] :
         {std::pair("needs a GPU: ", &run.unsupported), std::pair("not checked: ", &run.unchecked),
          std::pair("note: ", &run.notices)})
      for (const std::string &text : *texts) {
        styled(label, Colour::YELLOW);
        out << printable(text) << '\n';
      }
    if (run.lacksMain)
      return writeWitnessRuns(run);
    if (run.processes > 0) {
      out << (run.isOnCpu ? "ran on the CPU, not on a GPU"
                          : "GPU: " + (run.gpus.empty() ? "none was used"
                                                        : printable(llvm::join(run.gpus, ", "))))
          << (run.processes > 1 ? join(", in ", run.processes, " processes") : "") << '\n'
          << "launches: " << run.launches << " made, " << run.succeeded << " succeeded";
      if (!run.isOnCpu)
        out << ", " << run.patched << " watched";
      if (run.compiledIn > 0)
        out << " (" << run.compiledIn << " with checks compiled in)";
      if (run.shadowBytes > 0)
        out << ", with " << llvm::divideCeil(run.shadowBytes, 1U << 20) << " MiB of shadow memory";
      out << "\ncopied: " << counted(run.bytesToDevice, "byte")
          << (run.isOnCpu ? " to the device, " : " to the GPU, ") << run.bytesToHost << " back"
          << (run.bytesWithin ? join(", ", run.bytesWithin, " otherwise") : "") << '\n';
    }
    out << "the program " << run.end.describe() << (run.processes ? "" : ", unobserved") << '\n';
    if (run.witnesses > 0)
      out << "it was run " << counted(run.witnesses, "more time") << ", with a witness's input\n";
  }

  void writeFixes() {
    for (const auto &[path, count] : report.fixed) {
      heading({path}, "fixed", Colour::GREEN);
      out << counted(count, "finding") << '\n';
    }
    if (const auto fixable =
            llvm::count_if(report.findings, [](const Finding &f) { return !f.fix.empty(); });
        fixable > 0 && !report.run)
      out << "--fix can mend " << counted(fixable, "finding") << '\n';
  }

  void summarise() {
    const auto files = [&](FileStatus status) {
      return std::ranges::count(report.files, status, &FileResult::status);
    };
    const auto findings = [&](Severity severity) {
      return std::ranges::count(report.findings, severity, &Finding::severity);
    };
    const std::optional<RunSummary> &run = report.run;
    const bool isWhole = std::cmp_equal(files(FileStatus::Analysed), report.files.size()) &&
                         (!run || run->lacksMain ||
                          (run->unchecked.empty() && run->unsupported.empty() &&
                           run->processes > 0 && run->end.kind == ProcessEnd::Kind::Exited));
    if (report.files.empty() && run && run->processes == 0)
      out << "nothing was checked";
    else if (report.findings.empty())
      out << (!isWhole                 ? "no findings, but not everything was checked"
              : !run || run->lacksMain ? "no findings"
              : run->end.number == 0   ? "no findings: a clean run"
                                       : "no findings, but the program failed");
    else
      out << counted(findings(Severity::Error), "error") << " and "
          << counted(findings(Severity::Warning), "warning");
    if (run && !report.files.empty() && !report.findings.empty())
      out << ", " << std::ranges::count(report.findings, Verdict::Confirmed, &Finding::verdict)
          << " confirmed";
    if (!report.files.empty())
      out << "; " << counted(files(FileStatus::Analysed), "file") << " analysed";
    for (const FileStatus status : {FileStatus::Partial, FileStatus::Skipped})
      if (files(status) > 0)
        out << ", " << files(status) << ' ' << nameOf(status);
    if (const auto accepted = llvm::count_if(report.files, std::mem_fn(&FileResult::isAccepted)))
      out << " (" << accepted << " partial in the baseline)";
    if (report.dependents > 0)
      out << "; " << counted(report.dependents, "dependent file") << " checked too";
    const Omissions &omitted = report.omitted;
    if (omitted.excludedFiles > 0)
      out << "; " << counted(omitted.excludedFiles, "file") << " excluded";
    const char *joint = "; not shown: ";
    for (const auto &[count, reason] : {std::pair(omitted.excluded, "in excluded files"),
                                        std::pair(omitted.suppressed, "with NOLINT"),
                                        std::pair(omitted.inBaseline, "in the baseline"),
                                        std::pair(omitted.unchanged, "in unchanged lines")})
      if (count > 0)
        out << std::exchange(joint, ", ") << count << ' ' << reason;
    countKernels();
    out << '\n';
  }

private:
  void writeWitnessRuns(const RunSummary &run) {
    if (run.witnesses == 0)
      out << "there was nothing to run: the sources have no 'main', and "
          << (report.findings.empty() ? "there is no finding to write one for\n"
                                      : "none could be built for a finding\n");
    else
      out << "the sources have no 'main', so cuvet wrote " << counted(run.witnesses, "program")
          << ", which ran on " << (run.isOnCpu ? "the CPU, not on a GPU" : "the GPU") << '\n';
  }

  void countKernels() {
    if (report.kernels.empty())
      return;
    out << "; " << counted(std::ssize(report.kernels), "kernel");
    const char *joint = ": ";
    for (const Assurance assurance :
         {Assurance::Proved, Assurance::Sampled, Assurance::Undecided, Assurance::Faulty})
      if (const auto count = std::ranges::count(report.kernels, assurance, &KernelAccount::lowest))
        out << std::exchange(joint, ", ") << count << ' ' << nameOf(assurance);
    if (const auto count = llvm::count_if(
            report.kernels, [&](const KernelAccount &kernel) { return report.fallsShort(kernel); }))
      out << " (" << count << " below --require)";
  }

  void styled(StringRef text, Colour colour) {
    out.changeColor(colour, true) << text;
    out.resetColor();
  }

  void heading(const Place &place, StringRef kind, Colour colour) {
    const unsigned cell = splitCellPath(place.path).cell;
    styled(printable(report.shown(place.path)) + (cell ? join(":cell ", cell) : "") +
               (place.line ? join(":", place.line, ":", place.column) : "") + ": ",
           Colour::SAVEDCOLOR);
    styled((kind + ": ").str(), colour);
  }

  void quote(const Place &place) {
    const StringRef line = lines.at(place);
    if (place.column == 0 || place.column > line.size())
      return;
    const StringRef before = line.take_front(place.column - 1).take_back(contextBytes);
    const StringRef rest = line.substr(place.column - 1, contextBytes);
    const std::string number = llvm::formatv("{0,5}", place.line);
    out << number << " | " << printable(before) << printable(rest) << '\n';
    out.indent(number.size()) << " | ";
    out.indent(widthOf(before));
    styled("^" + std::string(std::max<std::size_t>(widthOf(rest.take_front(place.length)), 1) - 1,
                             '~'),
           Colour::GREEN);
    out << '\n';
  }

  llvm::raw_ostream &out;
  const Report &report;
  SourceLines lines;
};

} // namespace

const char *meaningOf(Verdict verdict) {
  switch (verdict) {
  case Verdict::NotReproduced:
    return " (the code ran, and the fault did not occur this time)";
  case Verdict::NotReached:
    return " (the run did not get here)";
  case Verdict::NotObservable:
    return " (this run could not show it either way)";
  default:
    return "";
  }
}

std::string shortfallOf(const KernelAccount &kernel, const Report &report) {
  return join("the kernel '", kernel.name, "' is ", nameOf(kernel.lowest()),
              ", and --require asks for '", nameOf(report.required.value_or(Assurance::Proved)),
              "'");
}

std::string printable(StringRef text) {
  std::string result;
  for (const char character : asUtf8(text))
    if (character == '\t')
      result += "    ";
    else
      result +=
          static_cast<unsigned char>(character) < ' ' || character == '\x7f' ? '?' : character;
  return result;
}

void writeSummary(llvm::raw_ostream &out, const Report &report) {
  TextWriter(out, report).summarise();
}

void writeText(llvm::raw_ostream &out, const Report &report, TextStyle style) {
  out.enable_colors(style.inColour);
  TextWriter writer(out, report);
  if (style.showsStatistics)
    writeStatistics(out, report.findings);
  else
    for (const Finding &finding : report.findings)
      writer.write(finding);
  for (const FileResult &file : report.files)
    writer.write(file);
  for (const KernelAccount &kernel : report.kernels)
    if (style.showsKernels || report.fallsShort(kernel))
      writer.write(kernel);
  if (report.run)
    writer.write(*report.run);
  writer.writeFixes();
  writer.summarise();
}

} // namespace cuvet
