# The element types that cuBLAS, cuSPARSE and cuSOLVER share.
add_library(cutocl_library_numbers STATIC numbers.cpp)
cutocl_embed_opencl(cutocl_library_numbers .)
target_link_libraries(cutocl_library_numbers PUBLIC cutocl_library_support)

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
