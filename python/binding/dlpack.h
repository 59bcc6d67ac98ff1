// The part of DLPack's C ABI, major version 1, that a consumer needs.

#ifndef PHILOX_PYTHON_BINDING_DLPACK_H_
#define PHILOX_PYTHON_BINDING_DLPACK_H_

#include <cstdint>

namespace philox::python::dlpack {

inline constexpr uint32_t kMajorVersion = 1;

enum DeviceType : int32_t {
  kCpu = 1,
  kCuda = 2,
  kPinned = 3,
  kManaged = 13,
};

enum TypeCode : uint8_t {
  kInt = 0,
  kUint = 1,
  kFloat = 2,
  kBFloat = 4,
  kComplex = 5,
  kBool = 6,
};

// Also the start of what a capsule named "dltensor" holds.
struct Tensor {
  void* data;
  DeviceType device_type;
  int32_t device_id;
  int32_t rank;
  TypeCode code;
  uint8_t bits;
  uint16_t lanes;
  const int64_t* shape;
  const int64_t* strides;  // In elements. Null means row-major.
  uint64_t byte_offset;
};

// What a capsule named "dltensor_versioned" holds.
struct VersionedTensor {
  static constexpr uint64_t kReadOnly = 1;
  static constexpr uint64_t kCopied = 2;

  uint32_t major;
  uint32_t minor;
  void* owner;
  void (*deleter)(VersionedTensor*);
  uint64_t flags;
  Tensor tensor;
};

// What a type's __dlpack_c_exchange_api__ holds. Its functions return 0, or set
// a Python exception.
struct ExchangeApi {
  uint32_t major;
  uint32_t minor;
  const ExchangeApi* older;
  void* allocate;
  void* export_owned;
  void* import_owned;
  int (*borrow)(void* object, Tensor* tensor);
  int (*current_stream)(DeviceType type, int32_t id, void** stream);
};

}  // namespace philox::python::dlpack

#endif  // PHILOX_PYTHON_BINDING_DLPACK_H_
