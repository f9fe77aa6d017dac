find_package(GTest REQUIRED)
find_package(Python3 REQUIRED COMPONENTS Interpreter)
find_program(LIT lit HINTS ${LLVM_TOOLS_BINARY_DIR} REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS unit/*.cpp)
if(CUVET_NVCC)
  foreach(number 75 86 90 120)
    add_custom_command(OUTPUT ${number}.cubin DEPENDS unit/Inputs/code.cu
      COMMAND ${CUVET_NVCC} -cubin -lineinfo -arch=sm_${number} -o ${number}.cubin
              ${CMAKE_CURRENT_SOURCE_DIR}/unit/Inputs/code.cu)
    list(APPEND sources ${number}.cubin)
  endforeach()
endif()
add_executable(unit-tests ${sources} ${PROJECT_SOURCE_DIR}/runtime/shim/Cubin.cpp)
set_source_files_properties(unit/CubinTest.cpp PROPERTIES
  COMPILE_DEFINITIONS CUVET_CUBINS="${CMAKE_CURRENT_BINARY_DIR}")
set_property(SOURCE unit/WaitsTest.cpp PROPERTY COMPILE_DEFINITIONS
  CUVET_OWN_HEADERS="${PROJECT_SOURCE_DIR}/tool/frontend/headers/builtin"
  CUVET_TOOLKIT_HEADERS="${CUVET_CUDA_INCLUDE}")
target_link_libraries(unit-tests PRIVATE cuvet_tool GTest::gtest_main)
set_target_properties(unit-tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
# One test looks up its own variables.
set_source_files_properties(unit/HostCodeTest.cpp PROPERTIES COMPILE_OPTIONS "-g;-O0")
add_test(NAME unit COMMAND unit-tests)

add_executable(replay replay/Replay.cpp)
target_link_libraries(replay PRIVATE cuvet_tool)
# It finds cuvet's headers from its own place, one folder below the build's.
set_target_properties(replay PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test-tools)

# Without libFuzzer it is only compiled.
add_library(fuzz-readers OBJECT fuzz/Readers.cpp)
if(CUVET_SANITIZE)
  add_executable(fuzz $<TARGET_OBJECTS:fuzz-readers>)
  target_link_libraries(fuzz PRIVATE cuvet_tool -fsanitize=fuzzer)
  set_target_properties(fuzz PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test-tools)
  foreach(target cuvet_tool cuvet_project cuvet_frontend fuzz-readers)
    target_compile_options(${target} PRIVATE -fsanitize=fuzzer-no-link)
  endforeach()
endif()

configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)
set(lit ${LIT} -sv --show-unsupported ${CMAKE_CURRENT_BINARY_DIR})
add_test(NAME lit COMMAND ${lit} --filter-out "packages/(wheel|hook)")
add_test(NAME packages COMMAND ${lit} --filter packages/wheel)
add_test(NAME packages-from-source CONFIGURATIONS Full COMMAND ${lit} --filter packages/hook)
add_test(NAME packages-portable CONFIGURATIONS Full COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/portable)
set_tests_properties(packages-from-source packages-portable PROPERTIES TIMEOUT 3600)

foreach(corpus corpus engine-corpus sizes-corpus libraries-corpus)
  set(score ${Python3_EXECUTABLE} ${CMAKE_CURRENT_SOURCE_DIR}/support/score.py
            --cuvet $<TARGET_FILE:cuvet> ${CMAKE_CURRENT_SOURCE_DIR}/${corpus})
  add_test(NAME ${corpus} COMMAND ${score})
  add_test(NAME ${corpus}-without-toolkit COMMAND ${score} --cuda-path none)
  set_tests_properties(lit ${corpus} ${corpus}-without-toolkit PROPERTIES
    ENVIRONMENT XDG_CACHE_HOME=${CMAKE_CURRENT_BINARY_DIR}/cache)
endforeach()
