#include "tool/nvcc/Clones.h"

#include "runtime/journal/KernelName.h"
#include "tool/nvcc/Lockstep.h"
#include "tool/nvcc/Uniformity.h"
#include "tool/nvcc/Writer.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/ADT/StringExtras.h>

namespace cuvet::nvcc {
namespace {

using Meeting = Effect::Meeting;
using namespace runtime::clone;

/// The checks need the warp's `match` and `nanosleep`.
constexpr unsigned oldestArchitecture = 70;
/// A kernel of so many statements is left all the registers that it wants.
constexpr std::size_t manyStatements = 3000;
constexpr std::size_t fewStatements = 300;

/// With more, the checks are called, so that the clone compiles in good time.
constexpr std::size_t mostInlined = 48;

constexpr const char *saveState = "st.v4.b32 [%cv_state], {%cv_clock, %cv_partners, %cv_marks, 0};";
constexpr const char *loadState =
    "ld.v4.b32 {%cv_clock, %cv_partners, %cv_marks, %cv_a}, [%cv_state];";

/// CUDA's own functions, which use none of the program's buffers unseen.
bool isCudas(StringRef name) {
  return llvm::is_contained({"vprintf", "malloc", "free", "__assertfail"}, name) ||
         name.starts_with("__internal_") || name.starts_with("__cuda") ||
         (name.starts_with("cuda") && !name.starts_with("cudaMem") && !name.starts_with("cudaCG"));
}

/// One kernel, the functions that it calls, and the kernels that it launches.
class Family {
public:
  Family(const Module &module, const Module &library, const Function &kernel)
      : module(module), library(library), kernel(kernel) {
    manifest.entry = kernel.line;
    survey(kernel);
    for (std::size_t surveyed = 0; surveyed < others.size();)
      survey(*others[surveyed++]);
    manifest.hasUnknownSync |= manifest.launchesKernels;
  }

  std::string write() {
    std::string text;
    if (manifest.launchesKernels)
      text += cuvet::join(".global .align 8 .b64 ", childrensPlan(), ";\n");
    text += clone(false);
    if (!manifest.hasUnknownSync &&
        !runtime::isFromTemplateLibrary(runtime::kernelNameOf(kernel.name.str())))
      text += clone(true);
    std::vector<const Function *> functions{&kernel};
    llvm::append_range(functions, others);
    manifest.countsOnLockstep = countsOnLockstep(module, functions, manifest);

    for (const Site &site : manifest.sites)
      for (const Line &line : site.lines)
        keepFile(line);
    keepFile(manifest.entry);
    const std::string fields = fieldsAsText(manifest);
    text += cuvet::join(".weak .global .align 1 .b8 ", manifestPrefix, kernel.name, "[",
                        fields.size(), "] = {");
    for (const char byte : fields)
      text += std::to_string(static_cast<unsigned char>(byte)) + ',';
    text.back() = '}';
    return text + ";\n";
  }

private:
  std::string clone(bool races) {
    seeksRaces = races;
    manifest.sites.clear();
    std::string prototypes;
    std::string copies;
    const std::string body = bodyOf(kernel, true);
    for (const Function *function : others) {
      prototypes += headOf(*function, false) + ";\n";
      copies += cuvet::join(headOf(*function, false), " ", bodyOf(*function, false));
    }
    return cuvet::join(prototypes, headOf(kernel, true), " ", body, copies);
  }

  void keepFile(const Line &line) {
    if (const auto file = module.files.find(line.file); file != module.files.end())
      manifest.files.insert(*file);
  }

  void surveyCall(const Statement &call) {
    const StringRef name = call.operands[call.calleeIndex()];
    const Function *callee = module.find(name);
    callsOutside |= !callee && name != "vprintf" && name != "__assertfail";
    manifest.launchesKernels |= name.contains("LaunchDevice") && isCudas(name);
    if (isCudas(name))
      return;
    if (callee) {
      others.insert(callee);
      return;
    }
    manifest.hasUnknownSync = true;
    manifest.unchecked.insert(call.bitsOf(name) ? "calls through pointers"
                                                : "calls of functions in other files");
  }

  void survey(const Function &function) {
    statements += function.body.size();
    for (const Statement &one : function.body) {
      const Effect effect(one);
      accesses += effect.accesses.size();
      manifest.hasFences |= effect.fencesBefore || effect.fencesAfter;
      manifest.hasShuffles |= effect.meeting == Meeting::Collective;
      manifest.hasBarriers |= effect.meeting == Meeting::Barrier;
      manifest.hasUnknownSync |= effect.meeting == Meeting::Unknown;
      if (!effect.unchecked.empty())
        manifest.unchecked.insert(effect.unchecked.str());
      if (one.is("call"))
        surveyCall(one);
      if (const Function *child = launchedBy(one))
        others.insert(child);
    }
  }

  /// A kernel is launched by its address.
  [[nodiscard]] const Function *launchedBy(const Statement &one) const {
    const Function *named = one.is("mov") && one.operands.size() == 2 && one.registers.size() == 1
                                ? module.find(one.operands[1])
                                : nullptr;
    return named && named->isKernel ? named : nullptr;
  }

  [[nodiscard]] std::string childrensPlan() const {
    return cuvet::join("cuvet$children$", kernel.name);
  }
  [[nodiscard]] std::string nameOfCopy(const Function &function) const {
    return cuvet::join(seeksRaces ? "cuvet$races$" : "cuvet$bounds$", kernel.name, "$",
                       function.name);
  }

  /// A launch must fit as many threads in a block as before, and should keep as many running.
  [[nodiscard]] std::string registerLimit(const Function &function) const {
    if (!function.isKernel || callsOutside || statements > manyStatements ||
        function.directives.contains("ntid") || function.directives.contains(".maxnreg"))
      return "";

    // Blocks that wait at barriers gain most from company, and the others from not spilling.
    return cuvet::join("\n.maxnreg ", statements > fewStatements ? 64
                                      : manifest.hasBarriers     ? 32
                                                                 : 48);
  }

  [[nodiscard]] std::string headOf(const Function &function, bool isClone) const {
    std::vector<StringRef> parameters(function.parameters.begin(), function.parameters.end());
    const std::size_t slots =
        llvm::count_if(manifest.roots, [](const Root &root) { return root.slot; });
    const std::string handout = cuvet::join(".param .align 8 .b8 cuvet$handout[",
                                            offsetof(Handout, roots) + slots * sizeof(Limits), "]");
    if (isClone)
      parameters.emplace_back(handout);
    if (!function.isKernel)
      parameters.emplace_back(".param .b64 cuvet$plan, .param .b64 cuvet$state");
    return cuvet::join(function.isKernel ? ".weak .entry " : ".func ", function.result, " ",
                       isClone ? cuvet::join(seeksRaces ? racesPrefix : boundsPrefix, kernel.name)
                               : nameOfCopy(function),
                       "(", llvm::join(parameters, ",\n\t"), ")");
  }

  void begin(Writer &out, const Function &function, bool isClone) const {
    out.begin(isClone ? "ld.param.b64 %cv_plan, [cuvet$handout];"
              : !function.isKernel
                  ? "ld.param.b64 %cv_plan, [cuvet$plan];"
                  : cuvet::join("ld.volatile.global.b64 %cv_plan, [", childrensPlan(), "];"));
    if (!function.isKernel) {
      out.line("ld.param.b64 %cv_state, [cuvet$state];");
      out.line(loadState);
      return;
    }
    if (!others.empty())
      out.line(".local .align 16 .b8 cuvet$own[16];\n\tcvta.local.u64 %cv_state, cuvet$own;");
    if (isClone && seeksRaces)
      out.clearSharedCells();
    if (isClone && manifest.launchesKernels) {
      out.line("add.s64 %cv_wide, %cv_plan, ", sizeof(Plan), ";");
      out.line("st.volatile.global.b64 [", childrensPlan(), "], %cv_wide;");
    }
  }

  /// A function gets the thread's state through memory, and gives it back there.
  void writeCall(Writer &out, const Statement &call, const Function &callee) const {
    const std::size_t index = call.calleeIndex();
    auto arguments = index + 1 < call.operands.size() ? elementsOf(call.operands[index + 1])
                                                      : llvm::SmallVector<StringRef, 4>();
    arguments.append({"%cv_plan", "%cv_state"});
    out.line("call ", index ? cuvet::join(call.operands[0], ", ") : "", nameOfCopy(callee), ", (",
             llvm::join(arguments, ", "), ");");
  }

  void writeInstruction(Writer &out, const Function &function, const Statement &one,
                        const Effect &effect, const Load &load) {

    if (effect.fencesBefore)
      out.fence(effect.isForBlock);
    for (const Access &access : effect.accesses) {
      out.checkAccess(one, effect, access, load);
      manifest.polls |= access.isStrong && access.kind != Access::Kind::Write && load.isTested;
    }
    if (effect.meeting == Meeting::WarpSync || effect.meeting == Meeting::Collective)
      out.checkMask(one);
    if (effect.meeting == Meeting::WarpSync)
      out.meetWarp(one.operands[0]);
    const Function *callee =
        one.is("call") ? module.find(one.operands[one.calleeIndex()]) : nullptr;
    if (one.is("ret") && !function.isKernel)
      out.line(saveState);

    if (effect.meeting == Meeting::Barrier) {
      out.passBarrier(one);
    } else if (one.is("barrier") && !one.has("aligned")) {
      out.passUnalignedBarrier(one);
    } else if (effect.meeting == Meeting::Collective) {
      out.passCollective(one);
    } else if (callee && others.contains(callee)) {
      out.line(saveState);
      writeCall(out, one, *callee);
      out.line(loadState);
    } else if (const Function *child = launchedBy(one); child && manifest.launchesKernels) {
      out.line("mov.u64 ", one.operands[0], ", ", nameOfCopy(*child), ";");
    } else if (one.is("mov") && one.operands.back() == "%dynamic_smem_size") {
      out.line("mov.u32 ", one.operands[0], ", %cv_dynamic;");
    } else {
      out.line(one.text);
    }
    if (effect.fencesAfter)
      out.fence(effect.isForBlock);
    out.followPointers(one);
  }

  std::string bodyOf(const Function &function, bool isClone) {
    Origins origins(module, function, isClone, manifest);
    const std::vector<Effect> effects(function.body.begin(), function.body.end());
    const std::vector<Load> loads =
        studyLoads(function, effects, origins, isClone && others.empty());
    Writer out(manifest, origins,
               {function.isKernel && !isClone ? function.name.str() : "", isClone, seeksRaces,
                isClone && others.empty() && hasUniformBarriers(function, effects),
                accesses <= mostInlined ? &library : nullptr});
    begin(out, function, isClone);
    for (const auto &[one, effect, load] : llvm::zip(function.body, effects, loads)) {
      const auto write = [&] { writeInstruction(out, function, one, effect, load); };
      if (one.kind != Statement::Kind::Instruction || one.is("bra"))
        out.line(one.text);
      else if (one.guard.empty())
        write();
      else
        out.unless(one.guard.starts_with("!") ? one.guard.drop_front().str()
                                              : cuvet::join("!", one.guard),
                   write);
    }
    return cuvet::join(function.directives, registerLimit(function), "\n{\n", out.text, "}\n");
  }

  const Module &module;
  const Module &library;
  const Function &kernel;
  llvm::SetVector<const Function *> others;
  Manifest manifest;
  std::size_t statements = 0;
  std::size_t accesses = 0;
  bool callsOutside = false;
  /// Of the clone that is being written.
  bool seeksRaces = false;
};

/// Without its header, and private to the module.
std::string functionsIn(StringRef library) {
  std::string text;
  for (StringRef line : llvm::split(library.split(".address_size 64").second, '\n')) {
    // A hint that older toolkits warn of.
    if (line.contains(".pragma \"used_bytes_mask"))
      continue;
    if (!line.consume_front(".visible "))
      line.consume_front(".weak ");
    text += line.str() + '\n';
  }
  return text;
}

} // namespace

std::string clonesFor(StringRef ptx, StringRef library) {
  const std::string code = withoutComments(ptx);
  const Module module(code);
  if (module.isForDebugger || module.architecture < oldestArchitecture)
    return "";
  const std::string functions = withoutComments(functionsIn(library));
  const Module checks(functions);
  std::string text;
  for (const Function &function : module.functions)
    if (function.isKernel)
      text += Family(module, checks, function).write();
  return text.empty() ? text : functions + text;
}

} // namespace cuvet::nvcc
