// What nvcc declares, and clang's own CUDA headers lack.

template <typename T>
__attribute__((device)) T __ldca(const T* address);
