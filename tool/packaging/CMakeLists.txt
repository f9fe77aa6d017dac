# An installed tree gets the notices of the other people's work in it.
set(notices ${toolchain_python} ${CMAKE_CURRENT_SOURCE_DIR}/notices.py --build ${PROJECT_BINARY_DIR}
    --toolchain ${toolchain} --output ${CMAKE_CURRENT_BINARY_DIR}/THIRD-PARTY-NOTICES.txt)
if(CUVET_Z3)
  # Z3's wheel lacks its licence.
  cuvet_unpack(z3-solver 5.5.0.0 z3_solver-5.5.0.0 9dcffbd8f18f12307611d484d37eb562dacb2c7bb2df3fedbc93e9c61ed1c915
               core/LICENSE.txt)
  list(APPEND notices --z3 ${CMAKE_CURRENT_BINARY_DIR}/z3_solver-5.5.0.0/core/LICENSE.txt)
endif()
if(TARGET cuvet-shim)
  list(APPEND notices --nvidia ${CUVET_SANITIZER_INCLUDE}/sanitizer_patching.h ${CUVET_CUDA_INCLUDE}/cuda_runtime_api.h)
endif()
install(CODE "set(notices [[${notices}]])\nexecute_process(COMMAND \${notices} COMMAND_ERROR_IS_FATAL ANY)")
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/THIRD-PARTY-NOTICES.txt DESTINATION ${install_root}/share/doc/cuvet)
