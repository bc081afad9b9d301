# lib/cutocl, a folder laid out as a CUDA toolkit is, in the build tree and in the installation.
# Its links are relative, so that either tree can be moved.
set(CUTOCL_TOOLKIT lib/cutocl)
set(CUTOCL_BUILT_TOOLKIT ${PROJECT_BINARY_DIR}/${CUTOCL_TOOLKIT})
set(CMAKE_INSTALL_RPATH "$ORIGIN/../lib")
set(CMAKE_BUILD_RPATH_USE_ORIGIN ON)

# Makes `path`, in the toolkit, a file that holds `text`.
function(cutocl_add_file path text)
  file(REMOVE ${CUTOCL_BUILT_TOOLKIT}/${path})  # a link would be written through
  file(CONFIGURE OUTPUT ${CUTOCL_BUILT_TOOLKIT}/${path} CONTENT "${text}\n")
  get_filename_component(folder ${path} DIRECTORY)
  install(FILES ${CUTOCL_BUILT_TOOLKIT}/${path} DESTINATION ${CUTOCL_TOOLKIT}/${folder}
          COMPONENT runtime)
endfunction()

# Makes `path`, in the toolkit, a link to `destination`.
function(cutocl_add_link path destination component)
  get_filename_component(folder ${path} DIRECTORY)
  file(MAKE_DIRECTORY ${CUTOCL_BUILT_TOOLKIT}/${folder})
  file(CREATE_LINK ${destination} ${CUTOCL_BUILT_TOOLKIT}/${path} SYMBOLIC)
  install(FILES ${CUTOCL_BUILT_TOOLKIT}/${path} DESTINATION ${CUTOCL_TOOLKIT}/${folder}
          COMPONENT ${component})
endfunction()

# Installs the shared library `target`, and lets builds link it under each of CUDA's names that
# follow, such as cublas for -lcublas, -lcublas_static and CUDA::cublas. Programs load it by its own
# name, libTARGET.so.N, so that it can never stand in for NVIDIA's library of the CUDA name.
function(cutocl_add_to_toolkit target)
  set_property(GLOBAL APPEND PROPERTY CUTOCL_LIBRARIES ${target})
  get_target_property(name ${target} OUTPUT_NAME)
  if(NOT name)
    set(name ${target})
  endif()
  set(soname lib${name}.so.${PROJECT_VERSION_MAJOR})
  set_property(TARGET ${target} PROPERTY SOVERSION ${PROJECT_VERSION_MAJOR})
  # The linker goes by a file's contents. A second, static copy of the runtime in one process
  # would not know the first one's allocations.
  list(TRANSFORM ARGN REPLACE .+ "lib64/lib\\0.so;lib64/lib\\0_static.a" OUTPUT_VARIABLE aliases)
  if(SKBUILD)  # a wheel holds no links, so linker scripts take their place
    foreach(alias ${aliases})
      cutocl_add_file(${alias} "INPUT(../../${soname})")
    endforeach()
    file(CONFIGURE OUTPUT lib${name}.so CONTENT "INPUT(${soname})\n")
    install(FILES ${CMAKE_CURRENT_BINARY_DIR}/lib${name}.so DESTINATION lib COMPONENT runtime)
    install(TARGETS ${target} LIBRARY DESTINATION lib COMPONENT runtime NAMELINK_SKIP)
  else()
    set_property(TARGET ${target} PROPERTY VERSION ${PROJECT_VERSION})
    cutocl_add_link(lib64/${soname} ../../${soname} runtime)
    foreach(alias ${aliases})
      cutocl_add_link(${alias} ${soname} runtime)
    endforeach()
    install(TARGETS ${target} DESTINATION lib COMPONENT runtime)
  endif()
endfunction()

# Linker scripts. Translated code is C++, but old Makefiles link it with the C compiler.
# libcuda.so stays out of lib64, which users put on LD_LIBRARY_PATH, so that a program that opens
# the library of that name still gets NVIDIA's.
set(soname libcutocl.so.${PROJECT_VERSION_MAJOR})
foreach(file libcudart.so libcudart_static.a stubs/libcuda.so)
  set(runtime ${soname})
  if(SKBUILD)
    string(REGEX REPLACE "[^/]+" ".." up ${file})
    set(runtime ${up}/../${soname})
  endif()
  cutocl_add_file(lib64/${file} "INPUT(${runtime} AS_NEEDED(-l:libstdc++.so.6))")
endforeach()
if(NOT SKBUILD)
  cutocl_add_link(lib64/stubs/${soname} ../${soname} runtime)
endif()
# CMake's CUDA support links this empty archive.
cutocl_add_file(lib64/libcudadevrt.a "!<arch>")
cutocl_add_file(nvvm/libdevice/README "CMake recognises a CUDA toolkit by this folder.")

file(REAL_PATH ${PROJECT_SOURCE_DIR}/runtime/include headers)
file(REAL_PATH ${CUTOCL_BUILT_TOOLKIT} toolkit)
file(RELATIVE_PATH headers ${toolkit} ${headers})
file(CREATE_LINK ${headers} ${CUTOCL_BUILT_TOOLKIT}/include SYMBOLIC)
install(DIRECTORY runtime/include DESTINATION ${CUTOCL_TOOLKIT} COMPONENT runtime)

include(${CMAKE_CURRENT_LIST_DIR}/absent_libraries.cmake)
