// Copies an operand into the form that cuBLAS is fastest on: real, of type PACKED, with aligned lines that run along k.
// A line is a row of op(A) or a column of op(B). A complex line keeps its parts interleaved, so it is 2k reals long.
// With EXPAND it becomes the two lines (re, -im) and (im, re), whose products with such a line are the parts of theirs.

using Input = Stored<INPUT>::Real;
using Packed = Stored<PACKED>::Real;
constexpr int PARTS = Stored<INPUT>::PARTS, TILE = 64;

// Steps and strides count the elements of each side.
struct Work {
  const Input *from;
  i64 line_step, depth_step, from_stride;
  Packed *to;
  i64 leading_dimension, to_stride;
  int lines, depth, conjugated;
  u32 line_tiles, depth_tiles;
};

extern "C" __global__ void __launch_bounds__(256) pack(const __grid_constant__ Work work) {
  await_earlier_kernels();
  __shared__ float tile[PARTS][TILE][TILE + 1];
  i64 member = blockIdx.x / work.depth_tiles / work.line_tiles;
  int first_line = blockIdx.x / work.depth_tiles % work.line_tiles * TILE, first_depth = blockIdx.x % work.depth_tiles * TILE;
  int lines = work.lines - first_line, depth = work.depth - first_depth, x = threadIdx.x % TILE, y = threadIdx.x / TILE;

  const Input *from = work.from + PARTS * (member * work.from_stride + (first_line + (DEEP ? y : x)) * work.line_step +
                                           (first_depth + (DEEP ? x : y)) * work.depth_step);
  Input values[TILE / 4][PARTS] = {};
#pragma unroll
  for (int round = 0; round < TILE / 4; round++, from += 4 * PARTS * (DEEP ? work.line_step : work.depth_step))
    if (x < (DEEP ? depth : lines) && y + 4 * round < (DEEP ? lines : depth))
      for (int part = 0; part < PARTS; part++) values[round][part] = from[part];
#pragma unroll
  for (int round = 0; round < TILE / 4; round++)
    for (int part = 0; part < PARTS; part++) tile[part][DEEP ? y + 4 * round : x][DEEP ? x : y + 4 * round] = values[round][part];
  __syncthreads();

  // Each store is 16 bytes. A line's last one may reach into its padding.
  constexpr int COUNT = 16 / sizeof(Packed), STORES = TILE * PARTS / COUNT;
  struct alignas(16) Chunk { Packed values[COUNT]; };
  int start = threadIdx.x % STORES * COUNT / PARTS;
  Packed *to = work.to + member * work.to_stride + (first_depth + start) * PARTS;
#pragma unroll
  for (int first = 0; first < TILE; first += 256 / STORES) {
    int line = first + threadIdx.x / STORES;
    if (start >= depth || line >= lines) return;
    Chunk chunks[2];
#pragma unroll
    for (int at = 0; at < COUNT; at++) {
      float value = tile[at % PARTS][line][start + at / PARTS];
      if (at % PARTS && work.conjugated) value = -value;
      chunks[0].values[at] = Packed(EXPAND && at % 2 ? -value : value), chunks[1].values[at ^ 1] = Packed(value);
    }
    for (int copy = 0; copy <= EXPAND; copy++)
      *(Chunk *)(to + ((first_line + line << EXPAND) + copy) * work.leading_dimension) = chunks[copy];
  }
}
