cmake_minimum_required(VERSION 3.24)
project(consumer CXX)

include(FetchContent)
FetchContent_Declare(philox GIT_REPOSITORY "${PHILOX_URL}" GIT_TAG "${PHILOX_COMMIT}"
  # Only so that the compiler cache of the other install checks serves this one.
  SOURCE_DIR "${PHILOX_DIR}" BINARY_DIR "${PHILOX_DIR}/build")
FetchContent_MakeAvailable(philox)

add_executable(main ../main.cc)
target_link_libraries(main PRIVATE philox::cpu philox::state_io)
