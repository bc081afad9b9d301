# What find_package, pkg-config, man and dpkg need.
include(CMakePackageConfigHelpers)

set(package lib/cmake/cutocl)
configure_file(cmake/cutocl-config.cmake ${package}/cutocl-config.cmake COPYONLY)
foreach(script embed forms patch)
  configure_file(cmake/cutocl-${script}.cmake ${package}/cutocl-${script}.cmake COPYONLY)
endforeach()
foreach(part pocl signature)  # for the second script
  configure_file(runtime/device/${part}.cl ${package}/${part}.cl COPYONLY)
endforeach()
write_basic_package_version_file(${package}/cutocl-config-version.cmake
                                 COMPATIBILITY SameMajorVersion)
configure_file(cmake/cutocl.pc.in lib/pkgconfig/cutocl.pc @ONLY)
install(DIRECTORY ${PROJECT_BINARY_DIR}/lib/cmake ${PROJECT_BINARY_DIR}/lib/pkgconfig
        DESTINATION lib COMPONENT runtime)

if(CUTOCL_BUILD_TRANSLATOR)
  install(DIRECTORY docs/ DESTINATION share/doc/cutocl COMPONENT translator PATTERN man EXCLUDE)
  install(FILES CHANGELOG.md DESTINATION share/doc/cutocl COMPONENT translator)
  install(DIRECTORY docs/man/ DESTINATION share/man/man1 COMPONENT translator)
  # Translation reads Clang's built-in headers, and cutocl-nvcc calls the host compiler.
  set(CPACK_DEBIAN_PACKAGE_DEPENDS "libclang-common-19-dev, g++")
  set(CPACK_DEBIAN_PACKAGE_SUGGESTS "cmake, oclgrind")
  set(CPACK_DEBIAN_PACKAGE_CONFLICTS cutocl-runtime)
  set(CPACK_DEBIAN_PACKAGE_REPLACES cutocl-runtime)
  set(CPACK_DEBIAN_PACKAGE_PROVIDES cutocl-runtime)
else()
  set(CPACK_PACKAGE_NAME cutocl-runtime)
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The cutocl developers" CACHE STRING "The Debian package's maintainer")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "cutocl turns CUDA source into readable OpenCL C and plain C++, which run on\nany OpenCL 1.2 device with a thin runtime and no CUDA toolkit.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "pocl-opencl-icd | opencl-icd")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_STRIP_FILES ON)
include(CPack)
