# What a wheel carries, so that it asks only for a host compiler and an OpenCL driver.
set(carried ${CUTOCL_TOOLKIT}/carried)

install(DIRECTORY ${CUTOCL_CLANG_RESOURCES}/include/ DESTINATION ${carried}/clang/include
        COMPONENT translator)

# Unlike a run path, the older kind also serves the libraries that the carried ones need.
get_property(libraries GLOBAL PROPERTY CUTOCL_LIBRARIES)
set(programs cutocl cutocl-nvcc cutocl-devices)
set_property(TARGET ${libraries} ${programs} PROPERTY INSTALL_RPATH
             $ORIGIN/../lib $ORIGIN/../${carried})
set_property(TARGET ${libraries} ${programs} APPEND PROPERTY LINK_OPTIONS LINKER:--disable-new-dtags)

foreach(kind libraries programs)
  list(TRANSFORM ${kind} REPLACE .+ "[==[$<TARGET_FILE:\\0>]==]")
  list(JOIN ${kind} " " ${kind})
endforeach()
install(CODE "
  set(carried ${carried})
  set(libraries ${libraries})
  set(programs ${programs})
  include([==[${CMAKE_CURRENT_LIST_DIR}/carry_libraries.cmake]==])" COMPONENT runtime)
install(FILES /usr/share/doc/libclang-19-dev/copyright DESTINATION ${carried}/licences RENAME clang
        OPTIONAL COMPONENT translator)
