#include "python/binding/array.h"

#define NPY_NO_DEPRECATED_API NPY_2_0_API_VERSION
#define NPY_TARGET_VERSION NPY_2_0_API_VERSION
#include <numpy/ndarrayobject.h>

#include <cstddef>

#include "python/binding/dlpack.h"

namespace philox::python {
namespace {

// Looked up once, and never released: statics outlive the interpreter. The GIL
// guards `cache`; a static's own guard could deadlock with it.
nb::handle Import(nb::handle& cache, const char* module, const char* name) {
  if (!cache.is_valid()) {
    cache = nb::object(nb::module_::import_(module).attr(name)).release();
  }
  return cache;
}

bool IsNdarray(nb::handle object) {
  static nb::handle type;
  return PyObject_TypeCheck(object.ptr(),
                            reinterpret_cast<PyTypeObject*>(
                                Import(type, "numpy", "ndarray").ptr())) != 0;
}

DType DTypeOf(dlpack::TypeCode code, size_t bits) {
  const auto integer = [bits](DType narrowest) {
    for (int i = 0; i < 4; ++i) {
      if (bits == size_t{8} << i) return DType{static_cast<int>(narrowest) + i};
    }
    return DType::kOther;
  };
  const auto either = [bits](size_t size, DType type, DType otherwise) {
    return bits == size ? type : otherwise;
  };
  switch (code) {
    case dlpack::kInt:
      return integer(DType::kInt8);
    case dlpack::kUint:
      return integer(DType::kUint8);
    case dlpack::kFloat:
      return either(16, DType::kFloat16,
                    either(32, DType::kFloat32,
                           either(64, DType::kFloat64, DType::kOther)));
    case dlpack::kBFloat:
      return either(16, DType::kBFloat16, DType::kOther);
    case dlpack::kComplex:
      return either(64, DType::kComplex64,
                    either(128, DType::kComplex128, DType::kOther));
    case dlpack::kBool:
      return either(8, DType::kBool, DType::kOther);
  }
  return DType::kOther;
}

DType DTypeOf(PyArrayObject* array) {
  if (PyArray_ISBYTESWAPPED(array)) return DType::kOther;
  PyArray_Descr* const type = PyArray_DESCR(array);
  const size_t bits = 8 * PyArray_ITEMSIZE(array);
  switch (type->kind) {
    case 'i':
      return DTypeOf(dlpack::kInt, bits);
    case 'u':
      return DTypeOf(dlpack::kUint, bits);
    case 'f':
      return DTypeOf(dlpack::kFloat, bits);
    case 'c':
      return DTypeOf(dlpack::kComplex, bits);
    case 'b':
      return DTypeOf(dlpack::kBool, bits);
    default:  // The ml_dtypes package adds bfloat16.
      return nb::str(nb::handle(reinterpret_cast<PyObject*>(type)))
                     .equal(nb::str("bfloat16"))
                 ? DTypeOf(dlpack::kBFloat, bits)
                 : DType::kOther;
  }
}

template <typename Int>
void SetLayout(const char* name, int rank, const Int* shape, const Int* strides,
               AnyView& view) {
  if (rank > kMaxRank) {
    Refuse(name, " may have ", kMaxRank, " dimensions, not ", rank);
  }
  view.shape = Shape::FromArray(shape, rank);
  if (strides != nullptr) view.strides = Strides::FromArray(strides, rank);
}

// NumPy's DLPack tensors take longer to make than a small fill, and cannot be
// bfloat16. Returns whether the array may be written.
bool ReadNdarray(const char* name, Array& array) {
  auto* const source = reinterpret_cast<PyArrayObject*>(array.owner.ptr());
  array.dtype = DTypeOf(source);
  if (array.dtype == DType::kOther) return false;
  AnyView& view = array.view;
  view.data = PyArray_DATA(source);
  const bool row_major = PyArray_IS_C_CONTIGUOUS(source);
  SetLayout(name, PyArray_NDIM(source), PyArray_DIMS(source),
            row_major ? nullptr : PyArray_STRIDES(source), view);
  const npy_intp size = PyArray_ITEMSIZE(source);
  for (int d = 0; d < view.strides.rank(); ++d) {
    if (view.strides[d] % size != 0 && view.shape[d] > 1) {
      Refuse(name, " has a stride of ", view.strides[d],
             " bytes, which is not a whole number of elements");
    }
    view.strides[d] /= size;
  }
  return PyArray_ISWRITEABLE(source);
}

void ReadTensor(const char* name, const dlpack::Tensor& tensor, Array& array) {
  if (tensor.device_type == dlpack::kCuda ||
      tensor.device_type == dlpack::kManaged) {
    array.device = tensor.device_id;
  } else if (tensor.device_type != dlpack::kCpu &&
             tensor.device_type != dlpack::kPinned) {
    Refuse(name, " must be on the CPU or a CUDA device, but has DLPack device ",
           "type ", tensor.device_type);
  }
  if (tensor.lanes == 1) array.dtype = DTypeOf(tensor.code, tensor.bits);
  array.view.data = static_cast<char*>(tensor.data) + tensor.byte_offset;
  SetLayout(name, tensor.rank, tensor.shape, tensor.strides, array.view);
}

template <typename T>
const T& Open(nb::handle capsule, const char* kind) {
  const void* const contents = PyCapsule_GetPointer(capsule.ptr(), kind);
  if (contents == nullptr) throw nb::python_error();
  return *static_cast<const T*>(contents);
}

void CheckVersion(const char* name, uint32_t major) {
  if (major != dlpack::kMajorVersion) {
    RefuseType(name, " speaks version ", major, " of DLPack, not version ",
               dlpack::kMajorVersion);
  }
}

// Returns whether the tensor may be written. The capsule is left unconsumed, so
// it frees the tensor itself.
bool ReadCapsule(const char* name, Array& array) {
  if (PyCapsule_IsValid(array.owner.ptr(), "dltensor") != 0) {
    ReadTensor(name, Open<dlpack::Tensor>(array.owner, "dltensor"), array);
    return false;  // It cannot say that it is read-only, so it may be.
  }
  using dlpack::VersionedTensor;
  const auto& held = Open<VersionedTensor>(array.owner, "dltensor_versioned");
  CheckVersion(name, held.major);
  ReadTensor(name, held.tensor, array);
  return (held.flags &
          (VersionedTensor::kReadOnly | VersionedTensor::kCopied)) == 0;
}

void ReadThroughApi(const char* name, Array& array) {
  const auto& api = Open<dlpack::ExchangeApi>(
      array.owner.type().attr("__dlpack_c_exchange_api__"),
      "dlpack_exchange_api");
  CheckVersion(name, api.major);
  dlpack::Tensor tensor;
  if (api.borrow(array.owner.ptr(), &tensor) != 0) {
    nb::python_error cause;
    nb::raise_from(cause, PyExc_TypeError,
                   "%s is not a plain tensor in CPU or CUDA memory", name);
  }
  ReadTensor(name, tensor, array);
  if (array.device == kHost) return;
  void* stream = nullptr;
  if (api.current_stream(dlpack::kCuda, array.device, &stream) != 0) {
    throw nb::python_error();
  }
  array.stream = reinterpret_cast<uintptr_t>(stream);
}

// Returns whether the array may be written.
bool Read(const char* name, nb::handle object, Access access, uintptr_t stream,
          Array& array) {
  if (IsNdarray(object)) {
    array.owner = nb::borrow(object);
    return ReadNdarray(name, array);
  }
  // See Framework.lend.
  static nb::handle lend;
  const auto loan =
      nb::cast<nb::tuple>(Import(lend, "philox._frameworks", "lend")(
          name, object,
          access == Access::kInspect ? -1 : static_cast<intptr_t>(stream)));
  array.owner = loan[0];
  if (!loan[1].is_none()) array.stream = nb::cast<uintptr_t>(loan[1]);
  if (access == Access::kWrite && !loan[2].is_none()) array.written = loan[2];
  bool writable = nb::cast<bool>(loan[3]);
  if (PyCapsule_CheckExact(array.owner.ptr())) {
    writable &= ReadCapsule(name, array);
  } else if (IsNdarray(array.owner)) {
    writable &= ReadNdarray(name, array);
  } else {
    ReadThroughApi(name, array);
  }
  if (array.stream == 0) array.stream = kDefaultStream;
  return writable;
}

}  // namespace

Array::Array(const char* name, nb::handle object, Access access,
             uintptr_t ready_on) {
  const bool writable = Read(name, object, access, ready_on, *this);
  if (dtype == DType::kOther) {
    RefuseType(name, " must hold numbers of a supported type, but is ",
               Repr(nb::getattr(object, "dtype", object)));
  }
  if (access == Access::kWrite && !writable) {
    Refuse(name, " is read-only, and would have to be written");
  }
}

std::string DeviceName(int device) {
  return device == kHost ? "cpu" : "cuda:" + std::to_string(device);
}

nb::object Convert(const char* name, nb::handle value, DType dtype) {
  static nb::handle convert;
  return Import(convert, "philox._frameworks", "convert")(name, value,
                                                          NameOf(dtype).data());
}

}  // namespace philox::python
