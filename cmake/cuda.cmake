# philox::cuda. CUDAARCHS or CMAKE_CUDA_ARCHITECTURES chooses the cards.

if(NOT DEFINED CMAKE_CUDA_ARCHITECTURES AND NOT DEFINED ENV{CUDAARCHS})
  file(STRINGS bazel/cuda_toolkit.bzl default REGEX "^_DEFAULT_ARCHITECTURES = ")
  string(REGEX MATCHALL "[0-9]+[-a-z]*" CMAKE_CUDA_ARCHITECTURES "${default}")
endif()
enable_language(CUDA)
find_package(CUDAToolkit REQUIRED)

philox_library(cuda kernels/cuda/*.cc kernels/cuda/*.cu kernels/cuda/internal/*.cc
  kernels/cuda/internal/*.cu kernels/ops/*/cuda.cu EXCLUDE family no_cuda)
philox_add_families(philox_cuda kernels/cuda/internal/family.cu)
target_link_libraries(philox_cuda PUBLIC philox::kernels CUDA::cudart_static PRIVATE ${CMAKE_DL_LIBS})

# Not a compile feature, which would make consumers enable the CUDA language.
set_target_properties(philox_cuda PROPERTIES CUDA_STANDARD 17 CUDA_RUNTIME_LIBRARY None)
