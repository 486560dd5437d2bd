// C = alpha * (the sum of several partial products) + beta * C, added in an order that depends only on their number.
// LANES threads share each element, and each takes every LANES-th slice.

struct Work {
  Batch batch;
  const Sum *partials;  // slice after slice, each holding every member as a matrix with this leading dimension
  i64 leading_dimension, slice_length;
  Divisor rows, columns;
  u32 count, slices;
};

extern "C" __global__ void __launch_bounds__(256) add_slices(const __grid_constant__ Work work) {
  await_earlier_kernels();
  // With few slices, a thread takes several elements to keep enough loads in flight.
  constexpr int ACROSS = 256 / LANES, EACH = LANES == 1 ? 4 : 1;
  using Value = Chunk<Sum, PARTS>;
  const Batch &batch = work.batch;
  u32 across = threadIdx.x % ACROSS, lane = threadIdx.x / ACROSS, rows[EACH], columns[EACH], members[EACH];
  const Value *partials[EACH];
  bool wanted[EACH];
#pragma unroll
  for (int each = 0; each < EACH; each++) {
    u32 rest = (blockIdx.x * EACH + each) * ACROSS + across;
    wanted[each] = rest < work.count;
    i64 i = rows[each] = work.rows.take(rest), j = columns[each] = work.columns.take(rest);
    wanted[each] &= (i - j) * batch.triangle >= 0, members[each] = rest;
    partials[each] = (const Value *)work.partials + i + (j + rest * batch.product.n) * work.leading_dimension;
  }

  Value sums[EACH] = {};
  auto add = [](Value &sum, Value term) {
    for (int part = 0; part < PARTS; part++) sum.values[part] += term.values[part];
  };
#pragma unroll(8 / EACH)
  for (u32 slice = lane; slice < work.slices; slice += LANES) {
    Value terms[EACH] = {};
#pragma unroll
    for (int each = 0; each < EACH; each++)
      if (wanted[each]) terms[each] = partials[each][slice * work.slice_length];
#pragma unroll
    for (int each = 0; each < EACH; each++) add(sums[each], terms[each]);
  }
  __shared__ Value shares[LANES][ACROSS];
  for (int half = LANES / 2; half > 0; half /= 2) {
    if (lane >= half && lane < 2 * half) shares[lane][across] = sums[0];
    __syncthreads();
    if (lane < half) add(sums[0], shares[lane + half][across]);
  }
#pragma unroll
  for (int each = 0; each < EACH; each++) {
    if (!wanted[each] || lane > 0) continue;
    Product product = batch.member(members[each]);
    i64 offset = rows[each] + columns[each] * product.leading_dimensions[2];
    batch.store<sizeof(Output)>(product.addresses[2] + offset * Stored<OUTPUT>::BYTES, sums[each].values, batch.reads_output());
  }
}
