#include "tool/run/Places.h"

#include "runtime/journal/KernelName.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Regex.h>

namespace cuvet::run {
namespace {

using llvm::StringRef;

constexpr std::size_t mostCallers = 3;
constexpr unsigned signatureLines = 16;

/// Debug information may spell a template's name with its arguments, and unmangled.
std::string lastNameOf(const std::string &function) {
  const std::string name = StringRef(runtime::kernelNameOf(function)).split('<').first.str();
  return name.substr(name.rfind(':') + 1);
}

bool isLaunchStub(const SourceFrame &frame) {
  return StringRef(frame.function).contains("__device_stub_") ||
         StringRef(frame.function).contains("__cudaLaunchKernel") ||
         StringRef(frame.function).contains("launchByChevrons");
}

bool isCudasOwn(const SourceFrame &frame) {
  static const llvm::Regex name("^(libcudart|cuda[A-Z]|__cuda)");
  return isLaunchStub(frame) || name.match(frame.label) || name.match(lastNameOf(frame.function));
}

} // namespace

llvm::ArrayRef<SourceFrame> Places::framesOf(runtime::SiteId site) const {
  const auto found = log.located.find(site);
  if (found == log.located.end())
    return {};
  return found->second.frames;
}

Place Places::wholeLine(const std::string &path, unsigned line) {
  Place place{path, line};
  const StringRef text = lines.at(place);
  const StringRef code = text.ltrim();
  place.column = text.size() - code.size() + 1;
  place.length = code.split(" //").first.rtrim().size();
  return place;
}

std::vector<Place> Places::of(runtime::SiteId site, const std::string &kernel) {
  llvm::ArrayRef<SourceFrame> frames = framesOf(site);
  if (frames.empty())
    return {{"(unknown place)"}};
  // nvcc puts a host function of the kernel's name, at the kernel's line, round each launch.
  const auto *wrapper = llvm::find_if(frames.drop_back(), [&](const SourceFrame &frame) {
    const std::string name = lastNameOf(frame.function);
    if (!kernel.empty())
      return name == lastNameOf(kernel);
    // The stub that it calls has the kernel's name in its own.
    return !name.empty() && &frame != frames.begin() && !isLaunchStub(frame) &&
           StringRef((&frame - 1)->function).split("__device_stub_").second.contains(name);
  });
  if (wrapper != &frames.back() && std::any_of(frames.begin(), wrapper, isLaunchStub))
    frames = {wrapper + 1, frames.end()};
  std::vector<Place> places;
  for (const SourceFrame &frame : frames)
    if (frame.isUsers && !isLaunchStub(frame) &&
        (places.empty() || places.back().line != frame.line || places.back().path != frame.path))
      places.push_back(wholeLine(frame.path, frame.line));
  if (places.empty())
    places.push_back({llvm::find_if_not(frames.drop_back(), isCudasOwn)->label});
  return places;
}

Finding Places::findingAt(runtime::SiteId site, const std::string &kernel) {
  const std::vector<Place> places = of(site, kernel);
  Finding finding{.place = places.front()};
  for (const Place &caller : llvm::ArrayRef(places).drop_front().take_front(mostCallers))
    finding.notes.push_back({.place = caller, .message = "called from here", .isCaller = true});
  return finding;
}

void Places::addNote(Finding &finding, const runtime::Remark &remark, const std::string &kernel) {
  const llvm::ArrayRef<SourceFrame> frames = framesOf(remark.site);
  // All that is known of a block from `new` is that the C++ library allocated it.
  if (frames.empty() || (frames.size() == 1 && StringRef(frames[0].label).starts_with("libstdc++")))
    return;
  // A line of a host library's header, such as one of the CPU device's Thrust, shows nothing.
  if (llvm::all_of(frames, [](const SourceFrame &frame) {
        return !frame.isUsers && frame.line != 0 && !frame.function.empty();
      }))
    return;
  const std::vector<Place> places = of(remark.site, kernel);
  finding.notes.push_back({places.front(), remark.message});
  // A wrapper's line is the same for all buffers, and only its caller says which one is meant.
  if (remark.isOrigin && places.size() > 1)
    finding.notes.push_back({places[1], "on behalf of this line"});
}

std::optional<bool> Places::usesChevrons(runtime::SiteId site) const {
  const llvm::ArrayRef<SourceFrame> frames = framesOf(site);
  if (llvm::any_of(frames, isLaunchStub))
    return true;
  // An optimiser inlines the stub, and then only debug information shows it.
  const auto *caller = llvm::find_if_not(frames, isCudasOwn);
  return caller != frames.end() && caller->line != 0 ? std::optional(false) : std::nullopt;
}

std::string Places::parameterName(runtime::SiteId entry, const std::string &kernel,
                                  unsigned parameter) {
  const llvm::ArrayRef<SourceFrame> frames = framesOf(entry);
  if (frames.empty() || !frames.front().isUsers)
    return "";
  // g++ puts a function's start at its brace.
  unsigned first = frames.front().line;
  while (first > 1 && first + signatureLines > frames.front().line &&
         !lines.at({frames.front().path, first}).contains(lastNameOf(kernel)))
    --first;
  std::string text;
  for (unsigned line = first; line < frames.front().line + signatureLines; ++line)
    text += lines.at({frames.front().path, line}).split("//").first.str() + ' ';
  llvm::SmallVector<StringRef> found;
  if (!llvm::Regex("(^|[^A-Za-z0-9_])" + llvm::Regex::escape(lastNameOf(kernel)) +
                   "[ \t]*\\(([^{]*)")
           .match(text, &found) ||
      found[2].contains("...") || found[2].contains("/*"))
    return "";
  std::string declaration;
  int depth = 0;
  for (const char character : found[2]) {
    depth += StringRef("(<[").contains(character) - StringRef(")>]").contains(character);
    if (depth < 0 || (depth == 0 && character == ',' && --parameter == 0))
      break;
    if (depth == 0 && character == ',')
      declaration.clear();
    else
      declaration += character;
  }
  static const llvm::Regex name("[ \t*&]([A-Za-z_][A-Za-z0-9_]*)[ \t]*(\\[.*)?(=.*)?$");
  return parameter <= 1 && name.match(StringRef(declaration).ltrim(), &found) ? found[1].str() : "";
}

} // namespace cuvet::run
