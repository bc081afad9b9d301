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

# Makes `path`, in the toolkit, a copy of `script`.
function(cutocl_add_script path script)
  file(REMOVE ${CUTOCL_BUILT_TOOLKIT}/${path})  # a link would be written through
  configure_file(${script} ${CUTOCL_BUILT_TOOLKIT}/${path} COPYONLY)
  get_filename_component(folder ${path} DIRECTORY)
  install(PROGRAMS ${CUTOCL_BUILT_TOOLKIT}/${path} DESTINATION ${CUTOCL_TOOLKIT}/${folder}
          COMPONENT translator)
endfunction()

if(SKBUILD)  # a wheel holds no links
  cutocl_add_script(bin/nvcc nvcc/nvcc.sh)
else()
  cutocl_add_link(bin/nvcc ../../../bin/cutocl-nvcc translator)
endif()
cutocl_add_script(bin/__nvcc_device_query nvcc/device_query.sh)
foreach(tool ld cc1 cc1plus)
  cutocl_add_script(libexec/${tool} nvcc/host_tool.sh)
endforeach()

get_property(CUTOCL_ABSENT_PACKAGES GLOBAL PROPERTY CUTOCL_ABSENT_PACKAGES)
configure_file(cutocl/environment.cmake.in ${CUTOCL_BUILT_TOOLKIT}/environment.cmake @ONLY)
configure_file(cutocl/environment.mk ${CUTOCL_BUILT_TOOLKIT}/environment.mk COPYONLY)
install(FILES ${CUTOCL_BUILT_TOOLKIT}/environment.cmake ${CUTOCL_BUILT_TOOLKIT}/environment.mk
        DESTINATION ${CUTOCL_TOOLKIT} COMPONENT translator)
