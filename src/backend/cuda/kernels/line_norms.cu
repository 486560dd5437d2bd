// The norms of each line, summed in a fixed order. A block takes LINES lines, and SHARES threads share each.

constexpr int LINES = 16, SHARES = 64;

extern "C" __global__ void __launch_bounds__(LINES *SHARES) line_norms(const __grid_constant__ Lines lines) {
  await_earlier_kernels();
  __shared__ Norms shares[SHARES][LINES];
  int near = DEEP ? threadIdx.x / SHARES : threadIdx.x % LINES, share = DEEP ? threadIdx.x % SHARES : threadIdx.x / LINES;
  int line = blockIdx.x * LINES + near;
  Norms sum = {};
  constexpr int AT_ONCE = 64 / Stored<INPUT>::BYTES;
  for (int start = share; start < lines.depth; start += AT_ONCE * SHARES) {
    Chunk<Input, PARTS, sizeof(Input)> elements[AT_ONCE];
#pragma unroll
    for (int turn = 0; turn < AT_ONCE; turn++) elements[turn] = lines.at(line, start + turn * SHARES);
#pragma unroll
    for (int turn = 0; turn < AT_ONCE; turn++)
      for (double value : elements[turn].values) sum.magnitudes += fabs(value), sum.squares += value * value;
  }
  shares[share][near] = sum;
  __syncthreads();
  if (share > 0 || line >= lines.count) return;
  for (int other = 1; other < SHARES; other++) sum.magnitudes += shares[other][near].magnitudes, sum.squares += shares[other][near].squares;
  lines.norms[line] = sum;
}
