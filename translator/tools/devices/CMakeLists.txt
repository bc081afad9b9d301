# Built even without the translator, for machines that only run ports.
add_executable(cutocl-devices main.cpp)
target_link_libraries(cutocl-devices PRIVATE cutocl_runtime)
install(TARGETS cutocl-devices DESTINATION bin COMPONENT runtime)
