// devblas: portable device BLAS. Matrices are column-major and lie in the memory of the stream's device.
// Sizes, leading dimensions and strides count elements. The caller orders work on its pointers across streams.
//
// Generated from ffi/src: run `UPDATE_HEADER=1 cargo test --test header` after changing those.

#ifndef DEVBLAS_H
#define DEVBLAS_H

#include <stddef.h>
#include <stdint.h>

// What a CUcontext points to.
typedef struct CUctx_st CUctx_st;

// What a CUevent or a cudaEvent_t points to.
typedef struct CUevent_st CUevent_st;

// What a CUstream or a cudaStream_t points to.
typedef struct CUstream_st CUstream_st;

// What a cublasHandle_t points to.
typedef struct cublasContext cublasContext;

// Some cells of one cell operator, planned to run by themselves.
typedef struct devblas_cell_subset devblas_cell_subset;

// Hanging-node and periodic constraints, checked once and kept on a device.
typedef struct devblas_constraints devblas_constraints;

// A GPU or the CPU.
typedef struct devblas_device devblas_device;

// A point in a stream's work.
typedef struct devblas_event devblas_event;

// A batch of products of any sizes, checked once.
typedef struct devblas_gemm_plan devblas_gemm_plan;

// A list of grid points, checked once and kept on a device. Points may repeat.
typedef struct devblas_index_map devblas_index_map;

// A kernel in CUDA C, compiled for one GPU.
typedef struct devblas_kernel devblas_kernel;

// A linear operator H on this rank's points.
typedef struct devblas_operator devblas_operator;

// The filter and the subspace steps on one stream, with their scratch. It serves one thread at a time.
// With ranks every call on it is collective, and fails on all of them or on none.
typedef struct devblas_solver devblas_solver;

// A queue of work on one device, run in order.
typedef struct devblas_stream devblas_stream;

// What every function returns. After a failure, `devblas_last_error` says more.
typedef int32_t devblas_status;

// Where a block of vectors has its grid points.
typedef int32_t devblas_layout;

// How an element is stored. Complex elements interleave the real and imaginary parts.
typedef int32_t devblas_data_type;

// An alpha or a beta of any type. With real data, `im` must be 0.
typedef struct {
  // The real part.
  double re;
  // The imaginary part.
  double im;
} devblas_scalar;

// Host code. It returns null, or a message that says why it failed and is still valid just after it
// returns. It must not throw, and must not call devblas or CUDA.
typedef const char *(*devblas_callback)(void *data);

// A devblas_callback that several threads may run at once, each on an index of its own.
typedef const char *(*devblas_indexed_callback)(void *data, int64_t index);

// What a product does to an operand first.
typedef int32_t devblas_op;

// The precision that a product's inputs are multiplied in.
typedef int32_t devblas_compute_type;

// One product of a plan: op(A) is m x k, op(B) is k x n and C is m x n. Offsets count elements
// from the arrays that devblas_gemm_planned is given.
typedef struct {
  devblas_op op_a;
  devblas_op op_b;
  int64_t m;
  int64_t n;
  int64_t k;
  int64_t offset_a;
  int64_t lda;
  int64_t offset_b;
  int64_t ldb;
  int64_t offset_c;
  int64_t ldc;
} devblas_gemm_member;

// The size of a launch, as between CUDA's <<< and >>>. With no blocks it does nothing.
typedef struct {
  uint32_t blocks[3];
  uint32_t threads[3];
  uint32_t shared_bytes;
} devblas_launch;

// One triangle of a square matrix, with the diagonal.
typedef int32_t devblas_uplo;

// Which side of B a square matrix A stands on.
typedef int32_t devblas_side;

// What a triangular matrix has on its diagonal.
typedef int32_t devblas_diag;

// Where memory comes from. On the CPU the three are alike.
typedef int32_t devblas_memory_kind;

// Queues Y = a H X + b X + c Y on the stream of the call that it serves, without reading Y if c is 0. In a
// reduced-precision filter the blocks are 32-bit. It may call devblas, and returns as a devblas_callback does.
// If it fails, it must still finish the exchanges that other ranks wait for.
typedef const char *(*devblas_apply_callback)(void *data,
                                              devblas_layout layout,
                                              int64_t points,
                                              int64_t vectors,
                                              double a,
                                              double b,
                                              double c,
                                              const void *x,
                                              int64_t ldx,
                                              void *y,
                                              int64_t ldy,
                                              devblas_data_type data_type,
                                              devblas_compute_type compute);

// What does not change about a device.
typedef struct {
  // The name of the GPU or the processor.
  char name[256];
  // The N of "cuda:N", or -1 for the CPU.
  int64_t gpu_index;
  // A GPU's multiprocessors, or the threads that the CPU uses.
  int64_t processors;
  // The major and minor compute capability, or zeros for the CPU.
  int64_t compute_capability[2];
  // Threads in a warp, which is 1 on the CPU.
  int64_t warp_size;
  // The most threads in a block, which is 1 on the CPU.
  int64_t threads_per_block;
  // The most shared memory that a GPU gives one block, or 0 for the CPU.
  size_t shared_bytes_per_block;
} devblas_properties;

// The bytes from devblas_malloc on one device. Pinned memory and workspace are not counted.
typedef struct {
  // Not yet freed.
  size_t live;
  // Freed on a stream that has not yet reached the free.
  size_t pending;
  // The most that have been live at once.
  size_t peak;
  // The most that may be live or pending, or SIZE_MAX.
  size_t limit;
} devblas_memory_usage;

// What an eigensolver finds.
typedef int32_t devblas_job;

// Replaces `count` values in host memory by their sums over all ranks, as an in-place MPI_Allreduce does. The count
// fits an int. It returns as a devblas_callback does.
typedef const char *(*devblas_sum_callback)(void *data, double *values, int64_t count);

// The processes that share a problem's points.
typedef struct {
  // This one, counted from 0.
  int64_t index;
  // How many there are.
  int64_t count;
  // It must give every rank the same bits.
  devblas_sum_callback sum;
  // What `sum` is given.
  void *data;
} devblas_ranks;

// A block of vectors in the solver's layout, in device memory.
typedef struct {
  // The first element.
  void *data;
  // One of the four types of BLAS.
  devblas_data_type data_type;
  // This rank's points.
  int64_t points;
  // The same on every rank.
  int64_t vectors;
  // The leading dimension.
  int64_t ld;
} devblas_block;

// The Chebyshev polynomial p that is smallest from `cut` to `highest`, scaled so that p(lowest) = 1.
typedef struct {
  // An estimate of the lowest eigenvalue.
  double lowest;
  // Where the unwanted part of the spectrum starts.
  double cut;
  // No eigenvalue may be above it.
  double highest;
  // How many times the operator is applied.
  int64_t degree;
} devblas_polynomial;

// What devblas_lowest_eigenpairs must reach, and what it may spend.
typedef struct {
  // How many of the lowest pairs must converge. Give X a fifth more vectors, and at least 4 more.
  int64_t wanted;
  // The largest residual norm allowed.
  double tolerance;
  // The most filter passes, or 0 for 100.
  int64_t iterations;
  // The highest degree of a pass, or 0 for 200.
  int64_t degree;
} devblas_goal;

// Where an eigensolve stands.
typedef struct {
  // Filter passes so far.
  int64_t iterations;
  // The sum of their degrees.
  int64_t steps;
  // How many of the lowest pairs are within the tolerance.
  int64_t converged;
  // The largest residual norm of a wanted pair.
  double residual;
  // The precision of the last pass.
  devblas_compute_type compute;
} devblas_progress;

// It returns null to go on, or a message that ends the solve.
typedef const char *(*devblas_progress_callback)(void *data, const devblas_progress *progress);

// The device's pool, which allocates and frees in a stream's order and never waits.
#define DEVBLAS_MEMORY_POOLED 90

// As from cudaMalloc, which CUDA-aware MPI may need. Freeing it waits for the GPU.
#define DEVBLAS_MEMORY_PLAIN 91

// Page-locked host memory, whose copies are only queued. Freeing it waits for the GPU.
#define DEVBLAS_MEMORY_PINNED 92

// Row >= column.
#define DEVBLAS_LOWER 100

// Row <= column.
#define DEVBLAS_UPPER 101

// A B
#define DEVBLAS_LEFT 110

// B A
#define DEVBLAS_RIGHT 111

// What is stored there.
#define DEVBLAS_NON_UNIT 120

// Ones. What is stored there is not used.
#define DEVBLAS_UNIT 121

// The block is points x vectors, so each vector is contiguous.
#define DEVBLAS_POINTS_IN_ROWS 130

// The block is vectors x points, so the vector index is contiguous.
#define DEVBLAS_POINTS_IN_COLUMNS 131

// Eigenvalues alone. A is not written.
#define DEVBLAS_VALUES 140

// Eigenvalues and eigenvectors.
#define DEVBLAS_VECTORS 141

// The call did what was asked.
#define DEVBLAS_SUCCESS 0

// An argument or a setting is wrong. Nothing was written.
#define DEVBLAS_INVALID_ARGUMENT 1

// This device or this mix of types cannot serve the request.
#define DEVBLAS_UNSUPPORTED 2

// There is not enough memory. The device remains usable.
#define DEVBLAS_OUT_OF_MEMORY 3

// The device asked for is absent, or cannot be used.
#define DEVBLAS_DEVICE_UNAVAILABLE 4

// The driver, a vendor library or queued work failed.
#define DEVBLAS_DEVICE_FAILURE 5

// A fault in devblas itself.
#define DEVBLAS_INTERNAL_ERROR 6

// A solver was given a NaN or an infinity.
#define DEVBLAS_NOT_FINITE 7

// A matrix that must be positive definite is not. The message names the minor and the batch member.
#define DEVBLAS_NOT_POSITIVE_DEFINITE 8

// A matrix that must be invertible has a pivot that is exactly zero.
#define DEVBLAS_SINGULAR 9

// An eigensolver did not converge.
#define DEVBLAS_NO_CONVERGENCE 10

// The matrix as it is.
#define DEVBLAS_OP_N 10

// Its transpose.
#define DEVBLAS_OP_T 11

// Its conjugate transpose, which for real data is the transpose.
#define DEVBLAS_OP_C 12

// double
#define DEVBLAS_R_64F 20

// float
#define DEVBLAS_R_32F 21

// IEEE half precision
#define DEVBLAS_R_16F 22

// bfloat16
#define DEVBLAS_R_16BF 23

// Complex double
#define DEVBLAS_C_64F 24

// Complex float
#define DEVBLAS_C_32F 25

// Complex half precision
#define DEVBLAS_C_16F 26

// Complex bfloat16
#define DEVBLAS_C_16BF 27

// The storage type's full precision, whichever type that is.
#define DEVBLAS_COMPUTE_DEFAULT 40

// Full precision, for 64-bit data.
#define DEVBLAS_COMPUTE_64F 41

// Full precision, for 32-bit and 16-bit data.
#define DEVBLAS_COMPUTE_32F 42

// 32-bit inputs may be rounded to tf32.
#define DEVBLAS_COMPUTE_32F_FAST_TF32 43

// 32-bit inputs may be rounded to bfloat16.
#define DEVBLAS_COMPUTE_32F_FAST_16BF 44

// 32-bit inputs may be rounded to half precision.
#define DEVBLAS_COMPUTE_32F_FAST_16F 45

// Full precision, for 64-bit and 32-bit data. A GPU may compute a large product in integers, within the same
// error bound. Such a call waits for the stream.
#define DEVBLAS_COMPUTE_EMULATED 46

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Z[i,j] = alpha r[i] u[j] X[i,j] + beta v[j] Y[i,j], for point i and vector j.
//
// r, u and v are real, of `factor_type`, and null stands for ones. With beta = 0, Y may be null.
// Z may be X or Y. The blocks may have any of the eight types.
devblas_status devblas_block_update(devblas_stream *stream,
                                    devblas_layout layout,
                                    int64_t points,
                                    int64_t vectors,
                                    const void *r,
                                    const void *u,
                                    const void *v,
                                    devblas_data_type factor_type,
                                    devblas_scalar alpha,
                                    const void *x,
                                    devblas_data_type x_type,
                                    int64_t ldx,
                                    devblas_scalar beta,
                                    const void *y,
                                    devblas_data_type y_type,
                                    int64_t ldy,
                                    void *z,
                                    devblas_data_type z_type,
                                    int64_t ldz);

// Y[i,j] = alpha[j] X[i,j] + beta[j] Y[i,j]. The factors are in device memory, as a reduction
// leaves them. They may be complex, and null stands for ones.
devblas_status devblas_block_axpby(devblas_stream *stream,
                                   devblas_layout layout,
                                   int64_t points,
                                   int64_t vectors,
                                   const void *alpha,
                                   const void *beta,
                                   devblas_data_type factor_type,
                                   const void *x,
                                   devblas_data_type x_type,
                                   int64_t ldx,
                                   void *y,
                                   devblas_data_type y_type,
                                   int64_t ldy);

// Y = X, for m x n matrices of any of the eight types. Each element is rounded once.
devblas_status devblas_convert(devblas_stream *stream,
                               int64_t m,
                               int64_t n,
                               const void *x,
                               devblas_data_type x_type,
                               int64_t ldx,
                               void *y,
                               devblas_data_type y_type,
                               int64_t ldy);

// Z = X Y element by element, or conj(X) Y if `conjugate` is not 0. Either input may be real.
devblas_status devblas_hadamard(devblas_stream *stream,
                                int32_t conjugate,
                                int64_t m,
                                int64_t n,
                                const void *x,
                                devblas_data_type x_type,
                                int64_t ldx,
                                const void *y,
                                devblas_data_type y_type,
                                int64_t ldy,
                                void *z,
                                devblas_data_type z_type,
                                int64_t ldz);

// Z[i q + k, j] = X[i,j] Y[k,j], where X has p points and Y has q.
devblas_status devblas_khatri_rao(devblas_stream *stream,
                                  devblas_layout layout,
                                  int64_t p,
                                  int64_t q,
                                  int64_t vectors,
                                  const void *x,
                                  devblas_data_type x_type,
                                  int64_t ldx,
                                  const void *y,
                                  devblas_data_type y_type,
                                  int64_t ldy,
                                  void *z,
                                  devblas_data_type z_type,
                                  int64_t ldz);

// X = 1 / X, element by element.
devblas_status devblas_reciprocal(devblas_stream *stream,
                                  int64_t m,
                                  int64_t n,
                                  void *x,
                                  devblas_data_type x_type,
                                  int64_t ldx);

// The real and the imaginary parts of Z, as two matrices with one type and leading dimension.
devblas_status devblas_split(devblas_stream *stream,
                             int64_t m,
                             int64_t n,
                             const void *z,
                             devblas_data_type z_type,
                             int64_t ldz,
                             void *re,
                             void *im,
                             devblas_data_type part_type,
                             int64_t ld_part);

// Z = re + i im
devblas_status devblas_join(devblas_stream *stream,
                            int64_t m,
                            int64_t n,
                            const void *re,
                            const void *im,
                            devblas_data_type part_type,
                            int64_t ld_part,
                            void *z,
                            devblas_data_type z_type,
                            int64_t ldz);

// result[j] = sum over points i of X[i,j] Y[i,j], with conj(X) if `conjugate` is not 0.
// The result is in device memory, and has the blocks' type.
devblas_status devblas_block_dot(devblas_stream *stream,
                                 devblas_layout layout,
                                 int32_t conjugate,
                                 int64_t points,
                                 int64_t vectors,
                                 const void *x,
                                 devblas_data_type x_type,
                                 int64_t ldx,
                                 const void *y,
                                 int64_t ldy,
                                 void *result);

// result[j] = the 2-norm of vector j. It is in device memory, and is real.
devblas_status devblas_block_nrm2(devblas_stream *stream,
                                  devblas_layout layout,
                                  int64_t points,
                                  int64_t vectors,
                                  const void *x,
                                  devblas_data_type x_type,
                                  int64_t ldx,
                                  void *result);

// result[j] = the largest |Re x| + |Im x| in vector j. It is in device memory, and is real.
devblas_status devblas_block_amax(devblas_stream *stream,
                                  devblas_layout layout,
                                  int64_t points,
                                  int64_t vectors,
                                  const void *x,
                                  devblas_data_type x_type,
                                  int64_t ldx,
                                  void *result);

// result[i] = sum over vectors j of f[j] conj(X[i,j]) Y[i,j]. f is real, in the blocks' precision.
// The result has the blocks' type, or is real and takes the real part.
devblas_status devblas_density(devblas_stream *stream,
                               devblas_layout layout,
                               int64_t points,
                               int64_t vectors,
                               const void *f,
                               const void *x,
                               devblas_data_type x_type,
                               int64_t ldx,
                               const void *y,
                               int64_t ldy,
                               void *result,
                               devblas_data_type result_type);

// Runs `callback`, on any thread, after the work queued so far, and holds back later work until it
// returns. Its failure is reported by the next synchronisation, and later work still runs.
devblas_status devblas_stream_call(devblas_stream *stream, devblas_callback callback, void *data);

// devblas_stream_call for each index below `count`, across the threads of a CPU stream. Unless it is
// null, `release` is then called once on `data`, and that happens even if this call fails.
devblas_status devblas_stream_call_for_each(devblas_stream *stream,
                                            int64_t count,
                                            devblas_indexed_callback callback,
                                            void *data,
                                            void (*release)(void *data));

// C = alpha op(A) op(B) + beta C, in the argument order of cublasGemmEx.
//
// A and B have one type, and C has it too. From 16-bit inputs, C may instead be 32-bit.
// With beta = 0, C is not read; with alpha = 0, A and B are not.
devblas_status devblas_gemm(devblas_stream *stream,
                            devblas_op op_a,
                            devblas_op op_b,
                            int64_t m,
                            int64_t n,
                            int64_t k,
                            devblas_scalar alpha,
                            const void *a,
                            devblas_data_type a_type,
                            int64_t lda,
                            const void *b,
                            devblas_data_type b_type,
                            int64_t ldb,
                            devblas_scalar beta,
                            void *c,
                            devblas_data_type c_type,
                            int64_t ldc,
                            devblas_compute_type compute);

// devblas_gemm on `batch` members, a stride of elements apart. Stride 0 shares A or B.
devblas_status devblas_gemm_strided_batched(devblas_stream *stream,
                                            devblas_op op_a,
                                            devblas_op op_b,
                                            int64_t m,
                                            int64_t n,
                                            int64_t k,
                                            devblas_scalar alpha,
                                            const void *a,
                                            devblas_data_type a_type,
                                            int64_t lda,
                                            int64_t stride_a,
                                            const void *b,
                                            devblas_data_type b_type,
                                            int64_t ldb,
                                            int64_t stride_b,
                                            devblas_scalar beta,
                                            void *c,
                                            devblas_data_type c_type,
                                            int64_t ldc,
                                            int64_t stride_c,
                                            int64_t batch,
                                            devblas_compute_type compute);

// devblas_gemm on arrays of `batch` pointers, in the argument order of cublasGemmBatchedEx.
//
// Arrays in ordinary host memory are read, and their members checked, before the call returns.
// A GPU reads arrays in its own, pinned or managed memory when the work runs, unchecked: their
// pointers must be aligned to the size of an element, and no output may overlap another matrix.
devblas_status devblas_gemm_batched(devblas_stream *stream,
                                    devblas_op op_a,
                                    devblas_op op_b,
                                    int64_t m,
                                    int64_t n,
                                    int64_t k,
                                    devblas_scalar alpha,
                                    const void *const *a,
                                    devblas_data_type a_type,
                                    int64_t lda,
                                    const void *const *b,
                                    devblas_data_type b_type,
                                    int64_t ldb,
                                    devblas_scalar beta,
                                    void *const *c,
                                    devblas_data_type c_type,
                                    int64_t ldc,
                                    int64_t batch,
                                    devblas_compute_type compute);

// Checks `count` members in host memory, and makes a plan for the stream's device. No two outputs
// may overlap. The plan serves any arrays and element types.
devblas_status devblas_gemm_plan_create(devblas_stream *stream,
                                        const devblas_gemm_member *members,
                                        int64_t count,
                                        devblas_gemm_plan **plan);

// Lets go of a plan. Work already queued still runs.
devblas_status devblas_gemm_plan_destroy(devblas_gemm_plan *plan);

// devblas_gemm on each member of a plan, whose offsets count from `a`, `b` and `c`.
devblas_status devblas_gemm_planned(devblas_stream *stream,
                                    const devblas_gemm_plan *plan,
                                    devblas_scalar alpha,
                                    const void *a,
                                    devblas_data_type a_type,
                                    const void *b,
                                    devblas_data_type b_type,
                                    devblas_scalar beta,
                                    void *c,
                                    devblas_data_type c_type,
                                    devblas_compute_type compute);

// Makes a map from `entries` indices in host memory, each one of `points` points counted from 0.
devblas_status devblas_index_map_create(devblas_stream *stream,
                                        const int64_t *indices,
                                        int64_t entries,
                                        int64_t points,
                                        devblas_index_map **map);

// devblas_index_map_create from 32-bit indices.
devblas_status devblas_index_map_create_32(devblas_stream *stream,
                                           const int32_t *indices,
                                           int64_t entries,
                                           int64_t points,
                                           devblas_index_map **map);

// Lets go of a map. Work already queued still runs.
devblas_status devblas_index_map_destroy(devblas_index_map *map);

// Z[k,j] = alpha r[k] X[map[k],j]. r is double or float in device memory, or null for ones.
// X and Z may have any precisions, and are both real or both complex.
devblas_status devblas_gather(devblas_stream *stream,
                              devblas_layout layout,
                              const devblas_index_map *map,
                              int64_t vectors,
                              double alpha,
                              const void *r,
                              devblas_data_type r_type,
                              const void *x,
                              devblas_data_type x_type,
                              int64_t ldx,
                              void *z,
                              devblas_data_type z_type,
                              int64_t ldz);

// X[map[k],j] = alpha r[k] Z[k,j], with types as in devblas_gather. No point may repeat.
devblas_status devblas_scatter(devblas_stream *stream,
                               devblas_layout layout,
                               const devblas_index_map *map,
                               int64_t vectors,
                               double alpha,
                               const void *r,
                               devblas_data_type r_type,
                               const void *z,
                               devblas_data_type z_type,
                               int64_t ldz,
                               void *x,
                               devblas_data_type x_type,
                               int64_t ldx);

// X[map[k],j] += alpha r[k] Z[k,j], in the order of k, so each run gives the same bits.
devblas_status devblas_scatter_add(devblas_stream *stream,
                                   devblas_layout layout,
                                   const devblas_index_map *map,
                                   int64_t vectors,
                                   double alpha,
                                   const void *r,
                                   devblas_data_type r_type,
                                   const void *z,
                                   devblas_data_type z_type,
                                   int64_t ldz,
                                   void *x,
                                   devblas_data_type x_type,
                                   int64_t ldx);

// Makes `count` constraints on `points` points, from arrays in host memory. Constraint c says that
// X[targets[c]] = offsets[c] + the sum of weights[t] X[sources[t]], for t from starts[c] up to
// starts[c + 1]. Null offsets are zeros. No point may be constrained twice, or be a source too.
devblas_status devblas_constraints_create(devblas_stream *stream,
                                          int64_t count,
                                          const int64_t *targets,
                                          const double *offsets,
                                          const int64_t *starts,
                                          const int64_t *sources,
                                          const double *weights,
                                          int64_t points,
                                          devblas_constraints **constraints);

// Lets go of constraints. Work already queued still runs.
devblas_status devblas_constraints_destroy(devblas_constraints *constraints);

// Sets each constrained point of every vector from its sources.
devblas_status devblas_distribute(devblas_stream *stream,
                                  devblas_layout layout,
                                  const devblas_constraints *constraints,
                                  int64_t vectors,
                                  void *x,
                                  devblas_data_type x_type,
                                  int64_t ldx);

// The transpose: adds each constrained point to its sources by their weights, then sets it to zero.
devblas_status devblas_condense(devblas_stream *stream,
                                devblas_layout layout,
                                const devblas_constraints *constraints,
                                int64_t vectors,
                                void *x,
                                devblas_data_type x_type,
                                int64_t ldx);

// Opens a CUdevice, in the primary context that the CUDA runtime also uses.
devblas_status devblas_device_from_cuda_device(int32_t cuda_device, devblas_device **device);

// Works in the caller's context, which must outlive the device and everything made from it.
devblas_status devblas_device_borrow_cuda_context(CUctx_st *context, devblas_device **device);

// Queues work on the caller's stream, which must outlive the result and the memory allocated on it.
// Null is stream 0. devblas_stream_destroy leaves the caller's stream as it is.
devblas_status devblas_device_borrow_cuda_stream(devblas_device *device,
                                                 CUstream_st *cuda_stream,
                                                 devblas_stream **stream);

// The caller's event, at whichever point the caller last recorded it. It must outlive the result,
// and devblas_event_destroy leaves it as it is.
devblas_status devblas_device_borrow_cuda_event(devblas_device *device,
                                                CUevent_st *cuda_event,
                                                devblas_event **event);

// The CUdevice underneath. On the CPU, this and the calls like it give DEVBLAS_UNSUPPORTED.
devblas_status devblas_device_cuda_device(devblas_device *device, int32_t *cuda_device);

// The context underneath.
devblas_status devblas_device_cuda_context(devblas_device *device, CUctx_st **context);

// The CUDA stream underneath.
devblas_status devblas_stream_cuda_stream(devblas_stream *stream, CUstream_st **cuda_stream);

// A cuBLAS handle that the stream owns. devblas computes with another, so its settings are the caller's.
devblas_status devblas_stream_cublas_handle(devblas_stream *stream, cublasContext **handle);

// The CUDA event underneath.
devblas_status devblas_event_cuda_event(devblas_event *event, CUevent_st **cuda_event);

// Calls `enqueue` now, with the stream's context current, to put work on the CUDA stream. It returns
// null or a message, as a devblas_callback does.
devblas_status devblas_stream_enqueue_native(devblas_stream *stream,
                                             const char *(*enqueue)(void *data, CUstream_st *cuda_stream),
                                             void *data);

// Compiles CUDA C, or finds it in the cache, and takes its `extern "C" __global__` function `entry`.
// If it does not compile, devblas_last_error has the compiler's log.
devblas_status devblas_kernel_compile(devblas_device *device,
                                      const char *source,
                                      const char *entry,
                                      devblas_kernel **kernel);

// Queues a kernel. `parameters` has a pointer to each of its parameters, as for cuLaunchKernel.
devblas_status devblas_kernel_launch(devblas_stream *stream,
                                     devblas_kernel *kernel,
                                     devblas_launch launch,
                                     void **parameters);

// Lets go of a kernel. Work already queued still runs.
devblas_status devblas_kernel_destroy(devblas_kernel *kernel);

// devblas_gemm on one triangle of an n x n C. The rest of C is neither read nor written.
devblas_status devblas_gemmt(devblas_stream *stream,
                             devblas_uplo uplo,
                             devblas_op op_a,
                             devblas_op op_b,
                             int64_t n,
                             int64_t k,
                             devblas_scalar alpha,
                             const void *a,
                             devblas_data_type a_type,
                             int64_t lda,
                             const void *b,
                             devblas_data_type b_type,
                             int64_t ldb,
                             devblas_scalar beta,
                             void *c,
                             devblas_data_type c_type,
                             int64_t ldc,
                             devblas_compute_type compute);

// devblas_gemm where one of A and B is real, and the other and C are complex, at half the flops.
devblas_status devblas_gemm_mixed(devblas_stream *stream,
                                  devblas_op op_a,
                                  devblas_op op_b,
                                  int64_t m,
                                  int64_t n,
                                  int64_t k,
                                  devblas_scalar alpha,
                                  const void *a,
                                  devblas_data_type a_type,
                                  int64_t lda,
                                  const void *b,
                                  devblas_data_type b_type,
                                  int64_t ldb,
                                  devblas_scalar beta,
                                  void *c,
                                  devblas_data_type c_type,
                                  int64_t ldc,
                                  devblas_compute_type compute);

// C = alpha op(A) + beta C, where C is m x n.
devblas_status devblas_geam(devblas_stream *stream,
                            devblas_op op,
                            int64_t m,
                            int64_t n,
                            devblas_scalar alpha,
                            const void *a,
                            devblas_data_type a_type,
                            int64_t lda,
                            devblas_scalar beta,
                            void *c,
                            int64_t ldc);

// C = alpha A B + beta C or alpha B A + beta C, from one triangle of a Hermitian A. C is m x n.
devblas_status devblas_hemm(devblas_stream *stream,
                            devblas_side side,
                            devblas_uplo uplo,
                            int64_t m,
                            int64_t n,
                            devblas_scalar alpha,
                            const void *a,
                            devblas_data_type a_type,
                            int64_t lda,
                            const void *b,
                            int64_t ldb,
                            devblas_scalar beta,
                            void *c,
                            int64_t ldc,
                            devblas_compute_type compute);

// devblas_hemm for a symmetric A.
devblas_status devblas_symm(devblas_stream *stream,
                            devblas_side side,
                            devblas_uplo uplo,
                            int64_t m,
                            int64_t n,
                            devblas_scalar alpha,
                            const void *a,
                            devblas_data_type a_type,
                            int64_t lda,
                            const void *b,
                            int64_t ldb,
                            devblas_scalar beta,
                            void *c,
                            int64_t ldc,
                            devblas_compute_type compute);

// C = alpha op(A) op(A)^H + beta C on one triangle, where op(A) is n x k. alpha and beta are real.
devblas_status devblas_herk(devblas_stream *stream,
                            devblas_uplo uplo,
                            devblas_op op,
                            int64_t n,
                            int64_t k,
                            devblas_scalar alpha,
                            const void *a,
                            devblas_data_type a_type,
                            int64_t lda,
                            devblas_scalar beta,
                            void *c,
                            int64_t ldc,
                            devblas_compute_type compute);

// C = alpha op(A) op(A)^T + beta C on one triangle, where op(A) is n x k.
devblas_status devblas_syrk(devblas_stream *stream,
                            devblas_uplo uplo,
                            devblas_op op,
                            int64_t n,
                            int64_t k,
                            devblas_scalar alpha,
                            const void *a,
                            devblas_data_type a_type,
                            int64_t lda,
                            devblas_scalar beta,
                            void *c,
                            int64_t ldc,
                            devblas_compute_type compute);

// C = alpha op(A) op(B)^H + conj(alpha) op(B) op(A)^H + beta C on one triangle. beta is real.
devblas_status devblas_her2k(devblas_stream *stream,
                             devblas_uplo uplo,
                             devblas_op op,
                             int64_t n,
                             int64_t k,
                             devblas_scalar alpha,
                             const void *a,
                             devblas_data_type a_type,
                             int64_t lda,
                             const void *b,
                             int64_t ldb,
                             devblas_scalar beta,
                             void *c,
                             int64_t ldc,
                             devblas_compute_type compute);

// C = alpha op(A) op(B)^T + alpha op(B) op(A)^T + beta C on one triangle.
devblas_status devblas_syr2k(devblas_stream *stream,
                             devblas_uplo uplo,
                             devblas_op op,
                             int64_t n,
                             int64_t k,
                             devblas_scalar alpha,
                             const void *a,
                             devblas_data_type a_type,
                             int64_t lda,
                             const void *b,
                             int64_t ldb,
                             devblas_scalar beta,
                             void *c,
                             int64_t ldc,
                             devblas_compute_type compute);

// B = alpha op(A)^-1 B or alpha B op(A)^-1, for triangular A. B is m x n.
devblas_status devblas_trsm(devblas_stream *stream,
                            devblas_side side,
                            devblas_uplo uplo,
                            devblas_op op,
                            devblas_diag diag,
                            int64_t m,
                            int64_t n,
                            devblas_scalar alpha,
                            const void *a,
                            devblas_data_type a_type,
                            int64_t lda,
                            void *b,
                            int64_t ldb);

// B = alpha op(A) B or alpha B op(A), for triangular A. B is m x n.
devblas_status devblas_trmm(devblas_stream *stream,
                            devblas_side side,
                            devblas_uplo uplo,
                            devblas_op op,
                            devblas_diag diag,
                            int64_t m,
                            int64_t n,
                            devblas_scalar alpha,
                            const void *a,
                            devblas_data_type a_type,
                            int64_t lda,
                            void *b,
                            int64_t ldb);

// For a wrapper whose arrays may be temporaries, as in Fortran. After it, the work queued so far needs none of `count`
// arrays, unless they came from devblas_malloc or are in a GPU's reach. Only an asynchronous CPU stream has to wait.
// Null is allowed, for the stream and for each array.
devblas_status devblas_settle_stream(devblas_stream *stream, const void *const *arrays, int64_t count);

// Allocates device memory, aligned to 64 bytes, for work queued on the stream from now on.
devblas_status devblas_malloc(devblas_stream *stream, size_t bytes, void **pointer);

// devblas_malloc in one kind of memory. devblas_free frees every kind.
devblas_status devblas_malloc_in(devblas_stream *stream, devblas_memory_kind kind, size_t bytes, void **pointer);

// Frees memory from devblas_malloc after the work queued so far on the stream. Null is allowed.
devblas_status devblas_free(devblas_stream *stream, void *pointer);

// Plans H = L (the sum of the cell matrices and the projectors) R, from arrays in host memory. Cell c has
// sizes[c] nodes, and `indices` gives the point of each node, cell after cell. L and R are diagonal, and null
// stands for ones. The matrices start as zeros. Real ones apply to complex vectors too, and 64-bit to 32-bit.
devblas_status devblas_cell_operator_create(devblas_stream *stream,
                                            int64_t points,
                                            int64_t cells,
                                            const int64_t *sizes,
                                            const int64_t *indices,
                                            const double *left,
                                            const double *right,
                                            devblas_data_type data_type,
                                            devblas_operator **h);

// Copies op(A) for `batch` matrices of order n to the cells from `first` on. Element (i, j) takes node j to node i.
devblas_status devblas_cell_operator_set_matrices(devblas_stream *stream,
                                                  devblas_operator *h,
                                                  int64_t first,
                                                  devblas_op op_a,
                                                  int64_t n,
                                                  const void *a,
                                                  devblas_data_type a_type,
                                                  int64_t lda,
                                                  int64_t stride_a,
                                                  int64_t batch);

// Replaces the nonlocal term by the sum of P D P^H over atoms, from arrays in host memory. Atom t has projectors[t]
// projectors on sizes[t] points. Atom after atom, `indices` lists those points, `values` has each P (points by
// projectors) and `couplings` each D, column-major. The type is DEVBLAS_R_64F or DEVBLAS_C_64F.
devblas_status devblas_cell_operator_set_projectors(devblas_stream *stream,
                                                    devblas_operator *h,
                                                    int64_t atoms,
                                                    const int64_t *projectors,
                                                    const int64_t *sizes,
                                                    const int64_t *indices,
                                                    const void *values,
                                                    const void *couplings,
                                                    devblas_data_type data_type);

// Makes an operator from a copy of the whole of a square matrix, on one rank.
devblas_status devblas_dense_operator_create(devblas_stream *stream,
                                             int64_t n,
                                             const void *a,
                                             devblas_data_type a_type,
                                             int64_t lda,
                                             devblas_operator **h);

// Makes an operator from the caller's function, which is given `data`.
devblas_status devblas_callback_operator_create(devblas_apply_callback apply, void *data, devblas_operator **h);

// Lets go of an operator. Work already queued still runs.
devblas_status devblas_operator_destroy(devblas_operator *h);

// Y = a H X + b X + c Y. With c = 0, Y is not read.
devblas_status devblas_operator_apply(devblas_stream *stream,
                                      const devblas_operator *h,
                                      devblas_layout layout,
                                      int64_t points,
                                      int64_t vectors,
                                      double a,
                                      double b,
                                      double c,
                                      const void *x,
                                      int64_t ldx,
                                      void *y,
                                      int64_t ldy,
                                      devblas_data_type data_type,
                                      devblas_compute_type compute);

// Plans `count` of an operator's cells, listed in host memory. The subset follows later changes of their matrices.
devblas_status devblas_cell_subset_create(devblas_stream *stream,
                                          const devblas_operator *h,
                                          int64_t count,
                                          const int64_t *cells,
                                          devblas_cell_subset **subset);

// Lets go of a subset. Work already queued still runs.
devblas_status devblas_cell_subset_destroy(devblas_cell_subset *subset);

// devblas_operator_apply at every point, where H has only the subset's cells and no projectors. With b = 0, X is
// read only at the subset's points. With c = 1 too, Y is touched only there.
devblas_status devblas_cell_operator_apply_subset(devblas_stream *stream,
                                                  const devblas_operator *h,
                                                  const devblas_cell_subset *subset,
                                                  devblas_layout layout,
                                                  int64_t vectors,
                                                  double a,
                                                  double b,
                                                  double c,
                                                  const void *x,
                                                  int64_t ldx,
                                                  void *y,
                                                  int64_t ldy,
                                                  devblas_data_type data_type,
                                                  devblas_compute_type compute);

// Y = D P^H R X: a block with a point for each projector, atom after atom. Where atoms span ranks, sum Y over them.
devblas_status devblas_cell_operator_project(devblas_stream *stream,
                                             const devblas_operator *h,
                                             devblas_layout layout,
                                             int64_t vectors,
                                             const void *x,
                                             int64_t ldx,
                                             void *y,
                                             int64_t ldy,
                                             devblas_data_type data_type,
                                             devblas_compute_type compute);

// Y += a L P X, where X comes from devblas_cell_operator_project.
devblas_status devblas_cell_operator_add_projected(devblas_stream *stream,
                                                   const devblas_operator *h,
                                                   devblas_layout layout,
                                                   int64_t vectors,
                                                   double a,
                                                   const void *x,
                                                   int64_t ldx,
                                                   void *y,
                                                   int64_t ldy,
                                                   devblas_data_type data_type,
                                                   devblas_compute_type compute);

// How many GPUs there are. Without a driver there are none, and a driver that fails is an error.
devblas_status devblas_gpu_count(int64_t *count);

// What the device is.
devblas_status devblas_device_properties(devblas_device *device, devblas_properties *properties);

// The free and total bytes of the GPU or the host, over all processes.
devblas_status devblas_device_memory_info(devblas_device *device, size_t *free_bytes, size_t *total_bytes);

// The device's live, pending and peak bytes.
devblas_status devblas_device_memory_usage(devblas_device *device, devblas_memory_usage *usage);

// Limits the live and pending bytes of later allocations. SIZE_MAX, the default, is no limit.
devblas_status devblas_device_set_memory_limit(devblas_device *device, size_t bytes);

// Waits for pending frees, and gives the memory that a GPU's pool keeps back to the driver.
devblas_status devblas_device_trim(devblas_device *device);

// Describes this build, the devices, NVIDIA's libraries and the environment, for a bug report.
// It opens each GPU in turn. The text is good until this thread asks again.
devblas_status devblas_report(const char **text);

// Opens "auto", "cpu", "cuda", "cuda:N" or "cuda:local". A null name reads DEVBLAS_DEVICE.
devblas_status devblas_device_open(const char *name, devblas_device **device);

// devblas_device_open for an MPI process: a name with no number takes GPU `local_rank % count`.
devblas_status devblas_device_open_for_rank(const char *name, int64_t local_rank, devblas_device **device);

// Waits for the work queued so far on all of the device's streams, and reports the first failure.
devblas_status devblas_device_synchronize(devblas_device *device);

// Lets go of a device and its default stream. Other streams and memory on it stay good.
devblas_status devblas_device_close(devblas_device *device);

// Describes a device, as "cuda:0 (NVIDIA H100 80GB HBM3)". The text lives as long as the device.
devblas_status devblas_device_name(devblas_device *device, const char **name);

// The stream that a device starts with and owns. On a GPU it is CUDA's stream 0.
devblas_status devblas_device_default_stream(devblas_device *device, devblas_stream **stream);

// Makes a stream. As from cudaStreamCreate, a GPU stream is ordered against stream 0. A CPU
// stream runs its work before each call returns.
devblas_status devblas_stream_create(devblas_device *device, devblas_stream **stream);

// Makes a stream whose calls only queue their work, on the CPU too.
devblas_status devblas_stream_create_async(devblas_device *device, devblas_stream **stream);

// Lets go of a stream. Work already queued still runs. A default stream is left as it is.
devblas_status devblas_stream_destroy(devblas_stream *stream);

// Waits for all the work queued so far, and reports any of it that failed.
devblas_status devblas_stream_synchronize(devblas_stream *stream);

// Makes an event that completes with the work queued so far.
devblas_status devblas_stream_record(devblas_stream *stream, devblas_event **event);

// Holds back the work queued from now on until the event completes.
devblas_status devblas_stream_wait(devblas_stream *stream, devblas_event *event);

// Waits until the event completes.
devblas_status devblas_event_synchronize(devblas_event *event);

// Sets `complete` to 1 if the event has completed, else to 0.
devblas_status devblas_event_query(devblas_event *event, int32_t *complete);

// The time on the device from `start` to `end`. It waits for both.
devblas_status devblas_event_elapsed(devblas_event *start, devblas_event *end, double *seconds);

// Lets go of an event. Waits already queued still hold.
devblas_status devblas_event_destroy(devblas_event *event);

// Factors a Hermitian positive definite A as L L^H or U^H U. Only that triangle is read and written.
devblas_status devblas_potrf(devblas_stream *stream,
                             devblas_uplo uplo,
                             int64_t n,
                             void *a,
                             devblas_data_type a_type,
                             int64_t lda);

// devblas_potrf on `batch` members, a stride of elements apart.
devblas_status devblas_potrf_strided_batched(devblas_stream *stream,
                                             devblas_uplo uplo,
                                             int64_t n,
                                             void *a,
                                             devblas_data_type a_type,
                                             int64_t lda,
                                             int64_t stride_a,
                                             int64_t batch);

// B = A^-1 B, from the factor that devblas_potrf left. B is n x nrhs.
devblas_status devblas_potrs(devblas_stream *stream,
                             devblas_uplo uplo,
                             int64_t n,
                             int64_t nrhs,
                             const void *a,
                             devblas_data_type a_type,
                             int64_t lda,
                             void *b,
                             int64_t ldb);

// Inverts a triangular A in place.
devblas_status devblas_trtri(devblas_stream *stream,
                             devblas_uplo uplo,
                             devblas_diag diag,
                             int64_t n,
                             void *a,
                             devblas_data_type a_type,
                             int64_t lda);

// Factors A as P A = L U. `pivots` is in host memory and gets n entries, counted from 1 as in LAPACK.
devblas_status devblas_getrf(devblas_stream *stream,
                             int64_t n,
                             void *a,
                             devblas_data_type a_type,
                             int64_t lda,
                             int64_t *pivots);

// B = A^-1 B, from the factors and pivots that devblas_getrf gave.
devblas_status devblas_getrs(devblas_stream *stream,
                             int64_t n,
                             int64_t nrhs,
                             const void *a,
                             devblas_data_type a_type,
                             int64_t lda,
                             const int64_t *pivots,
                             void *b,
                             int64_t ldb);

// B = A^-1 B. The factors replace A.
devblas_status devblas_gesv(devblas_stream *stream,
                            int64_t n,
                            int64_t nrhs,
                            void *a,
                            devblas_data_type a_type,
                            int64_t lda,
                            void *b,
                            int64_t ldb);

// A = A^-1
devblas_status devblas_inverse(devblas_stream *stream, int64_t n, void *a, devblas_data_type a_type, int64_t lda);

// Factors an m x n A, with m >= n, as Q R. Q replaces A, and R is n x n.
devblas_status devblas_qr(devblas_stream *stream,
                          int64_t m,
                          int64_t n,
                          void *a,
                          devblas_data_type a_type,
                          int64_t lda,
                          void *r,
                          int64_t ldr);

// Solves A x = lambda x, from one triangle of a real symmetric or complex Hermitian A.
// w is real and in device memory, and gets the eigenvalues in ascending order. Eigenvectors replace A.
devblas_status devblas_heevd(devblas_stream *stream,
                             devblas_uplo uplo,
                             int64_t n,
                             void *a,
                             devblas_data_type a_type,
                             int64_t lda,
                             void *w);

// devblas_heevd for the lowest m eigenvalues. Their vectors, if wanted, replace the first m columns of A.
devblas_status devblas_heevdx(devblas_stream *stream,
                              devblas_job job,
                              devblas_uplo uplo,
                              int64_t n,
                              int64_t m,
                              void *a,
                              devblas_data_type a_type,
                              int64_t lda,
                              void *w);

// devblas_heevdx on `batch` members, a stride of elements apart.
devblas_status devblas_heevdx_strided_batched(devblas_stream *stream,
                                              devblas_job job,
                                              devblas_uplo uplo,
                                              int64_t n,
                                              int64_t m,
                                              void *a,
                                              devblas_data_type a_type,
                                              int64_t lda,
                                              int64_t stride_a,
                                              void *w,
                                              int64_t stride_w,
                                              int64_t batch);

// devblas_heevd for A x = lambda B x, with B positive definite. The vectors have X^H B X = I.
// B is factored in place, as by devblas_potrf.
devblas_status devblas_hegvd(devblas_stream *stream,
                             devblas_uplo uplo,
                             int64_t n,
                             void *a,
                             devblas_data_type a_type,
                             int64_t lda,
                             void *b,
                             int64_t ldb,
                             void *w);

// devblas_hegvd for the lowest m eigenvalues, as in devblas_heevdx.
devblas_status devblas_hegvdx(devblas_stream *stream,
                              devblas_job job,
                              devblas_uplo uplo,
                              int64_t n,
                              int64_t m,
                              void *a,
                              devblas_data_type a_type,
                              int64_t lda,
                              void *b,
                              int64_t ldb,
                              void *w);

// devblas_hegvdx on `batch` members, a stride of elements apart.
devblas_status devblas_hegvdx_strided_batched(devblas_stream *stream,
                                              devblas_job job,
                                              devblas_uplo uplo,
                                              int64_t n,
                                              int64_t m,
                                              void *a,
                                              devblas_data_type a_type,
                                              int64_t lda,
                                              int64_t stride_a,
                                              void *b,
                                              int64_t ldb,
                                              int64_t stride_b,
                                              void *w,
                                              int64_t stride_w,
                                              int64_t batch);

// The message of this thread's last failure, or "". It is good until the thread's next failure.
const char *devblas_last_error(void);

// For a wrapper that checks arguments itself: makes `message` this thread's last error, and returns
// DEVBLAS_INVALID_ARGUMENT.
devblas_status devblas_refuse(const char *message);

// Makes a solver that gives an operator up to `panel` vectors at once, or 256 for 0. Null `ranks` means one process.
// A `metric` S, which must outlive the solver and be near the identity, makes the problem H x = lambda S x.
devblas_status devblas_solver_create(devblas_stream *stream,
                                     devblas_layout layout,
                                     int64_t panel,
                                     const devblas_ranks *ranks,
                                     const devblas_operator *metric,
                                     devblas_solver **solver);

// Lets go of a solver and its scratch. Work already queued still runs.
devblas_status devblas_solver_destroy(devblas_solver *solver);

// devblas_settle_stream on a solver's stream. It is not collective.
devblas_status devblas_settle_solver(const devblas_solver *solver, const void *const *arrays, int64_t count);

// Fills X with parts from -1/2 to 1/2, which depend on the seed and the rank.
devblas_status devblas_randomize(const devblas_solver *solver, int64_t seed, devblas_block x);

// From about 20 Lanczos steps: the lowest Ritz value, and a number that is in practice above every eigenvalue.
// They go to host memory.
devblas_status devblas_lanczos_bounds(const devblas_solver *solver,
                                      const devblas_operator *h,
                                      devblas_data_type data_type,
                                      int64_t points,
                                      int64_t steps,
                                      double *lowest,
                                      double *highest);

// X = p(H) X, in X's own type.
devblas_status devblas_filter(const devblas_solver *solver,
                              const devblas_operator *h,
                              devblas_polynomial p,
                              devblas_block x,
                              devblas_compute_type compute);

// X = p(H) X for Ritz vectors with the real values w. It runs on their residuals, so with DEVBLAS_COMPUTE_32F or
// DEVBLAS_COMPUTE_32F_FAST_TF32 a 64-bit X still converges in 64 bits.
devblas_status devblas_residual_filter(const devblas_solver *solver,
                                       const devblas_operator *h,
                                       devblas_polynomial p,
                                       devblas_block x,
                                       const void *w,
                                       devblas_compute_type compute);

// S = X^H X, with any metric between the two, in both triangles. With a 32-bit compute type, only the diagonal
// blocks of a 64-bit S, each a panel wide, are in full precision.
devblas_status devblas_overlap(const devblas_solver *solver,
                               devblas_block x,
                               void *s,
                               int64_t lds,
                               devblas_compute_type compute);

// A = X^H H X for a Hermitian H, as in devblas_overlap.
devblas_status devblas_subspace_matrix(const devblas_solver *solver,
                                       const devblas_operator *h,
                                       devblas_block x,
                                       void *a,
                                       int64_t lda,
                                       devblas_compute_type compute);

// X = X U in place, for a square U. With a 32-bit compute type, only U's diagonal is in full precision.
devblas_status devblas_rotate(const devblas_solver *solver,
                              devblas_block x,
                              const void *u,
                              int64_t ldu,
                              devblas_compute_type compute);

// Makes the vectors orthonormal by Cholesky passes. A rank-deficient block gives DEVBLAS_SINGULAR.
devblas_status devblas_orthonormalize(const devblas_solver *solver, devblas_block x, devblas_compute_type compute);

// Replaces X, which need not be orthonormal, by the Ritz vectors of its span, and the real w by their values.
devblas_status devblas_rayleigh_ritz(const devblas_solver *solver,
                                     const devblas_operator *h,
                                     devblas_block x,
                                     void *w,
                                     devblas_compute_type compute);

// The norm of H x - w S x for each vector, as a real number in device memory.
devblas_status devblas_residual_norms(const devblas_solver *solver,
                                      const devblas_operator *h,
                                      devblas_block x,
                                      const void *w,
                                      void *norms);

// The lowest eigenpairs of a Hermitian H, from a guess X of full rank, with a filter in the compute type. The real w
// gets a value for each vector. Unless it is null, `report` is called before the first pass and after each. After
// DEVBLAS_NO_CONVERGENCE, X and w hold the last pairs.
devblas_status devblas_lowest_eigenpairs(const devblas_solver *solver,
                                         const devblas_operator *h,
                                         devblas_goal goal,
                                         devblas_block x,
                                         void *w,
                                         devblas_compute_type compute,
                                         devblas_progress_callback report,
                                         void *data);

// Copies in any direction between the host and the stream's device. A copy from or to ordinary
// host memory has finished when the call returns, and any other is only queued.
devblas_status devblas_memcpy(devblas_stream *stream, void *to, const void *from, size_t bytes);

// devblas_memcpy on `depth` planes of `height` runs of `width` bytes. A pitch is the bytes from one
// run to the next, and a plane pitch the bytes from one plane to the next.
devblas_status devblas_memcpy_box(devblas_stream *stream,
                                  void *to,
                                  size_t to_pitch,
                                  size_t to_plane_pitch,
                                  const void *from,
                                  size_t from_pitch,
                                  size_t from_plane_pitch,
                                  size_t width,
                                  size_t height,
                                  size_t depth);

// Sets bytes of device or pinned memory.
devblas_status devblas_memset(devblas_stream *stream, void *to, uint8_t byte, size_t bytes);

// devblas_memset on a box, given as for devblas_memcpy_box.
devblas_status devblas_memset_box(devblas_stream *stream,
                                  void *to,
                                  size_t pitch,
                                  size_t plane_pitch,
                                  uint8_t byte,
                                  size_t width,
                                  size_t height,
                                  size_t depth);

// Sets every element of `batch` m x n matrices to `value`, rounded once.
devblas_status devblas_fill(devblas_stream *stream,
                            int64_t m,
                            int64_t n,
                            devblas_scalar value,
                            void *a,
                            devblas_data_type a_type,
                            int64_t lda,
                            int64_t stride_a,
                            int64_t batch);

// y = alpha x + y. Here, in axpby and in copy, x and y may have any of the eight types.
devblas_status devblas_axpy(devblas_stream *stream,
                            int64_t n,
                            devblas_scalar alpha,
                            const void *x,
                            devblas_data_type x_type,
                            int64_t incx,
                            void *y,
                            devblas_data_type y_type,
                            int64_t incy);

// y = alpha x + beta y. With beta = 0, y is not read.
devblas_status devblas_axpby(devblas_stream *stream,
                             int64_t n,
                             devblas_scalar alpha,
                             const void *x,
                             devblas_data_type x_type,
                             int64_t incx,
                             devblas_scalar beta,
                             void *y,
                             devblas_data_type y_type,
                             int64_t incy);

// x = alpha x
devblas_status devblas_scal(devblas_stream *stream,
                            int64_t n,
                            devblas_scalar alpha,
                            void *x,
                            devblas_data_type x_type,
                            int64_t incx);

// y = x
devblas_status devblas_copy(devblas_stream *stream,
                            int64_t n,
                            const void *x,
                            devblas_data_type x_type,
                            int64_t incx,
                            void *y,
                            devblas_data_type y_type,
                            int64_t incy);

// Exchanges x and y.
devblas_status devblas_swap(devblas_stream *stream,
                            int64_t n,
                            void *x,
                            devblas_data_type x_type,
                            int64_t incx,
                            void *y,
                            int64_t incy);

// result = sum of x y. It is in device memory, and has the type of x and y.
devblas_status devblas_dot(devblas_stream *stream,
                           int64_t n,
                           const void *x,
                           devblas_data_type x_type,
                           int64_t incx,
                           const void *y,
                           int64_t incy,
                           void *result);

// result = sum of conj(x) y
devblas_status devblas_dotc(devblas_stream *stream,
                            int64_t n,
                            const void *x,
                            devblas_data_type x_type,
                            int64_t incx,
                            const void *y,
                            int64_t incy,
                            void *result);

// result = the 2-norm of x. It is in device memory, and is real, in the precision of x.
devblas_status devblas_nrm2(devblas_stream *stream,
                            int64_t n,
                            const void *x,
                            devblas_data_type x_type,
                            int64_t incx,
                            void *result);

// result = sum of |Re x| + |Im x|, which is real as in devblas_nrm2.
devblas_status devblas_asum(devblas_stream *stream,
                            int64_t n,
                            const void *x,
                            devblas_data_type x_type,
                            int64_t incx,
                            void *result);

// result = where the largest |Re x| + |Im x| first occurs, counted from 1. It is in device memory.
devblas_status devblas_iamax(devblas_stream *stream,
                             int64_t n,
                             const void *x,
                             devblas_data_type x_type,
                             int64_t incx,
                             int64_t *result);

// y = alpha op(A) x + beta y, where A is m x n.
devblas_status devblas_gemv(devblas_stream *stream,
                            devblas_op op,
                            int64_t m,
                            int64_t n,
                            devblas_scalar alpha,
                            const void *a,
                            devblas_data_type a_type,
                            int64_t lda,
                            const void *x,
                            int64_t incx,
                            devblas_scalar beta,
                            void *y,
                            int64_t incy);

// y = alpha A x + beta y, from one triangle of a Hermitian A.
devblas_status devblas_hemv(devblas_stream *stream,
                            devblas_uplo uplo,
                            int64_t n,
                            devblas_scalar alpha,
                            const void *a,
                            devblas_data_type a_type,
                            int64_t lda,
                            const void *x,
                            int64_t incx,
                            devblas_scalar beta,
                            void *y,
                            int64_t incy);

// devblas_hemv for a symmetric A.
devblas_status devblas_symv(devblas_stream *stream,
                            devblas_uplo uplo,
                            int64_t n,
                            devblas_scalar alpha,
                            const void *a,
                            devblas_data_type a_type,
                            int64_t lda,
                            const void *x,
                            int64_t incx,
                            devblas_scalar beta,
                            void *y,
                            int64_t incy);

// A = alpha x op(y) + A, where A is m x n, and op is DEVBLAS_OP_T or, to conjugate y, DEVBLAS_OP_C.
devblas_status devblas_ger(devblas_stream *stream,
                           devblas_op op,
                           int64_t m,
                           int64_t n,
                           devblas_scalar alpha,
                           const void *x,
                           devblas_data_type x_type,
                           int64_t incx,
                           const void *y,
                           int64_t incy,
                           void *a,
                           int64_t lda);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* DEVBLAS_H */
