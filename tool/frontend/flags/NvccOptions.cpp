#include "tool/frontend/flags/NvccOptions.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

#include <array>

namespace cuvet::frontend {
namespace {

using llvm::StringRef;
using enum NvccOption::Role;

constexpr std::array meaningful{NvccOption{Folder, "-I", "--include-path"},
                                NvccOption{Folder, "-isystem", "--system-include"},
                                NvccOption{Folder, "-iquote"},
                                NvccOption{Folder, "-idirafter"},
                                NvccOption{File, "-include", "--pre-include"},
                                NvccOption{Macro, "-D", "--define-macro"},
                                NvccOption{Macro, "-U", "--undefine-macro"},
                                NvccOption{DefaultStream, "-default-stream", "--default-stream"},
                                NvccOption{Standard, "-std", "--std"},
                                NvccOption{Architecture, "-arch", "--gpu-architecture"},
                                NvccOption{Architecture, "-gencode", "--generate-code"},
                                NvccOption{Architecture, "--cuda-gpu-arch", "--offload-arch"},
                                NvccOption{HostFlags, "-Xcompiler", "--compiler-options"},
                                NvccOption{ResponseFile, "-optf", "--options-file"},
                                NvccOption{ResponseFile, "@"}};

constexpr StringRef settings =
    "arbin archive-options archiver-binary brief-diag brief-diagnostics ccbin code "
    "compiler-bindir compress-mode cuda-path cudadevrt cudart ddp "
    "dependency-drive-prefix dependency-output dependency-target-name "
    "device-entity-has-hidden-visibility device-stack-protector diag-error diag-suppress "
    "diag-warn dopt dp drive-prefix e entries fdevice-time-trace fmad frandom-seed "
    "ftemplate-backtrace-limit ftemplate-depth ftz gpu-code hls host-linker-script idp "
    "input-drive-prefix jtd jump-table-density keep-dir L l ldir libdevice-directory library "
    "library-path linker-options m machine maxrregcount MF MQ MT nvlink-options o O odir "
    "Ofast-compile Ofc opt-info optimization-info optimize output-directory output-file prec-div "
    "prec-sqrt ptxas-options rdc relocatable-device-code run-args sanitize split-compile "
    "split-compile-extended static-global-template-stub t target-dir target-directory threads "
    "time Werror x Xarchive Xcicc Xcuda-ptxas Xcudafe Xfatbin Xlinker Xnvlink Xptxas ";

constexpr StringRef switches =
    "allow-unsupported-compiler arch-ls astoolspatch aug-hls augment-host-linker-script c clean "
    "clean-targets code-ls compile compile-as-tools-patch cubin cuda dc debug device-c "
    "device-debug device-link device-w disable-warnings display-error-number dlink dlink-time-opt "
    "dlto dont-use-profile dryrun dw E err-no ewp expt-extended-lambda expt-relaxed-constexpr "
    "extended-lambda extensible-whole-program extra-device-vectorization fatbin "
    "fdevice-syntax-only fopenmp force-cl-env-setup forward-unknown-opts "
    "forward-unknown-to-host-compiler forward-unknown-to-host-linker fpic fPIC fPIE G g "
    "gen-opt-lto generate-dependencies generate-dependencies-with-compile "
    "generate-dependency-targets generate-line-info generate-nonsystem-dependencies "
    "generate-nonsystem-dependencies-with-compile jobserver keep keep-device-functions lib "
    "lineinfo link list-gpu-arch list-gpu-code lto ltoir M m32 m64 MD MM MMD MP no-align-double "
    "no-compress no-device-link no-display-error-number no-err-no no-exceptions "
    "no-host-device-initializer-list no-host-device-move-forward nodlink noeh nohdinitlist "
    "nohdmoveforward noprof objdir-as-tempdir objtemp optix-ir pedantic pg preprocess profile "
    "pthread ptx qpp-config r reloc-ptx relocatable-link relocatable-ptx res-usage resource-usage "
    "restrict run save-temps shared source-in-ptx src-in-ptx use-local-env use_fast_math v "
    "verbose w Wdefault-stream-launch Wext-lambda-captures-this Wmissing-launch-bounds "
    "Wno-deprecated-declarations Wno-deprecated-gpu-targets Wreorder ";

/// The options whose value may follow with nothing between.
constexpr std::array<StringRef, 7> joined{"-I",      "-D",         "-U", "-isystem",
                                          "-iquote", "-idirafter", "@"};

} // namespace

FoundOption findNvccOption(StringRef word) {
  const StringRef name = word.split('=').first;
  const auto value = name == word ? std::nullopt : std::optional(word.split('=').second);
  for (const NvccOption &option : meaningful) {
    if (!name.empty() && (name == option.shortName || name == option.longName))
      return {option, value};
    if (word.starts_with(option.shortName) && llvm::is_contained(joined, option.shortName))
      return {option, word.drop_front(option.shortName.size())};
  }
  if (!word.starts_with("-") || name.ltrim('-').empty())
    return {};
  if (llvm::is_contained(llvm::split(settings, ' '), name.ltrim('-')))
    return {NvccOption{Setting}, value};
  // Levels, libraries, warnings and threads, with their values joined on.
  const bool isJoined =
      word.size() > 2 && (StringRef("OlLW").contains(word[1]) ||
                          (StringRef("gt").contains(word[1]) && llvm::isDigit(word[2])));
  if (isJoined || llvm::is_contained(llvm::split(switches, ' '), name.ltrim('-')))
    return {NvccOption{Switch}};
  return {};
}

} // namespace cuvet::frontend
