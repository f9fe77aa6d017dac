# The device's headers are the checker's own, overlaid with those in include/. So what the device lacks is still
# declared, and the linker names it.
set(builtin ${PROJECT_SOURCE_DIR}/tool/frontend/headers/builtin)
set(headers ${folder}/cpu/include)
file(GLOB_RECURSE own CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/include include/*)
file(GLOB_RECURSE taken CONFIGURE_DEPENDS RELATIVE ${builtin} ${builtin}/*)
file(GLOB_RECURSE stale RELATIVE ${headers} ${headers}/*)
list(REMOVE_ITEM taken ${own})
# A toolkit's own copies of these may lie in the compiler's path.
set(lacking cublasXt.h cuda_fp4.h cuda_fp6.h cuda_occupancy.h cudaProfiler.h cufftw.h
    cudnn.h cufftXt.h cusolverDn.h cusolverSp.h cusparse.h cusparse_v2.h nccl.h npp.h nvjpeg.h nvml.h nvrtc.h)
list(REMOVE_ITEM stale ${own} ${taken} ${lacking})
foreach(name IN LISTS lacking)
  file(CONFIGURE OUTPUT ${headers}/${name} CONTENT "#error the CPU device lacks ${name}\n")
endforeach()
foreach(name IN LISTS stale)
  file(REMOVE ${headers}/${name})
endforeach()
foreach(name IN LISTS own)
  configure_file(include/${name} ${headers}/${name} COPYONLY)
endforeach()
foreach(name IN LISTS taken)
  configure_file(${builtin}/${name} ${headers}/${name} COPYONLY)
endforeach()
configure_file(nvcc ${folder}/cpu/bin/nvcc COPYONLY)

# Like the shim, it lives in other people's programs and carries its own C++ library.
file(GLOB sources CONFIGURE_DEPENDS api/*.cpp checks/*.cpp hooks/*.cpp libraries/*.cpp memory/*.cpp threads/*.cpp)
add_library(cuvet-cpu SHARED ${sources})
target_include_directories(cuvet-cpu SYSTEM PRIVATE ${headers})
target_compile_options(cuvet-cpu PRIVATE -ftls-model=initial-exec -fno-semantic-interposition -mno-red-zone)
target_link_libraries(cuvet-cpu PRIVATE cuvet_host)
target_link_options(cuvet-cpu PRIVATE -static-libstdc++ -static-libgcc -Wl,-z,defs,-Bsymbolic,--undefined-version
                    -Wl,--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
cuvet_precompile(cuvet-cpu <algorithm> <deque> <functional> <iomanip> <map> <mutex> <set> <sstream> <unordered_map>)

install(TARGETS cuvet-cpu DESTINATION ${install_root}/lib/cuvet)
install(DIRECTORY ${folder}/cpu DESTINATION ${install_root}/lib/cuvet USE_SOURCE_PERMISSIONS)
