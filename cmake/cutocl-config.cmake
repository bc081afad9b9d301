# find_package(cutocl) gives:
#
#   cutocl::runtime         the runtime and the CUDA headers
#   cutocl::NAME            each CUDA library that this installation has, such as cutocl::cublas
#   cutocl_add_kernels()    puts a port's kernels into a target
#   cutocl_embed()          does so for a port of version 1 or 2, whose .cl file holds its forms
#   cutocl_patch_headers()  makes the headers in which a port launches a library's kernels
#   cutocl_TOOLKIT          the folder that is laid out as a CUDA toolkit is

get_filename_component(cutocl_TOOLKIT "${CMAKE_CURRENT_LIST_DIR}" REALPATH)
get_filename_component(cutocl_TOOLKIT "${cutocl_TOOLKIT}/../../cutocl" ABSOLUTE)

function(_cutocl_import target library)
  get_filename_component(library "${library}" REALPATH)
  add_library(${target} SHARED IMPORTED)
  set_target_properties(${target} PROPERTIES
    IMPORTED_LOCATION "${library}"
    INTERFACE_INCLUDE_DIRECTORIES "${cutocl_TOOLKIT}/include;${cutocl_TOOLKIT}/absent"
    INTERFACE_LINK_LIBRARIES "${ARGN}")
endfunction()

function(_cutocl_import_all)
  _cutocl_import(cutocl::runtime "${cutocl_TOOLKIT}/../libcutocl.so")
  file(GLOB libraries "${cutocl_TOOLKIT}/lib64/lib*.so")
  list(FILTER libraries EXCLUDE REGEX "/libcudart\\.so$")
  foreach(library IN LISTS libraries)
    get_filename_component(name "${library}" NAME_WE)
    string(SUBSTRING ${name} 3 -1 name)
    _cutocl_import(cutocl::${name} "${library}" cutocl::runtime)
  endforeach()
endfunction()

if(NOT TARGET cutocl::runtime)
  _cutocl_import_all()
endif()
set_property(GLOBAL PROPERTY CUTOCL_PACKAGE_FOLDER "${CMAKE_CURRENT_LIST_DIR}")
include("${CMAKE_CURRENT_LIST_DIR}/cutocl-patch.cmake")

# Gives `target` the module `name` with the kernels of the .cl file `kernels`, in all their forms.
# Those are derived anew whenever that file, or one that it includes, changes.
function(cutocl_add_kernels target name kernels)
  get_filename_component(kernels "${kernels}" ABSOLUTE)
  get_property(package GLOBAL PROPERTY CUTOCL_PACKAGE_FOLDER)
  set(output "${CMAKE_CURRENT_BINARY_DIR}/cutocl_embedded/${target}/${name}.cpp")
  add_custom_command(OUTPUT "${output}"
    COMMAND "${CMAKE_COMMAND}" "-Dname=${name}" "-Dkernels=${kernels}" "-Doutput=${output}"
            -P "${package}/cutocl-forms.cmake"
    DEPENDS "${kernels}"
    DEPFILE "${output}.d"
    COMMENT "Preparing the kernels of ${name}"
    VERBATIM)
  target_sources(${target} PRIVATE "${output}")
endfunction()

# Defines the texts cutocl_source_NAME and cutocl_description_NAME in `target`, from the files
# `kernels` and `description`, anew whenever one of those changes.
function(cutocl_embed target name kernels description)
  get_filename_component(kernels "${kernels}" ABSOLUTE)
  get_filename_component(description "${description}" ABSOLUTE)
  get_property(package GLOBAL PROPERTY CUTOCL_PACKAGE_FOLDER)
  set(output "${CMAKE_CURRENT_BINARY_DIR}/cutocl_embedded/${target}/${name}.cpp")
  add_custom_command(OUTPUT "${output}"
    COMMAND "${CMAKE_COMMAND}" "-Dname=${name}" "-Dsource=${kernels}"
            "-Ddescription=${description}" "-Doutput=${output}"
            -P "${package}/cutocl-embed.cmake"
    DEPENDS "${kernels}" "${description}"
    COMMENT "Embedding the kernels of ${name}"
    VERBATIM)
  target_sources(${target} PRIVATE "${output}")
endfunction()
