# The philox command.

find_package(CLI11 CONFIG REQUIRED)

# `philox selftest` carries the digests that it checks.
file(READ conformance/digests.txt digests)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS conformance/digests.txt)
file(CONFIGURE OUTPUT digests_text.cc @ONLY CONTENT [[
namespace philox::conformance {
extern const char kDigestsText[] = R"text(@digests@)text";
}
]])

philox_glob(sources cli/*.cc conformance/*.cc text/*.cc EXCLUDE update_digests)
add_executable(philox_command ${sources} "${PROJECT_BINARY_DIR}/digests_text.cc")
set_target_properties(philox_command PROPERTIES OUTPUT_NAME philox)
target_include_directories(philox_command PRIVATE "${PROJECT_SOURCE_DIR}")
target_link_libraries(philox_command PRIVATE philox::run philox::state_io CLI11::CLI11)
philox_use_xxhash(philox_command)

# Highway may be outside the loader's path, as in a conda environment.
set_target_properties(philox_command PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
