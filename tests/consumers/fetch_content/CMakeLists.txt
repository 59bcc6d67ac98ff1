cmake_minimum_required(VERSION 3.24)
project(consumer CXX)

include(FetchContent)
FetchContent_Declare(philox GIT_REPOSITORY "${PHILOX_URL}" GIT_TAG "${PHILOX_COMMIT}")
FetchContent_MakeAvailable(philox)

add_executable(main ../main.cc)
target_link_libraries(main PRIVATE philox::cpu philox::state_io)
