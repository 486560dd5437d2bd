// Any product, at any alignment, on any GPU, with no tensor cores. It serves what nothing faster can.
// A block of 16 x 16 threads computes a 64 x 64 tile of C.

constexpr int TILE = 64, DEPTH = 16, SIDE = 16, EACH = TILE / SIDE;
using Panel = Sum[PARTS][DEPTH][TILE + 1];

// Loads lines [first, first + TILE) and depths [start, start + DEPTH) of op(A) or of op(B) transposed.
void load(Panel &panel, const Batch &batch, const Product &product, int operand, i64 first, i64 lines, i64 start) {
  bool depth_is_contiguous = batch.transposed[operand] != operand;
  i64 leading = product.leading_dimensions[operand];
  for (int index = threadIdx.x; index < TILE * DEPTH; index += SIDE * SIDE) {
    int line = depth_is_contiguous ? index / DEPTH : index % TILE, depth = depth_is_contiguous ? index % DEPTH : index / TILE;
    i64 i = first + line, l = start + depth;
    const Input *element = (const Input *)product.addresses[operand] + PARTS * (depth_is_contiguous ? l + i * leading : i + l * leading);
    for (int part = 0; part < PARTS; part++) {
      Sum value = i < lines && l < product.k ? Sum(element[part]) : Sum(0);
      panel[part][depth][line] = part && batch.conjugated[operand] ? -value : value;
    }
  }
}

struct Sieve {
  u64 *arrays[3];
  u64 spare;  // null when there is no sieve
  u64 widths[3];

  bool catches(const Product &product) const {
    bool odd = false;
    for (int operand = 0; operand < 3; operand++) odd |= product.addresses[operand] & widths[operand] - 1;
    return odd;
  }

  // Copies the pointers of members [first, last], and says whether any was caught. Rounding an input's pointer down
  // keeps it within the same 16 bytes, and what is computed from it goes to the spare.
  bool copy(const Batch &batch, i64 first, i64 last) const {
    bool any = false;
    for (i64 index = first + threadIdx.x; index <= last; index += SIDE * SIDE) {
      Product product = batch.member(index);
      bool caught = catches(product);
      for (int input = 0; input < 2; input++) arrays[input][index] = product.addresses[input] & -widths[input];
      arrays[2][index] = caught ? spare : product.addresses[2], any |= caught;
    }
    return __syncthreads_or(any);
  }
};

struct Work {
  Batch batch;
  Sieve sieve;
};

extern "C" __global__ void __launch_bounds__(SIDE *SIDE) portable_gemm(const __grid_constant__ Work given) {
  await_earlier_kernels();
  __shared__ Panel a, b;
  const auto &[batch, sieve] = given;
  i64 tile_rows = (batch.product.m + TILE - 1) / TILE, tiles = tile_rows * ((batch.product.n + TILE - 1) / TILE);
  i64 share = (tiles * batch.count + gridDim.x - 1) / gridDim.x, first = blockIdx.x * share;
  i64 end = min(first + share, tiles * batch.count);
  if (first >= end || (sieve.spare && !sieve.copy(batch, first / tiles, (end - 1) / tiles))) return;
  int x = threadIdx.x % SIDE, y = threadIdx.x / SIDE;
  for (i64 work = first; work < end; work++) {
    Product product = batch.member(work / tiles);
    if (sieve.spare && !sieve.catches(product)) continue;
    i64 row = work % tile_rows * TILE, col = work % tiles / tile_rows * TILE;
    if (row >= product.m || col >= product.n) continue;

    Sum sums[EACH][EACH][PARTS] = {};
    for (i64 start = 0; start < product.k; start += DEPTH) {
      load(a, batch, product, 0, row, product.m, start);
      load(b, batch, product, 1, col, product.n, start);
      __syncthreads();
      for (int l = 0; l < DEPTH; l++)
#pragma unroll
        for (int e = 0; e < EACH * EACH; e++) {
          int i = x + e % EACH * SIDE, j = y + e / EACH * SIDE;
          Sum(&sum)[PARTS] = sums[e / EACH][e % EACH];
          sum[0] += a[0][l][i] * b[0][l][j];
          if (PARTS == 2) {
            sum[0] -= a[PARTS - 1][l][i] * b[PARTS - 1][l][j];
            sum[PARTS - 1] += a[0][l][i] * b[PARTS - 1][l][j] + a[PARTS - 1][l][i] * b[0][l][j];
          }
        }
      __syncthreads();
    }
#pragma unroll
    for (int e = 0; e < EACH * EACH; e++) {
      i64 i = row + x + e % EACH * SIDE, j = col + y + e / EACH * SIDE;
      if (i >= product.m || j >= product.n || (i - j) * batch.triangle < 0) continue;
      u64 address = product.addresses[2] + (i + j * product.leading_dimensions[2]) * Stored<OUTPUT>::BYTES;
      batch.store<sizeof(Output)>(address, sums[e / EACH][e % EACH], batch.reads_output());
    }
  }
}
