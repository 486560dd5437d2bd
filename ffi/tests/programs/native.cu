// devblas inside a CUDA program: on the program's own streams and memory, between its own kernels.
#include "check.hpp"
#include <cublas_v2.h>
#include <cuda_runtime.h>

#define CUDA(call) CHECK((call) == cudaSuccess)

constexpr int N = 256, D = DEVBLAS_R_64F;

// A = scale I. It takes its time, so that a product that does not wait sees the old values. It also lets the
// next kernel start at once, as cuBLAS's may.
__global__ void set_identity(double *a, double scale) {
#if __CUDA_ARCH__ >= 900
  asm volatile("griddepcontrol.launch_dependents;");
#endif
  for (long long start = clock64(); clock64() - start < 20000000;) {}
  a[blockIdx.x * N + threadIdx.x] = blockIdx.x == threadIdx.x ? scale : 0;
}

__global__ void add_up(const double *c, double *sum) { atomicAdd(sum, c[blockIdx.x * N + threadIdx.x]); }

// Its kernel, our GEMM, then its kernel, with no synchronisation between them.
static void between_kernels(devblas_device *device, cudaStream_t own) {
  double *a, *c, *sum;
  CUDA(cudaMalloc(&a, N * N * sizeof(double)));
  CUDA(cudaMalloc(&c, N * N * sizeof(double)));
  CUDA(cudaMallocHost(&sum, sizeof(double)));
  devblas_stream *stream;
  OK(devblas_device_borrow_cuda_stream(device, own, &stream));
  for (double scale : {2, 3}) {
    *sum = 0;
    set_identity<<<N, N, 0, own>>>(a, scale);
    OK(devblas_gemm(stream, DEVBLAS_OP_N, DEVBLAS_OP_N, N, N, N, {1, 0}, a, D, N, a, D, N, {0, 0}, c, D, N, DEVBLAS_COMPUTE_64F));
    add_up<<<N, N, 0, own>>>(c, sum);
    CUDA(cudaStreamSynchronize(own));
    CHECK(*sum == N * scale * scale);
  }
  OK(devblas_stream_destroy(stream));
  CUDA(cudaStreamQuery(own));
  CUDA(cudaFree(a));
  CUDA(cudaFree(c));
  CUDA(cudaFreeHost(sum));
}

// Calls that have run once can be captured in a graph. Each replay gives C = 2 A, then 3 A, then 3 I, and then A A + 3 I.
static void in_a_graph(devblas_device *device, cudaStream_t own) {
  devblas_stream *stream;
  OK(devblas_device_borrow_cuda_stream(device, own, &stream));
  {
    DeviceVector<double> a(stream, std::vector<double>(N * N)), c(stream, std::vector<double>(N * N));
    auto calls = [&] {
      const int NONE = DEVBLAS_OP_N;
      OK(devblas_geam(stream, DEVBLAS_OP_T, N, N, {2, 0}, a.data(), D, N, {0, 0}, c.data(), N));
      OK(devblas_axpy(stream, N * N, {1, 0}, a.data(), D, 1, c.data(), D, 1));
      OK(devblas_trsm(stream, DEVBLAS_LEFT, DEVBLAS_LOWER, NONE, DEVBLAS_NON_UNIT, N, N, {1, 0}, a.data(), D, N, c.data(), N));
      OK(devblas_gemm(stream, NONE, NONE, N, N, N, {1, 0}, a.data(), D, N, a.data(), D, N, {1, 0}, c.data(), D, N, DEVBLAS_COMPUTE_64F));
    };
    cudaGraph_t graph;
    cudaGraphExec_t replay;
    for (double scale : {1, 2, 4, 8}) {
      set_identity<<<N, N, 0, own>>>(a.data(), scale);
      if (scale <= 2) calls();
      else CUDA(cudaGraphLaunch(replay, own));
      const std::vector<double> found = c.download();
      for (int at = 0; at < N * N; at++) CHECK(found[at] == (at % (N + 1) ? 0 : scale * scale + 3));
      if (scale != 2) continue;
      CUDA(cudaStreamBeginCapture(own, cudaStreamCaptureModeGlobal));
      calls();
      CUDA(cudaStreamEndCapture(own, &graph));
      CUDA(cudaGraphInstantiate(&replay, graph));
    }
    CUDA(cudaGraphExecDestroy(replay));
    CUDA(cudaGraphDestroy(graph));
  }
  OK(devblas_stream_destroy(stream));
}

// The other way round: CUDA and cuBLAS on our stream and memory, with an event going each way.
static void on_exported_handles(devblas_device *device, cudaStream_t own) {
  devblas_stream *stream;
  devblas_event *borrowed, *ours;
  cudaStream_t exported;
  cudaEvent_t theirs, exported_event;
  cublasHandle_t handle;
  OK(devblas_stream_create(device, &stream));
  OK(devblas_stream_cuda_stream(stream, &exported));
  OK(devblas_stream_cublas_handle(stream, &handle));
  CUDA(cudaEventCreate(&theirs));
  OK(devblas_device_borrow_cuda_event(device, theirs, &borrowed));
  {
    DeviceVector<double> a(stream, std::vector<double>(N * N)), sum(stream, {0});
    const double five = 5;
    set_identity<<<N, N, 0, own>>>(a.data(), 2);
    CUDA(cudaEventRecord(theirs, own));
    OK(devblas_stream_wait(stream, borrowed));
    CHECK(cublasDscal(handle, N * N, &five, a.data(), 1) == CUBLAS_STATUS_SUCCESS);
    add_up<<<N, N, 0, exported>>>(a.data(), sum.data());
    OK(devblas_stream_record(stream, &ours));
    OK(devblas_event_cuda_event(ours, &exported_event));
    double found = 0;
    CUDA(cudaStreamWaitEvent(own, exported_event));
    CUDA(cudaMemcpyAsync(&found, sum.data(), sizeof found, cudaMemcpyDefault, own));
    CUDA(cudaStreamSynchronize(own));
    CHECK(found == 10 * N);
  }
  OK(devblas_event_destroy(ours));
  OK(devblas_event_destroy(borrowed));
  CUDA(cudaEventDestroy(theirs));
  OK(devblas_stream_destroy(stream));
}

static void compiled_at_run_time(devblas_device *device) {
  devblas_stream *stream;
  devblas_kernel *kernel;
  OK(devblas_device_default_stream(device, &stream));
  FAILS(devblas_kernel_compile(device, "int x = y;", "x", &kernel), DEVBLAS_DEVICE_FAILURE, "\"y\" is undefined");
  OK(devblas_kernel_compile(device, "extern \"C\" __global__ void count(int *x, int from) { x[threadIdx.x] = from + threadIdx.x; }", "count", &kernel));
  DeviceVector<int> x(stream, {0, 0, 0});
  int *pointer = x.data(), from = 7;
  void *parameters[] = {&pointer, &from};
  OK(devblas_kernel_launch(stream, kernel, {{1, 1, 1}, {3, 1, 1}, 0}, parameters));
  OK(devblas_kernel_destroy(kernel));
  CHECK((x.download() == std::vector<int>{7, 8, 9}));
}

int main() {
  cudaStream_t own;
  CUDA(cudaStreamCreateWithFlags(&own, cudaStreamNonBlocking));
  devblas_device *primary, *borrower;
  CUctx_st *context;
  int32_t number = -1;
  OK(devblas_device_from_cuda_device(0, &primary));
  OK(devblas_device_cuda_context(primary, &context));
  OK(devblas_device_borrow_cuda_context(context, &borrower));
  OK(devblas_device_cuda_device(borrower, &number));
  CHECK(number == 0);
  for (devblas_device *device : {borrower, primary}) {
    between_kernels(device, own);
    between_kernels(device, nullptr);
    in_a_graph(device, own);
    on_exported_handles(device, own);
    compiled_at_run_time(device);
    OK(devblas_device_close(device));
  }
  CUDA(cudaStreamDestroy(own));
  std::puts("native.cu passed");
}
