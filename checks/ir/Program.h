// One or more translation units, lowered to instructions that keep source types, names and places.
// A new member belongs in its CUVET_FIELDS, and in Append.cpp if it is an index into a table.
#pragma once

#include "checks/finding/Finding.h"
#include "checks/ir/Instruction.h"
#include "checks/ir/Role.h"

#include <deque>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace cuvet::ir {

/// An expression or declaration in the user's source.
struct Site {
  Place place;
  std::string text;
  CUVET_FIELDS(place, text)
};

struct Type {
  enum class Kind : std::uint8_t { Opaque, Scalar, Pointer, Array, Record };
  struct Field {
    std::int64_t offset = 0;
    Scalar scalar;
    CUVET_FIELDS(offset, scalar)
  };

  struct Part {
    /// Empty for a base.
    std::string name;
    std::int64_t offset = 0;
    TypeId type = 0;
    bool isReference = false;
    CUVET_FIELDS(name, offset, type, isReference)
  };

  Kind kind = Kind::Opaque;
  std::string name;
  std::int64_t size = 0;
  std::int64_t alignment = 1;
  Scalar scalar;
  /// What a pointer points at, an array holds, or a library template was given first.
  TypeId element = 0;
  /// The scalars inside a small record or array, flattened; empty when there are too many.
  std::vector<Field> scalars;
  /// The bases and members of the program's own classes and of the CUDA runtime's, by offset; or
  /// the elements of a pair or tuple.
  std::vector<Part> parts;
  /// For a library class: its name without template arguments, such as "std::vector".
  std::string library;
  /// For a library template: its first integer argument.
  std::int64_t count = 0;
  /// A container whose allocator is not the default one, or a class with its own `operator new`.
  bool hasOwnAllocator = false;
  /// A vector, a string or a queue.
  bool isContainer = false;
  std::vector<FunctionId> constructors;
  FunctionId destructor = 0;
  FunctionId callOperator = 0;
  /// For a polymorphic class: the final overrider of each virtual method, by signature.
  std::map<std::string, FunctionId> overriders;
  CUVET_FIELDS(kind, name, size, alignment, scalar, element, scalars, parts, library, count,
               hasOwnAllocator, isContainer, constructors, destructor, callOperator, overriders)
};

/// A `sizeof` expression. Sizes remember the one that they were computed from.
struct Unit {
  TypeId type = 0;
  SiteId site = 0;
  CUVET_FIELDS(type, site)
};

struct Constant {
  enum class Kind : std::uint8_t { Integer, Real, Function, Type };
  Kind kind = Kind::Integer;
  UnitId unit = 0;
  /// The integer, the bits of the double, the function, or the class of a polymorphic object.
  std::int64_t bits = 0;
  CUVET_FIELDS(kind, unit, bits)
};

struct Variable {
  enum class Storage : std::uint8_t {
    Automatic,
    Static,
    Literal,
    Device,
    Constant,
    Managed,
    Shared,
    DynamicShared,
  };

  std::string name;
  TypeId type = 0;
  SiteId site = 0;
  Storage storage = Storage::Automatic;
  bool isConst = false;
  bool isDefined = true;
  /// Not empty if other translation units can name it.
  std::string linkName;
  /// Takes the variable's address in its result register. Without one, statics start as zeros.
  FunctionId initialiser = 0;
  /// The characters of a string literal.
  std::string characters;
  /// The variable that stands for this one after linking.
  VariableId definition = 0;
  CUVET_FIELDS(name, type, site, storage, isConst, isDefined, linkName, initialiser, characters)
};

struct Parameter {
  std::string name;
  /// With references and casts between pointer types taken off.
  TypeId type = 0;
  /// The value passed is the address of an object of that type.
  bool isIndirect = false;
  /// That object is a copy made for the call.
  bool isCopy = false;
  /// The callee may write through it.
  bool isWritable = false;
  CUVET_FIELDS(name, type, isIndirect, isCopy, isWritable)
};

struct Argument : Parameter {
  Operand value = noOperand;
  SiteId site = 0;
  /// For a number that is converted without a cast: its value and type before that.
  Operand given = noOperand;
  TypeId givenType = 0;
  // NOLINTNEXTLINE(bugprone-derived-method-shadowing-base-method): it lists those of the base too
  CUVET_FIELDS(name, type, isIndirect, isCopy, isWritable, value, site, given, givenType)
};

struct Call {
  enum class Kind : std::uint8_t { Direct, Indirect, Virtual, Launch };

  Kind kind = Kind::Direct;
  FunctionId function = 0;
  /// The function pointer of an indirect call, or the kernel of a launch.
  Operand callee = noOperand;
  /// `this` comes first. A launch starts with its grid, block, shared bytes and stream.
  std::vector<Argument> arguments;
  /// Where a result of class type is built.
  Operand slot = noOperand;
  /// The result's type, or what it is at once cast to.
  TypeId type = 0;
  bool returnsReference = false;
  /// The call is a statement of its own, with no cast to `void`.
  bool isDiscarded = false;
  CUVET_FIELDS(kind, function, callee, arguments, slot, type, returnsReference, isDiscarded)
};

struct Loop {
  std::uint32_t head = 0;
  /// The first instruction after the loop.
  std::uint32_t exit = 0;
  CUVET_FIELDS(head, exit)
};

/// What a function does, itself or through its callees.
enum Trait : std::uint16_t { // NOLINT(performance-enum-size): the last bit is shifted further
  CallsCuda = 1U << 0U,
  Launches = 1U << 1U,
  FetchesStatus = 1U << 2U,
  /// One bit for each axis of threadIdx, then one for each of blockIdx.
  ReadsThreadX = 1U << 3U,
  ReadsBlockX = 1U << 6U,
  ReadsInput = 1U << 9U,
  /// It may learn where its thread is other than from the built-in variables.
  AsksItsPlace = 1U << 10U,
};

struct Function {
  /// Qualified, without template arguments. Constructors end in "(new)", destructors in "(delete)".
  std::string name;
  /// Name and parameter types: equal for the declarations of an external function in all units.
  std::string linkName;
  /// What the overriders of a virtual method have in common.
  std::string signature;
  SiteId site = 0;
  /// The first code in it that did not parse, or that uses a name whose declaration is missing.
  SiteId flaw = 0;
  /// The translation unit that declares it; the subject is in unit 0.
  unsigned unit = 0;
  TypeId owner = 0;
  std::vector<Parameter> parameters;
  /// For a library template: its first argument, if that is an integer, or else a type.
  std::optional<std::int64_t> templateNumber;
  TypeId templateType = 0;
  /// For a kernel: the first of its `__launch_bounds__`, or 0.
  std::int64_t mostThreads = 0;
  /// Its `__cluster_dims__`, as far as they are given.
  std::vector<std::int64_t> cluster;
  /// The members of `cudaDeviceProp` that it names.
  std::vector<std::pair<std::string, SiteId>> properties;
  bool isLibrary = false;
  bool isKernel = false;
  bool isDeviceOnly = false;
  /// It is declared `__host__ __device__`.
  bool isForBothSides = false;
  bool isExternal = false;
  bool isDeclaredInHeader = false;
  bool isLambda = false;
  bool neverReturns = false;
  /// It has the `constructor` attribute.
  bool runsBeforeMain = false;
  /// It stands for the rest of a host function, which a mistake at its site kept from being parsed.
  bool isUnparsedRest = false;

  std::vector<Instruction> code;
  std::vector<Call> calls;
  /// Entry 0 is unused.
  std::vector<Loop> loops{1};
  Operand registers = firstParameter;
  CUVET_FIELDS(name, linkName, signature, site, flaw, owner, parameters, templateNumber,
               templateType, mostThreads, cluster, properties, isLibrary, isKernel, isDeviceOnly,
               isForBothSides, isExternal, isDeclaredInHeader, isLambda, neverReturns,
               runsBeforeMain, isUnparsedRest, code, calls, loops, registers)

  // Set by link().
  FunctionId definition = 0;
  /// Only a function without a body has one.
  std::optional<Role> role;
  std::uint16_t traits = 0;
  bool hasCallers = false;
  /// The places that call it or take its address.
  unsigned uses = 0;
  bool isAddressTaken = false;
  /// Why the project may have callers of it that are not linked in; empty if it has none.
  std::string doubt;

  [[nodiscard]] bool hasBody() const { return !code.empty(); }
  [[nodiscard]] bool isMain() const { return name == "main" && hasBody(); }
};

/// Deques, because entries refer to each other while the tables grow.
struct Program {
  std::deque<Site> sites{1};
  std::deque<Type> types{1};
  std::deque<Variable> variables{1};
  std::deque<Function> functions{1};
  std::vector<Unit> units{1};
  std::vector<Constant> constants;
  /// The file being checked: unit 0's source, or a header of it.
  std::string subject;
  /// The file that each translation unit was made from.
  std::vector<std::string> sources;
  /// Unit 0 is built so that stream 0 is each host thread's own, and takes no turns with others.
  bool hasPerThreadStream = false;
  /// Where unit 0 names something of CUB's or Thrust's, as in "cub::Max".
  std::vector<std::pair<std::string, SiteId>> mentions;
  Roles roles;
  /// The compute capability of the GPU that the user named or has, as in 86; or 0. What a file is
  /// compiled for says nothing of the GPU that runs it.
  unsigned gpu = 0;
  // One unit as the front end gives it, before linking.
  CUVET_FIELDS(sites, types, variables, functions, units, constants, sources, hasPerThreadStream,
               mentions)

  /// A member of a record or of one of its bases.
  [[nodiscard]] std::optional<Type::Part> findPart(TypeId record, std::string_view name) const {
    for (const Type::Part &part : types[record].parts) {
      if (part.name == name)
        return part;
      if (auto inherited = part.name.empty() ? findPart(part.type, name) : std::nullopt)
        return Type::Part{inherited->name, part.offset + inherited->offset, inherited->type};
    }
    return std::nullopt;
  }

  [[nodiscard]] bool hasMain() const { return std::ranges::any_of(functions, &Function::isMain); }
  /// The subject's own unit has it.
  [[nodiscard]] bool hasOwnMain() const {
    return std::ranges::any_of(functions,
                               [](const Function &f) { return f.isMain() && f.unit == 0; });
  }
  [[nodiscard]] bool isInSubject(const Function &function) const {
    return sites[function.site].place.path == subject;
  }

  [[nodiscard]] const Function &definitionOf(FunctionId id) const {
    return functions[functions[id].definition];
  }
};

} // namespace cuvet::ir
