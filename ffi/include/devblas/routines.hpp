// The routines of devblas.h, for <devblas.hpp>. Pass `{}` for a factor that is absent.
//
// Generated from devblas.h: run `UPDATE_HEADER=1 cargo test --test header`.
#pragma once

#include <devblas/types.hpp>

namespace devblas {

template <> inline void release(devblas_gemm_plan *handle) noexcept { devblas_gemm_plan_destroy(handle); }
template <> inline void release(devblas_index_map *handle) noexcept { devblas_index_map_destroy(handle); }
template <> inline void release(devblas_constraints *handle) noexcept { devblas_constraints_destroy(handle); }
template <> inline void release(devblas_kernel *handle) noexcept { devblas_kernel_destroy(handle); }
template <> inline void release(devblas_operator *handle) noexcept { devblas_operator_destroy(handle); }
template <> inline void release(devblas_cell_subset *handle) noexcept { devblas_cell_subset_destroy(handle); }
template <> inline void release(devblas_device *handle) noexcept { devblas_device_close(handle); }
template <> inline void release(devblas_stream *handle) noexcept { devblas_stream_destroy(handle); }
template <> inline void release(devblas_event *handle) noexcept { devblas_event_destroy(handle); }
template <> inline void release(devblas_solver *handle) noexcept { devblas_solver_destroy(handle); }

// Z[i,j] = alpha r[i] u[j] X[i,j] + beta v[j] Y[i,j], for point i and vector j.
//
// r, u and v are real, of `factor_type`, and null stands for ones. With beta = 0, Y may be null.
// Z may be X or Y. The blocks may have any of the eight types.
template <class Factor = double, class X, class Y = double, class Z>
void block_update(devblas_stream *stream, devblas_layout layout, int64_t points, int64_t vectors, const Factor *r,
    const Factor *u, const Factor *v, Scalar alpha, const X *x, int64_t ldx, Scalar beta, const Y *y, int64_t ldy, Z *z,
    int64_t ldz) {
  check(devblas_block_update(stream, layout, points, vectors, r, u, v, data_type<Factor>(), alpha, x, data_type<X>(),
      ldx, beta, y, data_type<Y>(), ldy, z, data_type<Z>(), ldz));
}

// Y[i,j] = alpha[j] X[i,j] + beta[j] Y[i,j]. The factors are in device memory, as a reduction
// leaves them. They may be complex, and null stands for ones.
template <class Factor = double, class X, class Y = double>
void block_axpby(devblas_stream *stream, devblas_layout layout, int64_t points, int64_t vectors, const Factor *alpha,
    const Factor *beta, const X *x, int64_t ldx, Y *y, int64_t ldy) {
  check(devblas_block_axpby(stream, layout, points, vectors, alpha, beta, data_type<Factor>(), x, data_type<X>(), ldx,
      y, data_type<Y>(), ldy));
}

// Y = X, for m x n matrices of any of the eight types. Each element is rounded once.
template <class X, class Y = double>
void convert(devblas_stream *stream, int64_t m, int64_t n, const X *x, int64_t ldx, Y *y, int64_t ldy) {
  check(devblas_convert(stream, m, n, x, data_type<X>(), ldx, y, data_type<Y>(), ldy));
}

// Z = X Y element by element, or conj(X) Y if `conjugate` is not 0. Either input may be real.
template <class X, class Y = double, class Z>
void hadamard(devblas_stream *stream, int32_t conjugate, int64_t m, int64_t n, const X *x, int64_t ldx, const Y *y,
    int64_t ldy, Z *z, int64_t ldz) {
  check(devblas_hadamard(stream, conjugate, m, n, x, data_type<X>(), ldx, y, data_type<Y>(), ldy, z, data_type<Z>(),
      ldz));
}

// Z[i q + k, j] = X[i,j] Y[k,j], where X has p points and Y has q.
template <class X, class Y = double, class Z>
void khatri_rao(devblas_stream *stream, devblas_layout layout, int64_t p, int64_t q, int64_t vectors, const X *x,
    int64_t ldx, const Y *y, int64_t ldy, Z *z, int64_t ldz) {
  check(devblas_khatri_rao(stream, layout, p, q, vectors, x, data_type<X>(), ldx, y, data_type<Y>(), ldy, z,
      data_type<Z>(), ldz));
}

// X = 1 / X, element by element.
template <class X>
void reciprocal(devblas_stream *stream, int64_t m, int64_t n, X *x, int64_t ldx) {
  check(devblas_reciprocal(stream, m, n, x, data_type<X>(), ldx));
}

// The real and the imaginary parts of Z, as two matrices with one type and leading dimension.
template <class Z, class Part>
void split(devblas_stream *stream, int64_t m, int64_t n, const Z *z, int64_t ldz, Part *re, Part *im, int64_t ld_part) {
  check(devblas_split(stream, m, n, z, data_type<Z>(), ldz, re, im, data_type<Part>(), ld_part));
}

// Z = re + i im
template <class Part, class Z>
void join(devblas_stream *stream, int64_t m, int64_t n, const Part *re, const Part *im, int64_t ld_part, Z *z,
    int64_t ldz) {
  check(devblas_join(stream, m, n, re, im, data_type<Part>(), ld_part, z, data_type<Z>(), ldz));
}

// result[j] = sum over points i of X[i,j] Y[i,j], with conj(X) if `conjugate` is not 0.
// The result is in device memory, and has the blocks' type.
template <class X>
void block_dot(devblas_stream *stream, devblas_layout layout, int32_t conjugate, int64_t points, int64_t vectors,
    const X *x, int64_t ldx, const X *y, int64_t ldy, X *result) {
  check(devblas_block_dot(stream, layout, conjugate, points, vectors, x, data_type<X>(), ldx, y, ldy, result));
}

// result[j] = the 2-norm of vector j. It is in device memory, and is real.
template <class X>
void block_nrm2(devblas_stream *stream, devblas_layout layout, int64_t points, int64_t vectors, const X *x, int64_t ldx,
    Real<X> *result) {
  check(devblas_block_nrm2(stream, layout, points, vectors, x, data_type<X>(), ldx, result));
}

// result[j] = the largest |Re x| + |Im x| in vector j. It is in device memory, and is real.
template <class X>
void block_amax(devblas_stream *stream, devblas_layout layout, int64_t points, int64_t vectors, const X *x, int64_t ldx,
    Real<X> *result) {
  check(devblas_block_amax(stream, layout, points, vectors, x, data_type<X>(), ldx, result));
}

// result[i] = sum over vectors j of f[j] conj(X[i,j]) Y[i,j]. f is real, in the blocks' precision.
// The result has the blocks' type, or is real and takes the real part.
template <class X, class Result>
void density(devblas_stream *stream, devblas_layout layout, int64_t points, int64_t vectors, const Real<X> *f,
    const X *x, int64_t ldx, const X *y, int64_t ldy, Result *result) {
  check(devblas_density(stream, layout, points, vectors, f, x, data_type<X>(), ldx, y, ldy, result,
      data_type<Result>()));
}

// C = alpha op(A) op(B) + beta C, in the argument order of cublasGemmEx.
//
// A and B have one type, and C has it too. From 16-bit inputs, C may instead be 32-bit.
// With beta = 0, C is not read; with alpha = 0, A and B are not.
template <class A, class B, class C>
void gemm(devblas_stream *stream, devblas_op op_a, devblas_op op_b, int64_t m, int64_t n, int64_t k, Scalar alpha,
    const A *a, int64_t lda, const B *b, int64_t ldb, Scalar beta, C *c, int64_t ldc,
    devblas_compute_type compute = DEVBLAS_COMPUTE_DEFAULT) {
  check(devblas_gemm(stream, op_a, op_b, m, n, k, alpha, a, data_type<A>(), lda, b, data_type<B>(), ldb, beta, c,
      data_type<C>(), ldc, compute));
}

// devblas_gemm on `batch` members, a stride of elements apart. Stride 0 shares A or B.
template <class A, class B, class C>
void gemm_strided_batched(devblas_stream *stream, devblas_op op_a, devblas_op op_b, int64_t m, int64_t n, int64_t k,
    Scalar alpha, const A *a, int64_t lda, int64_t stride_a, const B *b, int64_t ldb, int64_t stride_b, Scalar beta,
    C *c, int64_t ldc, int64_t stride_c, int64_t batch, devblas_compute_type compute = DEVBLAS_COMPUTE_DEFAULT) {
  check(devblas_gemm_strided_batched(stream, op_a, op_b, m, n, k, alpha, a, data_type<A>(), lda, stride_a, b,
      data_type<B>(), ldb, stride_b, beta, c, data_type<C>(), ldc, stride_c, batch, compute));
}

// devblas_gemm on arrays of `batch` pointers, in the argument order of cublasGemmBatchedEx.
//
// Arrays in ordinary host memory are read, and their members checked, before the call returns.
// A GPU reads arrays in its own, pinned or managed memory when the work runs, unchecked: their
// pointers must be aligned to the size of an element, and no output may overlap another matrix.
template <class A, class B, class C>
void gemm_batched(devblas_stream *stream, devblas_op op_a, devblas_op op_b, int64_t m, int64_t n, int64_t k,
    Scalar alpha, const A *const *a, int64_t lda, const B *const *b, int64_t ldb, Scalar beta, C *const *c, int64_t ldc,
    int64_t batch, devblas_compute_type compute = DEVBLAS_COMPUTE_DEFAULT) {
  check(devblas_gemm_batched(stream, op_a, op_b, m, n, k, alpha, reinterpret_cast<const void *const *>(a),
      data_type<A>(), lda, reinterpret_cast<const void *const *>(b), data_type<B>(), ldb, beta,
      reinterpret_cast<void *const *>(c), data_type<C>(), ldc, batch, compute));
}

// Checks `count` members in host memory, and makes a plan for the stream's device. No two outputs
// may overlap. The plan serves any arrays and element types.
inline Handle<devblas_gemm_plan> gemm_plan_create(devblas_stream *stream, const devblas_gemm_member *members,
    int64_t count) {
  return make<devblas_gemm_plan>(devblas_gemm_plan_create, stream, members, count);
}

// devblas_gemm on each member of a plan, whose offsets count from `a`, `b` and `c`.
template <class A, class B, class C>
void gemm_planned(devblas_stream *stream, const devblas_gemm_plan *plan, Scalar alpha, const A *a, const B *b,
    Scalar beta, C *c, devblas_compute_type compute = DEVBLAS_COMPUTE_DEFAULT) {
  check(devblas_gemm_planned(stream, plan, alpha, a, data_type<A>(), b, data_type<B>(), beta, c, data_type<C>(),
      compute));
}

// Makes a map from `entries` indices in host memory, each one of `points` points counted from 0.
inline Handle<devblas_index_map> index_map_create(devblas_stream *stream, const int64_t *indices, int64_t entries,
    int64_t points) {
  return make<devblas_index_map>(devblas_index_map_create, stream, indices, entries, points);
}

// devblas_index_map_create from 32-bit indices.
inline Handle<devblas_index_map> index_map_create_32(devblas_stream *stream, const int32_t *indices, int64_t entries,
    int64_t points) {
  return make<devblas_index_map>(devblas_index_map_create_32, stream, indices, entries, points);
}

// Z[k,j] = alpha r[k] X[map[k],j]. r is double or float in device memory, or null for ones.
// X and Z may have any precisions, and are both real or both complex.
template <class R = double, class X, class Z>
void gather(devblas_stream *stream, devblas_layout layout, const devblas_index_map *map, int64_t vectors, double alpha,
    const R *r, const X *x, int64_t ldx, Z *z, int64_t ldz) {
  check(devblas_gather(stream, layout, map, vectors, alpha, r, data_type<R>(), x, data_type<X>(), ldx, z,
      data_type<Z>(), ldz));
}

// X[map[k],j] = alpha r[k] Z[k,j], with types as in devblas_gather. No point may repeat.
template <class R = double, class Z, class X>
void scatter(devblas_stream *stream, devblas_layout layout, const devblas_index_map *map, int64_t vectors, double alpha,
    const R *r, const Z *z, int64_t ldz, X *x, int64_t ldx) {
  check(devblas_scatter(stream, layout, map, vectors, alpha, r, data_type<R>(), z, data_type<Z>(), ldz, x,
      data_type<X>(), ldx));
}

// X[map[k],j] += alpha r[k] Z[k,j], in the order of k, so each run gives the same bits.
template <class R = double, class Z, class X>
void scatter_add(devblas_stream *stream, devblas_layout layout, const devblas_index_map *map, int64_t vectors,
    double alpha, const R *r, const Z *z, int64_t ldz, X *x, int64_t ldx) {
  check(devblas_scatter_add(stream, layout, map, vectors, alpha, r, data_type<R>(), z, data_type<Z>(), ldz, x,
      data_type<X>(), ldx));
}

// Makes `count` constraints on `points` points, from arrays in host memory. Constraint c says that
// X[targets[c]] = offsets[c] + the sum of weights[t] X[sources[t]], for t from starts[c] up to
// starts[c + 1]. Null offsets are zeros. No point may be constrained twice, or be a source too.
inline Handle<devblas_constraints> constraints_create(devblas_stream *stream, int64_t count, const int64_t *targets,
    const double *offsets, const int64_t *starts, const int64_t *sources, const double *weights, int64_t points) {
  return make<devblas_constraints>(devblas_constraints_create, stream, count, targets, offsets, starts, sources,
      weights, points);
}

// Sets each constrained point of every vector from its sources.
template <class X>
void distribute(devblas_stream *stream, devblas_layout layout, const devblas_constraints *constraints, int64_t vectors,
    X *x, int64_t ldx) {
  check(devblas_distribute(stream, layout, constraints, vectors, x, data_type<X>(), ldx));
}

// The transpose: adds each constrained point to its sources by their weights, then sets it to zero.
template <class X>
void condense(devblas_stream *stream, devblas_layout layout, const devblas_constraints *constraints, int64_t vectors,
    X *x, int64_t ldx) {
  check(devblas_condense(stream, layout, constraints, vectors, x, data_type<X>(), ldx));
}

// devblas_gemm on one triangle of an n x n C. The rest of C is neither read nor written.
template <class A, class B, class C>
void gemmt(devblas_stream *stream, devblas_uplo uplo, devblas_op op_a, devblas_op op_b, int64_t n, int64_t k,
    Scalar alpha, const A *a, int64_t lda, const B *b, int64_t ldb, Scalar beta, C *c, int64_t ldc,
    devblas_compute_type compute = DEVBLAS_COMPUTE_DEFAULT) {
  check(devblas_gemmt(stream, uplo, op_a, op_b, n, k, alpha, a, data_type<A>(), lda, b, data_type<B>(), ldb, beta, c,
      data_type<C>(), ldc, compute));
}

// devblas_gemm where one of A and B is real, and the other and C are complex, at half the flops.
template <class A, class B, class C>
void gemm_mixed(devblas_stream *stream, devblas_op op_a, devblas_op op_b, int64_t m, int64_t n, int64_t k, Scalar alpha,
    const A *a, int64_t lda, const B *b, int64_t ldb, Scalar beta, C *c, int64_t ldc,
    devblas_compute_type compute = DEVBLAS_COMPUTE_DEFAULT) {
  check(devblas_gemm_mixed(stream, op_a, op_b, m, n, k, alpha, a, data_type<A>(), lda, b, data_type<B>(), ldb, beta, c,
      data_type<C>(), ldc, compute));
}

// C = alpha op(A) + beta C, where C is m x n.
template <class A>
void geam(devblas_stream *stream, devblas_op op, int64_t m, int64_t n, Scalar alpha, const A *a, int64_t lda,
    Scalar beta, A *c, int64_t ldc) {
  check(devblas_geam(stream, op, m, n, alpha, a, data_type<A>(), lda, beta, c, ldc));
}

// C = alpha A B + beta C or alpha B A + beta C, from one triangle of a Hermitian A. C is m x n.
template <class A>
void hemm(devblas_stream *stream, devblas_side side, devblas_uplo uplo, int64_t m, int64_t n, Scalar alpha, const A *a,
    int64_t lda, const A *b, int64_t ldb, Scalar beta, A *c, int64_t ldc,
    devblas_compute_type compute = DEVBLAS_COMPUTE_DEFAULT) {
  check(devblas_hemm(stream, side, uplo, m, n, alpha, a, data_type<A>(), lda, b, ldb, beta, c, ldc, compute));
}

// devblas_hemm for a symmetric A.
template <class A>
void symm(devblas_stream *stream, devblas_side side, devblas_uplo uplo, int64_t m, int64_t n, Scalar alpha, const A *a,
    int64_t lda, const A *b, int64_t ldb, Scalar beta, A *c, int64_t ldc,
    devblas_compute_type compute = DEVBLAS_COMPUTE_DEFAULT) {
  check(devblas_symm(stream, side, uplo, m, n, alpha, a, data_type<A>(), lda, b, ldb, beta, c, ldc, compute));
}

// C = alpha op(A) op(A)^H + beta C on one triangle, where op(A) is n x k. alpha and beta are real.
template <class A>
void herk(devblas_stream *stream, devblas_uplo uplo, devblas_op op, int64_t n, int64_t k, Scalar alpha, const A *a,
    int64_t lda, Scalar beta, A *c, int64_t ldc, devblas_compute_type compute = DEVBLAS_COMPUTE_DEFAULT) {
  check(devblas_herk(stream, uplo, op, n, k, alpha, a, data_type<A>(), lda, beta, c, ldc, compute));
}

// C = alpha op(A) op(A)^T + beta C on one triangle, where op(A) is n x k.
template <class A>
void syrk(devblas_stream *stream, devblas_uplo uplo, devblas_op op, int64_t n, int64_t k, Scalar alpha, const A *a,
    int64_t lda, Scalar beta, A *c, int64_t ldc, devblas_compute_type compute = DEVBLAS_COMPUTE_DEFAULT) {
  check(devblas_syrk(stream, uplo, op, n, k, alpha, a, data_type<A>(), lda, beta, c, ldc, compute));
}

// C = alpha op(A) op(B)^H + conj(alpha) op(B) op(A)^H + beta C on one triangle. beta is real.
template <class A>
void her2k(devblas_stream *stream, devblas_uplo uplo, devblas_op op, int64_t n, int64_t k, Scalar alpha, const A *a,
    int64_t lda, const A *b, int64_t ldb, Scalar beta, A *c, int64_t ldc,
    devblas_compute_type compute = DEVBLAS_COMPUTE_DEFAULT) {
  check(devblas_her2k(stream, uplo, op, n, k, alpha, a, data_type<A>(), lda, b, ldb, beta, c, ldc, compute));
}

// C = alpha op(A) op(B)^T + alpha op(B) op(A)^T + beta C on one triangle.
template <class A>
void syr2k(devblas_stream *stream, devblas_uplo uplo, devblas_op op, int64_t n, int64_t k, Scalar alpha, const A *a,
    int64_t lda, const A *b, int64_t ldb, Scalar beta, A *c, int64_t ldc,
    devblas_compute_type compute = DEVBLAS_COMPUTE_DEFAULT) {
  check(devblas_syr2k(stream, uplo, op, n, k, alpha, a, data_type<A>(), lda, b, ldb, beta, c, ldc, compute));
}

// B = alpha op(A)^-1 B or alpha B op(A)^-1, for triangular A. B is m x n.
template <class A>
void trsm(devblas_stream *stream, devblas_side side, devblas_uplo uplo, devblas_op op, devblas_diag diag, int64_t m,
    int64_t n, Scalar alpha, const A *a, int64_t lda, A *b, int64_t ldb) {
  check(devblas_trsm(stream, side, uplo, op, diag, m, n, alpha, a, data_type<A>(), lda, b, ldb));
}

// B = alpha op(A) B or alpha B op(A), for triangular A. B is m x n.
template <class A>
void trmm(devblas_stream *stream, devblas_side side, devblas_uplo uplo, devblas_op op, devblas_diag diag, int64_t m,
    int64_t n, Scalar alpha, const A *a, int64_t lda, A *b, int64_t ldb) {
  check(devblas_trmm(stream, side, uplo, op, diag, m, n, alpha, a, data_type<A>(), lda, b, ldb));
}

// Plans H = L (the sum of the cell matrices and the projectors) R, from arrays in host memory. Cell c has
// sizes[c] nodes, and `indices` gives the point of each node, cell after cell. L and R are diagonal, and null
// stands for ones. The matrices start as zeros. Real ones apply to complex vectors too, and 64-bit to 32-bit.
template <class Data>
Handle<devblas_operator> cell_operator_create(devblas_stream *stream, int64_t points, int64_t cells,
    const int64_t *sizes, const int64_t *indices, const double *left, const double *right) {
  return make<devblas_operator>(devblas_cell_operator_create, stream, points, cells, sizes, indices, left, right,
      data_type<Data>());
}

// Copies op(A) for `batch` matrices of order n to the cells from `first` on. Element (i, j) takes node j to node i.
template <class A>
void cell_operator_set_matrices(devblas_stream *stream, devblas_operator *h, int64_t first, devblas_op op_a, int64_t n,
    const A *a, int64_t lda, int64_t stride_a, int64_t batch) {
  check(devblas_cell_operator_set_matrices(stream, h, first, op_a, n, a, data_type<A>(), lda, stride_a, batch));
}

// Replaces the nonlocal term by the sum of P D P^H over atoms, from arrays in host memory. Atom t has projectors[t]
// projectors on sizes[t] points. Atom after atom, `indices` lists those points, `values` has each P (points by
// projectors) and `couplings` each D, column-major. The type is DEVBLAS_R_64F or DEVBLAS_C_64F.
template <class Data>
void cell_operator_set_projectors(devblas_stream *stream, devblas_operator *h, int64_t atoms, const int64_t *projectors,
    const int64_t *sizes, const int64_t *indices, const Data *values, const Data *couplings) {
  check(devblas_cell_operator_set_projectors(stream, h, atoms, projectors, sizes, indices, values, couplings,
      data_type<Data>()));
}

// Makes an operator from a copy of the whole of a square matrix, on one rank.
template <class A>
Handle<devblas_operator> dense_operator_create(devblas_stream *stream, int64_t n, const A *a, int64_t lda) {
  return make<devblas_operator>(devblas_dense_operator_create, stream, n, a, data_type<A>(), lda);
}

// Makes an operator from the caller's function, which is given `data`.
inline Handle<devblas_operator> callback_operator_create(devblas_apply_callback apply, void *data) {
  return make<devblas_operator>(devblas_callback_operator_create, apply, data);
}

// Y = a H X + b X + c Y. With c = 0, Y is not read.
template <class Data>
void operator_apply(devblas_stream *stream, const devblas_operator *h, devblas_layout layout, int64_t points,
    int64_t vectors, double a, double b, double c, const Data *x, int64_t ldx, Data *y, int64_t ldy,
    devblas_compute_type compute = DEVBLAS_COMPUTE_DEFAULT) {
  check(devblas_operator_apply(stream, h, layout, points, vectors, a, b, c, x, ldx, y, ldy, data_type<Data>(),
      compute));
}

// Plans `count` of an operator's cells, listed in host memory. The subset follows later changes of their matrices.
inline Handle<devblas_cell_subset> cell_subset_create(devblas_stream *stream, const devblas_operator *h, int64_t count,
    const int64_t *cells) {
  return make<devblas_cell_subset>(devblas_cell_subset_create, stream, h, count, cells);
}

// devblas_operator_apply at every point, where H has only the subset's cells and no projectors. With b = 0, X is
// read only at the subset's points. With c = 1 too, Y is touched only there.
template <class Data>
void cell_operator_apply_subset(devblas_stream *stream, const devblas_operator *h, const devblas_cell_subset *subset,
    devblas_layout layout, int64_t vectors, double a, double b, double c, const Data *x, int64_t ldx, Data *y,
    int64_t ldy, devblas_compute_type compute = DEVBLAS_COMPUTE_DEFAULT) {
  check(devblas_cell_operator_apply_subset(stream, h, subset, layout, vectors, a, b, c, x, ldx, y, ldy,
      data_type<Data>(), compute));
}

// Y = D P^H R X: a block with a point for each projector, atom after atom. Where atoms span ranks, sum Y over them.
template <class Data>
void cell_operator_project(devblas_stream *stream, const devblas_operator *h, devblas_layout layout, int64_t vectors,
    const Data *x, int64_t ldx, Data *y, int64_t ldy, devblas_compute_type compute = DEVBLAS_COMPUTE_DEFAULT) {
  check(devblas_cell_operator_project(stream, h, layout, vectors, x, ldx, y, ldy, data_type<Data>(), compute));
}

// Y += a L P X, where X comes from devblas_cell_operator_project.
template <class Data>
void cell_operator_add_projected(devblas_stream *stream, const devblas_operator *h, devblas_layout layout,
    int64_t vectors, double a, const Data *x, int64_t ldx, Data *y, int64_t ldy,
    devblas_compute_type compute = DEVBLAS_COMPUTE_DEFAULT) {
  check(devblas_cell_operator_add_projected(stream, h, layout, vectors, a, x, ldx, y, ldy, data_type<Data>(), compute));
}

// Factors a Hermitian positive definite A as L L^H or U^H U. Only that triangle is read and written.
template <class A>
void potrf(devblas_stream *stream, devblas_uplo uplo, int64_t n, A *a, int64_t lda) {
  check(devblas_potrf(stream, uplo, n, a, data_type<A>(), lda));
}

// devblas_potrf on `batch` members, a stride of elements apart.
template <class A>
void potrf_strided_batched(devblas_stream *stream, devblas_uplo uplo, int64_t n, A *a, int64_t lda, int64_t stride_a,
    int64_t batch) {
  check(devblas_potrf_strided_batched(stream, uplo, n, a, data_type<A>(), lda, stride_a, batch));
}

// B = A^-1 B, from the factor that devblas_potrf left. B is n x nrhs.
template <class A>
void potrs(devblas_stream *stream, devblas_uplo uplo, int64_t n, int64_t nrhs, const A *a, int64_t lda, A *b,
    int64_t ldb) {
  check(devblas_potrs(stream, uplo, n, nrhs, a, data_type<A>(), lda, b, ldb));
}

// Inverts a triangular A in place.
template <class A>
void trtri(devblas_stream *stream, devblas_uplo uplo, devblas_diag diag, int64_t n, A *a, int64_t lda) {
  check(devblas_trtri(stream, uplo, diag, n, a, data_type<A>(), lda));
}

// Factors A as P A = L U. `pivots` is in host memory and gets n entries, counted from 1 as in LAPACK.
template <class A>
void getrf(devblas_stream *stream, int64_t n, A *a, int64_t lda, int64_t *pivots) {
  check(devblas_getrf(stream, n, a, data_type<A>(), lda, pivots));
}

// B = A^-1 B, from the factors and pivots that devblas_getrf gave.
template <class A>
void getrs(devblas_stream *stream, int64_t n, int64_t nrhs, const A *a, int64_t lda, const int64_t *pivots, A *b,
    int64_t ldb) {
  check(devblas_getrs(stream, n, nrhs, a, data_type<A>(), lda, pivots, b, ldb));
}

// B = A^-1 B. The factors replace A.
template <class A>
void gesv(devblas_stream *stream, int64_t n, int64_t nrhs, A *a, int64_t lda, A *b, int64_t ldb) {
  check(devblas_gesv(stream, n, nrhs, a, data_type<A>(), lda, b, ldb));
}

// A = A^-1
template <class A>
void inverse(devblas_stream *stream, int64_t n, A *a, int64_t lda) {
  check(devblas_inverse(stream, n, a, data_type<A>(), lda));
}

// Factors an m x n A, with m >= n, as Q R. Q replaces A, and R is n x n.
template <class A>
void qr(devblas_stream *stream, int64_t m, int64_t n, A *a, int64_t lda, A *r, int64_t ldr) {
  check(devblas_qr(stream, m, n, a, data_type<A>(), lda, r, ldr));
}

// Solves A x = lambda x, from one triangle of a real symmetric or complex Hermitian A.
// w is real and in device memory, and gets the eigenvalues in ascending order. Eigenvectors replace A.
template <class A>
void heevd(devblas_stream *stream, devblas_uplo uplo, int64_t n, A *a, int64_t lda, Real<A> *w) {
  check(devblas_heevd(stream, uplo, n, a, data_type<A>(), lda, w));
}

// devblas_heevd for the lowest m eigenvalues. Their vectors, if wanted, replace the first m columns of A.
template <class A>
void heevdx(devblas_stream *stream, devblas_job job, devblas_uplo uplo, int64_t n, int64_t m, A *a, int64_t lda,
    Real<A> *w) {
  check(devblas_heevdx(stream, job, uplo, n, m, a, data_type<A>(), lda, w));
}

// devblas_heevdx on `batch` members, a stride of elements apart.
template <class A>
void heevdx_strided_batched(devblas_stream *stream, devblas_job job, devblas_uplo uplo, int64_t n, int64_t m, A *a,
    int64_t lda, int64_t stride_a, Real<A> *w, int64_t stride_w, int64_t batch) {
  check(devblas_heevdx_strided_batched(stream, job, uplo, n, m, a, data_type<A>(), lda, stride_a, w, stride_w, batch));
}

// devblas_heevd for A x = lambda B x, with B positive definite. The vectors have X^H B X = I.
// B is factored in place, as by devblas_potrf.
template <class A>
void hegvd(devblas_stream *stream, devblas_uplo uplo, int64_t n, A *a, int64_t lda, A *b, int64_t ldb, Real<A> *w) {
  check(devblas_hegvd(stream, uplo, n, a, data_type<A>(), lda, b, ldb, w));
}

// devblas_hegvd for the lowest m eigenvalues, as in devblas_heevdx.
template <class A>
void hegvdx(devblas_stream *stream, devblas_job job, devblas_uplo uplo, int64_t n, int64_t m, A *a, int64_t lda, A *b,
    int64_t ldb, Real<A> *w) {
  check(devblas_hegvdx(stream, job, uplo, n, m, a, data_type<A>(), lda, b, ldb, w));
}

// devblas_hegvdx on `batch` members, a stride of elements apart.
template <class A>
void hegvdx_strided_batched(devblas_stream *stream, devblas_job job, devblas_uplo uplo, int64_t n, int64_t m, A *a,
    int64_t lda, int64_t stride_a, A *b, int64_t ldb, int64_t stride_b, Real<A> *w, int64_t stride_w, int64_t batch) {
  check(devblas_hegvdx_strided_batched(stream, job, uplo, n, m, a, data_type<A>(), lda, stride_a, b, ldb, stride_b, w,
      stride_w, batch));
}

// Makes a solver that gives an operator up to `panel` vectors at once, or 256 for 0. Null `ranks` means one process.
// A `metric` S, which must outlive the solver and be near the identity, makes the problem H x = lambda S x.
inline Handle<devblas_solver> solver_create(devblas_stream *stream, devblas_layout layout, int64_t panel,
    const devblas_ranks *ranks, const devblas_operator *metric) {
  return make<devblas_solver>(devblas_solver_create, stream, layout, panel, ranks, metric);
}

// Fills X with parts from -1/2 to 1/2, which depend on the seed and the rank.
template <class X>
void randomize(const devblas_solver *solver, int64_t seed, int64_t points, int64_t vectors, X *x, int64_t ldx) {
  check(devblas_randomize(solver, seed, {const_cast<X *>(x), data_type<X>(), points, vectors, ldx}));
}

// From about 20 Lanczos steps: the lowest Ritz value, and a number that is in practice above every eigenvalue.
// They go to host memory.
template <class Data>
void lanczos_bounds(const devblas_solver *solver, const devblas_operator *h, int64_t points, int64_t steps,
    double *lowest, double *highest) {
  check(devblas_lanczos_bounds(solver, h, data_type<Data>(), points, steps, lowest, highest));
}

// X = p(H) X, in X's own type.
template <class X>
void filter(const devblas_solver *solver, const devblas_operator *h, devblas_polynomial p, int64_t points,
    int64_t vectors, X *x, int64_t ldx, devblas_compute_type compute = DEVBLAS_COMPUTE_DEFAULT) {
  check(devblas_filter(solver, h, p, {const_cast<X *>(x), data_type<X>(), points, vectors, ldx}, compute));
}

// X = p(H) X for Ritz vectors with the real values w. It runs on their residuals, so with DEVBLAS_COMPUTE_32F or
// DEVBLAS_COMPUTE_32F_FAST_TF32 a 64-bit X still converges in 64 bits.
template <class X>
void residual_filter(const devblas_solver *solver, const devblas_operator *h, devblas_polynomial p, int64_t points,
    int64_t vectors, X *x, int64_t ldx, const Real<X> *w, devblas_compute_type compute = DEVBLAS_COMPUTE_DEFAULT) {
  check(devblas_residual_filter(solver, h, p, {const_cast<X *>(x), data_type<X>(), points, vectors, ldx}, w, compute));
}

// S = X^H X, with any metric between the two, in both triangles. With a 32-bit compute type, only the diagonal
// blocks of a 64-bit S, each a panel wide, are in full precision.
template <class X>
void overlap(const devblas_solver *solver, int64_t points, int64_t vectors, const X *x, int64_t ldx, X *s, int64_t lds,
    devblas_compute_type compute = DEVBLAS_COMPUTE_DEFAULT) {
  check(devblas_overlap(solver, {const_cast<X *>(x), data_type<X>(), points, vectors, ldx}, s, lds, compute));
}

// A = X^H H X for a Hermitian H, as in devblas_overlap.
template <class X>
void subspace_matrix(const devblas_solver *solver, const devblas_operator *h, int64_t points, int64_t vectors,
    const X *x, int64_t ldx, X *a, int64_t lda, devblas_compute_type compute = DEVBLAS_COMPUTE_DEFAULT) {
  check(devblas_subspace_matrix(solver, h, {const_cast<X *>(x), data_type<X>(), points, vectors, ldx}, a, lda,
      compute));
}

// X = X U in place, for a square U. With a 32-bit compute type, only U's diagonal is in full precision.
template <class X>
void rotate(const devblas_solver *solver, int64_t points, int64_t vectors, X *x, int64_t ldx, const X *u, int64_t ldu,
    devblas_compute_type compute = DEVBLAS_COMPUTE_DEFAULT) {
  check(devblas_rotate(solver, {const_cast<X *>(x), data_type<X>(), points, vectors, ldx}, u, ldu, compute));
}

// Makes the vectors orthonormal by Cholesky passes. A rank-deficient block gives DEVBLAS_SINGULAR.
template <class X>
void orthonormalize(const devblas_solver *solver, int64_t points, int64_t vectors, X *x, int64_t ldx,
    devblas_compute_type compute = DEVBLAS_COMPUTE_DEFAULT) {
  check(devblas_orthonormalize(solver, {const_cast<X *>(x), data_type<X>(), points, vectors, ldx}, compute));
}

// Replaces X, which need not be orthonormal, by the Ritz vectors of its span, and the real w by their values.
template <class X>
void rayleigh_ritz(const devblas_solver *solver, const devblas_operator *h, int64_t points, int64_t vectors, X *x,
    int64_t ldx, Real<X> *w, devblas_compute_type compute = DEVBLAS_COMPUTE_DEFAULT) {
  check(devblas_rayleigh_ritz(solver, h, {const_cast<X *>(x), data_type<X>(), points, vectors, ldx}, w, compute));
}

// The norm of H x - w S x for each vector, as a real number in device memory.
template <class X>
void residual_norms(const devblas_solver *solver, const devblas_operator *h, int64_t points, int64_t vectors,
    const X *x, int64_t ldx, const Real<X> *w, Real<X> *norms) {
  check(devblas_residual_norms(solver, h, {const_cast<X *>(x), data_type<X>(), points, vectors, ldx}, w, norms));
}

// The lowest eigenpairs of a Hermitian H, from a guess X of full rank, with a filter in the compute type. The real w
// gets a value for each vector. Unless it is null, `report` is called before the first pass and after each. After
// DEVBLAS_NO_CONVERGENCE, X and w hold the last pairs.
template <class X>
void lowest_eigenpairs(const devblas_solver *solver, const devblas_operator *h, devblas_goal goal, int64_t points,
    int64_t vectors, X *x, int64_t ldx, Real<X> *w, devblas_compute_type compute = DEVBLAS_COMPUTE_DEFAULT,
    devblas_progress_callback report = nullptr, void *data = nullptr) {
  check(devblas_lowest_eigenpairs(solver, h, goal, {const_cast<X *>(x), data_type<X>(), points, vectors, ldx}, w,
      compute, report, data));
}

// Copies in any direction between the host and the stream's device. A copy from or to ordinary
// host memory has finished when the call returns, and any other is only queued.
inline void memcpy(devblas_stream *stream, void *to, const void *from, size_t bytes) {
  check(devblas_memcpy(stream, to, from, bytes));
}

// devblas_memcpy on `depth` planes of `height` runs of `width` bytes. A pitch is the bytes from one
// run to the next, and a plane pitch the bytes from one plane to the next.
inline void memcpy_box(devblas_stream *stream, void *to, size_t to_pitch, size_t to_plane_pitch, const void *from,
    size_t from_pitch, size_t from_plane_pitch, size_t width, size_t height, size_t depth) {
  check(devblas_memcpy_box(stream, to, to_pitch, to_plane_pitch, from, from_pitch, from_plane_pitch, width, height,
      depth));
}

// Sets bytes of device or pinned memory.
inline void memset(devblas_stream *stream, void *to, uint8_t byte, size_t bytes) {
  check(devblas_memset(stream, to, byte, bytes));
}

// devblas_memset on a box, given as for devblas_memcpy_box.
inline void memset_box(devblas_stream *stream, void *to, size_t pitch, size_t plane_pitch, uint8_t byte, size_t width,
    size_t height, size_t depth) {
  check(devblas_memset_box(stream, to, pitch, plane_pitch, byte, width, height, depth));
}

// Sets every element of `batch` m x n matrices to `value`, rounded once.
template <class A>
void fill(devblas_stream *stream, int64_t m, int64_t n, Scalar value, A *a, int64_t lda, int64_t stride_a,
    int64_t batch) {
  check(devblas_fill(stream, m, n, value, a, data_type<A>(), lda, stride_a, batch));
}

// y = alpha x + y. Here, in axpby and in copy, x and y may have any of the eight types.
template <class X, class Y = double>
void axpy(devblas_stream *stream, int64_t n, Scalar alpha, const X *x, int64_t incx, Y *y, int64_t incy) {
  check(devblas_axpy(stream, n, alpha, x, data_type<X>(), incx, y, data_type<Y>(), incy));
}

// y = alpha x + beta y. With beta = 0, y is not read.
template <class X, class Y = double>
void axpby(devblas_stream *stream, int64_t n, Scalar alpha, const X *x, int64_t incx, Scalar beta, Y *y, int64_t incy) {
  check(devblas_axpby(stream, n, alpha, x, data_type<X>(), incx, beta, y, data_type<Y>(), incy));
}

// x = alpha x
template <class X>
void scal(devblas_stream *stream, int64_t n, Scalar alpha, X *x, int64_t incx) {
  check(devblas_scal(stream, n, alpha, x, data_type<X>(), incx));
}

// y = x
template <class X, class Y = double>
void copy(devblas_stream *stream, int64_t n, const X *x, int64_t incx, Y *y, int64_t incy) {
  check(devblas_copy(stream, n, x, data_type<X>(), incx, y, data_type<Y>(), incy));
}

// Exchanges x and y.
template <class X>
void swap(devblas_stream *stream, int64_t n, X *x, int64_t incx, X *y, int64_t incy) {
  check(devblas_swap(stream, n, x, data_type<X>(), incx, y, incy));
}

// result = sum of x y. It is in device memory, and has the type of x and y.
template <class X>
void dot(devblas_stream *stream, int64_t n, const X *x, int64_t incx, const X *y, int64_t incy, X *result) {
  check(devblas_dot(stream, n, x, data_type<X>(), incx, y, incy, result));
}

// result = sum of conj(x) y
template <class X>
void dotc(devblas_stream *stream, int64_t n, const X *x, int64_t incx, const X *y, int64_t incy, X *result) {
  check(devblas_dotc(stream, n, x, data_type<X>(), incx, y, incy, result));
}

// result = the 2-norm of x. It is in device memory, and is real, in the precision of x.
template <class X>
void nrm2(devblas_stream *stream, int64_t n, const X *x, int64_t incx, Real<X> *result) {
  check(devblas_nrm2(stream, n, x, data_type<X>(), incx, result));
}

// result = sum of |Re x| + |Im x|, which is real as in devblas_nrm2.
template <class X>
void asum(devblas_stream *stream, int64_t n, const X *x, int64_t incx, Real<X> *result) {
  check(devblas_asum(stream, n, x, data_type<X>(), incx, result));
}

// result = where the largest |Re x| + |Im x| first occurs, counted from 1. It is in device memory.
template <class X>
void iamax(devblas_stream *stream, int64_t n, const X *x, int64_t incx, int64_t *result) {
  check(devblas_iamax(stream, n, x, data_type<X>(), incx, result));
}

// y = alpha op(A) x + beta y, where A is m x n.
template <class A>
void gemv(devblas_stream *stream, devblas_op op, int64_t m, int64_t n, Scalar alpha, const A *a, int64_t lda,
    const A *x, int64_t incx, Scalar beta, A *y, int64_t incy) {
  check(devblas_gemv(stream, op, m, n, alpha, a, data_type<A>(), lda, x, incx, beta, y, incy));
}

// y = alpha A x + beta y, from one triangle of a Hermitian A.
template <class A>
void hemv(devblas_stream *stream, devblas_uplo uplo, int64_t n, Scalar alpha, const A *a, int64_t lda, const A *x,
    int64_t incx, Scalar beta, A *y, int64_t incy) {
  check(devblas_hemv(stream, uplo, n, alpha, a, data_type<A>(), lda, x, incx, beta, y, incy));
}

// devblas_hemv for a symmetric A.
template <class A>
void symv(devblas_stream *stream, devblas_uplo uplo, int64_t n, Scalar alpha, const A *a, int64_t lda, const A *x,
    int64_t incx, Scalar beta, A *y, int64_t incy) {
  check(devblas_symv(stream, uplo, n, alpha, a, data_type<A>(), lda, x, incx, beta, y, incy));
}

// A = alpha x op(y) + A, where A is m x n, and op is DEVBLAS_OP_T or, to conjugate y, DEVBLAS_OP_C.
template <class X>
void ger(devblas_stream *stream, devblas_op op, int64_t m, int64_t n, Scalar alpha, const X *x, int64_t incx,
    const X *y, int64_t incy, X *a, int64_t lda) {
  check(devblas_ger(stream, op, m, n, alpha, x, data_type<X>(), incx, y, incy, a, lda));
}

} // namespace devblas
