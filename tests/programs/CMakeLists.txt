# Whole CUDA programs, each against real CUDA's output; cases.py says how to add one.
if(NOT CUTOCL_BUILD_TRANSLATOR)
  return()
endif()

file(GLOB cases CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */*.cu */*/main.cu)
foreach(case ${cases})
  string(REGEX REPLACE "^([^/]+/[^/]+)/main\\.cu$" "\\1" case ${case})
  string(REGEX REPLACE "^([^/]+)/([^.]+).*" "programs.\\1.\\2" name ${case})
  cutocl_add_python_test(${name} run_case.py ${case})
endforeach()
