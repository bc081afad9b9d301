# What `cutocl check` preloads beside Oclgrind.
add_library(cutocl_sparse_shadow MODULE sparse_shadow.cpp)
target_link_libraries(cutocl_sparse_shadow PRIVATE ${CMAKE_DL_LIBS})
set_target_properties(cutocl_sparse_shadow PROPERTIES
                      LIBRARY_OUTPUT_DIRECTORY ${CUTOCL_BUILT_TOOLKIT}/libexec)
install(TARGETS cutocl_sparse_shadow DESTINATION ${CUTOCL_TOOLKIT}/libexec COMPONENT translator)
