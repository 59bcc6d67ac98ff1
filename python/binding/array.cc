#include "python/binding/array.h"

#define NPY_NO_DEPRECATED_API NPY_2_0_API_VERSION
#define NPY_TARGET_VERSION NPY_2_0_API_VERSION
#include <nanobind/stl/string_view.h>
#include <numpy/ndarrayobject.h>

#include <cstddef>
#include <unordered_map>

#include "python/binding/dlpack.h"

namespace philox::python {
namespace {

constexpr const char* kFrameworks = "philox._frameworks";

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

// Whether kernels can use the array as it lies. A big-endian one they cannot,
// nor most fields of a packed record.
bool IsPlain(PyArrayObject* array) {
  bool plain = PyArray_ISNOTSWAPPED(array) && PyArray_ISALIGNED(array);
  for (int d = 0; !PyArray_IS_C_CONTIGUOUS(array) && d < PyArray_NDIM(array);
       ++d) {
    plain &= PyArray_DIM(array, d) < 2 ||
             PyArray_STRIDE(array, d) % PyArray_ITEMSIZE(array) == 0;
  }
  return plain;
}

// NumPy's DLPack tensors take longer to make than a small fill, and cannot be
// bfloat16. Returns whether the array may be written.
bool ReadNdarray(const char* name, Access access, Array& array) {
  auto* source = reinterpret_cast<PyArrayObject*>(array.owner.ptr());
  array.dtype = DTypeOf(source);
  if (array.dtype == DType::kOther) return false;
  if (access != Access::kInspect && !IsPlain(source)) {
    if (access == Access::kWrite) {
      Refuse(name,
             " must be aligned, in this machine's byte order, and have "
             "strides of whole elements; use a copy of it");
    }
    const nb::object native =
        array.owner.attr("dtype").attr("newbyteorder")("=");
    array.owner = array.owner.attr("astype")(native);
    source = reinterpret_cast<PyArrayObject*>(array.owner.ptr());
  }
  AnyView& view = array.view;
  view.data = PyArray_DATA(source);
  const bool row_major = PyArray_IS_C_CONTIGUOUS(source);
  SetLayout(name, PyArray_NDIM(source), PyArray_DIMS(source),
            row_major ? nullptr : PyArray_STRIDES(source), view);
  const npy_intp size = PyArray_ITEMSIZE(source);
  for (int d = 0; d < view.strides.rank(); ++d) view.strides[d] /= size;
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
  if (array.dtype == DType::kOther) return;
  AnyView& view = array.view;
  view.data = static_cast<char*>(tensor.data) + tensor.byte_offset;
  SetLayout(name, tensor.rank, tensor.shape, tensor.strides, view);
  // CuPy divides a stride in bytes by the element's size as if it had no sign.
  const int size = tensor.bits / 8;
  for (int d = 0; d < view.strides.rank(); ++d) {
    const uint64_t bytes = static_cast<uint64_t>(view.strides[d]) * size;
    view.strides[d] = static_cast<int64_t>(bytes) / size;
  }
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

// The members of a philox._frameworks.Framework, looked up once for each type.
struct Framework {
  bool writable;
  nb::object written;
  const dlpack::ExchangeApi* api = nullptr;
  nb::object lend = {};          // Without an API.
  nb::object check_floats = {};  // With one.
  nb::object check_call = {};    // With one.
};

const Framework& FrameworkOf(const char* name, nb::handle object) {
  // Guarded by the GIL. Python's own cache keeps the types alive.
  static auto& known = *new std::unordered_map<PyObject*, Framework>;
  if (const auto it = known.find(object.type().ptr()); it != known.end()) {
    return it->second;
  }
  const nb::object source =
      nb::module_::import_(kFrameworks).attr("framework_of")(object);
  Framework framework = {nb::cast<bool>(source.attr("writable")),
                         source.attr("written")};
  if (const nb::object api = source.attr("exchange_api"); api.is_none()) {
    framework.lend = source.attr("lend");
  } else {
    framework.api = &Open<dlpack::ExchangeApi>(api, "dlpack_exchange_api");
    CheckVersion(name, framework.api->major);
    framework.check_floats = source.attr("check_floats");
    framework.check_call = source.attr("check_call");
  }
  return known.emplace(object.type().ptr(), framework).first->second;
}

void ReadThroughApi(const char* name, const dlpack::ExchangeApi& api,
                    Array& array) {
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
  array.owner = nb::borrow(object);
  if (IsNdarray(object)) return ReadNdarray(name, access, array);

  const Framework& framework = FrameworkOf(name, object);
  if (access == Access::kWrite && !framework.writable) {
    Refuse(name, " is read-only, as every ", nb::inst_name(object).c_str(),
           " is; use a NumPy, PyTorch or CuPy array, and from_dlpack on the "
           "result");
  }
  if (access == Access::kWrite && !framework.written.is_none()) {
    array.written = framework.written;
  }
  if (framework.api != nullptr) {
    ReadThroughApi(name, *framework.api, array);
    if (array.dtype >= DType::kFloat16) {
      framework.check_floats(name, object, array.dtype >= DType::kComplex64);
    }
    array.check_call = framework.check_call;
    return framework.writable;
  }
  const auto loan = nb::cast<nb::tuple>(framework.lend(
      name, object,
      access == Access::kInspect ? -1 : static_cast<intptr_t>(stream)));
  array.owner = loan[0];
  if (!loan[1].is_none()) array.stream = nb::cast<uintptr_t>(loan[1]);
  const bool writable = IsNdarray(array.owner)
                            ? ReadNdarray(name, access, array)
                            : ReadCapsule(name, array);
  return writable && framework.writable;
}

}  // namespace

Array::Array(const char* name, nb::handle object, Access access,
             uintptr_t ready_on) {
  const bool writable = Read(name, object, access, ready_on, *this);
  view.dtype = dtype;
  if (stream == 0) stream = kDefaultStream;
  if (dtype == DType::kOther) {
    RefuseType(name, " must hold numbers of a supported type, but is ",
               Repr(nb::getattr(object, "dtype", object)));
  }
  if (access == Access::kWrite && !writable) {
    Refuse(name, " ",
           nb::cast<std::string_view>(nb::module_::import_(kFrameworks)
                                          .attr("framework_of")(object)
                                          .attr("why_read_only")));
  }
}

std::string DeviceName(int device) {
  return device == kHost ? "cpu" : "cuda:" + std::to_string(device);
}

nb::object Convert(const Argument& argument, nb::handle value) {
  if (IsNdarray(value)) {
    auto* const array = reinterpret_cast<PyArrayObject*>(value.ptr());
    if (PyArray_NDIM(array) != 0 && argument.array_dtypes.Has(DTypeOf(array))) {
      return nb::borrow(value);
    }
  }
  static nb::handle convert;
  return Import(convert, kFrameworks, "convert")(
      argument.name, value, NameOf(argument.type.dtype).data(),
      argument.array_dtypes.Names().c_str());
}

DType ToDType(nb::handle dtype) {
  static nb::handle dtype_name;
  const nb::object name = Import(dtype_name, kFrameworks, "dtype_name")(dtype);
  for (int i = 0; i < kDTypeCount; ++i) {
    if (NameOf(DType{i}) == nb::cast<std::string_view>(name)) return DType{i};
  }
  RefuseType("dtype must be a supported type, but is ", Repr(name));
}

DType DefaultFloat(nb::handle like) {
  if (IsNdarray(like)) return DType::kFloat64;
  static nb::handle framework_of;
  return ToDType(Import(framework_of, kFrameworks, "framework_of")(like).attr(
      "default_float")());
}

nb::object EmptyLike(nb::handle like, const Shape& shape, DType dtype) {
  if (CheckedSize("size", shape) >= uint64_t{1} << 59) {
    Refuse("size ", shape, " is more than any memory holds");
  }
  // In the order of DType. NumPy has no bfloat16 of its own.
  static constexpr int kTypeNumbers[] = {
      NPY_BOOL,   NPY_INT8,    NPY_INT16,   NPY_INT32,     NPY_INT64,
      NPY_UINT8,  NPY_UINT16,  NPY_UINT32,  NPY_UINT64,    NPY_FLOAT16,
      NPY_NOTYPE, NPY_FLOAT32, NPY_FLOAT64, NPY_COMPLEX64, NPY_COMPLEX128};
  if (IsNdarray(like) && dtype != DType::kBFloat16) {
    npy_intp extents[kMaxRank];
    std::copy(shape.begin(), shape.end(), extents);
    PyObject* const made = PyArray_SimpleNew(
        shape.rank(), extents, kTypeNumbers[static_cast<int>(dtype)]);
    if (made == nullptr) throw nb::python_error();
    return nb::steal(made);
  }
  static nb::handle framework_of;
  return Import(framework_of, kFrameworks, "framework_of")(like).attr("empty")(
      like, ToTuple(shape), NameOf(dtype).data());
}

nb::tuple ToTuple(const Shape& shape) {
  nb::list extents;
  for (const uint64_t extent : shape) extents.append(extent);
  return nb::tuple(extents);
}

void ImportNumPy() {
  if (PyArray_ImportNumPyAPI() < 0) throw nb::python_error();
}

}  // namespace philox::python
