# The libraries against their definitions, worked out on the host. The sources use nothing of
# cutocl's own, so they also run against NVIDIA's libraries.
foreach(name cublas cufft cusparse cusolver)
  if(NOT TARGET cutocl_${name})
    continue()
  endif()
  file(GLOB sources CONFIGURE_DEPENDS ${name}_*.cpp)
  add_executable(cutocl_${name}_tests ${sources})
  target_link_libraries(cutocl_${name}_tests PRIVATE cutocl_${name} GTest::gtest_main)
  target_compile_options(cutocl_${name}_tests PRIVATE -O0)
  # A CPU driver takes minutes to build the kernels of all types and sizes. Run the programs by
  # hand for those.
  foreach(memory buffers svm)
    add_test(NAME libraries.${name}.${memory}
             COMMAND cutocl_${name}_tests --gtest_filter=-Slow*:*/Slow*:Tiles.*)
    set_tests_properties(libraries.${name}.${memory} PROPERTIES ENVIRONMENT CUTOCL_MEMORY=${memory}
                         RESOURCE_LOCK ${name}_kernels TIMEOUT 900)
  endforeach()
endforeach()

if(TARGET cutocl_cublas_tests)
  add_test(NAME libraries.cublas.tiles COMMAND cutocl_cublas_tests --gtest_filter=Tiles.*:Light.Adds*)
  set_tests_properties(libraries.cublas.tiles PROPERTIES ENVIRONMENT CUTOCL_PRODUCTS=tiles)
  set(filter Vectors/SlowDouble.Change* Products/SlowDoubleComplex.OfAMatrix* Solvers/SlowDouble.Leave*)
  list(JOIN filter : filter)
  cutocl_add_python_test(libraries.cublas.software_doubles ${PROJECT_SOURCE_DIR}/scripts/on-device
                         no-doubles $<TARGET_FILE:cutocl_cublas_tests> --gtest_filter=${filter})
endif()

cutocl_add_python_test(libraries.cusparse.software_doubles ${PROJECT_SOURCE_DIR}/scripts/on-device
                       no-doubles $<TARGET_FILE:cutocl_cusparse_tests>
                       --gtest_filter=Sparse/1.*Vectors)
