# A library such as CUB has kernels and launches in its headers, which a host compiler needs
# rewritten. A port holds no copy of those, but scripts that make them from the installed library.

# For each script NAME.cmake, makes the header NAME where this folder's targets will find it.
function(cutocl_patch_headers)
  set(folder "${CMAKE_CURRENT_BINARY_DIR}/cutocl_headers")
  foreach(script IN LISTS ARGN)
    string(REGEX REPLACE "\\.cmake$" "" header "${folder}/${script}")
    file(WRITE "${header}.new" "")
    include("${CMAKE_CURRENT_SOURCE_DIR}/${script}")
    execute_process(COMMAND "${CMAKE_COMMAND}" -E copy_if_different "${header}.new" "${header}")
  endforeach()
  add_compile_options("-iquote${folder}" "-idirafter${CMAKE_CURRENT_SOURCE_DIR}")
endfunction()

# The commands of such a script.

function(cutocl_original number checksum path)
  set(found "")
  if(EXISTS "${path}")
    file(SHA256 "${path}" found)
  endif()
  if(NOT found STREQUAL checksum)
    message(FATAL_ERROR "${path} is missing, or is not the file that this port was translated with. "
      "Install that version of the library, and give its place in ${CMAKE_CURRENT_LIST_FILE}; "
      "or translate the CUDA source again.")
  endif()
  file(READ "${path}" text)
  set(original_${number} "${text}" PARENT_SCOPE)
endfunction()

function(cutocl_keep number offset length)
  string(SUBSTRING "${original_${number}}" ${offset} ${length} text)
  file(APPEND "${header}.new" "${text}")
endfunction()

function(cutocl_add text)
  file(APPEND "${header}.new" "${text}")
endfunction()
