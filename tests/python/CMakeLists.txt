# The Python package and PyCUDA, in a virtual environment that the first test fills from PyPI.
if(NOT CUTOCL_BUILD_TRANSLATOR)
  return()
endif()

set(environment ${PROJECT_BINARY_DIR}/python-environment)
cutocl_add_python_test(python.environment make_environment.py ${environment})
set_tests_properties(python.environment PROPERTIES FIXTURES_SETUP python)

file(GLOB files CONFIGURE_DEPENDS test_*.py)
foreach(file ${files})
  get_filename_component(module ${file} NAME_WE)
  string(REPLACE test_ python. name ${module})
  add_test(NAME ${name} COMMAND ${environment}/bin/python -m pytest -p no:cacheprovider ${file})
  set_tests_properties(${name} PROPERTIES FIXTURES_REQUIRED python TIMEOUT 600
    ENVIRONMENT "${CUTOCL_TEST_ENVIRONMENT}"
    ENVIRONMENT_MODIFICATION PYTHONPATH=path_list_append:${PROJECT_SOURCE_DIR}/runtime/python)
endforeach()
