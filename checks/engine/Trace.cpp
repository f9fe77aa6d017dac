#include "checks/engine/Trace.h"

#include "checks/engine/state/Print.h"
#include "checks/ir/Print.h"

namespace cuvet::engine {

llvm::raw_ostream &Trace::at(ir::SiteId site) {
  return out << "line " << program.sites[site].place.line << ": ";
}

void Trace::stepped(const Path &path) {
  if (!isShown)
    return;
  const Frame &frame = path.frame();
  const ir::Instruction &instruction = path.instruction();
  out.indent(2 * path.frames.size()) << frame.function->name << '@' << frame.pc << ' '
                                     << ir::spell(program, *frame.function, instruction);
  for (const ir::Operand operand : {instruction.a, instruction.b})
    if (operand >= 0 && operand != ir::noOperand)
      out << "  ; r" << operand << " is " << path.registers[frame.base + operand];
  out << '\n';
}

void Trace::asked(llvm::ArrayRef<const Term *> conditions, const Answer &answer) {
  out << "question, "
      << std::array{"possible", "impossible", "unknown"}[static_cast<std::size_t>(answer.kind)]
      << " after an effort of " << answer.effort << '\n';
  for (const Term *condition : conditions)
    out << "  " << *condition << '\n';
}

void Trace::rootBegan(const Root &root) { out << "root " << root.function->name << '\n'; }

void Trace::launched(Path &path, const Launch &launch) {
  at(launch.site) << "launch of " << launch.name << " with shape ";
  llvm::interleaveComma(launch.shape, out);
  out << " and arguments ";
  llvm::interleaveComma(launch.arguments, out);
  out << '\n' << path;
}

void Trace::kernelBegan(const KernelRun &started) {
  run = &started;
  out << "walk of " << run->kernel->name << " with " << spellLaunch(run->grid, run->block) << '\n';
}

void Trace::accessed(const Access &access) {
  constexpr std::array verbs{"loads", "stores", "updates", "atomically uses", "hands on"};
  if (isShown)
    at(access.site) << "thread 0 " << verbs[static_cast<std::size_t>(access.kind)] << ' '
                    << access.address << '\n';
}

void Trace::strayed(const Access &access, std::int64_t extent) {
  at(access.site) << "thread " << access.thread->number << " of block "
                  << access.thread->blockNumber << " strays to " << access.address << " of "
                  << extent << " bytes\n";
}

void Trace::kernelEnded() {
  for (const Race &race : run->races)
    at(race.write.site) << "race at " << race.address << " with line "
                        << program.sites[race.other.site].place.line << '\n';
  out << "end of " << run->kernel->name << ", " << counted(run->sampled, "thread") << " walked\n";
  isShown = true;
}

} // namespace cuvet::engine
