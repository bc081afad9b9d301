# The samples that have a checked-in translation: its text, and the program's output.
if(NOT CUTOCL_BUILD_TRANSLATOR)
  return()
endif()

file(GLOB samples CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/samples/*/*.cl)
list(TRANSFORM samples REPLACE "\\.cl$" ".cu")
foreach(sample ${samples})
  get_filename_component(name ${sample} NAME_WE)
  cutocl_add_python_test(golden.${name} check_golden.py ${sample})
  cutocl_add_python_test(samples.${name} ../programs/run_case.py ${sample})
endforeach()
cutocl_add_python_test(golden.workarounds check_workarounds.py)

add_custom_target(update-goldens
  COMMAND ${CMAKE_COMMAND} -E env ${CUTOCL_TEST_ENVIRONMENT} ${Python3_EXECUTABLE} -B
          ${CMAKE_CURRENT_SOURCE_DIR}/check_golden.py --update ${samples}
  DEPENDS cutocl
  VERBATIM)
