# Builds and installs the library. Tests, examples and benchmarks are Bazel's.

cmake_minimum_required(VERSION 3.24)
project(philox VERSION 1.0.0 LANGUAGES CXX)

include(CheckLanguage)
include(GNUInstallDirs)
include(cmake/library.cmake)

if(NOT DEFINED PHILOX_CUDA)
  check_language(CUDA)
  string(COMPARE NOTEQUAL "${CMAKE_CUDA_COMPILER}" NOTFOUND has_nvcc)
endif()
option(PHILOX_CUDA "Build philox::cuda" ${has_nvcc})
option(PHILOX_COMMAND "Build the philox command" ${PROJECT_IS_TOP_LEVEL})
message(STATUS "philox: PHILOX_CUDA is ${PHILOX_CUDA}")

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_EXTENSIONS OFF)

find_package(Threads REQUIRED)
find_package(hwy CONFIG REQUIRED)
find_path(PHILOX_XXHASH_INCLUDE_DIR xxhash.h REQUIRED)

add_library(philox_core INTERFACE)
philox_export(core)
philox_stage_headers("${PROJECT_BINARY_DIR}/include")
target_compile_features(philox_core INTERFACE cxx_std_17)
target_include_directories(philox_core INTERFACE
  "$<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/include>"
  "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>")

philox_library(kernels kernels/*.cc kernels/plan/*.cc kernels/registry/*.cc kernels/ops/*/schema.cc
  EXCLUDE family)
philox_add_families(philox_kernels kernels/registry/family.cc)
target_link_libraries(philox_kernels PUBLIC philox::core Threads::Threads)

philox_library(cpu kernels/cpu/*.cc kernels/cpu/internal/*.cc kernels/ops/*/cpu.cc EXCLUDE family)
philox_add_families(philox_cpu kernels/cpu/internal/family.cc)
target_compile_options(philox_cpu PRIVATE -ffp-contract=off -fstack-clash-protection -Wno-psabi)
target_link_libraries(philox_cpu PUBLIC philox::kernels PRIVATE hwy::hwy ${CMAKE_DL_LIBS})

philox_library(state_io state_io/*.cc)
philox_use_xxhash(philox_state_io)
target_link_libraries(philox_state_io PUBLIC philox::core)

if(PHILOX_CUDA)
  include(cmake/cuda.cmake)
  add_library(philox_run INTERFACE)
  philox_export(run)
  target_link_libraries(philox_run INTERFACE philox::cpu philox::cuda)
else()
  philox_library(run kernels/cuda/no_cuda.cc)
  target_link_libraries(philox_run PUBLIC philox::cpu)
endif()

if(PHILOX_COMMAND)
  include(cmake/command.cmake)
endif()
if(SKBUILD_PROJECT_NAME STREQUAL "philox")
  include(cmake/wheel.cmake)
else()
  include(cmake/install.cmake)
endif()
