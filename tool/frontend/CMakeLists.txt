file(GLOB sources CONFIGURE_DEPENDS *.cpp flags/*.cpp lower/*.cpp repair/*.cpp text/*.cpp)
add_library(cuvet_frontend STATIC ${sources})
cuvet_precompile(cuvet_frontend
  <clang/AST/ASTContext.h> <clang/AST/Attr.h> <clang/AST/DeclTemplate.h> <clang/AST/ExprCXX.h>
  <clang/AST/StmtCXX.h> <clang/Frontend/CompilerInstance.h> <clang/Lex/Preprocessor.h>)
target_link_libraries(cuvet_frontend PUBLIC cuvet_project)
cuvet_link_archives(cuvet_frontend
  clangTooling clangToolingInclusionsStdlib
  clangFrontend clangDriver clangOptions clangParse clangSerialization clangSema clangAPINotes
  clangAnalysis clangAnalysisLifetimeSafety clangASTMatchers clangEdit clangAST clangLex clangBasic
  clangSupport
  LLVMWindowsDriver LLVMOption LLVMFrontendDriver LLVMFrontendHLSL LLVMFrontendOpenMP
  LLVMFrontendOffloading LLVMFrontendDirective LLVMFrontendAtomic LLVMProfileData LLVMObject LLVMMC
  LLVMMCParser LLVMBitReader LLVMBitstreamReader LLVMIRReader LLVMAsmParser LLVMTextAPI LLVMCore
  LLVMRemarks LLVMBinaryFormat LLVMTargetParser LLVMPlugins LLVMSupport LLVMDemangle)

# The program finds its headers in ../share/cuvet, in the build tree and when installed.
set(resources ${PROJECT_BINARY_DIR}/share/cuvet)
file(GLOB_RECURSE headers CONFIGURE_DEPENDS headers/*)
add_custom_command(OUTPUT ${resources}/stamp DEPENDS ${headers}
  COMMAND ${CMAKE_COMMAND} -E rm -rf ${resources}
  COMMAND ${CMAKE_COMMAND} -E copy_directory ${CMAKE_CURRENT_SOURCE_DIR}/headers ${resources}
  COMMAND ${CMAKE_COMMAND} -E copy_directory
          ${LLVM_LIBRARY_DIR}/clang/${LLVM_VERSION_MAJOR}/include ${resources}/clang/include
  COMMAND ${CMAKE_COMMAND} -E cat ${headers} | sha1sum > ${resources}/stamp)
add_custom_target(cuvet_headers DEPENDS ${resources}/stamp)
install(DIRECTORY ${resources} DESTINATION ${install_root}/share)
