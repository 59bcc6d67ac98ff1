cmake_minimum_required(VERSION 3.24)
project(consumer CXX)

find_package(philox 1.0 REQUIRED COMPONENTS cpu state_io)

add_executable(header_only ../header_only.cc)
target_link_libraries(header_only PRIVATE philox::core)

add_executable(main ../main.cc)
target_link_libraries(main PRIVATE philox::cpu philox::state_io)
if(TARGET philox::cuda)
  target_link_libraries(main PRIVATE philox::cuda)
  target_compile_definitions(main PRIVATE WITH_CUDA)
endif()
