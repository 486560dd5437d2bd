// `Survey` in Rust, into reports that start as zeros. A warp takes a piece of a column.

constexpr int WARP = 32, PIECE = 8 * WARP;

struct Arguments {
  i64 rows, cols, batch;
  Placement a;
  u64 (*reports)[2];
  int triangle, unit_diagonal;
};

extern "C" __global__ void survey(const Arguments survey) {
  await_earlier_kernels();
  const i64 pieces = (survey.rows + PIECE - 1) / PIECE, warps = i64(gridDim.x) * blockDim.x / WARP;
  for (i64 work = (i64(blockIdx.x) * blockDim.x + threadIdx.x) / WARP; work < pieces * survey.cols * survey.batch; work += warps) {
    const i64 j = work / pieces % survey.cols, member = work / pieces / survey.cols;
    // Without their signs, floats order as their bits do, with infinity and then NaN at the top.
    u64 largest = 0;
#pragma unroll
    for (int offset = 0; offset < PIECE; offset += WARP) {
      const i64 i = work % pieces * PIECE + offset + threadIdx.x % WARP;
      if (i >= survey.rows || !within(survey.triangle, i, j) || (survey.unit_diagonal && i == j)) continue;
      const Number value = survey.a.at(member, i, j);
      for (int part = 0; part < PARTS; part++) largest = max(largest, u64(__double_as_longlong(value.parts[part])) << 1 >> 1);
      if (i == j && value.re() == 0 && value.im() == 0) atomicMax(&survey.reports[member][1], u64(survey.rows - i));
    }
    for (int distance = WARP / 2; distance > 0; distance /= 2) largest = max(largest, __shfl_xor_sync(~0u, largest, distance));
    if (threadIdx.x % WARP == 0 && largest > __ldcg(&survey.reports[member][0])) atomicMax(&survey.reports[member][0], largest);
  }
}
