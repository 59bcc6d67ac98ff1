# What `cmake --install` gives find_package(philox).

include(CMakePackageConfigHelpers)

set(package_dir "${CMAKE_INSTALL_LIBDIR}/cmake/philox")

philox_install_headers("${CMAKE_INSTALL_INCLUDEDIR}")
install(TARGETS ${philox_libraries} EXPORT philox-targets)
install(EXPORT philox-targets NAMESPACE philox:: DESTINATION "${package_dir}")
if(PHILOX_COMMAND)
  install(TARGETS philox_command)
endif()

configure_file(cmake/philox-config.cmake.in philox-config.cmake @ONLY)
write_basic_package_version_file(philox-config-version.cmake COMPATIBILITY SameMajorVersion)
install(
  FILES "${PROJECT_BINARY_DIR}/philox-config.cmake" "${PROJECT_BINARY_DIR}/philox-config-version.cmake"
  DESTINATION "${package_dir}")
