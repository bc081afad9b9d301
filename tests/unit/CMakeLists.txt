# The translator's unit tests. Each folder becomes the program unit_FOLDER; support/ serves all.
if(NOT CUTOCL_BUILD_TRANSLATOR)
  return()
endif()

cutocl_sources(support_sources support)
add_library(unit_support INTERFACE)
target_include_directories(unit_support INTERFACE .)
target_link_libraries(unit_support INTERFACE cutocl_core cutocl_clang
                                             GTest::gtest_main)
target_compile_definitions(unit_support INTERFACE CUTOCL_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

file(GLOB folders CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *)
list(REMOVE_ITEM folders CMakeLists.txt support)
foreach(folder ${folders})
  cutocl_sources(sources ${folder})
  if(sources)
    add_executable(unit_${folder} ${sources} ${support_sources})
    target_link_libraries(unit_${folder} PRIVATE unit_support)
    # These compile for longer than they run.
    target_compile_options(unit_${folder} PRIVATE -O0)
    add_test(NAME unit.${folder} COMMAND unit_${folder})
  endif()
endforeach()
