// Portable names for a solver's device layer, in C++17. They follow CUDA's and cuBLAS's, need no CUDA header, and work
// on the GPU and the CPU. As in CUDA, a process has one current device and a null stream is its default stream.
#pragma once

#include <devblas.h>

#include <mutex>
#include <new>

namespace devblas::compat {

// After a failure, devblas_last_error() says more.
using deviceError_t = devblas_status;
using deviceBlasStatus_t = devblas_status;
inline constexpr deviceError_t deviceSuccess = DEVBLAS_SUCCESS;
inline constexpr deviceBlasStatus_t deviceBlasSuccess = DEVBLAS_SUCCESS;

using deviceStream_t = devblas_stream *;
inline constexpr deviceStream_t defaultStream = nullptr;

using deviceProp_t = devblas_properties;

// Laid out as std::complex and cuComplex are.
struct deviceDoubleComplex {
  double x, y;
};
struct deviceFloatComplex {
  float x, y;
};

enum deviceBlasOperation_t : devblas_op {
  DEVICEBLAS_OP_N = DEVBLAS_OP_N,
  DEVICEBLAS_OP_T = DEVBLAS_OP_T,
  DEVICEBLAS_OP_C = DEVBLAS_OP_C,
};

enum deviceBlasComputeType_t : devblas_compute_type {
  DEVICEBLAS_COMPUTE_64F = DEVBLAS_COMPUTE_64F,
  DEVICEBLAS_COMPUTE_32F = DEVBLAS_COMPUTE_32F,
  DEVICEBLAS_COMPUTE_32F_FAST_TF32 = DEVBLAS_COMPUTE_32F_FAST_TF32,
  DEVICEBLAS_COMPUTE_32F_FAST_16BF = DEVBLAS_COMPUTE_32F_FAST_16BF,
  DEVICEBLAS_COMPUTE_32F_FAST_16F = DEVBLAS_COMPUTE_32F_FAST_16F,
  DEVICEBLAS_COMPUTE_EMULATED = DEVBLAS_COMPUTE_EMULATED,
};

enum deviceDataType_t : devblas_data_type {
  DEVICE_R_64F = DEVBLAS_R_64F,
  DEVICE_R_32F = DEVBLAS_R_32F,
  DEVICE_R_16F = DEVBLAS_R_16F,
  DEVICE_R_16BF = DEVBLAS_R_16BF,
  DEVICE_C_64F = DEVBLAS_C_64F,
  DEVICE_C_32F = DEVBLAS_C_32F,
  DEVICE_C_16F = DEVBLAS_C_16F,
  DEVICE_C_16BF = DEVBLAS_C_16BF,
};

// The library chooses the algorithm.
enum deviceBlasGemmAlgo_t { DEVICEBLAS_GEMM_DEFAULT };

namespace detail {

struct Event {
  devblas_event *recorded = nullptr;
};

struct BlasHandle {
  deviceStream_t stream = defaultStream;
};

struct Current {
  std::mutex mutex;
  devblas_device *device = nullptr;
  int rank = -1;
};
inline Current current;

// Calls `call` on the current device, which the first call opens and which stays open.
template <class Call> deviceError_t onDevice(Call call) {
  std::unique_lock lock(current.mutex);
  if (!current.device)
    if (deviceError_t status = devblas_device_open(nullptr, &current.device)) return status;
  devblas_device *device = current.device;
  lock.unlock();
  return call(device);
}

template <class Call> deviceError_t onStream(deviceStream_t stream, Call call) {
  if (!stream)
    if (deviceError_t status = onDevice([&](auto device) { return devblas_device_default_stream(device, &stream); }))
      return status;
  return call(stream);
}

// Runs `call` on the default stream, with all other work finished before it and itself finished after.
template <class Call> deviceError_t alone(Call call) {
  if (deviceError_t status = onDevice(devblas_device_synchronize)) return status;
  if (deviceError_t status = onStream(defaultStream, call)) return status;
  return onStream(defaultStream, devblas_stream_synchronize);
}

template <class T> deviceError_t create(T **handle) {
  if (!handle) return DEVBLAS_INVALID_ARGUMENT;
  return (*handle = new (std::nothrow) T) ? DEVBLAS_SUCCESS : DEVBLAS_OUT_OF_MEMORY;
}

template <class T> deviceError_t allocate(devblas_memory_kind kind, T **pointer, size_t bytes) {
  void *memory = nullptr;
  auto call = [&](auto stream) { return devblas_malloc_in(stream, kind, bytes, pointer ? &memory : nullptr); };
  deviceError_t status = onStream(defaultStream, call);
  if (pointer) *pointer = static_cast<T *>(memory);
  return status;
}

// As in cublasGemmEx, a scalar is double for 64-bit data and otherwise float, and is complex if the data is.
inline devblas_scalar scalar(const void *value, deviceDataType_t type) {
  bool complex = type >= DEVICE_C_64F;
  auto read = [&](auto *parts) { return devblas_scalar{parts[0], complex ? parts[1] : 0}; };
  bool wide = type == DEVICE_R_64F || type == DEVICE_C_64F;
  return wide ? read(static_cast<const double *>(value)) : read(static_cast<const float *>(value));
}

template <class Call>
deviceBlasStatus_t product(BlasHandle *handle, const void *alpha, const void *beta, deviceDataType_t type, Call call) {
  if (!handle || !alpha || !beta) return DEVBLAS_INVALID_ARGUMENT;
  return onStream(handle->stream, [&](auto stream) { return call(stream, scalar(alpha, type), scalar(beta, type)); });
}

} // namespace detail

using deviceEvent_t = detail::Event *;
using deviceBlasHandle_t = detail::BlasHandle *;

// Devices

inline deviceError_t getDeviceCount(int *count) {
  int64_t found = 0;
  deviceError_t status = devblas_gpu_count(count ? &found : nullptr);
  if (count) *count = int(found);
  return status;
}

// Makes GPU `localRank % count` current, unless DEVBLAS_DEVICE names one device or there is no GPU. Call it before
// anything else: streams and memory stay on the device that they were made on.
inline deviceError_t setDevice(int localRank) {
  std::lock_guard lock(detail::current.mutex);
  if (localRank >= 0 && localRank == detail::current.rank) return deviceSuccess;
  devblas_device *device;
  if (deviceError_t status = devblas_device_open_for_rank(nullptr, localRank, &device)) return status;
  // Another thread may be using the last device, so it stays open.
  detail::current.device = device;
  detail::current.rank = localRank;
  return deviceSuccess;
}

// The current device, for the rest of devblas.h. It must not be closed.
inline deviceError_t getDevice(devblas_device **device) {
  if (!device) return DEVBLAS_INVALID_ARGUMENT;
  return detail::onDevice([&](auto found) { return *device = found, deviceSuccess; });
}

inline deviceError_t getDeviceProperties(deviceProp_t *properties) {
  return detail::onDevice([&](auto device) { return devblas_device_properties(device, properties); });
}

inline deviceError_t deviceMemGetInfo(size_t *free, size_t *total) {
  return detail::onDevice([&](auto device) { return devblas_device_memory_info(device, free, total); });
}

inline deviceError_t deviceSynchronize() { return detail::onDevice(devblas_device_synchronize); }

// Streams and events

inline deviceError_t deviceStreamCreate(deviceStream_t *stream) {
  return detail::onDevice([&](auto device) { return devblas_stream_create(device, stream); });
}

inline deviceError_t deviceStreamDestroy(deviceStream_t stream) { return devblas_stream_destroy(stream); }

inline deviceError_t deviceStreamSynchronize(deviceStream_t stream) {
  return detail::onStream(stream, devblas_stream_synchronize);
}

// An event that was never recorded counts as complete.
inline deviceError_t deviceEventCreate(deviceEvent_t *event) { return detail::create(event); }

inline deviceError_t deviceEventDestroy(deviceEvent_t event) {
  deviceError_t status = devblas_event_destroy(event ? event->recorded : nullptr);
  delete event;
  return status;
}

inline deviceError_t deviceEventRecord(deviceEvent_t event, deviceStream_t stream = defaultStream) {
  devblas_event *point;
  auto record = [&](auto stream) { return devblas_stream_record(stream, event ? &point : nullptr); };
  if (deviceError_t status = detail::onStream(stream, record)) return status;
  devblas_event *last = event->recorded;
  event->recorded = point;
  return devblas_event_destroy(last);
}

inline deviceError_t deviceEventSynchronize(deviceEvent_t event) {
  return event && !event->recorded ? deviceSuccess : devblas_event_synchronize(event ? event->recorded : nullptr);
}

inline deviceError_t deviceStreamWaitEvent(deviceStream_t stream, deviceEvent_t event) {
  if (event && !event->recorded) return deviceSuccess;
  return detail::onStream(stream, [&](auto stream) { return devblas_stream_wait(stream, event ? event->recorded : nullptr); });
}

inline deviceError_t deviceEventElapsedTime(float *milliseconds, deviceEvent_t start, deviceEvent_t end) {
  if (!milliseconds || !start || !end) return DEVBLAS_INVALID_ARGUMENT;
  double seconds = 0;
  deviceError_t status = devblas_event_elapsed(start->recorded, end->recorded, &seconds);
  *milliseconds = float(1e3 * seconds);
  return status;
}

// Memory. Any stream may use it at once, and CUDA-aware MPI may too.

template <class T> deviceError_t deviceMalloc(T **pointer, size_t bytes) {
  return detail::allocate(DEVBLAS_MEMORY_PLAIN, pointer, bytes);
}

template <class T> deviceError_t deviceHostMalloc(T **pointer, size_t bytes) {
  return detail::allocate(DEVBLAS_MEMORY_PINNED, pointer, bytes);
}

inline deviceError_t deviceFree(void *pointer) {
  return detail::alone([&](auto stream) { return devblas_free(stream, pointer); });
}

inline deviceError_t deviceHostFree(void *pointer) { return deviceFree(pointer); }

inline deviceError_t deviceMemcpy(void *to, const void *from, size_t bytes) {
  return detail::alone([&](auto stream) { return devblas_memcpy(stream, to, from, bytes); });
}

inline deviceError_t deviceMemcpyAsync(void *to, const void *from, size_t bytes, deviceStream_t stream = defaultStream) {
  return detail::onStream(stream, [&](auto stream) { return devblas_memcpy(stream, to, from, bytes); });
}

inline deviceError_t deviceMemset(void *to, int byte, size_t bytes) {
  return detail::alone([&](auto stream) { return devblas_memset(stream, to, uint8_t(byte), bytes); });
}

inline deviceError_t deviceMemsetAsync(void *to, int byte, size_t bytes, deviceStream_t stream = defaultStream) {
  return detail::onStream(stream, [&](auto stream) { return devblas_memset(stream, to, uint8_t(byte), bytes); });
}

// Products, with the arguments of the cuBLAS functions of the same names. alpha and beta are in host memory.

inline deviceBlasStatus_t deviceBlasCreate(deviceBlasHandle_t *handle) { return detail::create(handle); }

inline deviceBlasStatus_t deviceBlasDestroy(deviceBlasHandle_t handle) { return delete handle, deviceBlasSuccess; }

inline deviceBlasStatus_t deviceBlasSetStream(deviceBlasHandle_t handle, deviceStream_t stream) {
  return handle ? (handle->stream = stream, deviceBlasSuccess) : DEVBLAS_INVALID_ARGUMENT;
}

inline deviceBlasStatus_t deviceBlasGetStream(deviceBlasHandle_t handle, deviceStream_t *stream) {
  return handle && stream ? (*stream = handle->stream, deviceBlasSuccess) : DEVBLAS_INVALID_ARGUMENT;
}

inline deviceBlasStatus_t deviceBlasGemmStridedBatchedEx(
    deviceBlasHandle_t handle, deviceBlasOperation_t opA, deviceBlasOperation_t opB, int64_t m, int64_t n, int64_t k,
    const void *alpha, const void *a, deviceDataType_t typeA, int64_t lda, int64_t strideA, const void *b,
    deviceDataType_t typeB, int64_t ldb, int64_t strideB, const void *beta, void *c, deviceDataType_t typeC, int64_t ldc,
    int64_t strideC, int64_t batch, deviceBlasComputeType_t compute, deviceBlasGemmAlgo_t = DEVICEBLAS_GEMM_DEFAULT) {
  return detail::product(handle, alpha, beta, typeC, [&](auto stream, auto alpha, auto beta) {
    return devblas_gemm_strided_batched(stream, opA, opB, m, n, k, alpha, a, typeA, lda, strideA, b, typeB, ldb, strideB,
                                        beta, c, typeC, ldc, strideC, batch, compute);
  });
}

inline deviceBlasStatus_t deviceBlasGemmEx(
    deviceBlasHandle_t handle, deviceBlasOperation_t opA, deviceBlasOperation_t opB, int64_t m, int64_t n, int64_t k,
    const void *alpha, const void *a, deviceDataType_t typeA, int64_t lda, const void *b, deviceDataType_t typeB,
    int64_t ldb, const void *beta, void *c, deviceDataType_t typeC, int64_t ldc, deviceBlasComputeType_t compute,
    deviceBlasGemmAlgo_t = DEVICEBLAS_GEMM_DEFAULT) {
  return detail::product(handle, alpha, beta, typeC, [&](auto stream, auto alpha, auto beta) {
    return devblas_gemm(stream, opA, opB, m, n, k, alpha, a, typeA, lda, b, typeB, ldb, beta, c, typeC, ldc, compute);
  });
}

inline deviceBlasStatus_t deviceBlasGemmBatchedEx(
    deviceBlasHandle_t handle, deviceBlasOperation_t opA, deviceBlasOperation_t opB, int64_t m, int64_t n, int64_t k,
    const void *alpha, const void *const a[], deviceDataType_t typeA, int64_t lda, const void *const b[],
    deviceDataType_t typeB, int64_t ldb, const void *beta, void *const c[], deviceDataType_t typeC, int64_t ldc,
    int64_t batch, deviceBlasComputeType_t compute, deviceBlasGemmAlgo_t = DEVICEBLAS_GEMM_DEFAULT) {
  return detail::product(handle, alpha, beta, typeC, [&](auto stream, auto alpha, auto beta) {
    return devblas_gemm_batched(stream, opA, opB, m, n, k, alpha, a, typeA, lda, b, typeB, ldb, beta, c, typeC, ldc,
                                batch, compute);
  });
}

} // namespace devblas::compat
