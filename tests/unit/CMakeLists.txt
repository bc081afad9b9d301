# The translator's unit tests, in folders like its own. Each top folder becomes the program
# unit_FOLDER; support/ serves all.
if(NOT CUTOCL_BUILD_TRANSLATOR)
  return()
endif()

cutocl_sources(support_sources support)
add_library(unit_support STATIC ${support_sources})
target_include_directories(unit_support PUBLIC .)
target_link_libraries(unit_support PUBLIC cutocl_core cutocl_clang GTest::gtest_main)
target_compile_definitions(unit_support PUBLIC
  CUTOCL_SOURCE_DIR="${PROJECT_SOURCE_DIR}" CUTOCL_CXX_COMPILER="${CMAKE_CXX_COMPILER}")
# The tests compile for longer than they run. This must follow the options that they inherit.
add_library(unit_unoptimised INTERFACE)
target_compile_options(unit_unoptimised INTERFACE -O0)
target_link_libraries(unit_support PUBLIC unit_unoptimised)

file(GLOB folders CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *)
list(REMOVE_ITEM folders CMakeLists.txt support)
foreach(folder ${folders})
  cutocl_sources(sources ${folder} ${folder}/*)
  if(sources)
    add_executable(unit_${folder} ${sources})
    target_link_libraries(unit_${folder} PRIVATE unit_support)
    add_test(NAME unit.${folder} COMMAND unit_${folder})
  endif()
endforeach()
