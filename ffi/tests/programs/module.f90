! The Fortran module: each type, each kind of argument, and its errors.
module holding
  use, intrinsic :: iso_c_binding
  use devblas
  implicit none
  real(c_double), volatile :: held_for

contains

  ! Holds up a stream for some seconds, or until `held_for` is lowered.
  subroutine hold(stream, seconds)
    type(devblas_stream), intent(in) :: stream
    real(c_double), intent(in) :: seconds
    type(c_funptr) :: callback
    held_for = seconds
    callback = c_funloc(spin)
    call devblas_stream_call(stream, callback, c_null_ptr)
  end subroutine

  type(c_ptr) function spin(nothing) bind(c)
    type(c_ptr), value :: nothing
    integer(c_int64_t) :: start, now, rate
    call system_clock(start, rate)
    now = start
    do while (now - start < held_for * rate)
      call system_clock(now)
    end do
    spin = nothing
  end function
end module

program module_test
  use holding
  implicit none
  integer, parameter :: sp = c_float, dp = c_double
  type(devblas_device) :: device
  type(devblas_stream) :: stream
  character(:), allocatable :: name
  integer :: status

  call devblas_device_open('abacus  ', device, status)
  call expect_error(DEVBLAS_INVALID_ARGUMENT, 'the device name is "abacus"')
  call devblas_device_open_for_rank(local_rank=0, device=device)
  call devblas_device_name(device, name)
  call devblas_stream_create_async(device, stream)
  call real_types()
  call complex_types()
  call solver_steps()
  call temporaries()
  call bad_input()
  call handles_and_structs()
  call devblas_stream_destroy(stream)
  call devblas_device_close(device)
  print '(2a)', 'the Fortran module passed on ', name
  deallocate (name)

contains

  subroutine expect(holds, what)
    logical, intent(in) :: holds
    character(*), intent(in) :: what
    if (.not. holds) error stop what
  end subroutine

  subroutine expect_error(code, message)
    integer, intent(in) :: code
    character(*), intent(in) :: message
    call expect(index(devblas_last_error(), message) > 0 .and. status == code, message)
  end subroutine

  subroutine real_types()
    real(dp), pointer :: x(:, :), c(:, :)
    real(sp), pointer :: narrow(:, :, :)
    integer(c_int64_t), parameter :: one = 1
    real(dp) :: found(4)
    real(sp) :: narrow_found(6)
    call devblas_allocate(stream, x, [3, 2])
    call devblas_allocate(stream, c, [2, 2])
    call devblas_allocate(stream, narrow, [3, 1, 2])
    call devblas_assign(stream, x, [1._dp, 2._dp, 3._dp, 4._dp, 5._dp, 6._dp])

    ! A block, by its first element.
    call devblas_gemm(stream, DEVBLAS_OP_T, DEVBLAS_OP_N, 2, 2, 2, 1._dp, x(2, 1), 3, x(2, 1), 3, 0._dp, c, 2)
    call devblas_assign(stream, found, c)
    call expect(all(found == [13, 28, 28, 61]), 'gemm on a block')

    call devblas_convert(stream, 3, 2, x, 3, narrow, 3)
    call devblas_scal(stream, 3, -2._sp, narrow, 2)
    call devblas_assign(stream, narrow_found, narrow)
    call expect(all(narrow_found == [-2, 2, -6, 4, -10, 6]), 'convert and scal')

    ! C's own arguments.
    call devblas_scal(stream, 4_c_int64_t, devblas_scalar(2, 0), c_loc(c), DEVBLAS_R_64F, one)
    call devblas_assign(stream, found, c)
    call expect(all(found == [26, 56, 56, 122]), 'scal with a tag')
    call devblas_gemm_batched(stream, DEVBLAS_OP_T, DEVBLAS_OP_N, one, one, one, devblas_scalar(1, 0), &
                              [c_loc(x(2, 1))], DEVBLAS_R_64F, one, [c_loc(x(3, 2))], DEVBLAS_R_64F, one, &
                              devblas_scalar(0, 0), [c_loc(c)], DEVBLAS_R_64F, one, one, DEVBLAS_COMPUTE_DEFAULT)
    call devblas_assign(stream, found, c)
    call expect(found(1) == 12, 'arrays of pointers')
    call devblas_gemm_batched(stream, DEVBLAS_OP_N, DEVBLAS_OP_N, 1, 1, 1, 2._dp, &
                              [devblas_pointer_to(x(2, 1)), devblas_pointer_to(x(3, 1))], 1, &
                              [devblas_pointer_to(x(1, 2)), devblas_pointer_to(x(2, 2))], 1, 0._dp, &
                              [devblas_pointer_to(c(2, 2)), devblas_pointer_to(c(1, 1))], 1, 2)
    call devblas_assign(stream, found, c)
    call expect(all(found == [30, 56, 56, 16]), 'typed arrays of pointers')
    call devblas_deallocate(stream, x)
    call devblas_deallocate(stream, c)
    call devblas_deallocate(stream, narrow)
    call expect(.not. associated(x), 'deallocate')
  end subroutine

  subroutine complex_types()
    complex(dp), pointer :: a(:, :)
    complex(sp), pointer :: x(:), z(:)
    real(dp), pointer :: w(:)
    real(sp), pointer :: factors(:)
    real(dp) :: values(2)
    complex(sp) :: found(2)
    call devblas_allocate(stream, a, [2, 2])
    call devblas_allocate(stream, w, [2])
    call devblas_assign(stream, a, [complex(dp) :: 2, (0, 1), 0, 2])
    call devblas_heevd(stream, DEVBLAS_LOWER, 2, a, 2, w)
    call devblas_assign(stream, values, w)
    call expect(all(abs(values - [1, 3]) < 1e-14), 'heevd')

    call devblas_allocate(stream, x, [2])
    call devblas_allocate(stream, z, [2])
    call devblas_allocate(stream, factors, [2])
    call devblas_assign(stream, x, [(1., 2.), (3., 4.)])
    call devblas_assign(stream, factors, [10., 100.])
    call devblas_block_update(stream, DEVBLAS_POINTS_IN_ROWS, 2, 1, r=factors, alpha=(0., 1.), x=x, ldx=2, &
                              beta=(1., 0.), y=x, ldy=2, z=z, ldz=2)
    call devblas_assign(stream, found, z)
    call expect(all(found == [(-19., 12.), (-397., 304.)]), 'block_update')
    call devblas_herk(stream, DEVBLAS_LOWER, DEVBLAS_OP_C, 1, 2, 2., x, 2, 0., z, 1, DEVBLAS_COMPUTE_32F_FAST_TF32)
    call devblas_assign(stream, found, z)
    call expect(found(1) == 60, 'herk')
    call devblas_deallocate(stream, a)
    call devblas_deallocate(stream, w)
    call devblas_deallocate(stream, x)
    call devblas_deallocate(stream, z)
    call devblas_deallocate(stream, factors)
  end subroutine

  ! A chain of n points with free ends has the eigenvalues 2 - 2 cos(pi j / n), whatever the phase of its links.
  subroutine solver_steps()
    integer, parameter :: n = 16, k = 6
    real(dp), parameter :: second = 2 - 2 * cos(acos(-1._dp) / n)
    type(devblas_operator) :: h
    type(devblas_solver) :: solver
    type(devblas_polynomial) :: p
    complex(dp), pointer :: link(:), x(:, :), square(:, :), overlap(:, :)
    complex(sp), pointer :: narrow(:, :)
    real(dp), pointer :: w(:), norms(:)
    real(sp), pointer :: narrow_w(:)
    complex(dp) :: element
    real(dp) :: value, norm
    real(sp) :: narrow_value
    integer(c_int64_t) :: point
    call devblas_allocate(stream, link, [4])
    call devblas_allocate(stream, x, [k, n])
    call devblas_allocate(stream, narrow, [k, n])
    call devblas_allocate(stream, square, [k, k])
    call devblas_allocate(stream, overlap, [k, k])
    call devblas_allocate(stream, w, [k])
    call devblas_allocate(stream, norms, [k])
    call devblas_allocate(stream, narrow_w, [k])
    call devblas_assign(stream, link, [complex(dp) :: 1, (0, 1), (0, -1), 1])
    call devblas_cell_operator_create(stream, n, n - 1, spread(2_c_int64_t, 1, n - 1), &
                                      [(point - 1, point, point = 1, n - 1)], data_type=DEVBLAS_C_64F, h=h)
    call devblas_cell_operator_set_matrices(stream, h, 0, DEVBLAS_OP_N, 2, link, 2, 0, n - 1)
    call devblas_solver_create(stream, DEVBLAS_POINTS_IN_COLUMNS, 0, metric=devblas_operator(), solver=solver)

    p = devblas_polynomial(0, 1.2, 0, 20)
    call devblas_lanczos_bounds(solver, h, DEVBLAS_C_64F, n, 10, p%lowest, p%highest)
    call devblas_randomize(solver, 1, n, k, x, k)
    call devblas_filter(solver, h, p, n, k, x, k)
    call devblas_orthonormalize(solver, n, k, x, k)
    call devblas_rayleigh_ritz(solver, h, n, k, x, k, w)
    call devblas_residual_filter(solver, h, p, n, k, x, k, w, DEVBLAS_COMPUTE_32F)
    call devblas_rayleigh_ritz(solver, h, n, k, x, k, w)
    call devblas_residual_norms(solver, h, n, k, x, k, w, norms)
    call devblas_subspace_matrix(solver, h, n, k, x, k, square, k)
    call devblas_rotate(solver, n, k, x, k, square, k)
    call devblas_overlap(solver, n, k, x, k, overlap, k)
    call devblas_assign(stream, value, w(2))
    call devblas_assign(stream, norm, norms(2))
    call devblas_assign(stream, element, overlap(2, 2))
    call expect(abs(value - second) < 1e-12 .and. norm < 1e-8 .and. abs(element - second**2) < 1e-12, 'the steps')

    call devblas_randomize(solver, 2, n, k, narrow, k)
    call devblas_lowest_eigenpairs(solver, h, devblas_goal(2, 1e-4, 0, 0), n, k, narrow, k, narrow_w)
    call devblas_assign(stream, narrow_value, narrow_w(2))
    call expect(abs(narrow_value - second) < 1e-5, 'the eigensolver')
    call devblas_solver_destroy(solver)
    call devblas_operator_destroy(h)
    call devblas_deallocate(stream, link)
    call devblas_deallocate(stream, x)
    call devblas_deallocate(stream, narrow)
    call devblas_deallocate(stream, square)
    call devblas_deallocate(stream, overlap)
    call devblas_deallocate(stream, w)
    call devblas_deallocate(stream, norms)
    call devblas_deallocate(stream, narrow_w)
  end subroutine

  ! Arguments that the compiler packs into temporaries, while a callback keeps the stream behind the program.
  subroutine temporaries()
    type(devblas_device) :: cpu
    type(devblas_stream) :: slow
    type(devblas_solver) :: solver
    type(devblas_event) :: event
    complex(dp) :: z(3)
    real(dp), pointer :: x(:)
    real(dp) :: found(3)
    integer(c_int32_t) :: is_complete
    call devblas_device_open('cpu', cpu)
    call devblas_stream_create_async(cpu, slow)
    call devblas_solver_create(slow, DEVBLAS_POINTS_IN_ROWS, 0, metric=devblas_operator(), solver=solver)
    call devblas_allocate(slow, x, [3])
    call devblas_assign(slow, x, [10._dp, 20._dp, 30._dp])
    z = [(1, 2), (3, 4), (5, 6)]

    call hold(slow, 0.05_dp)
    call devblas_axpy(slow, 3, 1._dp, x, 1, z%re, 1)
    call expect(all(z == [(11, 2), (23, 4), (35, 6)]), 'a temporary that is written')
    call hold(slow, 0.05_dp)
    call devblas_rotate(solver, 3, 1, z%re, 3, x, 1)
    call expect(all(z == [(110, 2), (230, 4), (350, 6)]), 'a temporary in the solver')
    call hold(slow, 0.05_dp)
    do status = 1, 2
      call devblas_axpy(slow, 3, 1._dp, status * aimag(z), 1, x, 1)
    end do
    call devblas_assign(slow, found, x)
    call expect(all(found == [16, 32, 48]), 'a temporary that is read')

    call hold(slow, 60._dp)
    call devblas_scal(slow, 3, 2._dp, x, 1)
    call devblas_stream_record(slow, event)
    call devblas_event_query(event, is_complete)
    call expect(is_complete == 0, 'work on allocated arrays is only queued')
    held_for = 0
    call devblas_event_destroy(event)
    call devblas_solver_destroy(solver)
    call devblas_deallocate(slow, x)
    call devblas_stream_destroy(slow)
    call devblas_device_close(cpu)
  end subroutine

  subroutine bad_input()
    real(dp), pointer :: a(:, :), b(:, :, :)
    real(dp) :: found(9)
    call devblas_allocate(stream, a, [3], status)
    call expect_error(DEVBLAS_INVALID_ARGUMENT, 'one extent')
    call devblas_allocate(stream, b, [huge(0), huge(0), huge(0)], status)
    call expect_error(DEVBLAS_INVALID_ARGUMENT, 'overflows')
    call expect(.not. (associated(a) .or. associated(b)), 'a refused array is null')

    call devblas_allocate(stream, a, [3, 3])
    call devblas_fill(stream, 3, 3, 1._dp, a, 3, 0, 1)
    call devblas_potrf(stream, DEVBLAS_LOWER, 2, a(1:2, 1:2), 2, status)
    call expect_error(DEVBLAS_INVALID_ARGUMENT, 'devblas_potrf: a is not contiguous')
    call devblas_assign(stream, a, [1._dp], status)
    call expect_error(DEVBLAS_INVALID_ARGUMENT, 'differ in size')
    call devblas_assign(stream, found, a, status)
    call expect(status == DEVBLAS_SUCCESS .and. all(found == 1), 'a refused call writes nothing')
    call devblas_potrf(stream, DEVBLAS_LOWER, 3, a, 3, status)
    call expect_error(DEVBLAS_NOT_POSITIVE_DEFINITE, 'minor')
    call devblas_deallocate(stream, a)
  end subroutine

  subroutine handles_and_structs()
    type(devblas_index_map) :: map
    type(devblas_event) :: event
    type(devblas_memory_usage) :: usage
    real(dp), pointer :: x(:)
    real(dp) :: found(2), seconds
    call devblas_allocate(stream, x, [5])
    call devblas_assign(stream, x(:3), [7._dp, 8._dp, 9._dp])
    call devblas_index_map_create_32(stream, [2, 0], 2, 3, map)
    call devblas_gather(stream, DEVBLAS_POINTS_IN_ROWS, map, 1, 2._dp, x=x, ldx=3, z=x(4:), ldz=2)
    call devblas_assign(stream, found, x(4:))
    call expect(all(found == [18, 14]), 'gather')
    call devblas_stream_record(stream, event)
    seconds = -1
    call devblas_event_elapsed(event, event, seconds)
    call devblas_device_memory_usage(device, usage)
    call expect(seconds == 0 .and. usage%live >= 40 .and. usage%limit == -1, 'results through pointers')
    call devblas_event_destroy(event)
    call devblas_index_map_destroy(map)
    call devblas_deallocate(stream, x)
  end subroutine
end program
