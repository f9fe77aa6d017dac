// Turns one function body into instructions. Whatever failed to parse, or is not understood,
// becomes an unknown value or a call to an unknown function.
#pragma once

#include "tool/frontend/lower/Emitter.h"
#include "tool/frontend/lower/UnitLowering.h"

#include <clang/AST/StmtCXX.h>

namespace cuvet::frontend {

class FunctionLowering {
public:
  FunctionLowering(UnitLowering &unit, ir::Function &function) : unit(unit), out(function) {}

  void lowerFunction(const clang::FunctionDecl *function);
  void lowerInitialiser(const clang::VarDecl *variable);

private:
  using Operand = ir::Operand;
  using Label = Emitter::Label;

  /// What an lvalue designates: a register, the memory at an address, or something unknown.
  struct Location {
    Operand operand = ir::noOperand;
    bool isRegister = false;
    /// The operand is the address of the first byte of a row of bit-fields, which stands for them
    /// all. Their values are not followed.
    bool isBitField = false;
  };
  struct Cleanup {
    Operand address = ir::noOperand;
    clang::QualType type;
  };
  struct JumpTarget {
    Label label = 0;
    std::size_t cleanups = 0;
  };
  /// On leaving, destroys the variables declared and releases the registers taken since entering.
  class Scope {
  public:
    explicit Scope(FunctionLowering &lowering)
        : lowering(lowering), registers(lowering.out.registerMark()),
          cleanups(lowering.cleanups.size()) {}
    ~Scope();
    Scope(const Scope &) = delete;
    Scope &operator=(const Scope &) = delete;

  private:
    FunctionLowering &lowering;
    Operand registers;
    std::size_t cleanups;
  };

  // Functions.cpp
  void findAddressesTaken(const clang::Stmt *statement, bool isOnlyAccessed);
  void bindParameters(const clang::FunctionDecl *function);
  void initialiseMembers(const clang::CXXConstructorDecl *constructor);
  void destroyMembers(const clang::CXXRecordDecl *record);
  void declare(const clang::VarDecl *variable);
  void declareStatic(const clang::VarDecl *variable);
  void declareInMemory(const clang::VarDecl *variable);
  std::optional<Location> locateVariable(const clang::ValueDecl *variable);

  // Statements.cpp
  void statement(const clang::Stmt *statement);
  void scoped(const clang::Stmt *statement);
  void compound(const clang::CompoundStmt *block, const clang::Stmt *except = nullptr);
  /// Returns the expression that it has left out, or null if the block ends in none.
  const clang::Expr *allButResult(const clang::StmtExpr *block);
  void ifStatement(const clang::IfStmt *branch);
  void switchStatement(const clang::SwitchStmt *choice);
  void loop(const clang::Stmt *declaration, const clang::Expr *test, const clang::Stmt *element,
            const clang::Stmt *body, const clang::Expr *step);
  void doStatement(const clang::DoStmt *repeat);
  void loopBody(const clang::Stmt *body, Label exit);
  void returnStatement(const clang::ReturnStmt *exit);
  void labelStatement(const clang::LabelStmt *labelled);
  void gotoStatement(const clang::GotoStmt *jump);
  void assembly(const clang::AsmStmt *code);
  void jumpOut(const JumpTarget &target);
  void runCleanups(std::size_t downTo);
  void lostBetween(clang::SourceLocation begin, clang::SourceLocation end);
  [[nodiscard]] bool isInPlaceOfError(const clang::Stmt *empty) const;
  void lostAt(clang::SourceLocation where);
  void giveUpAt(clang::SourceLocation where);
  /// If there is a mistake from `begin` to `end`.
  void giveUpWithin(clang::SourceLocation begin, clang::SourceLocation end);
  void callUnknownWith(llvm::function_ref<bool(llvm::StringRef)> isNamed,
                       clang::SourceLocation where);
  Label labelOf(const void *key);

  // Expressions.cpp
  /// The value of a scalar expression, loading it if it is an lvalue.
  Operand value(const clang::Expr *expression);
  Operand castValue(const clang::CastExpr *cast);
  Operand unaryValue(const clang::UnaryOperator *unary);
  Operand binaryValue(const clang::BinaryOperator *binary);
  Operand arithmetic(clang::BinaryOperatorKind kind, clang::QualType leftType, Operand left,
                     clang::QualType rightType, Operand right);
  Operand truthValue(const clang::Expr *expression);
  Operand convert(Operand operand, clang::QualType from, clang::QualType to, ir::SiteId site = 0);
  Operand sizeOf(clang::QualType type);
  Operand index(Operand base, Operand count, clang::QualType element, bool backwards = false,
                std::uint32_t length = 0);
  Operand offset(Operand base, std::optional<std::int64_t> bytes);
  void condition(const clang::Expr *expression, Label yes, Label no, std::uint32_t loop = 0);
  /// Lowers the arm that the condition picks, with `arm`, which may give a result.
  Operand conditional(const clang::AbstractConditionalOperator *choice,
                      llvm::function_ref<Operand(const clang::Expr *)> arm);
  void discard(const clang::Expr *expression);
  Operand opaque(const clang::Expr *expression);
  /// It did not parse, so its type means nothing.
  static bool isBroken(const clang::Expr *expression);
  /// Takes off the wrappers that do not change what an expression does.
  static const clang::Expr *unwrap(const clang::Expr *expression);

  // Locations.cpp
  Location locate(const clang::Expr *expression);
  Location locateMember(const clang::MemberExpr *member);
  Location locateField(Operand object, const clang::FieldDecl *field);
  Location assign(const clang::BinaryOperator *assignment, Operand *stored = nullptr);
  Location step(const clang::UnaryOperator *unary, Operand *before = nullptr);
  /// The address of an lvalue, or of a temporary that holds a value.
  Operand address(const clang::Expr *expression);
  Operand addressOf(const Location &location, clang::QualType type);
  Operand addressOf(const clang::StringLiteral *literal);
  Operand baseAddress(const clang::CastExpr *cast, Operand object);
  Operand load(const Location &location, const clang::Expr *expression);
  void store(const Location &location, Operand stored, clang::QualType type, ir::SiteId site = 0);
  Operand temporary(clang::QualType type, clang::SourceRange range);
  [[nodiscard]] std::optional<ir::Builtin> builtinOf(const clang::Expr *expression) const;
  Operand builtinAxis(ir::Builtin builtin, llvm::StringRef axis);

  // Objects.cpp
  /// Builds the value of an expression, of any type, at an address.
  void initialise(Operand target, const clang::Expr *expression);
  void initialiseField(Operand object, const clang::FieldDecl *field,
                       const clang::Expr *expression);
  void initialiseAggregate(Operand target, clang::QualType type,
                           llvm::ArrayRef<clang::Expr *> values, const clang::Expr *filler,
                           const clang::FieldDecl *unionMember);
  void construct(Operand target, const clang::CXXConstructExpr *construction);
  void constructOne(Operand target, const clang::CXXConstructExpr *construction);
  void destroy(Operand object, clang::QualType type, bool isVirtual = false);
  Operand newExpression(const clang::CXXNewExpr *allocation);
  void deleteExpression(const clang::CXXDeleteExpr *deletion);
  void forEachElement(Operand array, Operand count, clang::QualType element,
                      llvm::function_ref<void(Operand)> visit);
  void copy(Operand to, Operand from, clang::QualType type, ir::SiteId site,
            ir::SiteId sourceSite = 0);
  void zero(Operand target, clang::QualType type);

  // Calls.cpp
  /// `slot` is where a result of class type goes.
  Operand call(const clang::CallExpr *call, Operand slot = ir::noOperand);
  Operand launch(const clang::CUDAKernelCallExpr *launch);
  ir::Argument argument(const clang::Expr *expression);
  ir::Argument objectArgument(Operand object, clang::QualType type, bool isWritable = true);

  UnitLowering &unit;
  Emitter out;
  const clang::FunctionDecl *declaration = nullptr;
  Operand thisPointer = ir::noOperand;
  Operand closure = ir::noOperand;
  llvm::DenseMap<const clang::ValueDecl *, clang::FieldDecl *> captures;
  llvm::DenseSet<const clang::ValueDecl *> addressesTaken;
  llvm::DenseMap<const clang::ValueDecl *, Location> variables;
  /// The variables whose scopes are open.
  std::vector<const clang::VarDecl *> visible;
  /// Expressions that are evaluated once and used again: array lengths, and `a` in `a ?: b`.
  llvm::DenseMap<const clang::Expr *, Operand> evaluated;
  llvm::DenseMap<const void *, Label> labels;
  /// The loop that each label heads, for the labels that a later `goto` leads back to.
  llvm::DenseMap<const clang::LabelDecl *, std::uint32_t> labelLoops;
  llvm::DenseSet<const clang::LabelDecl *> jumpedBackTo;
  std::vector<Cleanup> cleanups;
  std::vector<JumpTarget> breaks;
  std::vector<JumpTarget> continues;
  JumpTarget returns;
  /// The type that the call being lowered is cast to at once, as in `(float *)malloc(n)`.
  clang::QualType castTo;
  /// The latest expression that is a statement of its own.
  const clang::Expr *discarded = nullptr;
};

} // namespace cuvet::frontend
