// Products with a short sum, which do too little arithmetic for tensor cores to matter. A thread computes ROWS
// neighbouring elements in COLUMNS columns of C straight from global memory, so threads cover any number of tiny members
// with no padding. Its columns are spread out, so that neighbouring threads touch neighbouring memory.
//
// The GENERAL variant reads its ops and its triangle at run time. One compilation then serves every small product.

struct Work {
  Batch batch;
  Divisor row_groups, column_groups;
  u32 count;
};

template <int COUNT> using Elements = Chunk<Input, COUNT * PARTS>;

template <int COUNT> Elements<COUNT> load(u64 address, i64 offset) {
  auto *place = (const Elements<COUNT> *)(address + offset * Stored<INPUT>::BYTES);
  __builtin_assume(__isGlobal(place));
  return *place;
}

extern "C" __global__ void __launch_bounds__(256) thin_gemm(const __grid_constant__ Work work) {
  await_earlier_kernels();
  u32 rest = blockIdx.x * 256 + threadIdx.x;
  if (rest >= work.count) return;
  int i = work.row_groups.take(rest) * ROWS, j = work.column_groups.take(rest);
  Batch batch = work.batch;
  if (STRIDED) batch.table = nullptr, batch.indirect = false;
  Product product = batch.member(rest);
  if (!STRIDED && (i >= product.m || j >= product.n)) return;
  if (GENERAL && i64(i - j) * batch.triangle < 0) return;
  bool transposed_a = GENERAL ? batch.transposed[0] : TRANSPOSED_A, conjugated_a = GENERAL ? batch.conjugated[0] : CONJUGATED_A;
  bool transposed_b = GENERAL ? batch.transposed[1] : TRANSPOSED_B, conjugated_b = GENERAL ? batch.conjugated[1] : CONJUGATED_B;
  int n = product.n, k = product.k, gap = work.column_groups.value;
  i64 lda = product.leading_dimensions[0], ldb = product.leading_dimensions[1];

  // B is read DEPTHS values of k at a time. ROWS divides m and DEPTHS divides k; each is 1 for a transposed operand.
  Sum sums[COLUMNS][ROWS * PARTS] = {};
#pragma unroll 1
  for (int start = 0; start < k; start += UNROLL) {
    Elements<ROWS> a[UNROLL] = {};
    Elements<DEPTHS> b[COLUMNS][UNROLL / DEPTHS] = {};
#pragma unroll
    for (int step = 0; step < UNROLL; step++) {
      int l = start + step;
      if (step >= DEPTHS && l - step % DEPTHS >= k) continue;
      a[step] = load<ROWS>(product.addresses[0], i * (transposed_a ? lda : 1) + l * (transposed_a ? 1 : lda));
#pragma unroll
      for (int column = 0; column < COLUMNS && step % DEPTHS == 0; column++) {
        int at = column ? min(j + column * gap, n - 1) : j;
        b[column][step / DEPTHS] = load<DEPTHS>(product.addresses[1], l * (transposed_b ? ldb : 1) + at * (transposed_b ? 1 : ldb));
      }
    }
#pragma unroll
    for (int step = 0; step < UNROLL; step++)
#pragma unroll
      for (int column = 0; column < COLUMNS; column++) {
        const Input *factor = b[column][step / DEPTHS].values + step % DEPTHS * PARTS;
        Sum b_re = factor[0], b_im = conjugated_b ? -Sum(factor[PARTS - 1]) : Sum(factor[PARTS - 1]);
#pragma unroll
        for (int at = 0; at < ROWS * PARTS; at += PARTS) {
          Sum a_re = a[step].values[at], a_im = a[step].values[at + PARTS - 1], *sum = sums[column] + at;
          if (conjugated_a) a_im = -a_im;
          sum[0] += a_re * b_re;
          if constexpr (PARTS == 2) sum[0] -= a_im * b_im, sum[1] += a_re * b_im, sum[1] += a_im * b_re;
        }
      }
  }
#pragma unroll
  for (int column = 0; column < COLUMNS && j < n; column++, j += gap) {
    u64 address = product.addresses[2] + (i + j * product.leading_dimensions[2]) * Stored<OUTPUT>::BYTES;
    batch.store<ROWS * Stored<OUTPUT>::BYTES>(address, sums[column], GENERAL ? batch.reads_output() : ACCUMULATE);
  }
}
