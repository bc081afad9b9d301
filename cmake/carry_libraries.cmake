# Runs as a wheel is installed: copies what `libraries` and `programs` load into the folder
# `carried`. The host compiler brings the C and C++ libraries, and a driver the OpenCL loader.
file(GET_RUNTIME_DEPENDENCIES LIBRARIES ${libraries} EXECUTABLES ${programs}
     RESOLVED_DEPENDENCIES_VAR needed
     PRE_EXCLUDE_REGEXES "^lib(cutocl|OpenCL)" "^lib(c|m|dl|rt|pthread|stdc\\+\\+|gcc_s)\\.so" "^ld-")

set(folder "${CMAKE_INSTALL_PREFIX}/${carried}")
file(MAKE_DIRECTORY "${folder}/licences")
foreach(library IN LISTS needed)
  get_filename_component(name "${library}" NAME)
  get_filename_component(real "${library}" REALPATH)
  file(COPY_FILE "${real}" "${folder}/${name}")

  get_filename_component(real_name "${real}" NAME)
  execute_process(COMMAND dpkg-query --search "*/${real_name}" OUTPUT_VARIABLE owner ERROR_QUIET)
  if(owner MATCHES "^([^:]+):")
    file(COPY_FILE /usr/share/doc/${CMAKE_MATCH_1}/copyright "${folder}/licences/${CMAKE_MATCH_1}")
  else()
    message(WARNING "The wheel carries ${name} without its licence, which dpkg does not know.")
  endif()
endforeach()
