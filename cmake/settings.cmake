# Compiler settings and helpers that every part of the project shares.
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)

find_program(CUTOCL_CCACHE ccache)
if(CUTOCL_CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  set(CMAKE_CXX_COMPILER_LAUNCHER
      ${CMAKE_COMMAND} -E env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} ${CUTOCL_CCACHE})
endif()

# Designated initialisers leave out the fields that keep their defaults.
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers
                    $<$<BOOL:${CUTOCL_WERROR}>:-Werror>)

# A source takes far less time to compile than the headers it includes, so each folder is compiled
# as one unit. Private names must therefore differ within a folder.
option(CMAKE_UNITY_BUILD "Compile the sources of each folder together" ON)

function(cutocl_unite_by_group)
  get_directory_property(targets BUILDSYSTEM_TARGETS)
  foreach(target ${targets})
    set_property(TARGET ${target} PROPERTY UNITY_BUILD_MODE GROUP)
  endforeach()
endfunction()

# Sets `result` to the C++ sources of the given folders.
function(cutocl_sources result)
  list(TRANSFORM ARGN APPEND "/*.cpp" OUTPUT_VARIABLE patterns)
  file(GLOB sources CONFIGURE_DEPENDS ${patterns})
  foreach(source ${sources})
    cmake_path(GET source PARENT_PATH folder)
    file(RELATIVE_PATH folder ${PROJECT_SOURCE_DIR} ${folder})
    string(MAKE_C_IDENTIFIER ${folder} group)
    set_property(SOURCE ${source} PROPERTY UNITY_GROUP ${group})
  endforeach()
  if(CMAKE_UNITY_BUILD)
    cmake_language(DEFER CALL cutocl_unite_by_group)
  endif()
  set(${result} ${sources} PARENT_SCOPE)
endfunction()

# For each file.cl or file.ptx in the folder, lets the target include that name with .h after it,
# which has its text as file_source.
function(cutocl_embed_opencl target folder)
  file(GLOB kernels CONFIGURE_DEPENDS ${folder}/*.cl ${folder}/*.ptx)
  foreach(path ${kernels})
    get_filename_component(file ${path} NAME_WE)
    get_filename_component(name ${path} NAME)
    file(READ ${path} text)
    file(CONFIGURE OUTPUT ${name}.h @ONLY
         CONTENT "#pragma once\nconstexpr char @file@_source[] = R\"cutocl(@text@)cutocl\";")
  endforeach()
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${kernels})
  target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
endfunction()

# Writes name.cl.h, which has as name_source the software doubles of runtime/device up to their
# exponentials, and MORE of its files. Their functions' names start with PREFIX.
function(cutocl_embed_soft_doubles name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" PREFIX MORE)
  # The macros let the support library's templates compile unfilled.
  set(text "#define TYPE float\n#define convert_TYPE_sat\n#define __SPACE\n")
  foreach(part wide soft/real soft/tables soft/arithmetic soft/conversions soft/exponential
               ${arg_MORE})
    set(path ${PROJECT_SOURCE_DIR}/runtime/device/${part}.cl)
    file(READ ${path} more)
    string(APPEND text "${more}")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
  endforeach()
  string(REPLACE cutocl_ ${arg_PREFIX} text "${text}#undef TYPE\n")
  file(CONFIGURE OUTPUT ${name}.cl.h @ONLY
       CONTENT [[constexpr char @name@_source[] = R"cutocl(@text@)cutocl";]])
endfunction()
