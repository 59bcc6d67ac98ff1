# philox::cuda. CUDAARCHS or CMAKE_CUDA_ARCHITECTURES chooses the cards.

if(NOT DEFINED CMAKE_CUDA_ARCHITECTURES AND NOT DEFINED ENV{CUDAARCHS})
  file(STRINGS bazel/cuda_toolkit.bzl default REGEX "^_DEFAULT_ARCHITECTURES = ")
  string(REGEX MATCHALL "[0-9]+[-a-z]*" CMAKE_CUDA_ARCHITECTURES "${default}")
endif()
enable_language(CUDA)
find_package(CUDAToolkit REQUIRED)

philox_library(cuda kernels/cuda/*.cc kernels/cuda/*.cu EXCLUDE catalog_part)
target_link_libraries(philox_cuda PUBLIC philox::kernels CUDA::cudart_static)

# As many as kCatalogParts.
foreach(part RANGE 7)
  set(source "${PROJECT_BINARY_DIR}/catalog_part_${part}.cu")
  file(CONFIGURE OUTPUT "${source}" CONTENT [[
#define PHILOX_CATALOG_PART @part@
#include "philox/kernels/cuda/catalog_part.cu"
]])
  target_sources(philox_cuda PRIVATE "${source}")
endforeach()

# Not a compile feature, which would make consumers enable the CUDA language.
set_target_properties(philox_cuda PROPERTIES CUDA_STANDARD 17 CUDA_RUNTIME_LIBRARY None)
