# The philox command.

find_package(CLI11 CONFIG REQUIRED)

# `philox selftest` carries the digests that it checks.
file(READ cli/digests.txt digests)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS cli/digests.txt)
file(CONFIGURE OUTPUT digests_text.cc @ONLY CONTENT [[
namespace philox::cli {
extern const char kDigestsText[] = R"text(@digests@)text";
}
]])

philox_glob(sources cli/*.cc EXCLUDE cuda_device no_cuda_device update_digests)
add_executable(philox_command ${sources} "${PROJECT_BINARY_DIR}/digests_text.cc")
set_target_properties(philox_command PROPERTIES OUTPUT_NAME philox)
target_include_directories(philox_command PRIVATE "${PROJECT_SOURCE_DIR}")
target_link_libraries(philox_command PRIVATE philox::cpu philox::state_io CLI11::CLI11)
philox_use_xxhash(philox_command)

if(PHILOX_CUDA)
  target_sources(philox_command PRIVATE cli/cuda_device.cc)
  target_link_libraries(philox_command PRIVATE philox::cuda)
else()
  target_sources(philox_command PRIVATE cli/no_cuda_device.cc)
endif()

# Highway may be outside the loader's path, as in a conda environment.
set_target_properties(philox_command PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
