// devblas.hpp: its templates in each type, its owners and its exceptions.
#include "check.hpp"

#include <cmath>
#include <devblas.hpp>
#include <devblas/device_type_config.hpp>
#include <devblas/kernel.hpp>

using devblas::Buffer;
using std::vector;

struct Half {
  uint16_t bits;
};
template <> inline constexpr devblas_data_type devblas::tag_of<Half> = DEVBLAS_R_16F;

template <class Call> bool throws(Call call, devblas_status status, const char *message) {
  try {
    call();
  } catch (const devblas::Error &error) {
    return error.status() == status && std::strstr(error.what(), message);
  }
  return false;
}

template <class T> void routines(const devblas::Stream &stream, T unit) {
  using Real = devblas::Real<T>;
  const Buffer<T> x(stream, vector<T>{1, 2, 3, 4, 5, 6});
  auto overlap = Buffer<T>::zeros(stream, 4);
  devblas::gemm(stream, DEVBLAS_OP_C, DEVBLAS_OP_N, 2, 2, 3, unit, x.data(), 3, x.data(), 3, 0, overlap.data(), 2);
  CHECK((overlap.download() == vector<T>{Real(14) * unit, Real(32) * unit, Real(32) * unit, Real(77) * unit}));

  // Lists of pointers, to constant elements or not.
  Buffer<T> products(stream, 2);
  const T *const columns[] = {x.data(), x.data() + 3};
  vector<T *> inputs = {overlap.data(), overlap.data() + 1}, outputs = {products.data() + 1, products.data()};
  devblas::gemm_batched(stream, DEVBLAS_OP_N, DEVBLAS_OP_N, 1, 1, 1, 1, columns, 1, inputs.data(), 1, 0, outputs.data(), 1, 2);
  CHECK((products.download() == vector<T>{Real(128) * unit, Real(14) * unit}));

  Buffer<T> a(stream, vector<T>{2, unit, 0, 2});
  Buffer<Real> values(stream, 2);
  devblas::heevd(stream, DEVBLAS_LOWER, 2, a.data(), 2, values.data());
  CHECK(std::abs(values.download()[0] - 1) < 1e-5 && std::abs(values.download()[1] - 3) < 1e-5);
  devblas::nrm2(stream, 2, x.data() + 2, 1, values.data());
  CHECK(values.download()[0] == 5);

  // Absent factors, a real factor, and a handle that a routine makes.
  values.upload({10, 100});
  Buffer<T> z(stream, 6);
  devblas::block_update(stream, DEVBLAS_POINTS_IN_ROWS, 3, 2, {}, values.data(), {}, 1, x.data(), 3, 1, x.data(), 3,
                        z.data(), 3);
  CHECK((z.download() == vector<T>{11, 22, 33, 404, 505, 606}));
  devblas::block_update(stream, DEVBLAS_POINTS_IN_ROWS, 3, 2, {}, values.data(), {}, 1, x.data(), 3, 0, {}, 3, z.data(), 3);
  CHECK((z.download() == vector<T>{10, 20, 30, 400, 500, 600}));
  const int32_t points[] = {2, 0};
  const auto map = devblas::index_map_create_32(stream, points, 2, 3);
  devblas::gather(stream, DEVBLAS_POINTS_IN_ROWS, map, 2, 1, {}, x.data(), 3, a.data(), 2);
  CHECK((a.download() == vector<T>{3, 1, 6, 4}));

  a.upload({1, 2, 2, 1});
  CHECK(throws([&] { devblas::potrf(stream, DEVBLAS_LOWER, 2, a.data(), 2); }, DEVBLAS_NOT_POSITIVE_DEFINITE, "minor"));
}

// A chain of n points with free ends has the eigenvalues 2 - 2 cos(pi j / n), whatever the phase of its links.
template <class T> void solver_steps(const devblas::Stream &stream, T phase) {
  using Real = devblas::Real<T>;
  constexpr int64_t n = 16, k = 6;
  const auto is_near = [](auto found, double expected) { return std::abs(found - Real(expected)) < 1e-3; };
  const double second = 2 - 2 * std::cos(std::acos(-1.0) / n);
  vector<int64_t> sizes(n - 1, 2), indices;
  for (int64_t point = 1; point < n; point++) indices.insert(indices.end(), {point - 1, point});
  const auto h = devblas::cell_operator_create<T>(stream, n, n - 1, sizes.data(), indices.data(), {}, {});
  const Buffer<T> link(stream, vector<T>{1, phase, Real(1) / phase, 1});
  devblas::cell_operator_set_matrices(stream, h, 0, DEVBLAS_OP_N, 2, link.data(), 2, 0, n - 1);

  const auto solver = devblas::solver_create(stream, DEVBLAS_POINTS_IN_COLUMNS, 0, {}, {});
  Buffer<T> x(stream, n * k), square(stream, k * k), overlap(stream, k * k);
  Buffer<Real> w(stream, k), norms(stream, k);
  devblas_polynomial p = {0, 1.2, 0, 6};
  devblas::lanczos_bounds<T>(solver, h, n, 10, &p.lowest, &p.highest);
  devblas::randomize(solver, 1, n, k, x.data(), k);
  devblas::filter(solver, h, p, n, k, x.data(), k);
  devblas::orthonormalize(solver, n, k, x.data(), k);
  devblas::rayleigh_ritz(solver, h, n, k, x.data(), k, w.data());
  devblas::residual_filter(solver, h, p, n, k, x.data(), k, w.data(), DEVBLAS_COMPUTE_32F);
  devblas::rayleigh_ritz(solver, h, n, k, x.data(), k, w.data());
  CHECK(is_near(w.download()[1], second));

  devblas::randomize(solver, 2, n, k, x.data(), k);
  devblas::lowest_eigenpairs(solver, h, {2, 1e-4, 0, 0}, n, k, x.data(), k, w.data());
  const T *const vectors = x.data();
  devblas::residual_norms(solver, h, n, k, vectors, k, w.data(), norms.data());
  CHECK(is_near(w.download()[1], second) && is_near(norms.download()[1], 0));
  // Turning X by X^H H X scales each vector by its eigenvalue.
  devblas::subspace_matrix(solver, h, n, k, vectors, k, square.data(), k);
  devblas::rotate(solver, n, k, x.data(), k, square.data(), k);
  devblas::overlap(solver, n, k, vectors, k, overlap.data(), k);
  CHECK(is_near(overlap.download()[k + 1] / Real(second * second), 1));
}

void owners(const devblas::Device &device) {
  {
    const auto stream = devblas::Stream::asynchronous(device);
    Buffer<double> first(stream, vector<double>{1, 2}), second(stream, 1000);
    const devblas::Event start = stream.record();
    second = std::move(first);
    CHECK(first.size() == 0 && device.memory_usage().live == 16);

    const devblas::Stream other(device);
    Buffer<Half> halves(other, 2);
    other.wait(stream.record());
    devblas::copy(other, 2, second.data(), 1, halves.data(), 1);
    CHECK(halves.download()[1].bits == 0x4000);
    CHECK(stream.record().seconds_since(start) >= 0 && start.is_complete());

    CHECK(throws([&] { second.upload({1, 2, 3}); }, DEVBLAS_INVALID_ARGUMENT, "has 3 elements but the buffer has 2"));
    CHECK(throws([&] { Buffer<double>(stream, SIZE_MAX / 4); }, DEVBLAS_OUT_OF_MEMORY, "overflow"));
    CHECK((second.download() == vector<double>{1, 2}) && Buffer<float>::zeros(stream, 0).download().empty());
  }
  CHECK(device.memory_usage().live == 0);
  // A buffer outlives its stream and its device.
  const Buffer<float> orphan(devblas::Stream(devblas::Device()), vector<float>{7});
  CHECK(orphan.download()[0] == 7);
  CHECK(throws([] { devblas::Device("abacus"); }, DEVBLAS_INVALID_ARGUMENT, "devblas_device_open: the device name"));
}

int main() {
  const devblas::Device device;
  const devblas::Stream stream(device);
  routines<float>(stream, -1);
  routines<double>(stream, -1);
  routines<std::complex<float>>(stream, {0, 1});
  routines<std::complex<double>>(stream, {0, 1});
  solver_steps<float>(stream, -1);
  solver_steps<double>(stream, -1);
  solver_steps<std::complex<float>>(stream, {0, 1});
  solver_steps<std::complex<double>>(stream, {0, 1});
  owners(device);
  std::printf("devblas.hpp passed on %s\n", device.name().c_str());
}
