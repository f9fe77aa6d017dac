// The part of FunctionLowering that handles control flow.
#include "tool/frontend/lower/FunctionLowering.h"

namespace cuvet::frontend {

using namespace clang;

namespace {

/// It ends by throwing, by a call that never returns, or by leaving `main`.
bool endsProgram(const CXXCatchStmt *handler, bool isInMain) {
  const auto *block = dyn_cast_or_null<CompoundStmt>(handler->getHandlerBlock());
  const Stmt *last = block && !block->body_empty() ? block->body_back() : nullptr;
  if (const auto *expression = dyn_cast_or_null<Expr>(last))
    last = expression->IgnoreImplicit();
  const auto *call = dyn_cast_or_null<CallExpr>(last);
  return isa_and_nonnull<CXXThrowExpr>(last) || (isInMain && isa_and_nonnull<ReturnStmt>(last)) ||
         (call && call->getDirectCallee() && call->getDirectCallee()->isNoReturn());
}

} // namespace

FunctionLowering::Label FunctionLowering::labelOf(const void *key) {
  const auto [entry, isNew] = labels.try_emplace(key);
  if (isNew)
    entry->second = out.newLabel();
  return entry->second;
}

void FunctionLowering::runCleanups(std::size_t downTo) {
  for (std::size_t index = cleanups.size(); index > downTo; --index)
    destroy(cleanups[index - 1].address, cleanups[index - 1].type);
}

void FunctionLowering::jumpOut(const JumpTarget &target) {
  const Scope scope(*this);
  runCleanups(target.cleanups);
  out.emit({.op = ir::Op::Jump, .target = target.label, .number = &target == &returns ? 1 : 0});
}

const Expr *FunctionLowering::allButResult(const StmtExpr *block) {
  const auto *last = dyn_cast_or_null<Expr>(block->getSubStmt()->body_back());
  compound(block->getSubStmt(), last);
  return last;
}

void FunctionLowering::compound(const CompoundStmt *block, const Stmt *except) {
  SourceLocation previous = block->getLBracLoc();
  const SourceLocation end = block->getRBracLoc();
  for (const auto [index, child] : llvm::enumerate(block->body())) {
    // The parser may have ended a statement early, and complained only of what was left.
    giveUpWithin(previous,
                 index + 1 < block->size() ? block->body_begin()[index + 1]->getBeginLoc() : end);
    lostBetween(previous, child->getBeginLoc());
    if (child != except)
      statement(child);
    previous = child->getEndLoc();
  }
  giveUpWithin(previous, end);
  lostBetween(previous, end);
  // A parser that gave up inside the block never saw how it ends.
  const auto isAt = [&](SourceLocation location, char brace) {
    return location.isValid() &&
           *unit.context.getSourceManager().getCharacterData(location) == brace;
  };
  if (unit.context.getDiagnostics().hasFatalErrorOccurred() && isAt(block->getLBracLoc(), '{') &&
      !isAt(end, '}'))
    out.call({.function = unit.keywordFunction("throw")}, unit.siteOf(end));
}

void FunctionLowering::scoped(const Stmt *inner) {
  const Scope scope(*this);
  statement(inner);
}

void FunctionLowering::ifStatement(const IfStmt *branch) {
  const Label yes = out.newLabel();
  const Label no = out.newLabel();
  const Label done = out.newLabel();
  {
    const Scope scope(*this);
    statement(branch->getInit());
    statement(branch->getConditionVariableDeclStmt());
    if (branch->getCond())
      condition(branch->getCond(), yes, no);
    out.bind(yes);
    scoped(branch->getThen());
    if (branch->getElse())
      out.jump(done);
    out.bind(no);
    scoped(branch->getElse());
    out.bind(done);
  }
}

void FunctionLowering::switchStatement(const SwitchStmt *choice) {
  const Scope scope(*this);
  statement(choice->getInit());
  statement(choice->getConditionVariableDeclStmt());
  const Label done = out.newLabel();
  {
    const Scope subject(*this);
    const Operand chosen = value(choice->getCond());
    const ir::Scalar type = unit.scalarOf(choice->getCond()->getType());
    Label otherwise = done;
    for (const SwitchCase *arm = choice->getSwitchCaseList(); arm; arm = arm->getNextSwitchCase()) {
      const auto *labelled = dyn_cast<CaseStmt>(arm);
      if (!labelled) {
        otherwise = labelOf(arm);
        continue;
      }
      const Scope test(*this);
      const Label next = out.newLabel();
      Operand matches =
          out.compute(labelled->getRHS() ? ir::Arithmetic::LessEqual : ir::Arithmetic::Equal, type,
                      value(labelled->getLHS()), chosen);
      if (labelled->getRHS())
        matches = out.compute(
            ir::Arithmetic::And, type, matches,
            out.compute(ir::Arithmetic::LessEqual, type, chosen, value(labelled->getRHS())));
      out.branch(matches, labelOf(arm), next, unit.siteOf(choice->getCond()));
      out.bind(next);
    }
    out.jump(otherwise);
  }
  breaks.push_back({done, cleanups.size()});
  scoped(choice->getBody());
  breaks.pop_back();
  out.bind(done);
}

void FunctionLowering::loopBody(const Stmt *body, Label exit) {
  breaks.push_back({exit, cleanups.size()});
  continues.push_back({out.newLabel(), cleanups.size()});
  scoped(body);
  out.bind(continues.back().label);
  breaks.pop_back();
  continues.pop_back();
}

void FunctionLowering::loop(const Stmt *declared, const Expr *test, const Stmt *element,
                            const Stmt *body, const Expr *step) {
  const Label exit = out.newLabel();
  const std::uint32_t id = out.enterLoop(exit);
  {
    const Scope scope(*this);
    statement(declared);
    if (test) {
      const Label round = out.newLabel();
      condition(test, round, exit, id);
      out.bind(round);
    }
    statement(element);
    loopBody(body, exit);
    statement(step);
  }
  out.repeatLoop(id);
  out.bind(exit);
}

void FunctionLowering::doStatement(const DoStmt *repeat) {
  const Label exit = out.newLabel();
  // The `do { } while (0)` of a macro is no loop.
  if (unit.fold(repeat->getCond()) == unit.integer(0)) {
    loopBody(repeat->getBody(), exit);
  } else {
    const std::uint32_t id = out.enterLoop(exit);
    loopBody(repeat->getBody(), exit);
    const Label again = out.newLabel();
    condition(repeat->getCond(), again, exit, id);
    out.bind(again);
    out.repeatLoop(id);
  }
  out.bind(exit);
}

void FunctionLowering::returnStatement(const ReturnStmt *exit) {
  const VarDecl *named = exit->getNRVOCandidate();
  const Expr *result = exit->getRetValue();
  if (result && !(named && named->isNRVOVariable())) {
    const Scope scope(*this);
    const QualType type = declaration->getReturnType();
    if (type->isVoidType())
      discard(result);
    else if (type->isRecordType())
      initialise(ir::resultRegister, result);
    else
      out.move(ir::resultRegister, type->isReferenceType() ? address(result) : value(result));
  } else if (declaration->isMain()) {
    out.move(ir::resultRegister, unit.integer(0));
  }
  jumpOut(returns);
}

void FunctionLowering::labelStatement(const LabelStmt *labelled) {
  out.bind(labelOf(labelled->getDecl()));
  if (jumpedBackTo.contains(labelled->getDecl()))
    labelLoops[labelled->getDecl()] = out.enterLoop(out.newLabel());
  statement(labelled->getSubStmt());
}

void FunctionLowering::gotoStatement(const GotoStmt *jump) {
  const std::uint32_t id = labelLoops.lookup(jump->getLabel());
  if (id == 0) {
    out.jump(labelOf(jump->getLabel()));
    return;
  }
  out.repeatLoop(id);
  out.bind(out.exitOf(id));
}

void FunctionLowering::assembly(const AsmStmt *code) {
  const Scope scope(*this);
  for (const Expr *input : code->inputs())
    discard(input);
  unit.program.sites.push_back(
      {unit.program.sites[unit.siteOf(code)].place, code->generateAsmString(unit.context)});
  out.call({.function = unit.keywordFunction("asm")}, unit.program.sites.size() - 1);
  for (const Expr *output : code->outputs())
    store(locate(output), out.unknown(), output->getType(), unit.siteOf(output));
}

void FunctionLowering::statement(const Stmt *statement) {
  if (!statement)
    return;
  if (const auto *expression = dyn_cast<Expr>(statement)) {
    const Scope scope(*this);
    discarded = unwrap(expression);
    discard(expression);
  } else if (const auto *block = dyn_cast<CompoundStmt>(statement)) {
    const Scope scope(*this);
    compound(block);
  } else if (const auto *declarations = dyn_cast<DeclStmt>(statement)) {
    for (const Decl *declared : declarations->decls())
      if (const auto *variable = dyn_cast<VarDecl>(declared))
        declare(variable);
  } else if (const auto *branch = dyn_cast<IfStmt>(statement)) {
    ifStatement(branch);
  } else if (const auto *choice = dyn_cast<SwitchStmt>(statement)) {
    switchStatement(choice);
  } else if (const auto *arm = dyn_cast<SwitchCase>(statement)) {
    out.bind(labelOf(arm));
    this->statement(arm->getSubStmt());
  } else if (const auto *counted = dyn_cast<ForStmt>(statement)) {
    const Scope scope(*this);
    this->statement(counted->getInit());
    loop(counted->getConditionVariableDeclStmt(), counted->getCond(), nullptr, counted->getBody(),
         counted->getInc());
  } else if (const auto *each = dyn_cast<CXXForRangeStmt>(statement)) {
    const Scope scope(*this);
    for (const Stmt *setUp : std::initializer_list<const Stmt *>{
             each->getInit(), each->getRangeStmt(), each->getBeginStmt(), each->getEndStmt()})
      this->statement(setUp);
    if (each->getCond())
      loop(nullptr, each->getCond(), each->getLoopVarStmt(), each->getBody(), each->getInc());
    else
      lostAt(each->getBeginLoc());
  } else if (const auto *tested = dyn_cast<WhileStmt>(statement)) {
    loop(tested->getConditionVariableDeclStmt(), tested->getCond(), nullptr, tested->getBody(),
         nullptr);
  } else if (const auto *repeat = dyn_cast<DoStmt>(statement)) {
    doStatement(repeat);
  } else if (isa<BreakStmt>(statement) && !breaks.empty()) {
    jumpOut(breaks.back());
  } else if (isa<ContinueStmt>(statement) && !continues.empty()) {
    jumpOut(continues.back());
  } else if (const auto *exit = dyn_cast<ReturnStmt>(statement); exit && declaration) {
    returnStatement(exit);
  } else if (const auto *labelled = dyn_cast<LabelStmt>(statement)) {
    labelStatement(labelled);
  } else if (const auto *jump = dyn_cast<GotoStmt>(statement)) {
    gotoStatement(jump);
  } else if (const auto *attributed = dyn_cast<AttributedStmt>(statement)) {
    this->statement(attributed->getSubStmt());
  } else if (const auto *attempt = dyn_cast<CXXTryStmt>(statement)) {
    // A path that throws is an error exit, so handlers are never reached. The walk is told of those
    // after which the program would go on.
    for (unsigned index = 0; index < attempt->getNumHandlers(); ++index)
      if (const CXXCatchStmt *handler = attempt->getHandler(index);
          !endsProgram(handler, declaration->isMain()))
        out.call({.function = unit.keywordFunction("catch")}, unit.siteOf(handler->getCatchLoc()));
    this->statement(attempt->getTryBlock());
    for (unsigned index = 0; index < attempt->getNumHandlers(); ++index)
      unit.noteUnlowered(attempt->getHandler(index),
                         "a launch in an exception handler is not followed");
  } else if (const auto *code = dyn_cast<AsmStmt>(statement)) {
    assembly(code);
  } else if (!isa<NullStmt>(statement) || isInPlaceOfError(statement)) {
    lostAt(statement->getBeginLoc());
  }
}

} // namespace cuvet::frontend
