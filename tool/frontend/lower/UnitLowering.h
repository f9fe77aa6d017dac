// Enters the types, variables and functions of one parsed file into a program's tables.
#pragma once

#include "checks/ir/Program.h"
#include "tool/frontend/Syntax.h"
#include "tool/frontend/lower/ParseTrail.h"
#include "tool/frontend/lower/Placeholders.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/DeclCXX.h>
#include <clang/AST/DeclTemplate.h>
#include <clang/AST/ExprCXX.h>
#include <clang/Basic/SourceManager.h>

namespace cuvet::frontend {

class UnitLowering {
public:
  UnitLowering(clang::ASTContext &context, ir::Program &program, ParseTrail trail,
               Placeholders placeholders);

  /// Lowers all that the user's files define. Returns the CUDA code that could not be lowered.
  std::vector<Note> lowerAll();

  ir::SiteId siteOf(clang::SourceRange range);
  ir::SiteId siteOf(const clang::Stmt *statement) { return siteOf(statement->getSourceRange()); }
  ir::FunctionId functionOf(const clang::FunctionDecl *function);
  /// A library function that stands for a keyword, so that the engine can model it by name.
  ir::FunctionId keywordFunction(const std::string &keyword);
  ir::VariableId variableOf(const clang::VarDecl *variable);
  /// A constant of unknown value, for a number that a template was given so that it would compile.
  ir::VariableId variableOf(const clang::SubstNonTypeTemplateParmExpr *parameter);
  ir::VariableId addVariable(ir::Variable variable);
  ir::Operand constant(ir::Constant constant);
  ir::Operand integer(std::int64_t value) { return constant({.bits = value}); }
  /// The constant that an expression folds to, if it does.
  std::optional<ir::Operand> fold(const clang::Expr *expression);
  /// The `sizeof` that a constant expression was computed from.
  ir::UnitId unitOf(const clang::Expr *expression);
  /// Records a gap if there is a launch in code that is left out.
  void noteUnlowered(const clang::Stmt *statement, const std::string &reason);
  /// Records a gap if what unknown code is given is a kernel.
  void noteHandedToUnknown(const clang::Expr *argument);
  [[nodiscard]] static bool isAutomatic(const clang::VarDecl *variable);
  [[nodiscard]] bool isLibrary(const clang::Decl *declaration) const;

  // Types.cpp
  ir::TypeId typeOf(clang::QualType type);
  /// 0 if the type has no constant size.
  [[nodiscard]] std::int64_t sizeOf(clang::QualType type) const;
  [[nodiscard]] ir::Scalar scalarOf(clang::QualType type) const;
  [[nodiscard]] std::optional<std::int64_t> offsetOf(const clang::FieldDecl *field) const;
  /// Where the adjacent bit-fields start that this is one of; nothing if it is no bit-field.
  [[nodiscard]] std::optional<std::int64_t> offsetOfBitFields(const clang::FieldDecl *field) const;
  [[nodiscard]] std::optional<std::int64_t> offsetOf(const clang::CXXRecordDecl *base,
                                                     const clang::CXXRecordDecl *derived) const;
  /// The fields that an initialiser list gives values to.
  static std::vector<const clang::FieldDecl *> fieldsOf(const clang::RecordDecl *record);
  /// How a value of this type, or a reference to one, is passed.
  ir::Parameter parameterOf(clang::QualType type);
  /// Without template arguments, and without inline or anonymous namespaces.
  static std::string nameOf(const clang::NamedDecl *declaration);

  clang::ASTContext &context;
  ir::Program &program;
  const ParseTrail trail;
  Placeholders placeholders;
  /// The functions that have been lowered, or the templates that they came from.
  llvm::DenseSet<const clang::FunctionDecl *> lowered;
  /// Where functions are cut short for a mistake.
  std::vector<Place> givenUp;

private:
  void visit(const clang::Decl *declaration);

  void describeRecord(ir::Type &type, const clang::CXXRecordDecl *record);
  void describeLibraryRecord(ir::Type &type, const clang::CXXRecordDecl *record);
  void addTupleElements(ir::Type &type, llvm::ArrayRef<clang::TemplateArgument> elements);
  void addOverriders(ir::Type &type, const clang::CXXRecordDecl *record);
  bool flatten(clang::QualType type, std::int64_t offset,
               std::vector<ir::Type::Field> &fields) const;
  void addParts(ir::Type &type, const clang::CXXRecordDecl *record);

  llvm::DenseMap<const clang::Type *, ir::TypeId> types;
  llvm::DenseMap<const clang::Decl *, std::uint32_t> declarations;
  llvm::DenseMap<std::pair<clang::SourceLocation, clang::SourceLocation>, ir::SiteId> sites;
  llvm::DenseMap<const clang::Expr *, ir::UnitId> units;
  std::map<std::tuple<ir::Constant::Kind, ir::UnitId, std::int64_t>, ir::Operand> constants;
  /// Functions, and the initialisers of variables, that have an entry but no code yet.
  std::deque<std::pair<const clang::DeclaratorDecl *, ir::FunctionId>> waiting;
  std::vector<Note> gaps;
};

} // namespace cuvet::frontend
