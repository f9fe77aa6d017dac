# These need nothing of NVIDIA's, and are tested without a GPU.
file(GLOB sources CONFIGURE_DEPENDS journal/*.cpp track/*.cpp)
add_library(cuvet_trackers STATIC ${sources})
target_link_libraries(cuvet_trackers PUBLIC cuvet_finding)
set_target_properties(cuvet_trackers cuvet_finding PROPERTIES POSITION_INDEPENDENT_CODE ON)
cuvet_precompile(cuvet_trackers <algorithm> <iomanip> <map> <memory> <set> <sstream>)
cuvet_sanitize(cuvet_trackers cuvet_finding)
# The shim goes into other people's programs, which have no sanitizer.
if(CUVET_SANITIZE)
  return()
endif()

# The program finds these in ../lib/cuvet, in the build tree and when installed.
set(folder ${PROJECT_BINARY_DIR}/lib/cuvet)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${folder})
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${folder})

# What the shim and the CPU device both need of the process that they are in.
file(GLOB sources CONFIGURE_DEPENDS host/*.cpp)
add_library(cuvet_host STATIC ${sources})
target_link_libraries(cuvet_host PUBLIC cuvet_trackers)
set_target_properties(cuvet_host PROPERTIES POSITION_INDEPENDENT_CODE ON)
add_subdirectory(cpu)

# tool/build installs what the machine lacks into build/nvidia, and pip into a folder on the prefix path.
set(fetched ${PROJECT_SOURCE_DIR}/build/nvidia ${CMAKE_PREFIX_PATH})
list(TRANSFORM fetched APPEND /nvidia/cu13)
find_program(CUVET_NVCC nvcc HINTS ${fetched} PATHS ENV CUDA_PATH /usr/local/cuda PATH_SUFFIXES bin)
if(CUVET_NVCC)
  file(REAL_PATH ${CUVET_NVCC} toolkit)
  cmake_path(SET toolkit NORMALIZE ${toolkit}/../..)
  find_path(CUVET_CUDA_INCLUDE cuda_runtime_api.h HINTS ${toolkit}/include)
  find_path(CUVET_SANITIZER_INCLUDE sanitizer_patching.h
            HINTS ${fetched} ${toolkit}/compute-sanitizer ${toolkit} PATH_SUFFIXES include)
endif()
if(NOT CUVET_CUDA_INCLUDE OR NOT CUVET_SANITIZER_INCLUDE)
  if(SKBUILD)
    message(FATAL_ERROR "a wheel must hold the runtime shim, which needs nvcc and the Sanitizer API's headers")
  endif()
  message(WARNING "nvcc or the Sanitizer API's headers are missing, so the runtime shim is not "
                  "built: cuvet will check sources and run them on the CPU, but not on a GPU")
  return()
endif()

include_directories(SYSTEM ${CUVET_SANITIZER_INCLUDE} ${CUVET_CUDA_INCLUDE})

# The shim lives in other people's programs, so it carries its own C++ library and exports one name.
file(GLOB sources CONFIGURE_DEPENDS shim/*.cpp shim/*/*.cpp)
add_library(cuvet-shim MODULE ${sources})
target_link_libraries(cuvet-shim PRIVATE cuvet_host)
target_link_options(cuvet-shim PRIVATE -static-libstdc++ -static-libgcc -Wl,-z,defs,-z,nodelete
                    -Wl,--version-script=${CMAKE_CURRENT_SOURCE_DIR}/shim/exports.map)
cuvet_precompile(cuvet-shim <algorithm> <filesystem> <future> <iomanip> <map> <set>)

add_library(cuvet-heap MODULE heap/Heap.cpp)
target_compile_options(cuvet-heap PRIVATE -fno-builtin)
add_executable(cuvet-probe probe/Probe.cpp)
foreach(target cuvet-heap cuvet-probe)
  target_link_options(${target} PRIVATE -nostdlib++ -Wl,--as-needed)
endforeach()

file(GLOB device CONFIGURE_DEPENDS device/*)
add_custom_command(OUTPUT ${folder}/patches.fatbin DEPENDS ${device}
  COMMAND ${CUVET_NVCC} --fatbin --compile-as-tools-patch -arch=all -std=c++20
          $<$<BOOL:${CUVET_WERROR}>:-Werror=all-warnings> -I${PROJECT_SOURCE_DIR}
          -I${CUVET_SANITIZER_INCLUDE} ${CMAKE_CURRENT_SOURCE_DIR}/device/Patches.cu
          -o ${folder}/patches.fatbin
  COMMAND_EXPAND_LISTS)
# As PTX for the oldest GPU, which the user's toolkit then compiles with the program's own.
file(GLOB clone CONFIGURE_DEPENDS clone/*.*)
add_custom_command(OUTPUT ${folder}/clones.ptx DEPENDS ${clone} ${device}
  COMMAND ${CUVET_NVCC} --ptx -rdc=true -arch=compute_75 -std=c++20
          $<$<BOOL:${CUVET_WERROR}>:-Werror=all-warnings> -I${PROJECT_SOURCE_DIR}
          ${CMAKE_CURRENT_SOURCE_DIR}/clone/Library.cu -o ${folder}/clones.ptx
  COMMAND_EXPAND_LISTS)
add_custom_target(cuvet_device_code ALL DEPENDS ${folder}/patches.fatbin ${folder}/clones.ptx)
configure_file(pools/sitecustomize.py ${folder}/pools/sitecustomize.py COPYONLY)
configure_file(clone/bin/cicc ${folder}/cicc/cicc COPYONLY)
configure_file(clone/bin/nvcc ${folder}/gpu/bin/nvcc COPYONLY)

install(TARGETS cuvet-shim cuvet-heap cuvet-probe DESTINATION ${install_root}/lib/cuvet)
install(FILES ${folder}/patches.fatbin ${folder}/clones.ptx DESTINATION ${install_root}/lib/cuvet)
install(FILES pools/sitecustomize.py DESTINATION ${install_root}/lib/cuvet/pools)
install(PROGRAMS clone/bin/cicc DESTINATION ${install_root}/lib/cuvet/cicc)
install(PROGRAMS clone/bin/nvcc DESTINATION ${install_root}/lib/cuvet/gpu/bin)
