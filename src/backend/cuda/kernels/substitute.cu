// B = alpha L^-1 B for a lower triangle L of up to ORDER rows. A thread keeps one right-hand side in registers.
// The host turns every other side, triangle and op into this one by the steps that it gives.
//
// GATHERED says that a right-hand side is contiguous. A warp's 32 then pass through shared memory, to move as whole lines.

constexpr int THREADS = 128, WARP = 32;

// Steps count elements, and may be negative.
struct Strided {
  Number *start;
  i64 steps[3];

  Number &at(i64 i, i64 j, i64 member) const { return start[i * steps[0] + j * steps[1] + member * steps[2]]; }
};

struct Work {
  Strided l, b;
  i64 sides;
  double alpha[2];
  u32 groups;  // of THREADS right-hand sides, in one member
  int order, conjugated, unit_diagonal;
};

struct alignas(sizeof(Number)) Element : Number {};

// Where column j of the triangle would have its row 0.
constexpr int column_start(int j) { return j * ORDER - j * (j + 1) / 2; }

// A power of two that takes x to about 1, so that a huge or a tiny x has a reciprocal.
double balance(double x) { return __hiloint2double(min(max(2046 - (__double2hiint(x) >> 20), 1), 2046) << 20, 0); }
float balance(float x) { return __int_as_float(min(max(254 - (__float_as_int(x) >> 23), 1), 254) << 23); }

Number times(Number x, Number y) {
  return Number::of(PARTS == 1 ? x.re() * y.re() : x.re() * y.re() - x.im() * y.im(), x.re() * y.im() + x.im() * y.re());
}

extern "C" __global__ void __launch_bounds__(THREADS) substitute(const __grid_constant__ Work work) {
  await_earlier_kernels();
  // The diagonal holds 1 / (scale d).
  __shared__ Element triangle[ORDER * (ORDER + 1) / 2];
  __shared__ Real scales[ORDER];
  extern __shared__ Element gathered[][ORDER + 1];
  const i64 member = blockIdx.x / work.groups, side = i64(blockIdx.x % work.groups) * THREADS + threadIdx.x;
  const int lane = threadIdx.x % WARP, order = work.order;
  // Calls `visit` on this lane's share of its warp's right-hand sides, in shared and in global memory.
  auto each_gathered = [&](auto visit) {
    const int count = min(work.sides - (side - lane), i64(WARP));
#pragma unroll
    for (int first = 0; first < ORDER; first += WARP) {
      Number *place = &work.b.at(first + lane, side - lane, member);
#pragma unroll 8
      for (int other = 0; other < (first + lane < order ? count : 0); other++, place += work.b.steps[1])
        visit(gathered[threadIdx.x - lane + other][first + lane], *place);
    }
  };
  auto fetch = [](Element &to, const Number &from) {
    asm volatile("cp.async.ca.shared.global [%0], [%1], %2;" ::"r"(u32(__cvta_generic_to_shared(&to))), "l"(&from), "n"(sizeof(Element)) : "memory");
  };

  Element x[ORDER] = {}, *own = (Element *)&work.b.at(0, side, member);
  const int owned = side < work.sides ? order : 0;
  if (GATHERED) each_gathered(fetch);
#pragma unroll
  for (int i = 0; i < ORDER; i++)
    if (!GATHERED && i < owned) x[i] = own[i * work.b.steps[0]];
  const bool down_columns = abs(work.l.steps[0]) == 1;
#pragma unroll 4
  for (int at = threadIdx.x; at < ORDER * ORDER; at += THREADS) {
    int i = down_columns ? at % ORDER : at / ORDER, j = down_columns ? at / ORDER : at % ORDER;
    if (i >= j + work.unit_diagonal && i < order) fetch(triangle[column_start(j) + i], work.l.at(i, j, member));
  }
  asm volatile("cp.async.wait_all;" ::: "memory");
  __syncthreads();
  if (int j = threadIdx.x; j < order) {
    Number &diagonal = triangle[column_start(j) + j], d = work.unit_diagonal ? Number::of(1, 0) : diagonal;
    Real scale = scales[j] = balance(fmax(fabs(d.re()), fabs(d.im()))), re = scale * d.re(), im = scale * d.im();
    diagonal = PARTS == 1 ? Number::of(1 / re, 0) : Number::of(re / (re * re + im * im), -im / (re * re + im * im));
  }
  __syncthreads();

  // With L conjugated, it is the conjugate of B that is solved for. Rows past the order hold anything, and are not stored.
  const Real sign = work.conjugated ? -1 : 1;
  const Number alpha = Number::of(work.alpha[0], work.alpha[1]);
#pragma unroll
  for (int i = 0; i < ORDER; i++) {
    Number value = GATHERED ? gathered[threadIdx.x][i] : x[i];
    value = alpha.im() == 0 ? Number::of(alpha.re() * value.re(), alpha.re() * value.im()) : times(alpha, value);
    x[i] = {Number::of(value.re(), sign * value.im())};
  }
#pragma unroll
  for (int j = 0; j < ORDER; j++) {
    if (j % 8 == 0 && j >= order) break;
    Number solved = times(x[j], triangle[column_start(j) + j]);
    Real re = solved.re() * scales[j], im = solved.im() * scales[j];
#pragma unroll
    for (int i = j + 1; i < ORDER; i++) {
      const Element factor = triangle[column_start(j) + i];
      x[i].parts[0] -= factor.re() * re;
      if constexpr (PARTS == 2) x[i].parts[0] += factor.im() * im, x[i].parts[1] -= factor.re() * im, x[i].parts[1] -= factor.im() * re;
    }
    x[j] = {Number::of(re, sign * im)};
    if (GATHERED) gathered[threadIdx.x][j] = x[j];
    else if (j < owned) own[j * work.b.steps[0]] = x[j];
  }
  __syncwarp();
  if (GATHERED) each_gathered([](const Element &from, Number &to) { (Element &)to = from; });
}
