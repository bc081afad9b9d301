# cuBLAS over CLBlast.
find_library(CUTOCL_CLBLAST clblast)
find_path(CUTOCL_CLBLAST_HEADERS clblast.h)
if(NOT CUTOCL_CLBLAST OR NOT CUTOCL_CLBLAST_HEADERS)
  message(STATUS "Leaving out cuBLAS, which needs CLBlast (Debian: libclblast-dev)")
  return()
endif()

cutocl_add_opencl_library(cublas ${CUTOCL_CLBLAST})
cutocl_add_to_toolkit(cutocl_cublas cublas cublasLt)
target_include_directories(cutocl_cublas SYSTEM PRIVATE ${CUTOCL_CLBLAST_HEADERS})

# For devices without doubles. The macros let the support library's templates compile unfilled.
set(soft_text "#define TYPE float\n#define convert_TYPE_sat\n#define __SPACE\n")
foreach(name wide soft/real soft/tables soft/arithmetic soft/conversions soft/exponential)
  set(path ${PROJECT_SOURCE_DIR}/runtime/device/${name}.cl)
  file(READ ${path} text)
  string(APPEND soft_text "${text}")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
endforeach()
file(CONFIGURE OUTPUT soft_doubles.cl.h @ONLY
     CONTENT [[constexpr char soft_doubles_source[] = R"cutocl(@soft_text@)cutocl";]])
