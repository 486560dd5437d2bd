! devblas for Fortran 2018. Each function of devblas.h is a generic subroutine with an optional last argument, `status`.
! Without it, a failure prints its message and stops the program.
!
! Generated from devblas.h and ffi/tests/bindings: run `UPDATE_HEADER=1 cargo test --test header`.
module devblas
  use, intrinsic :: iso_c_binding
  use, intrinsic :: iso_fortran_env, only: error_unit
  implicit none
  private
  public :: devblas_last_error

  integer(c_int32_t), parameter, public :: DEVBLAS_MEMORY_POOLED = 90
  integer(c_int32_t), parameter, public :: DEVBLAS_MEMORY_PLAIN = 91
  integer(c_int32_t), parameter, public :: DEVBLAS_MEMORY_PINNED = 92
  integer(c_int32_t), parameter, public :: DEVBLAS_LOWER = 100
  integer(c_int32_t), parameter, public :: DEVBLAS_UPPER = 101
  integer(c_int32_t), parameter, public :: DEVBLAS_LEFT = 110
  integer(c_int32_t), parameter, public :: DEVBLAS_RIGHT = 111
  integer(c_int32_t), parameter, public :: DEVBLAS_NON_UNIT = 120
  integer(c_int32_t), parameter, public :: DEVBLAS_UNIT = 121
  integer(c_int32_t), parameter, public :: DEVBLAS_POINTS_IN_ROWS = 130
  integer(c_int32_t), parameter, public :: DEVBLAS_POINTS_IN_COLUMNS = 131
  integer(c_int32_t), parameter, public :: DEVBLAS_VALUES = 140
  integer(c_int32_t), parameter, public :: DEVBLAS_VECTORS = 141
  integer(c_int32_t), parameter, public :: DEVBLAS_SUCCESS = 0
  integer(c_int32_t), parameter, public :: DEVBLAS_INVALID_ARGUMENT = 1
  integer(c_int32_t), parameter, public :: DEVBLAS_UNSUPPORTED = 2
  integer(c_int32_t), parameter, public :: DEVBLAS_OUT_OF_MEMORY = 3
  integer(c_int32_t), parameter, public :: DEVBLAS_DEVICE_UNAVAILABLE = 4
  integer(c_int32_t), parameter, public :: DEVBLAS_DEVICE_FAILURE = 5
  integer(c_int32_t), parameter, public :: DEVBLAS_INTERNAL_ERROR = 6
  integer(c_int32_t), parameter, public :: DEVBLAS_NOT_FINITE = 7
  integer(c_int32_t), parameter, public :: DEVBLAS_NOT_POSITIVE_DEFINITE = 8
  integer(c_int32_t), parameter, public :: DEVBLAS_SINGULAR = 9
  integer(c_int32_t), parameter, public :: DEVBLAS_NO_CONVERGENCE = 10
  integer(c_int32_t), parameter, public :: DEVBLAS_OP_N = 10
  integer(c_int32_t), parameter, public :: DEVBLAS_OP_T = 11
  integer(c_int32_t), parameter, public :: DEVBLAS_OP_C = 12
  integer(c_int32_t), parameter, public :: DEVBLAS_R_64F = 20
  integer(c_int32_t), parameter, public :: DEVBLAS_R_32F = 21
  integer(c_int32_t), parameter, public :: DEVBLAS_R_16F = 22
  integer(c_int32_t), parameter, public :: DEVBLAS_R_16BF = 23
  integer(c_int32_t), parameter, public :: DEVBLAS_C_64F = 24
  integer(c_int32_t), parameter, public :: DEVBLAS_C_32F = 25
  integer(c_int32_t), parameter, public :: DEVBLAS_C_16F = 26
  integer(c_int32_t), parameter, public :: DEVBLAS_C_16BF = 27
  integer(c_int32_t), parameter, public :: DEVBLAS_COMPUTE_DEFAULT = 40
  integer(c_int32_t), parameter, public :: DEVBLAS_COMPUTE_64F = 41
  integer(c_int32_t), parameter, public :: DEVBLAS_COMPUTE_32F = 42
  integer(c_int32_t), parameter, public :: DEVBLAS_COMPUTE_32F_FAST_TF32 = 43
  integer(c_int32_t), parameter, public :: DEVBLAS_COMPUTE_32F_FAST_16BF = 44
  integer(c_int32_t), parameter, public :: DEVBLAS_COMPUTE_32F_FAST_16F = 45
  integer(c_int32_t), parameter, public :: DEVBLAS_COMPUTE_EMULATED = 46

  type, public :: devblas_cell_subset
    type(c_ptr) :: pointer = c_null_ptr
  end type

  type, public :: devblas_constraints
    type(c_ptr) :: pointer = c_null_ptr
  end type

  type, public :: devblas_device
    type(c_ptr) :: pointer = c_null_ptr
  end type

  type, public :: devblas_event
    type(c_ptr) :: pointer = c_null_ptr
  end type

  type, public :: devblas_gemm_plan
    type(c_ptr) :: pointer = c_null_ptr
  end type

  type, public :: devblas_index_map
    type(c_ptr) :: pointer = c_null_ptr
  end type

  type, public :: devblas_kernel
    type(c_ptr) :: pointer = c_null_ptr
  end type

  type, public :: devblas_operator
    type(c_ptr) :: pointer = c_null_ptr
  end type

  type, public :: devblas_solver
    type(c_ptr) :: pointer = c_null_ptr
  end type

  type, public :: devblas_stream
    type(c_ptr) :: pointer = c_null_ptr
  end type

  type, bind(c), public :: devblas_scalar
    real(c_double) :: re
    real(c_double) :: im
  end type

  type, bind(c), public :: devblas_gemm_member
    integer(c_int32_t) :: op_a
    integer(c_int32_t) :: op_b
    integer(c_int64_t) :: m
    integer(c_int64_t) :: n
    integer(c_int64_t) :: k
    integer(c_int64_t) :: offset_a
    integer(c_int64_t) :: lda
    integer(c_int64_t) :: offset_b
    integer(c_int64_t) :: ldb
    integer(c_int64_t) :: offset_c
    integer(c_int64_t) :: ldc
  end type

  type, bind(c), public :: devblas_launch
    integer(c_int32_t) :: blocks(3)
    integer(c_int32_t) :: threads(3)
    integer(c_int32_t) :: shared_bytes
  end type

  type, bind(c), public :: devblas_properties
    character(kind=c_char) :: name(256)
    integer(c_int64_t) :: gpu_index
    integer(c_int64_t) :: processors
    integer(c_int64_t) :: compute_capability(2)
    integer(c_int64_t) :: warp_size
    integer(c_int64_t) :: threads_per_block
    integer(c_size_t) :: shared_bytes_per_block
  end type

  type, bind(c), public :: devblas_memory_usage
    integer(c_size_t) :: live
    integer(c_size_t) :: pending
    integer(c_size_t) :: peak
    integer(c_size_t) :: limit
  end type

  type, bind(c), public :: devblas_ranks
    integer(c_int64_t) :: index
    integer(c_int64_t) :: count
    type(c_funptr) :: sum
    type(c_ptr) :: data
  end type

  type, bind(c), public :: devblas_block
    type(c_ptr) :: data
    integer(c_int32_t) :: data_type
    integer(c_int64_t) :: points
    integer(c_int64_t) :: vectors
    integer(c_int64_t) :: ld
  end type

  type, bind(c), public :: devblas_polynomial
    real(c_double) :: lowest
    real(c_double) :: cut
    real(c_double) :: highest
    integer(c_int64_t) :: degree
  end type

  type, bind(c), public :: devblas_goal
    integer(c_int64_t) :: wanted
    real(c_double) :: tolerance
    integer(c_int64_t) :: iterations
    integer(c_int64_t) :: degree
  end type

  type, bind(c), public :: devblas_progress
    integer(c_int64_t) :: iterations
    integer(c_int64_t) :: steps
    integer(c_int64_t) :: converged
    real(c_double) :: residual
    integer(c_int32_t) :: compute
  end type

  type, bind(c), public :: devblas_float_pointer
    type(c_ptr) :: pointer = c_null_ptr
  end type

  type, bind(c), public :: devblas_double_pointer
    type(c_ptr) :: pointer = c_null_ptr
  end type

  type, bind(c), public :: devblas_float_complex_pointer
    type(c_ptr) :: pointer = c_null_ptr
  end type

  type, bind(c), public :: devblas_double_complex_pointer
    type(c_ptr) :: pointer = c_null_ptr
  end type

  interface
    type(c_ptr) function c_last_error() bind(c, name='devblas_last_error')
      import
    end function
    integer(c_size_t) function c_strlen(text) bind(c, name='strlen')
      import
      type(c_ptr), value :: text
    end function
    integer(c_int32_t) function c_block_update(stream, layout, points, vectors, r, u, v, factor_type, alpha, x, &
        x_type, ldx, beta, y, y_type, ldy, z, z_type, ldz) bind(c, name='devblas_block_update')
      import
      integer(c_int32_t), value :: layout, factor_type, x_type, y_type, z_type
      integer(c_int64_t), value :: points, vectors, ldx, ldy, ldz
      type(c_ptr), value :: stream, r, u, v, x, y, z
      type(devblas_scalar), value :: alpha, beta
    end function
    integer(c_int32_t) function c_block_axpby(stream, layout, points, vectors, alpha, beta, factor_type, x, x_type, &
        ldx, y, y_type, ldy) bind(c, name='devblas_block_axpby')
      import
      integer(c_int32_t), value :: layout, factor_type, x_type, y_type
      integer(c_int64_t), value :: points, vectors, ldx, ldy
      type(c_ptr), value :: stream, alpha, beta, x, y
    end function
    integer(c_int32_t) function c_convert(stream, m, n, x, x_type, ldx, y, y_type, ldy) bind(c, &
        name='devblas_convert')
      import
      integer(c_int32_t), value :: x_type, y_type
      integer(c_int64_t), value :: m, n, ldx, ldy
      type(c_ptr), value :: stream, x, y
    end function
    integer(c_int32_t) function c_hadamard(stream, conjugate, m, n, x, x_type, ldx, y, y_type, ldy, z, z_type, &
        ldz) bind(c, name='devblas_hadamard')
      import
      integer(c_int32_t), value :: conjugate, x_type, y_type, z_type
      integer(c_int64_t), value :: m, n, ldx, ldy, ldz
      type(c_ptr), value :: stream, x, y, z
    end function
    integer(c_int32_t) function c_khatri_rao(stream, layout, p, q, vectors, x, x_type, ldx, y, y_type, ldy, z, z_type, &
        ldz) bind(c, name='devblas_khatri_rao')
      import
      integer(c_int32_t), value :: layout, x_type, y_type, z_type
      integer(c_int64_t), value :: p, q, vectors, ldx, ldy, ldz
      type(c_ptr), value :: stream, x, y, z
    end function
    integer(c_int32_t) function c_reciprocal(stream, m, n, x, x_type, ldx) bind(c, name='devblas_reciprocal')
      import
      integer(c_int32_t), value :: x_type
      integer(c_int64_t), value :: m, n, ldx
      type(c_ptr), value :: stream, x
    end function
    integer(c_int32_t) function c_split(stream, m, n, z, z_type, ldz, re, im, part_type, ld_part) bind(c, &
        name='devblas_split')
      import
      integer(c_int32_t), value :: z_type, part_type
      integer(c_int64_t), value :: m, n, ldz, ld_part
      type(c_ptr), value :: stream, z, re, im
    end function
    integer(c_int32_t) function c_join(stream, m, n, re, im, part_type, ld_part, z, z_type, ldz) bind(c, &
        name='devblas_join')
      import
      integer(c_int32_t), value :: part_type, z_type
      integer(c_int64_t), value :: m, n, ld_part, ldz
      type(c_ptr), value :: stream, re, im, z
    end function
    integer(c_int32_t) function c_block_dot(stream, layout, conjugate, points, vectors, x, x_type, ldx, y, ldy, &
        result) bind(c, name='devblas_block_dot')
      import
      integer(c_int32_t), value :: layout, conjugate, x_type
      integer(c_int64_t), value :: points, vectors, ldx, ldy
      type(c_ptr), value :: stream, x, y, result
    end function
    integer(c_int32_t) function c_block_nrm2(stream, layout, points, vectors, x, x_type, ldx, result) bind(c, &
        name='devblas_block_nrm2')
      import
      integer(c_int32_t), value :: layout, x_type
      integer(c_int64_t), value :: points, vectors, ldx
      type(c_ptr), value :: stream, x, result
    end function
    integer(c_int32_t) function c_block_amax(stream, layout, points, vectors, x, x_type, ldx, result) bind(c, &
        name='devblas_block_amax')
      import
      integer(c_int32_t), value :: layout, x_type
      integer(c_int64_t), value :: points, vectors, ldx
      type(c_ptr), value :: stream, x, result
    end function
    integer(c_int32_t) function c_density(stream, layout, points, vectors, f, x, x_type, ldx, y, ldy, result, &
        result_type) bind(c, name='devblas_density')
      import
      integer(c_int32_t), value :: layout, x_type, result_type
      integer(c_int64_t), value :: points, vectors, ldx, ldy
      type(c_ptr), value :: stream, f, x, y, result
    end function
    integer(c_int32_t) function c_stream_call(stream, callback, data) bind(c, name='devblas_stream_call')
      import
      type(c_funptr), value :: callback
      type(c_ptr), value :: stream, data
    end function
    integer(c_int32_t) function c_stream_call_for_each(stream, count, callback, data, release) bind(c, &
        name='devblas_stream_call_for_each')
      import
      integer(c_int64_t), value :: count
      type(c_funptr), value :: callback, release
      type(c_ptr), value :: stream, data
    end function
    integer(c_int32_t) function c_gemm(stream, op_a, op_b, m, n, k, alpha, a, a_type, lda, b, b_type, ldb, beta, c, &
        c_type, ldc, compute) bind(c, name='devblas_gemm')
      import
      integer(c_int32_t), value :: op_a, op_b, a_type, b_type, c_type, compute
      integer(c_int64_t), value :: m, n, k, lda, ldb, ldc
      type(c_ptr), value :: stream, a, b, c
      type(devblas_scalar), value :: alpha, beta
    end function
    integer(c_int32_t) function c_gemm_strided_batched(stream, op_a, op_b, m, n, k, alpha, a, a_type, lda, stride_a, &
        b, b_type, ldb, stride_b, beta, c, c_type, ldc, stride_c, batch, compute) bind(c, &
        name='devblas_gemm_strided_batched')
      import
      integer(c_int32_t), value :: op_a, op_b, a_type, b_type, c_type, compute
      integer(c_int64_t), value :: m, n, k, lda, stride_a, ldb, stride_b, ldc, stride_c, batch
      type(c_ptr), value :: stream, a, b, c
      type(devblas_scalar), value :: alpha, beta
    end function
    integer(c_int32_t) function c_gemm_batched(stream, op_a, op_b, m, n, k, alpha, a, a_type, lda, b, b_type, ldb, &
        beta, c, c_type, ldc, batch, compute) bind(c, name='devblas_gemm_batched')
      import
      integer(c_int32_t), value :: op_a, op_b, a_type, b_type, c_type, compute
      integer(c_int64_t), value :: m, n, k, lda, ldb, ldc, batch
      type(c_ptr), value :: stream, a, b, c
      type(devblas_scalar), value :: alpha, beta
    end function
    integer(c_int32_t) function c_gemm_plan_create(stream, members, count, plan) bind(c, &
        name='devblas_gemm_plan_create')
      import
      integer(c_int64_t), value :: count
      type(c_ptr), value :: stream, members, plan
    end function
    integer(c_int32_t) function c_gemm_plan_destroy(plan) bind(c, name='devblas_gemm_plan_destroy')
      import
      type(c_ptr), value :: plan
    end function
    integer(c_int32_t) function c_gemm_planned(stream, plan, alpha, a, a_type, b, b_type, beta, c, c_type, &
        compute) bind(c, name='devblas_gemm_planned')
      import
      integer(c_int32_t), value :: a_type, b_type, c_type, compute
      type(c_ptr), value :: stream, plan, a, b, c
      type(devblas_scalar), value :: alpha, beta
    end function
    integer(c_int32_t) function c_index_map_create(stream, indices, entries, points, map) bind(c, &
        name='devblas_index_map_create')
      import
      integer(c_int64_t), value :: entries, points
      type(c_ptr), value :: stream, indices, map
    end function
    integer(c_int32_t) function c_index_map_create_32(stream, indices, entries, points, map) bind(c, &
        name='devblas_index_map_create_32')
      import
      integer(c_int64_t), value :: entries, points
      type(c_ptr), value :: stream, indices, map
    end function
    integer(c_int32_t) function c_index_map_destroy(map) bind(c, name='devblas_index_map_destroy')
      import
      type(c_ptr), value :: map
    end function
    integer(c_int32_t) function c_gather(stream, layout, map, vectors, alpha, r, r_type, x, x_type, ldx, z, z_type, &
        ldz) bind(c, name='devblas_gather')
      import
      integer(c_int32_t), value :: layout, r_type, x_type, z_type
      integer(c_int64_t), value :: vectors, ldx, ldz
      real(c_double), value :: alpha
      type(c_ptr), value :: stream, map, r, x, z
    end function
    integer(c_int32_t) function c_scatter(stream, layout, map, vectors, alpha, r, r_type, z, z_type, ldz, x, x_type, &
        ldx) bind(c, name='devblas_scatter')
      import
      integer(c_int32_t), value :: layout, r_type, z_type, x_type
      integer(c_int64_t), value :: vectors, ldz, ldx
      real(c_double), value :: alpha
      type(c_ptr), value :: stream, map, r, z, x
    end function
    integer(c_int32_t) function c_scatter_add(stream, layout, map, vectors, alpha, r, r_type, z, z_type, ldz, x, &
        x_type, ldx) bind(c, name='devblas_scatter_add')
      import
      integer(c_int32_t), value :: layout, r_type, z_type, x_type
      integer(c_int64_t), value :: vectors, ldz, ldx
      real(c_double), value :: alpha
      type(c_ptr), value :: stream, map, r, z, x
    end function
    integer(c_int32_t) function c_constraints_create(stream, count, targets, offsets, starts, sources, weights, &
        points, constraints) bind(c, name='devblas_constraints_create')
      import
      integer(c_int64_t), value :: count, points
      type(c_ptr), value :: stream, targets, offsets, starts, sources, weights, constraints
    end function
    integer(c_int32_t) function c_constraints_destroy(constraints) bind(c, name='devblas_constraints_destroy')
      import
      type(c_ptr), value :: constraints
    end function
    integer(c_int32_t) function c_distribute(stream, layout, constraints, vectors, x, x_type, ldx) bind(c, &
        name='devblas_distribute')
      import
      integer(c_int32_t), value :: layout, x_type
      integer(c_int64_t), value :: vectors, ldx
      type(c_ptr), value :: stream, constraints, x
    end function
    integer(c_int32_t) function c_condense(stream, layout, constraints, vectors, x, x_type, ldx) bind(c, &
        name='devblas_condense')
      import
      integer(c_int32_t), value :: layout, x_type
      integer(c_int64_t), value :: vectors, ldx
      type(c_ptr), value :: stream, constraints, x
    end function
    integer(c_int32_t) function c_device_from_cuda_device(cuda_device, device) bind(c, &
        name='devblas_device_from_cuda_device')
      import
      integer(c_int32_t), value :: cuda_device
      type(c_ptr), value :: device
    end function
    integer(c_int32_t) function c_device_borrow_cuda_context(context, device) bind(c, &
        name='devblas_device_borrow_cuda_context')
      import
      type(c_ptr), value :: context, device
    end function
    integer(c_int32_t) function c_device_borrow_cuda_stream(device, cuda_stream, stream) bind(c, &
        name='devblas_device_borrow_cuda_stream')
      import
      type(c_ptr), value :: device, cuda_stream, stream
    end function
    integer(c_int32_t) function c_device_borrow_cuda_event(device, cuda_event, event) bind(c, &
        name='devblas_device_borrow_cuda_event')
      import
      type(c_ptr), value :: device, cuda_event, event
    end function
    integer(c_int32_t) function c_device_cuda_device(device, cuda_device) bind(c, name='devblas_device_cuda_device')
      import
      type(c_ptr), value :: device, cuda_device
    end function
    integer(c_int32_t) function c_device_cuda_context(device, context) bind(c, name='devblas_device_cuda_context')
      import
      type(c_ptr), value :: device, context
    end function
    integer(c_int32_t) function c_stream_cuda_stream(stream, cuda_stream) bind(c, name='devblas_stream_cuda_stream')
      import
      type(c_ptr), value :: stream, cuda_stream
    end function
    integer(c_int32_t) function c_stream_cublas_handle(stream, handle) bind(c, name='devblas_stream_cublas_handle')
      import
      type(c_ptr), value :: stream, handle
    end function
    integer(c_int32_t) function c_event_cuda_event(event, cuda_event) bind(c, name='devblas_event_cuda_event')
      import
      type(c_ptr), value :: event, cuda_event
    end function
    integer(c_int32_t) function c_stream_enqueue_native(stream, enqueue, data) bind(c, &
        name='devblas_stream_enqueue_native')
      import
      type(c_funptr), value :: enqueue
      type(c_ptr), value :: stream, data
    end function
    integer(c_int32_t) function c_kernel_compile(device, source, entry, kernel) bind(c, name='devblas_kernel_compile')
      import
      type(c_ptr), value :: device, source, entry, kernel
    end function
    integer(c_int32_t) function c_kernel_launch(stream, kernel, launch, parameters) bind(c, &
        name='devblas_kernel_launch')
      import
      type(c_ptr), value :: stream, kernel, parameters
      type(devblas_launch), value :: launch
    end function
    integer(c_int32_t) function c_kernel_destroy(kernel) bind(c, name='devblas_kernel_destroy')
      import
      type(c_ptr), value :: kernel
    end function
    integer(c_int32_t) function c_gemmt(stream, uplo, op_a, op_b, n, k, alpha, a, a_type, lda, b, b_type, ldb, beta, &
        c, c_type, ldc, compute) bind(c, name='devblas_gemmt')
      import
      integer(c_int32_t), value :: uplo, op_a, op_b, a_type, b_type, c_type, compute
      integer(c_int64_t), value :: n, k, lda, ldb, ldc
      type(c_ptr), value :: stream, a, b, c
      type(devblas_scalar), value :: alpha, beta
    end function
    integer(c_int32_t) function c_gemm_mixed(stream, op_a, op_b, m, n, k, alpha, a, a_type, lda, b, b_type, ldb, beta, &
        c, c_type, ldc, compute) bind(c, name='devblas_gemm_mixed')
      import
      integer(c_int32_t), value :: op_a, op_b, a_type, b_type, c_type, compute
      integer(c_int64_t), value :: m, n, k, lda, ldb, ldc
      type(c_ptr), value :: stream, a, b, c
      type(devblas_scalar), value :: alpha, beta
    end function
    integer(c_int32_t) function c_geam(stream, op, m, n, alpha, a, a_type, lda, beta, c, ldc) bind(c, &
        name='devblas_geam')
      import
      integer(c_int32_t), value :: op, a_type
      integer(c_int64_t), value :: m, n, lda, ldc
      type(c_ptr), value :: stream, a, c
      type(devblas_scalar), value :: alpha, beta
    end function
    integer(c_int32_t) function c_hemm(stream, side, uplo, m, n, alpha, a, a_type, lda, b, ldb, beta, c, ldc, &
        compute) bind(c, name='devblas_hemm')
      import
      integer(c_int32_t), value :: side, uplo, a_type, compute
      integer(c_int64_t), value :: m, n, lda, ldb, ldc
      type(c_ptr), value :: stream, a, b, c
      type(devblas_scalar), value :: alpha, beta
    end function
    integer(c_int32_t) function c_symm(stream, side, uplo, m, n, alpha, a, a_type, lda, b, ldb, beta, c, ldc, &
        compute) bind(c, name='devblas_symm')
      import
      integer(c_int32_t), value :: side, uplo, a_type, compute
      integer(c_int64_t), value :: m, n, lda, ldb, ldc
      type(c_ptr), value :: stream, a, b, c
      type(devblas_scalar), value :: alpha, beta
    end function
    integer(c_int32_t) function c_herk(stream, uplo, op, n, k, alpha, a, a_type, lda, beta, c, ldc, compute) bind(c, &
        name='devblas_herk')
      import
      integer(c_int32_t), value :: uplo, op, a_type, compute
      integer(c_int64_t), value :: n, k, lda, ldc
      type(c_ptr), value :: stream, a, c
      type(devblas_scalar), value :: alpha, beta
    end function
    integer(c_int32_t) function c_syrk(stream, uplo, op, n, k, alpha, a, a_type, lda, beta, c, ldc, compute) bind(c, &
        name='devblas_syrk')
      import
      integer(c_int32_t), value :: uplo, op, a_type, compute
      integer(c_int64_t), value :: n, k, lda, ldc
      type(c_ptr), value :: stream, a, c
      type(devblas_scalar), value :: alpha, beta
    end function
    integer(c_int32_t) function c_her2k(stream, uplo, op, n, k, alpha, a, a_type, lda, b, ldb, beta, c, ldc, &
        compute) bind(c, name='devblas_her2k')
      import
      integer(c_int32_t), value :: uplo, op, a_type, compute
      integer(c_int64_t), value :: n, k, lda, ldb, ldc
      type(c_ptr), value :: stream, a, b, c
      type(devblas_scalar), value :: alpha, beta
    end function
    integer(c_int32_t) function c_syr2k(stream, uplo, op, n, k, alpha, a, a_type, lda, b, ldb, beta, c, ldc, &
        compute) bind(c, name='devblas_syr2k')
      import
      integer(c_int32_t), value :: uplo, op, a_type, compute
      integer(c_int64_t), value :: n, k, lda, ldb, ldc
      type(c_ptr), value :: stream, a, b, c
      type(devblas_scalar), value :: alpha, beta
    end function
    integer(c_int32_t) function c_trsm(stream, side, uplo, op, diag, m, n, alpha, a, a_type, lda, b, ldb) bind(c, &
        name='devblas_trsm')
      import
      integer(c_int32_t), value :: side, uplo, op, diag, a_type
      integer(c_int64_t), value :: m, n, lda, ldb
      type(c_ptr), value :: stream, a, b
      type(devblas_scalar), value :: alpha
    end function
    integer(c_int32_t) function c_trmm(stream, side, uplo, op, diag, m, n, alpha, a, a_type, lda, b, ldb) bind(c, &
        name='devblas_trmm')
      import
      integer(c_int32_t), value :: side, uplo, op, diag, a_type
      integer(c_int64_t), value :: m, n, lda, ldb
      type(c_ptr), value :: stream, a, b
      type(devblas_scalar), value :: alpha
    end function
    integer(c_int32_t) function c_settle_stream(stream, arrays, count) bind(c, name='devblas_settle_stream')
      import
      integer(c_int64_t), value :: count
      type(c_ptr), value :: stream, arrays
    end function
    integer(c_int32_t) function c_malloc(stream, bytes, pointer) bind(c, name='devblas_malloc')
      import
      integer(c_size_t), value :: bytes
      type(c_ptr), value :: stream, pointer
    end function
    integer(c_int32_t) function c_malloc_in(stream, kind, bytes, pointer) bind(c, name='devblas_malloc_in')
      import
      integer(c_int32_t), value :: kind
      integer(c_size_t), value :: bytes
      type(c_ptr), value :: stream, pointer
    end function
    integer(c_int32_t) function c_free(stream, pointer) bind(c, name='devblas_free')
      import
      type(c_ptr), value :: stream, pointer
    end function
    integer(c_int32_t) function c_cell_operator_create(stream, points, cells, sizes, indices, left, right, data_type, &
        h) bind(c, name='devblas_cell_operator_create')
      import
      integer(c_int32_t), value :: data_type
      integer(c_int64_t), value :: points, cells
      type(c_ptr), value :: stream, sizes, indices, left, right, h
    end function
    integer(c_int32_t) function c_cell_operator_set_matrices(stream, h, first, op_a, n, a, a_type, lda, stride_a, &
        batch) bind(c, name='devblas_cell_operator_set_matrices')
      import
      integer(c_int32_t), value :: op_a, a_type
      integer(c_int64_t), value :: first, n, lda, stride_a, batch
      type(c_ptr), value :: stream, h, a
    end function
    integer(c_int32_t) function c_cell_operator_set_projectors(stream, h, atoms, projectors, sizes, indices, values, &
        couplings, data_type) bind(c, name='devblas_cell_operator_set_projectors')
      import
      integer(c_int32_t), value :: data_type
      integer(c_int64_t), value :: atoms
      type(c_ptr), value :: stream, h, projectors, sizes, indices, values, couplings
    end function
    integer(c_int32_t) function c_dense_operator_create(stream, n, a, a_type, lda, h) bind(c, &
        name='devblas_dense_operator_create')
      import
      integer(c_int32_t), value :: a_type
      integer(c_int64_t), value :: n, lda
      type(c_ptr), value :: stream, a, h
    end function
    integer(c_int32_t) function c_callback_operator_create(apply, data, h) bind(c, &
        name='devblas_callback_operator_create')
      import
      type(c_funptr), value :: apply
      type(c_ptr), value :: data, h
    end function
    integer(c_int32_t) function c_operator_destroy(h) bind(c, name='devblas_operator_destroy')
      import
      type(c_ptr), value :: h
    end function
    integer(c_int32_t) function c_operator_apply(stream, h, layout, points, vectors, a, b, c, x, ldx, y, ldy, &
        data_type, compute) bind(c, name='devblas_operator_apply')
      import
      integer(c_int32_t), value :: layout, data_type, compute
      integer(c_int64_t), value :: points, vectors, ldx, ldy
      real(c_double), value :: a, b, c
      type(c_ptr), value :: stream, h, x, y
    end function
    integer(c_int32_t) function c_cell_subset_create(stream, h, count, cells, subset) bind(c, &
        name='devblas_cell_subset_create')
      import
      integer(c_int64_t), value :: count
      type(c_ptr), value :: stream, h, cells, subset
    end function
    integer(c_int32_t) function c_cell_subset_destroy(subset) bind(c, name='devblas_cell_subset_destroy')
      import
      type(c_ptr), value :: subset
    end function
    integer(c_int32_t) function c_cell_operator_apply_subset(stream, h, subset, layout, vectors, a, b, c, x, ldx, y, &
        ldy, data_type, compute) bind(c, name='devblas_cell_operator_apply_subset')
      import
      integer(c_int32_t), value :: layout, data_type, compute
      integer(c_int64_t), value :: vectors, ldx, ldy
      real(c_double), value :: a, b, c
      type(c_ptr), value :: stream, h, subset, x, y
    end function
    integer(c_int32_t) function c_cell_operator_project(stream, h, layout, vectors, x, ldx, y, ldy, data_type, &
        compute) bind(c, name='devblas_cell_operator_project')
      import
      integer(c_int32_t), value :: layout, data_type, compute
      integer(c_int64_t), value :: vectors, ldx, ldy
      type(c_ptr), value :: stream, h, x, y
    end function
    integer(c_int32_t) function c_cell_operator_add_projected(stream, h, layout, vectors, a, x, ldx, y, ldy, &
        data_type, compute) bind(c, name='devblas_cell_operator_add_projected')
      import
      integer(c_int32_t), value :: layout, data_type, compute
      integer(c_int64_t), value :: vectors, ldx, ldy
      real(c_double), value :: a
      type(c_ptr), value :: stream, h, x, y
    end function
    integer(c_int32_t) function c_gpu_count(count) bind(c, name='devblas_gpu_count')
      import
      type(c_ptr), value :: count
    end function
    integer(c_int32_t) function c_device_properties(device, properties) bind(c, name='devblas_device_properties')
      import
      type(c_ptr), value :: device, properties
    end function
    integer(c_int32_t) function c_device_memory_info(device, free_bytes, total_bytes) bind(c, &
        name='devblas_device_memory_info')
      import
      type(c_ptr), value :: device, free_bytes, total_bytes
    end function
    integer(c_int32_t) function c_device_memory_usage(device, usage) bind(c, name='devblas_device_memory_usage')
      import
      type(c_ptr), value :: device, usage
    end function
    integer(c_int32_t) function c_device_set_memory_limit(device, bytes) bind(c, &
        name='devblas_device_set_memory_limit')
      import
      integer(c_size_t), value :: bytes
      type(c_ptr), value :: device
    end function
    integer(c_int32_t) function c_device_trim(device) bind(c, name='devblas_device_trim')
      import
      type(c_ptr), value :: device
    end function
    integer(c_int32_t) function c_report(text) bind(c, name='devblas_report')
      import
      type(c_ptr), value :: text
    end function
    integer(c_int32_t) function c_device_open(name, device) bind(c, name='devblas_device_open')
      import
      type(c_ptr), value :: name, device
    end function
    integer(c_int32_t) function c_device_open_for_rank(name, local_rank, device) bind(c, &
        name='devblas_device_open_for_rank')
      import
      integer(c_int64_t), value :: local_rank
      type(c_ptr), value :: name, device
    end function
    integer(c_int32_t) function c_device_synchronize(device) bind(c, name='devblas_device_synchronize')
      import
      type(c_ptr), value :: device
    end function
    integer(c_int32_t) function c_device_close(device) bind(c, name='devblas_device_close')
      import
      type(c_ptr), value :: device
    end function
    integer(c_int32_t) function c_device_name(device, name) bind(c, name='devblas_device_name')
      import
      type(c_ptr), value :: device, name
    end function
    integer(c_int32_t) function c_device_default_stream(device, stream) bind(c, name='devblas_device_default_stream')
      import
      type(c_ptr), value :: device, stream
    end function
    integer(c_int32_t) function c_stream_create(device, stream) bind(c, name='devblas_stream_create')
      import
      type(c_ptr), value :: device, stream
    end function
    integer(c_int32_t) function c_stream_create_async(device, stream) bind(c, name='devblas_stream_create_async')
      import
      type(c_ptr), value :: device, stream
    end function
    integer(c_int32_t) function c_stream_destroy(stream) bind(c, name='devblas_stream_destroy')
      import
      type(c_ptr), value :: stream
    end function
    integer(c_int32_t) function c_stream_synchronize(stream) bind(c, name='devblas_stream_synchronize')
      import
      type(c_ptr), value :: stream
    end function
    integer(c_int32_t) function c_stream_record(stream, event) bind(c, name='devblas_stream_record')
      import
      type(c_ptr), value :: stream, event
    end function
    integer(c_int32_t) function c_stream_wait(stream, event) bind(c, name='devblas_stream_wait')
      import
      type(c_ptr), value :: stream, event
    end function
    integer(c_int32_t) function c_event_synchronize(event) bind(c, name='devblas_event_synchronize')
      import
      type(c_ptr), value :: event
    end function
    integer(c_int32_t) function c_event_query(event, complete) bind(c, name='devblas_event_query')
      import
      type(c_ptr), value :: event, complete
    end function
    integer(c_int32_t) function c_event_elapsed(start, end, seconds) bind(c, name='devblas_event_elapsed')
      import
      type(c_ptr), value :: start, end, seconds
    end function
    integer(c_int32_t) function c_event_destroy(event) bind(c, name='devblas_event_destroy')
      import
      type(c_ptr), value :: event
    end function
    integer(c_int32_t) function c_potrf(stream, uplo, n, a, a_type, lda) bind(c, name='devblas_potrf')
      import
      integer(c_int32_t), value :: uplo, a_type
      integer(c_int64_t), value :: n, lda
      type(c_ptr), value :: stream, a
    end function
    integer(c_int32_t) function c_potrf_strided_batched(stream, uplo, n, a, a_type, lda, stride_a, batch) bind(c, &
        name='devblas_potrf_strided_batched')
      import
      integer(c_int32_t), value :: uplo, a_type
      integer(c_int64_t), value :: n, lda, stride_a, batch
      type(c_ptr), value :: stream, a
    end function
    integer(c_int32_t) function c_potrs(stream, uplo, n, nrhs, a, a_type, lda, b, ldb) bind(c, name='devblas_potrs')
      import
      integer(c_int32_t), value :: uplo, a_type
      integer(c_int64_t), value :: n, nrhs, lda, ldb
      type(c_ptr), value :: stream, a, b
    end function
    integer(c_int32_t) function c_trtri(stream, uplo, diag, n, a, a_type, lda) bind(c, name='devblas_trtri')
      import
      integer(c_int32_t), value :: uplo, diag, a_type
      integer(c_int64_t), value :: n, lda
      type(c_ptr), value :: stream, a
    end function
    integer(c_int32_t) function c_getrf(stream, n, a, a_type, lda, pivots) bind(c, name='devblas_getrf')
      import
      integer(c_int32_t), value :: a_type
      integer(c_int64_t), value :: n, lda
      type(c_ptr), value :: stream, a, pivots
    end function
    integer(c_int32_t) function c_getrs(stream, n, nrhs, a, a_type, lda, pivots, b, ldb) bind(c, name='devblas_getrs')
      import
      integer(c_int32_t), value :: a_type
      integer(c_int64_t), value :: n, nrhs, lda, ldb
      type(c_ptr), value :: stream, a, pivots, b
    end function
    integer(c_int32_t) function c_gesv(stream, n, nrhs, a, a_type, lda, b, ldb) bind(c, name='devblas_gesv')
      import
      integer(c_int32_t), value :: a_type
      integer(c_int64_t), value :: n, nrhs, lda, ldb
      type(c_ptr), value :: stream, a, b
    end function
    integer(c_int32_t) function c_inverse(stream, n, a, a_type, lda) bind(c, name='devblas_inverse')
      import
      integer(c_int32_t), value :: a_type
      integer(c_int64_t), value :: n, lda
      type(c_ptr), value :: stream, a
    end function
    integer(c_int32_t) function c_qr(stream, m, n, a, a_type, lda, r, ldr) bind(c, name='devblas_qr')
      import
      integer(c_int32_t), value :: a_type
      integer(c_int64_t), value :: m, n, lda, ldr
      type(c_ptr), value :: stream, a, r
    end function
    integer(c_int32_t) function c_heevd(stream, uplo, n, a, a_type, lda, w) bind(c, name='devblas_heevd')
      import
      integer(c_int32_t), value :: uplo, a_type
      integer(c_int64_t), value :: n, lda
      type(c_ptr), value :: stream, a, w
    end function
    integer(c_int32_t) function c_heevdx(stream, job, uplo, n, m, a, a_type, lda, w) bind(c, name='devblas_heevdx')
      import
      integer(c_int32_t), value :: job, uplo, a_type
      integer(c_int64_t), value :: n, m, lda
      type(c_ptr), value :: stream, a, w
    end function
    integer(c_int32_t) function c_heevdx_strided_batched(stream, job, uplo, n, m, a, a_type, lda, stride_a, w, &
        stride_w, batch) bind(c, name='devblas_heevdx_strided_batched')
      import
      integer(c_int32_t), value :: job, uplo, a_type
      integer(c_int64_t), value :: n, m, lda, stride_a, stride_w, batch
      type(c_ptr), value :: stream, a, w
    end function
    integer(c_int32_t) function c_hegvd(stream, uplo, n, a, a_type, lda, b, ldb, w) bind(c, name='devblas_hegvd')
      import
      integer(c_int32_t), value :: uplo, a_type
      integer(c_int64_t), value :: n, lda, ldb
      type(c_ptr), value :: stream, a, b, w
    end function
    integer(c_int32_t) function c_hegvdx(stream, job, uplo, n, m, a, a_type, lda, b, ldb, w) bind(c, &
        name='devblas_hegvdx')
      import
      integer(c_int32_t), value :: job, uplo, a_type
      integer(c_int64_t), value :: n, m, lda, ldb
      type(c_ptr), value :: stream, a, b, w
    end function
    integer(c_int32_t) function c_hegvdx_strided_batched(stream, job, uplo, n, m, a, a_type, lda, stride_a, b, ldb, &
        stride_b, w, stride_w, batch) bind(c, name='devblas_hegvdx_strided_batched')
      import
      integer(c_int32_t), value :: job, uplo, a_type
      integer(c_int64_t), value :: n, m, lda, stride_a, ldb, stride_b, stride_w, batch
      type(c_ptr), value :: stream, a, b, w
    end function
    integer(c_int32_t) function c_refuse(message) bind(c, name='devblas_refuse')
      import
      type(c_ptr), value :: message
    end function
    integer(c_int32_t) function c_solver_create(stream, layout, panel, ranks, metric, solver) bind(c, &
        name='devblas_solver_create')
      import
      integer(c_int32_t), value :: layout
      integer(c_int64_t), value :: panel
      type(c_ptr), value :: stream, ranks, metric, solver
    end function
    integer(c_int32_t) function c_solver_destroy(solver) bind(c, name='devblas_solver_destroy')
      import
      type(c_ptr), value :: solver
    end function
    integer(c_int32_t) function c_settle_solver(solver, arrays, count) bind(c, name='devblas_settle_solver')
      import
      integer(c_int64_t), value :: count
      type(c_ptr), value :: solver, arrays
    end function
    integer(c_int32_t) function c_randomize(solver, seed, x) bind(c, name='devblas_randomize')
      import
      integer(c_int64_t), value :: seed
      type(c_ptr), value :: solver
      type(devblas_block), value :: x
    end function
    integer(c_int32_t) function c_lanczos_bounds(solver, h, data_type, points, steps, lowest, highest) bind(c, &
        name='devblas_lanczos_bounds')
      import
      integer(c_int32_t), value :: data_type
      integer(c_int64_t), value :: points, steps
      type(c_ptr), value :: solver, h, lowest, highest
    end function
    integer(c_int32_t) function c_filter(solver, h, p, x, compute) bind(c, name='devblas_filter')
      import
      integer(c_int32_t), value :: compute
      type(c_ptr), value :: solver, h
      type(devblas_block), value :: x
      type(devblas_polynomial), value :: p
    end function
    integer(c_int32_t) function c_residual_filter(solver, h, p, x, w, compute) bind(c, name='devblas_residual_filter')
      import
      integer(c_int32_t), value :: compute
      type(c_ptr), value :: solver, h, w
      type(devblas_block), value :: x
      type(devblas_polynomial), value :: p
    end function
    integer(c_int32_t) function c_overlap(solver, x, s, lds, compute) bind(c, name='devblas_overlap')
      import
      integer(c_int32_t), value :: compute
      integer(c_int64_t), value :: lds
      type(c_ptr), value :: solver, s
      type(devblas_block), value :: x
    end function
    integer(c_int32_t) function c_subspace_matrix(solver, h, x, a, lda, compute) bind(c, &
        name='devblas_subspace_matrix')
      import
      integer(c_int32_t), value :: compute
      integer(c_int64_t), value :: lda
      type(c_ptr), value :: solver, h, a
      type(devblas_block), value :: x
    end function
    integer(c_int32_t) function c_rotate(solver, x, u, ldu, compute) bind(c, name='devblas_rotate')
      import
      integer(c_int32_t), value :: compute
      integer(c_int64_t), value :: ldu
      type(c_ptr), value :: solver, u
      type(devblas_block), value :: x
    end function
    integer(c_int32_t) function c_orthonormalize(solver, x, compute) bind(c, name='devblas_orthonormalize')
      import
      integer(c_int32_t), value :: compute
      type(c_ptr), value :: solver
      type(devblas_block), value :: x
    end function
    integer(c_int32_t) function c_rayleigh_ritz(solver, h, x, w, compute) bind(c, name='devblas_rayleigh_ritz')
      import
      integer(c_int32_t), value :: compute
      type(c_ptr), value :: solver, h, w
      type(devblas_block), value :: x
    end function
    integer(c_int32_t) function c_residual_norms(solver, h, x, w, norms) bind(c, name='devblas_residual_norms')
      import
      type(c_ptr), value :: solver, h, w, norms
      type(devblas_block), value :: x
    end function
    integer(c_int32_t) function c_lowest_eigenpairs(solver, h, goal, x, w, compute, report, data) bind(c, &
        name='devblas_lowest_eigenpairs')
      import
      integer(c_int32_t), value :: compute
      type(c_funptr), value :: report
      type(c_ptr), value :: solver, h, w, data
      type(devblas_block), value :: x
      type(devblas_goal), value :: goal
    end function
    integer(c_int32_t) function c_memcpy(stream, to, from, bytes) bind(c, name='devblas_memcpy')
      import
      integer(c_size_t), value :: bytes
      type(c_ptr), value :: stream, to, from
    end function
    integer(c_int32_t) function c_memcpy_box(stream, to, to_pitch, to_plane_pitch, from, from_pitch, from_plane_pitch, &
        width, height, depth) bind(c, name='devblas_memcpy_box')
      import
      integer(c_size_t), value :: to_pitch, to_plane_pitch, from_pitch, from_plane_pitch, width, height, depth
      type(c_ptr), value :: stream, to, from
    end function
    integer(c_int32_t) function c_memset(stream, to, byte, bytes) bind(c, name='devblas_memset')
      import
      integer(c_int8_t), value :: byte
      integer(c_size_t), value :: bytes
      type(c_ptr), value :: stream, to
    end function
    integer(c_int32_t) function c_memset_box(stream, to, pitch, plane_pitch, byte, width, height, depth) bind(c, &
        name='devblas_memset_box')
      import
      integer(c_int8_t), value :: byte
      integer(c_size_t), value :: pitch, plane_pitch, width, height, depth
      type(c_ptr), value :: stream, to
    end function
    integer(c_int32_t) function c_fill(stream, m, n, value, a, a_type, lda, stride_a, batch) bind(c, &
        name='devblas_fill')
      import
      integer(c_int32_t), value :: a_type
      integer(c_int64_t), value :: m, n, lda, stride_a, batch
      type(c_ptr), value :: stream, a
      type(devblas_scalar), value :: value
    end function
    integer(c_int32_t) function c_axpy(stream, n, alpha, x, x_type, incx, y, y_type, incy) bind(c, &
        name='devblas_axpy')
      import
      integer(c_int32_t), value :: x_type, y_type
      integer(c_int64_t), value :: n, incx, incy
      type(c_ptr), value :: stream, x, y
      type(devblas_scalar), value :: alpha
    end function
    integer(c_int32_t) function c_axpby(stream, n, alpha, x, x_type, incx, beta, y, y_type, incy) bind(c, &
        name='devblas_axpby')
      import
      integer(c_int32_t), value :: x_type, y_type
      integer(c_int64_t), value :: n, incx, incy
      type(c_ptr), value :: stream, x, y
      type(devblas_scalar), value :: alpha, beta
    end function
    integer(c_int32_t) function c_scal(stream, n, alpha, x, x_type, incx) bind(c, name='devblas_scal')
      import
      integer(c_int32_t), value :: x_type
      integer(c_int64_t), value :: n, incx
      type(c_ptr), value :: stream, x
      type(devblas_scalar), value :: alpha
    end function
    integer(c_int32_t) function c_copy(stream, n, x, x_type, incx, y, y_type, incy) bind(c, name='devblas_copy')
      import
      integer(c_int32_t), value :: x_type, y_type
      integer(c_int64_t), value :: n, incx, incy
      type(c_ptr), value :: stream, x, y
    end function
    integer(c_int32_t) function c_swap(stream, n, x, x_type, incx, y, incy) bind(c, name='devblas_swap')
      import
      integer(c_int32_t), value :: x_type
      integer(c_int64_t), value :: n, incx, incy
      type(c_ptr), value :: stream, x, y
    end function
    integer(c_int32_t) function c_dot(stream, n, x, x_type, incx, y, incy, result) bind(c, name='devblas_dot')
      import
      integer(c_int32_t), value :: x_type
      integer(c_int64_t), value :: n, incx, incy
      type(c_ptr), value :: stream, x, y, result
    end function
    integer(c_int32_t) function c_dotc(stream, n, x, x_type, incx, y, incy, result) bind(c, name='devblas_dotc')
      import
      integer(c_int32_t), value :: x_type
      integer(c_int64_t), value :: n, incx, incy
      type(c_ptr), value :: stream, x, y, result
    end function
    integer(c_int32_t) function c_nrm2(stream, n, x, x_type, incx, result) bind(c, name='devblas_nrm2')
      import
      integer(c_int32_t), value :: x_type
      integer(c_int64_t), value :: n, incx
      type(c_ptr), value :: stream, x, result
    end function
    integer(c_int32_t) function c_asum(stream, n, x, x_type, incx, result) bind(c, name='devblas_asum')
      import
      integer(c_int32_t), value :: x_type
      integer(c_int64_t), value :: n, incx
      type(c_ptr), value :: stream, x, result
    end function
    integer(c_int32_t) function c_iamax(stream, n, x, x_type, incx, result) bind(c, name='devblas_iamax')
      import
      integer(c_int32_t), value :: x_type
      integer(c_int64_t), value :: n, incx
      type(c_ptr), value :: stream, x, result
    end function
    integer(c_int32_t) function c_gemv(stream, op, m, n, alpha, a, a_type, lda, x, incx, beta, y, incy) bind(c, &
        name='devblas_gemv')
      import
      integer(c_int32_t), value :: op, a_type
      integer(c_int64_t), value :: m, n, lda, incx, incy
      type(c_ptr), value :: stream, a, x, y
      type(devblas_scalar), value :: alpha, beta
    end function
    integer(c_int32_t) function c_hemv(stream, uplo, n, alpha, a, a_type, lda, x, incx, beta, y, incy) bind(c, &
        name='devblas_hemv')
      import
      integer(c_int32_t), value :: uplo, a_type
      integer(c_int64_t), value :: n, lda, incx, incy
      type(c_ptr), value :: stream, a, x, y
      type(devblas_scalar), value :: alpha, beta
    end function
    integer(c_int32_t) function c_symv(stream, uplo, n, alpha, a, a_type, lda, x, incx, beta, y, incy) bind(c, &
        name='devblas_symv')
      import
      integer(c_int32_t), value :: uplo, a_type
      integer(c_int64_t), value :: n, lda, incx, incy
      type(c_ptr), value :: stream, a, x, y
      type(devblas_scalar), value :: alpha, beta
    end function
    integer(c_int32_t) function c_ger(stream, op, m, n, alpha, x, x_type, incx, y, incy, a, lda) bind(c, &
        name='devblas_ger')
      import
      integer(c_int32_t), value :: op, x_type
      integer(c_int64_t), value :: m, n, incx, incy, lda
      type(c_ptr), value :: stream, x, y, a
      type(devblas_scalar), value :: alpha
    end function
  end interface

  ! Z[i,j] = alpha r[i] u[j] X[i,j] + beta v[j] Y[i,j], for point i and vector j.
  !
  ! r, u and v are real, of `factor_type`, and null stands for ones. With beta = 0, Y may be null.
  ! Z may be X or Y. The blocks may have any of the eight types.
  public :: devblas_block_update
  interface devblas_block_update
    module procedure block_update_raw, block_update_s, block_update_d, block_update_c, block_update_z
  end interface

  ! Y[i,j] = alpha[j] X[i,j] + beta[j] Y[i,j]. The factors are in device memory, as a reduction
  ! leaves them. They may be complex, and null stands for ones.
  public :: devblas_block_axpby
  interface devblas_block_axpby
    module procedure block_axpby_raw, block_axpby_s, block_axpby_d, block_axpby_c, block_axpby_z
  end interface

  ! Y = X, for m x n matrices of any of the eight types. Each element is rounded once.
  public :: devblas_convert
  interface devblas_convert
    module procedure convert_raw, convert_s, convert_d, convert_c, convert_z, convert_sd, convert_ds, convert_cz, &
        convert_zc
  end interface

  ! Z = X Y element by element, or conj(X) Y if `conjugate` is not 0. Either input may be real.
  public :: devblas_hadamard
  interface devblas_hadamard
    module procedure hadamard_raw, hadamard_s, hadamard_d, hadamard_c, hadamard_z
  end interface

  ! Z[i q + k, j] = X[i,j] Y[k,j], where X has p points and Y has q.
  public :: devblas_khatri_rao
  interface devblas_khatri_rao
    module procedure khatri_rao_raw, khatri_rao_s, khatri_rao_d, khatri_rao_c, khatri_rao_z
  end interface

  ! X = 1 / X, element by element.
  public :: devblas_reciprocal
  interface devblas_reciprocal
    module procedure reciprocal_raw, reciprocal_s, reciprocal_d, reciprocal_c, reciprocal_z
  end interface

  ! The real and the imaginary parts of Z, as two matrices with one type and leading dimension.
  public :: devblas_split
  interface devblas_split
    module procedure split_raw, split_s, split_d, split_c, split_z
  end interface

  ! Z = re + i im
  public :: devblas_join
  interface devblas_join
    module procedure join_raw, join_s, join_d, join_c, join_z
  end interface

  ! result[j] = sum over points i of X[i,j] Y[i,j], with conj(X) if `conjugate` is not 0.
  ! The result is in device memory, and has the blocks' type.
  public :: devblas_block_dot
  interface devblas_block_dot
    module procedure block_dot_raw, block_dot_s, block_dot_d, block_dot_c, block_dot_z
  end interface

  ! result[j] = the 2-norm of vector j. It is in device memory, and is real.
  public :: devblas_block_nrm2
  interface devblas_block_nrm2
    module procedure block_nrm2_raw, block_nrm2_s, block_nrm2_d, block_nrm2_c, block_nrm2_z
  end interface

  ! result[j] = the largest |Re x| + |Im x| in vector j. It is in device memory, and is real.
  public :: devblas_block_amax
  interface devblas_block_amax
    module procedure block_amax_raw, block_amax_s, block_amax_d, block_amax_c, block_amax_z
  end interface

  ! result[i] = sum over vectors j of f[j] conj(X[i,j]) Y[i,j]. f is real, in the blocks' precision.
  ! The result has the blocks' type, or is real and takes the real part.
  public :: devblas_density
  interface devblas_density
    module procedure density_raw, density_s, density_d, density_c, density_z
  end interface

  ! Runs `callback`, on any thread, after the work queued so far, and holds back later work until it
  ! returns. Its failure is reported by the next synchronisation, and later work still runs.
  public :: devblas_stream_call
  interface devblas_stream_call
    module procedure stream_call_raw
  end interface

  ! devblas_stream_call for each index below `count`, across the threads of a CPU stream. Unless it is
  ! null, `release` is then called once on `data`, and that happens even if this call fails.
  public :: devblas_stream_call_for_each
  interface devblas_stream_call_for_each
    module procedure stream_call_for_each_raw, stream_call_for_each_narrow
  end interface

  ! C = alpha op(A) op(B) + beta C, in the argument order of cublasGemmEx.
  !
  ! A and B have one type, and C has it too. From 16-bit inputs, C may instead be 32-bit.
  ! With beta = 0, C is not read; with alpha = 0, A and B are not.
  public :: devblas_gemm
  interface devblas_gemm
    module procedure gemm_raw, gemm_s, gemm_d, gemm_c, gemm_z
  end interface

  ! devblas_gemm on `batch` members, a stride of elements apart. Stride 0 shares A or B.
  public :: devblas_gemm_strided_batched
  interface devblas_gemm_strided_batched
    module procedure gemm_strided_batched_raw, gemm_strided_batched_s, gemm_strided_batched_d, gemm_strided_batched_c, &
        gemm_strided_batched_z
  end interface

  ! devblas_gemm on arrays of `batch` pointers, in the argument order of cublasGemmBatchedEx.
  !
  ! Arrays in ordinary host memory are read, and their members checked, before the call returns.
  ! A GPU reads arrays in its own, pinned or managed memory when the work runs, unchecked: their
  ! pointers must be aligned to the size of an element, and no output may overlap another matrix.
  public :: devblas_gemm_batched
  interface devblas_gemm_batched
    module procedure gemm_batched_raw, gemm_batched_s, gemm_batched_d, gemm_batched_c, gemm_batched_z
  end interface

  ! Checks `count` members in host memory, and makes a plan for the stream's device. No two outputs
  ! may overlap. The plan serves any arrays and element types.
  public :: devblas_gemm_plan_create
  interface devblas_gemm_plan_create
    module procedure gemm_plan_create_raw, gemm_plan_create_narrow
  end interface

  ! Lets go of a plan. Work already queued still runs.
  public :: devblas_gemm_plan_destroy
  interface devblas_gemm_plan_destroy
    module procedure gemm_plan_destroy_raw
  end interface

  ! devblas_gemm on each member of a plan, whose offsets count from `a`, `b` and `c`.
  public :: devblas_gemm_planned
  interface devblas_gemm_planned
    module procedure gemm_planned_raw, gemm_planned_s, gemm_planned_d, gemm_planned_c, gemm_planned_z
  end interface

  ! Makes a map from `entries` indices in host memory, each one of `points` points counted from 0.
  public :: devblas_index_map_create
  interface devblas_index_map_create
    module procedure index_map_create_raw, index_map_create_narrow
  end interface

  ! devblas_index_map_create from 32-bit indices.
  public :: devblas_index_map_create_32
  interface devblas_index_map_create_32
    module procedure index_map_create_32_raw, index_map_create_32_narrow
  end interface

  ! Lets go of a map. Work already queued still runs.
  public :: devblas_index_map_destroy
  interface devblas_index_map_destroy
    module procedure index_map_destroy_raw
  end interface

  ! Z[k,j] = alpha r[k] X[map[k],j]. r is double or float in device memory, or null for ones.
  ! X and Z may have any precisions, and are both real or both complex.
  public :: devblas_gather
  interface devblas_gather
    module procedure gather_raw, gather_s, gather_d, gather_c, gather_z
  end interface

  ! X[map[k],j] = alpha r[k] Z[k,j], with types as in devblas_gather. No point may repeat.
  public :: devblas_scatter
  interface devblas_scatter
    module procedure scatter_raw, scatter_s, scatter_d, scatter_c, scatter_z
  end interface

  ! X[map[k],j] += alpha r[k] Z[k,j], in the order of k, so each run gives the same bits.
  public :: devblas_scatter_add
  interface devblas_scatter_add
    module procedure scatter_add_raw, scatter_add_s, scatter_add_d, scatter_add_c, scatter_add_z
  end interface

  ! Makes `count` constraints on `points` points, from arrays in host memory. Constraint c says that
  ! X[targets[c]] = offsets[c] + the sum of weights[t] X[sources[t]], for t from starts[c] up to
  ! starts[c + 1]. Null offsets are zeros. No point may be constrained twice, or be a source too.
  public :: devblas_constraints_create
  interface devblas_constraints_create
    module procedure constraints_create_raw, constraints_create_narrow
  end interface

  ! Lets go of constraints. Work already queued still runs.
  public :: devblas_constraints_destroy
  interface devblas_constraints_destroy
    module procedure constraints_destroy_raw
  end interface

  ! Sets each constrained point of every vector from its sources.
  public :: devblas_distribute
  interface devblas_distribute
    module procedure distribute_raw, distribute_s, distribute_d, distribute_c, distribute_z
  end interface

  ! The transpose: adds each constrained point to its sources by their weights, then sets it to zero.
  public :: devblas_condense
  interface devblas_condense
    module procedure condense_raw, condense_s, condense_d, condense_c, condense_z
  end interface

  ! Opens a CUdevice, in the primary context that the CUDA runtime also uses.
  public :: devblas_device_from_cuda_device
  interface devblas_device_from_cuda_device
    module procedure device_from_cuda_device_raw
  end interface

  ! Works in the caller's context, which must outlive the device and everything made from it.
  public :: devblas_device_borrow_cuda_context
  interface devblas_device_borrow_cuda_context
    module procedure device_borrow_cuda_context_raw
  end interface

  ! Queues work on the caller's stream, which must outlive the result and the memory allocated on it.
  ! Null is stream 0. devblas_stream_destroy leaves the caller's stream as it is.
  public :: devblas_device_borrow_cuda_stream
  interface devblas_device_borrow_cuda_stream
    module procedure device_borrow_cuda_stream_raw
  end interface

  ! The caller's event, at whichever point the caller last recorded it. It must outlive the result,
  ! and devblas_event_destroy leaves it as it is.
  public :: devblas_device_borrow_cuda_event
  interface devblas_device_borrow_cuda_event
    module procedure device_borrow_cuda_event_raw
  end interface

  ! The CUdevice underneath. On the CPU, this and the calls like it give DEVBLAS_UNSUPPORTED.
  public :: devblas_device_cuda_device
  interface devblas_device_cuda_device
    module procedure device_cuda_device_raw
  end interface

  ! The context underneath.
  public :: devblas_device_cuda_context
  interface devblas_device_cuda_context
    module procedure device_cuda_context_raw
  end interface

  ! The CUDA stream underneath.
  public :: devblas_stream_cuda_stream
  interface devblas_stream_cuda_stream
    module procedure stream_cuda_stream_raw
  end interface

  ! A cuBLAS handle that the stream owns. devblas computes with another, so its settings are the caller's.
  public :: devblas_stream_cublas_handle
  interface devblas_stream_cublas_handle
    module procedure stream_cublas_handle_raw
  end interface

  ! The CUDA event underneath.
  public :: devblas_event_cuda_event
  interface devblas_event_cuda_event
    module procedure event_cuda_event_raw
  end interface

  ! Calls `enqueue` now, with the stream's context current, to put work on the CUDA stream. It returns
  ! null or a message, as a devblas_callback does.
  public :: devblas_stream_enqueue_native
  interface devblas_stream_enqueue_native
    module procedure stream_enqueue_native_raw
  end interface

  ! Compiles CUDA C, or finds it in the cache, and takes its `extern "C" __global__` function `entry`.
  ! If it does not compile, devblas_last_error has the compiler's log.
  public :: devblas_kernel_compile
  interface devblas_kernel_compile
    module procedure kernel_compile_raw
  end interface

  ! Queues a kernel. `parameters` has a pointer to each of its parameters, as for cuLaunchKernel.
  public :: devblas_kernel_launch
  interface devblas_kernel_launch
    module procedure kernel_launch_raw
  end interface

  ! Lets go of a kernel. Work already queued still runs.
  public :: devblas_kernel_destroy
  interface devblas_kernel_destroy
    module procedure kernel_destroy_raw
  end interface

  ! devblas_gemm on one triangle of an n x n C. The rest of C is neither read nor written.
  public :: devblas_gemmt
  interface devblas_gemmt
    module procedure gemmt_raw, gemmt_s, gemmt_d, gemmt_c, gemmt_z
  end interface

  ! devblas_gemm where one of A and B is real, and the other and C are complex, at half the flops.
  public :: devblas_gemm_mixed
  interface devblas_gemm_mixed
    module procedure gemm_mixed_raw, gemm_mixed_s, gemm_mixed_d, gemm_mixed_c, gemm_mixed_z
  end interface

  ! C = alpha op(A) + beta C, where C is m x n.
  public :: devblas_geam
  interface devblas_geam
    module procedure geam_raw, geam_s, geam_d, geam_c, geam_z
  end interface

  ! C = alpha A B + beta C or alpha B A + beta C, from one triangle of a Hermitian A. C is m x n.
  public :: devblas_hemm
  interface devblas_hemm
    module procedure hemm_raw, hemm_s, hemm_d, hemm_c, hemm_z
  end interface

  ! devblas_hemm for a symmetric A.
  public :: devblas_symm
  interface devblas_symm
    module procedure symm_raw, symm_s, symm_d, symm_c, symm_z
  end interface

  ! C = alpha op(A) op(A)^H + beta C on one triangle, where op(A) is n x k. alpha and beta are real.
  public :: devblas_herk
  interface devblas_herk
    module procedure herk_raw, herk_s, herk_d, herk_c, herk_z
  end interface

  ! C = alpha op(A) op(A)^T + beta C on one triangle, where op(A) is n x k.
  public :: devblas_syrk
  interface devblas_syrk
    module procedure syrk_raw, syrk_s, syrk_d, syrk_c, syrk_z
  end interface

  ! C = alpha op(A) op(B)^H + conj(alpha) op(B) op(A)^H + beta C on one triangle. beta is real.
  public :: devblas_her2k
  interface devblas_her2k
    module procedure her2k_raw, her2k_s, her2k_d, her2k_c, her2k_z
  end interface

  ! C = alpha op(A) op(B)^T + alpha op(B) op(A)^T + beta C on one triangle.
  public :: devblas_syr2k
  interface devblas_syr2k
    module procedure syr2k_raw, syr2k_s, syr2k_d, syr2k_c, syr2k_z
  end interface

  ! B = alpha op(A)^-1 B or alpha B op(A)^-1, for triangular A. B is m x n.
  public :: devblas_trsm
  interface devblas_trsm
    module procedure trsm_raw, trsm_s, trsm_d, trsm_c, trsm_z
  end interface

  ! B = alpha op(A) B or alpha B op(A), for triangular A. B is m x n.
  public :: devblas_trmm
  interface devblas_trmm
    module procedure trmm_raw, trmm_s, trmm_d, trmm_c, trmm_z
  end interface

  ! For a wrapper whose arrays may be temporaries, as in Fortran. After it, the work queued so far needs none of `count`
  ! arrays, unless they came from devblas_malloc or are in a GPU's reach. Only an asynchronous CPU stream has to wait.
  ! Null is allowed, for the stream and for each array.
  public :: devblas_settle_stream
  interface devblas_settle_stream
    module procedure settle_stream_raw, settle_stream_narrow
  end interface

  ! Allocates device memory, aligned to 64 bytes, for work queued on the stream from now on.
  public :: devblas_malloc
  interface devblas_malloc
    module procedure malloc_raw
  end interface

  ! devblas_malloc in one kind of memory. devblas_free frees every kind.
  public :: devblas_malloc_in
  interface devblas_malloc_in
    module procedure malloc_in_raw
  end interface

  ! Frees memory from devblas_malloc after the work queued so far on the stream. Null is allowed.
  public :: devblas_free
  interface devblas_free
    module procedure free_raw
  end interface

  ! Plans H = L (the sum of the cell matrices and the projectors) R, from arrays in host memory. Cell c has
  ! sizes[c] nodes, and `indices` gives the point of each node, cell after cell. L and R are diagonal, and null
  ! stands for ones. The matrices start as zeros. Real ones apply to complex vectors too, and 64-bit to 32-bit.
  public :: devblas_cell_operator_create
  interface devblas_cell_operator_create
    module procedure cell_operator_create_raw, cell_operator_create_narrow
  end interface

  ! Copies op(A) for `batch` matrices of order n to the cells from `first` on. Element (i, j) takes node j to node i.
  public :: devblas_cell_operator_set_matrices
  interface devblas_cell_operator_set_matrices
    module procedure cell_operator_set_matrices_raw, cell_operator_set_matrices_s, cell_operator_set_matrices_d, &
        cell_operator_set_matrices_c, cell_operator_set_matrices_z
  end interface

  ! Replaces the nonlocal term by the sum of P D P^H over atoms, from arrays in host memory. Atom t has projectors[t]
  ! projectors on sizes[t] points. Atom after atom, `indices` lists those points, `values` has each P (points by
  ! projectors) and `couplings` each D, column-major. The type is DEVBLAS_R_64F or DEVBLAS_C_64F.
  public :: devblas_cell_operator_set_projectors
  interface devblas_cell_operator_set_projectors
    module procedure cell_operator_set_projectors_raw, cell_operator_set_projectors_s, cell_operator_set_projectors_d, &
        cell_operator_set_projectors_c, cell_operator_set_projectors_z
  end interface

  ! Makes an operator from a copy of the whole of a square matrix, on one rank.
  public :: devblas_dense_operator_create
  interface devblas_dense_operator_create
    module procedure dense_operator_create_raw, dense_operator_create_s, dense_operator_create_d, &
        dense_operator_create_c, dense_operator_create_z
  end interface

  ! Makes an operator from the caller's function, which is given `data`.
  public :: devblas_callback_operator_create
  interface devblas_callback_operator_create
    module procedure callback_operator_create_raw
  end interface

  ! Lets go of an operator. Work already queued still runs.
  public :: devblas_operator_destroy
  interface devblas_operator_destroy
    module procedure operator_destroy_raw
  end interface

  ! Y = a H X + b X + c Y. With c = 0, Y is not read.
  public :: devblas_operator_apply
  interface devblas_operator_apply
    module procedure operator_apply_raw, operator_apply_s, operator_apply_d, operator_apply_c, operator_apply_z
  end interface

  ! Plans `count` of an operator's cells, listed in host memory. The subset follows later changes of their matrices.
  public :: devblas_cell_subset_create
  interface devblas_cell_subset_create
    module procedure cell_subset_create_raw, cell_subset_create_narrow
  end interface

  ! Lets go of a subset. Work already queued still runs.
  public :: devblas_cell_subset_destroy
  interface devblas_cell_subset_destroy
    module procedure cell_subset_destroy_raw
  end interface

  ! devblas_operator_apply at every point, where H has only the subset's cells and no projectors. With b = 0, X is
  ! read only at the subset's points. With c = 1 too, Y is touched only there.
  public :: devblas_cell_operator_apply_subset
  interface devblas_cell_operator_apply_subset
    module procedure cell_operator_apply_subset_raw, cell_operator_apply_subset_s, cell_operator_apply_subset_d, &
        cell_operator_apply_subset_c, cell_operator_apply_subset_z
  end interface

  ! Y = D P^H R X: a block with a point for each projector, atom after atom. Where atoms span ranks, sum Y over them.
  public :: devblas_cell_operator_project
  interface devblas_cell_operator_project
    module procedure cell_operator_project_raw, cell_operator_project_s, cell_operator_project_d, &
        cell_operator_project_c, cell_operator_project_z
  end interface

  ! Y += a L P X, where X comes from devblas_cell_operator_project.
  public :: devblas_cell_operator_add_projected
  interface devblas_cell_operator_add_projected
    module procedure cell_operator_add_projected_raw, cell_operator_add_projected_s, cell_operator_add_projected_d, &
        cell_operator_add_projected_c, cell_operator_add_projected_z
  end interface

  ! How many GPUs there are. Without a driver there are none, and a driver that fails is an error.
  public :: devblas_gpu_count
  interface devblas_gpu_count
    module procedure gpu_count_raw
  end interface

  ! What the device is.
  public :: devblas_device_properties
  interface devblas_device_properties
    module procedure device_properties_raw
  end interface

  ! The free and total bytes of the GPU or the host, over all processes.
  public :: devblas_device_memory_info
  interface devblas_device_memory_info
    module procedure device_memory_info_raw
  end interface

  ! The device's live, pending and peak bytes.
  public :: devblas_device_memory_usage
  interface devblas_device_memory_usage
    module procedure device_memory_usage_raw
  end interface

  ! Limits the live and pending bytes of later allocations. SIZE_MAX, the default, is no limit.
  public :: devblas_device_set_memory_limit
  interface devblas_device_set_memory_limit
    module procedure device_set_memory_limit_raw
  end interface

  ! Waits for pending frees, and gives the memory that a GPU's pool keeps back to the driver.
  public :: devblas_device_trim
  interface devblas_device_trim
    module procedure device_trim_raw
  end interface

  ! Describes this build, the devices, NVIDIA's libraries and the environment, for a bug report.
  ! It opens each GPU in turn. The text is good until this thread asks again.
  public :: devblas_report
  interface devblas_report
    module procedure report_raw
  end interface

  ! Opens "auto", "cpu", "cuda", "cuda:N" or "cuda:local". A null name reads DEVBLAS_DEVICE.
  public :: devblas_device_open
  interface devblas_device_open
    module procedure device_open_raw
  end interface

  ! devblas_device_open for an MPI process: a name with no number takes GPU `local_rank % count`.
  public :: devblas_device_open_for_rank
  interface devblas_device_open_for_rank
    module procedure device_open_for_rank_raw, device_open_for_rank_narrow
  end interface

  ! Waits for the work queued so far on all of the device's streams, and reports the first failure.
  public :: devblas_device_synchronize
  interface devblas_device_synchronize
    module procedure device_synchronize_raw
  end interface

  ! Lets go of a device and its default stream. Other streams and memory on it stay good.
  public :: devblas_device_close
  interface devblas_device_close
    module procedure device_close_raw
  end interface

  ! Describes a device, as "cuda:0 (NVIDIA H100 80GB HBM3)". The text lives as long as the device.
  public :: devblas_device_name
  interface devblas_device_name
    module procedure device_name_raw
  end interface

  ! The stream that a device starts with and owns. On a GPU it is CUDA's stream 0.
  public :: devblas_device_default_stream
  interface devblas_device_default_stream
    module procedure device_default_stream_raw
  end interface

  ! Makes a stream. As from cudaStreamCreate, a GPU stream is ordered against stream 0. A CPU
  ! stream runs its work before each call returns.
  public :: devblas_stream_create
  interface devblas_stream_create
    module procedure stream_create_raw
  end interface

  ! Makes a stream whose calls only queue their work, on the CPU too.
  public :: devblas_stream_create_async
  interface devblas_stream_create_async
    module procedure stream_create_async_raw
  end interface

  ! Lets go of a stream. Work already queued still runs. A default stream is left as it is.
  public :: devblas_stream_destroy
  interface devblas_stream_destroy
    module procedure stream_destroy_raw
  end interface

  ! Waits for all the work queued so far, and reports any of it that failed.
  public :: devblas_stream_synchronize
  interface devblas_stream_synchronize
    module procedure stream_synchronize_raw
  end interface

  ! Makes an event that completes with the work queued so far.
  public :: devblas_stream_record
  interface devblas_stream_record
    module procedure stream_record_raw
  end interface

  ! Holds back the work queued from now on until the event completes.
  public :: devblas_stream_wait
  interface devblas_stream_wait
    module procedure stream_wait_raw
  end interface

  ! Waits until the event completes.
  public :: devblas_event_synchronize
  interface devblas_event_synchronize
    module procedure event_synchronize_raw
  end interface

  ! Sets `complete` to 1 if the event has completed, else to 0.
  public :: devblas_event_query
  interface devblas_event_query
    module procedure event_query_raw
  end interface

  ! The time on the device from `start` to `end`. It waits for both.
  public :: devblas_event_elapsed
  interface devblas_event_elapsed
    module procedure event_elapsed_raw
  end interface

  ! Lets go of an event. Waits already queued still hold.
  public :: devblas_event_destroy
  interface devblas_event_destroy
    module procedure event_destroy_raw
  end interface

  ! Factors a Hermitian positive definite A as L L^H or U^H U. Only that triangle is read and written.
  public :: devblas_potrf
  interface devblas_potrf
    module procedure potrf_raw, potrf_s, potrf_d, potrf_c, potrf_z
  end interface

  ! devblas_potrf on `batch` members, a stride of elements apart.
  public :: devblas_potrf_strided_batched
  interface devblas_potrf_strided_batched
    module procedure potrf_strided_batched_raw, potrf_strided_batched_s, potrf_strided_batched_d, &
        potrf_strided_batched_c, potrf_strided_batched_z
  end interface

  ! B = A^-1 B, from the factor that devblas_potrf left. B is n x nrhs.
  public :: devblas_potrs
  interface devblas_potrs
    module procedure potrs_raw, potrs_s, potrs_d, potrs_c, potrs_z
  end interface

  ! Inverts a triangular A in place.
  public :: devblas_trtri
  interface devblas_trtri
    module procedure trtri_raw, trtri_s, trtri_d, trtri_c, trtri_z
  end interface

  ! Factors A as P A = L U. `pivots` is in host memory and gets n entries, counted from 1 as in LAPACK.
  public :: devblas_getrf
  interface devblas_getrf
    module procedure getrf_raw, getrf_s, getrf_d, getrf_c, getrf_z
  end interface

  ! B = A^-1 B, from the factors and pivots that devblas_getrf gave.
  public :: devblas_getrs
  interface devblas_getrs
    module procedure getrs_raw, getrs_s, getrs_d, getrs_c, getrs_z
  end interface

  ! B = A^-1 B. The factors replace A.
  public :: devblas_gesv
  interface devblas_gesv
    module procedure gesv_raw, gesv_s, gesv_d, gesv_c, gesv_z
  end interface

  ! A = A^-1
  public :: devblas_inverse
  interface devblas_inverse
    module procedure inverse_raw, inverse_s, inverse_d, inverse_c, inverse_z
  end interface

  ! Factors an m x n A, with m >= n, as Q R. Q replaces A, and R is n x n.
  public :: devblas_qr
  interface devblas_qr
    module procedure qr_raw, qr_s, qr_d, qr_c, qr_z
  end interface

  ! Solves A x = lambda x, from one triangle of a real symmetric or complex Hermitian A.
  ! w is real and in device memory, and gets the eigenvalues in ascending order. Eigenvectors replace A.
  public :: devblas_heevd
  interface devblas_heevd
    module procedure heevd_raw, heevd_s, heevd_d, heevd_c, heevd_z
  end interface

  ! devblas_heevd for the lowest m eigenvalues. Their vectors, if wanted, replace the first m columns of A.
  public :: devblas_heevdx
  interface devblas_heevdx
    module procedure heevdx_raw, heevdx_s, heevdx_d, heevdx_c, heevdx_z
  end interface

  ! devblas_heevdx on `batch` members, a stride of elements apart.
  public :: devblas_heevdx_strided_batched
  interface devblas_heevdx_strided_batched
    module procedure heevdx_strided_batched_raw, heevdx_strided_batched_s, heevdx_strided_batched_d, &
        heevdx_strided_batched_c, heevdx_strided_batched_z
  end interface

  ! devblas_heevd for A x = lambda B x, with B positive definite. The vectors have X^H B X = I.
  ! B is factored in place, as by devblas_potrf.
  public :: devblas_hegvd
  interface devblas_hegvd
    module procedure hegvd_raw, hegvd_s, hegvd_d, hegvd_c, hegvd_z
  end interface

  ! devblas_hegvd for the lowest m eigenvalues, as in devblas_heevdx.
  public :: devblas_hegvdx
  interface devblas_hegvdx
    module procedure hegvdx_raw, hegvdx_s, hegvdx_d, hegvdx_c, hegvdx_z
  end interface

  ! devblas_hegvdx on `batch` members, a stride of elements apart.
  public :: devblas_hegvdx_strided_batched
  interface devblas_hegvdx_strided_batched
    module procedure hegvdx_strided_batched_raw, hegvdx_strided_batched_s, hegvdx_strided_batched_d, &
        hegvdx_strided_batched_c, hegvdx_strided_batched_z
  end interface

  ! For a wrapper that checks arguments itself: makes `message` this thread's last error, and returns
  ! DEVBLAS_INVALID_ARGUMENT.
  public :: devblas_refuse
  interface devblas_refuse
    module procedure refuse_raw
  end interface

  ! Makes a solver that gives an operator up to `panel` vectors at once, or 256 for 0. Null `ranks` means one process.
  ! A `metric` S, which must outlive the solver and be near the identity, makes the problem H x = lambda S x.
  public :: devblas_solver_create
  interface devblas_solver_create
    module procedure solver_create_raw, solver_create_narrow
  end interface

  ! Lets go of a solver and its scratch. Work already queued still runs.
  public :: devblas_solver_destroy
  interface devblas_solver_destroy
    module procedure solver_destroy_raw
  end interface

  ! devblas_settle_stream on a solver's stream. It is not collective.
  public :: devblas_settle_solver
  interface devblas_settle_solver
    module procedure settle_solver_raw, settle_solver_narrow
  end interface

  ! Fills X with parts from -1/2 to 1/2, which depend on the seed and the rank.
  public :: devblas_randomize
  interface devblas_randomize
    module procedure randomize_raw, randomize_s, randomize_d, randomize_c, randomize_z
  end interface

  ! From about 20 Lanczos steps: the lowest Ritz value, and a number that is in practice above every eigenvalue.
  ! They go to host memory.
  public :: devblas_lanczos_bounds
  interface devblas_lanczos_bounds
    module procedure lanczos_bounds_raw, lanczos_bounds_narrow
  end interface

  ! X = p(H) X, in X's own type.
  public :: devblas_filter
  interface devblas_filter
    module procedure filter_raw, filter_s, filter_d, filter_c, filter_z
  end interface

  ! X = p(H) X for Ritz vectors with the real values w. It runs on their residuals, so with DEVBLAS_COMPUTE_32F or
  ! DEVBLAS_COMPUTE_32F_FAST_TF32 a 64-bit X still converges in 64 bits.
  public :: devblas_residual_filter
  interface devblas_residual_filter
    module procedure residual_filter_raw, residual_filter_s, residual_filter_d, residual_filter_c, residual_filter_z
  end interface

  ! S = X^H X, with any metric between the two, in both triangles. With a 32-bit compute type, only the diagonal
  ! blocks of a 64-bit S, each a panel wide, are in full precision.
  public :: devblas_overlap
  interface devblas_overlap
    module procedure overlap_raw, overlap_s, overlap_d, overlap_c, overlap_z
  end interface

  ! A = X^H H X for a Hermitian H, as in devblas_overlap.
  public :: devblas_subspace_matrix
  interface devblas_subspace_matrix
    module procedure subspace_matrix_raw, subspace_matrix_s, subspace_matrix_d, subspace_matrix_c, subspace_matrix_z
  end interface

  ! X = X U in place, for a square U. With a 32-bit compute type, only U's diagonal is in full precision.
  public :: devblas_rotate
  interface devblas_rotate
    module procedure rotate_raw, rotate_s, rotate_d, rotate_c, rotate_z
  end interface

  ! Makes the vectors orthonormal by Cholesky passes. A rank-deficient block gives DEVBLAS_SINGULAR.
  public :: devblas_orthonormalize
  interface devblas_orthonormalize
    module procedure orthonormalize_raw, orthonormalize_s, orthonormalize_d, orthonormalize_c, orthonormalize_z
  end interface

  ! Replaces X, which need not be orthonormal, by the Ritz vectors of its span, and the real w by their values.
  public :: devblas_rayleigh_ritz
  interface devblas_rayleigh_ritz
    module procedure rayleigh_ritz_raw, rayleigh_ritz_s, rayleigh_ritz_d, rayleigh_ritz_c, rayleigh_ritz_z
  end interface

  ! The norm of H x - w S x for each vector, as a real number in device memory.
  public :: devblas_residual_norms
  interface devblas_residual_norms
    module procedure residual_norms_raw, residual_norms_s, residual_norms_d, residual_norms_c, residual_norms_z
  end interface

  ! The lowest eigenpairs of a Hermitian H, from a guess X of full rank, with a filter in the compute type. The real w
  ! gets a value for each vector. Unless it is null, `report` is called before the first pass and after each. After
  ! DEVBLAS_NO_CONVERGENCE, X and w hold the last pairs.
  public :: devblas_lowest_eigenpairs
  interface devblas_lowest_eigenpairs
    module procedure lowest_eigenpairs_raw, lowest_eigenpairs_s, lowest_eigenpairs_d, lowest_eigenpairs_c, &
        lowest_eigenpairs_z
  end interface

  ! Copies in any direction between the host and the stream's device. A copy from or to ordinary
  ! host memory has finished when the call returns, and any other is only queued.
  public :: devblas_memcpy
  interface devblas_memcpy
    module procedure memcpy_raw
  end interface

  ! devblas_memcpy on `depth` planes of `height` runs of `width` bytes. A pitch is the bytes from one
  ! run to the next, and a plane pitch the bytes from one plane to the next.
  public :: devblas_memcpy_box
  interface devblas_memcpy_box
    module procedure memcpy_box_raw
  end interface

  ! Sets bytes of device or pinned memory.
  public :: devblas_memset
  interface devblas_memset
    module procedure memset_raw
  end interface

  ! devblas_memset on a box, given as for devblas_memcpy_box.
  public :: devblas_memset_box
  interface devblas_memset_box
    module procedure memset_box_raw
  end interface

  ! Sets every element of `batch` m x n matrices to `value`, rounded once.
  public :: devblas_fill
  interface devblas_fill
    module procedure fill_raw, fill_s, fill_d, fill_c, fill_z
  end interface

  ! y = alpha x + y. Here, in axpby and in copy, x and y may have any of the eight types.
  public :: devblas_axpy
  interface devblas_axpy
    module procedure axpy_raw, axpy_s, axpy_d, axpy_c, axpy_z
  end interface

  ! y = alpha x + beta y. With beta = 0, y is not read.
  public :: devblas_axpby
  interface devblas_axpby
    module procedure axpby_raw, axpby_s, axpby_d, axpby_c, axpby_z
  end interface

  ! x = alpha x
  public :: devblas_scal
  interface devblas_scal
    module procedure scal_raw, scal_s, scal_d, scal_c, scal_z
  end interface

  ! y = x
  public :: devblas_copy
  interface devblas_copy
    module procedure copy_raw, copy_s, copy_d, copy_c, copy_z, copy_sd, copy_ds, copy_cz, copy_zc
  end interface

  ! Exchanges x and y.
  public :: devblas_swap
  interface devblas_swap
    module procedure swap_raw, swap_s, swap_d, swap_c, swap_z
  end interface

  ! result = sum of x y. It is in device memory, and has the type of x and y.
  public :: devblas_dot
  interface devblas_dot
    module procedure dot_raw, dot_s, dot_d, dot_c, dot_z
  end interface

  ! result = sum of conj(x) y
  public :: devblas_dotc
  interface devblas_dotc
    module procedure dotc_raw, dotc_s, dotc_d, dotc_c, dotc_z
  end interface

  ! result = the 2-norm of x. It is in device memory, and is real, in the precision of x.
  public :: devblas_nrm2
  interface devblas_nrm2
    module procedure nrm2_raw, nrm2_s, nrm2_d, nrm2_c, nrm2_z
  end interface

  ! result = sum of |Re x| + |Im x|, which is real as in devblas_nrm2.
  public :: devblas_asum
  interface devblas_asum
    module procedure asum_raw, asum_s, asum_d, asum_c, asum_z
  end interface

  ! result = where the largest |Re x| + |Im x| first occurs, counted from 1. It is in device memory.
  public :: devblas_iamax
  interface devblas_iamax
    module procedure iamax_raw, iamax_s, iamax_d, iamax_c, iamax_z
  end interface

  ! y = alpha op(A) x + beta y, where A is m x n.
  public :: devblas_gemv
  interface devblas_gemv
    module procedure gemv_raw, gemv_s, gemv_d, gemv_c, gemv_z
  end interface

  ! y = alpha A x + beta y, from one triangle of a Hermitian A.
  public :: devblas_hemv
  interface devblas_hemv
    module procedure hemv_raw, hemv_s, hemv_d, hemv_c, hemv_z
  end interface

  ! devblas_hemv for a symmetric A.
  public :: devblas_symv
  interface devblas_symv
    module procedure symv_raw, symv_s, symv_d, symv_c, symv_z
  end interface

  ! A = alpha x op(y) + A, where A is m x n, and op is DEVBLAS_OP_T or, to conjugate y, DEVBLAS_OP_C.
  public :: devblas_ger
  interface devblas_ger
    module procedure ger_raw, ger_s, ger_d, ger_c, ger_z
  end interface

  public :: devblas_allocate
  interface devblas_allocate
    module procedure allocate_s1, allocate_s2, allocate_s3, allocate_d1, allocate_d2, allocate_d3, allocate_c1, &
        allocate_c2, allocate_c3, allocate_z1, allocate_z2, allocate_z3
  end interface

  public :: devblas_deallocate
  interface devblas_deallocate
    module procedure deallocate_s1, deallocate_s2, deallocate_s3, deallocate_d1, deallocate_d2, deallocate_d3, &
        deallocate_c1, deallocate_c2, deallocate_c3, deallocate_z1, deallocate_z2, deallocate_z3
  end interface

  public :: devblas_assign
  interface devblas_assign
    module procedure assign_s, assign_d, assign_c, assign_z
  end interface

  public :: devblas_pointer_to
  interface devblas_pointer_to
    module procedure pointer_to_s, pointer_to_d, pointer_to_c, pointer_to_z
  end interface

contains

  ! The message of this thread's last failure.
  function devblas_last_error() result(message)
    character(:), allocatable :: message
    call read_text(c_last_error(), message)
  end function

  subroutine check(code, status)
    integer(c_int32_t), intent(in) :: code
    integer, intent(out), optional :: status
    if (present(status)) then
      status = code
    else if (code /= DEVBLAS_SUCCESS) then
      write (error_unit, '(a)') devblas_last_error()
      flush (error_unit)
      error stop 1
    end if
  end subroutine

  ! Device memory cannot be packed into a temporary, as a section with gaps would be for BLAS.
  logical function has_gaps(array, name, status)
    type(*), dimension(..), intent(in), optional :: array
    character(*), intent(in) :: name
    integer, intent(out), optional :: status
    has_gaps = .false.
    if (present(array)) has_gaps = .not. is_contiguous(array)
    if (has_gaps) call refuse_raw(name // ' is not contiguous; pass its first element instead', status)
  end function

  type(c_ptr) function address(array)
    type(*), dimension(..), target, optional :: array
    address = c_null_ptr
    if (present(array)) address = c_loc(array)
  end function

  ! For z%re or an expression the compiler passes a temporary, which looks like any array and is gone after the call.
  ! So queued work must be done with it by then. The wait fails only where the call before it has.
  subroutine settle(wait, handle, arrays)
    procedure(c_settle_stream) :: wait
    type(c_ptr), intent(in) :: handle
    type(c_ptr), target, contiguous, intent(in) :: arrays(:)
    if (wait(handle, c_loc(arrays), size(arrays, kind=c_int64_t)) /= DEVBLAS_SUCCESS) return
  end subroutine

  type(c_ptr) function text_address(text)
    character(:, c_char), allocatable, target, intent(in) :: text
    text_address = c_null_ptr
    if (allocated(text)) text_address = c_loc(text(1:1))
  end function

  subroutine read_text(start, text)
    type(c_ptr), intent(in) :: start
    character(:), allocatable, intent(out) :: text
    character(kind=c_char), pointer :: letters(:)
    text = ''
    if (.not. c_associated(start)) return
    call c_f_pointer(start, letters, [c_strlen(start)])
    text = transfer(letters, repeat(' ', size(letters)))
  end subroutine

  type(devblas_scalar) function scalar(value)
    complex(c_double_complex), intent(in) :: value
    scalar = devblas_scalar(real(value), aimag(value))
  end function

  integer(c_int32_t) function compute_or_default(compute)
    integer(c_int32_t), intent(in), optional :: compute
    compute_or_default = DEVBLAS_COMPUTE_DEFAULT
    if (present(compute)) compute_or_default = compute
  end function

  type(c_funptr) function report_or_default(report)
    type(c_funptr), intent(in), optional :: report
    report_or_default = c_null_funptr
    if (present(report)) report_or_default = report
  end function

  type(c_ptr) function data_or_default(data)
    type(c_ptr), intent(in), optional :: data
    data_or_default = c_null_ptr
    if (present(data)) data_or_default = data
  end function

  ! Memory for an array of `rank` dimensions, or null after a failure. An empty array has an address too.
  type(c_ptr) function memory_for(stream, extents, rank, bits, status) result(memory)
    type(devblas_stream), intent(in) :: stream
    integer, intent(in) :: extents(:), rank, bits
    integer, intent(out), optional :: status
    memory = c_null_ptr
    if (size(extents) /= rank .or. any(extents < 0)) then
      call refuse_raw('devblas_allocate: give one extent of at least 0 for each dimension', status)
    else if (product(real(extents, c_double)) * bits > real(huge(0_c_size_t), c_double)) then
      call refuse_raw('devblas_allocate: the size of the array overflows', status)
    else
      call malloc_raw(stream, max(product(int(extents, c_size_t)), 1_c_size_t) * (bits / 8), memory, status)
    end if
  end function

  subroutine block_update_raw(stream, layout, points, vectors, r, u, v, factor_type, alpha, x, x_type, ldx, beta, y, &
      y_type, ldy, z, z_type, ldz, status)
    integer(c_int32_t), intent(in) :: layout, factor_type, x_type, y_type, z_type
    integer(c_int64_t), intent(in) :: points, vectors, ldx, ldy, ldz
    type(c_ptr), intent(in) :: r, u, v, x, y, z
    type(devblas_scalar), intent(in) :: alpha, beta
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    call check(c_block_update(stream%pointer, layout, points, vectors, r, u, v, factor_type, alpha, x, x_type, ldx, &
        beta, y, y_type, ldy, z, z_type, ldz), status)
  end subroutine

  subroutine block_update_s(stream, layout, points, vectors, r, u, v, alpha, x, ldx, beta, y, ldy, z, ldz, status)
    integer(c_int32_t), intent(in) :: layout
    integer, intent(in) :: points, vectors, ldx, ldy, ldz
    real(c_float), dimension(..), target, intent(in) :: x, y
    real(c_float), dimension(..), target, intent(in), optional :: r, u, v
    real(c_float), dimension(..), target, intent(inout) :: z
    real(c_float), intent(in) :: alpha, beta
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(r, 'devblas_block_update: r', status)) return
    if (has_gaps(u, 'devblas_block_update: u', status)) return
    if (has_gaps(v, 'devblas_block_update: v', status)) return
    if (has_gaps(x, 'devblas_block_update: x', status)) return
    if (has_gaps(y, 'devblas_block_update: y', status)) return
    if (has_gaps(z, 'devblas_block_update: z', status)) return
    call check(c_block_update(stream%pointer, layout, int(points, c_int64_t), int(vectors, c_int64_t), address(r), &
        address(u), address(v), DEVBLAS_R_32F, scalar(cmplx(alpha, kind=c_double)), address(x), DEVBLAS_R_32F, &
        int(ldx, c_int64_t), scalar(cmplx(beta, kind=c_double)), address(y), DEVBLAS_R_32F, int(ldy, c_int64_t), &
        address(z), DEVBLAS_R_32F, int(ldz, c_int64_t)), status)
    call settle(c_settle_stream, stream%pointer, [address(r), address(u), address(v), address(x), address(y), &
        address(z)])
  end subroutine

  subroutine block_update_d(stream, layout, points, vectors, r, u, v, alpha, x, ldx, beta, y, ldy, z, ldz, status)
    integer(c_int32_t), intent(in) :: layout
    integer, intent(in) :: points, vectors, ldx, ldy, ldz
    real(c_double), dimension(..), target, intent(in) :: x, y
    real(c_double), dimension(..), target, intent(in), optional :: r, u, v
    real(c_double), dimension(..), target, intent(inout) :: z
    real(c_double), intent(in) :: alpha, beta
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(r, 'devblas_block_update: r', status)) return
    if (has_gaps(u, 'devblas_block_update: u', status)) return
    if (has_gaps(v, 'devblas_block_update: v', status)) return
    if (has_gaps(x, 'devblas_block_update: x', status)) return
    if (has_gaps(y, 'devblas_block_update: y', status)) return
    if (has_gaps(z, 'devblas_block_update: z', status)) return
    call check(c_block_update(stream%pointer, layout, int(points, c_int64_t), int(vectors, c_int64_t), address(r), &
        address(u), address(v), DEVBLAS_R_64F, scalar(cmplx(alpha, kind=c_double)), address(x), DEVBLAS_R_64F, &
        int(ldx, c_int64_t), scalar(cmplx(beta, kind=c_double)), address(y), DEVBLAS_R_64F, int(ldy, c_int64_t), &
        address(z), DEVBLAS_R_64F, int(ldz, c_int64_t)), status)
    call settle(c_settle_stream, stream%pointer, [address(r), address(u), address(v), address(x), address(y), &
        address(z)])
  end subroutine

  subroutine block_update_c(stream, layout, points, vectors, r, u, v, alpha, x, ldx, beta, y, ldy, z, ldz, status)
    complex(c_float_complex), dimension(..), target, intent(in) :: x, y
    complex(c_float_complex), dimension(..), target, intent(inout) :: z
    complex(c_float_complex), intent(in) :: alpha, beta
    integer(c_int32_t), intent(in) :: layout
    integer, intent(in) :: points, vectors, ldx, ldy, ldz
    real(c_float), dimension(..), target, intent(in), optional :: r, u, v
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(r, 'devblas_block_update: r', status)) return
    if (has_gaps(u, 'devblas_block_update: u', status)) return
    if (has_gaps(v, 'devblas_block_update: v', status)) return
    if (has_gaps(x, 'devblas_block_update: x', status)) return
    if (has_gaps(y, 'devblas_block_update: y', status)) return
    if (has_gaps(z, 'devblas_block_update: z', status)) return
    call check(c_block_update(stream%pointer, layout, int(points, c_int64_t), int(vectors, c_int64_t), address(r), &
        address(u), address(v), DEVBLAS_R_32F, scalar(cmplx(alpha, kind=c_double)), address(x), DEVBLAS_C_32F, &
        int(ldx, c_int64_t), scalar(cmplx(beta, kind=c_double)), address(y), DEVBLAS_C_32F, int(ldy, c_int64_t), &
        address(z), DEVBLAS_C_32F, int(ldz, c_int64_t)), status)
    call settle(c_settle_stream, stream%pointer, [address(r), address(u), address(v), address(x), address(y), &
        address(z)])
  end subroutine

  subroutine block_update_z(stream, layout, points, vectors, r, u, v, alpha, x, ldx, beta, y, ldy, z, ldz, status)
    complex(c_double_complex), dimension(..), target, intent(in) :: x, y
    complex(c_double_complex), dimension(..), target, intent(inout) :: z
    complex(c_double_complex), intent(in) :: alpha, beta
    integer(c_int32_t), intent(in) :: layout
    integer, intent(in) :: points, vectors, ldx, ldy, ldz
    real(c_double), dimension(..), target, intent(in), optional :: r, u, v
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(r, 'devblas_block_update: r', status)) return
    if (has_gaps(u, 'devblas_block_update: u', status)) return
    if (has_gaps(v, 'devblas_block_update: v', status)) return
    if (has_gaps(x, 'devblas_block_update: x', status)) return
    if (has_gaps(y, 'devblas_block_update: y', status)) return
    if (has_gaps(z, 'devblas_block_update: z', status)) return
    call check(c_block_update(stream%pointer, layout, int(points, c_int64_t), int(vectors, c_int64_t), address(r), &
        address(u), address(v), DEVBLAS_R_64F, scalar(cmplx(alpha, kind=c_double)), address(x), DEVBLAS_C_64F, &
        int(ldx, c_int64_t), scalar(cmplx(beta, kind=c_double)), address(y), DEVBLAS_C_64F, int(ldy, c_int64_t), &
        address(z), DEVBLAS_C_64F, int(ldz, c_int64_t)), status)
    call settle(c_settle_stream, stream%pointer, [address(r), address(u), address(v), address(x), address(y), &
        address(z)])
  end subroutine

  subroutine block_axpby_raw(stream, layout, points, vectors, alpha, beta, factor_type, x, x_type, ldx, y, y_type, &
      ldy, status)
    integer(c_int32_t), intent(in) :: layout, factor_type, x_type, y_type
    integer(c_int64_t), intent(in) :: points, vectors, ldx, ldy
    type(c_ptr), intent(in) :: alpha, beta, x, y
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    call check(c_block_axpby(stream%pointer, layout, points, vectors, alpha, beta, factor_type, x, x_type, ldx, y, &
        y_type, ldy), status)
  end subroutine

  subroutine block_axpby_s(stream, layout, points, vectors, alpha, beta, x, ldx, y, ldy, status)
    integer(c_int32_t), intent(in) :: layout
    integer, intent(in) :: points, vectors, ldx, ldy
    real(c_float), dimension(..), target, intent(in) :: x
    real(c_float), dimension(..), target, intent(in), optional :: alpha, beta
    real(c_float), dimension(..), target, intent(inout) :: y
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(alpha, 'devblas_block_axpby: alpha', status)) return
    if (has_gaps(beta, 'devblas_block_axpby: beta', status)) return
    if (has_gaps(x, 'devblas_block_axpby: x', status)) return
    if (has_gaps(y, 'devblas_block_axpby: y', status)) return
    call check(c_block_axpby(stream%pointer, layout, int(points, c_int64_t), int(vectors, c_int64_t), address(alpha), &
        address(beta), DEVBLAS_R_32F, address(x), DEVBLAS_R_32F, int(ldx, c_int64_t), address(y), DEVBLAS_R_32F, &
        int(ldy, c_int64_t)), status)
    call settle(c_settle_stream, stream%pointer, [address(alpha), address(beta), address(x), address(y)])
  end subroutine

  subroutine block_axpby_d(stream, layout, points, vectors, alpha, beta, x, ldx, y, ldy, status)
    integer(c_int32_t), intent(in) :: layout
    integer, intent(in) :: points, vectors, ldx, ldy
    real(c_double), dimension(..), target, intent(in) :: x
    real(c_double), dimension(..), target, intent(in), optional :: alpha, beta
    real(c_double), dimension(..), target, intent(inout) :: y
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(alpha, 'devblas_block_axpby: alpha', status)) return
    if (has_gaps(beta, 'devblas_block_axpby: beta', status)) return
    if (has_gaps(x, 'devblas_block_axpby: x', status)) return
    if (has_gaps(y, 'devblas_block_axpby: y', status)) return
    call check(c_block_axpby(stream%pointer, layout, int(points, c_int64_t), int(vectors, c_int64_t), address(alpha), &
        address(beta), DEVBLAS_R_64F, address(x), DEVBLAS_R_64F, int(ldx, c_int64_t), address(y), DEVBLAS_R_64F, &
        int(ldy, c_int64_t)), status)
    call settle(c_settle_stream, stream%pointer, [address(alpha), address(beta), address(x), address(y)])
  end subroutine

  subroutine block_axpby_c(stream, layout, points, vectors, alpha, beta, x, ldx, y, ldy, status)
    complex(c_float_complex), dimension(..), target, intent(in) :: x
    complex(c_float_complex), dimension(..), target, intent(in), optional :: alpha, beta
    complex(c_float_complex), dimension(..), target, intent(inout) :: y
    integer(c_int32_t), intent(in) :: layout
    integer, intent(in) :: points, vectors, ldx, ldy
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(alpha, 'devblas_block_axpby: alpha', status)) return
    if (has_gaps(beta, 'devblas_block_axpby: beta', status)) return
    if (has_gaps(x, 'devblas_block_axpby: x', status)) return
    if (has_gaps(y, 'devblas_block_axpby: y', status)) return
    call check(c_block_axpby(stream%pointer, layout, int(points, c_int64_t), int(vectors, c_int64_t), address(alpha), &
        address(beta), DEVBLAS_C_32F, address(x), DEVBLAS_C_32F, int(ldx, c_int64_t), address(y), DEVBLAS_C_32F, &
        int(ldy, c_int64_t)), status)
    call settle(c_settle_stream, stream%pointer, [address(alpha), address(beta), address(x), address(y)])
  end subroutine

  subroutine block_axpby_z(stream, layout, points, vectors, alpha, beta, x, ldx, y, ldy, status)
    complex(c_double_complex), dimension(..), target, intent(in) :: x
    complex(c_double_complex), dimension(..), target, intent(in), optional :: alpha, beta
    complex(c_double_complex), dimension(..), target, intent(inout) :: y
    integer(c_int32_t), intent(in) :: layout
    integer, intent(in) :: points, vectors, ldx, ldy
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(alpha, 'devblas_block_axpby: alpha', status)) return
    if (has_gaps(beta, 'devblas_block_axpby: beta', status)) return
    if (has_gaps(x, 'devblas_block_axpby: x', status)) return
    if (has_gaps(y, 'devblas_block_axpby: y', status)) return
    call check(c_block_axpby(stream%pointer, layout, int(points, c_int64_t), int(vectors, c_int64_t), address(alpha), &
        address(beta), DEVBLAS_C_64F, address(x), DEVBLAS_C_64F, int(ldx, c_int64_t), address(y), DEVBLAS_C_64F, &
        int(ldy, c_int64_t)), status)
    call settle(c_settle_stream, stream%pointer, [address(alpha), address(beta), address(x), address(y)])
  end subroutine

  subroutine convert_raw(stream, m, n, x, x_type, ldx, y, y_type, ldy, status)
    integer(c_int32_t), intent(in) :: x_type, y_type
    integer(c_int64_t), intent(in) :: m, n, ldx, ldy
    type(c_ptr), intent(in) :: x, y
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    call check(c_convert(stream%pointer, m, n, x, x_type, ldx, y, y_type, ldy), status)
  end subroutine

  subroutine convert_s(stream, m, n, x, ldx, y, ldy, status)
    integer, intent(in) :: m, n, ldx, ldy
    real(c_float), dimension(..), target, intent(in) :: x
    real(c_float), dimension(..), target, intent(inout) :: y
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(x, 'devblas_convert: x', status)) return
    if (has_gaps(y, 'devblas_convert: y', status)) return
    call check(c_convert(stream%pointer, int(m, c_int64_t), int(n, c_int64_t), address(x), DEVBLAS_R_32F, int(ldx, &
        c_int64_t), address(y), DEVBLAS_R_32F, int(ldy, c_int64_t)), status)
    call settle(c_settle_stream, stream%pointer, [address(x), address(y)])
  end subroutine

  subroutine convert_d(stream, m, n, x, ldx, y, ldy, status)
    integer, intent(in) :: m, n, ldx, ldy
    real(c_double), dimension(..), target, intent(in) :: x
    real(c_double), dimension(..), target, intent(inout) :: y
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(x, 'devblas_convert: x', status)) return
    if (has_gaps(y, 'devblas_convert: y', status)) return
    call check(c_convert(stream%pointer, int(m, c_int64_t), int(n, c_int64_t), address(x), DEVBLAS_R_64F, int(ldx, &
        c_int64_t), address(y), DEVBLAS_R_64F, int(ldy, c_int64_t)), status)
    call settle(c_settle_stream, stream%pointer, [address(x), address(y)])
  end subroutine

  subroutine convert_c(stream, m, n, x, ldx, y, ldy, status)
    complex(c_float_complex), dimension(..), target, intent(in) :: x
    complex(c_float_complex), dimension(..), target, intent(inout) :: y
    integer, intent(in) :: m, n, ldx, ldy
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(x, 'devblas_convert: x', status)) return
    if (has_gaps(y, 'devblas_convert: y', status)) return
    call check(c_convert(stream%pointer, int(m, c_int64_t), int(n, c_int64_t), address(x), DEVBLAS_C_32F, int(ldx, &
        c_int64_t), address(y), DEVBLAS_C_32F, int(ldy, c_int64_t)), status)
    call settle(c_settle_stream, stream%pointer, [address(x), address(y)])
  end subroutine

  subroutine convert_z(stream, m, n, x, ldx, y, ldy, status)
    complex(c_double_complex), dimension(..), target, intent(in) :: x
    complex(c_double_complex), dimension(..), target, intent(inout) :: y
    integer, intent(in) :: m, n, ldx, ldy
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(x, 'devblas_convert: x', status)) return
    if (has_gaps(y, 'devblas_convert: y', status)) return
    call check(c_convert(stream%pointer, int(m, c_int64_t), int(n, c_int64_t), address(x), DEVBLAS_C_64F, int(ldx, &
        c_int64_t), address(y), DEVBLAS_C_64F, int(ldy, c_int64_t)), status)
    call settle(c_settle_stream, stream%pointer, [address(x), address(y)])
  end subroutine

  subroutine convert_sd(stream, m, n, x, ldx, y, ldy, status)
    integer, intent(in) :: m, n, ldx, ldy
    real(c_double), dimension(..), target, intent(inout) :: y
    real(c_float), dimension(..), target, intent(in) :: x
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(x, 'devblas_convert: x', status)) return
    if (has_gaps(y, 'devblas_convert: y', status)) return
    call check(c_convert(stream%pointer, int(m, c_int64_t), int(n, c_int64_t), address(x), DEVBLAS_R_32F, int(ldx, &
        c_int64_t), address(y), DEVBLAS_R_64F, int(ldy, c_int64_t)), status)
    call settle(c_settle_stream, stream%pointer, [address(x), address(y)])
  end subroutine

  subroutine convert_ds(stream, m, n, x, ldx, y, ldy, status)
    integer, intent(in) :: m, n, ldx, ldy
    real(c_double), dimension(..), target, intent(in) :: x
    real(c_float), dimension(..), target, intent(inout) :: y
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(x, 'devblas_convert: x', status)) return
    if (has_gaps(y, 'devblas_convert: y', status)) return
    call check(c_convert(stream%pointer, int(m, c_int64_t), int(n, c_int64_t), address(x), DEVBLAS_R_64F, int(ldx, &
        c_int64_t), address(y), DEVBLAS_R_32F, int(ldy, c_int64_t)), status)
    call settle(c_settle_stream, stream%pointer, [address(x), address(y)])
  end subroutine

  subroutine convert_cz(stream, m, n, x, ldx, y, ldy, status)
    complex(c_double_complex), dimension(..), target, intent(inout) :: y
    complex(c_float_complex), dimension(..), target, intent(in) :: x
    integer, intent(in) :: m, n, ldx, ldy
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(x, 'devblas_convert: x', status)) return
    if (has_gaps(y, 'devblas_convert: y', status)) return
    call check(c_convert(stream%pointer, int(m, c_int64_t), int(n, c_int64_t), address(x), DEVBLAS_C_32F, int(ldx, &
        c_int64_t), address(y), DEVBLAS_C_64F, int(ldy, c_int64_t)), status)
    call settle(c_settle_stream, stream%pointer, [address(x), address(y)])
  end subroutine

  subroutine convert_zc(stream, m, n, x, ldx, y, ldy, status)
    complex(c_double_complex), dimension(..), target, intent(in) :: x
    complex(c_float_complex), dimension(..), target, intent(inout) :: y
    integer, intent(in) :: m, n, ldx, ldy
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(x, 'devblas_convert: x', status)) return
    if (has_gaps(y, 'devblas_convert: y', status)) return
    call check(c_convert(stream%pointer, int(m, c_int64_t), int(n, c_int64_t), address(x), DEVBLAS_C_64F, int(ldx, &
        c_int64_t), address(y), DEVBLAS_C_32F, int(ldy, c_int64_t)), status)
    call settle(c_settle_stream, stream%pointer, [address(x), address(y)])
  end subroutine

  subroutine hadamard_raw(stream, conjugate, m, n, x, x_type, ldx, y, y_type, ldy, z, z_type, ldz, status)
    integer(c_int32_t), intent(in) :: conjugate, x_type, y_type, z_type
    integer(c_int64_t), intent(in) :: m, n, ldx, ldy, ldz
    type(c_ptr), intent(in) :: x, y, z
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    call check(c_hadamard(stream%pointer, conjugate, m, n, x, x_type, ldx, y, y_type, ldy, z, z_type, ldz), status)
  end subroutine

  subroutine hadamard_s(stream, conjugate, m, n, x, ldx, y, ldy, z, ldz, status)
    integer(c_int32_t), intent(in) :: conjugate
    integer, intent(in) :: m, n, ldx, ldy, ldz
    real(c_float), dimension(..), target, intent(in) :: x, y
    real(c_float), dimension(..), target, intent(inout) :: z
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(x, 'devblas_hadamard: x', status)) return
    if (has_gaps(y, 'devblas_hadamard: y', status)) return
    if (has_gaps(z, 'devblas_hadamard: z', status)) return
    call check(c_hadamard(stream%pointer, conjugate, int(m, c_int64_t), int(n, c_int64_t), address(x), DEVBLAS_R_32F, &
        int(ldx, c_int64_t), address(y), DEVBLAS_R_32F, int(ldy, c_int64_t), address(z), DEVBLAS_R_32F, int(ldz, &
        c_int64_t)), status)
    call settle(c_settle_stream, stream%pointer, [address(x), address(y), address(z)])
  end subroutine

  subroutine hadamard_d(stream, conjugate, m, n, x, ldx, y, ldy, z, ldz, status)
    integer(c_int32_t), intent(in) :: conjugate
    integer, intent(in) :: m, n, ldx, ldy, ldz
    real(c_double), dimension(..), target, intent(in) :: x, y
    real(c_double), dimension(..), target, intent(inout) :: z
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(x, 'devblas_hadamard: x', status)) return
    if (has_gaps(y, 'devblas_hadamard: y', status)) return
    if (has_gaps(z, 'devblas_hadamard: z', status)) return
    call check(c_hadamard(stream%pointer, conjugate, int(m, c_int64_t), int(n, c_int64_t), address(x), DEVBLAS_R_64F, &
        int(ldx, c_int64_t), address(y), DEVBLAS_R_64F, int(ldy, c_int64_t), address(z), DEVBLAS_R_64F, int(ldz, &
        c_int64_t)), status)
    call settle(c_settle_stream, stream%pointer, [address(x), address(y), address(z)])
  end subroutine

  subroutine hadamard_c(stream, conjugate, m, n, x, ldx, y, ldy, z, ldz, status)
    complex(c_float_complex), dimension(..), target, intent(in) :: x, y
    complex(c_float_complex), dimension(..), target, intent(inout) :: z
    integer(c_int32_t), intent(in) :: conjugate
    integer, intent(in) :: m, n, ldx, ldy, ldz
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(x, 'devblas_hadamard: x', status)) return
    if (has_gaps(y, 'devblas_hadamard: y', status)) return
    if (has_gaps(z, 'devblas_hadamard: z', status)) return
    call check(c_hadamard(stream%pointer, conjugate, int(m, c_int64_t), int(n, c_int64_t), address(x), DEVBLAS_C_32F, &
        int(ldx, c_int64_t), address(y), DEVBLAS_C_32F, int(ldy, c_int64_t), address(z), DEVBLAS_C_32F, int(ldz, &
        c_int64_t)), status)
    call settle(c_settle_stream, stream%pointer, [address(x), address(y), address(z)])
  end subroutine

  subroutine hadamard_z(stream, conjugate, m, n, x, ldx, y, ldy, z, ldz, status)
    complex(c_double_complex), dimension(..), target, intent(in) :: x, y
    complex(c_double_complex), dimension(..), target, intent(inout) :: z
    integer(c_int32_t), intent(in) :: conjugate
    integer, intent(in) :: m, n, ldx, ldy, ldz
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(x, 'devblas_hadamard: x', status)) return
    if (has_gaps(y, 'devblas_hadamard: y', status)) return
    if (has_gaps(z, 'devblas_hadamard: z', status)) return
    call check(c_hadamard(stream%pointer, conjugate, int(m, c_int64_t), int(n, c_int64_t), address(x), DEVBLAS_C_64F, &
        int(ldx, c_int64_t), address(y), DEVBLAS_C_64F, int(ldy, c_int64_t), address(z), DEVBLAS_C_64F, int(ldz, &
        c_int64_t)), status)
    call settle(c_settle_stream, stream%pointer, [address(x), address(y), address(z)])
  end subroutine

  subroutine khatri_rao_raw(stream, layout, p, q, vectors, x, x_type, ldx, y, y_type, ldy, z, z_type, ldz, status)
    integer(c_int32_t), intent(in) :: layout, x_type, y_type, z_type
    integer(c_int64_t), intent(in) :: p, q, vectors, ldx, ldy, ldz
    type(c_ptr), intent(in) :: x, y, z
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    call check(c_khatri_rao(stream%pointer, layout, p, q, vectors, x, x_type, ldx, y, y_type, ldy, z, z_type, ldz), &
        status)
  end subroutine

  subroutine khatri_rao_s(stream, layout, p, q, vectors, x, ldx, y, ldy, z, ldz, status)
    integer(c_int32_t), intent(in) :: layout
    integer, intent(in) :: p, q, vectors, ldx, ldy, ldz
    real(c_float), dimension(..), target, intent(in) :: x, y
    real(c_float), dimension(..), target, intent(inout) :: z
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(x, 'devblas_khatri_rao: x', status)) return
    if (has_gaps(y, 'devblas_khatri_rao: y', status)) return
    if (has_gaps(z, 'devblas_khatri_rao: z', status)) return
    call check(c_khatri_rao(stream%pointer, layout, int(p, c_int64_t), int(q, c_int64_t), int(vectors, c_int64_t), &
        address(x), DEVBLAS_R_32F, int(ldx, c_int64_t), address(y), DEVBLAS_R_32F, int(ldy, c_int64_t), address(z), &
        DEVBLAS_R_32F, int(ldz, c_int64_t)), status)
    call settle(c_settle_stream, stream%pointer, [address(x), address(y), address(z)])
  end subroutine

  subroutine khatri_rao_d(stream, layout, p, q, vectors, x, ldx, y, ldy, z, ldz, status)
    integer(c_int32_t), intent(in) :: layout
    integer, intent(in) :: p, q, vectors, ldx, ldy, ldz
    real(c_double), dimension(..), target, intent(in) :: x, y
    real(c_double), dimension(..), target, intent(inout) :: z
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(x, 'devblas_khatri_rao: x', status)) return
    if (has_gaps(y, 'devblas_khatri_rao: y', status)) return
    if (has_gaps(z, 'devblas_khatri_rao: z', status)) return
    call check(c_khatri_rao(stream%pointer, layout, int(p, c_int64_t), int(q, c_int64_t), int(vectors, c_int64_t), &
        address(x), DEVBLAS_R_64F, int(ldx, c_int64_t), address(y), DEVBLAS_R_64F, int(ldy, c_int64_t), address(z), &
        DEVBLAS_R_64F, int(ldz, c_int64_t)), status)
    call settle(c_settle_stream, stream%pointer, [address(x), address(y), address(z)])
  end subroutine

  subroutine khatri_rao_c(stream, layout, p, q, vectors, x, ldx, y, ldy, z, ldz, status)
    complex(c_float_complex), dimension(..), target, intent(in) :: x, y
    complex(c_float_complex), dimension(..), target, intent(inout) :: z
    integer(c_int32_t), intent(in) :: layout
    integer, intent(in) :: p, q, vectors, ldx, ldy, ldz
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(x, 'devblas_khatri_rao: x', status)) return
    if (has_gaps(y, 'devblas_khatri_rao: y', status)) return
    if (has_gaps(z, 'devblas_khatri_rao: z', status)) return
    call check(c_khatri_rao(stream%pointer, layout, int(p, c_int64_t), int(q, c_int64_t), int(vectors, c_int64_t), &
        address(x), DEVBLAS_C_32F, int(ldx, c_int64_t), address(y), DEVBLAS_C_32F, int(ldy, c_int64_t), address(z), &
        DEVBLAS_C_32F, int(ldz, c_int64_t)), status)
    call settle(c_settle_stream, stream%pointer, [address(x), address(y), address(z)])
  end subroutine

  subroutine khatri_rao_z(stream, layout, p, q, vectors, x, ldx, y, ldy, z, ldz, status)
    complex(c_double_complex), dimension(..), target, intent(in) :: x, y
    complex(c_double_complex), dimension(..), target, intent(inout) :: z
    integer(c_int32_t), intent(in) :: layout
    integer, intent(in) :: p, q, vectors, ldx, ldy, ldz
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(x, 'devblas_khatri_rao: x', status)) return
    if (has_gaps(y, 'devblas_khatri_rao: y', status)) return
    if (has_gaps(z, 'devblas_khatri_rao: z', status)) return
    call check(c_khatri_rao(stream%pointer, layout, int(p, c_int64_t), int(q, c_int64_t), int(vectors, c_int64_t), &
        address(x), DEVBLAS_C_64F, int(ldx, c_int64_t), address(y), DEVBLAS_C_64F, int(ldy, c_int64_t), address(z), &
        DEVBLAS_C_64F, int(ldz, c_int64_t)), status)
    call settle(c_settle_stream, stream%pointer, [address(x), address(y), address(z)])
  end subroutine

  subroutine reciprocal_raw(stream, m, n, x, x_type, ldx, status)
    integer(c_int32_t), intent(in) :: x_type
    integer(c_int64_t), intent(in) :: m, n, ldx
    type(c_ptr), intent(in) :: x
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    call check(c_reciprocal(stream%pointer, m, n, x, x_type, ldx), status)
  end subroutine

  subroutine reciprocal_s(stream, m, n, x, ldx, status)
    integer, intent(in) :: m, n, ldx
    real(c_float), dimension(..), target, intent(inout) :: x
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(x, 'devblas_reciprocal: x', status)) return
    call check(c_reciprocal(stream%pointer, int(m, c_int64_t), int(n, c_int64_t), address(x), DEVBLAS_R_32F, int(ldx, &
        c_int64_t)), status)
    call settle(c_settle_stream, stream%pointer, [address(x)])
  end subroutine

  subroutine reciprocal_d(stream, m, n, x, ldx, status)
    integer, intent(in) :: m, n, ldx
    real(c_double), dimension(..), target, intent(inout) :: x
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(x, 'devblas_reciprocal: x', status)) return
    call check(c_reciprocal(stream%pointer, int(m, c_int64_t), int(n, c_int64_t), address(x), DEVBLAS_R_64F, int(ldx, &
        c_int64_t)), status)
    call settle(c_settle_stream, stream%pointer, [address(x)])
  end subroutine

  subroutine reciprocal_c(stream, m, n, x, ldx, status)
    complex(c_float_complex), dimension(..), target, intent(inout) :: x
    integer, intent(in) :: m, n, ldx
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(x, 'devblas_reciprocal: x', status)) return
    call check(c_reciprocal(stream%pointer, int(m, c_int64_t), int(n, c_int64_t), address(x), DEVBLAS_C_32F, int(ldx, &
        c_int64_t)), status)
    call settle(c_settle_stream, stream%pointer, [address(x)])
  end subroutine

  subroutine reciprocal_z(stream, m, n, x, ldx, status)
    complex(c_double_complex), dimension(..), target, intent(inout) :: x
    integer, intent(in) :: m, n, ldx
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(x, 'devblas_reciprocal: x', status)) return
    call check(c_reciprocal(stream%pointer, int(m, c_int64_t), int(n, c_int64_t), address(x), DEVBLAS_C_64F, int(ldx, &
        c_int64_t)), status)
    call settle(c_settle_stream, stream%pointer, [address(x)])
  end subroutine

  subroutine split_raw(stream, m, n, z, z_type, ldz, re, im, part_type, ld_part, status)
    integer(c_int32_t), intent(in) :: z_type, part_type
    integer(c_int64_t), intent(in) :: m, n, ldz, ld_part
    type(c_ptr), intent(in) :: z, re, im
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    call check(c_split(stream%pointer, m, n, z, z_type, ldz, re, im, part_type, ld_part), status)
  end subroutine

  subroutine split_s(stream, m, n, z, ldz, re, im, ld_part, status)
    integer, intent(in) :: m, n, ldz, ld_part
    real(c_float), dimension(..), target, intent(in) :: z
    real(c_float), dimension(..), target, intent(inout) :: re, im
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(z, 'devblas_split: z', status)) return
    if (has_gaps(re, 'devblas_split: re', status)) return
    if (has_gaps(im, 'devblas_split: im', status)) return
    call check(c_split(stream%pointer, int(m, c_int64_t), int(n, c_int64_t), address(z), DEVBLAS_R_32F, int(ldz, &
        c_int64_t), address(re), address(im), DEVBLAS_R_32F, int(ld_part, c_int64_t)), status)
    call settle(c_settle_stream, stream%pointer, [address(z), address(re), address(im)])
  end subroutine

  subroutine split_d(stream, m, n, z, ldz, re, im, ld_part, status)
    integer, intent(in) :: m, n, ldz, ld_part
    real(c_double), dimension(..), target, intent(in) :: z
    real(c_double), dimension(..), target, intent(inout) :: re, im
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(z, 'devblas_split: z', status)) return
    if (has_gaps(re, 'devblas_split: re', status)) return
    if (has_gaps(im, 'devblas_split: im', status)) return
    call check(c_split(stream%pointer, int(m, c_int64_t), int(n, c_int64_t), address(z), DEVBLAS_R_64F, int(ldz, &
        c_int64_t), address(re), address(im), DEVBLAS_R_64F, int(ld_part, c_int64_t)), status)
    call settle(c_settle_stream, stream%pointer, [address(z), address(re), address(im)])
  end subroutine

  subroutine split_c(stream, m, n, z, ldz, re, im, ld_part, status)
    complex(c_float_complex), dimension(..), target, intent(in) :: z
    integer, intent(in) :: m, n, ldz, ld_part
    real(c_float), dimension(..), target, intent(inout) :: re, im
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(z, 'devblas_split: z', status)) return
    if (has_gaps(re, 'devblas_split: re', status)) return
    if (has_gaps(im, 'devblas_split: im', status)) return
    call check(c_split(stream%pointer, int(m, c_int64_t), int(n, c_int64_t), address(z), DEVBLAS_C_32F, int(ldz, &
        c_int64_t), address(re), address(im), DEVBLAS_R_32F, int(ld_part, c_int64_t)), status)
    call settle(c_settle_stream, stream%pointer, [address(z), address(re), address(im)])
  end subroutine

  subroutine split_z(stream, m, n, z, ldz, re, im, ld_part, status)
    complex(c_double_complex), dimension(..), target, intent(in) :: z
    integer, intent(in) :: m, n, ldz, ld_part
    real(c_double), dimension(..), target, intent(inout) :: re, im
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(z, 'devblas_split: z', status)) return
    if (has_gaps(re, 'devblas_split: re', status)) return
    if (has_gaps(im, 'devblas_split: im', status)) return
    call check(c_split(stream%pointer, int(m, c_int64_t), int(n, c_int64_t), address(z), DEVBLAS_C_64F, int(ldz, &
        c_int64_t), address(re), address(im), DEVBLAS_R_64F, int(ld_part, c_int64_t)), status)
    call settle(c_settle_stream, stream%pointer, [address(z), address(re), address(im)])
  end subroutine

  subroutine join_raw(stream, m, n, re, im, part_type, ld_part, z, z_type, ldz, status)
    integer(c_int32_t), intent(in) :: part_type, z_type
    integer(c_int64_t), intent(in) :: m, n, ld_part, ldz
    type(c_ptr), intent(in) :: re, im, z
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    call check(c_join(stream%pointer, m, n, re, im, part_type, ld_part, z, z_type, ldz), status)
  end subroutine

  subroutine join_s(stream, m, n, re, im, ld_part, z, ldz, status)
    integer, intent(in) :: m, n, ld_part, ldz
    real(c_float), dimension(..), target, intent(in) :: re, im
    real(c_float), dimension(..), target, intent(inout) :: z
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(re, 'devblas_join: re', status)) return
    if (has_gaps(im, 'devblas_join: im', status)) return
    if (has_gaps(z, 'devblas_join: z', status)) return
    call check(c_join(stream%pointer, int(m, c_int64_t), int(n, c_int64_t), address(re), address(im), DEVBLAS_R_32F, &
        int(ld_part, c_int64_t), address(z), DEVBLAS_R_32F, int(ldz, c_int64_t)), status)
    call settle(c_settle_stream, stream%pointer, [address(re), address(im), address(z)])
  end subroutine

  subroutine join_d(stream, m, n, re, im, ld_part, z, ldz, status)
    integer, intent(in) :: m, n, ld_part, ldz
    real(c_double), dimension(..), target, intent(in) :: re, im
    real(c_double), dimension(..), target, intent(inout) :: z
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(re, 'devblas_join: re', status)) return
    if (has_gaps(im, 'devblas_join: im', status)) return
    if (has_gaps(z, 'devblas_join: z', status)) return
    call check(c_join(stream%pointer, int(m, c_int64_t), int(n, c_int64_t), address(re), address(im), DEVBLAS_R_64F, &
        int(ld_part, c_int64_t), address(z), DEVBLAS_R_64F, int(ldz, c_int64_t)), status)
    call settle(c_settle_stream, stream%pointer, [address(re), address(im), address(z)])
  end subroutine

  subroutine join_c(stream, m, n, re, im, ld_part, z, ldz, status)
    complex(c_float_complex), dimension(..), target, intent(inout) :: z
    integer, intent(in) :: m, n, ld_part, ldz
    real(c_float), dimension(..), target, intent(in) :: re, im
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(re, 'devblas_join: re', status)) return
    if (has_gaps(im, 'devblas_join: im', status)) return
    if (has_gaps(z, 'devblas_join: z', status)) return
    call check(c_join(stream%pointer, int(m, c_int64_t), int(n, c_int64_t), address(re), address(im), DEVBLAS_R_32F, &
        int(ld_part, c_int64_t), address(z), DEVBLAS_C_32F, int(ldz, c_int64_t)), status)
    call settle(c_settle_stream, stream%pointer, [address(re), address(im), address(z)])
  end subroutine

  subroutine join_z(stream, m, n, re, im, ld_part, z, ldz, status)
    complex(c_double_complex), dimension(..), target, intent(inout) :: z
    integer, intent(in) :: m, n, ld_part, ldz
    real(c_double), dimension(..), target, intent(in) :: re, im
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(re, 'devblas_join: re', status)) return
    if (has_gaps(im, 'devblas_join: im', status)) return
    if (has_gaps(z, 'devblas_join: z', status)) return
    call check(c_join(stream%pointer, int(m, c_int64_t), int(n, c_int64_t), address(re), address(im), DEVBLAS_R_64F, &
        int(ld_part, c_int64_t), address(z), DEVBLAS_C_64F, int(ldz, c_int64_t)), status)
    call settle(c_settle_stream, stream%pointer, [address(re), address(im), address(z)])
  end subroutine

  subroutine block_dot_raw(stream, layout, conjugate, points, vectors, x, x_type, ldx, y, ldy, result, status)
    integer(c_int32_t), intent(in) :: layout, conjugate, x_type
    integer(c_int64_t), intent(in) :: points, vectors, ldx, ldy
    type(c_ptr), intent(in) :: x, y, result
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    call check(c_block_dot(stream%pointer, layout, conjugate, points, vectors, x, x_type, ldx, y, ldy, result), &
        status)
  end subroutine

  subroutine block_dot_s(stream, layout, conjugate, points, vectors, x, ldx, y, ldy, result, status)
    integer(c_int32_t), intent(in) :: layout, conjugate
    integer, intent(in) :: points, vectors, ldx, ldy
    real(c_float), dimension(..), target, intent(in) :: x, y
    real(c_float), dimension(..), target, intent(inout) :: result
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(x, 'devblas_block_dot: x', status)) return
    if (has_gaps(y, 'devblas_block_dot: y', status)) return
    if (has_gaps(result, 'devblas_block_dot: result', status)) return
    call check(c_block_dot(stream%pointer, layout, conjugate, int(points, c_int64_t), int(vectors, c_int64_t), &
        address(x), DEVBLAS_R_32F, int(ldx, c_int64_t), address(y), int(ldy, c_int64_t), address(result)), status)
    call settle(c_settle_stream, stream%pointer, [address(x), address(y), address(result)])
  end subroutine

  subroutine block_dot_d(stream, layout, conjugate, points, vectors, x, ldx, y, ldy, result, status)
    integer(c_int32_t), intent(in) :: layout, conjugate
    integer, intent(in) :: points, vectors, ldx, ldy
    real(c_double), dimension(..), target, intent(in) :: x, y
    real(c_double), dimension(..), target, intent(inout) :: result
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(x, 'devblas_block_dot: x', status)) return
    if (has_gaps(y, 'devblas_block_dot: y', status)) return
    if (has_gaps(result, 'devblas_block_dot: result', status)) return
    call check(c_block_dot(stream%pointer, layout, conjugate, int(points, c_int64_t), int(vectors, c_int64_t), &
        address(x), DEVBLAS_R_64F, int(ldx, c_int64_t), address(y), int(ldy, c_int64_t), address(result)), status)
    call settle(c_settle_stream, stream%pointer, [address(x), address(y), address(result)])
  end subroutine

  subroutine block_dot_c(stream, layout, conjugate, points, vectors, x, ldx, y, ldy, result, status)
    complex(c_float_complex), dimension(..), target, intent(in) :: x, y
    complex(c_float_complex), dimension(..), target, intent(inout) :: result
    integer(c_int32_t), intent(in) :: layout, conjugate
    integer, intent(in) :: points, vectors, ldx, ldy
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(x, 'devblas_block_dot: x', status)) return
    if (has_gaps(y, 'devblas_block_dot: y', status)) return
    if (has_gaps(result, 'devblas_block_dot: result', status)) return
    call check(c_block_dot(stream%pointer, layout, conjugate, int(points, c_int64_t), int(vectors, c_int64_t), &
        address(x), DEVBLAS_C_32F, int(ldx, c_int64_t), address(y), int(ldy, c_int64_t), address(result)), status)
    call settle(c_settle_stream, stream%pointer, [address(x), address(y), address(result)])
  end subroutine

  subroutine block_dot_z(stream, layout, conjugate, points, vectors, x, ldx, y, ldy, result, status)
    complex(c_double_complex), dimension(..), target, intent(in) :: x, y
    complex(c_double_complex), dimension(..), target, intent(inout) :: result
    integer(c_int32_t), intent(in) :: layout, conjugate
    integer, intent(in) :: points, vectors, ldx, ldy
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(x, 'devblas_block_dot: x', status)) return
    if (has_gaps(y, 'devblas_block_dot: y', status)) return
    if (has_gaps(result, 'devblas_block_dot: result', status)) return
    call check(c_block_dot(stream%pointer, layout, conjugate, int(points, c_int64_t), int(vectors, c_int64_t), &
        address(x), DEVBLAS_C_64F, int(ldx, c_int64_t), address(y), int(ldy, c_int64_t), address(result)), status)
    call settle(c_settle_stream, stream%pointer, [address(x), address(y), address(result)])
  end subroutine

  subroutine block_nrm2_raw(stream, layout, points, vectors, x, x_type, ldx, result, status)
    integer(c_int32_t), intent(in) :: layout, x_type
    integer(c_int64_t), intent(in) :: points, vectors, ldx
    type(c_ptr), intent(in) :: x, result
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    call check(c_block_nrm2(stream%pointer, layout, points, vectors, x, x_type, ldx, result), status)
  end subroutine

  subroutine block_nrm2_s(stream, layout, points, vectors, x, ldx, result, status)
    integer(c_int32_t), intent(in) :: layout
    integer, intent(in) :: points, vectors, ldx
    real(c_float), dimension(..), target, intent(in) :: x
    real(c_float), dimension(..), target, intent(inout) :: result
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(x, 'devblas_block_nrm2: x', status)) return
    if (has_gaps(result, 'devblas_block_nrm2: result', status)) return
    call check(c_block_nrm2(stream%pointer, layout, int(points, c_int64_t), int(vectors, c_int64_t), address(x), &
        DEVBLAS_R_32F, int(ldx, c_int64_t), address(result)), status)
    call settle(c_settle_stream, stream%pointer, [address(x), address(result)])
  end subroutine

  subroutine block_nrm2_d(stream, layout, points, vectors, x, ldx, result, status)
    integer(c_int32_t), intent(in) :: layout
    integer, intent(in) :: points, vectors, ldx
    real(c_double), dimension(..), target, intent(in) :: x
    real(c_double), dimension(..), target, intent(inout) :: result
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(x, 'devblas_block_nrm2: x', status)) return
    if (has_gaps(result, 'devblas_block_nrm2: result', status)) return
    call check(c_block_nrm2(stream%pointer, layout, int(points, c_int64_t), int(vectors, c_int64_t), address(x), &
        DEVBLAS_R_64F, int(ldx, c_int64_t), address(result)), status)
    call settle(c_settle_stream, stream%pointer, [address(x), address(result)])
  end subroutine

  subroutine block_nrm2_c(stream, layout, points, vectors, x, ldx, result, status)
    complex(c_float_complex), dimension(..), target, intent(in) :: x
    integer(c_int32_t), intent(in) :: layout
    integer, intent(in) :: points, vectors, ldx
    real(c_float), dimension(..), target, intent(inout) :: result
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(x, 'devblas_block_nrm2: x', status)) return
    if (has_gaps(result, 'devblas_block_nrm2: result', status)) return
    call check(c_block_nrm2(stream%pointer, layout, int(points, c_int64_t), int(vectors, c_int64_t), address(x), &
        DEVBLAS_C_32F, int(ldx, c_int64_t), address(result)), status)
    call settle(c_settle_stream, stream%pointer, [address(x), address(result)])
  end subroutine

  subroutine block_nrm2_z(stream, layout, points, vectors, x, ldx, result, status)
    complex(c_double_complex), dimension(..), target, intent(in) :: x
    integer(c_int32_t), intent(in) :: layout
    integer, intent(in) :: points, vectors, ldx
    real(c_double), dimension(..), target, intent(inout) :: result
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(x, 'devblas_block_nrm2: x', status)) return
    if (has_gaps(result, 'devblas_block_nrm2: result', status)) return
    call check(c_block_nrm2(stream%pointer, layout, int(points, c_int64_t), int(vectors, c_int64_t), address(x), &
        DEVBLAS_C_64F, int(ldx, c_int64_t), address(result)), status)
    call settle(c_settle_stream, stream%pointer, [address(x), address(result)])
  end subroutine

  subroutine block_amax_raw(stream, layout, points, vectors, x, x_type, ldx, result, status)
    integer(c_int32_t), intent(in) :: layout, x_type
    integer(c_int64_t), intent(in) :: points, vectors, ldx
    type(c_ptr), intent(in) :: x, result
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    call check(c_block_amax(stream%pointer, layout, points, vectors, x, x_type, ldx, result), status)
  end subroutine

  subroutine block_amax_s(stream, layout, points, vectors, x, ldx, result, status)
    integer(c_int32_t), intent(in) :: layout
    integer, intent(in) :: points, vectors, ldx
    real(c_float), dimension(..), target, intent(in) :: x
    real(c_float), dimension(..), target, intent(inout) :: result
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(x, 'devblas_block_amax: x', status)) return
    if (has_gaps(result, 'devblas_block_amax: result', status)) return
    call check(c_block_amax(stream%pointer, layout, int(points, c_int64_t), int(vectors, c_int64_t), address(x), &
        DEVBLAS_R_32F, int(ldx, c_int64_t), address(result)), status)
    call settle(c_settle_stream, stream%pointer, [address(x), address(result)])
  end subroutine

  subroutine block_amax_d(stream, layout, points, vectors, x, ldx, result, status)
    integer(c_int32_t), intent(in) :: layout
    integer, intent(in) :: points, vectors, ldx
    real(c_double), dimension(..), target, intent(in) :: x
    real(c_double), dimension(..), target, intent(inout) :: result
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(x, 'devblas_block_amax: x', status)) return
    if (has_gaps(result, 'devblas_block_amax: result', status)) return
    call check(c_block_amax(stream%pointer, layout, int(points, c_int64_t), int(vectors, c_int64_t), address(x), &
        DEVBLAS_R_64F, int(ldx, c_int64_t), address(result)), status)
    call settle(c_settle_stream, stream%pointer, [address(x), address(result)])
  end subroutine

  subroutine block_amax_c(stream, layout, points, vectors, x, ldx, result, status)
    complex(c_float_complex), dimension(..), target, intent(in) :: x
    integer(c_int32_t), intent(in) :: layout
    integer, intent(in) :: points, vectors, ldx
    real(c_float), dimension(..), target, intent(inout) :: result
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(x, 'devblas_block_amax: x', status)) return
    if (has_gaps(result, 'devblas_block_amax: result', status)) return
    call check(c_block_amax(stream%pointer, layout, int(points, c_int64_t), int(vectors, c_int64_t), address(x), &
        DEVBLAS_C_32F, int(ldx, c_int64_t), address(result)), status)
    call settle(c_settle_stream, stream%pointer, [address(x), address(result)])
  end subroutine

  subroutine block_amax_z(stream, layout, points, vectors, x, ldx, result, status)
    complex(c_double_complex), dimension(..), target, intent(in) :: x
    integer(c_int32_t), intent(in) :: layout
    integer, intent(in) :: points, vectors, ldx
    real(c_double), dimension(..), target, intent(inout) :: result
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(x, 'devblas_block_amax: x', status)) return
    if (has_gaps(result, 'devblas_block_amax: result', status)) return
    call check(c_block_amax(stream%pointer, layout, int(points, c_int64_t), int(vectors, c_int64_t), address(x), &
        DEVBLAS_C_64F, int(ldx, c_int64_t), address(result)), status)
    call settle(c_settle_stream, stream%pointer, [address(x), address(result)])
  end subroutine

  subroutine density_raw(stream, layout, points, vectors, f, x, x_type, ldx, y, ldy, result, result_type, status)
    integer(c_int32_t), intent(in) :: layout, x_type, result_type
    integer(c_int64_t), intent(in) :: points, vectors, ldx, ldy
    type(c_ptr), intent(in) :: f, x, y, result
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    call check(c_density(stream%pointer, layout, points, vectors, f, x, x_type, ldx, y, ldy, result, result_type), &
        status)
  end subroutine

  subroutine density_s(stream, layout, points, vectors, f, x, ldx, y, ldy, result, status)
    integer(c_int32_t), intent(in) :: layout
    integer, intent(in) :: points, vectors, ldx, ldy
    real(c_float), dimension(..), target, intent(in) :: f, x, y
    real(c_float), dimension(..), target, intent(inout) :: result
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(f, 'devblas_density: f', status)) return
    if (has_gaps(x, 'devblas_density: x', status)) return
    if (has_gaps(y, 'devblas_density: y', status)) return
    if (has_gaps(result, 'devblas_density: result', status)) return
    call check(c_density(stream%pointer, layout, int(points, c_int64_t), int(vectors, c_int64_t), address(f), &
        address(x), DEVBLAS_R_32F, int(ldx, c_int64_t), address(y), int(ldy, c_int64_t), address(result), &
        DEVBLAS_R_32F), status)
    call settle(c_settle_stream, stream%pointer, [address(f), address(x), address(y), address(result)])
  end subroutine

  subroutine density_d(stream, layout, points, vectors, f, x, ldx, y, ldy, result, status)
    integer(c_int32_t), intent(in) :: layout
    integer, intent(in) :: points, vectors, ldx, ldy
    real(c_double), dimension(..), target, intent(in) :: f, x, y
    real(c_double), dimension(..), target, intent(inout) :: result
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(f, 'devblas_density: f', status)) return
    if (has_gaps(x, 'devblas_density: x', status)) return
    if (has_gaps(y, 'devblas_density: y', status)) return
    if (has_gaps(result, 'devblas_density: result', status)) return
    call check(c_density(stream%pointer, layout, int(points, c_int64_t), int(vectors, c_int64_t), address(f), &
        address(x), DEVBLAS_R_64F, int(ldx, c_int64_t), address(y), int(ldy, c_int64_t), address(result), &
        DEVBLAS_R_64F), status)
    call settle(c_settle_stream, stream%pointer, [address(f), address(x), address(y), address(result)])
  end subroutine

  subroutine density_c(stream, layout, points, vectors, f, x, ldx, y, ldy, result, status)
    complex(c_float_complex), dimension(..), target, intent(in) :: x, y
    integer(c_int32_t), intent(in) :: layout
    integer, intent(in) :: points, vectors, ldx, ldy
    real(c_float), dimension(..), target, intent(in) :: f
    real(c_float), dimension(..), target, intent(inout) :: result
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(f, 'devblas_density: f', status)) return
    if (has_gaps(x, 'devblas_density: x', status)) return
    if (has_gaps(y, 'devblas_density: y', status)) return
    if (has_gaps(result, 'devblas_density: result', status)) return
    call check(c_density(stream%pointer, layout, int(points, c_int64_t), int(vectors, c_int64_t), address(f), &
        address(x), DEVBLAS_C_32F, int(ldx, c_int64_t), address(y), int(ldy, c_int64_t), address(result), &
        DEVBLAS_R_32F), status)
    call settle(c_settle_stream, stream%pointer, [address(f), address(x), address(y), address(result)])
  end subroutine

  subroutine density_z(stream, layout, points, vectors, f, x, ldx, y, ldy, result, status)
    complex(c_double_complex), dimension(..), target, intent(in) :: x, y
    integer(c_int32_t), intent(in) :: layout
    integer, intent(in) :: points, vectors, ldx, ldy
    real(c_double), dimension(..), target, intent(in) :: f
    real(c_double), dimension(..), target, intent(inout) :: result
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(f, 'devblas_density: f', status)) return
    if (has_gaps(x, 'devblas_density: x', status)) return
    if (has_gaps(y, 'devblas_density: y', status)) return
    if (has_gaps(result, 'devblas_density: result', status)) return
    call check(c_density(stream%pointer, layout, int(points, c_int64_t), int(vectors, c_int64_t), address(f), &
        address(x), DEVBLAS_C_64F, int(ldx, c_int64_t), address(y), int(ldy, c_int64_t), address(result), &
        DEVBLAS_R_64F), status)
    call settle(c_settle_stream, stream%pointer, [address(f), address(x), address(y), address(result)])
  end subroutine

  subroutine stream_call_raw(stream, callback, data, status)
    type(c_funptr), intent(in) :: callback
    type(c_ptr), intent(in) :: data
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    call check(c_stream_call(stream%pointer, callback, data), status)
  end subroutine

  subroutine stream_call_for_each_raw(stream, count, callback, data, release, status)
    integer(c_int64_t), intent(in) :: count
    type(c_funptr), intent(in) :: callback, release
    type(c_ptr), intent(in) :: data
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    call check(c_stream_call_for_each(stream%pointer, count, callback, data, release), status)
  end subroutine

  subroutine stream_call_for_each_narrow(stream, count, callback, data, release, status)
    integer(c_int32_t), intent(in) :: count
    type(c_funptr), intent(in) :: callback, release
    type(c_ptr), intent(in) :: data
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    call check(c_stream_call_for_each(stream%pointer, int(count, c_int64_t), callback, data, release), status)
  end subroutine

  subroutine gemm_raw(stream, op_a, op_b, m, n, k, alpha, a, a_type, lda, b, b_type, ldb, beta, c, c_type, ldc, &
      compute, status)
    integer(c_int32_t), intent(in) :: op_a, op_b, a_type, b_type, c_type, compute
    integer(c_int64_t), intent(in) :: m, n, k, lda, ldb, ldc
    type(c_ptr), intent(in) :: a, b, c
    type(devblas_scalar), intent(in) :: alpha, beta
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    call check(c_gemm(stream%pointer, op_a, op_b, m, n, k, alpha, a, a_type, lda, b, b_type, ldb, beta, c, c_type, &
        ldc, compute), status)
  end subroutine

  subroutine gemm_s(stream, op_a, op_b, m, n, k, alpha, a, lda, b, ldb, beta, c, ldc, compute, status)
    integer(c_int32_t), intent(in) :: op_a, op_b
    integer(c_int32_t), intent(in), optional :: compute
    integer, intent(in) :: m, n, k, lda, ldb, ldc
    real(c_float), dimension(..), target, intent(in) :: a, b
    real(c_float), dimension(..), target, intent(inout) :: c
    real(c_float), intent(in) :: alpha, beta
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(a, 'devblas_gemm: a', status)) return
    if (has_gaps(b, 'devblas_gemm: b', status)) return
    if (has_gaps(c, 'devblas_gemm: c', status)) return
    call check(c_gemm(stream%pointer, op_a, op_b, int(m, c_int64_t), int(n, c_int64_t), int(k, c_int64_t), &
        scalar(cmplx(alpha, kind=c_double)), address(a), DEVBLAS_R_32F, int(lda, c_int64_t), address(b), &
        DEVBLAS_R_32F, int(ldb, c_int64_t), scalar(cmplx(beta, kind=c_double)), address(c), DEVBLAS_R_32F, int(ldc, &
        c_int64_t), compute_or_default(compute)), status)
    call settle(c_settle_stream, stream%pointer, [address(a), address(b), address(c)])
  end subroutine

  subroutine gemm_d(stream, op_a, op_b, m, n, k, alpha, a, lda, b, ldb, beta, c, ldc, compute, status)
    integer(c_int32_t), intent(in) :: op_a, op_b
    integer(c_int32_t), intent(in), optional :: compute
    integer, intent(in) :: m, n, k, lda, ldb, ldc
    real(c_double), dimension(..), target, intent(in) :: a, b
    real(c_double), dimension(..), target, intent(inout) :: c
    real(c_double), intent(in) :: alpha, beta
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(a, 'devblas_gemm: a', status)) return
    if (has_gaps(b, 'devblas_gemm: b', status)) return
    if (has_gaps(c, 'devblas_gemm: c', status)) return
    call check(c_gemm(stream%pointer, op_a, op_b, int(m, c_int64_t), int(n, c_int64_t), int(k, c_int64_t), &
        scalar(cmplx(alpha, kind=c_double)), address(a), DEVBLAS_R_64F, int(lda, c_int64_t), address(b), &
        DEVBLAS_R_64F, int(ldb, c_int64_t), scalar(cmplx(beta, kind=c_double)), address(c), DEVBLAS_R_64F, int(ldc, &
        c_int64_t), compute_or_default(compute)), status)
    call settle(c_settle_stream, stream%pointer, [address(a), address(b), address(c)])
  end subroutine

  subroutine gemm_c(stream, op_a, op_b, m, n, k, alpha, a, lda, b, ldb, beta, c, ldc, compute, status)
    complex(c_float_complex), dimension(..), target, intent(in) :: a, b
    complex(c_float_complex), dimension(..), target, intent(inout) :: c
    complex(c_float_complex), intent(in) :: alpha, beta
    integer(c_int32_t), intent(in) :: op_a, op_b
    integer(c_int32_t), intent(in), optional :: compute
    integer, intent(in) :: m, n, k, lda, ldb, ldc
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(a, 'devblas_gemm: a', status)) return
    if (has_gaps(b, 'devblas_gemm: b', status)) return
    if (has_gaps(c, 'devblas_gemm: c', status)) return
    call check(c_gemm(stream%pointer, op_a, op_b, int(m, c_int64_t), int(n, c_int64_t), int(k, c_int64_t), &
        scalar(cmplx(alpha, kind=c_double)), address(a), DEVBLAS_C_32F, int(lda, c_int64_t), address(b), &
        DEVBLAS_C_32F, int(ldb, c_int64_t), scalar(cmplx(beta, kind=c_double)), address(c), DEVBLAS_C_32F, int(ldc, &
        c_int64_t), compute_or_default(compute)), status)
    call settle(c_settle_stream, stream%pointer, [address(a), address(b), address(c)])
  end subroutine

  subroutine gemm_z(stream, op_a, op_b, m, n, k, alpha, a, lda, b, ldb, beta, c, ldc, compute, status)
    complex(c_double_complex), dimension(..), target, intent(in) :: a, b
    complex(c_double_complex), dimension(..), target, intent(inout) :: c
    complex(c_double_complex), intent(in) :: alpha, beta
    integer(c_int32_t), intent(in) :: op_a, op_b
    integer(c_int32_t), intent(in), optional :: compute
    integer, intent(in) :: m, n, k, lda, ldb, ldc
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(a, 'devblas_gemm: a', status)) return
    if (has_gaps(b, 'devblas_gemm: b', status)) return
    if (has_gaps(c, 'devblas_gemm: c', status)) return
    call check(c_gemm(stream%pointer, op_a, op_b, int(m, c_int64_t), int(n, c_int64_t), int(k, c_int64_t), &
        scalar(cmplx(alpha, kind=c_double)), address(a), DEVBLAS_C_64F, int(lda, c_int64_t), address(b), &
        DEVBLAS_C_64F, int(ldb, c_int64_t), scalar(cmplx(beta, kind=c_double)), address(c), DEVBLAS_C_64F, int(ldc, &
        c_int64_t), compute_or_default(compute)), status)
    call settle(c_settle_stream, stream%pointer, [address(a), address(b), address(c)])
  end subroutine

  subroutine gemm_strided_batched_raw(stream, op_a, op_b, m, n, k, alpha, a, a_type, lda, stride_a, b, b_type, ldb, &
      stride_b, beta, c, c_type, ldc, stride_c, batch, compute, status)
    integer(c_int32_t), intent(in) :: op_a, op_b, a_type, b_type, c_type, compute
    integer(c_int64_t), intent(in) :: m, n, k, lda, stride_a, ldb, stride_b, ldc, stride_c, batch
    type(c_ptr), intent(in) :: a, b, c
    type(devblas_scalar), intent(in) :: alpha, beta
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    call check(c_gemm_strided_batched(stream%pointer, op_a, op_b, m, n, k, alpha, a, a_type, lda, stride_a, b, b_type, &
        ldb, stride_b, beta, c, c_type, ldc, stride_c, batch, compute), status)
  end subroutine

  subroutine gemm_strided_batched_s(stream, op_a, op_b, m, n, k, alpha, a, lda, stride_a, b, ldb, stride_b, beta, c, &
      ldc, stride_c, batch, compute, status)
    integer(c_int32_t), intent(in) :: op_a, op_b
    integer(c_int32_t), intent(in), optional :: compute
    integer, intent(in) :: m, n, k, lda, stride_a, ldb, stride_b, ldc, stride_c, batch
    real(c_float), dimension(..), target, intent(in) :: a, b
    real(c_float), dimension(..), target, intent(inout) :: c
    real(c_float), intent(in) :: alpha, beta
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(a, 'devblas_gemm_strided_batched: a', status)) return
    if (has_gaps(b, 'devblas_gemm_strided_batched: b', status)) return
    if (has_gaps(c, 'devblas_gemm_strided_batched: c', status)) return
    call check(c_gemm_strided_batched(stream%pointer, op_a, op_b, int(m, c_int64_t), int(n, c_int64_t), int(k, &
        c_int64_t), scalar(cmplx(alpha, kind=c_double)), address(a), DEVBLAS_R_32F, int(lda, c_int64_t), int(stride_a, &
        c_int64_t), address(b), DEVBLAS_R_32F, int(ldb, c_int64_t), int(stride_b, c_int64_t), scalar(cmplx(beta, &
        kind=c_double)), address(c), DEVBLAS_R_32F, int(ldc, c_int64_t), int(stride_c, c_int64_t), int(batch, &
        c_int64_t), compute_or_default(compute)), status)
    call settle(c_settle_stream, stream%pointer, [address(a), address(b), address(c)])
  end subroutine

  subroutine gemm_strided_batched_d(stream, op_a, op_b, m, n, k, alpha, a, lda, stride_a, b, ldb, stride_b, beta, c, &
      ldc, stride_c, batch, compute, status)
    integer(c_int32_t), intent(in) :: op_a, op_b
    integer(c_int32_t), intent(in), optional :: compute
    integer, intent(in) :: m, n, k, lda, stride_a, ldb, stride_b, ldc, stride_c, batch
    real(c_double), dimension(..), target, intent(in) :: a, b
    real(c_double), dimension(..), target, intent(inout) :: c
    real(c_double), intent(in) :: alpha, beta
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(a, 'devblas_gemm_strided_batched: a', status)) return
    if (has_gaps(b, 'devblas_gemm_strided_batched: b', status)) return
    if (has_gaps(c, 'devblas_gemm_strided_batched: c', status)) return
    call check(c_gemm_strided_batched(stream%pointer, op_a, op_b, int(m, c_int64_t), int(n, c_int64_t), int(k, &
        c_int64_t), scalar(cmplx(alpha, kind=c_double)), address(a), DEVBLAS_R_64F, int(lda, c_int64_t), int(stride_a, &
        c_int64_t), address(b), DEVBLAS_R_64F, int(ldb, c_int64_t), int(stride_b, c_int64_t), scalar(cmplx(beta, &
        kind=c_double)), address(c), DEVBLAS_R_64F, int(ldc, c_int64_t), int(stride_c, c_int64_t), int(batch, &
        c_int64_t), compute_or_default(compute)), status)
    call settle(c_settle_stream, stream%pointer, [address(a), address(b), address(c)])
  end subroutine

  subroutine gemm_strided_batched_c(stream, op_a, op_b, m, n, k, alpha, a, lda, stride_a, b, ldb, stride_b, beta, c, &
      ldc, stride_c, batch, compute, status)
    complex(c_float_complex), dimension(..), target, intent(in) :: a, b
    complex(c_float_complex), dimension(..), target, intent(inout) :: c
    complex(c_float_complex), intent(in) :: alpha, beta
    integer(c_int32_t), intent(in) :: op_a, op_b
    integer(c_int32_t), intent(in), optional :: compute
    integer, intent(in) :: m, n, k, lda, stride_a, ldb, stride_b, ldc, stride_c, batch
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(a, 'devblas_gemm_strided_batched: a', status)) return
    if (has_gaps(b, 'devblas_gemm_strided_batched: b', status)) return
    if (has_gaps(c, 'devblas_gemm_strided_batched: c', status)) return
    call check(c_gemm_strided_batched(stream%pointer, op_a, op_b, int(m, c_int64_t), int(n, c_int64_t), int(k, &
        c_int64_t), scalar(cmplx(alpha, kind=c_double)), address(a), DEVBLAS_C_32F, int(lda, c_int64_t), int(stride_a, &
        c_int64_t), address(b), DEVBLAS_C_32F, int(ldb, c_int64_t), int(stride_b, c_int64_t), scalar(cmplx(beta, &
        kind=c_double)), address(c), DEVBLAS_C_32F, int(ldc, c_int64_t), int(stride_c, c_int64_t), int(batch, &
        c_int64_t), compute_or_default(compute)), status)
    call settle(c_settle_stream, stream%pointer, [address(a), address(b), address(c)])
  end subroutine

  subroutine gemm_strided_batched_z(stream, op_a, op_b, m, n, k, alpha, a, lda, stride_a, b, ldb, stride_b, beta, c, &
      ldc, stride_c, batch, compute, status)
    complex(c_double_complex), dimension(..), target, intent(in) :: a, b
    complex(c_double_complex), dimension(..), target, intent(inout) :: c
    complex(c_double_complex), intent(in) :: alpha, beta
    integer(c_int32_t), intent(in) :: op_a, op_b
    integer(c_int32_t), intent(in), optional :: compute
    integer, intent(in) :: m, n, k, lda, stride_a, ldb, stride_b, ldc, stride_c, batch
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(a, 'devblas_gemm_strided_batched: a', status)) return
    if (has_gaps(b, 'devblas_gemm_strided_batched: b', status)) return
    if (has_gaps(c, 'devblas_gemm_strided_batched: c', status)) return
    call check(c_gemm_strided_batched(stream%pointer, op_a, op_b, int(m, c_int64_t), int(n, c_int64_t), int(k, &
        c_int64_t), scalar(cmplx(alpha, kind=c_double)), address(a), DEVBLAS_C_64F, int(lda, c_int64_t), int(stride_a, &
        c_int64_t), address(b), DEVBLAS_C_64F, int(ldb, c_int64_t), int(stride_b, c_int64_t), scalar(cmplx(beta, &
        kind=c_double)), address(c), DEVBLAS_C_64F, int(ldc, c_int64_t), int(stride_c, c_int64_t), int(batch, &
        c_int64_t), compute_or_default(compute)), status)
    call settle(c_settle_stream, stream%pointer, [address(a), address(b), address(c)])
  end subroutine

  subroutine gemm_batched_raw(stream, op_a, op_b, m, n, k, alpha, a, a_type, lda, b, b_type, ldb, beta, c, c_type, &
      ldc, batch, compute, status)
    integer(c_int32_t), intent(in) :: op_a, op_b, a_type, b_type, c_type, compute
    integer(c_int64_t), intent(in) :: m, n, k, lda, ldb, ldc, batch
    type(c_ptr), dimension(*), target, intent(in) :: a, b, c
    type(devblas_scalar), intent(in) :: alpha, beta
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    call check(c_gemm_batched(stream%pointer, op_a, op_b, m, n, k, alpha, c_loc(a), a_type, lda, c_loc(b), b_type, &
        ldb, beta, c_loc(c), c_type, ldc, batch, compute), status)
  end subroutine

  subroutine gemm_batched_s(stream, op_a, op_b, m, n, k, alpha, a, lda, b, ldb, beta, c, ldc, batch, compute, status)
    integer(c_int32_t), intent(in) :: op_a, op_b
    integer(c_int32_t), intent(in), optional :: compute
    integer, intent(in) :: m, n, k, lda, ldb, ldc, batch
    real(c_float), intent(in) :: alpha, beta
    type(devblas_float_pointer), dimension(*), target, intent(in) :: a, b, c
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    call check(c_gemm_batched(stream%pointer, op_a, op_b, int(m, c_int64_t), int(n, c_int64_t), int(k, c_int64_t), &
        scalar(cmplx(alpha, kind=c_double)), c_loc(a), DEVBLAS_R_32F, int(lda, c_int64_t), c_loc(b), DEVBLAS_R_32F, &
        int(ldb, c_int64_t), scalar(cmplx(beta, kind=c_double)), c_loc(c), DEVBLAS_R_32F, int(ldc, c_int64_t), &
        int(batch, c_int64_t), compute_or_default(compute)), status)
  end subroutine

  subroutine gemm_batched_d(stream, op_a, op_b, m, n, k, alpha, a, lda, b, ldb, beta, c, ldc, batch, compute, status)
    integer(c_int32_t), intent(in) :: op_a, op_b
    integer(c_int32_t), intent(in), optional :: compute
    integer, intent(in) :: m, n, k, lda, ldb, ldc, batch
    real(c_double), intent(in) :: alpha, beta
    type(devblas_double_pointer), dimension(*), target, intent(in) :: a, b, c
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    call check(c_gemm_batched(stream%pointer, op_a, op_b, int(m, c_int64_t), int(n, c_int64_t), int(k, c_int64_t), &
        scalar(cmplx(alpha, kind=c_double)), c_loc(a), DEVBLAS_R_64F, int(lda, c_int64_t), c_loc(b), DEVBLAS_R_64F, &
        int(ldb, c_int64_t), scalar(cmplx(beta, kind=c_double)), c_loc(c), DEVBLAS_R_64F, int(ldc, c_int64_t), &
        int(batch, c_int64_t), compute_or_default(compute)), status)
  end subroutine

  subroutine gemm_batched_c(stream, op_a, op_b, m, n, k, alpha, a, lda, b, ldb, beta, c, ldc, batch, compute, status)
    complex(c_float_complex), intent(in) :: alpha, beta
    integer(c_int32_t), intent(in) :: op_a, op_b
    integer(c_int32_t), intent(in), optional :: compute
    integer, intent(in) :: m, n, k, lda, ldb, ldc, batch
    type(devblas_float_complex_pointer), dimension(*), target, intent(in) :: a, b, c
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    call check(c_gemm_batched(stream%pointer, op_a, op_b, int(m, c_int64_t), int(n, c_int64_t), int(k, c_int64_t), &
        scalar(cmplx(alpha, kind=c_double)), c_loc(a), DEVBLAS_C_32F, int(lda, c_int64_t), c_loc(b), DEVBLAS_C_32F, &
        int(ldb, c_int64_t), scalar(cmplx(beta, kind=c_double)), c_loc(c), DEVBLAS_C_32F, int(ldc, c_int64_t), &
        int(batch, c_int64_t), compute_or_default(compute)), status)
  end subroutine

  subroutine gemm_batched_z(stream, op_a, op_b, m, n, k, alpha, a, lda, b, ldb, beta, c, ldc, batch, compute, status)
    complex(c_double_complex), intent(in) :: alpha, beta
    integer(c_int32_t), intent(in) :: op_a, op_b
    integer(c_int32_t), intent(in), optional :: compute
    integer, intent(in) :: m, n, k, lda, ldb, ldc, batch
    type(devblas_double_complex_pointer), dimension(*), target, intent(in) :: a, b, c
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    call check(c_gemm_batched(stream%pointer, op_a, op_b, int(m, c_int64_t), int(n, c_int64_t), int(k, c_int64_t), &
        scalar(cmplx(alpha, kind=c_double)), c_loc(a), DEVBLAS_C_64F, int(lda, c_int64_t), c_loc(b), DEVBLAS_C_64F, &
        int(ldb, c_int64_t), scalar(cmplx(beta, kind=c_double)), c_loc(c), DEVBLAS_C_64F, int(ldc, c_int64_t), &
        int(batch, c_int64_t), compute_or_default(compute)), status)
  end subroutine

  subroutine gemm_plan_create_raw(stream, members, count, plan, status)
    integer(c_int64_t), intent(in) :: count
    type(devblas_gemm_member), dimension(..), target, intent(in), optional :: members
    type(devblas_gemm_plan), target, intent(out) :: plan
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(members, 'devblas_gemm_plan_create: members', status)) return
    call check(c_gemm_plan_create(stream%pointer, address(members), count, c_loc(plan%pointer)), status)
    call settle(c_settle_stream, stream%pointer, [address(members)])
  end subroutine

  subroutine gemm_plan_create_narrow(stream, members, count, plan, status)
    integer(c_int32_t), intent(in) :: count
    type(devblas_gemm_member), dimension(..), target, intent(in), optional :: members
    type(devblas_gemm_plan), target, intent(out) :: plan
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(members, 'devblas_gemm_plan_create: members', status)) return
    call check(c_gemm_plan_create(stream%pointer, address(members), int(count, c_int64_t), c_loc(plan%pointer)), &
        status)
    call settle(c_settle_stream, stream%pointer, [address(members)])
  end subroutine

  subroutine gemm_plan_destroy_raw(plan, status)
    type(devblas_gemm_plan), intent(in) :: plan
    integer, intent(out), optional :: status
    call check(c_gemm_plan_destroy(plan%pointer), status)
  end subroutine

  subroutine gemm_planned_raw(stream, plan, alpha, a, a_type, b, b_type, beta, c, c_type, compute, status)
    integer(c_int32_t), intent(in) :: a_type, b_type, c_type, compute
    type(c_ptr), intent(in) :: a, b, c
    type(devblas_gemm_plan), intent(in) :: plan
    type(devblas_scalar), intent(in) :: alpha, beta
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    call check(c_gemm_planned(stream%pointer, plan%pointer, alpha, a, a_type, b, b_type, beta, c, c_type, compute), &
        status)
  end subroutine

  subroutine gemm_planned_s(stream, plan, alpha, a, b, beta, c, compute, status)
    integer(c_int32_t), intent(in), optional :: compute
    real(c_float), dimension(..), target, intent(in) :: a, b
    real(c_float), dimension(..), target, intent(inout) :: c
    real(c_float), intent(in) :: alpha, beta
    type(devblas_gemm_plan), intent(in) :: plan
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(a, 'devblas_gemm_planned: a', status)) return
    if (has_gaps(b, 'devblas_gemm_planned: b', status)) return
    if (has_gaps(c, 'devblas_gemm_planned: c', status)) return
    call check(c_gemm_planned(stream%pointer, plan%pointer, scalar(cmplx(alpha, kind=c_double)), address(a), &
        DEVBLAS_R_32F, address(b), DEVBLAS_R_32F, scalar(cmplx(beta, kind=c_double)), address(c), DEVBLAS_R_32F, &
        compute_or_default(compute)), status)
    call settle(c_settle_stream, stream%pointer, [address(a), address(b), address(c)])
  end subroutine

  subroutine gemm_planned_d(stream, plan, alpha, a, b, beta, c, compute, status)
    integer(c_int32_t), intent(in), optional :: compute
    real(c_double), dimension(..), target, intent(in) :: a, b
    real(c_double), dimension(..), target, intent(inout) :: c
    real(c_double), intent(in) :: alpha, beta
    type(devblas_gemm_plan), intent(in) :: plan
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(a, 'devblas_gemm_planned: a', status)) return
    if (has_gaps(b, 'devblas_gemm_planned: b', status)) return
    if (has_gaps(c, 'devblas_gemm_planned: c', status)) return
    call check(c_gemm_planned(stream%pointer, plan%pointer, scalar(cmplx(alpha, kind=c_double)), address(a), &
        DEVBLAS_R_64F, address(b), DEVBLAS_R_64F, scalar(cmplx(beta, kind=c_double)), address(c), DEVBLAS_R_64F, &
        compute_or_default(compute)), status)
    call settle(c_settle_stream, stream%pointer, [address(a), address(b), address(c)])
  end subroutine

  subroutine gemm_planned_c(stream, plan, alpha, a, b, beta, c, compute, status)
    complex(c_float_complex), dimension(..), target, intent(in) :: a, b
    complex(c_float_complex), dimension(..), target, intent(inout) :: c
    complex(c_float_complex), intent(in) :: alpha, beta
    integer(c_int32_t), intent(in), optional :: compute
    type(devblas_gemm_plan), intent(in) :: plan
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(a, 'devblas_gemm_planned: a', status)) return
    if (has_gaps(b, 'devblas_gemm_planned: b', status)) return
    if (has_gaps(c, 'devblas_gemm_planned: c', status)) return
    call check(c_gemm_planned(stream%pointer, plan%pointer, scalar(cmplx(alpha, kind=c_double)), address(a), &
        DEVBLAS_C_32F, address(b), DEVBLAS_C_32F, scalar(cmplx(beta, kind=c_double)), address(c), DEVBLAS_C_32F, &
        compute_or_default(compute)), status)
    call settle(c_settle_stream, stream%pointer, [address(a), address(b), address(c)])
  end subroutine

  subroutine gemm_planned_z(stream, plan, alpha, a, b, beta, c, compute, status)
    complex(c_double_complex), dimension(..), target, intent(in) :: a, b
    complex(c_double_complex), dimension(..), target, intent(inout) :: c
    complex(c_double_complex), intent(in) :: alpha, beta
    integer(c_int32_t), intent(in), optional :: compute
    type(devblas_gemm_plan), intent(in) :: plan
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(a, 'devblas_gemm_planned: a', status)) return
    if (has_gaps(b, 'devblas_gemm_planned: b', status)) return
    if (has_gaps(c, 'devblas_gemm_planned: c', status)) return
    call check(c_gemm_planned(stream%pointer, plan%pointer, scalar(cmplx(alpha, kind=c_double)), address(a), &
        DEVBLAS_C_64F, address(b), DEVBLAS_C_64F, scalar(cmplx(beta, kind=c_double)), address(c), DEVBLAS_C_64F, &
        compute_or_default(compute)), status)
    call settle(c_settle_stream, stream%pointer, [address(a), address(b), address(c)])
  end subroutine

  subroutine index_map_create_raw(stream, indices, entries, points, map, status)
    integer(c_int64_t), dimension(..), target, intent(in), optional :: indices
    integer(c_int64_t), intent(in) :: entries, points
    type(devblas_index_map), target, intent(out) :: map
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(indices, 'devblas_index_map_create: indices', status)) return
    call check(c_index_map_create(stream%pointer, address(indices), entries, points, c_loc(map%pointer)), status)
    call settle(c_settle_stream, stream%pointer, [address(indices)])
  end subroutine

  subroutine index_map_create_narrow(stream, indices, entries, points, map, status)
    integer(c_int32_t), intent(in) :: entries, points
    integer(c_int64_t), dimension(..), target, intent(in), optional :: indices
    type(devblas_index_map), target, intent(out) :: map
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(indices, 'devblas_index_map_create: indices', status)) return
    call check(c_index_map_create(stream%pointer, address(indices), int(entries, c_int64_t), int(points, c_int64_t), &
        c_loc(map%pointer)), status)
    call settle(c_settle_stream, stream%pointer, [address(indices)])
  end subroutine

  subroutine index_map_create_32_raw(stream, indices, entries, points, map, status)
    integer(c_int32_t), dimension(..), target, intent(in), optional :: indices
    integer(c_int64_t), intent(in) :: entries, points
    type(devblas_index_map), target, intent(out) :: map
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(indices, 'devblas_index_map_create_32: indices', status)) return
    call check(c_index_map_create_32(stream%pointer, address(indices), entries, points, c_loc(map%pointer)), status)
    call settle(c_settle_stream, stream%pointer, [address(indices)])
  end subroutine

  subroutine index_map_create_32_narrow(stream, indices, entries, points, map, status)
    integer(c_int32_t), dimension(..), target, intent(in), optional :: indices
    integer(c_int32_t), intent(in) :: entries, points
    type(devblas_index_map), target, intent(out) :: map
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(indices, 'devblas_index_map_create_32: indices', status)) return
    call check(c_index_map_create_32(stream%pointer, address(indices), int(entries, c_int64_t), int(points, &
        c_int64_t), c_loc(map%pointer)), status)
    call settle(c_settle_stream, stream%pointer, [address(indices)])
  end subroutine

  subroutine index_map_destroy_raw(map, status)
    type(devblas_index_map), intent(in) :: map
    integer, intent(out), optional :: status
    call check(c_index_map_destroy(map%pointer), status)
  end subroutine

  subroutine gather_raw(stream, layout, map, vectors, alpha, r, r_type, x, x_type, ldx, z, z_type, ldz, status)
    integer(c_int32_t), intent(in) :: layout, r_type, x_type, z_type
    integer(c_int64_t), intent(in) :: vectors, ldx, ldz
    real(c_double), intent(in) :: alpha
    type(c_ptr), intent(in) :: r, x, z
    type(devblas_index_map), intent(in) :: map
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    call check(c_gather(stream%pointer, layout, map%pointer, vectors, alpha, r, r_type, x, x_type, ldx, z, z_type, &
        ldz), status)
  end subroutine

  subroutine gather_s(stream, layout, map, vectors, alpha, r, x, ldx, z, ldz, status)
    integer(c_int32_t), intent(in) :: layout
    integer, intent(in) :: vectors, ldx, ldz
    real(c_float), dimension(..), target, intent(in) :: x
    real(c_float), dimension(..), target, intent(in), optional :: r
    real(c_float), dimension(..), target, intent(inout) :: z
    real(c_float), intent(in) :: alpha
    type(devblas_index_map), intent(in) :: map
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(r, 'devblas_gather: r', status)) return
    if (has_gaps(x, 'devblas_gather: x', status)) return
    if (has_gaps(z, 'devblas_gather: z', status)) return
    call check(c_gather(stream%pointer, layout, map%pointer, int(vectors, c_int64_t), real(alpha, c_double), &
        address(r), DEVBLAS_R_32F, address(x), DEVBLAS_R_32F, int(ldx, c_int64_t), address(z), DEVBLAS_R_32F, int(ldz, &
        c_int64_t)), status)
    call settle(c_settle_stream, stream%pointer, [address(r), address(x), address(z)])
  end subroutine

  subroutine gather_d(stream, layout, map, vectors, alpha, r, x, ldx, z, ldz, status)
    integer(c_int32_t), intent(in) :: layout
    integer, intent(in) :: vectors, ldx, ldz
    real(c_double), dimension(..), target, intent(in) :: x
    real(c_double), dimension(..), target, intent(in), optional :: r
    real(c_double), dimension(..), target, intent(inout) :: z
    real(c_double), intent(in) :: alpha
    type(devblas_index_map), intent(in) :: map
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(r, 'devblas_gather: r', status)) return
    if (has_gaps(x, 'devblas_gather: x', status)) return
    if (has_gaps(z, 'devblas_gather: z', status)) return
    call check(c_gather(stream%pointer, layout, map%pointer, int(vectors, c_int64_t), real(alpha, c_double), &
        address(r), DEVBLAS_R_64F, address(x), DEVBLAS_R_64F, int(ldx, c_int64_t), address(z), DEVBLAS_R_64F, int(ldz, &
        c_int64_t)), status)
    call settle(c_settle_stream, stream%pointer, [address(r), address(x), address(z)])
  end subroutine

  subroutine gather_c(stream, layout, map, vectors, alpha, r, x, ldx, z, ldz, status)
    complex(c_float_complex), dimension(..), target, intent(in) :: x
    complex(c_float_complex), dimension(..), target, intent(inout) :: z
    integer(c_int32_t), intent(in) :: layout
    integer, intent(in) :: vectors, ldx, ldz
    real(c_float), dimension(..), target, intent(in), optional :: r
    real(c_float), intent(in) :: alpha
    type(devblas_index_map), intent(in) :: map
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(r, 'devblas_gather: r', status)) return
    if (has_gaps(x, 'devblas_gather: x', status)) return
    if (has_gaps(z, 'devblas_gather: z', status)) return
    call check(c_gather(stream%pointer, layout, map%pointer, int(vectors, c_int64_t), real(alpha, c_double), &
        address(r), DEVBLAS_R_32F, address(x), DEVBLAS_C_32F, int(ldx, c_int64_t), address(z), DEVBLAS_C_32F, int(ldz, &
        c_int64_t)), status)
    call settle(c_settle_stream, stream%pointer, [address(r), address(x), address(z)])
  end subroutine

  subroutine gather_z(stream, layout, map, vectors, alpha, r, x, ldx, z, ldz, status)
    complex(c_double_complex), dimension(..), target, intent(in) :: x
    complex(c_double_complex), dimension(..), target, intent(inout) :: z
    integer(c_int32_t), intent(in) :: layout
    integer, intent(in) :: vectors, ldx, ldz
    real(c_double), dimension(..), target, intent(in), optional :: r
    real(c_double), intent(in) :: alpha
    type(devblas_index_map), intent(in) :: map
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(r, 'devblas_gather: r', status)) return
    if (has_gaps(x, 'devblas_gather: x', status)) return
    if (has_gaps(z, 'devblas_gather: z', status)) return
    call check(c_gather(stream%pointer, layout, map%pointer, int(vectors, c_int64_t), real(alpha, c_double), &
        address(r), DEVBLAS_R_64F, address(x), DEVBLAS_C_64F, int(ldx, c_int64_t), address(z), DEVBLAS_C_64F, int(ldz, &
        c_int64_t)), status)
    call settle(c_settle_stream, stream%pointer, [address(r), address(x), address(z)])
  end subroutine

  subroutine scatter_raw(stream, layout, map, vectors, alpha, r, r_type, z, z_type, ldz, x, x_type, ldx, status)
    integer(c_int32_t), intent(in) :: layout, r_type, z_type, x_type
    integer(c_int64_t), intent(in) :: vectors, ldz, ldx
    real(c_double), intent(in) :: alpha
    type(c_ptr), intent(in) :: r, z, x
    type(devblas_index_map), intent(in) :: map
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    call check(c_scatter(stream%pointer, layout, map%pointer, vectors, alpha, r, r_type, z, z_type, ldz, x, x_type, &
        ldx), status)
  end subroutine

  subroutine scatter_s(stream, layout, map, vectors, alpha, r, z, ldz, x, ldx, status)
    integer(c_int32_t), intent(in) :: layout
    integer, intent(in) :: vectors, ldz, ldx
    real(c_float), dimension(..), target, intent(in) :: z
    real(c_float), dimension(..), target, intent(in), optional :: r
    real(c_float), dimension(..), target, intent(inout) :: x
    real(c_float), intent(in) :: alpha
    type(devblas_index_map), intent(in) :: map
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(r, 'devblas_scatter: r', status)) return
    if (has_gaps(z, 'devblas_scatter: z', status)) return
    if (has_gaps(x, 'devblas_scatter: x', status)) return
    call check(c_scatter(stream%pointer, layout, map%pointer, int(vectors, c_int64_t), real(alpha, c_double), &
        address(r), DEVBLAS_R_32F, address(z), DEVBLAS_R_32F, int(ldz, c_int64_t), address(x), DEVBLAS_R_32F, int(ldx, &
        c_int64_t)), status)
    call settle(c_settle_stream, stream%pointer, [address(r), address(z), address(x)])
  end subroutine

  subroutine scatter_d(stream, layout, map, vectors, alpha, r, z, ldz, x, ldx, status)
    integer(c_int32_t), intent(in) :: layout
    integer, intent(in) :: vectors, ldz, ldx
    real(c_double), dimension(..), target, intent(in) :: z
    real(c_double), dimension(..), target, intent(in), optional :: r
    real(c_double), dimension(..), target, intent(inout) :: x
    real(c_double), intent(in) :: alpha
    type(devblas_index_map), intent(in) :: map
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(r, 'devblas_scatter: r', status)) return
    if (has_gaps(z, 'devblas_scatter: z', status)) return
    if (has_gaps(x, 'devblas_scatter: x', status)) return
    call check(c_scatter(stream%pointer, layout, map%pointer, int(vectors, c_int64_t), real(alpha, c_double), &
        address(r), DEVBLAS_R_64F, address(z), DEVBLAS_R_64F, int(ldz, c_int64_t), address(x), DEVBLAS_R_64F, int(ldx, &
        c_int64_t)), status)
    call settle(c_settle_stream, stream%pointer, [address(r), address(z), address(x)])
  end subroutine

  subroutine scatter_c(stream, layout, map, vectors, alpha, r, z, ldz, x, ldx, status)
    complex(c_float_complex), dimension(..), target, intent(in) :: z
    complex(c_float_complex), dimension(..), target, intent(inout) :: x
    integer(c_int32_t), intent(in) :: layout
    integer, intent(in) :: vectors, ldz, ldx
    real(c_float), dimension(..), target, intent(in), optional :: r
    real(c_float), intent(in) :: alpha
    type(devblas_index_map), intent(in) :: map
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(r, 'devblas_scatter: r', status)) return
    if (has_gaps(z, 'devblas_scatter: z', status)) return
    if (has_gaps(x, 'devblas_scatter: x', status)) return
    call check(c_scatter(stream%pointer, layout, map%pointer, int(vectors, c_int64_t), real(alpha, c_double), &
        address(r), DEVBLAS_R_32F, address(z), DEVBLAS_C_32F, int(ldz, c_int64_t), address(x), DEVBLAS_C_32F, int(ldx, &
        c_int64_t)), status)
    call settle(c_settle_stream, stream%pointer, [address(r), address(z), address(x)])
  end subroutine

  subroutine scatter_z(stream, layout, map, vectors, alpha, r, z, ldz, x, ldx, status)
    complex(c_double_complex), dimension(..), target, intent(in) :: z
    complex(c_double_complex), dimension(..), target, intent(inout) :: x
    integer(c_int32_t), intent(in) :: layout
    integer, intent(in) :: vectors, ldz, ldx
    real(c_double), dimension(..), target, intent(in), optional :: r
    real(c_double), intent(in) :: alpha
    type(devblas_index_map), intent(in) :: map
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(r, 'devblas_scatter: r', status)) return
    if (has_gaps(z, 'devblas_scatter: z', status)) return
    if (has_gaps(x, 'devblas_scatter: x', status)) return
    call check(c_scatter(stream%pointer, layout, map%pointer, int(vectors, c_int64_t), real(alpha, c_double), &
        address(r), DEVBLAS_R_64F, address(z), DEVBLAS_C_64F, int(ldz, c_int64_t), address(x), DEVBLAS_C_64F, int(ldx, &
        c_int64_t)), status)
    call settle(c_settle_stream, stream%pointer, [address(r), address(z), address(x)])
  end subroutine

  subroutine scatter_add_raw(stream, layout, map, vectors, alpha, r, r_type, z, z_type, ldz, x, x_type, ldx, status)
    integer(c_int32_t), intent(in) :: layout, r_type, z_type, x_type
    integer(c_int64_t), intent(in) :: vectors, ldz, ldx
    real(c_double), intent(in) :: alpha
    type(c_ptr), intent(in) :: r, z, x
    type(devblas_index_map), intent(in) :: map
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    call check(c_scatter_add(stream%pointer, layout, map%pointer, vectors, alpha, r, r_type, z, z_type, ldz, x, &
        x_type, ldx), status)
  end subroutine

  subroutine scatter_add_s(stream, layout, map, vectors, alpha, r, z, ldz, x, ldx, status)
    integer(c_int32_t), intent(in) :: layout
    integer, intent(in) :: vectors, ldz, ldx
    real(c_float), dimension(..), target, intent(in) :: z
    real(c_float), dimension(..), target, intent(in), optional :: r
    real(c_float), dimension(..), target, intent(inout) :: x
    real(c_float), intent(in) :: alpha
    type(devblas_index_map), intent(in) :: map
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(r, 'devblas_scatter_add: r', status)) return
    if (has_gaps(z, 'devblas_scatter_add: z', status)) return
    if (has_gaps(x, 'devblas_scatter_add: x', status)) return
    call check(c_scatter_add(stream%pointer, layout, map%pointer, int(vectors, c_int64_t), real(alpha, c_double), &
        address(r), DEVBLAS_R_32F, address(z), DEVBLAS_R_32F, int(ldz, c_int64_t), address(x), DEVBLAS_R_32F, int(ldx, &
        c_int64_t)), status)
    call settle(c_settle_stream, stream%pointer, [address(r), address(z), address(x)])
  end subroutine

  subroutine scatter_add_d(stream, layout, map, vectors, alpha, r, z, ldz, x, ldx, status)
    integer(c_int32_t), intent(in) :: layout
    integer, intent(in) :: vectors, ldz, ldx
    real(c_double), dimension(..), target, intent(in) :: z
    real(c_double), dimension(..), target, intent(in), optional :: r
    real(c_double), dimension(..), target, intent(inout) :: x
    real(c_double), intent(in) :: alpha
    type(devblas_index_map), intent(in) :: map
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(r, 'devblas_scatter_add: r', status)) return
    if (has_gaps(z, 'devblas_scatter_add: z', status)) return
    if (has_gaps(x, 'devblas_scatter_add: x', status)) return
    call check(c_scatter_add(stream%pointer, layout, map%pointer, int(vectors, c_int64_t), real(alpha, c_double), &
        address(r), DEVBLAS_R_64F, address(z), DEVBLAS_R_64F, int(ldz, c_int64_t), address(x), DEVBLAS_R_64F, int(ldx, &
        c_int64_t)), status)
    call settle(c_settle_stream, stream%pointer, [address(r), address(z), address(x)])
  end subroutine

  subroutine scatter_add_c(stream, layout, map, vectors, alpha, r, z, ldz, x, ldx, status)
    complex(c_float_complex), dimension(..), target, intent(in) :: z
    complex(c_float_complex), dimension(..), target, intent(inout) :: x
    integer(c_int32_t), intent(in) :: layout
    integer, intent(in) :: vectors, ldz, ldx
    real(c_float), dimension(..), target, intent(in), optional :: r
    real(c_float), intent(in) :: alpha
    type(devblas_index_map), intent(in) :: map
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(r, 'devblas_scatter_add: r', status)) return
    if (has_gaps(z, 'devblas_scatter_add: z', status)) return
    if (has_gaps(x, 'devblas_scatter_add: x', status)) return
    call check(c_scatter_add(stream%pointer, layout, map%pointer, int(vectors, c_int64_t), real(alpha, c_double), &
        address(r), DEVBLAS_R_32F, address(z), DEVBLAS_C_32F, int(ldz, c_int64_t), address(x), DEVBLAS_C_32F, int(ldx, &
        c_int64_t)), status)
    call settle(c_settle_stream, stream%pointer, [address(r), address(z), address(x)])
  end subroutine

  subroutine scatter_add_z(stream, layout, map, vectors, alpha, r, z, ldz, x, ldx, status)
    complex(c_double_complex), dimension(..), target, intent(in) :: z
    complex(c_double_complex), dimension(..), target, intent(inout) :: x
    integer(c_int32_t), intent(in) :: layout
    integer, intent(in) :: vectors, ldz, ldx
    real(c_double), dimension(..), target, intent(in), optional :: r
    real(c_double), intent(in) :: alpha
    type(devblas_index_map), intent(in) :: map
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(r, 'devblas_scatter_add: r', status)) return
    if (has_gaps(z, 'devblas_scatter_add: z', status)) return
    if (has_gaps(x, 'devblas_scatter_add: x', status)) return
    call check(c_scatter_add(stream%pointer, layout, map%pointer, int(vectors, c_int64_t), real(alpha, c_double), &
        address(r), DEVBLAS_R_64F, address(z), DEVBLAS_C_64F, int(ldz, c_int64_t), address(x), DEVBLAS_C_64F, int(ldx, &
        c_int64_t)), status)
    call settle(c_settle_stream, stream%pointer, [address(r), address(z), address(x)])
  end subroutine

  subroutine constraints_create_raw(stream, count, targets, offsets, starts, sources, weights, points, constraints, &
      status)
    integer(c_int64_t), dimension(..), target, intent(in), optional :: targets, starts, sources
    integer(c_int64_t), intent(in) :: count, points
    real(c_double), dimension(..), target, intent(in), optional :: offsets, weights
    type(devblas_constraints), target, intent(out) :: constraints
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(targets, 'devblas_constraints_create: targets', status)) return
    if (has_gaps(offsets, 'devblas_constraints_create: offsets', status)) return
    if (has_gaps(starts, 'devblas_constraints_create: starts', status)) return
    if (has_gaps(sources, 'devblas_constraints_create: sources', status)) return
    if (has_gaps(weights, 'devblas_constraints_create: weights', status)) return
    call check(c_constraints_create(stream%pointer, count, address(targets), address(offsets), address(starts), &
        address(sources), address(weights), points, c_loc(constraints%pointer)), status)
    call settle(c_settle_stream, stream%pointer, [address(targets), address(offsets), address(starts), &
        address(sources), address(weights)])
  end subroutine

  subroutine constraints_create_narrow(stream, count, targets, offsets, starts, sources, weights, points, constraints, &
      status)
    integer(c_int32_t), intent(in) :: count, points
    integer(c_int64_t), dimension(..), target, intent(in), optional :: targets, starts, sources
    real(c_double), dimension(..), target, intent(in), optional :: offsets, weights
    type(devblas_constraints), target, intent(out) :: constraints
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(targets, 'devblas_constraints_create: targets', status)) return
    if (has_gaps(offsets, 'devblas_constraints_create: offsets', status)) return
    if (has_gaps(starts, 'devblas_constraints_create: starts', status)) return
    if (has_gaps(sources, 'devblas_constraints_create: sources', status)) return
    if (has_gaps(weights, 'devblas_constraints_create: weights', status)) return
    call check(c_constraints_create(stream%pointer, int(count, c_int64_t), address(targets), address(offsets), &
        address(starts), address(sources), address(weights), int(points, c_int64_t), c_loc(constraints%pointer)), &
        status)
    call settle(c_settle_stream, stream%pointer, [address(targets), address(offsets), address(starts), &
        address(sources), address(weights)])
  end subroutine

  subroutine constraints_destroy_raw(constraints, status)
    type(devblas_constraints), intent(in) :: constraints
    integer, intent(out), optional :: status
    call check(c_constraints_destroy(constraints%pointer), status)
  end subroutine

  subroutine distribute_raw(stream, layout, constraints, vectors, x, x_type, ldx, status)
    integer(c_int32_t), intent(in) :: layout, x_type
    integer(c_int64_t), intent(in) :: vectors, ldx
    type(c_ptr), intent(in) :: x
    type(devblas_constraints), intent(in) :: constraints
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    call check(c_distribute(stream%pointer, layout, constraints%pointer, vectors, x, x_type, ldx), status)
  end subroutine

  subroutine distribute_s(stream, layout, constraints, vectors, x, ldx, status)
    integer(c_int32_t), intent(in) :: layout
    integer, intent(in) :: vectors, ldx
    real(c_float), dimension(..), target, intent(inout) :: x
    type(devblas_constraints), intent(in) :: constraints
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(x, 'devblas_distribute: x', status)) return
    call check(c_distribute(stream%pointer, layout, constraints%pointer, int(vectors, c_int64_t), address(x), &
        DEVBLAS_R_32F, int(ldx, c_int64_t)), status)
    call settle(c_settle_stream, stream%pointer, [address(x)])
  end subroutine

  subroutine distribute_d(stream, layout, constraints, vectors, x, ldx, status)
    integer(c_int32_t), intent(in) :: layout
    integer, intent(in) :: vectors, ldx
    real(c_double), dimension(..), target, intent(inout) :: x
    type(devblas_constraints), intent(in) :: constraints
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(x, 'devblas_distribute: x', status)) return
    call check(c_distribute(stream%pointer, layout, constraints%pointer, int(vectors, c_int64_t), address(x), &
        DEVBLAS_R_64F, int(ldx, c_int64_t)), status)
    call settle(c_settle_stream, stream%pointer, [address(x)])
  end subroutine

  subroutine distribute_c(stream, layout, constraints, vectors, x, ldx, status)
    complex(c_float_complex), dimension(..), target, intent(inout) :: x
    integer(c_int32_t), intent(in) :: layout
    integer, intent(in) :: vectors, ldx
    type(devblas_constraints), intent(in) :: constraints
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(x, 'devblas_distribute: x', status)) return
    call check(c_distribute(stream%pointer, layout, constraints%pointer, int(vectors, c_int64_t), address(x), &
        DEVBLAS_C_32F, int(ldx, c_int64_t)), status)
    call settle(c_settle_stream, stream%pointer, [address(x)])
  end subroutine

  subroutine distribute_z(stream, layout, constraints, vectors, x, ldx, status)
    complex(c_double_complex), dimension(..), target, intent(inout) :: x
    integer(c_int32_t), intent(in) :: layout
    integer, intent(in) :: vectors, ldx
    type(devblas_constraints), intent(in) :: constraints
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(x, 'devblas_distribute: x', status)) return
    call check(c_distribute(stream%pointer, layout, constraints%pointer, int(vectors, c_int64_t), address(x), &
        DEVBLAS_C_64F, int(ldx, c_int64_t)), status)
    call settle(c_settle_stream, stream%pointer, [address(x)])
  end subroutine

  subroutine condense_raw(stream, layout, constraints, vectors, x, x_type, ldx, status)
    integer(c_int32_t), intent(in) :: layout, x_type
    integer(c_int64_t), intent(in) :: vectors, ldx
    type(c_ptr), intent(in) :: x
    type(devblas_constraints), intent(in) :: constraints
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    call check(c_condense(stream%pointer, layout, constraints%pointer, vectors, x, x_type, ldx), status)
  end subroutine

  subroutine condense_s(stream, layout, constraints, vectors, x, ldx, status)
    integer(c_int32_t), intent(in) :: layout
    integer, intent(in) :: vectors, ldx
    real(c_float), dimension(..), target, intent(inout) :: x
    type(devblas_constraints), intent(in) :: constraints
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(x, 'devblas_condense: x', status)) return
    call check(c_condense(stream%pointer, layout, constraints%pointer, int(vectors, c_int64_t), address(x), &
        DEVBLAS_R_32F, int(ldx, c_int64_t)), status)
    call settle(c_settle_stream, stream%pointer, [address(x)])
  end subroutine

  subroutine condense_d(stream, layout, constraints, vectors, x, ldx, status)
    integer(c_int32_t), intent(in) :: layout
    integer, intent(in) :: vectors, ldx
    real(c_double), dimension(..), target, intent(inout) :: x
    type(devblas_constraints), intent(in) :: constraints
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(x, 'devblas_condense: x', status)) return
    call check(c_condense(stream%pointer, layout, constraints%pointer, int(vectors, c_int64_t), address(x), &
        DEVBLAS_R_64F, int(ldx, c_int64_t)), status)
    call settle(c_settle_stream, stream%pointer, [address(x)])
  end subroutine

  subroutine condense_c(stream, layout, constraints, vectors, x, ldx, status)
    complex(c_float_complex), dimension(..), target, intent(inout) :: x
    integer(c_int32_t), intent(in) :: layout
    integer, intent(in) :: vectors, ldx
    type(devblas_constraints), intent(in) :: constraints
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(x, 'devblas_condense: x', status)) return
    call check(c_condense(stream%pointer, layout, constraints%pointer, int(vectors, c_int64_t), address(x), &
        DEVBLAS_C_32F, int(ldx, c_int64_t)), status)
    call settle(c_settle_stream, stream%pointer, [address(x)])
  end subroutine

  subroutine condense_z(stream, layout, constraints, vectors, x, ldx, status)
    complex(c_double_complex), dimension(..), target, intent(inout) :: x
    integer(c_int32_t), intent(in) :: layout
    integer, intent(in) :: vectors, ldx
    type(devblas_constraints), intent(in) :: constraints
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(x, 'devblas_condense: x', status)) return
    call check(c_condense(stream%pointer, layout, constraints%pointer, int(vectors, c_int64_t), address(x), &
        DEVBLAS_C_64F, int(ldx, c_int64_t)), status)
    call settle(c_settle_stream, stream%pointer, [address(x)])
  end subroutine

  subroutine device_from_cuda_device_raw(cuda_device, device, status)
    integer(c_int32_t), intent(in) :: cuda_device
    type(devblas_device), target, intent(out) :: device
    integer, intent(out), optional :: status
    call check(c_device_from_cuda_device(cuda_device, c_loc(device%pointer)), status)
  end subroutine

  subroutine device_borrow_cuda_context_raw(context, device, status)
    type(c_ptr), intent(in) :: context
    type(devblas_device), target, intent(out) :: device
    integer, intent(out), optional :: status
    call check(c_device_borrow_cuda_context(context, c_loc(device%pointer)), status)
  end subroutine

  subroutine device_borrow_cuda_stream_raw(device, cuda_stream, stream, status)
    type(c_ptr), intent(in) :: cuda_stream
    type(devblas_device), intent(in) :: device
    type(devblas_stream), target, intent(out) :: stream
    integer, intent(out), optional :: status
    call check(c_device_borrow_cuda_stream(device%pointer, cuda_stream, c_loc(stream%pointer)), status)
  end subroutine

  subroutine device_borrow_cuda_event_raw(device, cuda_event, event, status)
    type(c_ptr), intent(in) :: cuda_event
    type(devblas_device), intent(in) :: device
    type(devblas_event), target, intent(out) :: event
    integer, intent(out), optional :: status
    call check(c_device_borrow_cuda_event(device%pointer, cuda_event, c_loc(event%pointer)), status)
  end subroutine

  subroutine device_cuda_device_raw(device, cuda_device, status)
    integer(c_int32_t), dimension(..), target, intent(inout) :: cuda_device
    type(devblas_device), intent(in) :: device
    integer, intent(out), optional :: status
    if (has_gaps(cuda_device, 'devblas_device_cuda_device: cuda_device', status)) return
    call check(c_device_cuda_device(device%pointer, address(cuda_device)), status)
  end subroutine

  subroutine device_cuda_context_raw(device, context, status)
    type(c_ptr), target, intent(inout) :: context
    type(devblas_device), intent(in) :: device
    integer, intent(out), optional :: status
    call check(c_device_cuda_context(device%pointer, c_loc(context)), status)
  end subroutine

  subroutine stream_cuda_stream_raw(stream, cuda_stream, status)
    type(c_ptr), target, intent(inout) :: cuda_stream
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    call check(c_stream_cuda_stream(stream%pointer, c_loc(cuda_stream)), status)
  end subroutine

  subroutine stream_cublas_handle_raw(stream, handle, status)
    type(c_ptr), target, intent(inout) :: handle
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    call check(c_stream_cublas_handle(stream%pointer, c_loc(handle)), status)
  end subroutine

  subroutine event_cuda_event_raw(event, cuda_event, status)
    type(c_ptr), target, intent(inout) :: cuda_event
    type(devblas_event), intent(in) :: event
    integer, intent(out), optional :: status
    call check(c_event_cuda_event(event%pointer, c_loc(cuda_event)), status)
  end subroutine

  subroutine stream_enqueue_native_raw(stream, enqueue, data, status)
    type(c_funptr), intent(in) :: enqueue
    type(c_ptr), intent(in) :: data
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    call check(c_stream_enqueue_native(stream%pointer, enqueue, data), status)
  end subroutine

  subroutine kernel_compile_raw(device, source, entry, kernel, status)
    character(*), intent(in), optional :: source, entry
    type(devblas_device), intent(in) :: device
    type(devblas_kernel), target, intent(out) :: kernel
    integer, intent(out), optional :: status
    character(:, c_char), allocatable, target :: source_text
    character(:, c_char), allocatable, target :: entry_text
    if (present(source)) source_text = trim(source) // c_null_char
    if (present(entry)) entry_text = trim(entry) // c_null_char
    call check(c_kernel_compile(device%pointer, text_address(source_text), text_address(entry_text), &
        c_loc(kernel%pointer)), status)
  end subroutine

  subroutine kernel_launch_raw(stream, kernel, launch, parameters, status)
    type(c_ptr), dimension(*), target, intent(in) :: parameters
    type(devblas_kernel), intent(in) :: kernel
    type(devblas_launch), intent(in) :: launch
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    call check(c_kernel_launch(stream%pointer, kernel%pointer, launch, c_loc(parameters)), status)
  end subroutine

  subroutine kernel_destroy_raw(kernel, status)
    type(devblas_kernel), intent(in) :: kernel
    integer, intent(out), optional :: status
    call check(c_kernel_destroy(kernel%pointer), status)
  end subroutine

  subroutine gemmt_raw(stream, uplo, op_a, op_b, n, k, alpha, a, a_type, lda, b, b_type, ldb, beta, c, c_type, ldc, &
      compute, status)
    integer(c_int32_t), intent(in) :: uplo, op_a, op_b, a_type, b_type, c_type, compute
    integer(c_int64_t), intent(in) :: n, k, lda, ldb, ldc
    type(c_ptr), intent(in) :: a, b, c
    type(devblas_scalar), intent(in) :: alpha, beta
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    call check(c_gemmt(stream%pointer, uplo, op_a, op_b, n, k, alpha, a, a_type, lda, b, b_type, ldb, beta, c, c_type, &
        ldc, compute), status)
  end subroutine

  subroutine gemmt_s(stream, uplo, op_a, op_b, n, k, alpha, a, lda, b, ldb, beta, c, ldc, compute, status)
    integer(c_int32_t), intent(in) :: uplo, op_a, op_b
    integer(c_int32_t), intent(in), optional :: compute
    integer, intent(in) :: n, k, lda, ldb, ldc
    real(c_float), dimension(..), target, intent(in) :: a, b
    real(c_float), dimension(..), target, intent(inout) :: c
    real(c_float), intent(in) :: alpha, beta
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(a, 'devblas_gemmt: a', status)) return
    if (has_gaps(b, 'devblas_gemmt: b', status)) return
    if (has_gaps(c, 'devblas_gemmt: c', status)) return
    call check(c_gemmt(stream%pointer, uplo, op_a, op_b, int(n, c_int64_t), int(k, c_int64_t), scalar(cmplx(alpha, &
        kind=c_double)), address(a), DEVBLAS_R_32F, int(lda, c_int64_t), address(b), DEVBLAS_R_32F, int(ldb, &
        c_int64_t), scalar(cmplx(beta, kind=c_double)), address(c), DEVBLAS_R_32F, int(ldc, c_int64_t), &
        compute_or_default(compute)), status)
    call settle(c_settle_stream, stream%pointer, [address(a), address(b), address(c)])
  end subroutine

  subroutine gemmt_d(stream, uplo, op_a, op_b, n, k, alpha, a, lda, b, ldb, beta, c, ldc, compute, status)
    integer(c_int32_t), intent(in) :: uplo, op_a, op_b
    integer(c_int32_t), intent(in), optional :: compute
    integer, intent(in) :: n, k, lda, ldb, ldc
    real(c_double), dimension(..), target, intent(in) :: a, b
    real(c_double), dimension(..), target, intent(inout) :: c
    real(c_double), intent(in) :: alpha, beta
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(a, 'devblas_gemmt: a', status)) return
    if (has_gaps(b, 'devblas_gemmt: b', status)) return
    if (has_gaps(c, 'devblas_gemmt: c', status)) return
    call check(c_gemmt(stream%pointer, uplo, op_a, op_b, int(n, c_int64_t), int(k, c_int64_t), scalar(cmplx(alpha, &
        kind=c_double)), address(a), DEVBLAS_R_64F, int(lda, c_int64_t), address(b), DEVBLAS_R_64F, int(ldb, &
        c_int64_t), scalar(cmplx(beta, kind=c_double)), address(c), DEVBLAS_R_64F, int(ldc, c_int64_t), &
        compute_or_default(compute)), status)
    call settle(c_settle_stream, stream%pointer, [address(a), address(b), address(c)])
  end subroutine

  subroutine gemmt_c(stream, uplo, op_a, op_b, n, k, alpha, a, lda, b, ldb, beta, c, ldc, compute, status)
    complex(c_float_complex), dimension(..), target, intent(in) :: a, b
    complex(c_float_complex), dimension(..), target, intent(inout) :: c
    complex(c_float_complex), intent(in) :: alpha, beta
    integer(c_int32_t), intent(in) :: uplo, op_a, op_b
    integer(c_int32_t), intent(in), optional :: compute
    integer, intent(in) :: n, k, lda, ldb, ldc
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(a, 'devblas_gemmt: a', status)) return
    if (has_gaps(b, 'devblas_gemmt: b', status)) return
    if (has_gaps(c, 'devblas_gemmt: c', status)) return
    call check(c_gemmt(stream%pointer, uplo, op_a, op_b, int(n, c_int64_t), int(k, c_int64_t), scalar(cmplx(alpha, &
        kind=c_double)), address(a), DEVBLAS_C_32F, int(lda, c_int64_t), address(b), DEVBLAS_C_32F, int(ldb, &
        c_int64_t), scalar(cmplx(beta, kind=c_double)), address(c), DEVBLAS_C_32F, int(ldc, c_int64_t), &
        compute_or_default(compute)), status)
    call settle(c_settle_stream, stream%pointer, [address(a), address(b), address(c)])
  end subroutine

  subroutine gemmt_z(stream, uplo, op_a, op_b, n, k, alpha, a, lda, b, ldb, beta, c, ldc, compute, status)
    complex(c_double_complex), dimension(..), target, intent(in) :: a, b
    complex(c_double_complex), dimension(..), target, intent(inout) :: c
    complex(c_double_complex), intent(in) :: alpha, beta
    integer(c_int32_t), intent(in) :: uplo, op_a, op_b
    integer(c_int32_t), intent(in), optional :: compute
    integer, intent(in) :: n, k, lda, ldb, ldc
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(a, 'devblas_gemmt: a', status)) return
    if (has_gaps(b, 'devblas_gemmt: b', status)) return
    if (has_gaps(c, 'devblas_gemmt: c', status)) return
    call check(c_gemmt(stream%pointer, uplo, op_a, op_b, int(n, c_int64_t), int(k, c_int64_t), scalar(cmplx(alpha, &
        kind=c_double)), address(a), DEVBLAS_C_64F, int(lda, c_int64_t), address(b), DEVBLAS_C_64F, int(ldb, &
        c_int64_t), scalar(cmplx(beta, kind=c_double)), address(c), DEVBLAS_C_64F, int(ldc, c_int64_t), &
        compute_or_default(compute)), status)
    call settle(c_settle_stream, stream%pointer, [address(a), address(b), address(c)])
  end subroutine

  subroutine gemm_mixed_raw(stream, op_a, op_b, m, n, k, alpha, a, a_type, lda, b, b_type, ldb, beta, c, c_type, ldc, &
      compute, status)
    integer(c_int32_t), intent(in) :: op_a, op_b, a_type, b_type, c_type, compute
    integer(c_int64_t), intent(in) :: m, n, k, lda, ldb, ldc
    type(c_ptr), intent(in) :: a, b, c
    type(devblas_scalar), intent(in) :: alpha, beta
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    call check(c_gemm_mixed(stream%pointer, op_a, op_b, m, n, k, alpha, a, a_type, lda, b, b_type, ldb, beta, c, &
        c_type, ldc, compute), status)
  end subroutine

  subroutine gemm_mixed_s(stream, op_a, op_b, m, n, k, alpha, a, lda, b, ldb, beta, c, ldc, compute, status)
    integer(c_int32_t), intent(in) :: op_a, op_b
    integer(c_int32_t), intent(in), optional :: compute
    integer, intent(in) :: m, n, k, lda, ldb, ldc
    real(c_float), dimension(..), target, intent(in) :: a, b
    real(c_float), dimension(..), target, intent(inout) :: c
    real(c_float), intent(in) :: alpha, beta
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(a, 'devblas_gemm_mixed: a', status)) return
    if (has_gaps(b, 'devblas_gemm_mixed: b', status)) return
    if (has_gaps(c, 'devblas_gemm_mixed: c', status)) return
    call check(c_gemm_mixed(stream%pointer, op_a, op_b, int(m, c_int64_t), int(n, c_int64_t), int(k, c_int64_t), &
        scalar(cmplx(alpha, kind=c_double)), address(a), DEVBLAS_R_32F, int(lda, c_int64_t), address(b), &
        DEVBLAS_R_32F, int(ldb, c_int64_t), scalar(cmplx(beta, kind=c_double)), address(c), DEVBLAS_R_32F, int(ldc, &
        c_int64_t), compute_or_default(compute)), status)
    call settle(c_settle_stream, stream%pointer, [address(a), address(b), address(c)])
  end subroutine

  subroutine gemm_mixed_d(stream, op_a, op_b, m, n, k, alpha, a, lda, b, ldb, beta, c, ldc, compute, status)
    integer(c_int32_t), intent(in) :: op_a, op_b
    integer(c_int32_t), intent(in), optional :: compute
    integer, intent(in) :: m, n, k, lda, ldb, ldc
    real(c_double), dimension(..), target, intent(in) :: a, b
    real(c_double), dimension(..), target, intent(inout) :: c
    real(c_double), intent(in) :: alpha, beta
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(a, 'devblas_gemm_mixed: a', status)) return
    if (has_gaps(b, 'devblas_gemm_mixed: b', status)) return
    if (has_gaps(c, 'devblas_gemm_mixed: c', status)) return
    call check(c_gemm_mixed(stream%pointer, op_a, op_b, int(m, c_int64_t), int(n, c_int64_t), int(k, c_int64_t), &
        scalar(cmplx(alpha, kind=c_double)), address(a), DEVBLAS_R_64F, int(lda, c_int64_t), address(b), &
        DEVBLAS_R_64F, int(ldb, c_int64_t), scalar(cmplx(beta, kind=c_double)), address(c), DEVBLAS_R_64F, int(ldc, &
        c_int64_t), compute_or_default(compute)), status)
    call settle(c_settle_stream, stream%pointer, [address(a), address(b), address(c)])
  end subroutine

  subroutine gemm_mixed_c(stream, op_a, op_b, m, n, k, alpha, a, lda, b, ldb, beta, c, ldc, compute, status)
    complex(c_float_complex), dimension(..), target, intent(in) :: a
    complex(c_float_complex), dimension(..), target, intent(inout) :: c
    complex(c_float_complex), intent(in) :: alpha, beta
    integer(c_int32_t), intent(in) :: op_a, op_b
    integer(c_int32_t), intent(in), optional :: compute
    integer, intent(in) :: m, n, k, lda, ldb, ldc
    real(c_float), dimension(..), target, intent(in) :: b
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(a, 'devblas_gemm_mixed: a', status)) return
    if (has_gaps(b, 'devblas_gemm_mixed: b', status)) return
    if (has_gaps(c, 'devblas_gemm_mixed: c', status)) return
    call check(c_gemm_mixed(stream%pointer, op_a, op_b, int(m, c_int64_t), int(n, c_int64_t), int(k, c_int64_t), &
        scalar(cmplx(alpha, kind=c_double)), address(a), DEVBLAS_C_32F, int(lda, c_int64_t), address(b), &
        DEVBLAS_R_32F, int(ldb, c_int64_t), scalar(cmplx(beta, kind=c_double)), address(c), DEVBLAS_C_32F, int(ldc, &
        c_int64_t), compute_or_default(compute)), status)
    call settle(c_settle_stream, stream%pointer, [address(a), address(b), address(c)])
  end subroutine

  subroutine gemm_mixed_z(stream, op_a, op_b, m, n, k, alpha, a, lda, b, ldb, beta, c, ldc, compute, status)
    complex(c_double_complex), dimension(..), target, intent(in) :: a
    complex(c_double_complex), dimension(..), target, intent(inout) :: c
    complex(c_double_complex), intent(in) :: alpha, beta
    integer(c_int32_t), intent(in) :: op_a, op_b
    integer(c_int32_t), intent(in), optional :: compute
    integer, intent(in) :: m, n, k, lda, ldb, ldc
    real(c_double), dimension(..), target, intent(in) :: b
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(a, 'devblas_gemm_mixed: a', status)) return
    if (has_gaps(b, 'devblas_gemm_mixed: b', status)) return
    if (has_gaps(c, 'devblas_gemm_mixed: c', status)) return
    call check(c_gemm_mixed(stream%pointer, op_a, op_b, int(m, c_int64_t), int(n, c_int64_t), int(k, c_int64_t), &
        scalar(cmplx(alpha, kind=c_double)), address(a), DEVBLAS_C_64F, int(lda, c_int64_t), address(b), &
        DEVBLAS_R_64F, int(ldb, c_int64_t), scalar(cmplx(beta, kind=c_double)), address(c), DEVBLAS_C_64F, int(ldc, &
        c_int64_t), compute_or_default(compute)), status)
    call settle(c_settle_stream, stream%pointer, [address(a), address(b), address(c)])
  end subroutine

  subroutine geam_raw(stream, op, m, n, alpha, a, a_type, lda, beta, c, ldc, status)
    integer(c_int32_t), intent(in) :: op, a_type
    integer(c_int64_t), intent(in) :: m, n, lda, ldc
    type(c_ptr), intent(in) :: a, c
    type(devblas_scalar), intent(in) :: alpha, beta
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    call check(c_geam(stream%pointer, op, m, n, alpha, a, a_type, lda, beta, c, ldc), status)
  end subroutine

  subroutine geam_s(stream, op, m, n, alpha, a, lda, beta, c, ldc, status)
    integer(c_int32_t), intent(in) :: op
    integer, intent(in) :: m, n, lda, ldc
    real(c_float), dimension(..), target, intent(in) :: a
    real(c_float), dimension(..), target, intent(inout) :: c
    real(c_float), intent(in) :: alpha, beta
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(a, 'devblas_geam: a', status)) return
    if (has_gaps(c, 'devblas_geam: c', status)) return
    call check(c_geam(stream%pointer, op, int(m, c_int64_t), int(n, c_int64_t), scalar(cmplx(alpha, kind=c_double)), &
        address(a), DEVBLAS_R_32F, int(lda, c_int64_t), scalar(cmplx(beta, kind=c_double)), address(c), int(ldc, &
        c_int64_t)), status)
    call settle(c_settle_stream, stream%pointer, [address(a), address(c)])
  end subroutine

  subroutine geam_d(stream, op, m, n, alpha, a, lda, beta, c, ldc, status)
    integer(c_int32_t), intent(in) :: op
    integer, intent(in) :: m, n, lda, ldc
    real(c_double), dimension(..), target, intent(in) :: a
    real(c_double), dimension(..), target, intent(inout) :: c
    real(c_double), intent(in) :: alpha, beta
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(a, 'devblas_geam: a', status)) return
    if (has_gaps(c, 'devblas_geam: c', status)) return
    call check(c_geam(stream%pointer, op, int(m, c_int64_t), int(n, c_int64_t), scalar(cmplx(alpha, kind=c_double)), &
        address(a), DEVBLAS_R_64F, int(lda, c_int64_t), scalar(cmplx(beta, kind=c_double)), address(c), int(ldc, &
        c_int64_t)), status)
    call settle(c_settle_stream, stream%pointer, [address(a), address(c)])
  end subroutine

  subroutine geam_c(stream, op, m, n, alpha, a, lda, beta, c, ldc, status)
    complex(c_float_complex), dimension(..), target, intent(in) :: a
    complex(c_float_complex), dimension(..), target, intent(inout) :: c
    complex(c_float_complex), intent(in) :: alpha, beta
    integer(c_int32_t), intent(in) :: op
    integer, intent(in) :: m, n, lda, ldc
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(a, 'devblas_geam: a', status)) return
    if (has_gaps(c, 'devblas_geam: c', status)) return
    call check(c_geam(stream%pointer, op, int(m, c_int64_t), int(n, c_int64_t), scalar(cmplx(alpha, kind=c_double)), &
        address(a), DEVBLAS_C_32F, int(lda, c_int64_t), scalar(cmplx(beta, kind=c_double)), address(c), int(ldc, &
        c_int64_t)), status)
    call settle(c_settle_stream, stream%pointer, [address(a), address(c)])
  end subroutine

  subroutine geam_z(stream, op, m, n, alpha, a, lda, beta, c, ldc, status)
    complex(c_double_complex), dimension(..), target, intent(in) :: a
    complex(c_double_complex), dimension(..), target, intent(inout) :: c
    complex(c_double_complex), intent(in) :: alpha, beta
    integer(c_int32_t), intent(in) :: op
    integer, intent(in) :: m, n, lda, ldc
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(a, 'devblas_geam: a', status)) return
    if (has_gaps(c, 'devblas_geam: c', status)) return
    call check(c_geam(stream%pointer, op, int(m, c_int64_t), int(n, c_int64_t), scalar(cmplx(alpha, kind=c_double)), &
        address(a), DEVBLAS_C_64F, int(lda, c_int64_t), scalar(cmplx(beta, kind=c_double)), address(c), int(ldc, &
        c_int64_t)), status)
    call settle(c_settle_stream, stream%pointer, [address(a), address(c)])
  end subroutine

  subroutine hemm_raw(stream, side, uplo, m, n, alpha, a, a_type, lda, b, ldb, beta, c, ldc, compute, status)
    integer(c_int32_t), intent(in) :: side, uplo, a_type, compute
    integer(c_int64_t), intent(in) :: m, n, lda, ldb, ldc
    type(c_ptr), intent(in) :: a, b, c
    type(devblas_scalar), intent(in) :: alpha, beta
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    call check(c_hemm(stream%pointer, side, uplo, m, n, alpha, a, a_type, lda, b, ldb, beta, c, ldc, compute), status)
  end subroutine

  subroutine hemm_s(stream, side, uplo, m, n, alpha, a, lda, b, ldb, beta, c, ldc, compute, status)
    integer(c_int32_t), intent(in) :: side, uplo
    integer(c_int32_t), intent(in), optional :: compute
    integer, intent(in) :: m, n, lda, ldb, ldc
    real(c_float), dimension(..), target, intent(in) :: a, b
    real(c_float), dimension(..), target, intent(inout) :: c
    real(c_float), intent(in) :: alpha, beta
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(a, 'devblas_hemm: a', status)) return
    if (has_gaps(b, 'devblas_hemm: b', status)) return
    if (has_gaps(c, 'devblas_hemm: c', status)) return
    call check(c_hemm(stream%pointer, side, uplo, int(m, c_int64_t), int(n, c_int64_t), scalar(cmplx(alpha, &
        kind=c_double)), address(a), DEVBLAS_R_32F, int(lda, c_int64_t), address(b), int(ldb, c_int64_t), &
        scalar(cmplx(beta, kind=c_double)), address(c), int(ldc, c_int64_t), compute_or_default(compute)), status)
    call settle(c_settle_stream, stream%pointer, [address(a), address(b), address(c)])
  end subroutine

  subroutine hemm_d(stream, side, uplo, m, n, alpha, a, lda, b, ldb, beta, c, ldc, compute, status)
    integer(c_int32_t), intent(in) :: side, uplo
    integer(c_int32_t), intent(in), optional :: compute
    integer, intent(in) :: m, n, lda, ldb, ldc
    real(c_double), dimension(..), target, intent(in) :: a, b
    real(c_double), dimension(..), target, intent(inout) :: c
    real(c_double), intent(in) :: alpha, beta
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(a, 'devblas_hemm: a', status)) return
    if (has_gaps(b, 'devblas_hemm: b', status)) return
    if (has_gaps(c, 'devblas_hemm: c', status)) return
    call check(c_hemm(stream%pointer, side, uplo, int(m, c_int64_t), int(n, c_int64_t), scalar(cmplx(alpha, &
        kind=c_double)), address(a), DEVBLAS_R_64F, int(lda, c_int64_t), address(b), int(ldb, c_int64_t), &
        scalar(cmplx(beta, kind=c_double)), address(c), int(ldc, c_int64_t), compute_or_default(compute)), status)
    call settle(c_settle_stream, stream%pointer, [address(a), address(b), address(c)])
  end subroutine

  subroutine hemm_c(stream, side, uplo, m, n, alpha, a, lda, b, ldb, beta, c, ldc, compute, status)
    complex(c_float_complex), dimension(..), target, intent(in) :: a, b
    complex(c_float_complex), dimension(..), target, intent(inout) :: c
    complex(c_float_complex), intent(in) :: alpha, beta
    integer(c_int32_t), intent(in) :: side, uplo
    integer(c_int32_t), intent(in), optional :: compute
    integer, intent(in) :: m, n, lda, ldb, ldc
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(a, 'devblas_hemm: a', status)) return
    if (has_gaps(b, 'devblas_hemm: b', status)) return
    if (has_gaps(c, 'devblas_hemm: c', status)) return
    call check(c_hemm(stream%pointer, side, uplo, int(m, c_int64_t), int(n, c_int64_t), scalar(cmplx(alpha, &
        kind=c_double)), address(a), DEVBLAS_C_32F, int(lda, c_int64_t), address(b), int(ldb, c_int64_t), &
        scalar(cmplx(beta, kind=c_double)), address(c), int(ldc, c_int64_t), compute_or_default(compute)), status)
    call settle(c_settle_stream, stream%pointer, [address(a), address(b), address(c)])
  end subroutine

  subroutine hemm_z(stream, side, uplo, m, n, alpha, a, lda, b, ldb, beta, c, ldc, compute, status)
    complex(c_double_complex), dimension(..), target, intent(in) :: a, b
    complex(c_double_complex), dimension(..), target, intent(inout) :: c
    complex(c_double_complex), intent(in) :: alpha, beta
    integer(c_int32_t), intent(in) :: side, uplo
    integer(c_int32_t), intent(in), optional :: compute
    integer, intent(in) :: m, n, lda, ldb, ldc
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(a, 'devblas_hemm: a', status)) return
    if (has_gaps(b, 'devblas_hemm: b', status)) return
    if (has_gaps(c, 'devblas_hemm: c', status)) return
    call check(c_hemm(stream%pointer, side, uplo, int(m, c_int64_t), int(n, c_int64_t), scalar(cmplx(alpha, &
        kind=c_double)), address(a), DEVBLAS_C_64F, int(lda, c_int64_t), address(b), int(ldb, c_int64_t), &
        scalar(cmplx(beta, kind=c_double)), address(c), int(ldc, c_int64_t), compute_or_default(compute)), status)
    call settle(c_settle_stream, stream%pointer, [address(a), address(b), address(c)])
  end subroutine

  subroutine symm_raw(stream, side, uplo, m, n, alpha, a, a_type, lda, b, ldb, beta, c, ldc, compute, status)
    integer(c_int32_t), intent(in) :: side, uplo, a_type, compute
    integer(c_int64_t), intent(in) :: m, n, lda, ldb, ldc
    type(c_ptr), intent(in) :: a, b, c
    type(devblas_scalar), intent(in) :: alpha, beta
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    call check(c_symm(stream%pointer, side, uplo, m, n, alpha, a, a_type, lda, b, ldb, beta, c, ldc, compute), status)
  end subroutine

  subroutine symm_s(stream, side, uplo, m, n, alpha, a, lda, b, ldb, beta, c, ldc, compute, status)
    integer(c_int32_t), intent(in) :: side, uplo
    integer(c_int32_t), intent(in), optional :: compute
    integer, intent(in) :: m, n, lda, ldb, ldc
    real(c_float), dimension(..), target, intent(in) :: a, b
    real(c_float), dimension(..), target, intent(inout) :: c
    real(c_float), intent(in) :: alpha, beta
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(a, 'devblas_symm: a', status)) return
    if (has_gaps(b, 'devblas_symm: b', status)) return
    if (has_gaps(c, 'devblas_symm: c', status)) return
    call check(c_symm(stream%pointer, side, uplo, int(m, c_int64_t), int(n, c_int64_t), scalar(cmplx(alpha, &
        kind=c_double)), address(a), DEVBLAS_R_32F, int(lda, c_int64_t), address(b), int(ldb, c_int64_t), &
        scalar(cmplx(beta, kind=c_double)), address(c), int(ldc, c_int64_t), compute_or_default(compute)), status)
    call settle(c_settle_stream, stream%pointer, [address(a), address(b), address(c)])
  end subroutine

  subroutine symm_d(stream, side, uplo, m, n, alpha, a, lda, b, ldb, beta, c, ldc, compute, status)
    integer(c_int32_t), intent(in) :: side, uplo
    integer(c_int32_t), intent(in), optional :: compute
    integer, intent(in) :: m, n, lda, ldb, ldc
    real(c_double), dimension(..), target, intent(in) :: a, b
    real(c_double), dimension(..), target, intent(inout) :: c
    real(c_double), intent(in) :: alpha, beta
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(a, 'devblas_symm: a', status)) return
    if (has_gaps(b, 'devblas_symm: b', status)) return
    if (has_gaps(c, 'devblas_symm: c', status)) return
    call check(c_symm(stream%pointer, side, uplo, int(m, c_int64_t), int(n, c_int64_t), scalar(cmplx(alpha, &
        kind=c_double)), address(a), DEVBLAS_R_64F, int(lda, c_int64_t), address(b), int(ldb, c_int64_t), &
        scalar(cmplx(beta, kind=c_double)), address(c), int(ldc, c_int64_t), compute_or_default(compute)), status)
    call settle(c_settle_stream, stream%pointer, [address(a), address(b), address(c)])
  end subroutine

  subroutine symm_c(stream, side, uplo, m, n, alpha, a, lda, b, ldb, beta, c, ldc, compute, status)
    complex(c_float_complex), dimension(..), target, intent(in) :: a, b
    complex(c_float_complex), dimension(..), target, intent(inout) :: c
    complex(c_float_complex), intent(in) :: alpha, beta
    integer(c_int32_t), intent(in) :: side, uplo
    integer(c_int32_t), intent(in), optional :: compute
    integer, intent(in) :: m, n, lda, ldb, ldc
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(a, 'devblas_symm: a', status)) return
    if (has_gaps(b, 'devblas_symm: b', status)) return
    if (has_gaps(c, 'devblas_symm: c', status)) return
    call check(c_symm(stream%pointer, side, uplo, int(m, c_int64_t), int(n, c_int64_t), scalar(cmplx(alpha, &
        kind=c_double)), address(a), DEVBLAS_C_32F, int(lda, c_int64_t), address(b), int(ldb, c_int64_t), &
        scalar(cmplx(beta, kind=c_double)), address(c), int(ldc, c_int64_t), compute_or_default(compute)), status)
    call settle(c_settle_stream, stream%pointer, [address(a), address(b), address(c)])
  end subroutine

  subroutine symm_z(stream, side, uplo, m, n, alpha, a, lda, b, ldb, beta, c, ldc, compute, status)
    complex(c_double_complex), dimension(..), target, intent(in) :: a, b
    complex(c_double_complex), dimension(..), target, intent(inout) :: c
    complex(c_double_complex), intent(in) :: alpha, beta
    integer(c_int32_t), intent(in) :: side, uplo
    integer(c_int32_t), intent(in), optional :: compute
    integer, intent(in) :: m, n, lda, ldb, ldc
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(a, 'devblas_symm: a', status)) return
    if (has_gaps(b, 'devblas_symm: b', status)) return
    if (has_gaps(c, 'devblas_symm: c', status)) return
    call check(c_symm(stream%pointer, side, uplo, int(m, c_int64_t), int(n, c_int64_t), scalar(cmplx(alpha, &
        kind=c_double)), address(a), DEVBLAS_C_64F, int(lda, c_int64_t), address(b), int(ldb, c_int64_t), &
        scalar(cmplx(beta, kind=c_double)), address(c), int(ldc, c_int64_t), compute_or_default(compute)), status)
    call settle(c_settle_stream, stream%pointer, [address(a), address(b), address(c)])
  end subroutine

  subroutine herk_raw(stream, uplo, op, n, k, alpha, a, a_type, lda, beta, c, ldc, compute, status)
    integer(c_int32_t), intent(in) :: uplo, op, a_type, compute
    integer(c_int64_t), intent(in) :: n, k, lda, ldc
    type(c_ptr), intent(in) :: a, c
    type(devblas_scalar), intent(in) :: alpha, beta
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    call check(c_herk(stream%pointer, uplo, op, n, k, alpha, a, a_type, lda, beta, c, ldc, compute), status)
  end subroutine

  subroutine herk_s(stream, uplo, op, n, k, alpha, a, lda, beta, c, ldc, compute, status)
    integer(c_int32_t), intent(in) :: uplo, op
    integer(c_int32_t), intent(in), optional :: compute
    integer, intent(in) :: n, k, lda, ldc
    real(c_float), dimension(..), target, intent(in) :: a
    real(c_float), dimension(..), target, intent(inout) :: c
    real(c_float), intent(in) :: alpha, beta
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(a, 'devblas_herk: a', status)) return
    if (has_gaps(c, 'devblas_herk: c', status)) return
    call check(c_herk(stream%pointer, uplo, op, int(n, c_int64_t), int(k, c_int64_t), scalar(cmplx(alpha, &
        kind=c_double)), address(a), DEVBLAS_R_32F, int(lda, c_int64_t), scalar(cmplx(beta, kind=c_double)), &
        address(c), int(ldc, c_int64_t), compute_or_default(compute)), status)
    call settle(c_settle_stream, stream%pointer, [address(a), address(c)])
  end subroutine

  subroutine herk_d(stream, uplo, op, n, k, alpha, a, lda, beta, c, ldc, compute, status)
    integer(c_int32_t), intent(in) :: uplo, op
    integer(c_int32_t), intent(in), optional :: compute
    integer, intent(in) :: n, k, lda, ldc
    real(c_double), dimension(..), target, intent(in) :: a
    real(c_double), dimension(..), target, intent(inout) :: c
    real(c_double), intent(in) :: alpha, beta
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(a, 'devblas_herk: a', status)) return
    if (has_gaps(c, 'devblas_herk: c', status)) return
    call check(c_herk(stream%pointer, uplo, op, int(n, c_int64_t), int(k, c_int64_t), scalar(cmplx(alpha, &
        kind=c_double)), address(a), DEVBLAS_R_64F, int(lda, c_int64_t), scalar(cmplx(beta, kind=c_double)), &
        address(c), int(ldc, c_int64_t), compute_or_default(compute)), status)
    call settle(c_settle_stream, stream%pointer, [address(a), address(c)])
  end subroutine

  subroutine herk_c(stream, uplo, op, n, k, alpha, a, lda, beta, c, ldc, compute, status)
    complex(c_float_complex), dimension(..), target, intent(in) :: a
    complex(c_float_complex), dimension(..), target, intent(inout) :: c
    integer(c_int32_t), intent(in) :: uplo, op
    integer(c_int32_t), intent(in), optional :: compute
    integer, intent(in) :: n, k, lda, ldc
    real(c_float), intent(in) :: alpha, beta
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(a, 'devblas_herk: a', status)) return
    if (has_gaps(c, 'devblas_herk: c', status)) return
    call check(c_herk(stream%pointer, uplo, op, int(n, c_int64_t), int(k, c_int64_t), scalar(cmplx(alpha, &
        kind=c_double)), address(a), DEVBLAS_C_32F, int(lda, c_int64_t), scalar(cmplx(beta, kind=c_double)), &
        address(c), int(ldc, c_int64_t), compute_or_default(compute)), status)
    call settle(c_settle_stream, stream%pointer, [address(a), address(c)])
  end subroutine

  subroutine herk_z(stream, uplo, op, n, k, alpha, a, lda, beta, c, ldc, compute, status)
    complex(c_double_complex), dimension(..), target, intent(in) :: a
    complex(c_double_complex), dimension(..), target, intent(inout) :: c
    integer(c_int32_t), intent(in) :: uplo, op
    integer(c_int32_t), intent(in), optional :: compute
    integer, intent(in) :: n, k, lda, ldc
    real(c_double), intent(in) :: alpha, beta
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(a, 'devblas_herk: a', status)) return
    if (has_gaps(c, 'devblas_herk: c', status)) return
    call check(c_herk(stream%pointer, uplo, op, int(n, c_int64_t), int(k, c_int64_t), scalar(cmplx(alpha, &
        kind=c_double)), address(a), DEVBLAS_C_64F, int(lda, c_int64_t), scalar(cmplx(beta, kind=c_double)), &
        address(c), int(ldc, c_int64_t), compute_or_default(compute)), status)
    call settle(c_settle_stream, stream%pointer, [address(a), address(c)])
  end subroutine

  subroutine syrk_raw(stream, uplo, op, n, k, alpha, a, a_type, lda, beta, c, ldc, compute, status)
    integer(c_int32_t), intent(in) :: uplo, op, a_type, compute
    integer(c_int64_t), intent(in) :: n, k, lda, ldc
    type(c_ptr), intent(in) :: a, c
    type(devblas_scalar), intent(in) :: alpha, beta
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    call check(c_syrk(stream%pointer, uplo, op, n, k, alpha, a, a_type, lda, beta, c, ldc, compute), status)
  end subroutine

  subroutine syrk_s(stream, uplo, op, n, k, alpha, a, lda, beta, c, ldc, compute, status)
    integer(c_int32_t), intent(in) :: uplo, op
    integer(c_int32_t), intent(in), optional :: compute
    integer, intent(in) :: n, k, lda, ldc
    real(c_float), dimension(..), target, intent(in) :: a
    real(c_float), dimension(..), target, intent(inout) :: c
    real(c_float), intent(in) :: alpha, beta
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(a, 'devblas_syrk: a', status)) return
    if (has_gaps(c, 'devblas_syrk: c', status)) return
    call check(c_syrk(stream%pointer, uplo, op, int(n, c_int64_t), int(k, c_int64_t), scalar(cmplx(alpha, &
        kind=c_double)), address(a), DEVBLAS_R_32F, int(lda, c_int64_t), scalar(cmplx(beta, kind=c_double)), &
        address(c), int(ldc, c_int64_t), compute_or_default(compute)), status)
    call settle(c_settle_stream, stream%pointer, [address(a), address(c)])
  end subroutine

  subroutine syrk_d(stream, uplo, op, n, k, alpha, a, lda, beta, c, ldc, compute, status)
    integer(c_int32_t), intent(in) :: uplo, op
    integer(c_int32_t), intent(in), optional :: compute
    integer, intent(in) :: n, k, lda, ldc
    real(c_double), dimension(..), target, intent(in) :: a
    real(c_double), dimension(..), target, intent(inout) :: c
    real(c_double), intent(in) :: alpha, beta
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(a, 'devblas_syrk: a', status)) return
    if (has_gaps(c, 'devblas_syrk: c', status)) return
    call check(c_syrk(stream%pointer, uplo, op, int(n, c_int64_t), int(k, c_int64_t), scalar(cmplx(alpha, &
        kind=c_double)), address(a), DEVBLAS_R_64F, int(lda, c_int64_t), scalar(cmplx(beta, kind=c_double)), &
        address(c), int(ldc, c_int64_t), compute_or_default(compute)), status)
    call settle(c_settle_stream, stream%pointer, [address(a), address(c)])
  end subroutine

  subroutine syrk_c(stream, uplo, op, n, k, alpha, a, lda, beta, c, ldc, compute, status)
    complex(c_float_complex), dimension(..), target, intent(in) :: a
    complex(c_float_complex), dimension(..), target, intent(inout) :: c
    complex(c_float_complex), intent(in) :: alpha, beta
    integer(c_int32_t), intent(in) :: uplo, op
    integer(c_int32_t), intent(in), optional :: compute
    integer, intent(in) :: n, k, lda, ldc
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(a, 'devblas_syrk: a', status)) return
    if (has_gaps(c, 'devblas_syrk: c', status)) return
    call check(c_syrk(stream%pointer, uplo, op, int(n, c_int64_t), int(k, c_int64_t), scalar(cmplx(alpha, &
        kind=c_double)), address(a), DEVBLAS_C_32F, int(lda, c_int64_t), scalar(cmplx(beta, kind=c_double)), &
        address(c), int(ldc, c_int64_t), compute_or_default(compute)), status)
    call settle(c_settle_stream, stream%pointer, [address(a), address(c)])
  end subroutine

  subroutine syrk_z(stream, uplo, op, n, k, alpha, a, lda, beta, c, ldc, compute, status)
    complex(c_double_complex), dimension(..), target, intent(in) :: a
    complex(c_double_complex), dimension(..), target, intent(inout) :: c
    complex(c_double_complex), intent(in) :: alpha, beta
    integer(c_int32_t), intent(in) :: uplo, op
    integer(c_int32_t), intent(in), optional :: compute
    integer, intent(in) :: n, k, lda, ldc
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(a, 'devblas_syrk: a', status)) return
    if (has_gaps(c, 'devblas_syrk: c', status)) return
    call check(c_syrk(stream%pointer, uplo, op, int(n, c_int64_t), int(k, c_int64_t), scalar(cmplx(alpha, &
        kind=c_double)), address(a), DEVBLAS_C_64F, int(lda, c_int64_t), scalar(cmplx(beta, kind=c_double)), &
        address(c), int(ldc, c_int64_t), compute_or_default(compute)), status)
    call settle(c_settle_stream, stream%pointer, [address(a), address(c)])
  end subroutine

  subroutine her2k_raw(stream, uplo, op, n, k, alpha, a, a_type, lda, b, ldb, beta, c, ldc, compute, status)
    integer(c_int32_t), intent(in) :: uplo, op, a_type, compute
    integer(c_int64_t), intent(in) :: n, k, lda, ldb, ldc
    type(c_ptr), intent(in) :: a, b, c
    type(devblas_scalar), intent(in) :: alpha, beta
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    call check(c_her2k(stream%pointer, uplo, op, n, k, alpha, a, a_type, lda, b, ldb, beta, c, ldc, compute), status)
  end subroutine

  subroutine her2k_s(stream, uplo, op, n, k, alpha, a, lda, b, ldb, beta, c, ldc, compute, status)
    integer(c_int32_t), intent(in) :: uplo, op
    integer(c_int32_t), intent(in), optional :: compute
    integer, intent(in) :: n, k, lda, ldb, ldc
    real(c_float), dimension(..), target, intent(in) :: a, b
    real(c_float), dimension(..), target, intent(inout) :: c
    real(c_float), intent(in) :: alpha, beta
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(a, 'devblas_her2k: a', status)) return
    if (has_gaps(b, 'devblas_her2k: b', status)) return
    if (has_gaps(c, 'devblas_her2k: c', status)) return
    call check(c_her2k(stream%pointer, uplo, op, int(n, c_int64_t), int(k, c_int64_t), scalar(cmplx(alpha, &
        kind=c_double)), address(a), DEVBLAS_R_32F, int(lda, c_int64_t), address(b), int(ldb, c_int64_t), &
        scalar(cmplx(beta, kind=c_double)), address(c), int(ldc, c_int64_t), compute_or_default(compute)), status)
    call settle(c_settle_stream, stream%pointer, [address(a), address(b), address(c)])
  end subroutine

  subroutine her2k_d(stream, uplo, op, n, k, alpha, a, lda, b, ldb, beta, c, ldc, compute, status)
    integer(c_int32_t), intent(in) :: uplo, op
    integer(c_int32_t), intent(in), optional :: compute
    integer, intent(in) :: n, k, lda, ldb, ldc
    real(c_double), dimension(..), target, intent(in) :: a, b
    real(c_double), dimension(..), target, intent(inout) :: c
    real(c_double), intent(in) :: alpha, beta
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(a, 'devblas_her2k: a', status)) return
    if (has_gaps(b, 'devblas_her2k: b', status)) return
    if (has_gaps(c, 'devblas_her2k: c', status)) return
    call check(c_her2k(stream%pointer, uplo, op, int(n, c_int64_t), int(k, c_int64_t), scalar(cmplx(alpha, &
        kind=c_double)), address(a), DEVBLAS_R_64F, int(lda, c_int64_t), address(b), int(ldb, c_int64_t), &
        scalar(cmplx(beta, kind=c_double)), address(c), int(ldc, c_int64_t), compute_or_default(compute)), status)
    call settle(c_settle_stream, stream%pointer, [address(a), address(b), address(c)])
  end subroutine

  subroutine her2k_c(stream, uplo, op, n, k, alpha, a, lda, b, ldb, beta, c, ldc, compute, status)
    complex(c_float_complex), dimension(..), target, intent(in) :: a, b
    complex(c_float_complex), dimension(..), target, intent(inout) :: c
    complex(c_float_complex), intent(in) :: alpha
    integer(c_int32_t), intent(in) :: uplo, op
    integer(c_int32_t), intent(in), optional :: compute
    integer, intent(in) :: n, k, lda, ldb, ldc
    real(c_float), intent(in) :: beta
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(a, 'devblas_her2k: a', status)) return
    if (has_gaps(b, 'devblas_her2k: b', status)) return
    if (has_gaps(c, 'devblas_her2k: c', status)) return
    call check(c_her2k(stream%pointer, uplo, op, int(n, c_int64_t), int(k, c_int64_t), scalar(cmplx(alpha, &
        kind=c_double)), address(a), DEVBLAS_C_32F, int(lda, c_int64_t), address(b), int(ldb, c_int64_t), &
        scalar(cmplx(beta, kind=c_double)), address(c), int(ldc, c_int64_t), compute_or_default(compute)), status)
    call settle(c_settle_stream, stream%pointer, [address(a), address(b), address(c)])
  end subroutine

  subroutine her2k_z(stream, uplo, op, n, k, alpha, a, lda, b, ldb, beta, c, ldc, compute, status)
    complex(c_double_complex), dimension(..), target, intent(in) :: a, b
    complex(c_double_complex), dimension(..), target, intent(inout) :: c
    complex(c_double_complex), intent(in) :: alpha
    integer(c_int32_t), intent(in) :: uplo, op
    integer(c_int32_t), intent(in), optional :: compute
    integer, intent(in) :: n, k, lda, ldb, ldc
    real(c_double), intent(in) :: beta
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(a, 'devblas_her2k: a', status)) return
    if (has_gaps(b, 'devblas_her2k: b', status)) return
    if (has_gaps(c, 'devblas_her2k: c', status)) return
    call check(c_her2k(stream%pointer, uplo, op, int(n, c_int64_t), int(k, c_int64_t), scalar(cmplx(alpha, &
        kind=c_double)), address(a), DEVBLAS_C_64F, int(lda, c_int64_t), address(b), int(ldb, c_int64_t), &
        scalar(cmplx(beta, kind=c_double)), address(c), int(ldc, c_int64_t), compute_or_default(compute)), status)
    call settle(c_settle_stream, stream%pointer, [address(a), address(b), address(c)])
  end subroutine

  subroutine syr2k_raw(stream, uplo, op, n, k, alpha, a, a_type, lda, b, ldb, beta, c, ldc, compute, status)
    integer(c_int32_t), intent(in) :: uplo, op, a_type, compute
    integer(c_int64_t), intent(in) :: n, k, lda, ldb, ldc
    type(c_ptr), intent(in) :: a, b, c
    type(devblas_scalar), intent(in) :: alpha, beta
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    call check(c_syr2k(stream%pointer, uplo, op, n, k, alpha, a, a_type, lda, b, ldb, beta, c, ldc, compute), status)
  end subroutine

  subroutine syr2k_s(stream, uplo, op, n, k, alpha, a, lda, b, ldb, beta, c, ldc, compute, status)
    integer(c_int32_t), intent(in) :: uplo, op
    integer(c_int32_t), intent(in), optional :: compute
    integer, intent(in) :: n, k, lda, ldb, ldc
    real(c_float), dimension(..), target, intent(in) :: a, b
    real(c_float), dimension(..), target, intent(inout) :: c
    real(c_float), intent(in) :: alpha, beta
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(a, 'devblas_syr2k: a', status)) return
    if (has_gaps(b, 'devblas_syr2k: b', status)) return
    if (has_gaps(c, 'devblas_syr2k: c', status)) return
    call check(c_syr2k(stream%pointer, uplo, op, int(n, c_int64_t), int(k, c_int64_t), scalar(cmplx(alpha, &
        kind=c_double)), address(a), DEVBLAS_R_32F, int(lda, c_int64_t), address(b), int(ldb, c_int64_t), &
        scalar(cmplx(beta, kind=c_double)), address(c), int(ldc, c_int64_t), compute_or_default(compute)), status)
    call settle(c_settle_stream, stream%pointer, [address(a), address(b), address(c)])
  end subroutine

  subroutine syr2k_d(stream, uplo, op, n, k, alpha, a, lda, b, ldb, beta, c, ldc, compute, status)
    integer(c_int32_t), intent(in) :: uplo, op
    integer(c_int32_t), intent(in), optional :: compute
    integer, intent(in) :: n, k, lda, ldb, ldc
    real(c_double), dimension(..), target, intent(in) :: a, b
    real(c_double), dimension(..), target, intent(inout) :: c
    real(c_double), intent(in) :: alpha, beta
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(a, 'devblas_syr2k: a', status)) return
    if (has_gaps(b, 'devblas_syr2k: b', status)) return
    if (has_gaps(c, 'devblas_syr2k: c', status)) return
    call check(c_syr2k(stream%pointer, uplo, op, int(n, c_int64_t), int(k, c_int64_t), scalar(cmplx(alpha, &
        kind=c_double)), address(a), DEVBLAS_R_64F, int(lda, c_int64_t), address(b), int(ldb, c_int64_t), &
        scalar(cmplx(beta, kind=c_double)), address(c), int(ldc, c_int64_t), compute_or_default(compute)), status)
    call settle(c_settle_stream, stream%pointer, [address(a), address(b), address(c)])
  end subroutine

  subroutine syr2k_c(stream, uplo, op, n, k, alpha, a, lda, b, ldb, beta, c, ldc, compute, status)
    complex(c_float_complex), dimension(..), target, intent(in) :: a, b
    complex(c_float_complex), dimension(..), target, intent(inout) :: c
    complex(c_float_complex), intent(in) :: alpha, beta
    integer(c_int32_t), intent(in) :: uplo, op
    integer(c_int32_t), intent(in), optional :: compute
    integer, intent(in) :: n, k, lda, ldb, ldc
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(a, 'devblas_syr2k: a', status)) return
    if (has_gaps(b, 'devblas_syr2k: b', status)) return
    if (has_gaps(c, 'devblas_syr2k: c', status)) return
    call check(c_syr2k(stream%pointer, uplo, op, int(n, c_int64_t), int(k, c_int64_t), scalar(cmplx(alpha, &
        kind=c_double)), address(a), DEVBLAS_C_32F, int(lda, c_int64_t), address(b), int(ldb, c_int64_t), &
        scalar(cmplx(beta, kind=c_double)), address(c), int(ldc, c_int64_t), compute_or_default(compute)), status)
    call settle(c_settle_stream, stream%pointer, [address(a), address(b), address(c)])
  end subroutine

  subroutine syr2k_z(stream, uplo, op, n, k, alpha, a, lda, b, ldb, beta, c, ldc, compute, status)
    complex(c_double_complex), dimension(..), target, intent(in) :: a, b
    complex(c_double_complex), dimension(..), target, intent(inout) :: c
    complex(c_double_complex), intent(in) :: alpha, beta
    integer(c_int32_t), intent(in) :: uplo, op
    integer(c_int32_t), intent(in), optional :: compute
    integer, intent(in) :: n, k, lda, ldb, ldc
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(a, 'devblas_syr2k: a', status)) return
    if (has_gaps(b, 'devblas_syr2k: b', status)) return
    if (has_gaps(c, 'devblas_syr2k: c', status)) return
    call check(c_syr2k(stream%pointer, uplo, op, int(n, c_int64_t), int(k, c_int64_t), scalar(cmplx(alpha, &
        kind=c_double)), address(a), DEVBLAS_C_64F, int(lda, c_int64_t), address(b), int(ldb, c_int64_t), &
        scalar(cmplx(beta, kind=c_double)), address(c), int(ldc, c_int64_t), compute_or_default(compute)), status)
    call settle(c_settle_stream, stream%pointer, [address(a), address(b), address(c)])
  end subroutine

  subroutine trsm_raw(stream, side, uplo, op, diag, m, n, alpha, a, a_type, lda, b, ldb, status)
    integer(c_int32_t), intent(in) :: side, uplo, op, diag, a_type
    integer(c_int64_t), intent(in) :: m, n, lda, ldb
    type(c_ptr), intent(in) :: a, b
    type(devblas_scalar), intent(in) :: alpha
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    call check(c_trsm(stream%pointer, side, uplo, op, diag, m, n, alpha, a, a_type, lda, b, ldb), status)
  end subroutine

  subroutine trsm_s(stream, side, uplo, op, diag, m, n, alpha, a, lda, b, ldb, status)
    integer(c_int32_t), intent(in) :: side, uplo, op, diag
    integer, intent(in) :: m, n, lda, ldb
    real(c_float), dimension(..), target, intent(in) :: a
    real(c_float), dimension(..), target, intent(inout) :: b
    real(c_float), intent(in) :: alpha
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(a, 'devblas_trsm: a', status)) return
    if (has_gaps(b, 'devblas_trsm: b', status)) return
    call check(c_trsm(stream%pointer, side, uplo, op, diag, int(m, c_int64_t), int(n, c_int64_t), scalar(cmplx(alpha, &
        kind=c_double)), address(a), DEVBLAS_R_32F, int(lda, c_int64_t), address(b), int(ldb, c_int64_t)), status)
    call settle(c_settle_stream, stream%pointer, [address(a), address(b)])
  end subroutine

  subroutine trsm_d(stream, side, uplo, op, diag, m, n, alpha, a, lda, b, ldb, status)
    integer(c_int32_t), intent(in) :: side, uplo, op, diag
    integer, intent(in) :: m, n, lda, ldb
    real(c_double), dimension(..), target, intent(in) :: a
    real(c_double), dimension(..), target, intent(inout) :: b
    real(c_double), intent(in) :: alpha
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(a, 'devblas_trsm: a', status)) return
    if (has_gaps(b, 'devblas_trsm: b', status)) return
    call check(c_trsm(stream%pointer, side, uplo, op, diag, int(m, c_int64_t), int(n, c_int64_t), scalar(cmplx(alpha, &
        kind=c_double)), address(a), DEVBLAS_R_64F, int(lda, c_int64_t), address(b), int(ldb, c_int64_t)), status)
    call settle(c_settle_stream, stream%pointer, [address(a), address(b)])
  end subroutine

  subroutine trsm_c(stream, side, uplo, op, diag, m, n, alpha, a, lda, b, ldb, status)
    complex(c_float_complex), dimension(..), target, intent(in) :: a
    complex(c_float_complex), dimension(..), target, intent(inout) :: b
    complex(c_float_complex), intent(in) :: alpha
    integer(c_int32_t), intent(in) :: side, uplo, op, diag
    integer, intent(in) :: m, n, lda, ldb
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(a, 'devblas_trsm: a', status)) return
    if (has_gaps(b, 'devblas_trsm: b', status)) return
    call check(c_trsm(stream%pointer, side, uplo, op, diag, int(m, c_int64_t), int(n, c_int64_t), scalar(cmplx(alpha, &
        kind=c_double)), address(a), DEVBLAS_C_32F, int(lda, c_int64_t), address(b), int(ldb, c_int64_t)), status)
    call settle(c_settle_stream, stream%pointer, [address(a), address(b)])
  end subroutine

  subroutine trsm_z(stream, side, uplo, op, diag, m, n, alpha, a, lda, b, ldb, status)
    complex(c_double_complex), dimension(..), target, intent(in) :: a
    complex(c_double_complex), dimension(..), target, intent(inout) :: b
    complex(c_double_complex), intent(in) :: alpha
    integer(c_int32_t), intent(in) :: side, uplo, op, diag
    integer, intent(in) :: m, n, lda, ldb
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(a, 'devblas_trsm: a', status)) return
    if (has_gaps(b, 'devblas_trsm: b', status)) return
    call check(c_trsm(stream%pointer, side, uplo, op, diag, int(m, c_int64_t), int(n, c_int64_t), scalar(cmplx(alpha, &
        kind=c_double)), address(a), DEVBLAS_C_64F, int(lda, c_int64_t), address(b), int(ldb, c_int64_t)), status)
    call settle(c_settle_stream, stream%pointer, [address(a), address(b)])
  end subroutine

  subroutine trmm_raw(stream, side, uplo, op, diag, m, n, alpha, a, a_type, lda, b, ldb, status)
    integer(c_int32_t), intent(in) :: side, uplo, op, diag, a_type
    integer(c_int64_t), intent(in) :: m, n, lda, ldb
    type(c_ptr), intent(in) :: a, b
    type(devblas_scalar), intent(in) :: alpha
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    call check(c_trmm(stream%pointer, side, uplo, op, diag, m, n, alpha, a, a_type, lda, b, ldb), status)
  end subroutine

  subroutine trmm_s(stream, side, uplo, op, diag, m, n, alpha, a, lda, b, ldb, status)
    integer(c_int32_t), intent(in) :: side, uplo, op, diag
    integer, intent(in) :: m, n, lda, ldb
    real(c_float), dimension(..), target, intent(in) :: a
    real(c_float), dimension(..), target, intent(inout) :: b
    real(c_float), intent(in) :: alpha
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(a, 'devblas_trmm: a', status)) return
    if (has_gaps(b, 'devblas_trmm: b', status)) return
    call check(c_trmm(stream%pointer, side, uplo, op, diag, int(m, c_int64_t), int(n, c_int64_t), scalar(cmplx(alpha, &
        kind=c_double)), address(a), DEVBLAS_R_32F, int(lda, c_int64_t), address(b), int(ldb, c_int64_t)), status)
    call settle(c_settle_stream, stream%pointer, [address(a), address(b)])
  end subroutine

  subroutine trmm_d(stream, side, uplo, op, diag, m, n, alpha, a, lda, b, ldb, status)
    integer(c_int32_t), intent(in) :: side, uplo, op, diag
    integer, intent(in) :: m, n, lda, ldb
    real(c_double), dimension(..), target, intent(in) :: a
    real(c_double), dimension(..), target, intent(inout) :: b
    real(c_double), intent(in) :: alpha
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(a, 'devblas_trmm: a', status)) return
    if (has_gaps(b, 'devblas_trmm: b', status)) return
    call check(c_trmm(stream%pointer, side, uplo, op, diag, int(m, c_int64_t), int(n, c_int64_t), scalar(cmplx(alpha, &
        kind=c_double)), address(a), DEVBLAS_R_64F, int(lda, c_int64_t), address(b), int(ldb, c_int64_t)), status)
    call settle(c_settle_stream, stream%pointer, [address(a), address(b)])
  end subroutine

  subroutine trmm_c(stream, side, uplo, op, diag, m, n, alpha, a, lda, b, ldb, status)
    complex(c_float_complex), dimension(..), target, intent(in) :: a
    complex(c_float_complex), dimension(..), target, intent(inout) :: b
    complex(c_float_complex), intent(in) :: alpha
    integer(c_int32_t), intent(in) :: side, uplo, op, diag
    integer, intent(in) :: m, n, lda, ldb
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(a, 'devblas_trmm: a', status)) return
    if (has_gaps(b, 'devblas_trmm: b', status)) return
    call check(c_trmm(stream%pointer, side, uplo, op, diag, int(m, c_int64_t), int(n, c_int64_t), scalar(cmplx(alpha, &
        kind=c_double)), address(a), DEVBLAS_C_32F, int(lda, c_int64_t), address(b), int(ldb, c_int64_t)), status)
    call settle(c_settle_stream, stream%pointer, [address(a), address(b)])
  end subroutine

  subroutine trmm_z(stream, side, uplo, op, diag, m, n, alpha, a, lda, b, ldb, status)
    complex(c_double_complex), dimension(..), target, intent(in) :: a
    complex(c_double_complex), dimension(..), target, intent(inout) :: b
    complex(c_double_complex), intent(in) :: alpha
    integer(c_int32_t), intent(in) :: side, uplo, op, diag
    integer, intent(in) :: m, n, lda, ldb
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(a, 'devblas_trmm: a', status)) return
    if (has_gaps(b, 'devblas_trmm: b', status)) return
    call check(c_trmm(stream%pointer, side, uplo, op, diag, int(m, c_int64_t), int(n, c_int64_t), scalar(cmplx(alpha, &
        kind=c_double)), address(a), DEVBLAS_C_64F, int(lda, c_int64_t), address(b), int(ldb, c_int64_t)), status)
    call settle(c_settle_stream, stream%pointer, [address(a), address(b)])
  end subroutine

  subroutine settle_stream_raw(stream, arrays, count, status)
    integer(c_int64_t), intent(in) :: count
    type(c_ptr), dimension(*), target, intent(in) :: arrays
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    call check(c_settle_stream(stream%pointer, c_loc(arrays), count), status)
  end subroutine

  subroutine settle_stream_narrow(stream, arrays, count, status)
    integer(c_int32_t), intent(in) :: count
    type(c_ptr), dimension(*), target, intent(in) :: arrays
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    call check(c_settle_stream(stream%pointer, c_loc(arrays), int(count, c_int64_t)), status)
  end subroutine

  subroutine malloc_raw(stream, bytes, pointer, status)
    integer(c_size_t), intent(in) :: bytes
    type(c_ptr), target, intent(inout) :: pointer
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    call check(c_malloc(stream%pointer, bytes, c_loc(pointer)), status)
  end subroutine

  subroutine malloc_in_raw(stream, kind, bytes, pointer, status)
    integer(c_int32_t), intent(in) :: kind
    integer(c_size_t), intent(in) :: bytes
    type(c_ptr), target, intent(inout) :: pointer
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    call check(c_malloc_in(stream%pointer, kind, bytes, c_loc(pointer)), status)
  end subroutine

  subroutine free_raw(stream, pointer, status)
    type(c_ptr), intent(in) :: pointer
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    call check(c_free(stream%pointer, pointer), status)
  end subroutine

  subroutine cell_operator_create_raw(stream, points, cells, sizes, indices, left, right, data_type, h, status)
    integer(c_int32_t), intent(in) :: data_type
    integer(c_int64_t), dimension(..), target, intent(in), optional :: sizes, indices
    integer(c_int64_t), intent(in) :: points, cells
    real(c_double), dimension(..), target, intent(in), optional :: left, right
    type(devblas_operator), target, intent(out) :: h
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(sizes, 'devblas_cell_operator_create: sizes', status)) return
    if (has_gaps(indices, 'devblas_cell_operator_create: indices', status)) return
    if (has_gaps(left, 'devblas_cell_operator_create: left', status)) return
    if (has_gaps(right, 'devblas_cell_operator_create: right', status)) return
    call check(c_cell_operator_create(stream%pointer, points, cells, address(sizes), address(indices), address(left), &
        address(right), data_type, c_loc(h%pointer)), status)
    call settle(c_settle_stream, stream%pointer, [address(sizes), address(indices), address(left), address(right)])
  end subroutine

  subroutine cell_operator_create_narrow(stream, points, cells, sizes, indices, left, right, data_type, h, status)
    integer(c_int32_t), intent(in) :: points, cells, data_type
    integer(c_int64_t), dimension(..), target, intent(in), optional :: sizes, indices
    real(c_double), dimension(..), target, intent(in), optional :: left, right
    type(devblas_operator), target, intent(out) :: h
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(sizes, 'devblas_cell_operator_create: sizes', status)) return
    if (has_gaps(indices, 'devblas_cell_operator_create: indices', status)) return
    if (has_gaps(left, 'devblas_cell_operator_create: left', status)) return
    if (has_gaps(right, 'devblas_cell_operator_create: right', status)) return
    call check(c_cell_operator_create(stream%pointer, int(points, c_int64_t), int(cells, c_int64_t), address(sizes), &
        address(indices), address(left), address(right), data_type, c_loc(h%pointer)), status)
    call settle(c_settle_stream, stream%pointer, [address(sizes), address(indices), address(left), address(right)])
  end subroutine

  subroutine cell_operator_set_matrices_raw(stream, h, first, op_a, n, a, a_type, lda, stride_a, batch, status)
    integer(c_int32_t), intent(in) :: op_a, a_type
    integer(c_int64_t), intent(in) :: first, n, lda, stride_a, batch
    type(c_ptr), intent(in) :: a
    type(devblas_operator), intent(in) :: h
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    call check(c_cell_operator_set_matrices(stream%pointer, h%pointer, first, op_a, n, a, a_type, lda, stride_a, &
        batch), status)
  end subroutine

  subroutine cell_operator_set_matrices_s(stream, h, first, op_a, n, a, lda, stride_a, batch, status)
    integer(c_int32_t), intent(in) :: op_a
    integer, intent(in) :: first, n, lda, stride_a, batch
    real(c_float), dimension(..), target, intent(in) :: a
    type(devblas_operator), intent(in) :: h
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(a, 'devblas_cell_operator_set_matrices: a', status)) return
    call check(c_cell_operator_set_matrices(stream%pointer, h%pointer, int(first, c_int64_t), op_a, int(n, c_int64_t), &
        address(a), DEVBLAS_R_32F, int(lda, c_int64_t), int(stride_a, c_int64_t), int(batch, c_int64_t)), status)
    call settle(c_settle_stream, stream%pointer, [address(a)])
  end subroutine

  subroutine cell_operator_set_matrices_d(stream, h, first, op_a, n, a, lda, stride_a, batch, status)
    integer(c_int32_t), intent(in) :: op_a
    integer, intent(in) :: first, n, lda, stride_a, batch
    real(c_double), dimension(..), target, intent(in) :: a
    type(devblas_operator), intent(in) :: h
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(a, 'devblas_cell_operator_set_matrices: a', status)) return
    call check(c_cell_operator_set_matrices(stream%pointer, h%pointer, int(first, c_int64_t), op_a, int(n, c_int64_t), &
        address(a), DEVBLAS_R_64F, int(lda, c_int64_t), int(stride_a, c_int64_t), int(batch, c_int64_t)), status)
    call settle(c_settle_stream, stream%pointer, [address(a)])
  end subroutine

  subroutine cell_operator_set_matrices_c(stream, h, first, op_a, n, a, lda, stride_a, batch, status)
    complex(c_float_complex), dimension(..), target, intent(in) :: a
    integer(c_int32_t), intent(in) :: op_a
    integer, intent(in) :: first, n, lda, stride_a, batch
    type(devblas_operator), intent(in) :: h
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(a, 'devblas_cell_operator_set_matrices: a', status)) return
    call check(c_cell_operator_set_matrices(stream%pointer, h%pointer, int(first, c_int64_t), op_a, int(n, c_int64_t), &
        address(a), DEVBLAS_C_32F, int(lda, c_int64_t), int(stride_a, c_int64_t), int(batch, c_int64_t)), status)
    call settle(c_settle_stream, stream%pointer, [address(a)])
  end subroutine

  subroutine cell_operator_set_matrices_z(stream, h, first, op_a, n, a, lda, stride_a, batch, status)
    complex(c_double_complex), dimension(..), target, intent(in) :: a
    integer(c_int32_t), intent(in) :: op_a
    integer, intent(in) :: first, n, lda, stride_a, batch
    type(devblas_operator), intent(in) :: h
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(a, 'devblas_cell_operator_set_matrices: a', status)) return
    call check(c_cell_operator_set_matrices(stream%pointer, h%pointer, int(first, c_int64_t), op_a, int(n, c_int64_t), &
        address(a), DEVBLAS_C_64F, int(lda, c_int64_t), int(stride_a, c_int64_t), int(batch, c_int64_t)), status)
    call settle(c_settle_stream, stream%pointer, [address(a)])
  end subroutine

  subroutine cell_operator_set_projectors_raw(stream, h, atoms, projectors, sizes, indices, values, couplings, &
      data_type, status)
    integer(c_int32_t), intent(in) :: data_type
    integer(c_int64_t), dimension(..), target, intent(in), optional :: projectors, sizes, indices
    integer(c_int64_t), intent(in) :: atoms
    type(c_ptr), intent(in) :: values, couplings
    type(devblas_operator), intent(in) :: h
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(projectors, 'devblas_cell_operator_set_projectors: projectors', status)) return
    if (has_gaps(sizes, 'devblas_cell_operator_set_projectors: sizes', status)) return
    if (has_gaps(indices, 'devblas_cell_operator_set_projectors: indices', status)) return
    call check(c_cell_operator_set_projectors(stream%pointer, h%pointer, atoms, address(projectors), address(sizes), &
        address(indices), values, couplings, data_type), status)
    call settle(c_settle_stream, stream%pointer, [address(projectors), address(sizes), address(indices)])
  end subroutine

  subroutine cell_operator_set_projectors_s(stream, h, atoms, projectors, sizes, indices, values, couplings, status)
    integer(c_int64_t), dimension(..), target, intent(in), optional :: projectors, sizes, indices
    integer, intent(in) :: atoms
    real(c_float), dimension(..), target, intent(in) :: values, couplings
    type(devblas_operator), intent(in) :: h
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(projectors, 'devblas_cell_operator_set_projectors: projectors', status)) return
    if (has_gaps(sizes, 'devblas_cell_operator_set_projectors: sizes', status)) return
    if (has_gaps(indices, 'devblas_cell_operator_set_projectors: indices', status)) return
    if (has_gaps(values, 'devblas_cell_operator_set_projectors: values', status)) return
    if (has_gaps(couplings, 'devblas_cell_operator_set_projectors: couplings', status)) return
    call check(c_cell_operator_set_projectors(stream%pointer, h%pointer, int(atoms, c_int64_t), address(projectors), &
        address(sizes), address(indices), address(values), address(couplings), DEVBLAS_R_32F), status)
    call settle(c_settle_stream, stream%pointer, [address(projectors), address(sizes), address(indices), &
        address(values), address(couplings)])
  end subroutine

  subroutine cell_operator_set_projectors_d(stream, h, atoms, projectors, sizes, indices, values, couplings, status)
    integer(c_int64_t), dimension(..), target, intent(in), optional :: projectors, sizes, indices
    integer, intent(in) :: atoms
    real(c_double), dimension(..), target, intent(in) :: values, couplings
    type(devblas_operator), intent(in) :: h
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(projectors, 'devblas_cell_operator_set_projectors: projectors', status)) return
    if (has_gaps(sizes, 'devblas_cell_operator_set_projectors: sizes', status)) return
    if (has_gaps(indices, 'devblas_cell_operator_set_projectors: indices', status)) return
    if (has_gaps(values, 'devblas_cell_operator_set_projectors: values', status)) return
    if (has_gaps(couplings, 'devblas_cell_operator_set_projectors: couplings', status)) return
    call check(c_cell_operator_set_projectors(stream%pointer, h%pointer, int(atoms, c_int64_t), address(projectors), &
        address(sizes), address(indices), address(values), address(couplings), DEVBLAS_R_64F), status)
    call settle(c_settle_stream, stream%pointer, [address(projectors), address(sizes), address(indices), &
        address(values), address(couplings)])
  end subroutine

  subroutine cell_operator_set_projectors_c(stream, h, atoms, projectors, sizes, indices, values, couplings, status)
    complex(c_float_complex), dimension(..), target, intent(in) :: values, couplings
    integer(c_int64_t), dimension(..), target, intent(in), optional :: projectors, sizes, indices
    integer, intent(in) :: atoms
    type(devblas_operator), intent(in) :: h
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(projectors, 'devblas_cell_operator_set_projectors: projectors', status)) return
    if (has_gaps(sizes, 'devblas_cell_operator_set_projectors: sizes', status)) return
    if (has_gaps(indices, 'devblas_cell_operator_set_projectors: indices', status)) return
    if (has_gaps(values, 'devblas_cell_operator_set_projectors: values', status)) return
    if (has_gaps(couplings, 'devblas_cell_operator_set_projectors: couplings', status)) return
    call check(c_cell_operator_set_projectors(stream%pointer, h%pointer, int(atoms, c_int64_t), address(projectors), &
        address(sizes), address(indices), address(values), address(couplings), DEVBLAS_C_32F), status)
    call settle(c_settle_stream, stream%pointer, [address(projectors), address(sizes), address(indices), &
        address(values), address(couplings)])
  end subroutine

  subroutine cell_operator_set_projectors_z(stream, h, atoms, projectors, sizes, indices, values, couplings, status)
    complex(c_double_complex), dimension(..), target, intent(in) :: values, couplings
    integer(c_int64_t), dimension(..), target, intent(in), optional :: projectors, sizes, indices
    integer, intent(in) :: atoms
    type(devblas_operator), intent(in) :: h
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(projectors, 'devblas_cell_operator_set_projectors: projectors', status)) return
    if (has_gaps(sizes, 'devblas_cell_operator_set_projectors: sizes', status)) return
    if (has_gaps(indices, 'devblas_cell_operator_set_projectors: indices', status)) return
    if (has_gaps(values, 'devblas_cell_operator_set_projectors: values', status)) return
    if (has_gaps(couplings, 'devblas_cell_operator_set_projectors: couplings', status)) return
    call check(c_cell_operator_set_projectors(stream%pointer, h%pointer, int(atoms, c_int64_t), address(projectors), &
        address(sizes), address(indices), address(values), address(couplings), DEVBLAS_C_64F), status)
    call settle(c_settle_stream, stream%pointer, [address(projectors), address(sizes), address(indices), &
        address(values), address(couplings)])
  end subroutine

  subroutine dense_operator_create_raw(stream, n, a, a_type, lda, h, status)
    integer(c_int32_t), intent(in) :: a_type
    integer(c_int64_t), intent(in) :: n, lda
    type(c_ptr), intent(in) :: a
    type(devblas_operator), target, intent(out) :: h
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    call check(c_dense_operator_create(stream%pointer, n, a, a_type, lda, c_loc(h%pointer)), status)
  end subroutine

  subroutine dense_operator_create_s(stream, n, a, lda, h, status)
    integer, intent(in) :: n, lda
    real(c_float), dimension(..), target, intent(in) :: a
    type(devblas_operator), target, intent(out) :: h
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(a, 'devblas_dense_operator_create: a', status)) return
    call check(c_dense_operator_create(stream%pointer, int(n, c_int64_t), address(a), DEVBLAS_R_32F, int(lda, &
        c_int64_t), c_loc(h%pointer)), status)
    call settle(c_settle_stream, stream%pointer, [address(a)])
  end subroutine

  subroutine dense_operator_create_d(stream, n, a, lda, h, status)
    integer, intent(in) :: n, lda
    real(c_double), dimension(..), target, intent(in) :: a
    type(devblas_operator), target, intent(out) :: h
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(a, 'devblas_dense_operator_create: a', status)) return
    call check(c_dense_operator_create(stream%pointer, int(n, c_int64_t), address(a), DEVBLAS_R_64F, int(lda, &
        c_int64_t), c_loc(h%pointer)), status)
    call settle(c_settle_stream, stream%pointer, [address(a)])
  end subroutine

  subroutine dense_operator_create_c(stream, n, a, lda, h, status)
    complex(c_float_complex), dimension(..), target, intent(in) :: a
    integer, intent(in) :: n, lda
    type(devblas_operator), target, intent(out) :: h
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(a, 'devblas_dense_operator_create: a', status)) return
    call check(c_dense_operator_create(stream%pointer, int(n, c_int64_t), address(a), DEVBLAS_C_32F, int(lda, &
        c_int64_t), c_loc(h%pointer)), status)
    call settle(c_settle_stream, stream%pointer, [address(a)])
  end subroutine

  subroutine dense_operator_create_z(stream, n, a, lda, h, status)
    complex(c_double_complex), dimension(..), target, intent(in) :: a
    integer, intent(in) :: n, lda
    type(devblas_operator), target, intent(out) :: h
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(a, 'devblas_dense_operator_create: a', status)) return
    call check(c_dense_operator_create(stream%pointer, int(n, c_int64_t), address(a), DEVBLAS_C_64F, int(lda, &
        c_int64_t), c_loc(h%pointer)), status)
    call settle(c_settle_stream, stream%pointer, [address(a)])
  end subroutine

  subroutine callback_operator_create_raw(apply, data, h, status)
    type(c_funptr), intent(in) :: apply
    type(c_ptr), intent(in) :: data
    type(devblas_operator), target, intent(out) :: h
    integer, intent(out), optional :: status
    call check(c_callback_operator_create(apply, data, c_loc(h%pointer)), status)
  end subroutine

  subroutine operator_destroy_raw(h, status)
    type(devblas_operator), intent(in) :: h
    integer, intent(out), optional :: status
    call check(c_operator_destroy(h%pointer), status)
  end subroutine

  subroutine operator_apply_raw(stream, h, layout, points, vectors, a, b, c, x, ldx, y, ldy, data_type, compute, &
      status)
    integer(c_int32_t), intent(in) :: layout, data_type, compute
    integer(c_int64_t), intent(in) :: points, vectors, ldx, ldy
    real(c_double), intent(in) :: a, b, c
    type(c_ptr), intent(in) :: x, y
    type(devblas_operator), intent(in) :: h
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    call check(c_operator_apply(stream%pointer, h%pointer, layout, points, vectors, a, b, c, x, ldx, y, ldy, &
        data_type, compute), status)
  end subroutine

  subroutine operator_apply_s(stream, h, layout, points, vectors, a, b, c, x, ldx, y, ldy, compute, status)
    integer(c_int32_t), intent(in) :: layout
    integer(c_int32_t), intent(in), optional :: compute
    integer, intent(in) :: points, vectors, ldx, ldy
    real(c_float), dimension(..), target, intent(in) :: x
    real(c_float), dimension(..), target, intent(inout) :: y
    real(c_float), intent(in) :: a, b, c
    type(devblas_operator), intent(in) :: h
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(x, 'devblas_operator_apply: x', status)) return
    if (has_gaps(y, 'devblas_operator_apply: y', status)) return
    call check(c_operator_apply(stream%pointer, h%pointer, layout, int(points, c_int64_t), int(vectors, c_int64_t), &
        real(a, c_double), real(b, c_double), real(c, c_double), address(x), int(ldx, c_int64_t), address(y), int(ldy, &
        c_int64_t), DEVBLAS_R_32F, compute_or_default(compute)), status)
    call settle(c_settle_stream, stream%pointer, [address(x), address(y)])
  end subroutine

  subroutine operator_apply_d(stream, h, layout, points, vectors, a, b, c, x, ldx, y, ldy, compute, status)
    integer(c_int32_t), intent(in) :: layout
    integer(c_int32_t), intent(in), optional :: compute
    integer, intent(in) :: points, vectors, ldx, ldy
    real(c_double), dimension(..), target, intent(in) :: x
    real(c_double), dimension(..), target, intent(inout) :: y
    real(c_double), intent(in) :: a, b, c
    type(devblas_operator), intent(in) :: h
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(x, 'devblas_operator_apply: x', status)) return
    if (has_gaps(y, 'devblas_operator_apply: y', status)) return
    call check(c_operator_apply(stream%pointer, h%pointer, layout, int(points, c_int64_t), int(vectors, c_int64_t), &
        real(a, c_double), real(b, c_double), real(c, c_double), address(x), int(ldx, c_int64_t), address(y), int(ldy, &
        c_int64_t), DEVBLAS_R_64F, compute_or_default(compute)), status)
    call settle(c_settle_stream, stream%pointer, [address(x), address(y)])
  end subroutine

  subroutine operator_apply_c(stream, h, layout, points, vectors, a, b, c, x, ldx, y, ldy, compute, status)
    complex(c_float_complex), dimension(..), target, intent(in) :: x
    complex(c_float_complex), dimension(..), target, intent(inout) :: y
    integer(c_int32_t), intent(in) :: layout
    integer(c_int32_t), intent(in), optional :: compute
    integer, intent(in) :: points, vectors, ldx, ldy
    real(c_float), intent(in) :: a, b, c
    type(devblas_operator), intent(in) :: h
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(x, 'devblas_operator_apply: x', status)) return
    if (has_gaps(y, 'devblas_operator_apply: y', status)) return
    call check(c_operator_apply(stream%pointer, h%pointer, layout, int(points, c_int64_t), int(vectors, c_int64_t), &
        real(a, c_double), real(b, c_double), real(c, c_double), address(x), int(ldx, c_int64_t), address(y), int(ldy, &
        c_int64_t), DEVBLAS_C_32F, compute_or_default(compute)), status)
    call settle(c_settle_stream, stream%pointer, [address(x), address(y)])
  end subroutine

  subroutine operator_apply_z(stream, h, layout, points, vectors, a, b, c, x, ldx, y, ldy, compute, status)
    complex(c_double_complex), dimension(..), target, intent(in) :: x
    complex(c_double_complex), dimension(..), target, intent(inout) :: y
    integer(c_int32_t), intent(in) :: layout
    integer(c_int32_t), intent(in), optional :: compute
    integer, intent(in) :: points, vectors, ldx, ldy
    real(c_double), intent(in) :: a, b, c
    type(devblas_operator), intent(in) :: h
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(x, 'devblas_operator_apply: x', status)) return
    if (has_gaps(y, 'devblas_operator_apply: y', status)) return
    call check(c_operator_apply(stream%pointer, h%pointer, layout, int(points, c_int64_t), int(vectors, c_int64_t), &
        real(a, c_double), real(b, c_double), real(c, c_double), address(x), int(ldx, c_int64_t), address(y), int(ldy, &
        c_int64_t), DEVBLAS_C_64F, compute_or_default(compute)), status)
    call settle(c_settle_stream, stream%pointer, [address(x), address(y)])
  end subroutine

  subroutine cell_subset_create_raw(stream, h, count, cells, subset, status)
    integer(c_int64_t), dimension(..), target, intent(in), optional :: cells
    integer(c_int64_t), intent(in) :: count
    type(devblas_cell_subset), target, intent(out) :: subset
    type(devblas_operator), intent(in) :: h
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(cells, 'devblas_cell_subset_create: cells', status)) return
    call check(c_cell_subset_create(stream%pointer, h%pointer, count, address(cells), c_loc(subset%pointer)), status)
    call settle(c_settle_stream, stream%pointer, [address(cells)])
  end subroutine

  subroutine cell_subset_create_narrow(stream, h, count, cells, subset, status)
    integer(c_int32_t), intent(in) :: count
    integer(c_int64_t), dimension(..), target, intent(in), optional :: cells
    type(devblas_cell_subset), target, intent(out) :: subset
    type(devblas_operator), intent(in) :: h
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(cells, 'devblas_cell_subset_create: cells', status)) return
    call check(c_cell_subset_create(stream%pointer, h%pointer, int(count, c_int64_t), address(cells), &
        c_loc(subset%pointer)), status)
    call settle(c_settle_stream, stream%pointer, [address(cells)])
  end subroutine

  subroutine cell_subset_destroy_raw(subset, status)
    type(devblas_cell_subset), intent(in) :: subset
    integer, intent(out), optional :: status
    call check(c_cell_subset_destroy(subset%pointer), status)
  end subroutine

  subroutine cell_operator_apply_subset_raw(stream, h, subset, layout, vectors, a, b, c, x, ldx, y, ldy, data_type, &
      compute, status)
    integer(c_int32_t), intent(in) :: layout, data_type, compute
    integer(c_int64_t), intent(in) :: vectors, ldx, ldy
    real(c_double), intent(in) :: a, b, c
    type(c_ptr), intent(in) :: x, y
    type(devblas_cell_subset), intent(in) :: subset
    type(devblas_operator), intent(in) :: h
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    call check(c_cell_operator_apply_subset(stream%pointer, h%pointer, subset%pointer, layout, vectors, a, b, c, x, &
        ldx, y, ldy, data_type, compute), status)
  end subroutine

  subroutine cell_operator_apply_subset_s(stream, h, subset, layout, vectors, a, b, c, x, ldx, y, ldy, compute, &
      status)
    integer(c_int32_t), intent(in) :: layout
    integer(c_int32_t), intent(in), optional :: compute
    integer, intent(in) :: vectors, ldx, ldy
    real(c_float), dimension(..), target, intent(in) :: x
    real(c_float), dimension(..), target, intent(inout) :: y
    real(c_float), intent(in) :: a, b, c
    type(devblas_cell_subset), intent(in) :: subset
    type(devblas_operator), intent(in) :: h
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(x, 'devblas_cell_operator_apply_subset: x', status)) return
    if (has_gaps(y, 'devblas_cell_operator_apply_subset: y', status)) return
    call check(c_cell_operator_apply_subset(stream%pointer, h%pointer, subset%pointer, layout, int(vectors, &
        c_int64_t), real(a, c_double), real(b, c_double), real(c, c_double), address(x), int(ldx, c_int64_t), &
        address(y), int(ldy, c_int64_t), DEVBLAS_R_32F, compute_or_default(compute)), status)
    call settle(c_settle_stream, stream%pointer, [address(x), address(y)])
  end subroutine

  subroutine cell_operator_apply_subset_d(stream, h, subset, layout, vectors, a, b, c, x, ldx, y, ldy, compute, &
      status)
    integer(c_int32_t), intent(in) :: layout
    integer(c_int32_t), intent(in), optional :: compute
    integer, intent(in) :: vectors, ldx, ldy
    real(c_double), dimension(..), target, intent(in) :: x
    real(c_double), dimension(..), target, intent(inout) :: y
    real(c_double), intent(in) :: a, b, c
    type(devblas_cell_subset), intent(in) :: subset
    type(devblas_operator), intent(in) :: h
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(x, 'devblas_cell_operator_apply_subset: x', status)) return
    if (has_gaps(y, 'devblas_cell_operator_apply_subset: y', status)) return
    call check(c_cell_operator_apply_subset(stream%pointer, h%pointer, subset%pointer, layout, int(vectors, &
        c_int64_t), real(a, c_double), real(b, c_double), real(c, c_double), address(x), int(ldx, c_int64_t), &
        address(y), int(ldy, c_int64_t), DEVBLAS_R_64F, compute_or_default(compute)), status)
    call settle(c_settle_stream, stream%pointer, [address(x), address(y)])
  end subroutine

  subroutine cell_operator_apply_subset_c(stream, h, subset, layout, vectors, a, b, c, x, ldx, y, ldy, compute, &
      status)
    complex(c_float_complex), dimension(..), target, intent(in) :: x
    complex(c_float_complex), dimension(..), target, intent(inout) :: y
    integer(c_int32_t), intent(in) :: layout
    integer(c_int32_t), intent(in), optional :: compute
    integer, intent(in) :: vectors, ldx, ldy
    real(c_float), intent(in) :: a, b, c
    type(devblas_cell_subset), intent(in) :: subset
    type(devblas_operator), intent(in) :: h
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(x, 'devblas_cell_operator_apply_subset: x', status)) return
    if (has_gaps(y, 'devblas_cell_operator_apply_subset: y', status)) return
    call check(c_cell_operator_apply_subset(stream%pointer, h%pointer, subset%pointer, layout, int(vectors, &
        c_int64_t), real(a, c_double), real(b, c_double), real(c, c_double), address(x), int(ldx, c_int64_t), &
        address(y), int(ldy, c_int64_t), DEVBLAS_C_32F, compute_or_default(compute)), status)
    call settle(c_settle_stream, stream%pointer, [address(x), address(y)])
  end subroutine

  subroutine cell_operator_apply_subset_z(stream, h, subset, layout, vectors, a, b, c, x, ldx, y, ldy, compute, &
      status)
    complex(c_double_complex), dimension(..), target, intent(in) :: x
    complex(c_double_complex), dimension(..), target, intent(inout) :: y
    integer(c_int32_t), intent(in) :: layout
    integer(c_int32_t), intent(in), optional :: compute
    integer, intent(in) :: vectors, ldx, ldy
    real(c_double), intent(in) :: a, b, c
    type(devblas_cell_subset), intent(in) :: subset
    type(devblas_operator), intent(in) :: h
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(x, 'devblas_cell_operator_apply_subset: x', status)) return
    if (has_gaps(y, 'devblas_cell_operator_apply_subset: y', status)) return
    call check(c_cell_operator_apply_subset(stream%pointer, h%pointer, subset%pointer, layout, int(vectors, &
        c_int64_t), real(a, c_double), real(b, c_double), real(c, c_double), address(x), int(ldx, c_int64_t), &
        address(y), int(ldy, c_int64_t), DEVBLAS_C_64F, compute_or_default(compute)), status)
    call settle(c_settle_stream, stream%pointer, [address(x), address(y)])
  end subroutine

  subroutine cell_operator_project_raw(stream, h, layout, vectors, x, ldx, y, ldy, data_type, compute, status)
    integer(c_int32_t), intent(in) :: layout, data_type, compute
    integer(c_int64_t), intent(in) :: vectors, ldx, ldy
    type(c_ptr), intent(in) :: x, y
    type(devblas_operator), intent(in) :: h
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    call check(c_cell_operator_project(stream%pointer, h%pointer, layout, vectors, x, ldx, y, ldy, data_type, &
        compute), status)
  end subroutine

  subroutine cell_operator_project_s(stream, h, layout, vectors, x, ldx, y, ldy, compute, status)
    integer(c_int32_t), intent(in) :: layout
    integer(c_int32_t), intent(in), optional :: compute
    integer, intent(in) :: vectors, ldx, ldy
    real(c_float), dimension(..), target, intent(in) :: x
    real(c_float), dimension(..), target, intent(inout) :: y
    type(devblas_operator), intent(in) :: h
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(x, 'devblas_cell_operator_project: x', status)) return
    if (has_gaps(y, 'devblas_cell_operator_project: y', status)) return
    call check(c_cell_operator_project(stream%pointer, h%pointer, layout, int(vectors, c_int64_t), address(x), &
        int(ldx, c_int64_t), address(y), int(ldy, c_int64_t), DEVBLAS_R_32F, compute_or_default(compute)), status)
    call settle(c_settle_stream, stream%pointer, [address(x), address(y)])
  end subroutine

  subroutine cell_operator_project_d(stream, h, layout, vectors, x, ldx, y, ldy, compute, status)
    integer(c_int32_t), intent(in) :: layout
    integer(c_int32_t), intent(in), optional :: compute
    integer, intent(in) :: vectors, ldx, ldy
    real(c_double), dimension(..), target, intent(in) :: x
    real(c_double), dimension(..), target, intent(inout) :: y
    type(devblas_operator), intent(in) :: h
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(x, 'devblas_cell_operator_project: x', status)) return
    if (has_gaps(y, 'devblas_cell_operator_project: y', status)) return
    call check(c_cell_operator_project(stream%pointer, h%pointer, layout, int(vectors, c_int64_t), address(x), &
        int(ldx, c_int64_t), address(y), int(ldy, c_int64_t), DEVBLAS_R_64F, compute_or_default(compute)), status)
    call settle(c_settle_stream, stream%pointer, [address(x), address(y)])
  end subroutine

  subroutine cell_operator_project_c(stream, h, layout, vectors, x, ldx, y, ldy, compute, status)
    complex(c_float_complex), dimension(..), target, intent(in) :: x
    complex(c_float_complex), dimension(..), target, intent(inout) :: y
    integer(c_int32_t), intent(in) :: layout
    integer(c_int32_t), intent(in), optional :: compute
    integer, intent(in) :: vectors, ldx, ldy
    type(devblas_operator), intent(in) :: h
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(x, 'devblas_cell_operator_project: x', status)) return
    if (has_gaps(y, 'devblas_cell_operator_project: y', status)) return
    call check(c_cell_operator_project(stream%pointer, h%pointer, layout, int(vectors, c_int64_t), address(x), &
        int(ldx, c_int64_t), address(y), int(ldy, c_int64_t), DEVBLAS_C_32F, compute_or_default(compute)), status)
    call settle(c_settle_stream, stream%pointer, [address(x), address(y)])
  end subroutine

  subroutine cell_operator_project_z(stream, h, layout, vectors, x, ldx, y, ldy, compute, status)
    complex(c_double_complex), dimension(..), target, intent(in) :: x
    complex(c_double_complex), dimension(..), target, intent(inout) :: y
    integer(c_int32_t), intent(in) :: layout
    integer(c_int32_t), intent(in), optional :: compute
    integer, intent(in) :: vectors, ldx, ldy
    type(devblas_operator), intent(in) :: h
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(x, 'devblas_cell_operator_project: x', status)) return
    if (has_gaps(y, 'devblas_cell_operator_project: y', status)) return
    call check(c_cell_operator_project(stream%pointer, h%pointer, layout, int(vectors, c_int64_t), address(x), &
        int(ldx, c_int64_t), address(y), int(ldy, c_int64_t), DEVBLAS_C_64F, compute_or_default(compute)), status)
    call settle(c_settle_stream, stream%pointer, [address(x), address(y)])
  end subroutine

  subroutine cell_operator_add_projected_raw(stream, h, layout, vectors, a, x, ldx, y, ldy, data_type, compute, &
      status)
    integer(c_int32_t), intent(in) :: layout, data_type, compute
    integer(c_int64_t), intent(in) :: vectors, ldx, ldy
    real(c_double), intent(in) :: a
    type(c_ptr), intent(in) :: x, y
    type(devblas_operator), intent(in) :: h
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    call check(c_cell_operator_add_projected(stream%pointer, h%pointer, layout, vectors, a, x, ldx, y, ldy, data_type, &
        compute), status)
  end subroutine

  subroutine cell_operator_add_projected_s(stream, h, layout, vectors, a, x, ldx, y, ldy, compute, status)
    integer(c_int32_t), intent(in) :: layout
    integer(c_int32_t), intent(in), optional :: compute
    integer, intent(in) :: vectors, ldx, ldy
    real(c_float), dimension(..), target, intent(in) :: x
    real(c_float), dimension(..), target, intent(inout) :: y
    real(c_float), intent(in) :: a
    type(devblas_operator), intent(in) :: h
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(x, 'devblas_cell_operator_add_projected: x', status)) return
    if (has_gaps(y, 'devblas_cell_operator_add_projected: y', status)) return
    call check(c_cell_operator_add_projected(stream%pointer, h%pointer, layout, int(vectors, c_int64_t), real(a, &
        c_double), address(x), int(ldx, c_int64_t), address(y), int(ldy, c_int64_t), DEVBLAS_R_32F, &
        compute_or_default(compute)), status)
    call settle(c_settle_stream, stream%pointer, [address(x), address(y)])
  end subroutine

  subroutine cell_operator_add_projected_d(stream, h, layout, vectors, a, x, ldx, y, ldy, compute, status)
    integer(c_int32_t), intent(in) :: layout
    integer(c_int32_t), intent(in), optional :: compute
    integer, intent(in) :: vectors, ldx, ldy
    real(c_double), dimension(..), target, intent(in) :: x
    real(c_double), dimension(..), target, intent(inout) :: y
    real(c_double), intent(in) :: a
    type(devblas_operator), intent(in) :: h
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(x, 'devblas_cell_operator_add_projected: x', status)) return
    if (has_gaps(y, 'devblas_cell_operator_add_projected: y', status)) return
    call check(c_cell_operator_add_projected(stream%pointer, h%pointer, layout, int(vectors, c_int64_t), real(a, &
        c_double), address(x), int(ldx, c_int64_t), address(y), int(ldy, c_int64_t), DEVBLAS_R_64F, &
        compute_or_default(compute)), status)
    call settle(c_settle_stream, stream%pointer, [address(x), address(y)])
  end subroutine

  subroutine cell_operator_add_projected_c(stream, h, layout, vectors, a, x, ldx, y, ldy, compute, status)
    complex(c_float_complex), dimension(..), target, intent(in) :: x
    complex(c_float_complex), dimension(..), target, intent(inout) :: y
    integer(c_int32_t), intent(in) :: layout
    integer(c_int32_t), intent(in), optional :: compute
    integer, intent(in) :: vectors, ldx, ldy
    real(c_float), intent(in) :: a
    type(devblas_operator), intent(in) :: h
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(x, 'devblas_cell_operator_add_projected: x', status)) return
    if (has_gaps(y, 'devblas_cell_operator_add_projected: y', status)) return
    call check(c_cell_operator_add_projected(stream%pointer, h%pointer, layout, int(vectors, c_int64_t), real(a, &
        c_double), address(x), int(ldx, c_int64_t), address(y), int(ldy, c_int64_t), DEVBLAS_C_32F, &
        compute_or_default(compute)), status)
    call settle(c_settle_stream, stream%pointer, [address(x), address(y)])
  end subroutine

  subroutine cell_operator_add_projected_z(stream, h, layout, vectors, a, x, ldx, y, ldy, compute, status)
    complex(c_double_complex), dimension(..), target, intent(in) :: x
    complex(c_double_complex), dimension(..), target, intent(inout) :: y
    integer(c_int32_t), intent(in) :: layout
    integer(c_int32_t), intent(in), optional :: compute
    integer, intent(in) :: vectors, ldx, ldy
    real(c_double), intent(in) :: a
    type(devblas_operator), intent(in) :: h
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(x, 'devblas_cell_operator_add_projected: x', status)) return
    if (has_gaps(y, 'devblas_cell_operator_add_projected: y', status)) return
    call check(c_cell_operator_add_projected(stream%pointer, h%pointer, layout, int(vectors, c_int64_t), real(a, &
        c_double), address(x), int(ldx, c_int64_t), address(y), int(ldy, c_int64_t), DEVBLAS_C_64F, &
        compute_or_default(compute)), status)
    call settle(c_settle_stream, stream%pointer, [address(x), address(y)])
  end subroutine

  subroutine gpu_count_raw(count, status)
    integer(c_int64_t), dimension(..), target, intent(inout) :: count
    integer, intent(out), optional :: status
    if (has_gaps(count, 'devblas_gpu_count: count', status)) return
    call check(c_gpu_count(address(count)), status)
  end subroutine

  subroutine device_properties_raw(device, properties, status)
    type(devblas_device), intent(in) :: device
    type(devblas_properties), dimension(..), target, intent(inout) :: properties
    integer, intent(out), optional :: status
    if (has_gaps(properties, 'devblas_device_properties: properties', status)) return
    call check(c_device_properties(device%pointer, address(properties)), status)
  end subroutine

  subroutine device_memory_info_raw(device, free_bytes, total_bytes, status)
    integer(c_size_t), dimension(..), target, intent(inout) :: free_bytes, total_bytes
    type(devblas_device), intent(in) :: device
    integer, intent(out), optional :: status
    if (has_gaps(free_bytes, 'devblas_device_memory_info: free_bytes', status)) return
    if (has_gaps(total_bytes, 'devblas_device_memory_info: total_bytes', status)) return
    call check(c_device_memory_info(device%pointer, address(free_bytes), address(total_bytes)), status)
  end subroutine

  subroutine device_memory_usage_raw(device, usage, status)
    type(devblas_device), intent(in) :: device
    type(devblas_memory_usage), dimension(..), target, intent(inout) :: usage
    integer, intent(out), optional :: status
    if (has_gaps(usage, 'devblas_device_memory_usage: usage', status)) return
    call check(c_device_memory_usage(device%pointer, address(usage)), status)
  end subroutine

  subroutine device_set_memory_limit_raw(device, bytes, status)
    integer(c_size_t), intent(in) :: bytes
    type(devblas_device), intent(in) :: device
    integer, intent(out), optional :: status
    call check(c_device_set_memory_limit(device%pointer, bytes), status)
  end subroutine

  subroutine device_trim_raw(device, status)
    type(devblas_device), intent(in) :: device
    integer, intent(out), optional :: status
    call check(c_device_trim(device%pointer), status)
  end subroutine

  subroutine report_raw(text, status)
    character(:), allocatable, intent(out) :: text
    integer, intent(out), optional :: status
    type(c_ptr), target :: text_address
    text_address = c_null_ptr
    call check(c_report(c_loc(text_address)), status)
    call read_text(text_address, text)
  end subroutine

  subroutine device_open_raw(name, device, status)
    character(*), intent(in), optional :: name
    type(devblas_device), target, intent(out) :: device
    integer, intent(out), optional :: status
    character(:, c_char), allocatable, target :: name_text
    if (present(name)) name_text = trim(name) // c_null_char
    call check(c_device_open(text_address(name_text), c_loc(device%pointer)), status)
  end subroutine

  subroutine device_open_for_rank_raw(name, local_rank, device, status)
    character(*), intent(in), optional :: name
    integer(c_int64_t), intent(in) :: local_rank
    type(devblas_device), target, intent(out) :: device
    integer, intent(out), optional :: status
    character(:, c_char), allocatable, target :: name_text
    if (present(name)) name_text = trim(name) // c_null_char
    call check(c_device_open_for_rank(text_address(name_text), local_rank, c_loc(device%pointer)), status)
  end subroutine

  subroutine device_open_for_rank_narrow(name, local_rank, device, status)
    character(*), intent(in), optional :: name
    integer(c_int32_t), intent(in) :: local_rank
    type(devblas_device), target, intent(out) :: device
    integer, intent(out), optional :: status
    character(:, c_char), allocatable, target :: name_text
    if (present(name)) name_text = trim(name) // c_null_char
    call check(c_device_open_for_rank(text_address(name_text), int(local_rank, c_int64_t), c_loc(device%pointer)), &
        status)
  end subroutine

  subroutine device_synchronize_raw(device, status)
    type(devblas_device), intent(in) :: device
    integer, intent(out), optional :: status
    call check(c_device_synchronize(device%pointer), status)
  end subroutine

  subroutine device_close_raw(device, status)
    type(devblas_device), intent(in) :: device
    integer, intent(out), optional :: status
    call check(c_device_close(device%pointer), status)
  end subroutine

  subroutine device_name_raw(device, name, status)
    character(:), allocatable, intent(out) :: name
    type(devblas_device), intent(in) :: device
    integer, intent(out), optional :: status
    type(c_ptr), target :: name_address
    name_address = c_null_ptr
    call check(c_device_name(device%pointer, c_loc(name_address)), status)
    call read_text(name_address, name)
  end subroutine

  subroutine device_default_stream_raw(device, stream, status)
    type(devblas_device), intent(in) :: device
    type(devblas_stream), target, intent(out) :: stream
    integer, intent(out), optional :: status
    call check(c_device_default_stream(device%pointer, c_loc(stream%pointer)), status)
  end subroutine

  subroutine stream_create_raw(device, stream, status)
    type(devblas_device), intent(in) :: device
    type(devblas_stream), target, intent(out) :: stream
    integer, intent(out), optional :: status
    call check(c_stream_create(device%pointer, c_loc(stream%pointer)), status)
  end subroutine

  subroutine stream_create_async_raw(device, stream, status)
    type(devblas_device), intent(in) :: device
    type(devblas_stream), target, intent(out) :: stream
    integer, intent(out), optional :: status
    call check(c_stream_create_async(device%pointer, c_loc(stream%pointer)), status)
  end subroutine

  subroutine stream_destroy_raw(stream, status)
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    call check(c_stream_destroy(stream%pointer), status)
  end subroutine

  subroutine stream_synchronize_raw(stream, status)
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    call check(c_stream_synchronize(stream%pointer), status)
  end subroutine

  subroutine stream_record_raw(stream, event, status)
    type(devblas_event), target, intent(out) :: event
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    call check(c_stream_record(stream%pointer, c_loc(event%pointer)), status)
  end subroutine

  subroutine stream_wait_raw(stream, event, status)
    type(devblas_event), intent(in) :: event
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    call check(c_stream_wait(stream%pointer, event%pointer), status)
  end subroutine

  subroutine event_synchronize_raw(event, status)
    type(devblas_event), intent(in) :: event
    integer, intent(out), optional :: status
    call check(c_event_synchronize(event%pointer), status)
  end subroutine

  subroutine event_query_raw(event, complete, status)
    integer(c_int32_t), dimension(..), target, intent(inout) :: complete
    type(devblas_event), intent(in) :: event
    integer, intent(out), optional :: status
    if (has_gaps(complete, 'devblas_event_query: complete', status)) return
    call check(c_event_query(event%pointer, address(complete)), status)
  end subroutine

  subroutine event_elapsed_raw(start, end, seconds, status)
    real(c_double), dimension(..), target, intent(inout) :: seconds
    type(devblas_event), intent(in) :: start, end
    integer, intent(out), optional :: status
    if (has_gaps(seconds, 'devblas_event_elapsed: seconds', status)) return
    call check(c_event_elapsed(start%pointer, end%pointer, address(seconds)), status)
  end subroutine

  subroutine event_destroy_raw(event, status)
    type(devblas_event), intent(in) :: event
    integer, intent(out), optional :: status
    call check(c_event_destroy(event%pointer), status)
  end subroutine

  subroutine potrf_raw(stream, uplo, n, a, a_type, lda, status)
    integer(c_int32_t), intent(in) :: uplo, a_type
    integer(c_int64_t), intent(in) :: n, lda
    type(c_ptr), intent(in) :: a
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    call check(c_potrf(stream%pointer, uplo, n, a, a_type, lda), status)
  end subroutine

  subroutine potrf_s(stream, uplo, n, a, lda, status)
    integer(c_int32_t), intent(in) :: uplo
    integer, intent(in) :: n, lda
    real(c_float), dimension(..), target, intent(inout) :: a
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(a, 'devblas_potrf: a', status)) return
    call check(c_potrf(stream%pointer, uplo, int(n, c_int64_t), address(a), DEVBLAS_R_32F, int(lda, c_int64_t)), &
        status)
    call settle(c_settle_stream, stream%pointer, [address(a)])
  end subroutine

  subroutine potrf_d(stream, uplo, n, a, lda, status)
    integer(c_int32_t), intent(in) :: uplo
    integer, intent(in) :: n, lda
    real(c_double), dimension(..), target, intent(inout) :: a
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(a, 'devblas_potrf: a', status)) return
    call check(c_potrf(stream%pointer, uplo, int(n, c_int64_t), address(a), DEVBLAS_R_64F, int(lda, c_int64_t)), &
        status)
    call settle(c_settle_stream, stream%pointer, [address(a)])
  end subroutine

  subroutine potrf_c(stream, uplo, n, a, lda, status)
    complex(c_float_complex), dimension(..), target, intent(inout) :: a
    integer(c_int32_t), intent(in) :: uplo
    integer, intent(in) :: n, lda
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(a, 'devblas_potrf: a', status)) return
    call check(c_potrf(stream%pointer, uplo, int(n, c_int64_t), address(a), DEVBLAS_C_32F, int(lda, c_int64_t)), &
        status)
    call settle(c_settle_stream, stream%pointer, [address(a)])
  end subroutine

  subroutine potrf_z(stream, uplo, n, a, lda, status)
    complex(c_double_complex), dimension(..), target, intent(inout) :: a
    integer(c_int32_t), intent(in) :: uplo
    integer, intent(in) :: n, lda
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(a, 'devblas_potrf: a', status)) return
    call check(c_potrf(stream%pointer, uplo, int(n, c_int64_t), address(a), DEVBLAS_C_64F, int(lda, c_int64_t)), &
        status)
    call settle(c_settle_stream, stream%pointer, [address(a)])
  end subroutine

  subroutine potrf_strided_batched_raw(stream, uplo, n, a, a_type, lda, stride_a, batch, status)
    integer(c_int32_t), intent(in) :: uplo, a_type
    integer(c_int64_t), intent(in) :: n, lda, stride_a, batch
    type(c_ptr), intent(in) :: a
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    call check(c_potrf_strided_batched(stream%pointer, uplo, n, a, a_type, lda, stride_a, batch), status)
  end subroutine

  subroutine potrf_strided_batched_s(stream, uplo, n, a, lda, stride_a, batch, status)
    integer(c_int32_t), intent(in) :: uplo
    integer, intent(in) :: n, lda, stride_a, batch
    real(c_float), dimension(..), target, intent(inout) :: a
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(a, 'devblas_potrf_strided_batched: a', status)) return
    call check(c_potrf_strided_batched(stream%pointer, uplo, int(n, c_int64_t), address(a), DEVBLAS_R_32F, int(lda, &
        c_int64_t), int(stride_a, c_int64_t), int(batch, c_int64_t)), status)
    call settle(c_settle_stream, stream%pointer, [address(a)])
  end subroutine

  subroutine potrf_strided_batched_d(stream, uplo, n, a, lda, stride_a, batch, status)
    integer(c_int32_t), intent(in) :: uplo
    integer, intent(in) :: n, lda, stride_a, batch
    real(c_double), dimension(..), target, intent(inout) :: a
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(a, 'devblas_potrf_strided_batched: a', status)) return
    call check(c_potrf_strided_batched(stream%pointer, uplo, int(n, c_int64_t), address(a), DEVBLAS_R_64F, int(lda, &
        c_int64_t), int(stride_a, c_int64_t), int(batch, c_int64_t)), status)
    call settle(c_settle_stream, stream%pointer, [address(a)])
  end subroutine

  subroutine potrf_strided_batched_c(stream, uplo, n, a, lda, stride_a, batch, status)
    complex(c_float_complex), dimension(..), target, intent(inout) :: a
    integer(c_int32_t), intent(in) :: uplo
    integer, intent(in) :: n, lda, stride_a, batch
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(a, 'devblas_potrf_strided_batched: a', status)) return
    call check(c_potrf_strided_batched(stream%pointer, uplo, int(n, c_int64_t), address(a), DEVBLAS_C_32F, int(lda, &
        c_int64_t), int(stride_a, c_int64_t), int(batch, c_int64_t)), status)
    call settle(c_settle_stream, stream%pointer, [address(a)])
  end subroutine

  subroutine potrf_strided_batched_z(stream, uplo, n, a, lda, stride_a, batch, status)
    complex(c_double_complex), dimension(..), target, intent(inout) :: a
    integer(c_int32_t), intent(in) :: uplo
    integer, intent(in) :: n, lda, stride_a, batch
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(a, 'devblas_potrf_strided_batched: a', status)) return
    call check(c_potrf_strided_batched(stream%pointer, uplo, int(n, c_int64_t), address(a), DEVBLAS_C_64F, int(lda, &
        c_int64_t), int(stride_a, c_int64_t), int(batch, c_int64_t)), status)
    call settle(c_settle_stream, stream%pointer, [address(a)])
  end subroutine

  subroutine potrs_raw(stream, uplo, n, nrhs, a, a_type, lda, b, ldb, status)
    integer(c_int32_t), intent(in) :: uplo, a_type
    integer(c_int64_t), intent(in) :: n, nrhs, lda, ldb
    type(c_ptr), intent(in) :: a, b
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    call check(c_potrs(stream%pointer, uplo, n, nrhs, a, a_type, lda, b, ldb), status)
  end subroutine

  subroutine potrs_s(stream, uplo, n, nrhs, a, lda, b, ldb, status)
    integer(c_int32_t), intent(in) :: uplo
    integer, intent(in) :: n, nrhs, lda, ldb
    real(c_float), dimension(..), target, intent(in) :: a
    real(c_float), dimension(..), target, intent(inout) :: b
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(a, 'devblas_potrs: a', status)) return
    if (has_gaps(b, 'devblas_potrs: b', status)) return
    call check(c_potrs(stream%pointer, uplo, int(n, c_int64_t), int(nrhs, c_int64_t), address(a), DEVBLAS_R_32F, &
        int(lda, c_int64_t), address(b), int(ldb, c_int64_t)), status)
    call settle(c_settle_stream, stream%pointer, [address(a), address(b)])
  end subroutine

  subroutine potrs_d(stream, uplo, n, nrhs, a, lda, b, ldb, status)
    integer(c_int32_t), intent(in) :: uplo
    integer, intent(in) :: n, nrhs, lda, ldb
    real(c_double), dimension(..), target, intent(in) :: a
    real(c_double), dimension(..), target, intent(inout) :: b
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(a, 'devblas_potrs: a', status)) return
    if (has_gaps(b, 'devblas_potrs: b', status)) return
    call check(c_potrs(stream%pointer, uplo, int(n, c_int64_t), int(nrhs, c_int64_t), address(a), DEVBLAS_R_64F, &
        int(lda, c_int64_t), address(b), int(ldb, c_int64_t)), status)
    call settle(c_settle_stream, stream%pointer, [address(a), address(b)])
  end subroutine

  subroutine potrs_c(stream, uplo, n, nrhs, a, lda, b, ldb, status)
    complex(c_float_complex), dimension(..), target, intent(in) :: a
    complex(c_float_complex), dimension(..), target, intent(inout) :: b
    integer(c_int32_t), intent(in) :: uplo
    integer, intent(in) :: n, nrhs, lda, ldb
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(a, 'devblas_potrs: a', status)) return
    if (has_gaps(b, 'devblas_potrs: b', status)) return
    call check(c_potrs(stream%pointer, uplo, int(n, c_int64_t), int(nrhs, c_int64_t), address(a), DEVBLAS_C_32F, &
        int(lda, c_int64_t), address(b), int(ldb, c_int64_t)), status)
    call settle(c_settle_stream, stream%pointer, [address(a), address(b)])
  end subroutine

  subroutine potrs_z(stream, uplo, n, nrhs, a, lda, b, ldb, status)
    complex(c_double_complex), dimension(..), target, intent(in) :: a
    complex(c_double_complex), dimension(..), target, intent(inout) :: b
    integer(c_int32_t), intent(in) :: uplo
    integer, intent(in) :: n, nrhs, lda, ldb
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(a, 'devblas_potrs: a', status)) return
    if (has_gaps(b, 'devblas_potrs: b', status)) return
    call check(c_potrs(stream%pointer, uplo, int(n, c_int64_t), int(nrhs, c_int64_t), address(a), DEVBLAS_C_64F, &
        int(lda, c_int64_t), address(b), int(ldb, c_int64_t)), status)
    call settle(c_settle_stream, stream%pointer, [address(a), address(b)])
  end subroutine

  subroutine trtri_raw(stream, uplo, diag, n, a, a_type, lda, status)
    integer(c_int32_t), intent(in) :: uplo, diag, a_type
    integer(c_int64_t), intent(in) :: n, lda
    type(c_ptr), intent(in) :: a
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    call check(c_trtri(stream%pointer, uplo, diag, n, a, a_type, lda), status)
  end subroutine

  subroutine trtri_s(stream, uplo, diag, n, a, lda, status)
    integer(c_int32_t), intent(in) :: uplo, diag
    integer, intent(in) :: n, lda
    real(c_float), dimension(..), target, intent(inout) :: a
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(a, 'devblas_trtri: a', status)) return
    call check(c_trtri(stream%pointer, uplo, diag, int(n, c_int64_t), address(a), DEVBLAS_R_32F, int(lda, c_int64_t)), &
        status)
    call settle(c_settle_stream, stream%pointer, [address(a)])
  end subroutine

  subroutine trtri_d(stream, uplo, diag, n, a, lda, status)
    integer(c_int32_t), intent(in) :: uplo, diag
    integer, intent(in) :: n, lda
    real(c_double), dimension(..), target, intent(inout) :: a
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(a, 'devblas_trtri: a', status)) return
    call check(c_trtri(stream%pointer, uplo, diag, int(n, c_int64_t), address(a), DEVBLAS_R_64F, int(lda, c_int64_t)), &
        status)
    call settle(c_settle_stream, stream%pointer, [address(a)])
  end subroutine

  subroutine trtri_c(stream, uplo, diag, n, a, lda, status)
    complex(c_float_complex), dimension(..), target, intent(inout) :: a
    integer(c_int32_t), intent(in) :: uplo, diag
    integer, intent(in) :: n, lda
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(a, 'devblas_trtri: a', status)) return
    call check(c_trtri(stream%pointer, uplo, diag, int(n, c_int64_t), address(a), DEVBLAS_C_32F, int(lda, c_int64_t)), &
        status)
    call settle(c_settle_stream, stream%pointer, [address(a)])
  end subroutine

  subroutine trtri_z(stream, uplo, diag, n, a, lda, status)
    complex(c_double_complex), dimension(..), target, intent(inout) :: a
    integer(c_int32_t), intent(in) :: uplo, diag
    integer, intent(in) :: n, lda
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(a, 'devblas_trtri: a', status)) return
    call check(c_trtri(stream%pointer, uplo, diag, int(n, c_int64_t), address(a), DEVBLAS_C_64F, int(lda, c_int64_t)), &
        status)
    call settle(c_settle_stream, stream%pointer, [address(a)])
  end subroutine

  subroutine getrf_raw(stream, n, a, a_type, lda, pivots, status)
    integer(c_int32_t), intent(in) :: a_type
    integer(c_int64_t), dimension(..), target, intent(inout) :: pivots
    integer(c_int64_t), intent(in) :: n, lda
    type(c_ptr), intent(in) :: a
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(pivots, 'devblas_getrf: pivots', status)) return
    call check(c_getrf(stream%pointer, n, a, a_type, lda, address(pivots)), status)
    call settle(c_settle_stream, stream%pointer, [address(pivots)])
  end subroutine

  subroutine getrf_s(stream, n, a, lda, pivots, status)
    integer(c_int64_t), dimension(..), target, intent(inout) :: pivots
    integer, intent(in) :: n, lda
    real(c_float), dimension(..), target, intent(inout) :: a
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(a, 'devblas_getrf: a', status)) return
    if (has_gaps(pivots, 'devblas_getrf: pivots', status)) return
    call check(c_getrf(stream%pointer, int(n, c_int64_t), address(a), DEVBLAS_R_32F, int(lda, c_int64_t), &
        address(pivots)), status)
    call settle(c_settle_stream, stream%pointer, [address(a), address(pivots)])
  end subroutine

  subroutine getrf_d(stream, n, a, lda, pivots, status)
    integer(c_int64_t), dimension(..), target, intent(inout) :: pivots
    integer, intent(in) :: n, lda
    real(c_double), dimension(..), target, intent(inout) :: a
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(a, 'devblas_getrf: a', status)) return
    if (has_gaps(pivots, 'devblas_getrf: pivots', status)) return
    call check(c_getrf(stream%pointer, int(n, c_int64_t), address(a), DEVBLAS_R_64F, int(lda, c_int64_t), &
        address(pivots)), status)
    call settle(c_settle_stream, stream%pointer, [address(a), address(pivots)])
  end subroutine

  subroutine getrf_c(stream, n, a, lda, pivots, status)
    complex(c_float_complex), dimension(..), target, intent(inout) :: a
    integer(c_int64_t), dimension(..), target, intent(inout) :: pivots
    integer, intent(in) :: n, lda
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(a, 'devblas_getrf: a', status)) return
    if (has_gaps(pivots, 'devblas_getrf: pivots', status)) return
    call check(c_getrf(stream%pointer, int(n, c_int64_t), address(a), DEVBLAS_C_32F, int(lda, c_int64_t), &
        address(pivots)), status)
    call settle(c_settle_stream, stream%pointer, [address(a), address(pivots)])
  end subroutine

  subroutine getrf_z(stream, n, a, lda, pivots, status)
    complex(c_double_complex), dimension(..), target, intent(inout) :: a
    integer(c_int64_t), dimension(..), target, intent(inout) :: pivots
    integer, intent(in) :: n, lda
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(a, 'devblas_getrf: a', status)) return
    if (has_gaps(pivots, 'devblas_getrf: pivots', status)) return
    call check(c_getrf(stream%pointer, int(n, c_int64_t), address(a), DEVBLAS_C_64F, int(lda, c_int64_t), &
        address(pivots)), status)
    call settle(c_settle_stream, stream%pointer, [address(a), address(pivots)])
  end subroutine

  subroutine getrs_raw(stream, n, nrhs, a, a_type, lda, pivots, b, ldb, status)
    integer(c_int32_t), intent(in) :: a_type
    integer(c_int64_t), dimension(..), target, intent(in), optional :: pivots
    integer(c_int64_t), intent(in) :: n, nrhs, lda, ldb
    type(c_ptr), intent(in) :: a, b
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(pivots, 'devblas_getrs: pivots', status)) return
    call check(c_getrs(stream%pointer, n, nrhs, a, a_type, lda, address(pivots), b, ldb), status)
    call settle(c_settle_stream, stream%pointer, [address(pivots)])
  end subroutine

  subroutine getrs_s(stream, n, nrhs, a, lda, pivots, b, ldb, status)
    integer(c_int64_t), dimension(..), target, intent(in), optional :: pivots
    integer, intent(in) :: n, nrhs, lda, ldb
    real(c_float), dimension(..), target, intent(in) :: a
    real(c_float), dimension(..), target, intent(inout) :: b
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(a, 'devblas_getrs: a', status)) return
    if (has_gaps(pivots, 'devblas_getrs: pivots', status)) return
    if (has_gaps(b, 'devblas_getrs: b', status)) return
    call check(c_getrs(stream%pointer, int(n, c_int64_t), int(nrhs, c_int64_t), address(a), DEVBLAS_R_32F, int(lda, &
        c_int64_t), address(pivots), address(b), int(ldb, c_int64_t)), status)
    call settle(c_settle_stream, stream%pointer, [address(a), address(pivots), address(b)])
  end subroutine

  subroutine getrs_d(stream, n, nrhs, a, lda, pivots, b, ldb, status)
    integer(c_int64_t), dimension(..), target, intent(in), optional :: pivots
    integer, intent(in) :: n, nrhs, lda, ldb
    real(c_double), dimension(..), target, intent(in) :: a
    real(c_double), dimension(..), target, intent(inout) :: b
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(a, 'devblas_getrs: a', status)) return
    if (has_gaps(pivots, 'devblas_getrs: pivots', status)) return
    if (has_gaps(b, 'devblas_getrs: b', status)) return
    call check(c_getrs(stream%pointer, int(n, c_int64_t), int(nrhs, c_int64_t), address(a), DEVBLAS_R_64F, int(lda, &
        c_int64_t), address(pivots), address(b), int(ldb, c_int64_t)), status)
    call settle(c_settle_stream, stream%pointer, [address(a), address(pivots), address(b)])
  end subroutine

  subroutine getrs_c(stream, n, nrhs, a, lda, pivots, b, ldb, status)
    complex(c_float_complex), dimension(..), target, intent(in) :: a
    complex(c_float_complex), dimension(..), target, intent(inout) :: b
    integer(c_int64_t), dimension(..), target, intent(in), optional :: pivots
    integer, intent(in) :: n, nrhs, lda, ldb
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(a, 'devblas_getrs: a', status)) return
    if (has_gaps(pivots, 'devblas_getrs: pivots', status)) return
    if (has_gaps(b, 'devblas_getrs: b', status)) return
    call check(c_getrs(stream%pointer, int(n, c_int64_t), int(nrhs, c_int64_t), address(a), DEVBLAS_C_32F, int(lda, &
        c_int64_t), address(pivots), address(b), int(ldb, c_int64_t)), status)
    call settle(c_settle_stream, stream%pointer, [address(a), address(pivots), address(b)])
  end subroutine

  subroutine getrs_z(stream, n, nrhs, a, lda, pivots, b, ldb, status)
    complex(c_double_complex), dimension(..), target, intent(in) :: a
    complex(c_double_complex), dimension(..), target, intent(inout) :: b
    integer(c_int64_t), dimension(..), target, intent(in), optional :: pivots
    integer, intent(in) :: n, nrhs, lda, ldb
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(a, 'devblas_getrs: a', status)) return
    if (has_gaps(pivots, 'devblas_getrs: pivots', status)) return
    if (has_gaps(b, 'devblas_getrs: b', status)) return
    call check(c_getrs(stream%pointer, int(n, c_int64_t), int(nrhs, c_int64_t), address(a), DEVBLAS_C_64F, int(lda, &
        c_int64_t), address(pivots), address(b), int(ldb, c_int64_t)), status)
    call settle(c_settle_stream, stream%pointer, [address(a), address(pivots), address(b)])
  end subroutine

  subroutine gesv_raw(stream, n, nrhs, a, a_type, lda, b, ldb, status)
    integer(c_int32_t), intent(in) :: a_type
    integer(c_int64_t), intent(in) :: n, nrhs, lda, ldb
    type(c_ptr), intent(in) :: a, b
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    call check(c_gesv(stream%pointer, n, nrhs, a, a_type, lda, b, ldb), status)
  end subroutine

  subroutine gesv_s(stream, n, nrhs, a, lda, b, ldb, status)
    integer, intent(in) :: n, nrhs, lda, ldb
    real(c_float), dimension(..), target, intent(inout) :: a, b
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(a, 'devblas_gesv: a', status)) return
    if (has_gaps(b, 'devblas_gesv: b', status)) return
    call check(c_gesv(stream%pointer, int(n, c_int64_t), int(nrhs, c_int64_t), address(a), DEVBLAS_R_32F, int(lda, &
        c_int64_t), address(b), int(ldb, c_int64_t)), status)
    call settle(c_settle_stream, stream%pointer, [address(a), address(b)])
  end subroutine

  subroutine gesv_d(stream, n, nrhs, a, lda, b, ldb, status)
    integer, intent(in) :: n, nrhs, lda, ldb
    real(c_double), dimension(..), target, intent(inout) :: a, b
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(a, 'devblas_gesv: a', status)) return
    if (has_gaps(b, 'devblas_gesv: b', status)) return
    call check(c_gesv(stream%pointer, int(n, c_int64_t), int(nrhs, c_int64_t), address(a), DEVBLAS_R_64F, int(lda, &
        c_int64_t), address(b), int(ldb, c_int64_t)), status)
    call settle(c_settle_stream, stream%pointer, [address(a), address(b)])
  end subroutine

  subroutine gesv_c(stream, n, nrhs, a, lda, b, ldb, status)
    complex(c_float_complex), dimension(..), target, intent(inout) :: a, b
    integer, intent(in) :: n, nrhs, lda, ldb
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(a, 'devblas_gesv: a', status)) return
    if (has_gaps(b, 'devblas_gesv: b', status)) return
    call check(c_gesv(stream%pointer, int(n, c_int64_t), int(nrhs, c_int64_t), address(a), DEVBLAS_C_32F, int(lda, &
        c_int64_t), address(b), int(ldb, c_int64_t)), status)
    call settle(c_settle_stream, stream%pointer, [address(a), address(b)])
  end subroutine

  subroutine gesv_z(stream, n, nrhs, a, lda, b, ldb, status)
    complex(c_double_complex), dimension(..), target, intent(inout) :: a, b
    integer, intent(in) :: n, nrhs, lda, ldb
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(a, 'devblas_gesv: a', status)) return
    if (has_gaps(b, 'devblas_gesv: b', status)) return
    call check(c_gesv(stream%pointer, int(n, c_int64_t), int(nrhs, c_int64_t), address(a), DEVBLAS_C_64F, int(lda, &
        c_int64_t), address(b), int(ldb, c_int64_t)), status)
    call settle(c_settle_stream, stream%pointer, [address(a), address(b)])
  end subroutine

  subroutine inverse_raw(stream, n, a, a_type, lda, status)
    integer(c_int32_t), intent(in) :: a_type
    integer(c_int64_t), intent(in) :: n, lda
    type(c_ptr), intent(in) :: a
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    call check(c_inverse(stream%pointer, n, a, a_type, lda), status)
  end subroutine

  subroutine inverse_s(stream, n, a, lda, status)
    integer, intent(in) :: n, lda
    real(c_float), dimension(..), target, intent(inout) :: a
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(a, 'devblas_inverse: a', status)) return
    call check(c_inverse(stream%pointer, int(n, c_int64_t), address(a), DEVBLAS_R_32F, int(lda, c_int64_t)), status)
    call settle(c_settle_stream, stream%pointer, [address(a)])
  end subroutine

  subroutine inverse_d(stream, n, a, lda, status)
    integer, intent(in) :: n, lda
    real(c_double), dimension(..), target, intent(inout) :: a
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(a, 'devblas_inverse: a', status)) return
    call check(c_inverse(stream%pointer, int(n, c_int64_t), address(a), DEVBLAS_R_64F, int(lda, c_int64_t)), status)
    call settle(c_settle_stream, stream%pointer, [address(a)])
  end subroutine

  subroutine inverse_c(stream, n, a, lda, status)
    complex(c_float_complex), dimension(..), target, intent(inout) :: a
    integer, intent(in) :: n, lda
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(a, 'devblas_inverse: a', status)) return
    call check(c_inverse(stream%pointer, int(n, c_int64_t), address(a), DEVBLAS_C_32F, int(lda, c_int64_t)), status)
    call settle(c_settle_stream, stream%pointer, [address(a)])
  end subroutine

  subroutine inverse_z(stream, n, a, lda, status)
    complex(c_double_complex), dimension(..), target, intent(inout) :: a
    integer, intent(in) :: n, lda
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(a, 'devblas_inverse: a', status)) return
    call check(c_inverse(stream%pointer, int(n, c_int64_t), address(a), DEVBLAS_C_64F, int(lda, c_int64_t)), status)
    call settle(c_settle_stream, stream%pointer, [address(a)])
  end subroutine

  subroutine qr_raw(stream, m, n, a, a_type, lda, r, ldr, status)
    integer(c_int32_t), intent(in) :: a_type
    integer(c_int64_t), intent(in) :: m, n, lda, ldr
    type(c_ptr), intent(in) :: a, r
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    call check(c_qr(stream%pointer, m, n, a, a_type, lda, r, ldr), status)
  end subroutine

  subroutine qr_s(stream, m, n, a, lda, r, ldr, status)
    integer, intent(in) :: m, n, lda, ldr
    real(c_float), dimension(..), target, intent(inout) :: a, r
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(a, 'devblas_qr: a', status)) return
    if (has_gaps(r, 'devblas_qr: r', status)) return
    call check(c_qr(stream%pointer, int(m, c_int64_t), int(n, c_int64_t), address(a), DEVBLAS_R_32F, int(lda, &
        c_int64_t), address(r), int(ldr, c_int64_t)), status)
    call settle(c_settle_stream, stream%pointer, [address(a), address(r)])
  end subroutine

  subroutine qr_d(stream, m, n, a, lda, r, ldr, status)
    integer, intent(in) :: m, n, lda, ldr
    real(c_double), dimension(..), target, intent(inout) :: a, r
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(a, 'devblas_qr: a', status)) return
    if (has_gaps(r, 'devblas_qr: r', status)) return
    call check(c_qr(stream%pointer, int(m, c_int64_t), int(n, c_int64_t), address(a), DEVBLAS_R_64F, int(lda, &
        c_int64_t), address(r), int(ldr, c_int64_t)), status)
    call settle(c_settle_stream, stream%pointer, [address(a), address(r)])
  end subroutine

  subroutine qr_c(stream, m, n, a, lda, r, ldr, status)
    complex(c_float_complex), dimension(..), target, intent(inout) :: a, r
    integer, intent(in) :: m, n, lda, ldr
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(a, 'devblas_qr: a', status)) return
    if (has_gaps(r, 'devblas_qr: r', status)) return
    call check(c_qr(stream%pointer, int(m, c_int64_t), int(n, c_int64_t), address(a), DEVBLAS_C_32F, int(lda, &
        c_int64_t), address(r), int(ldr, c_int64_t)), status)
    call settle(c_settle_stream, stream%pointer, [address(a), address(r)])
  end subroutine

  subroutine qr_z(stream, m, n, a, lda, r, ldr, status)
    complex(c_double_complex), dimension(..), target, intent(inout) :: a, r
    integer, intent(in) :: m, n, lda, ldr
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(a, 'devblas_qr: a', status)) return
    if (has_gaps(r, 'devblas_qr: r', status)) return
    call check(c_qr(stream%pointer, int(m, c_int64_t), int(n, c_int64_t), address(a), DEVBLAS_C_64F, int(lda, &
        c_int64_t), address(r), int(ldr, c_int64_t)), status)
    call settle(c_settle_stream, stream%pointer, [address(a), address(r)])
  end subroutine

  subroutine heevd_raw(stream, uplo, n, a, a_type, lda, w, status)
    integer(c_int32_t), intent(in) :: uplo, a_type
    integer(c_int64_t), intent(in) :: n, lda
    type(c_ptr), intent(in) :: a, w
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    call check(c_heevd(stream%pointer, uplo, n, a, a_type, lda, w), status)
  end subroutine

  subroutine heevd_s(stream, uplo, n, a, lda, w, status)
    integer(c_int32_t), intent(in) :: uplo
    integer, intent(in) :: n, lda
    real(c_float), dimension(..), target, intent(inout) :: a, w
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(a, 'devblas_heevd: a', status)) return
    if (has_gaps(w, 'devblas_heevd: w', status)) return
    call check(c_heevd(stream%pointer, uplo, int(n, c_int64_t), address(a), DEVBLAS_R_32F, int(lda, c_int64_t), &
        address(w)), status)
    call settle(c_settle_stream, stream%pointer, [address(a), address(w)])
  end subroutine

  subroutine heevd_d(stream, uplo, n, a, lda, w, status)
    integer(c_int32_t), intent(in) :: uplo
    integer, intent(in) :: n, lda
    real(c_double), dimension(..), target, intent(inout) :: a, w
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(a, 'devblas_heevd: a', status)) return
    if (has_gaps(w, 'devblas_heevd: w', status)) return
    call check(c_heevd(stream%pointer, uplo, int(n, c_int64_t), address(a), DEVBLAS_R_64F, int(lda, c_int64_t), &
        address(w)), status)
    call settle(c_settle_stream, stream%pointer, [address(a), address(w)])
  end subroutine

  subroutine heevd_c(stream, uplo, n, a, lda, w, status)
    complex(c_float_complex), dimension(..), target, intent(inout) :: a
    integer(c_int32_t), intent(in) :: uplo
    integer, intent(in) :: n, lda
    real(c_float), dimension(..), target, intent(inout) :: w
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(a, 'devblas_heevd: a', status)) return
    if (has_gaps(w, 'devblas_heevd: w', status)) return
    call check(c_heevd(stream%pointer, uplo, int(n, c_int64_t), address(a), DEVBLAS_C_32F, int(lda, c_int64_t), &
        address(w)), status)
    call settle(c_settle_stream, stream%pointer, [address(a), address(w)])
  end subroutine

  subroutine heevd_z(stream, uplo, n, a, lda, w, status)
    complex(c_double_complex), dimension(..), target, intent(inout) :: a
    integer(c_int32_t), intent(in) :: uplo
    integer, intent(in) :: n, lda
    real(c_double), dimension(..), target, intent(inout) :: w
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(a, 'devblas_heevd: a', status)) return
    if (has_gaps(w, 'devblas_heevd: w', status)) return
    call check(c_heevd(stream%pointer, uplo, int(n, c_int64_t), address(a), DEVBLAS_C_64F, int(lda, c_int64_t), &
        address(w)), status)
    call settle(c_settle_stream, stream%pointer, [address(a), address(w)])
  end subroutine

  subroutine heevdx_raw(stream, job, uplo, n, m, a, a_type, lda, w, status)
    integer(c_int32_t), intent(in) :: job, uplo, a_type
    integer(c_int64_t), intent(in) :: n, m, lda
    type(c_ptr), intent(in) :: a, w
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    call check(c_heevdx(stream%pointer, job, uplo, n, m, a, a_type, lda, w), status)
  end subroutine

  subroutine heevdx_s(stream, job, uplo, n, m, a, lda, w, status)
    integer(c_int32_t), intent(in) :: job, uplo
    integer, intent(in) :: n, m, lda
    real(c_float), dimension(..), target, intent(inout) :: a, w
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(a, 'devblas_heevdx: a', status)) return
    if (has_gaps(w, 'devblas_heevdx: w', status)) return
    call check(c_heevdx(stream%pointer, job, uplo, int(n, c_int64_t), int(m, c_int64_t), address(a), DEVBLAS_R_32F, &
        int(lda, c_int64_t), address(w)), status)
    call settle(c_settle_stream, stream%pointer, [address(a), address(w)])
  end subroutine

  subroutine heevdx_d(stream, job, uplo, n, m, a, lda, w, status)
    integer(c_int32_t), intent(in) :: job, uplo
    integer, intent(in) :: n, m, lda
    real(c_double), dimension(..), target, intent(inout) :: a, w
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(a, 'devblas_heevdx: a', status)) return
    if (has_gaps(w, 'devblas_heevdx: w', status)) return
    call check(c_heevdx(stream%pointer, job, uplo, int(n, c_int64_t), int(m, c_int64_t), address(a), DEVBLAS_R_64F, &
        int(lda, c_int64_t), address(w)), status)
    call settle(c_settle_stream, stream%pointer, [address(a), address(w)])
  end subroutine

  subroutine heevdx_c(stream, job, uplo, n, m, a, lda, w, status)
    complex(c_float_complex), dimension(..), target, intent(inout) :: a
    integer(c_int32_t), intent(in) :: job, uplo
    integer, intent(in) :: n, m, lda
    real(c_float), dimension(..), target, intent(inout) :: w
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(a, 'devblas_heevdx: a', status)) return
    if (has_gaps(w, 'devblas_heevdx: w', status)) return
    call check(c_heevdx(stream%pointer, job, uplo, int(n, c_int64_t), int(m, c_int64_t), address(a), DEVBLAS_C_32F, &
        int(lda, c_int64_t), address(w)), status)
    call settle(c_settle_stream, stream%pointer, [address(a), address(w)])
  end subroutine

  subroutine heevdx_z(stream, job, uplo, n, m, a, lda, w, status)
    complex(c_double_complex), dimension(..), target, intent(inout) :: a
    integer(c_int32_t), intent(in) :: job, uplo
    integer, intent(in) :: n, m, lda
    real(c_double), dimension(..), target, intent(inout) :: w
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(a, 'devblas_heevdx: a', status)) return
    if (has_gaps(w, 'devblas_heevdx: w', status)) return
    call check(c_heevdx(stream%pointer, job, uplo, int(n, c_int64_t), int(m, c_int64_t), address(a), DEVBLAS_C_64F, &
        int(lda, c_int64_t), address(w)), status)
    call settle(c_settle_stream, stream%pointer, [address(a), address(w)])
  end subroutine

  subroutine heevdx_strided_batched_raw(stream, job, uplo, n, m, a, a_type, lda, stride_a, w, stride_w, batch, status)
    integer(c_int32_t), intent(in) :: job, uplo, a_type
    integer(c_int64_t), intent(in) :: n, m, lda, stride_a, stride_w, batch
    type(c_ptr), intent(in) :: a, w
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    call check(c_heevdx_strided_batched(stream%pointer, job, uplo, n, m, a, a_type, lda, stride_a, w, stride_w, &
        batch), status)
  end subroutine

  subroutine heevdx_strided_batched_s(stream, job, uplo, n, m, a, lda, stride_a, w, stride_w, batch, status)
    integer(c_int32_t), intent(in) :: job, uplo
    integer, intent(in) :: n, m, lda, stride_a, stride_w, batch
    real(c_float), dimension(..), target, intent(inout) :: a, w
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(a, 'devblas_heevdx_strided_batched: a', status)) return
    if (has_gaps(w, 'devblas_heevdx_strided_batched: w', status)) return
    call check(c_heevdx_strided_batched(stream%pointer, job, uplo, int(n, c_int64_t), int(m, c_int64_t), address(a), &
        DEVBLAS_R_32F, int(lda, c_int64_t), int(stride_a, c_int64_t), address(w), int(stride_w, c_int64_t), int(batch, &
        c_int64_t)), status)
    call settle(c_settle_stream, stream%pointer, [address(a), address(w)])
  end subroutine

  subroutine heevdx_strided_batched_d(stream, job, uplo, n, m, a, lda, stride_a, w, stride_w, batch, status)
    integer(c_int32_t), intent(in) :: job, uplo
    integer, intent(in) :: n, m, lda, stride_a, stride_w, batch
    real(c_double), dimension(..), target, intent(inout) :: a, w
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(a, 'devblas_heevdx_strided_batched: a', status)) return
    if (has_gaps(w, 'devblas_heevdx_strided_batched: w', status)) return
    call check(c_heevdx_strided_batched(stream%pointer, job, uplo, int(n, c_int64_t), int(m, c_int64_t), address(a), &
        DEVBLAS_R_64F, int(lda, c_int64_t), int(stride_a, c_int64_t), address(w), int(stride_w, c_int64_t), int(batch, &
        c_int64_t)), status)
    call settle(c_settle_stream, stream%pointer, [address(a), address(w)])
  end subroutine

  subroutine heevdx_strided_batched_c(stream, job, uplo, n, m, a, lda, stride_a, w, stride_w, batch, status)
    complex(c_float_complex), dimension(..), target, intent(inout) :: a
    integer(c_int32_t), intent(in) :: job, uplo
    integer, intent(in) :: n, m, lda, stride_a, stride_w, batch
    real(c_float), dimension(..), target, intent(inout) :: w
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(a, 'devblas_heevdx_strided_batched: a', status)) return
    if (has_gaps(w, 'devblas_heevdx_strided_batched: w', status)) return
    call check(c_heevdx_strided_batched(stream%pointer, job, uplo, int(n, c_int64_t), int(m, c_int64_t), address(a), &
        DEVBLAS_C_32F, int(lda, c_int64_t), int(stride_a, c_int64_t), address(w), int(stride_w, c_int64_t), int(batch, &
        c_int64_t)), status)
    call settle(c_settle_stream, stream%pointer, [address(a), address(w)])
  end subroutine

  subroutine heevdx_strided_batched_z(stream, job, uplo, n, m, a, lda, stride_a, w, stride_w, batch, status)
    complex(c_double_complex), dimension(..), target, intent(inout) :: a
    integer(c_int32_t), intent(in) :: job, uplo
    integer, intent(in) :: n, m, lda, stride_a, stride_w, batch
    real(c_double), dimension(..), target, intent(inout) :: w
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(a, 'devblas_heevdx_strided_batched: a', status)) return
    if (has_gaps(w, 'devblas_heevdx_strided_batched: w', status)) return
    call check(c_heevdx_strided_batched(stream%pointer, job, uplo, int(n, c_int64_t), int(m, c_int64_t), address(a), &
        DEVBLAS_C_64F, int(lda, c_int64_t), int(stride_a, c_int64_t), address(w), int(stride_w, c_int64_t), int(batch, &
        c_int64_t)), status)
    call settle(c_settle_stream, stream%pointer, [address(a), address(w)])
  end subroutine

  subroutine hegvd_raw(stream, uplo, n, a, a_type, lda, b, ldb, w, status)
    integer(c_int32_t), intent(in) :: uplo, a_type
    integer(c_int64_t), intent(in) :: n, lda, ldb
    type(c_ptr), intent(in) :: a, b, w
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    call check(c_hegvd(stream%pointer, uplo, n, a, a_type, lda, b, ldb, w), status)
  end subroutine

  subroutine hegvd_s(stream, uplo, n, a, lda, b, ldb, w, status)
    integer(c_int32_t), intent(in) :: uplo
    integer, intent(in) :: n, lda, ldb
    real(c_float), dimension(..), target, intent(inout) :: a, b, w
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(a, 'devblas_hegvd: a', status)) return
    if (has_gaps(b, 'devblas_hegvd: b', status)) return
    if (has_gaps(w, 'devblas_hegvd: w', status)) return
    call check(c_hegvd(stream%pointer, uplo, int(n, c_int64_t), address(a), DEVBLAS_R_32F, int(lda, c_int64_t), &
        address(b), int(ldb, c_int64_t), address(w)), status)
    call settle(c_settle_stream, stream%pointer, [address(a), address(b), address(w)])
  end subroutine

  subroutine hegvd_d(stream, uplo, n, a, lda, b, ldb, w, status)
    integer(c_int32_t), intent(in) :: uplo
    integer, intent(in) :: n, lda, ldb
    real(c_double), dimension(..), target, intent(inout) :: a, b, w
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(a, 'devblas_hegvd: a', status)) return
    if (has_gaps(b, 'devblas_hegvd: b', status)) return
    if (has_gaps(w, 'devblas_hegvd: w', status)) return
    call check(c_hegvd(stream%pointer, uplo, int(n, c_int64_t), address(a), DEVBLAS_R_64F, int(lda, c_int64_t), &
        address(b), int(ldb, c_int64_t), address(w)), status)
    call settle(c_settle_stream, stream%pointer, [address(a), address(b), address(w)])
  end subroutine

  subroutine hegvd_c(stream, uplo, n, a, lda, b, ldb, w, status)
    complex(c_float_complex), dimension(..), target, intent(inout) :: a, b
    integer(c_int32_t), intent(in) :: uplo
    integer, intent(in) :: n, lda, ldb
    real(c_float), dimension(..), target, intent(inout) :: w
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(a, 'devblas_hegvd: a', status)) return
    if (has_gaps(b, 'devblas_hegvd: b', status)) return
    if (has_gaps(w, 'devblas_hegvd: w', status)) return
    call check(c_hegvd(stream%pointer, uplo, int(n, c_int64_t), address(a), DEVBLAS_C_32F, int(lda, c_int64_t), &
        address(b), int(ldb, c_int64_t), address(w)), status)
    call settle(c_settle_stream, stream%pointer, [address(a), address(b), address(w)])
  end subroutine

  subroutine hegvd_z(stream, uplo, n, a, lda, b, ldb, w, status)
    complex(c_double_complex), dimension(..), target, intent(inout) :: a, b
    integer(c_int32_t), intent(in) :: uplo
    integer, intent(in) :: n, lda, ldb
    real(c_double), dimension(..), target, intent(inout) :: w
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(a, 'devblas_hegvd: a', status)) return
    if (has_gaps(b, 'devblas_hegvd: b', status)) return
    if (has_gaps(w, 'devblas_hegvd: w', status)) return
    call check(c_hegvd(stream%pointer, uplo, int(n, c_int64_t), address(a), DEVBLAS_C_64F, int(lda, c_int64_t), &
        address(b), int(ldb, c_int64_t), address(w)), status)
    call settle(c_settle_stream, stream%pointer, [address(a), address(b), address(w)])
  end subroutine

  subroutine hegvdx_raw(stream, job, uplo, n, m, a, a_type, lda, b, ldb, w, status)
    integer(c_int32_t), intent(in) :: job, uplo, a_type
    integer(c_int64_t), intent(in) :: n, m, lda, ldb
    type(c_ptr), intent(in) :: a, b, w
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    call check(c_hegvdx(stream%pointer, job, uplo, n, m, a, a_type, lda, b, ldb, w), status)
  end subroutine

  subroutine hegvdx_s(stream, job, uplo, n, m, a, lda, b, ldb, w, status)
    integer(c_int32_t), intent(in) :: job, uplo
    integer, intent(in) :: n, m, lda, ldb
    real(c_float), dimension(..), target, intent(inout) :: a, b, w
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(a, 'devblas_hegvdx: a', status)) return
    if (has_gaps(b, 'devblas_hegvdx: b', status)) return
    if (has_gaps(w, 'devblas_hegvdx: w', status)) return
    call check(c_hegvdx(stream%pointer, job, uplo, int(n, c_int64_t), int(m, c_int64_t), address(a), DEVBLAS_R_32F, &
        int(lda, c_int64_t), address(b), int(ldb, c_int64_t), address(w)), status)
    call settle(c_settle_stream, stream%pointer, [address(a), address(b), address(w)])
  end subroutine

  subroutine hegvdx_d(stream, job, uplo, n, m, a, lda, b, ldb, w, status)
    integer(c_int32_t), intent(in) :: job, uplo
    integer, intent(in) :: n, m, lda, ldb
    real(c_double), dimension(..), target, intent(inout) :: a, b, w
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(a, 'devblas_hegvdx: a', status)) return
    if (has_gaps(b, 'devblas_hegvdx: b', status)) return
    if (has_gaps(w, 'devblas_hegvdx: w', status)) return
    call check(c_hegvdx(stream%pointer, job, uplo, int(n, c_int64_t), int(m, c_int64_t), address(a), DEVBLAS_R_64F, &
        int(lda, c_int64_t), address(b), int(ldb, c_int64_t), address(w)), status)
    call settle(c_settle_stream, stream%pointer, [address(a), address(b), address(w)])
  end subroutine

  subroutine hegvdx_c(stream, job, uplo, n, m, a, lda, b, ldb, w, status)
    complex(c_float_complex), dimension(..), target, intent(inout) :: a, b
    integer(c_int32_t), intent(in) :: job, uplo
    integer, intent(in) :: n, m, lda, ldb
    real(c_float), dimension(..), target, intent(inout) :: w
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(a, 'devblas_hegvdx: a', status)) return
    if (has_gaps(b, 'devblas_hegvdx: b', status)) return
    if (has_gaps(w, 'devblas_hegvdx: w', status)) return
    call check(c_hegvdx(stream%pointer, job, uplo, int(n, c_int64_t), int(m, c_int64_t), address(a), DEVBLAS_C_32F, &
        int(lda, c_int64_t), address(b), int(ldb, c_int64_t), address(w)), status)
    call settle(c_settle_stream, stream%pointer, [address(a), address(b), address(w)])
  end subroutine

  subroutine hegvdx_z(stream, job, uplo, n, m, a, lda, b, ldb, w, status)
    complex(c_double_complex), dimension(..), target, intent(inout) :: a, b
    integer(c_int32_t), intent(in) :: job, uplo
    integer, intent(in) :: n, m, lda, ldb
    real(c_double), dimension(..), target, intent(inout) :: w
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(a, 'devblas_hegvdx: a', status)) return
    if (has_gaps(b, 'devblas_hegvdx: b', status)) return
    if (has_gaps(w, 'devblas_hegvdx: w', status)) return
    call check(c_hegvdx(stream%pointer, job, uplo, int(n, c_int64_t), int(m, c_int64_t), address(a), DEVBLAS_C_64F, &
        int(lda, c_int64_t), address(b), int(ldb, c_int64_t), address(w)), status)
    call settle(c_settle_stream, stream%pointer, [address(a), address(b), address(w)])
  end subroutine

  subroutine hegvdx_strided_batched_raw(stream, job, uplo, n, m, a, a_type, lda, stride_a, b, ldb, stride_b, w, &
      stride_w, batch, status)
    integer(c_int32_t), intent(in) :: job, uplo, a_type
    integer(c_int64_t), intent(in) :: n, m, lda, stride_a, ldb, stride_b, stride_w, batch
    type(c_ptr), intent(in) :: a, b, w
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    call check(c_hegvdx_strided_batched(stream%pointer, job, uplo, n, m, a, a_type, lda, stride_a, b, ldb, stride_b, &
        w, stride_w, batch), status)
  end subroutine

  subroutine hegvdx_strided_batched_s(stream, job, uplo, n, m, a, lda, stride_a, b, ldb, stride_b, w, stride_w, batch, &
      status)
    integer(c_int32_t), intent(in) :: job, uplo
    integer, intent(in) :: n, m, lda, stride_a, ldb, stride_b, stride_w, batch
    real(c_float), dimension(..), target, intent(inout) :: a, b, w
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(a, 'devblas_hegvdx_strided_batched: a', status)) return
    if (has_gaps(b, 'devblas_hegvdx_strided_batched: b', status)) return
    if (has_gaps(w, 'devblas_hegvdx_strided_batched: w', status)) return
    call check(c_hegvdx_strided_batched(stream%pointer, job, uplo, int(n, c_int64_t), int(m, c_int64_t), address(a), &
        DEVBLAS_R_32F, int(lda, c_int64_t), int(stride_a, c_int64_t), address(b), int(ldb, c_int64_t), int(stride_b, &
        c_int64_t), address(w), int(stride_w, c_int64_t), int(batch, c_int64_t)), status)
    call settle(c_settle_stream, stream%pointer, [address(a), address(b), address(w)])
  end subroutine

  subroutine hegvdx_strided_batched_d(stream, job, uplo, n, m, a, lda, stride_a, b, ldb, stride_b, w, stride_w, batch, &
      status)
    integer(c_int32_t), intent(in) :: job, uplo
    integer, intent(in) :: n, m, lda, stride_a, ldb, stride_b, stride_w, batch
    real(c_double), dimension(..), target, intent(inout) :: a, b, w
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(a, 'devblas_hegvdx_strided_batched: a', status)) return
    if (has_gaps(b, 'devblas_hegvdx_strided_batched: b', status)) return
    if (has_gaps(w, 'devblas_hegvdx_strided_batched: w', status)) return
    call check(c_hegvdx_strided_batched(stream%pointer, job, uplo, int(n, c_int64_t), int(m, c_int64_t), address(a), &
        DEVBLAS_R_64F, int(lda, c_int64_t), int(stride_a, c_int64_t), address(b), int(ldb, c_int64_t), int(stride_b, &
        c_int64_t), address(w), int(stride_w, c_int64_t), int(batch, c_int64_t)), status)
    call settle(c_settle_stream, stream%pointer, [address(a), address(b), address(w)])
  end subroutine

  subroutine hegvdx_strided_batched_c(stream, job, uplo, n, m, a, lda, stride_a, b, ldb, stride_b, w, stride_w, batch, &
      status)
    complex(c_float_complex), dimension(..), target, intent(inout) :: a, b
    integer(c_int32_t), intent(in) :: job, uplo
    integer, intent(in) :: n, m, lda, stride_a, ldb, stride_b, stride_w, batch
    real(c_float), dimension(..), target, intent(inout) :: w
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(a, 'devblas_hegvdx_strided_batched: a', status)) return
    if (has_gaps(b, 'devblas_hegvdx_strided_batched: b', status)) return
    if (has_gaps(w, 'devblas_hegvdx_strided_batched: w', status)) return
    call check(c_hegvdx_strided_batched(stream%pointer, job, uplo, int(n, c_int64_t), int(m, c_int64_t), address(a), &
        DEVBLAS_C_32F, int(lda, c_int64_t), int(stride_a, c_int64_t), address(b), int(ldb, c_int64_t), int(stride_b, &
        c_int64_t), address(w), int(stride_w, c_int64_t), int(batch, c_int64_t)), status)
    call settle(c_settle_stream, stream%pointer, [address(a), address(b), address(w)])
  end subroutine

  subroutine hegvdx_strided_batched_z(stream, job, uplo, n, m, a, lda, stride_a, b, ldb, stride_b, w, stride_w, batch, &
      status)
    complex(c_double_complex), dimension(..), target, intent(inout) :: a, b
    integer(c_int32_t), intent(in) :: job, uplo
    integer, intent(in) :: n, m, lda, stride_a, ldb, stride_b, stride_w, batch
    real(c_double), dimension(..), target, intent(inout) :: w
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(a, 'devblas_hegvdx_strided_batched: a', status)) return
    if (has_gaps(b, 'devblas_hegvdx_strided_batched: b', status)) return
    if (has_gaps(w, 'devblas_hegvdx_strided_batched: w', status)) return
    call check(c_hegvdx_strided_batched(stream%pointer, job, uplo, int(n, c_int64_t), int(m, c_int64_t), address(a), &
        DEVBLAS_C_64F, int(lda, c_int64_t), int(stride_a, c_int64_t), address(b), int(ldb, c_int64_t), int(stride_b, &
        c_int64_t), address(w), int(stride_w, c_int64_t), int(batch, c_int64_t)), status)
    call settle(c_settle_stream, stream%pointer, [address(a), address(b), address(w)])
  end subroutine

  subroutine refuse_raw(message, status)
    character(*), intent(in), optional :: message
    integer, intent(out), optional :: status
    character(:, c_char), allocatable, target :: message_text
    if (present(message)) message_text = trim(message) // c_null_char
    call check(c_refuse(text_address(message_text)), status)
  end subroutine

  subroutine solver_create_raw(stream, layout, panel, ranks, metric, solver, status)
    integer(c_int32_t), intent(in) :: layout
    integer(c_int64_t), intent(in) :: panel
    type(devblas_operator), intent(in) :: metric
    type(devblas_ranks), dimension(..), target, intent(in), optional :: ranks
    type(devblas_solver), target, intent(out) :: solver
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(ranks, 'devblas_solver_create: ranks', status)) return
    call check(c_solver_create(stream%pointer, layout, panel, address(ranks), metric%pointer, c_loc(solver%pointer)), &
        status)
    call settle(c_settle_stream, stream%pointer, [address(ranks)])
  end subroutine

  subroutine solver_create_narrow(stream, layout, panel, ranks, metric, solver, status)
    integer(c_int32_t), intent(in) :: layout, panel
    type(devblas_operator), intent(in) :: metric
    type(devblas_ranks), dimension(..), target, intent(in), optional :: ranks
    type(devblas_solver), target, intent(out) :: solver
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(ranks, 'devblas_solver_create: ranks', status)) return
    call check(c_solver_create(stream%pointer, layout, int(panel, c_int64_t), address(ranks), metric%pointer, &
        c_loc(solver%pointer)), status)
    call settle(c_settle_stream, stream%pointer, [address(ranks)])
  end subroutine

  subroutine solver_destroy_raw(solver, status)
    type(devblas_solver), intent(in) :: solver
    integer, intent(out), optional :: status
    call check(c_solver_destroy(solver%pointer), status)
  end subroutine

  subroutine settle_solver_raw(solver, arrays, count, status)
    integer(c_int64_t), intent(in) :: count
    type(c_ptr), dimension(*), target, intent(in) :: arrays
    type(devblas_solver), intent(in) :: solver
    integer, intent(out), optional :: status
    call check(c_settle_solver(solver%pointer, c_loc(arrays), count), status)
  end subroutine

  subroutine settle_solver_narrow(solver, arrays, count, status)
    integer(c_int32_t), intent(in) :: count
    type(c_ptr), dimension(*), target, intent(in) :: arrays
    type(devblas_solver), intent(in) :: solver
    integer, intent(out), optional :: status
    call check(c_settle_solver(solver%pointer, c_loc(arrays), int(count, c_int64_t)), status)
  end subroutine

  subroutine randomize_raw(solver, seed, x, status)
    integer(c_int64_t), intent(in) :: seed
    type(devblas_block), intent(in) :: x
    type(devblas_solver), intent(in) :: solver
    integer, intent(out), optional :: status
    call check(c_randomize(solver%pointer, seed, x), status)
  end subroutine

  subroutine randomize_s(solver, seed, points, vectors, x, ldx, status)
    integer, intent(in) :: seed, points, vectors, ldx
    real(c_float), dimension(..), target, intent(inout) :: x
    type(devblas_solver), intent(in) :: solver
    integer, intent(out), optional :: status
    if (has_gaps(x, 'devblas_randomize: x', status)) return
    call check(c_randomize(solver%pointer, int(seed, c_int64_t), devblas_block(address(x), DEVBLAS_R_32F, int(points, &
        c_int64_t), int(vectors, c_int64_t), int(ldx, c_int64_t))), status)
    call settle(c_settle_solver, solver%pointer, [address(x)])
  end subroutine

  subroutine randomize_d(solver, seed, points, vectors, x, ldx, status)
    integer, intent(in) :: seed, points, vectors, ldx
    real(c_double), dimension(..), target, intent(inout) :: x
    type(devblas_solver), intent(in) :: solver
    integer, intent(out), optional :: status
    if (has_gaps(x, 'devblas_randomize: x', status)) return
    call check(c_randomize(solver%pointer, int(seed, c_int64_t), devblas_block(address(x), DEVBLAS_R_64F, int(points, &
        c_int64_t), int(vectors, c_int64_t), int(ldx, c_int64_t))), status)
    call settle(c_settle_solver, solver%pointer, [address(x)])
  end subroutine

  subroutine randomize_c(solver, seed, points, vectors, x, ldx, status)
    complex(c_float_complex), dimension(..), target, intent(inout) :: x
    integer, intent(in) :: seed, points, vectors, ldx
    type(devblas_solver), intent(in) :: solver
    integer, intent(out), optional :: status
    if (has_gaps(x, 'devblas_randomize: x', status)) return
    call check(c_randomize(solver%pointer, int(seed, c_int64_t), devblas_block(address(x), DEVBLAS_C_32F, int(points, &
        c_int64_t), int(vectors, c_int64_t), int(ldx, c_int64_t))), status)
    call settle(c_settle_solver, solver%pointer, [address(x)])
  end subroutine

  subroutine randomize_z(solver, seed, points, vectors, x, ldx, status)
    complex(c_double_complex), dimension(..), target, intent(inout) :: x
    integer, intent(in) :: seed, points, vectors, ldx
    type(devblas_solver), intent(in) :: solver
    integer, intent(out), optional :: status
    if (has_gaps(x, 'devblas_randomize: x', status)) return
    call check(c_randomize(solver%pointer, int(seed, c_int64_t), devblas_block(address(x), DEVBLAS_C_64F, int(points, &
        c_int64_t), int(vectors, c_int64_t), int(ldx, c_int64_t))), status)
    call settle(c_settle_solver, solver%pointer, [address(x)])
  end subroutine

  subroutine lanczos_bounds_raw(solver, h, data_type, points, steps, lowest, highest, status)
    integer(c_int32_t), intent(in) :: data_type
    integer(c_int64_t), intent(in) :: points, steps
    real(c_double), dimension(..), target, intent(inout) :: lowest, highest
    type(devblas_operator), intent(in) :: h
    type(devblas_solver), intent(in) :: solver
    integer, intent(out), optional :: status
    if (has_gaps(lowest, 'devblas_lanczos_bounds: lowest', status)) return
    if (has_gaps(highest, 'devblas_lanczos_bounds: highest', status)) return
    call check(c_lanczos_bounds(solver%pointer, h%pointer, data_type, points, steps, address(lowest), &
        address(highest)), status)
    call settle(c_settle_solver, solver%pointer, [address(lowest), address(highest)])
  end subroutine

  subroutine lanczos_bounds_narrow(solver, h, data_type, points, steps, lowest, highest, status)
    integer(c_int32_t), intent(in) :: data_type, points, steps
    real(c_double), dimension(..), target, intent(inout) :: lowest, highest
    type(devblas_operator), intent(in) :: h
    type(devblas_solver), intent(in) :: solver
    integer, intent(out), optional :: status
    if (has_gaps(lowest, 'devblas_lanczos_bounds: lowest', status)) return
    if (has_gaps(highest, 'devblas_lanczos_bounds: highest', status)) return
    call check(c_lanczos_bounds(solver%pointer, h%pointer, data_type, int(points, c_int64_t), int(steps, c_int64_t), &
        address(lowest), address(highest)), status)
    call settle(c_settle_solver, solver%pointer, [address(lowest), address(highest)])
  end subroutine

  subroutine filter_raw(solver, h, p, x, compute, status)
    integer(c_int32_t), intent(in) :: compute
    type(devblas_block), intent(in) :: x
    type(devblas_operator), intent(in) :: h
    type(devblas_polynomial), intent(in) :: p
    type(devblas_solver), intent(in) :: solver
    integer, intent(out), optional :: status
    call check(c_filter(solver%pointer, h%pointer, p, x, compute), status)
  end subroutine

  subroutine filter_s(solver, h, p, points, vectors, x, ldx, compute, status)
    integer(c_int32_t), intent(in), optional :: compute
    integer, intent(in) :: points, vectors, ldx
    real(c_float), dimension(..), target, intent(inout) :: x
    type(devblas_operator), intent(in) :: h
    type(devblas_polynomial), intent(in) :: p
    type(devblas_solver), intent(in) :: solver
    integer, intent(out), optional :: status
    if (has_gaps(x, 'devblas_filter: x', status)) return
    call check(c_filter(solver%pointer, h%pointer, p, devblas_block(address(x), DEVBLAS_R_32F, int(points, c_int64_t), &
        int(vectors, c_int64_t), int(ldx, c_int64_t)), compute_or_default(compute)), status)
    call settle(c_settle_solver, solver%pointer, [address(x)])
  end subroutine

  subroutine filter_d(solver, h, p, points, vectors, x, ldx, compute, status)
    integer(c_int32_t), intent(in), optional :: compute
    integer, intent(in) :: points, vectors, ldx
    real(c_double), dimension(..), target, intent(inout) :: x
    type(devblas_operator), intent(in) :: h
    type(devblas_polynomial), intent(in) :: p
    type(devblas_solver), intent(in) :: solver
    integer, intent(out), optional :: status
    if (has_gaps(x, 'devblas_filter: x', status)) return
    call check(c_filter(solver%pointer, h%pointer, p, devblas_block(address(x), DEVBLAS_R_64F, int(points, c_int64_t), &
        int(vectors, c_int64_t), int(ldx, c_int64_t)), compute_or_default(compute)), status)
    call settle(c_settle_solver, solver%pointer, [address(x)])
  end subroutine

  subroutine filter_c(solver, h, p, points, vectors, x, ldx, compute, status)
    complex(c_float_complex), dimension(..), target, intent(inout) :: x
    integer(c_int32_t), intent(in), optional :: compute
    integer, intent(in) :: points, vectors, ldx
    type(devblas_operator), intent(in) :: h
    type(devblas_polynomial), intent(in) :: p
    type(devblas_solver), intent(in) :: solver
    integer, intent(out), optional :: status
    if (has_gaps(x, 'devblas_filter: x', status)) return
    call check(c_filter(solver%pointer, h%pointer, p, devblas_block(address(x), DEVBLAS_C_32F, int(points, c_int64_t), &
        int(vectors, c_int64_t), int(ldx, c_int64_t)), compute_or_default(compute)), status)
    call settle(c_settle_solver, solver%pointer, [address(x)])
  end subroutine

  subroutine filter_z(solver, h, p, points, vectors, x, ldx, compute, status)
    complex(c_double_complex), dimension(..), target, intent(inout) :: x
    integer(c_int32_t), intent(in), optional :: compute
    integer, intent(in) :: points, vectors, ldx
    type(devblas_operator), intent(in) :: h
    type(devblas_polynomial), intent(in) :: p
    type(devblas_solver), intent(in) :: solver
    integer, intent(out), optional :: status
    if (has_gaps(x, 'devblas_filter: x', status)) return
    call check(c_filter(solver%pointer, h%pointer, p, devblas_block(address(x), DEVBLAS_C_64F, int(points, c_int64_t), &
        int(vectors, c_int64_t), int(ldx, c_int64_t)), compute_or_default(compute)), status)
    call settle(c_settle_solver, solver%pointer, [address(x)])
  end subroutine

  subroutine residual_filter_raw(solver, h, p, x, w, compute, status)
    integer(c_int32_t), intent(in) :: compute
    type(c_ptr), intent(in) :: w
    type(devblas_block), intent(in) :: x
    type(devblas_operator), intent(in) :: h
    type(devblas_polynomial), intent(in) :: p
    type(devblas_solver), intent(in) :: solver
    integer, intent(out), optional :: status
    call check(c_residual_filter(solver%pointer, h%pointer, p, x, w, compute), status)
  end subroutine

  subroutine residual_filter_s(solver, h, p, points, vectors, x, ldx, w, compute, status)
    integer(c_int32_t), intent(in), optional :: compute
    integer, intent(in) :: points, vectors, ldx
    real(c_float), dimension(..), target, intent(in) :: w
    real(c_float), dimension(..), target, intent(inout) :: x
    type(devblas_operator), intent(in) :: h
    type(devblas_polynomial), intent(in) :: p
    type(devblas_solver), intent(in) :: solver
    integer, intent(out), optional :: status
    if (has_gaps(x, 'devblas_residual_filter: x', status)) return
    if (has_gaps(w, 'devblas_residual_filter: w', status)) return
    call check(c_residual_filter(solver%pointer, h%pointer, p, devblas_block(address(x), DEVBLAS_R_32F, int(points, &
        c_int64_t), int(vectors, c_int64_t), int(ldx, c_int64_t)), address(w), compute_or_default(compute)), status)
    call settle(c_settle_solver, solver%pointer, [address(x), address(w)])
  end subroutine

  subroutine residual_filter_d(solver, h, p, points, vectors, x, ldx, w, compute, status)
    integer(c_int32_t), intent(in), optional :: compute
    integer, intent(in) :: points, vectors, ldx
    real(c_double), dimension(..), target, intent(in) :: w
    real(c_double), dimension(..), target, intent(inout) :: x
    type(devblas_operator), intent(in) :: h
    type(devblas_polynomial), intent(in) :: p
    type(devblas_solver), intent(in) :: solver
    integer, intent(out), optional :: status
    if (has_gaps(x, 'devblas_residual_filter: x', status)) return
    if (has_gaps(w, 'devblas_residual_filter: w', status)) return
    call check(c_residual_filter(solver%pointer, h%pointer, p, devblas_block(address(x), DEVBLAS_R_64F, int(points, &
        c_int64_t), int(vectors, c_int64_t), int(ldx, c_int64_t)), address(w), compute_or_default(compute)), status)
    call settle(c_settle_solver, solver%pointer, [address(x), address(w)])
  end subroutine

  subroutine residual_filter_c(solver, h, p, points, vectors, x, ldx, w, compute, status)
    complex(c_float_complex), dimension(..), target, intent(inout) :: x
    integer(c_int32_t), intent(in), optional :: compute
    integer, intent(in) :: points, vectors, ldx
    real(c_float), dimension(..), target, intent(in) :: w
    type(devblas_operator), intent(in) :: h
    type(devblas_polynomial), intent(in) :: p
    type(devblas_solver), intent(in) :: solver
    integer, intent(out), optional :: status
    if (has_gaps(x, 'devblas_residual_filter: x', status)) return
    if (has_gaps(w, 'devblas_residual_filter: w', status)) return
    call check(c_residual_filter(solver%pointer, h%pointer, p, devblas_block(address(x), DEVBLAS_C_32F, int(points, &
        c_int64_t), int(vectors, c_int64_t), int(ldx, c_int64_t)), address(w), compute_or_default(compute)), status)
    call settle(c_settle_solver, solver%pointer, [address(x), address(w)])
  end subroutine

  subroutine residual_filter_z(solver, h, p, points, vectors, x, ldx, w, compute, status)
    complex(c_double_complex), dimension(..), target, intent(inout) :: x
    integer(c_int32_t), intent(in), optional :: compute
    integer, intent(in) :: points, vectors, ldx
    real(c_double), dimension(..), target, intent(in) :: w
    type(devblas_operator), intent(in) :: h
    type(devblas_polynomial), intent(in) :: p
    type(devblas_solver), intent(in) :: solver
    integer, intent(out), optional :: status
    if (has_gaps(x, 'devblas_residual_filter: x', status)) return
    if (has_gaps(w, 'devblas_residual_filter: w', status)) return
    call check(c_residual_filter(solver%pointer, h%pointer, p, devblas_block(address(x), DEVBLAS_C_64F, int(points, &
        c_int64_t), int(vectors, c_int64_t), int(ldx, c_int64_t)), address(w), compute_or_default(compute)), status)
    call settle(c_settle_solver, solver%pointer, [address(x), address(w)])
  end subroutine

  subroutine overlap_raw(solver, x, s, lds, compute, status)
    integer(c_int32_t), intent(in) :: compute
    integer(c_int64_t), intent(in) :: lds
    type(c_ptr), intent(in) :: s
    type(devblas_block), intent(in) :: x
    type(devblas_solver), intent(in) :: solver
    integer, intent(out), optional :: status
    call check(c_overlap(solver%pointer, x, s, lds, compute), status)
  end subroutine

  subroutine overlap_s(solver, points, vectors, x, ldx, s, lds, compute, status)
    integer(c_int32_t), intent(in), optional :: compute
    integer, intent(in) :: points, vectors, ldx, lds
    real(c_float), dimension(..), target, intent(in) :: x
    real(c_float), dimension(..), target, intent(inout) :: s
    type(devblas_solver), intent(in) :: solver
    integer, intent(out), optional :: status
    if (has_gaps(x, 'devblas_overlap: x', status)) return
    if (has_gaps(s, 'devblas_overlap: s', status)) return
    call check(c_overlap(solver%pointer, devblas_block(address(x), DEVBLAS_R_32F, int(points, c_int64_t), int(vectors, &
        c_int64_t), int(ldx, c_int64_t)), address(s), int(lds, c_int64_t), compute_or_default(compute)), status)
    call settle(c_settle_solver, solver%pointer, [address(x), address(s)])
  end subroutine

  subroutine overlap_d(solver, points, vectors, x, ldx, s, lds, compute, status)
    integer(c_int32_t), intent(in), optional :: compute
    integer, intent(in) :: points, vectors, ldx, lds
    real(c_double), dimension(..), target, intent(in) :: x
    real(c_double), dimension(..), target, intent(inout) :: s
    type(devblas_solver), intent(in) :: solver
    integer, intent(out), optional :: status
    if (has_gaps(x, 'devblas_overlap: x', status)) return
    if (has_gaps(s, 'devblas_overlap: s', status)) return
    call check(c_overlap(solver%pointer, devblas_block(address(x), DEVBLAS_R_64F, int(points, c_int64_t), int(vectors, &
        c_int64_t), int(ldx, c_int64_t)), address(s), int(lds, c_int64_t), compute_or_default(compute)), status)
    call settle(c_settle_solver, solver%pointer, [address(x), address(s)])
  end subroutine

  subroutine overlap_c(solver, points, vectors, x, ldx, s, lds, compute, status)
    complex(c_float_complex), dimension(..), target, intent(in) :: x
    complex(c_float_complex), dimension(..), target, intent(inout) :: s
    integer(c_int32_t), intent(in), optional :: compute
    integer, intent(in) :: points, vectors, ldx, lds
    type(devblas_solver), intent(in) :: solver
    integer, intent(out), optional :: status
    if (has_gaps(x, 'devblas_overlap: x', status)) return
    if (has_gaps(s, 'devblas_overlap: s', status)) return
    call check(c_overlap(solver%pointer, devblas_block(address(x), DEVBLAS_C_32F, int(points, c_int64_t), int(vectors, &
        c_int64_t), int(ldx, c_int64_t)), address(s), int(lds, c_int64_t), compute_or_default(compute)), status)
    call settle(c_settle_solver, solver%pointer, [address(x), address(s)])
  end subroutine

  subroutine overlap_z(solver, points, vectors, x, ldx, s, lds, compute, status)
    complex(c_double_complex), dimension(..), target, intent(in) :: x
    complex(c_double_complex), dimension(..), target, intent(inout) :: s
    integer(c_int32_t), intent(in), optional :: compute
    integer, intent(in) :: points, vectors, ldx, lds
    type(devblas_solver), intent(in) :: solver
    integer, intent(out), optional :: status
    if (has_gaps(x, 'devblas_overlap: x', status)) return
    if (has_gaps(s, 'devblas_overlap: s', status)) return
    call check(c_overlap(solver%pointer, devblas_block(address(x), DEVBLAS_C_64F, int(points, c_int64_t), int(vectors, &
        c_int64_t), int(ldx, c_int64_t)), address(s), int(lds, c_int64_t), compute_or_default(compute)), status)
    call settle(c_settle_solver, solver%pointer, [address(x), address(s)])
  end subroutine

  subroutine subspace_matrix_raw(solver, h, x, a, lda, compute, status)
    integer(c_int32_t), intent(in) :: compute
    integer(c_int64_t), intent(in) :: lda
    type(c_ptr), intent(in) :: a
    type(devblas_block), intent(in) :: x
    type(devblas_operator), intent(in) :: h
    type(devblas_solver), intent(in) :: solver
    integer, intent(out), optional :: status
    call check(c_subspace_matrix(solver%pointer, h%pointer, x, a, lda, compute), status)
  end subroutine

  subroutine subspace_matrix_s(solver, h, points, vectors, x, ldx, a, lda, compute, status)
    integer(c_int32_t), intent(in), optional :: compute
    integer, intent(in) :: points, vectors, ldx, lda
    real(c_float), dimension(..), target, intent(in) :: x
    real(c_float), dimension(..), target, intent(inout) :: a
    type(devblas_operator), intent(in) :: h
    type(devblas_solver), intent(in) :: solver
    integer, intent(out), optional :: status
    if (has_gaps(x, 'devblas_subspace_matrix: x', status)) return
    if (has_gaps(a, 'devblas_subspace_matrix: a', status)) return
    call check(c_subspace_matrix(solver%pointer, h%pointer, devblas_block(address(x), DEVBLAS_R_32F, int(points, &
        c_int64_t), int(vectors, c_int64_t), int(ldx, c_int64_t)), address(a), int(lda, c_int64_t), &
        compute_or_default(compute)), status)
    call settle(c_settle_solver, solver%pointer, [address(x), address(a)])
  end subroutine

  subroutine subspace_matrix_d(solver, h, points, vectors, x, ldx, a, lda, compute, status)
    integer(c_int32_t), intent(in), optional :: compute
    integer, intent(in) :: points, vectors, ldx, lda
    real(c_double), dimension(..), target, intent(in) :: x
    real(c_double), dimension(..), target, intent(inout) :: a
    type(devblas_operator), intent(in) :: h
    type(devblas_solver), intent(in) :: solver
    integer, intent(out), optional :: status
    if (has_gaps(x, 'devblas_subspace_matrix: x', status)) return
    if (has_gaps(a, 'devblas_subspace_matrix: a', status)) return
    call check(c_subspace_matrix(solver%pointer, h%pointer, devblas_block(address(x), DEVBLAS_R_64F, int(points, &
        c_int64_t), int(vectors, c_int64_t), int(ldx, c_int64_t)), address(a), int(lda, c_int64_t), &
        compute_or_default(compute)), status)
    call settle(c_settle_solver, solver%pointer, [address(x), address(a)])
  end subroutine

  subroutine subspace_matrix_c(solver, h, points, vectors, x, ldx, a, lda, compute, status)
    complex(c_float_complex), dimension(..), target, intent(in) :: x
    complex(c_float_complex), dimension(..), target, intent(inout) :: a
    integer(c_int32_t), intent(in), optional :: compute
    integer, intent(in) :: points, vectors, ldx, lda
    type(devblas_operator), intent(in) :: h
    type(devblas_solver), intent(in) :: solver
    integer, intent(out), optional :: status
    if (has_gaps(x, 'devblas_subspace_matrix: x', status)) return
    if (has_gaps(a, 'devblas_subspace_matrix: a', status)) return
    call check(c_subspace_matrix(solver%pointer, h%pointer, devblas_block(address(x), DEVBLAS_C_32F, int(points, &
        c_int64_t), int(vectors, c_int64_t), int(ldx, c_int64_t)), address(a), int(lda, c_int64_t), &
        compute_or_default(compute)), status)
    call settle(c_settle_solver, solver%pointer, [address(x), address(a)])
  end subroutine

  subroutine subspace_matrix_z(solver, h, points, vectors, x, ldx, a, lda, compute, status)
    complex(c_double_complex), dimension(..), target, intent(in) :: x
    complex(c_double_complex), dimension(..), target, intent(inout) :: a
    integer(c_int32_t), intent(in), optional :: compute
    integer, intent(in) :: points, vectors, ldx, lda
    type(devblas_operator), intent(in) :: h
    type(devblas_solver), intent(in) :: solver
    integer, intent(out), optional :: status
    if (has_gaps(x, 'devblas_subspace_matrix: x', status)) return
    if (has_gaps(a, 'devblas_subspace_matrix: a', status)) return
    call check(c_subspace_matrix(solver%pointer, h%pointer, devblas_block(address(x), DEVBLAS_C_64F, int(points, &
        c_int64_t), int(vectors, c_int64_t), int(ldx, c_int64_t)), address(a), int(lda, c_int64_t), &
        compute_or_default(compute)), status)
    call settle(c_settle_solver, solver%pointer, [address(x), address(a)])
  end subroutine

  subroutine rotate_raw(solver, x, u, ldu, compute, status)
    integer(c_int32_t), intent(in) :: compute
    integer(c_int64_t), intent(in) :: ldu
    type(c_ptr), intent(in) :: u
    type(devblas_block), intent(in) :: x
    type(devblas_solver), intent(in) :: solver
    integer, intent(out), optional :: status
    call check(c_rotate(solver%pointer, x, u, ldu, compute), status)
  end subroutine

  subroutine rotate_s(solver, points, vectors, x, ldx, u, ldu, compute, status)
    integer(c_int32_t), intent(in), optional :: compute
    integer, intent(in) :: points, vectors, ldx, ldu
    real(c_float), dimension(..), target, intent(in) :: u
    real(c_float), dimension(..), target, intent(inout) :: x
    type(devblas_solver), intent(in) :: solver
    integer, intent(out), optional :: status
    if (has_gaps(x, 'devblas_rotate: x', status)) return
    if (has_gaps(u, 'devblas_rotate: u', status)) return
    call check(c_rotate(solver%pointer, devblas_block(address(x), DEVBLAS_R_32F, int(points, c_int64_t), int(vectors, &
        c_int64_t), int(ldx, c_int64_t)), address(u), int(ldu, c_int64_t), compute_or_default(compute)), status)
    call settle(c_settle_solver, solver%pointer, [address(x), address(u)])
  end subroutine

  subroutine rotate_d(solver, points, vectors, x, ldx, u, ldu, compute, status)
    integer(c_int32_t), intent(in), optional :: compute
    integer, intent(in) :: points, vectors, ldx, ldu
    real(c_double), dimension(..), target, intent(in) :: u
    real(c_double), dimension(..), target, intent(inout) :: x
    type(devblas_solver), intent(in) :: solver
    integer, intent(out), optional :: status
    if (has_gaps(x, 'devblas_rotate: x', status)) return
    if (has_gaps(u, 'devblas_rotate: u', status)) return
    call check(c_rotate(solver%pointer, devblas_block(address(x), DEVBLAS_R_64F, int(points, c_int64_t), int(vectors, &
        c_int64_t), int(ldx, c_int64_t)), address(u), int(ldu, c_int64_t), compute_or_default(compute)), status)
    call settle(c_settle_solver, solver%pointer, [address(x), address(u)])
  end subroutine

  subroutine rotate_c(solver, points, vectors, x, ldx, u, ldu, compute, status)
    complex(c_float_complex), dimension(..), target, intent(in) :: u
    complex(c_float_complex), dimension(..), target, intent(inout) :: x
    integer(c_int32_t), intent(in), optional :: compute
    integer, intent(in) :: points, vectors, ldx, ldu
    type(devblas_solver), intent(in) :: solver
    integer, intent(out), optional :: status
    if (has_gaps(x, 'devblas_rotate: x', status)) return
    if (has_gaps(u, 'devblas_rotate: u', status)) return
    call check(c_rotate(solver%pointer, devblas_block(address(x), DEVBLAS_C_32F, int(points, c_int64_t), int(vectors, &
        c_int64_t), int(ldx, c_int64_t)), address(u), int(ldu, c_int64_t), compute_or_default(compute)), status)
    call settle(c_settle_solver, solver%pointer, [address(x), address(u)])
  end subroutine

  subroutine rotate_z(solver, points, vectors, x, ldx, u, ldu, compute, status)
    complex(c_double_complex), dimension(..), target, intent(in) :: u
    complex(c_double_complex), dimension(..), target, intent(inout) :: x
    integer(c_int32_t), intent(in), optional :: compute
    integer, intent(in) :: points, vectors, ldx, ldu
    type(devblas_solver), intent(in) :: solver
    integer, intent(out), optional :: status
    if (has_gaps(x, 'devblas_rotate: x', status)) return
    if (has_gaps(u, 'devblas_rotate: u', status)) return
    call check(c_rotate(solver%pointer, devblas_block(address(x), DEVBLAS_C_64F, int(points, c_int64_t), int(vectors, &
        c_int64_t), int(ldx, c_int64_t)), address(u), int(ldu, c_int64_t), compute_or_default(compute)), status)
    call settle(c_settle_solver, solver%pointer, [address(x), address(u)])
  end subroutine

  subroutine orthonormalize_raw(solver, x, compute, status)
    integer(c_int32_t), intent(in) :: compute
    type(devblas_block), intent(in) :: x
    type(devblas_solver), intent(in) :: solver
    integer, intent(out), optional :: status
    call check(c_orthonormalize(solver%pointer, x, compute), status)
  end subroutine

  subroutine orthonormalize_s(solver, points, vectors, x, ldx, compute, status)
    integer(c_int32_t), intent(in), optional :: compute
    integer, intent(in) :: points, vectors, ldx
    real(c_float), dimension(..), target, intent(inout) :: x
    type(devblas_solver), intent(in) :: solver
    integer, intent(out), optional :: status
    if (has_gaps(x, 'devblas_orthonormalize: x', status)) return
    call check(c_orthonormalize(solver%pointer, devblas_block(address(x), DEVBLAS_R_32F, int(points, c_int64_t), &
        int(vectors, c_int64_t), int(ldx, c_int64_t)), compute_or_default(compute)), status)
    call settle(c_settle_solver, solver%pointer, [address(x)])
  end subroutine

  subroutine orthonormalize_d(solver, points, vectors, x, ldx, compute, status)
    integer(c_int32_t), intent(in), optional :: compute
    integer, intent(in) :: points, vectors, ldx
    real(c_double), dimension(..), target, intent(inout) :: x
    type(devblas_solver), intent(in) :: solver
    integer, intent(out), optional :: status
    if (has_gaps(x, 'devblas_orthonormalize: x', status)) return
    call check(c_orthonormalize(solver%pointer, devblas_block(address(x), DEVBLAS_R_64F, int(points, c_int64_t), &
        int(vectors, c_int64_t), int(ldx, c_int64_t)), compute_or_default(compute)), status)
    call settle(c_settle_solver, solver%pointer, [address(x)])
  end subroutine

  subroutine orthonormalize_c(solver, points, vectors, x, ldx, compute, status)
    complex(c_float_complex), dimension(..), target, intent(inout) :: x
    integer(c_int32_t), intent(in), optional :: compute
    integer, intent(in) :: points, vectors, ldx
    type(devblas_solver), intent(in) :: solver
    integer, intent(out), optional :: status
    if (has_gaps(x, 'devblas_orthonormalize: x', status)) return
    call check(c_orthonormalize(solver%pointer, devblas_block(address(x), DEVBLAS_C_32F, int(points, c_int64_t), &
        int(vectors, c_int64_t), int(ldx, c_int64_t)), compute_or_default(compute)), status)
    call settle(c_settle_solver, solver%pointer, [address(x)])
  end subroutine

  subroutine orthonormalize_z(solver, points, vectors, x, ldx, compute, status)
    complex(c_double_complex), dimension(..), target, intent(inout) :: x
    integer(c_int32_t), intent(in), optional :: compute
    integer, intent(in) :: points, vectors, ldx
    type(devblas_solver), intent(in) :: solver
    integer, intent(out), optional :: status
    if (has_gaps(x, 'devblas_orthonormalize: x', status)) return
    call check(c_orthonormalize(solver%pointer, devblas_block(address(x), DEVBLAS_C_64F, int(points, c_int64_t), &
        int(vectors, c_int64_t), int(ldx, c_int64_t)), compute_or_default(compute)), status)
    call settle(c_settle_solver, solver%pointer, [address(x)])
  end subroutine

  subroutine rayleigh_ritz_raw(solver, h, x, w, compute, status)
    integer(c_int32_t), intent(in) :: compute
    type(c_ptr), intent(in) :: w
    type(devblas_block), intent(in) :: x
    type(devblas_operator), intent(in) :: h
    type(devblas_solver), intent(in) :: solver
    integer, intent(out), optional :: status
    call check(c_rayleigh_ritz(solver%pointer, h%pointer, x, w, compute), status)
  end subroutine

  subroutine rayleigh_ritz_s(solver, h, points, vectors, x, ldx, w, compute, status)
    integer(c_int32_t), intent(in), optional :: compute
    integer, intent(in) :: points, vectors, ldx
    real(c_float), dimension(..), target, intent(inout) :: x, w
    type(devblas_operator), intent(in) :: h
    type(devblas_solver), intent(in) :: solver
    integer, intent(out), optional :: status
    if (has_gaps(x, 'devblas_rayleigh_ritz: x', status)) return
    if (has_gaps(w, 'devblas_rayleigh_ritz: w', status)) return
    call check(c_rayleigh_ritz(solver%pointer, h%pointer, devblas_block(address(x), DEVBLAS_R_32F, int(points, &
        c_int64_t), int(vectors, c_int64_t), int(ldx, c_int64_t)), address(w), compute_or_default(compute)), status)
    call settle(c_settle_solver, solver%pointer, [address(x), address(w)])
  end subroutine

  subroutine rayleigh_ritz_d(solver, h, points, vectors, x, ldx, w, compute, status)
    integer(c_int32_t), intent(in), optional :: compute
    integer, intent(in) :: points, vectors, ldx
    real(c_double), dimension(..), target, intent(inout) :: x, w
    type(devblas_operator), intent(in) :: h
    type(devblas_solver), intent(in) :: solver
    integer, intent(out), optional :: status
    if (has_gaps(x, 'devblas_rayleigh_ritz: x', status)) return
    if (has_gaps(w, 'devblas_rayleigh_ritz: w', status)) return
    call check(c_rayleigh_ritz(solver%pointer, h%pointer, devblas_block(address(x), DEVBLAS_R_64F, int(points, &
        c_int64_t), int(vectors, c_int64_t), int(ldx, c_int64_t)), address(w), compute_or_default(compute)), status)
    call settle(c_settle_solver, solver%pointer, [address(x), address(w)])
  end subroutine

  subroutine rayleigh_ritz_c(solver, h, points, vectors, x, ldx, w, compute, status)
    complex(c_float_complex), dimension(..), target, intent(inout) :: x
    integer(c_int32_t), intent(in), optional :: compute
    integer, intent(in) :: points, vectors, ldx
    real(c_float), dimension(..), target, intent(inout) :: w
    type(devblas_operator), intent(in) :: h
    type(devblas_solver), intent(in) :: solver
    integer, intent(out), optional :: status
    if (has_gaps(x, 'devblas_rayleigh_ritz: x', status)) return
    if (has_gaps(w, 'devblas_rayleigh_ritz: w', status)) return
    call check(c_rayleigh_ritz(solver%pointer, h%pointer, devblas_block(address(x), DEVBLAS_C_32F, int(points, &
        c_int64_t), int(vectors, c_int64_t), int(ldx, c_int64_t)), address(w), compute_or_default(compute)), status)
    call settle(c_settle_solver, solver%pointer, [address(x), address(w)])
  end subroutine

  subroutine rayleigh_ritz_z(solver, h, points, vectors, x, ldx, w, compute, status)
    complex(c_double_complex), dimension(..), target, intent(inout) :: x
    integer(c_int32_t), intent(in), optional :: compute
    integer, intent(in) :: points, vectors, ldx
    real(c_double), dimension(..), target, intent(inout) :: w
    type(devblas_operator), intent(in) :: h
    type(devblas_solver), intent(in) :: solver
    integer, intent(out), optional :: status
    if (has_gaps(x, 'devblas_rayleigh_ritz: x', status)) return
    if (has_gaps(w, 'devblas_rayleigh_ritz: w', status)) return
    call check(c_rayleigh_ritz(solver%pointer, h%pointer, devblas_block(address(x), DEVBLAS_C_64F, int(points, &
        c_int64_t), int(vectors, c_int64_t), int(ldx, c_int64_t)), address(w), compute_or_default(compute)), status)
    call settle(c_settle_solver, solver%pointer, [address(x), address(w)])
  end subroutine

  subroutine residual_norms_raw(solver, h, x, w, norms, status)
    type(c_ptr), intent(in) :: w, norms
    type(devblas_block), intent(in) :: x
    type(devblas_operator), intent(in) :: h
    type(devblas_solver), intent(in) :: solver
    integer, intent(out), optional :: status
    call check(c_residual_norms(solver%pointer, h%pointer, x, w, norms), status)
  end subroutine

  subroutine residual_norms_s(solver, h, points, vectors, x, ldx, w, norms, status)
    integer, intent(in) :: points, vectors, ldx
    real(c_float), dimension(..), target, intent(in) :: x, w
    real(c_float), dimension(..), target, intent(inout) :: norms
    type(devblas_operator), intent(in) :: h
    type(devblas_solver), intent(in) :: solver
    integer, intent(out), optional :: status
    if (has_gaps(x, 'devblas_residual_norms: x', status)) return
    if (has_gaps(w, 'devblas_residual_norms: w', status)) return
    if (has_gaps(norms, 'devblas_residual_norms: norms', status)) return
    call check(c_residual_norms(solver%pointer, h%pointer, devblas_block(address(x), DEVBLAS_R_32F, int(points, &
        c_int64_t), int(vectors, c_int64_t), int(ldx, c_int64_t)), address(w), address(norms)), status)
    call settle(c_settle_solver, solver%pointer, [address(x), address(w), address(norms)])
  end subroutine

  subroutine residual_norms_d(solver, h, points, vectors, x, ldx, w, norms, status)
    integer, intent(in) :: points, vectors, ldx
    real(c_double), dimension(..), target, intent(in) :: x, w
    real(c_double), dimension(..), target, intent(inout) :: norms
    type(devblas_operator), intent(in) :: h
    type(devblas_solver), intent(in) :: solver
    integer, intent(out), optional :: status
    if (has_gaps(x, 'devblas_residual_norms: x', status)) return
    if (has_gaps(w, 'devblas_residual_norms: w', status)) return
    if (has_gaps(norms, 'devblas_residual_norms: norms', status)) return
    call check(c_residual_norms(solver%pointer, h%pointer, devblas_block(address(x), DEVBLAS_R_64F, int(points, &
        c_int64_t), int(vectors, c_int64_t), int(ldx, c_int64_t)), address(w), address(norms)), status)
    call settle(c_settle_solver, solver%pointer, [address(x), address(w), address(norms)])
  end subroutine

  subroutine residual_norms_c(solver, h, points, vectors, x, ldx, w, norms, status)
    complex(c_float_complex), dimension(..), target, intent(in) :: x
    integer, intent(in) :: points, vectors, ldx
    real(c_float), dimension(..), target, intent(in) :: w
    real(c_float), dimension(..), target, intent(inout) :: norms
    type(devblas_operator), intent(in) :: h
    type(devblas_solver), intent(in) :: solver
    integer, intent(out), optional :: status
    if (has_gaps(x, 'devblas_residual_norms: x', status)) return
    if (has_gaps(w, 'devblas_residual_norms: w', status)) return
    if (has_gaps(norms, 'devblas_residual_norms: norms', status)) return
    call check(c_residual_norms(solver%pointer, h%pointer, devblas_block(address(x), DEVBLAS_C_32F, int(points, &
        c_int64_t), int(vectors, c_int64_t), int(ldx, c_int64_t)), address(w), address(norms)), status)
    call settle(c_settle_solver, solver%pointer, [address(x), address(w), address(norms)])
  end subroutine

  subroutine residual_norms_z(solver, h, points, vectors, x, ldx, w, norms, status)
    complex(c_double_complex), dimension(..), target, intent(in) :: x
    integer, intent(in) :: points, vectors, ldx
    real(c_double), dimension(..), target, intent(in) :: w
    real(c_double), dimension(..), target, intent(inout) :: norms
    type(devblas_operator), intent(in) :: h
    type(devblas_solver), intent(in) :: solver
    integer, intent(out), optional :: status
    if (has_gaps(x, 'devblas_residual_norms: x', status)) return
    if (has_gaps(w, 'devblas_residual_norms: w', status)) return
    if (has_gaps(norms, 'devblas_residual_norms: norms', status)) return
    call check(c_residual_norms(solver%pointer, h%pointer, devblas_block(address(x), DEVBLAS_C_64F, int(points, &
        c_int64_t), int(vectors, c_int64_t), int(ldx, c_int64_t)), address(w), address(norms)), status)
    call settle(c_settle_solver, solver%pointer, [address(x), address(w), address(norms)])
  end subroutine

  subroutine lowest_eigenpairs_raw(solver, h, goal, x, w, compute, report, data, status)
    integer(c_int32_t), intent(in) :: compute
    type(c_funptr), intent(in) :: report
    type(c_ptr), intent(in) :: w, data
    type(devblas_block), intent(in) :: x
    type(devblas_goal), intent(in) :: goal
    type(devblas_operator), intent(in) :: h
    type(devblas_solver), intent(in) :: solver
    integer, intent(out), optional :: status
    call check(c_lowest_eigenpairs(solver%pointer, h%pointer, goal, x, w, compute, report, data), status)
  end subroutine

  subroutine lowest_eigenpairs_s(solver, h, goal, points, vectors, x, ldx, w, compute, report, data, status)
    integer(c_int32_t), intent(in), optional :: compute
    integer, intent(in) :: points, vectors, ldx
    real(c_float), dimension(..), target, intent(inout) :: x, w
    type(c_funptr), intent(in), optional :: report
    type(c_ptr), intent(in), optional :: data
    type(devblas_goal), intent(in) :: goal
    type(devblas_operator), intent(in) :: h
    type(devblas_solver), intent(in) :: solver
    integer, intent(out), optional :: status
    if (has_gaps(x, 'devblas_lowest_eigenpairs: x', status)) return
    if (has_gaps(w, 'devblas_lowest_eigenpairs: w', status)) return
    call check(c_lowest_eigenpairs(solver%pointer, h%pointer, goal, devblas_block(address(x), DEVBLAS_R_32F, &
        int(points, c_int64_t), int(vectors, c_int64_t), int(ldx, c_int64_t)), address(w), &
        compute_or_default(compute), report_or_default(report), data_or_default(data)), status)
    call settle(c_settle_solver, solver%pointer, [address(x), address(w)])
  end subroutine

  subroutine lowest_eigenpairs_d(solver, h, goal, points, vectors, x, ldx, w, compute, report, data, status)
    integer(c_int32_t), intent(in), optional :: compute
    integer, intent(in) :: points, vectors, ldx
    real(c_double), dimension(..), target, intent(inout) :: x, w
    type(c_funptr), intent(in), optional :: report
    type(c_ptr), intent(in), optional :: data
    type(devblas_goal), intent(in) :: goal
    type(devblas_operator), intent(in) :: h
    type(devblas_solver), intent(in) :: solver
    integer, intent(out), optional :: status
    if (has_gaps(x, 'devblas_lowest_eigenpairs: x', status)) return
    if (has_gaps(w, 'devblas_lowest_eigenpairs: w', status)) return
    call check(c_lowest_eigenpairs(solver%pointer, h%pointer, goal, devblas_block(address(x), DEVBLAS_R_64F, &
        int(points, c_int64_t), int(vectors, c_int64_t), int(ldx, c_int64_t)), address(w), &
        compute_or_default(compute), report_or_default(report), data_or_default(data)), status)
    call settle(c_settle_solver, solver%pointer, [address(x), address(w)])
  end subroutine

  subroutine lowest_eigenpairs_c(solver, h, goal, points, vectors, x, ldx, w, compute, report, data, status)
    complex(c_float_complex), dimension(..), target, intent(inout) :: x
    integer(c_int32_t), intent(in), optional :: compute
    integer, intent(in) :: points, vectors, ldx
    real(c_float), dimension(..), target, intent(inout) :: w
    type(c_funptr), intent(in), optional :: report
    type(c_ptr), intent(in), optional :: data
    type(devblas_goal), intent(in) :: goal
    type(devblas_operator), intent(in) :: h
    type(devblas_solver), intent(in) :: solver
    integer, intent(out), optional :: status
    if (has_gaps(x, 'devblas_lowest_eigenpairs: x', status)) return
    if (has_gaps(w, 'devblas_lowest_eigenpairs: w', status)) return
    call check(c_lowest_eigenpairs(solver%pointer, h%pointer, goal, devblas_block(address(x), DEVBLAS_C_32F, &
        int(points, c_int64_t), int(vectors, c_int64_t), int(ldx, c_int64_t)), address(w), &
        compute_or_default(compute), report_or_default(report), data_or_default(data)), status)
    call settle(c_settle_solver, solver%pointer, [address(x), address(w)])
  end subroutine

  subroutine lowest_eigenpairs_z(solver, h, goal, points, vectors, x, ldx, w, compute, report, data, status)
    complex(c_double_complex), dimension(..), target, intent(inout) :: x
    integer(c_int32_t), intent(in), optional :: compute
    integer, intent(in) :: points, vectors, ldx
    real(c_double), dimension(..), target, intent(inout) :: w
    type(c_funptr), intent(in), optional :: report
    type(c_ptr), intent(in), optional :: data
    type(devblas_goal), intent(in) :: goal
    type(devblas_operator), intent(in) :: h
    type(devblas_solver), intent(in) :: solver
    integer, intent(out), optional :: status
    if (has_gaps(x, 'devblas_lowest_eigenpairs: x', status)) return
    if (has_gaps(w, 'devblas_lowest_eigenpairs: w', status)) return
    call check(c_lowest_eigenpairs(solver%pointer, h%pointer, goal, devblas_block(address(x), DEVBLAS_C_64F, &
        int(points, c_int64_t), int(vectors, c_int64_t), int(ldx, c_int64_t)), address(w), &
        compute_or_default(compute), report_or_default(report), data_or_default(data)), status)
    call settle(c_settle_solver, solver%pointer, [address(x), address(w)])
  end subroutine

  subroutine memcpy_raw(stream, to, from, bytes, status)
    integer(c_size_t), intent(in) :: bytes
    type(c_ptr), intent(in) :: to, from
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    call check(c_memcpy(stream%pointer, to, from, bytes), status)
  end subroutine

  subroutine memcpy_box_raw(stream, to, to_pitch, to_plane_pitch, from, from_pitch, from_plane_pitch, width, height, &
      depth, status)
    integer(c_size_t), intent(in) :: to_pitch, to_plane_pitch, from_pitch, from_plane_pitch, width, height, depth
    type(c_ptr), intent(in) :: to, from
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    call check(c_memcpy_box(stream%pointer, to, to_pitch, to_plane_pitch, from, from_pitch, from_plane_pitch, width, &
        height, depth), status)
  end subroutine

  subroutine memset_raw(stream, to, byte, bytes, status)
    integer(c_int8_t), intent(in) :: byte
    integer(c_size_t), intent(in) :: bytes
    type(c_ptr), intent(in) :: to
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    call check(c_memset(stream%pointer, to, byte, bytes), status)
  end subroutine

  subroutine memset_box_raw(stream, to, pitch, plane_pitch, byte, width, height, depth, status)
    integer(c_int8_t), intent(in) :: byte
    integer(c_size_t), intent(in) :: pitch, plane_pitch, width, height, depth
    type(c_ptr), intent(in) :: to
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    call check(c_memset_box(stream%pointer, to, pitch, plane_pitch, byte, width, height, depth), status)
  end subroutine

  subroutine fill_raw(stream, m, n, value, a, a_type, lda, stride_a, batch, status)
    integer(c_int32_t), intent(in) :: a_type
    integer(c_int64_t), intent(in) :: m, n, lda, stride_a, batch
    type(c_ptr), intent(in) :: a
    type(devblas_scalar), intent(in) :: value
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    call check(c_fill(stream%pointer, m, n, value, a, a_type, lda, stride_a, batch), status)
  end subroutine

  subroutine fill_s(stream, m, n, value, a, lda, stride_a, batch, status)
    integer, intent(in) :: m, n, lda, stride_a, batch
    real(c_float), dimension(..), target, intent(inout) :: a
    real(c_float), intent(in) :: value
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(a, 'devblas_fill: a', status)) return
    call check(c_fill(stream%pointer, int(m, c_int64_t), int(n, c_int64_t), scalar(cmplx(value, kind=c_double)), &
        address(a), DEVBLAS_R_32F, int(lda, c_int64_t), int(stride_a, c_int64_t), int(batch, c_int64_t)), status)
    call settle(c_settle_stream, stream%pointer, [address(a)])
  end subroutine

  subroutine fill_d(stream, m, n, value, a, lda, stride_a, batch, status)
    integer, intent(in) :: m, n, lda, stride_a, batch
    real(c_double), dimension(..), target, intent(inout) :: a
    real(c_double), intent(in) :: value
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(a, 'devblas_fill: a', status)) return
    call check(c_fill(stream%pointer, int(m, c_int64_t), int(n, c_int64_t), scalar(cmplx(value, kind=c_double)), &
        address(a), DEVBLAS_R_64F, int(lda, c_int64_t), int(stride_a, c_int64_t), int(batch, c_int64_t)), status)
    call settle(c_settle_stream, stream%pointer, [address(a)])
  end subroutine

  subroutine fill_c(stream, m, n, value, a, lda, stride_a, batch, status)
    complex(c_float_complex), dimension(..), target, intent(inout) :: a
    complex(c_float_complex), intent(in) :: value
    integer, intent(in) :: m, n, lda, stride_a, batch
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(a, 'devblas_fill: a', status)) return
    call check(c_fill(stream%pointer, int(m, c_int64_t), int(n, c_int64_t), scalar(cmplx(value, kind=c_double)), &
        address(a), DEVBLAS_C_32F, int(lda, c_int64_t), int(stride_a, c_int64_t), int(batch, c_int64_t)), status)
    call settle(c_settle_stream, stream%pointer, [address(a)])
  end subroutine

  subroutine fill_z(stream, m, n, value, a, lda, stride_a, batch, status)
    complex(c_double_complex), dimension(..), target, intent(inout) :: a
    complex(c_double_complex), intent(in) :: value
    integer, intent(in) :: m, n, lda, stride_a, batch
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(a, 'devblas_fill: a', status)) return
    call check(c_fill(stream%pointer, int(m, c_int64_t), int(n, c_int64_t), scalar(cmplx(value, kind=c_double)), &
        address(a), DEVBLAS_C_64F, int(lda, c_int64_t), int(stride_a, c_int64_t), int(batch, c_int64_t)), status)
    call settle(c_settle_stream, stream%pointer, [address(a)])
  end subroutine

  subroutine axpy_raw(stream, n, alpha, x, x_type, incx, y, y_type, incy, status)
    integer(c_int32_t), intent(in) :: x_type, y_type
    integer(c_int64_t), intent(in) :: n, incx, incy
    type(c_ptr), intent(in) :: x, y
    type(devblas_scalar), intent(in) :: alpha
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    call check(c_axpy(stream%pointer, n, alpha, x, x_type, incx, y, y_type, incy), status)
  end subroutine

  subroutine axpy_s(stream, n, alpha, x, incx, y, incy, status)
    integer, intent(in) :: n, incx, incy
    real(c_float), dimension(..), target, intent(in) :: x
    real(c_float), dimension(..), target, intent(inout) :: y
    real(c_float), intent(in) :: alpha
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(x, 'devblas_axpy: x', status)) return
    if (has_gaps(y, 'devblas_axpy: y', status)) return
    call check(c_axpy(stream%pointer, int(n, c_int64_t), scalar(cmplx(alpha, kind=c_double)), address(x), &
        DEVBLAS_R_32F, int(incx, c_int64_t), address(y), DEVBLAS_R_32F, int(incy, c_int64_t)), status)
    call settle(c_settle_stream, stream%pointer, [address(x), address(y)])
  end subroutine

  subroutine axpy_d(stream, n, alpha, x, incx, y, incy, status)
    integer, intent(in) :: n, incx, incy
    real(c_double), dimension(..), target, intent(in) :: x
    real(c_double), dimension(..), target, intent(inout) :: y
    real(c_double), intent(in) :: alpha
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(x, 'devblas_axpy: x', status)) return
    if (has_gaps(y, 'devblas_axpy: y', status)) return
    call check(c_axpy(stream%pointer, int(n, c_int64_t), scalar(cmplx(alpha, kind=c_double)), address(x), &
        DEVBLAS_R_64F, int(incx, c_int64_t), address(y), DEVBLAS_R_64F, int(incy, c_int64_t)), status)
    call settle(c_settle_stream, stream%pointer, [address(x), address(y)])
  end subroutine

  subroutine axpy_c(stream, n, alpha, x, incx, y, incy, status)
    complex(c_float_complex), dimension(..), target, intent(in) :: x
    complex(c_float_complex), dimension(..), target, intent(inout) :: y
    complex(c_float_complex), intent(in) :: alpha
    integer, intent(in) :: n, incx, incy
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(x, 'devblas_axpy: x', status)) return
    if (has_gaps(y, 'devblas_axpy: y', status)) return
    call check(c_axpy(stream%pointer, int(n, c_int64_t), scalar(cmplx(alpha, kind=c_double)), address(x), &
        DEVBLAS_C_32F, int(incx, c_int64_t), address(y), DEVBLAS_C_32F, int(incy, c_int64_t)), status)
    call settle(c_settle_stream, stream%pointer, [address(x), address(y)])
  end subroutine

  subroutine axpy_z(stream, n, alpha, x, incx, y, incy, status)
    complex(c_double_complex), dimension(..), target, intent(in) :: x
    complex(c_double_complex), dimension(..), target, intent(inout) :: y
    complex(c_double_complex), intent(in) :: alpha
    integer, intent(in) :: n, incx, incy
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(x, 'devblas_axpy: x', status)) return
    if (has_gaps(y, 'devblas_axpy: y', status)) return
    call check(c_axpy(stream%pointer, int(n, c_int64_t), scalar(cmplx(alpha, kind=c_double)), address(x), &
        DEVBLAS_C_64F, int(incx, c_int64_t), address(y), DEVBLAS_C_64F, int(incy, c_int64_t)), status)
    call settle(c_settle_stream, stream%pointer, [address(x), address(y)])
  end subroutine

  subroutine axpby_raw(stream, n, alpha, x, x_type, incx, beta, y, y_type, incy, status)
    integer(c_int32_t), intent(in) :: x_type, y_type
    integer(c_int64_t), intent(in) :: n, incx, incy
    type(c_ptr), intent(in) :: x, y
    type(devblas_scalar), intent(in) :: alpha, beta
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    call check(c_axpby(stream%pointer, n, alpha, x, x_type, incx, beta, y, y_type, incy), status)
  end subroutine

  subroutine axpby_s(stream, n, alpha, x, incx, beta, y, incy, status)
    integer, intent(in) :: n, incx, incy
    real(c_float), dimension(..), target, intent(in) :: x
    real(c_float), dimension(..), target, intent(inout) :: y
    real(c_float), intent(in) :: alpha, beta
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(x, 'devblas_axpby: x', status)) return
    if (has_gaps(y, 'devblas_axpby: y', status)) return
    call check(c_axpby(stream%pointer, int(n, c_int64_t), scalar(cmplx(alpha, kind=c_double)), address(x), &
        DEVBLAS_R_32F, int(incx, c_int64_t), scalar(cmplx(beta, kind=c_double)), address(y), DEVBLAS_R_32F, int(incy, &
        c_int64_t)), status)
    call settle(c_settle_stream, stream%pointer, [address(x), address(y)])
  end subroutine

  subroutine axpby_d(stream, n, alpha, x, incx, beta, y, incy, status)
    integer, intent(in) :: n, incx, incy
    real(c_double), dimension(..), target, intent(in) :: x
    real(c_double), dimension(..), target, intent(inout) :: y
    real(c_double), intent(in) :: alpha, beta
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(x, 'devblas_axpby: x', status)) return
    if (has_gaps(y, 'devblas_axpby: y', status)) return
    call check(c_axpby(stream%pointer, int(n, c_int64_t), scalar(cmplx(alpha, kind=c_double)), address(x), &
        DEVBLAS_R_64F, int(incx, c_int64_t), scalar(cmplx(beta, kind=c_double)), address(y), DEVBLAS_R_64F, int(incy, &
        c_int64_t)), status)
    call settle(c_settle_stream, stream%pointer, [address(x), address(y)])
  end subroutine

  subroutine axpby_c(stream, n, alpha, x, incx, beta, y, incy, status)
    complex(c_float_complex), dimension(..), target, intent(in) :: x
    complex(c_float_complex), dimension(..), target, intent(inout) :: y
    complex(c_float_complex), intent(in) :: alpha, beta
    integer, intent(in) :: n, incx, incy
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(x, 'devblas_axpby: x', status)) return
    if (has_gaps(y, 'devblas_axpby: y', status)) return
    call check(c_axpby(stream%pointer, int(n, c_int64_t), scalar(cmplx(alpha, kind=c_double)), address(x), &
        DEVBLAS_C_32F, int(incx, c_int64_t), scalar(cmplx(beta, kind=c_double)), address(y), DEVBLAS_C_32F, int(incy, &
        c_int64_t)), status)
    call settle(c_settle_stream, stream%pointer, [address(x), address(y)])
  end subroutine

  subroutine axpby_z(stream, n, alpha, x, incx, beta, y, incy, status)
    complex(c_double_complex), dimension(..), target, intent(in) :: x
    complex(c_double_complex), dimension(..), target, intent(inout) :: y
    complex(c_double_complex), intent(in) :: alpha, beta
    integer, intent(in) :: n, incx, incy
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(x, 'devblas_axpby: x', status)) return
    if (has_gaps(y, 'devblas_axpby: y', status)) return
    call check(c_axpby(stream%pointer, int(n, c_int64_t), scalar(cmplx(alpha, kind=c_double)), address(x), &
        DEVBLAS_C_64F, int(incx, c_int64_t), scalar(cmplx(beta, kind=c_double)), address(y), DEVBLAS_C_64F, int(incy, &
        c_int64_t)), status)
    call settle(c_settle_stream, stream%pointer, [address(x), address(y)])
  end subroutine

  subroutine scal_raw(stream, n, alpha, x, x_type, incx, status)
    integer(c_int32_t), intent(in) :: x_type
    integer(c_int64_t), intent(in) :: n, incx
    type(c_ptr), intent(in) :: x
    type(devblas_scalar), intent(in) :: alpha
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    call check(c_scal(stream%pointer, n, alpha, x, x_type, incx), status)
  end subroutine

  subroutine scal_s(stream, n, alpha, x, incx, status)
    integer, intent(in) :: n, incx
    real(c_float), dimension(..), target, intent(inout) :: x
    real(c_float), intent(in) :: alpha
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(x, 'devblas_scal: x', status)) return
    call check(c_scal(stream%pointer, int(n, c_int64_t), scalar(cmplx(alpha, kind=c_double)), address(x), &
        DEVBLAS_R_32F, int(incx, c_int64_t)), status)
    call settle(c_settle_stream, stream%pointer, [address(x)])
  end subroutine

  subroutine scal_d(stream, n, alpha, x, incx, status)
    integer, intent(in) :: n, incx
    real(c_double), dimension(..), target, intent(inout) :: x
    real(c_double), intent(in) :: alpha
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(x, 'devblas_scal: x', status)) return
    call check(c_scal(stream%pointer, int(n, c_int64_t), scalar(cmplx(alpha, kind=c_double)), address(x), &
        DEVBLAS_R_64F, int(incx, c_int64_t)), status)
    call settle(c_settle_stream, stream%pointer, [address(x)])
  end subroutine

  subroutine scal_c(stream, n, alpha, x, incx, status)
    complex(c_float_complex), dimension(..), target, intent(inout) :: x
    complex(c_float_complex), intent(in) :: alpha
    integer, intent(in) :: n, incx
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(x, 'devblas_scal: x', status)) return
    call check(c_scal(stream%pointer, int(n, c_int64_t), scalar(cmplx(alpha, kind=c_double)), address(x), &
        DEVBLAS_C_32F, int(incx, c_int64_t)), status)
    call settle(c_settle_stream, stream%pointer, [address(x)])
  end subroutine

  subroutine scal_z(stream, n, alpha, x, incx, status)
    complex(c_double_complex), dimension(..), target, intent(inout) :: x
    complex(c_double_complex), intent(in) :: alpha
    integer, intent(in) :: n, incx
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(x, 'devblas_scal: x', status)) return
    call check(c_scal(stream%pointer, int(n, c_int64_t), scalar(cmplx(alpha, kind=c_double)), address(x), &
        DEVBLAS_C_64F, int(incx, c_int64_t)), status)
    call settle(c_settle_stream, stream%pointer, [address(x)])
  end subroutine

  subroutine copy_raw(stream, n, x, x_type, incx, y, y_type, incy, status)
    integer(c_int32_t), intent(in) :: x_type, y_type
    integer(c_int64_t), intent(in) :: n, incx, incy
    type(c_ptr), intent(in) :: x, y
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    call check(c_copy(stream%pointer, n, x, x_type, incx, y, y_type, incy), status)
  end subroutine

  subroutine copy_s(stream, n, x, incx, y, incy, status)
    integer, intent(in) :: n, incx, incy
    real(c_float), dimension(..), target, intent(in) :: x
    real(c_float), dimension(..), target, intent(inout) :: y
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(x, 'devblas_copy: x', status)) return
    if (has_gaps(y, 'devblas_copy: y', status)) return
    call check(c_copy(stream%pointer, int(n, c_int64_t), address(x), DEVBLAS_R_32F, int(incx, c_int64_t), address(y), &
        DEVBLAS_R_32F, int(incy, c_int64_t)), status)
    call settle(c_settle_stream, stream%pointer, [address(x), address(y)])
  end subroutine

  subroutine copy_d(stream, n, x, incx, y, incy, status)
    integer, intent(in) :: n, incx, incy
    real(c_double), dimension(..), target, intent(in) :: x
    real(c_double), dimension(..), target, intent(inout) :: y
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(x, 'devblas_copy: x', status)) return
    if (has_gaps(y, 'devblas_copy: y', status)) return
    call check(c_copy(stream%pointer, int(n, c_int64_t), address(x), DEVBLAS_R_64F, int(incx, c_int64_t), address(y), &
        DEVBLAS_R_64F, int(incy, c_int64_t)), status)
    call settle(c_settle_stream, stream%pointer, [address(x), address(y)])
  end subroutine

  subroutine copy_c(stream, n, x, incx, y, incy, status)
    complex(c_float_complex), dimension(..), target, intent(in) :: x
    complex(c_float_complex), dimension(..), target, intent(inout) :: y
    integer, intent(in) :: n, incx, incy
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(x, 'devblas_copy: x', status)) return
    if (has_gaps(y, 'devblas_copy: y', status)) return
    call check(c_copy(stream%pointer, int(n, c_int64_t), address(x), DEVBLAS_C_32F, int(incx, c_int64_t), address(y), &
        DEVBLAS_C_32F, int(incy, c_int64_t)), status)
    call settle(c_settle_stream, stream%pointer, [address(x), address(y)])
  end subroutine

  subroutine copy_z(stream, n, x, incx, y, incy, status)
    complex(c_double_complex), dimension(..), target, intent(in) :: x
    complex(c_double_complex), dimension(..), target, intent(inout) :: y
    integer, intent(in) :: n, incx, incy
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(x, 'devblas_copy: x', status)) return
    if (has_gaps(y, 'devblas_copy: y', status)) return
    call check(c_copy(stream%pointer, int(n, c_int64_t), address(x), DEVBLAS_C_64F, int(incx, c_int64_t), address(y), &
        DEVBLAS_C_64F, int(incy, c_int64_t)), status)
    call settle(c_settle_stream, stream%pointer, [address(x), address(y)])
  end subroutine

  subroutine copy_sd(stream, n, x, incx, y, incy, status)
    integer, intent(in) :: n, incx, incy
    real(c_double), dimension(..), target, intent(inout) :: y
    real(c_float), dimension(..), target, intent(in) :: x
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(x, 'devblas_copy: x', status)) return
    if (has_gaps(y, 'devblas_copy: y', status)) return
    call check(c_copy(stream%pointer, int(n, c_int64_t), address(x), DEVBLAS_R_32F, int(incx, c_int64_t), address(y), &
        DEVBLAS_R_64F, int(incy, c_int64_t)), status)
    call settle(c_settle_stream, stream%pointer, [address(x), address(y)])
  end subroutine

  subroutine copy_ds(stream, n, x, incx, y, incy, status)
    integer, intent(in) :: n, incx, incy
    real(c_double), dimension(..), target, intent(in) :: x
    real(c_float), dimension(..), target, intent(inout) :: y
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(x, 'devblas_copy: x', status)) return
    if (has_gaps(y, 'devblas_copy: y', status)) return
    call check(c_copy(stream%pointer, int(n, c_int64_t), address(x), DEVBLAS_R_64F, int(incx, c_int64_t), address(y), &
        DEVBLAS_R_32F, int(incy, c_int64_t)), status)
    call settle(c_settle_stream, stream%pointer, [address(x), address(y)])
  end subroutine

  subroutine copy_cz(stream, n, x, incx, y, incy, status)
    complex(c_double_complex), dimension(..), target, intent(inout) :: y
    complex(c_float_complex), dimension(..), target, intent(in) :: x
    integer, intent(in) :: n, incx, incy
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(x, 'devblas_copy: x', status)) return
    if (has_gaps(y, 'devblas_copy: y', status)) return
    call check(c_copy(stream%pointer, int(n, c_int64_t), address(x), DEVBLAS_C_32F, int(incx, c_int64_t), address(y), &
        DEVBLAS_C_64F, int(incy, c_int64_t)), status)
    call settle(c_settle_stream, stream%pointer, [address(x), address(y)])
  end subroutine

  subroutine copy_zc(stream, n, x, incx, y, incy, status)
    complex(c_double_complex), dimension(..), target, intent(in) :: x
    complex(c_float_complex), dimension(..), target, intent(inout) :: y
    integer, intent(in) :: n, incx, incy
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(x, 'devblas_copy: x', status)) return
    if (has_gaps(y, 'devblas_copy: y', status)) return
    call check(c_copy(stream%pointer, int(n, c_int64_t), address(x), DEVBLAS_C_64F, int(incx, c_int64_t), address(y), &
        DEVBLAS_C_32F, int(incy, c_int64_t)), status)
    call settle(c_settle_stream, stream%pointer, [address(x), address(y)])
  end subroutine

  subroutine swap_raw(stream, n, x, x_type, incx, y, incy, status)
    integer(c_int32_t), intent(in) :: x_type
    integer(c_int64_t), intent(in) :: n, incx, incy
    type(c_ptr), intent(in) :: x, y
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    call check(c_swap(stream%pointer, n, x, x_type, incx, y, incy), status)
  end subroutine

  subroutine swap_s(stream, n, x, incx, y, incy, status)
    integer, intent(in) :: n, incx, incy
    real(c_float), dimension(..), target, intent(inout) :: x, y
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(x, 'devblas_swap: x', status)) return
    if (has_gaps(y, 'devblas_swap: y', status)) return
    call check(c_swap(stream%pointer, int(n, c_int64_t), address(x), DEVBLAS_R_32F, int(incx, c_int64_t), address(y), &
        int(incy, c_int64_t)), status)
    call settle(c_settle_stream, stream%pointer, [address(x), address(y)])
  end subroutine

  subroutine swap_d(stream, n, x, incx, y, incy, status)
    integer, intent(in) :: n, incx, incy
    real(c_double), dimension(..), target, intent(inout) :: x, y
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(x, 'devblas_swap: x', status)) return
    if (has_gaps(y, 'devblas_swap: y', status)) return
    call check(c_swap(stream%pointer, int(n, c_int64_t), address(x), DEVBLAS_R_64F, int(incx, c_int64_t), address(y), &
        int(incy, c_int64_t)), status)
    call settle(c_settle_stream, stream%pointer, [address(x), address(y)])
  end subroutine

  subroutine swap_c(stream, n, x, incx, y, incy, status)
    complex(c_float_complex), dimension(..), target, intent(inout) :: x, y
    integer, intent(in) :: n, incx, incy
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(x, 'devblas_swap: x', status)) return
    if (has_gaps(y, 'devblas_swap: y', status)) return
    call check(c_swap(stream%pointer, int(n, c_int64_t), address(x), DEVBLAS_C_32F, int(incx, c_int64_t), address(y), &
        int(incy, c_int64_t)), status)
    call settle(c_settle_stream, stream%pointer, [address(x), address(y)])
  end subroutine

  subroutine swap_z(stream, n, x, incx, y, incy, status)
    complex(c_double_complex), dimension(..), target, intent(inout) :: x, y
    integer, intent(in) :: n, incx, incy
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(x, 'devblas_swap: x', status)) return
    if (has_gaps(y, 'devblas_swap: y', status)) return
    call check(c_swap(stream%pointer, int(n, c_int64_t), address(x), DEVBLAS_C_64F, int(incx, c_int64_t), address(y), &
        int(incy, c_int64_t)), status)
    call settle(c_settle_stream, stream%pointer, [address(x), address(y)])
  end subroutine

  subroutine dot_raw(stream, n, x, x_type, incx, y, incy, result, status)
    integer(c_int32_t), intent(in) :: x_type
    integer(c_int64_t), intent(in) :: n, incx, incy
    type(c_ptr), intent(in) :: x, y, result
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    call check(c_dot(stream%pointer, n, x, x_type, incx, y, incy, result), status)
  end subroutine

  subroutine dot_s(stream, n, x, incx, y, incy, result, status)
    integer, intent(in) :: n, incx, incy
    real(c_float), dimension(..), target, intent(in) :: x, y
    real(c_float), dimension(..), target, intent(inout) :: result
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(x, 'devblas_dot: x', status)) return
    if (has_gaps(y, 'devblas_dot: y', status)) return
    if (has_gaps(result, 'devblas_dot: result', status)) return
    call check(c_dot(stream%pointer, int(n, c_int64_t), address(x), DEVBLAS_R_32F, int(incx, c_int64_t), address(y), &
        int(incy, c_int64_t), address(result)), status)
    call settle(c_settle_stream, stream%pointer, [address(x), address(y), address(result)])
  end subroutine

  subroutine dot_d(stream, n, x, incx, y, incy, result, status)
    integer, intent(in) :: n, incx, incy
    real(c_double), dimension(..), target, intent(in) :: x, y
    real(c_double), dimension(..), target, intent(inout) :: result
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(x, 'devblas_dot: x', status)) return
    if (has_gaps(y, 'devblas_dot: y', status)) return
    if (has_gaps(result, 'devblas_dot: result', status)) return
    call check(c_dot(stream%pointer, int(n, c_int64_t), address(x), DEVBLAS_R_64F, int(incx, c_int64_t), address(y), &
        int(incy, c_int64_t), address(result)), status)
    call settle(c_settle_stream, stream%pointer, [address(x), address(y), address(result)])
  end subroutine

  subroutine dot_c(stream, n, x, incx, y, incy, result, status)
    complex(c_float_complex), dimension(..), target, intent(in) :: x, y
    complex(c_float_complex), dimension(..), target, intent(inout) :: result
    integer, intent(in) :: n, incx, incy
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(x, 'devblas_dot: x', status)) return
    if (has_gaps(y, 'devblas_dot: y', status)) return
    if (has_gaps(result, 'devblas_dot: result', status)) return
    call check(c_dot(stream%pointer, int(n, c_int64_t), address(x), DEVBLAS_C_32F, int(incx, c_int64_t), address(y), &
        int(incy, c_int64_t), address(result)), status)
    call settle(c_settle_stream, stream%pointer, [address(x), address(y), address(result)])
  end subroutine

  subroutine dot_z(stream, n, x, incx, y, incy, result, status)
    complex(c_double_complex), dimension(..), target, intent(in) :: x, y
    complex(c_double_complex), dimension(..), target, intent(inout) :: result
    integer, intent(in) :: n, incx, incy
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(x, 'devblas_dot: x', status)) return
    if (has_gaps(y, 'devblas_dot: y', status)) return
    if (has_gaps(result, 'devblas_dot: result', status)) return
    call check(c_dot(stream%pointer, int(n, c_int64_t), address(x), DEVBLAS_C_64F, int(incx, c_int64_t), address(y), &
        int(incy, c_int64_t), address(result)), status)
    call settle(c_settle_stream, stream%pointer, [address(x), address(y), address(result)])
  end subroutine

  subroutine dotc_raw(stream, n, x, x_type, incx, y, incy, result, status)
    integer(c_int32_t), intent(in) :: x_type
    integer(c_int64_t), intent(in) :: n, incx, incy
    type(c_ptr), intent(in) :: x, y, result
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    call check(c_dotc(stream%pointer, n, x, x_type, incx, y, incy, result), status)
  end subroutine

  subroutine dotc_s(stream, n, x, incx, y, incy, result, status)
    integer, intent(in) :: n, incx, incy
    real(c_float), dimension(..), target, intent(in) :: x, y
    real(c_float), dimension(..), target, intent(inout) :: result
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(x, 'devblas_dotc: x', status)) return
    if (has_gaps(y, 'devblas_dotc: y', status)) return
    if (has_gaps(result, 'devblas_dotc: result', status)) return
    call check(c_dotc(stream%pointer, int(n, c_int64_t), address(x), DEVBLAS_R_32F, int(incx, c_int64_t), address(y), &
        int(incy, c_int64_t), address(result)), status)
    call settle(c_settle_stream, stream%pointer, [address(x), address(y), address(result)])
  end subroutine

  subroutine dotc_d(stream, n, x, incx, y, incy, result, status)
    integer, intent(in) :: n, incx, incy
    real(c_double), dimension(..), target, intent(in) :: x, y
    real(c_double), dimension(..), target, intent(inout) :: result
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(x, 'devblas_dotc: x', status)) return
    if (has_gaps(y, 'devblas_dotc: y', status)) return
    if (has_gaps(result, 'devblas_dotc: result', status)) return
    call check(c_dotc(stream%pointer, int(n, c_int64_t), address(x), DEVBLAS_R_64F, int(incx, c_int64_t), address(y), &
        int(incy, c_int64_t), address(result)), status)
    call settle(c_settle_stream, stream%pointer, [address(x), address(y), address(result)])
  end subroutine

  subroutine dotc_c(stream, n, x, incx, y, incy, result, status)
    complex(c_float_complex), dimension(..), target, intent(in) :: x, y
    complex(c_float_complex), dimension(..), target, intent(inout) :: result
    integer, intent(in) :: n, incx, incy
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(x, 'devblas_dotc: x', status)) return
    if (has_gaps(y, 'devblas_dotc: y', status)) return
    if (has_gaps(result, 'devblas_dotc: result', status)) return
    call check(c_dotc(stream%pointer, int(n, c_int64_t), address(x), DEVBLAS_C_32F, int(incx, c_int64_t), address(y), &
        int(incy, c_int64_t), address(result)), status)
    call settle(c_settle_stream, stream%pointer, [address(x), address(y), address(result)])
  end subroutine

  subroutine dotc_z(stream, n, x, incx, y, incy, result, status)
    complex(c_double_complex), dimension(..), target, intent(in) :: x, y
    complex(c_double_complex), dimension(..), target, intent(inout) :: result
    integer, intent(in) :: n, incx, incy
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(x, 'devblas_dotc: x', status)) return
    if (has_gaps(y, 'devblas_dotc: y', status)) return
    if (has_gaps(result, 'devblas_dotc: result', status)) return
    call check(c_dotc(stream%pointer, int(n, c_int64_t), address(x), DEVBLAS_C_64F, int(incx, c_int64_t), address(y), &
        int(incy, c_int64_t), address(result)), status)
    call settle(c_settle_stream, stream%pointer, [address(x), address(y), address(result)])
  end subroutine

  subroutine nrm2_raw(stream, n, x, x_type, incx, result, status)
    integer(c_int32_t), intent(in) :: x_type
    integer(c_int64_t), intent(in) :: n, incx
    type(c_ptr), intent(in) :: x, result
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    call check(c_nrm2(stream%pointer, n, x, x_type, incx, result), status)
  end subroutine

  subroutine nrm2_s(stream, n, x, incx, result, status)
    integer, intent(in) :: n, incx
    real(c_float), dimension(..), target, intent(in) :: x
    real(c_float), dimension(..), target, intent(inout) :: result
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(x, 'devblas_nrm2: x', status)) return
    if (has_gaps(result, 'devblas_nrm2: result', status)) return
    call check(c_nrm2(stream%pointer, int(n, c_int64_t), address(x), DEVBLAS_R_32F, int(incx, c_int64_t), &
        address(result)), status)
    call settle(c_settle_stream, stream%pointer, [address(x), address(result)])
  end subroutine

  subroutine nrm2_d(stream, n, x, incx, result, status)
    integer, intent(in) :: n, incx
    real(c_double), dimension(..), target, intent(in) :: x
    real(c_double), dimension(..), target, intent(inout) :: result
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(x, 'devblas_nrm2: x', status)) return
    if (has_gaps(result, 'devblas_nrm2: result', status)) return
    call check(c_nrm2(stream%pointer, int(n, c_int64_t), address(x), DEVBLAS_R_64F, int(incx, c_int64_t), &
        address(result)), status)
    call settle(c_settle_stream, stream%pointer, [address(x), address(result)])
  end subroutine

  subroutine nrm2_c(stream, n, x, incx, result, status)
    complex(c_float_complex), dimension(..), target, intent(in) :: x
    integer, intent(in) :: n, incx
    real(c_float), dimension(..), target, intent(inout) :: result
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(x, 'devblas_nrm2: x', status)) return
    if (has_gaps(result, 'devblas_nrm2: result', status)) return
    call check(c_nrm2(stream%pointer, int(n, c_int64_t), address(x), DEVBLAS_C_32F, int(incx, c_int64_t), &
        address(result)), status)
    call settle(c_settle_stream, stream%pointer, [address(x), address(result)])
  end subroutine

  subroutine nrm2_z(stream, n, x, incx, result, status)
    complex(c_double_complex), dimension(..), target, intent(in) :: x
    integer, intent(in) :: n, incx
    real(c_double), dimension(..), target, intent(inout) :: result
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(x, 'devblas_nrm2: x', status)) return
    if (has_gaps(result, 'devblas_nrm2: result', status)) return
    call check(c_nrm2(stream%pointer, int(n, c_int64_t), address(x), DEVBLAS_C_64F, int(incx, c_int64_t), &
        address(result)), status)
    call settle(c_settle_stream, stream%pointer, [address(x), address(result)])
  end subroutine

  subroutine asum_raw(stream, n, x, x_type, incx, result, status)
    integer(c_int32_t), intent(in) :: x_type
    integer(c_int64_t), intent(in) :: n, incx
    type(c_ptr), intent(in) :: x, result
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    call check(c_asum(stream%pointer, n, x, x_type, incx, result), status)
  end subroutine

  subroutine asum_s(stream, n, x, incx, result, status)
    integer, intent(in) :: n, incx
    real(c_float), dimension(..), target, intent(in) :: x
    real(c_float), dimension(..), target, intent(inout) :: result
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(x, 'devblas_asum: x', status)) return
    if (has_gaps(result, 'devblas_asum: result', status)) return
    call check(c_asum(stream%pointer, int(n, c_int64_t), address(x), DEVBLAS_R_32F, int(incx, c_int64_t), &
        address(result)), status)
    call settle(c_settle_stream, stream%pointer, [address(x), address(result)])
  end subroutine

  subroutine asum_d(stream, n, x, incx, result, status)
    integer, intent(in) :: n, incx
    real(c_double), dimension(..), target, intent(in) :: x
    real(c_double), dimension(..), target, intent(inout) :: result
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(x, 'devblas_asum: x', status)) return
    if (has_gaps(result, 'devblas_asum: result', status)) return
    call check(c_asum(stream%pointer, int(n, c_int64_t), address(x), DEVBLAS_R_64F, int(incx, c_int64_t), &
        address(result)), status)
    call settle(c_settle_stream, stream%pointer, [address(x), address(result)])
  end subroutine

  subroutine asum_c(stream, n, x, incx, result, status)
    complex(c_float_complex), dimension(..), target, intent(in) :: x
    integer, intent(in) :: n, incx
    real(c_float), dimension(..), target, intent(inout) :: result
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(x, 'devblas_asum: x', status)) return
    if (has_gaps(result, 'devblas_asum: result', status)) return
    call check(c_asum(stream%pointer, int(n, c_int64_t), address(x), DEVBLAS_C_32F, int(incx, c_int64_t), &
        address(result)), status)
    call settle(c_settle_stream, stream%pointer, [address(x), address(result)])
  end subroutine

  subroutine asum_z(stream, n, x, incx, result, status)
    complex(c_double_complex), dimension(..), target, intent(in) :: x
    integer, intent(in) :: n, incx
    real(c_double), dimension(..), target, intent(inout) :: result
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(x, 'devblas_asum: x', status)) return
    if (has_gaps(result, 'devblas_asum: result', status)) return
    call check(c_asum(stream%pointer, int(n, c_int64_t), address(x), DEVBLAS_C_64F, int(incx, c_int64_t), &
        address(result)), status)
    call settle(c_settle_stream, stream%pointer, [address(x), address(result)])
  end subroutine

  subroutine iamax_raw(stream, n, x, x_type, incx, result, status)
    integer(c_int32_t), intent(in) :: x_type
    integer(c_int64_t), dimension(..), target, intent(inout) :: result
    integer(c_int64_t), intent(in) :: n, incx
    type(c_ptr), intent(in) :: x
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(result, 'devblas_iamax: result', status)) return
    call check(c_iamax(stream%pointer, n, x, x_type, incx, address(result)), status)
    call settle(c_settle_stream, stream%pointer, [address(result)])
  end subroutine

  subroutine iamax_s(stream, n, x, incx, result, status)
    integer(c_int64_t), dimension(..), target, intent(inout) :: result
    integer, intent(in) :: n, incx
    real(c_float), dimension(..), target, intent(in) :: x
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(x, 'devblas_iamax: x', status)) return
    if (has_gaps(result, 'devblas_iamax: result', status)) return
    call check(c_iamax(stream%pointer, int(n, c_int64_t), address(x), DEVBLAS_R_32F, int(incx, c_int64_t), &
        address(result)), status)
    call settle(c_settle_stream, stream%pointer, [address(x), address(result)])
  end subroutine

  subroutine iamax_d(stream, n, x, incx, result, status)
    integer(c_int64_t), dimension(..), target, intent(inout) :: result
    integer, intent(in) :: n, incx
    real(c_double), dimension(..), target, intent(in) :: x
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(x, 'devblas_iamax: x', status)) return
    if (has_gaps(result, 'devblas_iamax: result', status)) return
    call check(c_iamax(stream%pointer, int(n, c_int64_t), address(x), DEVBLAS_R_64F, int(incx, c_int64_t), &
        address(result)), status)
    call settle(c_settle_stream, stream%pointer, [address(x), address(result)])
  end subroutine

  subroutine iamax_c(stream, n, x, incx, result, status)
    complex(c_float_complex), dimension(..), target, intent(in) :: x
    integer(c_int64_t), dimension(..), target, intent(inout) :: result
    integer, intent(in) :: n, incx
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(x, 'devblas_iamax: x', status)) return
    if (has_gaps(result, 'devblas_iamax: result', status)) return
    call check(c_iamax(stream%pointer, int(n, c_int64_t), address(x), DEVBLAS_C_32F, int(incx, c_int64_t), &
        address(result)), status)
    call settle(c_settle_stream, stream%pointer, [address(x), address(result)])
  end subroutine

  subroutine iamax_z(stream, n, x, incx, result, status)
    complex(c_double_complex), dimension(..), target, intent(in) :: x
    integer(c_int64_t), dimension(..), target, intent(inout) :: result
    integer, intent(in) :: n, incx
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(x, 'devblas_iamax: x', status)) return
    if (has_gaps(result, 'devblas_iamax: result', status)) return
    call check(c_iamax(stream%pointer, int(n, c_int64_t), address(x), DEVBLAS_C_64F, int(incx, c_int64_t), &
        address(result)), status)
    call settle(c_settle_stream, stream%pointer, [address(x), address(result)])
  end subroutine

  subroutine gemv_raw(stream, op, m, n, alpha, a, a_type, lda, x, incx, beta, y, incy, status)
    integer(c_int32_t), intent(in) :: op, a_type
    integer(c_int64_t), intent(in) :: m, n, lda, incx, incy
    type(c_ptr), intent(in) :: a, x, y
    type(devblas_scalar), intent(in) :: alpha, beta
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    call check(c_gemv(stream%pointer, op, m, n, alpha, a, a_type, lda, x, incx, beta, y, incy), status)
  end subroutine

  subroutine gemv_s(stream, op, m, n, alpha, a, lda, x, incx, beta, y, incy, status)
    integer(c_int32_t), intent(in) :: op
    integer, intent(in) :: m, n, lda, incx, incy
    real(c_float), dimension(..), target, intent(in) :: a, x
    real(c_float), dimension(..), target, intent(inout) :: y
    real(c_float), intent(in) :: alpha, beta
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(a, 'devblas_gemv: a', status)) return
    if (has_gaps(x, 'devblas_gemv: x', status)) return
    if (has_gaps(y, 'devblas_gemv: y', status)) return
    call check(c_gemv(stream%pointer, op, int(m, c_int64_t), int(n, c_int64_t), scalar(cmplx(alpha, kind=c_double)), &
        address(a), DEVBLAS_R_32F, int(lda, c_int64_t), address(x), int(incx, c_int64_t), scalar(cmplx(beta, &
        kind=c_double)), address(y), int(incy, c_int64_t)), status)
    call settle(c_settle_stream, stream%pointer, [address(a), address(x), address(y)])
  end subroutine

  subroutine gemv_d(stream, op, m, n, alpha, a, lda, x, incx, beta, y, incy, status)
    integer(c_int32_t), intent(in) :: op
    integer, intent(in) :: m, n, lda, incx, incy
    real(c_double), dimension(..), target, intent(in) :: a, x
    real(c_double), dimension(..), target, intent(inout) :: y
    real(c_double), intent(in) :: alpha, beta
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(a, 'devblas_gemv: a', status)) return
    if (has_gaps(x, 'devblas_gemv: x', status)) return
    if (has_gaps(y, 'devblas_gemv: y', status)) return
    call check(c_gemv(stream%pointer, op, int(m, c_int64_t), int(n, c_int64_t), scalar(cmplx(alpha, kind=c_double)), &
        address(a), DEVBLAS_R_64F, int(lda, c_int64_t), address(x), int(incx, c_int64_t), scalar(cmplx(beta, &
        kind=c_double)), address(y), int(incy, c_int64_t)), status)
    call settle(c_settle_stream, stream%pointer, [address(a), address(x), address(y)])
  end subroutine

  subroutine gemv_c(stream, op, m, n, alpha, a, lda, x, incx, beta, y, incy, status)
    complex(c_float_complex), dimension(..), target, intent(in) :: a, x
    complex(c_float_complex), dimension(..), target, intent(inout) :: y
    complex(c_float_complex), intent(in) :: alpha, beta
    integer(c_int32_t), intent(in) :: op
    integer, intent(in) :: m, n, lda, incx, incy
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(a, 'devblas_gemv: a', status)) return
    if (has_gaps(x, 'devblas_gemv: x', status)) return
    if (has_gaps(y, 'devblas_gemv: y', status)) return
    call check(c_gemv(stream%pointer, op, int(m, c_int64_t), int(n, c_int64_t), scalar(cmplx(alpha, kind=c_double)), &
        address(a), DEVBLAS_C_32F, int(lda, c_int64_t), address(x), int(incx, c_int64_t), scalar(cmplx(beta, &
        kind=c_double)), address(y), int(incy, c_int64_t)), status)
    call settle(c_settle_stream, stream%pointer, [address(a), address(x), address(y)])
  end subroutine

  subroutine gemv_z(stream, op, m, n, alpha, a, lda, x, incx, beta, y, incy, status)
    complex(c_double_complex), dimension(..), target, intent(in) :: a, x
    complex(c_double_complex), dimension(..), target, intent(inout) :: y
    complex(c_double_complex), intent(in) :: alpha, beta
    integer(c_int32_t), intent(in) :: op
    integer, intent(in) :: m, n, lda, incx, incy
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(a, 'devblas_gemv: a', status)) return
    if (has_gaps(x, 'devblas_gemv: x', status)) return
    if (has_gaps(y, 'devblas_gemv: y', status)) return
    call check(c_gemv(stream%pointer, op, int(m, c_int64_t), int(n, c_int64_t), scalar(cmplx(alpha, kind=c_double)), &
        address(a), DEVBLAS_C_64F, int(lda, c_int64_t), address(x), int(incx, c_int64_t), scalar(cmplx(beta, &
        kind=c_double)), address(y), int(incy, c_int64_t)), status)
    call settle(c_settle_stream, stream%pointer, [address(a), address(x), address(y)])
  end subroutine

  subroutine hemv_raw(stream, uplo, n, alpha, a, a_type, lda, x, incx, beta, y, incy, status)
    integer(c_int32_t), intent(in) :: uplo, a_type
    integer(c_int64_t), intent(in) :: n, lda, incx, incy
    type(c_ptr), intent(in) :: a, x, y
    type(devblas_scalar), intent(in) :: alpha, beta
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    call check(c_hemv(stream%pointer, uplo, n, alpha, a, a_type, lda, x, incx, beta, y, incy), status)
  end subroutine

  subroutine hemv_s(stream, uplo, n, alpha, a, lda, x, incx, beta, y, incy, status)
    integer(c_int32_t), intent(in) :: uplo
    integer, intent(in) :: n, lda, incx, incy
    real(c_float), dimension(..), target, intent(in) :: a, x
    real(c_float), dimension(..), target, intent(inout) :: y
    real(c_float), intent(in) :: alpha, beta
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(a, 'devblas_hemv: a', status)) return
    if (has_gaps(x, 'devblas_hemv: x', status)) return
    if (has_gaps(y, 'devblas_hemv: y', status)) return
    call check(c_hemv(stream%pointer, uplo, int(n, c_int64_t), scalar(cmplx(alpha, kind=c_double)), address(a), &
        DEVBLAS_R_32F, int(lda, c_int64_t), address(x), int(incx, c_int64_t), scalar(cmplx(beta, kind=c_double)), &
        address(y), int(incy, c_int64_t)), status)
    call settle(c_settle_stream, stream%pointer, [address(a), address(x), address(y)])
  end subroutine

  subroutine hemv_d(stream, uplo, n, alpha, a, lda, x, incx, beta, y, incy, status)
    integer(c_int32_t), intent(in) :: uplo
    integer, intent(in) :: n, lda, incx, incy
    real(c_double), dimension(..), target, intent(in) :: a, x
    real(c_double), dimension(..), target, intent(inout) :: y
    real(c_double), intent(in) :: alpha, beta
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(a, 'devblas_hemv: a', status)) return
    if (has_gaps(x, 'devblas_hemv: x', status)) return
    if (has_gaps(y, 'devblas_hemv: y', status)) return
    call check(c_hemv(stream%pointer, uplo, int(n, c_int64_t), scalar(cmplx(alpha, kind=c_double)), address(a), &
        DEVBLAS_R_64F, int(lda, c_int64_t), address(x), int(incx, c_int64_t), scalar(cmplx(beta, kind=c_double)), &
        address(y), int(incy, c_int64_t)), status)
    call settle(c_settle_stream, stream%pointer, [address(a), address(x), address(y)])
  end subroutine

  subroutine hemv_c(stream, uplo, n, alpha, a, lda, x, incx, beta, y, incy, status)
    complex(c_float_complex), dimension(..), target, intent(in) :: a, x
    complex(c_float_complex), dimension(..), target, intent(inout) :: y
    complex(c_float_complex), intent(in) :: alpha, beta
    integer(c_int32_t), intent(in) :: uplo
    integer, intent(in) :: n, lda, incx, incy
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(a, 'devblas_hemv: a', status)) return
    if (has_gaps(x, 'devblas_hemv: x', status)) return
    if (has_gaps(y, 'devblas_hemv: y', status)) return
    call check(c_hemv(stream%pointer, uplo, int(n, c_int64_t), scalar(cmplx(alpha, kind=c_double)), address(a), &
        DEVBLAS_C_32F, int(lda, c_int64_t), address(x), int(incx, c_int64_t), scalar(cmplx(beta, kind=c_double)), &
        address(y), int(incy, c_int64_t)), status)
    call settle(c_settle_stream, stream%pointer, [address(a), address(x), address(y)])
  end subroutine

  subroutine hemv_z(stream, uplo, n, alpha, a, lda, x, incx, beta, y, incy, status)
    complex(c_double_complex), dimension(..), target, intent(in) :: a, x
    complex(c_double_complex), dimension(..), target, intent(inout) :: y
    complex(c_double_complex), intent(in) :: alpha, beta
    integer(c_int32_t), intent(in) :: uplo
    integer, intent(in) :: n, lda, incx, incy
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(a, 'devblas_hemv: a', status)) return
    if (has_gaps(x, 'devblas_hemv: x', status)) return
    if (has_gaps(y, 'devblas_hemv: y', status)) return
    call check(c_hemv(stream%pointer, uplo, int(n, c_int64_t), scalar(cmplx(alpha, kind=c_double)), address(a), &
        DEVBLAS_C_64F, int(lda, c_int64_t), address(x), int(incx, c_int64_t), scalar(cmplx(beta, kind=c_double)), &
        address(y), int(incy, c_int64_t)), status)
    call settle(c_settle_stream, stream%pointer, [address(a), address(x), address(y)])
  end subroutine

  subroutine symv_raw(stream, uplo, n, alpha, a, a_type, lda, x, incx, beta, y, incy, status)
    integer(c_int32_t), intent(in) :: uplo, a_type
    integer(c_int64_t), intent(in) :: n, lda, incx, incy
    type(c_ptr), intent(in) :: a, x, y
    type(devblas_scalar), intent(in) :: alpha, beta
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    call check(c_symv(stream%pointer, uplo, n, alpha, a, a_type, lda, x, incx, beta, y, incy), status)
  end subroutine

  subroutine symv_s(stream, uplo, n, alpha, a, lda, x, incx, beta, y, incy, status)
    integer(c_int32_t), intent(in) :: uplo
    integer, intent(in) :: n, lda, incx, incy
    real(c_float), dimension(..), target, intent(in) :: a, x
    real(c_float), dimension(..), target, intent(inout) :: y
    real(c_float), intent(in) :: alpha, beta
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(a, 'devblas_symv: a', status)) return
    if (has_gaps(x, 'devblas_symv: x', status)) return
    if (has_gaps(y, 'devblas_symv: y', status)) return
    call check(c_symv(stream%pointer, uplo, int(n, c_int64_t), scalar(cmplx(alpha, kind=c_double)), address(a), &
        DEVBLAS_R_32F, int(lda, c_int64_t), address(x), int(incx, c_int64_t), scalar(cmplx(beta, kind=c_double)), &
        address(y), int(incy, c_int64_t)), status)
    call settle(c_settle_stream, stream%pointer, [address(a), address(x), address(y)])
  end subroutine

  subroutine symv_d(stream, uplo, n, alpha, a, lda, x, incx, beta, y, incy, status)
    integer(c_int32_t), intent(in) :: uplo
    integer, intent(in) :: n, lda, incx, incy
    real(c_double), dimension(..), target, intent(in) :: a, x
    real(c_double), dimension(..), target, intent(inout) :: y
    real(c_double), intent(in) :: alpha, beta
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(a, 'devblas_symv: a', status)) return
    if (has_gaps(x, 'devblas_symv: x', status)) return
    if (has_gaps(y, 'devblas_symv: y', status)) return
    call check(c_symv(stream%pointer, uplo, int(n, c_int64_t), scalar(cmplx(alpha, kind=c_double)), address(a), &
        DEVBLAS_R_64F, int(lda, c_int64_t), address(x), int(incx, c_int64_t), scalar(cmplx(beta, kind=c_double)), &
        address(y), int(incy, c_int64_t)), status)
    call settle(c_settle_stream, stream%pointer, [address(a), address(x), address(y)])
  end subroutine

  subroutine symv_c(stream, uplo, n, alpha, a, lda, x, incx, beta, y, incy, status)
    complex(c_float_complex), dimension(..), target, intent(in) :: a, x
    complex(c_float_complex), dimension(..), target, intent(inout) :: y
    complex(c_float_complex), intent(in) :: alpha, beta
    integer(c_int32_t), intent(in) :: uplo
    integer, intent(in) :: n, lda, incx, incy
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(a, 'devblas_symv: a', status)) return
    if (has_gaps(x, 'devblas_symv: x', status)) return
    if (has_gaps(y, 'devblas_symv: y', status)) return
    call check(c_symv(stream%pointer, uplo, int(n, c_int64_t), scalar(cmplx(alpha, kind=c_double)), address(a), &
        DEVBLAS_C_32F, int(lda, c_int64_t), address(x), int(incx, c_int64_t), scalar(cmplx(beta, kind=c_double)), &
        address(y), int(incy, c_int64_t)), status)
    call settle(c_settle_stream, stream%pointer, [address(a), address(x), address(y)])
  end subroutine

  subroutine symv_z(stream, uplo, n, alpha, a, lda, x, incx, beta, y, incy, status)
    complex(c_double_complex), dimension(..), target, intent(in) :: a, x
    complex(c_double_complex), dimension(..), target, intent(inout) :: y
    complex(c_double_complex), intent(in) :: alpha, beta
    integer(c_int32_t), intent(in) :: uplo
    integer, intent(in) :: n, lda, incx, incy
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(a, 'devblas_symv: a', status)) return
    if (has_gaps(x, 'devblas_symv: x', status)) return
    if (has_gaps(y, 'devblas_symv: y', status)) return
    call check(c_symv(stream%pointer, uplo, int(n, c_int64_t), scalar(cmplx(alpha, kind=c_double)), address(a), &
        DEVBLAS_C_64F, int(lda, c_int64_t), address(x), int(incx, c_int64_t), scalar(cmplx(beta, kind=c_double)), &
        address(y), int(incy, c_int64_t)), status)
    call settle(c_settle_stream, stream%pointer, [address(a), address(x), address(y)])
  end subroutine

  subroutine ger_raw(stream, op, m, n, alpha, x, x_type, incx, y, incy, a, lda, status)
    integer(c_int32_t), intent(in) :: op, x_type
    integer(c_int64_t), intent(in) :: m, n, incx, incy, lda
    type(c_ptr), intent(in) :: x, y, a
    type(devblas_scalar), intent(in) :: alpha
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    call check(c_ger(stream%pointer, op, m, n, alpha, x, x_type, incx, y, incy, a, lda), status)
  end subroutine

  subroutine ger_s(stream, op, m, n, alpha, x, incx, y, incy, a, lda, status)
    integer(c_int32_t), intent(in) :: op
    integer, intent(in) :: m, n, incx, incy, lda
    real(c_float), dimension(..), target, intent(in) :: x, y
    real(c_float), dimension(..), target, intent(inout) :: a
    real(c_float), intent(in) :: alpha
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(x, 'devblas_ger: x', status)) return
    if (has_gaps(y, 'devblas_ger: y', status)) return
    if (has_gaps(a, 'devblas_ger: a', status)) return
    call check(c_ger(stream%pointer, op, int(m, c_int64_t), int(n, c_int64_t), scalar(cmplx(alpha, kind=c_double)), &
        address(x), DEVBLAS_R_32F, int(incx, c_int64_t), address(y), int(incy, c_int64_t), address(a), int(lda, &
        c_int64_t)), status)
    call settle(c_settle_stream, stream%pointer, [address(x), address(y), address(a)])
  end subroutine

  subroutine ger_d(stream, op, m, n, alpha, x, incx, y, incy, a, lda, status)
    integer(c_int32_t), intent(in) :: op
    integer, intent(in) :: m, n, incx, incy, lda
    real(c_double), dimension(..), target, intent(in) :: x, y
    real(c_double), dimension(..), target, intent(inout) :: a
    real(c_double), intent(in) :: alpha
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(x, 'devblas_ger: x', status)) return
    if (has_gaps(y, 'devblas_ger: y', status)) return
    if (has_gaps(a, 'devblas_ger: a', status)) return
    call check(c_ger(stream%pointer, op, int(m, c_int64_t), int(n, c_int64_t), scalar(cmplx(alpha, kind=c_double)), &
        address(x), DEVBLAS_R_64F, int(incx, c_int64_t), address(y), int(incy, c_int64_t), address(a), int(lda, &
        c_int64_t)), status)
    call settle(c_settle_stream, stream%pointer, [address(x), address(y), address(a)])
  end subroutine

  subroutine ger_c(stream, op, m, n, alpha, x, incx, y, incy, a, lda, status)
    complex(c_float_complex), dimension(..), target, intent(in) :: x, y
    complex(c_float_complex), dimension(..), target, intent(inout) :: a
    complex(c_float_complex), intent(in) :: alpha
    integer(c_int32_t), intent(in) :: op
    integer, intent(in) :: m, n, incx, incy, lda
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(x, 'devblas_ger: x', status)) return
    if (has_gaps(y, 'devblas_ger: y', status)) return
    if (has_gaps(a, 'devblas_ger: a', status)) return
    call check(c_ger(stream%pointer, op, int(m, c_int64_t), int(n, c_int64_t), scalar(cmplx(alpha, kind=c_double)), &
        address(x), DEVBLAS_C_32F, int(incx, c_int64_t), address(y), int(incy, c_int64_t), address(a), int(lda, &
        c_int64_t)), status)
    call settle(c_settle_stream, stream%pointer, [address(x), address(y), address(a)])
  end subroutine

  subroutine ger_z(stream, op, m, n, alpha, x, incx, y, incy, a, lda, status)
    complex(c_double_complex), dimension(..), target, intent(in) :: x, y
    complex(c_double_complex), dimension(..), target, intent(inout) :: a
    complex(c_double_complex), intent(in) :: alpha
    integer(c_int32_t), intent(in) :: op
    integer, intent(in) :: m, n, incx, incy, lda
    type(devblas_stream), intent(in) :: stream
    integer, intent(out), optional :: status
    if (has_gaps(x, 'devblas_ger: x', status)) return
    if (has_gaps(y, 'devblas_ger: y', status)) return
    if (has_gaps(a, 'devblas_ger: a', status)) return
    call check(c_ger(stream%pointer, op, int(m, c_int64_t), int(n, c_int64_t), scalar(cmplx(alpha, kind=c_double)), &
        address(x), DEVBLAS_C_64F, int(incx, c_int64_t), address(y), int(incy, c_int64_t), address(a), int(lda, &
        c_int64_t)), status)
    call settle(c_settle_stream, stream%pointer, [address(x), address(y), address(a)])
  end subroutine

  ! Copies between arrays of one size, each on the host or on the device.
  subroutine assign_s(stream, to, from, status)
    type(devblas_stream), intent(in) :: stream
    real(c_float), dimension(..), target, intent(inout) :: to
    real(c_float), dimension(..), target, intent(in) :: from
    integer, intent(out), optional :: status
    if (size(to, kind=c_size_t) /= size(from, kind=c_size_t)) then
      call refuse_raw('devblas_assign: the two arrays differ in size', status)
    else if (.not. (is_contiguous(to) .and. is_contiguous(from))) then
      call refuse_raw('devblas_assign: an array is not contiguous; use devblas_memcpy_box', status)
    else
      call memcpy_raw(stream, address(to), address(from), size(to, kind=c_size_t) * (storage_size(to) / 8), status)
    end if
  end subroutine

  ! A member of a list for devblas_gemm_batched, from its first element. A pointer dummy admits no temporary.
  type(devblas_float_pointer) function pointer_to_s(first) result(member)
    real(c_float), pointer, intent(in) :: first
    member = devblas_float_pointer(c_loc(first))
  end function

  ! Points an array at new device memory.
  subroutine allocate_s1(stream, array, extents, status)
    type(devblas_stream), intent(in) :: stream
    real(c_float), pointer, intent(out) :: array(:)
    integer, intent(in) :: extents(:)
    integer, intent(out), optional :: status
    type(c_ptr) :: memory
    nullify (array)
    memory = memory_for(stream, extents, 1, storage_size(array), status)
    if (c_associated(memory)) call c_f_pointer(memory, array, extents(1:1))
  end subroutine

  subroutine deallocate_s1(stream, array, status)
    type(devblas_stream), intent(in) :: stream
    real(c_float), pointer, intent(inout) :: array(:)
    integer, intent(out), optional :: status
    integer(c_int32_t) :: code
    code = DEVBLAS_SUCCESS
    if (associated(array)) code = c_free(stream%pointer, address(array))
    if (code == DEVBLAS_SUCCESS) nullify (array)
    call check(code, status)
  end subroutine

  ! Points an array at new device memory.
  subroutine allocate_s2(stream, array, extents, status)
    type(devblas_stream), intent(in) :: stream
    real(c_float), pointer, intent(out) :: array(:, :)
    integer, intent(in) :: extents(:)
    integer, intent(out), optional :: status
    type(c_ptr) :: memory
    nullify (array)
    memory = memory_for(stream, extents, 2, storage_size(array), status)
    if (c_associated(memory)) call c_f_pointer(memory, array, extents(1:2))
  end subroutine

  subroutine deallocate_s2(stream, array, status)
    type(devblas_stream), intent(in) :: stream
    real(c_float), pointer, intent(inout) :: array(:, :)
    integer, intent(out), optional :: status
    integer(c_int32_t) :: code
    code = DEVBLAS_SUCCESS
    if (associated(array)) code = c_free(stream%pointer, address(array))
    if (code == DEVBLAS_SUCCESS) nullify (array)
    call check(code, status)
  end subroutine

  ! Points an array at new device memory.
  subroutine allocate_s3(stream, array, extents, status)
    type(devblas_stream), intent(in) :: stream
    real(c_float), pointer, intent(out) :: array(:, :, :)
    integer, intent(in) :: extents(:)
    integer, intent(out), optional :: status
    type(c_ptr) :: memory
    nullify (array)
    memory = memory_for(stream, extents, 3, storage_size(array), status)
    if (c_associated(memory)) call c_f_pointer(memory, array, extents(1:3))
  end subroutine

  subroutine deallocate_s3(stream, array, status)
    type(devblas_stream), intent(in) :: stream
    real(c_float), pointer, intent(inout) :: array(:, :, :)
    integer, intent(out), optional :: status
    integer(c_int32_t) :: code
    code = DEVBLAS_SUCCESS
    if (associated(array)) code = c_free(stream%pointer, address(array))
    if (code == DEVBLAS_SUCCESS) nullify (array)
    call check(code, status)
  end subroutine

  ! Copies between arrays of one size, each on the host or on the device.
  subroutine assign_d(stream, to, from, status)
    type(devblas_stream), intent(in) :: stream
    real(c_double), dimension(..), target, intent(inout) :: to
    real(c_double), dimension(..), target, intent(in) :: from
    integer, intent(out), optional :: status
    if (size(to, kind=c_size_t) /= size(from, kind=c_size_t)) then
      call refuse_raw('devblas_assign: the two arrays differ in size', status)
    else if (.not. (is_contiguous(to) .and. is_contiguous(from))) then
      call refuse_raw('devblas_assign: an array is not contiguous; use devblas_memcpy_box', status)
    else
      call memcpy_raw(stream, address(to), address(from), size(to, kind=c_size_t) * (storage_size(to) / 8), status)
    end if
  end subroutine

  ! A member of a list for devblas_gemm_batched, from its first element. A pointer dummy admits no temporary.
  type(devblas_double_pointer) function pointer_to_d(first) result(member)
    real(c_double), pointer, intent(in) :: first
    member = devblas_double_pointer(c_loc(first))
  end function

  ! Points an array at new device memory.
  subroutine allocate_d1(stream, array, extents, status)
    type(devblas_stream), intent(in) :: stream
    real(c_double), pointer, intent(out) :: array(:)
    integer, intent(in) :: extents(:)
    integer, intent(out), optional :: status
    type(c_ptr) :: memory
    nullify (array)
    memory = memory_for(stream, extents, 1, storage_size(array), status)
    if (c_associated(memory)) call c_f_pointer(memory, array, extents(1:1))
  end subroutine

  subroutine deallocate_d1(stream, array, status)
    type(devblas_stream), intent(in) :: stream
    real(c_double), pointer, intent(inout) :: array(:)
    integer, intent(out), optional :: status
    integer(c_int32_t) :: code
    code = DEVBLAS_SUCCESS
    if (associated(array)) code = c_free(stream%pointer, address(array))
    if (code == DEVBLAS_SUCCESS) nullify (array)
    call check(code, status)
  end subroutine

  ! Points an array at new device memory.
  subroutine allocate_d2(stream, array, extents, status)
    type(devblas_stream), intent(in) :: stream
    real(c_double), pointer, intent(out) :: array(:, :)
    integer, intent(in) :: extents(:)
    integer, intent(out), optional :: status
    type(c_ptr) :: memory
    nullify (array)
    memory = memory_for(stream, extents, 2, storage_size(array), status)
    if (c_associated(memory)) call c_f_pointer(memory, array, extents(1:2))
  end subroutine

  subroutine deallocate_d2(stream, array, status)
    type(devblas_stream), intent(in) :: stream
    real(c_double), pointer, intent(inout) :: array(:, :)
    integer, intent(out), optional :: status
    integer(c_int32_t) :: code
    code = DEVBLAS_SUCCESS
    if (associated(array)) code = c_free(stream%pointer, address(array))
    if (code == DEVBLAS_SUCCESS) nullify (array)
    call check(code, status)
  end subroutine

  ! Points an array at new device memory.
  subroutine allocate_d3(stream, array, extents, status)
    type(devblas_stream), intent(in) :: stream
    real(c_double), pointer, intent(out) :: array(:, :, :)
    integer, intent(in) :: extents(:)
    integer, intent(out), optional :: status
    type(c_ptr) :: memory
    nullify (array)
    memory = memory_for(stream, extents, 3, storage_size(array), status)
    if (c_associated(memory)) call c_f_pointer(memory, array, extents(1:3))
  end subroutine

  subroutine deallocate_d3(stream, array, status)
    type(devblas_stream), intent(in) :: stream
    real(c_double), pointer, intent(inout) :: array(:, :, :)
    integer, intent(out), optional :: status
    integer(c_int32_t) :: code
    code = DEVBLAS_SUCCESS
    if (associated(array)) code = c_free(stream%pointer, address(array))
    if (code == DEVBLAS_SUCCESS) nullify (array)
    call check(code, status)
  end subroutine

  ! Copies between arrays of one size, each on the host or on the device.
  subroutine assign_c(stream, to, from, status)
    type(devblas_stream), intent(in) :: stream
    complex(c_float_complex), dimension(..), target, intent(inout) :: to
    complex(c_float_complex), dimension(..), target, intent(in) :: from
    integer, intent(out), optional :: status
    if (size(to, kind=c_size_t) /= size(from, kind=c_size_t)) then
      call refuse_raw('devblas_assign: the two arrays differ in size', status)
    else if (.not. (is_contiguous(to) .and. is_contiguous(from))) then
      call refuse_raw('devblas_assign: an array is not contiguous; use devblas_memcpy_box', status)
    else
      call memcpy_raw(stream, address(to), address(from), size(to, kind=c_size_t) * (storage_size(to) / 8), status)
    end if
  end subroutine

  ! A member of a list for devblas_gemm_batched, from its first element. A pointer dummy admits no temporary.
  type(devblas_float_complex_pointer) function pointer_to_c(first) result(member)
    complex(c_float_complex), pointer, intent(in) :: first
    member = devblas_float_complex_pointer(c_loc(first))
  end function

  ! Points an array at new device memory.
  subroutine allocate_c1(stream, array, extents, status)
    type(devblas_stream), intent(in) :: stream
    complex(c_float_complex), pointer, intent(out) :: array(:)
    integer, intent(in) :: extents(:)
    integer, intent(out), optional :: status
    type(c_ptr) :: memory
    nullify (array)
    memory = memory_for(stream, extents, 1, storage_size(array), status)
    if (c_associated(memory)) call c_f_pointer(memory, array, extents(1:1))
  end subroutine

  subroutine deallocate_c1(stream, array, status)
    type(devblas_stream), intent(in) :: stream
    complex(c_float_complex), pointer, intent(inout) :: array(:)
    integer, intent(out), optional :: status
    integer(c_int32_t) :: code
    code = DEVBLAS_SUCCESS
    if (associated(array)) code = c_free(stream%pointer, address(array))
    if (code == DEVBLAS_SUCCESS) nullify (array)
    call check(code, status)
  end subroutine

  ! Points an array at new device memory.
  subroutine allocate_c2(stream, array, extents, status)
    type(devblas_stream), intent(in) :: stream
    complex(c_float_complex), pointer, intent(out) :: array(:, :)
    integer, intent(in) :: extents(:)
    integer, intent(out), optional :: status
    type(c_ptr) :: memory
    nullify (array)
    memory = memory_for(stream, extents, 2, storage_size(array), status)
    if (c_associated(memory)) call c_f_pointer(memory, array, extents(1:2))
  end subroutine

  subroutine deallocate_c2(stream, array, status)
    type(devblas_stream), intent(in) :: stream
    complex(c_float_complex), pointer, intent(inout) :: array(:, :)
    integer, intent(out), optional :: status
    integer(c_int32_t) :: code
    code = DEVBLAS_SUCCESS
    if (associated(array)) code = c_free(stream%pointer, address(array))
    if (code == DEVBLAS_SUCCESS) nullify (array)
    call check(code, status)
  end subroutine

  ! Points an array at new device memory.
  subroutine allocate_c3(stream, array, extents, status)
    type(devblas_stream), intent(in) :: stream
    complex(c_float_complex), pointer, intent(out) :: array(:, :, :)
    integer, intent(in) :: extents(:)
    integer, intent(out), optional :: status
    type(c_ptr) :: memory
    nullify (array)
    memory = memory_for(stream, extents, 3, storage_size(array), status)
    if (c_associated(memory)) call c_f_pointer(memory, array, extents(1:3))
  end subroutine

  subroutine deallocate_c3(stream, array, status)
    type(devblas_stream), intent(in) :: stream
    complex(c_float_complex), pointer, intent(inout) :: array(:, :, :)
    integer, intent(out), optional :: status
    integer(c_int32_t) :: code
    code = DEVBLAS_SUCCESS
    if (associated(array)) code = c_free(stream%pointer, address(array))
    if (code == DEVBLAS_SUCCESS) nullify (array)
    call check(code, status)
  end subroutine

  ! Copies between arrays of one size, each on the host or on the device.
  subroutine assign_z(stream, to, from, status)
    type(devblas_stream), intent(in) :: stream
    complex(c_double_complex), dimension(..), target, intent(inout) :: to
    complex(c_double_complex), dimension(..), target, intent(in) :: from
    integer, intent(out), optional :: status
    if (size(to, kind=c_size_t) /= size(from, kind=c_size_t)) then
      call refuse_raw('devblas_assign: the two arrays differ in size', status)
    else if (.not. (is_contiguous(to) .and. is_contiguous(from))) then
      call refuse_raw('devblas_assign: an array is not contiguous; use devblas_memcpy_box', status)
    else
      call memcpy_raw(stream, address(to), address(from), size(to, kind=c_size_t) * (storage_size(to) / 8), status)
    end if
  end subroutine

  ! A member of a list for devblas_gemm_batched, from its first element. A pointer dummy admits no temporary.
  type(devblas_double_complex_pointer) function pointer_to_z(first) result(member)
    complex(c_double_complex), pointer, intent(in) :: first
    member = devblas_double_complex_pointer(c_loc(first))
  end function

  ! Points an array at new device memory.
  subroutine allocate_z1(stream, array, extents, status)
    type(devblas_stream), intent(in) :: stream
    complex(c_double_complex), pointer, intent(out) :: array(:)
    integer, intent(in) :: extents(:)
    integer, intent(out), optional :: status
    type(c_ptr) :: memory
    nullify (array)
    memory = memory_for(stream, extents, 1, storage_size(array), status)
    if (c_associated(memory)) call c_f_pointer(memory, array, extents(1:1))
  end subroutine

  subroutine deallocate_z1(stream, array, status)
    type(devblas_stream), intent(in) :: stream
    complex(c_double_complex), pointer, intent(inout) :: array(:)
    integer, intent(out), optional :: status
    integer(c_int32_t) :: code
    code = DEVBLAS_SUCCESS
    if (associated(array)) code = c_free(stream%pointer, address(array))
    if (code == DEVBLAS_SUCCESS) nullify (array)
    call check(code, status)
  end subroutine

  ! Points an array at new device memory.
  subroutine allocate_z2(stream, array, extents, status)
    type(devblas_stream), intent(in) :: stream
    complex(c_double_complex), pointer, intent(out) :: array(:, :)
    integer, intent(in) :: extents(:)
    integer, intent(out), optional :: status
    type(c_ptr) :: memory
    nullify (array)
    memory = memory_for(stream, extents, 2, storage_size(array), status)
    if (c_associated(memory)) call c_f_pointer(memory, array, extents(1:2))
  end subroutine

  subroutine deallocate_z2(stream, array, status)
    type(devblas_stream), intent(in) :: stream
    complex(c_double_complex), pointer, intent(inout) :: array(:, :)
    integer, intent(out), optional :: status
    integer(c_int32_t) :: code
    code = DEVBLAS_SUCCESS
    if (associated(array)) code = c_free(stream%pointer, address(array))
    if (code == DEVBLAS_SUCCESS) nullify (array)
    call check(code, status)
  end subroutine

  ! Points an array at new device memory.
  subroutine allocate_z3(stream, array, extents, status)
    type(devblas_stream), intent(in) :: stream
    complex(c_double_complex), pointer, intent(out) :: array(:, :, :)
    integer, intent(in) :: extents(:)
    integer, intent(out), optional :: status
    type(c_ptr) :: memory
    nullify (array)
    memory = memory_for(stream, extents, 3, storage_size(array), status)
    if (c_associated(memory)) call c_f_pointer(memory, array, extents(1:3))
  end subroutine

  subroutine deallocate_z3(stream, array, status)
    type(devblas_stream), intent(in) :: stream
    complex(c_double_complex), pointer, intent(inout) :: array(:, :, :)
    integer, intent(out), optional :: status
    integer(c_int32_t) :: code
    code = DEVBLAS_SUCCESS
    if (associated(array)) code = c_free(stream%pointer, address(array))
    if (code == DEVBLAS_SUCCESS) nullify (array)
    call check(code, status)
  end subroutine
end module
