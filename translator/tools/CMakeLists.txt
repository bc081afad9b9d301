# The two programs, and the library that they share.
cutocl_sources(shared_sources support nvcc)
list(FILTER shared_sources EXCLUDE REGEX "/main\\.cpp$")
add_library(cutocl_tools STATIC ${shared_sources})
target_link_libraries(cutocl_tools PUBLIC cutocl_clang)
target_compile_definitions(cutocl_tools PUBLIC CUTOCL_VERSION="${PROJECT_VERSION}")

cutocl_sources(command_sources cutocl check)
add_executable(cutocl ${command_sources})
add_executable(cutocl-nvcc nvcc/main.cpp)

foreach(program cutocl cutocl-nvcc)
  target_link_libraries(${program} PRIVATE cutocl_tools)
  add_dependencies(${program} cutocl_runtime cutocl-devices)
endforeach()

add_subdirectory(shadow)
add_dependencies(cutocl cutocl_sparse_shadow)

install(TARGETS cutocl cutocl-nvcc DESTINATION bin COMPONENT translator)
cutocl_add_link(bin/nvcc ../../../bin/cutocl-nvcc translator)

configure_file(nvcc/device_query.sh ${CUTOCL_BUILT_TOOLKIT}/bin/__nvcc_device_query COPYONLY)
install(PROGRAMS ${CUTOCL_BUILT_TOOLKIT}/bin/__nvcc_device_query DESTINATION ${CUTOCL_TOOLKIT}/bin
        COMPONENT translator)

get_property(CUTOCL_ABSENT_PACKAGES GLOBAL PROPERTY CUTOCL_ABSENT_PACKAGES)
configure_file(cutocl/environment.cmake.in ${CUTOCL_BUILT_TOOLKIT}/environment.cmake @ONLY)
configure_file(cutocl/environment.mk ${CUTOCL_BUILT_TOOLKIT}/environment.mk COPYONLY)
install(FILES ${CUTOCL_BUILT_TOOLKIT}/environment.cmake ${CUTOCL_BUILT_TOOLKIT}/environment.mk
        DESTINATION ${CUTOCL_TOOLKIT} COMPONENT translator)

configure_file(nvcc/host_tool.sh ${CUTOCL_BUILT_TOOLKIT}/libexec/ld COPYONLY)
install(PROGRAMS ${CUTOCL_BUILT_TOOLKIT}/libexec/ld DESTINATION ${CUTOCL_TOOLKIT}/libexec
        COMPONENT translator)
cutocl_add_link(libexec/cc1 ld translator)
cutocl_add_link(libexec/cc1plus ld translator)
