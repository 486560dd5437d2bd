// C = f (alpha A + beta C). A tile of A that is flipped passes through shared memory, so a transpose reads and writes
// whole lines.

enum Source { ONES, PLAIN, TRANSPOSED, MIRRORED };
constexpr int TILE = 32, LINES = sizeof(Number) == 4 ? 4 : 8, EACH = TILE / LINES;

struct Geam {
  i64 rows, cols, batch;
  Placement a, c;
  double alpha[2], beta[2];
  const double *factors;  // or null
  int conjugated;
  int stored;    // of a mirrored A
  int triangle;  // of C
};

// A real factor leaves an infinite part to itself.
Number times(Number x, const double (&scalar)[2], double factor) {
  Real re = scalar[0] * factor, im = scalar[1] * factor;
  return im == 0 ? Number::of(re * x.re(), re * x.im()) : Number::of(re * x.re() - im * x.im(), re * x.im() + im * x.re());
}

extern "C" __global__ void __launch_bounds__(TILE *LINES) geam(const Geam geam) {
  await_earlier_kernels();
  __shared__ Number tile[TILE][TILE + 1];
  const int x = threadIdx.x % TILE, line = threadIdx.x / TILE;
  const bool reads_c = geam.beta[0] != 0 || geam.beta[1] != 0;
  for (i64 member = blockIdx.z; member < geam.batch; member += gridDim.z)
    for (i64 left = blockIdx.y * TILE, top = i64(blockIdx.x) * TILE; left < geam.cols; left += gridDim.y * TILE) {
      // How far the tile is below the diagonal, as far as that matters.
      const int below = max(min(top - left, i64(TILE)), i64(-TILE));
      if (geam.triangle * below < 0) continue;
      const int height = min(geam.rows - top, i64(TILE)), width = min(geam.cols - left, i64(TILE));
      auto flips = [&](int i, int j) { return SOURCE == MIRRORED ? geam.stored * (below + i - j) < 0 : SOURCE == TRANSPOSED; };
      auto written = [&](int y) { return x < height && y < width && geam.triangle * (below + x - y) >= 0; };
      const bool flipped = flips(0, 0);
      const Number *from = &geam.a.at(member, (flipped ? left : top) + x, (flipped ? top : left) + line);
      Number *to = &geam.c.at(member, top + x, left + line), loaded[EACH], old[EACH];
#pragma unroll
      for (int turn = 0; turn < EACH; turn++) {
        const int y = line + turn * LINES;
        if (SOURCE != ONES && (flipped ? y : x) < height && (flipped ? x : y) < width) loaded[turn] = from[turn * LINES * geam.a.leading_dimension];
        if (reads_c && written(y)) old[turn] = to[turn * LINES * geam.c.leading_dimension];
      }
      if (SOURCE >= TRANSPOSED) {
        __syncthreads();
#pragma unroll
        for (int turn = 0; turn < EACH; turn++) tile[line + turn * LINES][x] = loaded[turn];
        __syncthreads();
      }

      const double factor = geam.factors ? geam.factors[member] : 1;
#pragma unroll
      for (int turn = 0; turn < EACH; turn++) {
        const int y = line + turn * LINES;
        if (!written(y)) continue;
        Number value = SOURCE == ONES ? Number::of(1, 0) : flips(x, y) ? tile[x][y] : loaded[turn];
        if (geam.conjugated && (flips(x, y) || SOURCE != MIRRORED)) value = Number::of(value.re(), -value.im());
        if (geam.conjugated && SOURCE == MIRRORED && below + x == y) value = Number::of(value.re(), 0);
        value = times(value, geam.alpha, factor);
        if (reads_c) {
          const Number kept = times(old[turn], geam.beta, factor);
          value = Number::of(value.re() + kept.re(), value.im() + kept.im());
        }
        to[turn * LINES * geam.c.leading_dimension] = value;
      }
    }
}
