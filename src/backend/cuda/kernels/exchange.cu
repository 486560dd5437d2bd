// Exchanges the rows of B as LAPACK's pivots say. A block finds where each row ends up, and then takes columns in turn.

struct Work {
  Placement b;
  const i64 *pivots;
  i64 columns;
  int order;
};

extern "C" __global__ void __launch_bounds__(256) exchange(const __grid_constant__ Work work) {
  await_earlier_kernels();
  // Each holds `order` values. The pivots are first kept where the column will be.
  extern __shared__ Number column[];
  int *pivots = (int *)column, *sources = (int *)(column + work.order);
  const i64 member = blockIdx.x;
  for (int i = threadIdx.x; i < work.order; i += blockDim.x) sources[i] = i, pivots[i] = work.pivots[member * work.order + i] - 1;
  __syncthreads();
  for (int i = 0; threadIdx.x == 0 && i < work.order; i++) {
    const int pivot = pivots[i], own = sources[i];
    sources[i] = sources[pivot], sources[pivot] = own;
  }
  for (i64 j = blockIdx.y; j < work.columns; j += gridDim.y) {
    __syncthreads();
    for (int i = threadIdx.x; i < work.order; i += blockDim.x) column[i] = work.b.at(member, sources[i], j);
    __syncthreads();
    for (int i = threadIdx.x; i < work.order; i += blockDim.x) work.b.at(member, i, j) = column[i];
  }
}
