// Products on the tile engine. A block takes tiles of C in turn.

// A piece of work is a tile of one member, over one slice of k. Each slice has its own copy of C.
struct Work {
  Batch batch;
  Divisor tile_rows, tile_columns, slices;
  u32 count, slice_depth;
  i64 slice_bytes;
  u64 partials;  // where the slices go, or null if there is only one and it goes to C
};

struct Tile {
  Product product;
  int row, column, first_depth, depth;

  // Moves `index` on to this block's next tile that holds any of C. Returns false after the last.
  bool find(const Work &work, u32 &index) {
    for (; index < work.count; index += gridDim.x) {
      u32 rest = index;
      row = work.tile_rows.take(rest) * TILE_M, column = work.tile_columns.take(rest) * TILE_N;
      u32 slice = work.slices.take(rest);
      product = work.batch.member(rest);
      if (work.partials)
        product.addresses[2] = work.partials + slice * work.slice_bytes + rest * product.n * product.leading_dimensions[2] * Stored<OUTPUT>::BYTES;
      first_depth = slice * work.slice_depth, depth = min(int(product.k) - first_depth, int(work.slice_depth));
      if (row < int(product.m) && column < int(product.n) && reaches(work.batch, 0, TILE_M, 0, TILE_N)) return true;
    }
    return false;
  }

  // Whether a block of the tile meets the triangle.
  bool reaches(const Batch &batch, int first_row, int rows, int first_column, int columns) const {
    int below = row + first_row - column - first_column;
    return !TRIANGLE || (batch.triangle > 0 ? below + rows > 0 : below < columns);
  }
};

// The epilogue passes 8 columns at a time through shared memory, so that each store is wide and runs down a column.
struct Epilogue {
  static constexpr int ROWS = WIDTH_C > Stored<OUTPUT>::BYTES ? WIDTH_C / Stored<OUTPUT>::BYTES : 1;  // in one store
  // Padded so that the lanes that write meet no bank twice.
  static constexpr int PITCH = PARTS * (WARP_M | (PARTS * sizeof(Sum) == 16 ? 1 : 8));
  static constexpr int SIZE = 8 * PITCH * sizeof(Sum);

  static void store(const Batch &batch, const Tile &tile, const Sums &sums, Sum *room, int warp_row, int warp_column) {
    int lane = threadIdx.x % 32, row = tile.row + warp_row, column = tile.column + warp_column;
    int rows = int(tile.product.m) - row, columns = int(tile.product.n) - column;
    i64 leading_bytes = tile.product.leading_dimensions[2] * Stored<OUTPUT>::BYTES;
    u64 corner = tile.product.addresses[2] + i64(row) * Stored<OUTPUT>::BYTES + column * leading_bytes;
    // Lanes form a grid, DOWN a column by 32 / DOWN columns.
    constexpr int STORES = WARP_M / ROWS, DOWN = STORES > 24 ? 32 : STORES > 8 ? 16 : STORES > 4 ? 8 : 4;
    using Values = Chunk<Output, ROWS * PARTS, WIDTH_C>;
    constexpr int PASSES = (STORES + DOWN - 1) / DOWN;
    // Calls `visit(pass, row, column, place)` on this lane's chunks of C in a group of 8 columns.
    auto each_place = [&](int group, auto visit) INLINE {
#pragma unroll
      for (int pass = 0; pass < DOWN / 4 * PASSES; pass++) {
        int i = (pass % PASSES * DOWN + lane % DOWN) * ROWS, near = pass / PASSES * (32 / DOWN) + lane / DOWN, j = 8 * group + near;
        if (i < min(rows, WARP_M) && j < columns && tile.reaches(batch, warp_row + i, 1, warp_column + j, 1))
          visit(pass, i, near, in_global<Values>(corner + i * Stored<OUTPUT>::BYTES + j * leading_bytes));
      }
    };
#pragma unroll
    for (int group = 0; group < WARP_N / 8; group++) {
      // A read cannot pass an earlier store, so all of a group's come first.
      Values old[DOWN / 4 * PASSES] = {};
      if (ACCUMULATE) each_place(group, [&](int pass, int, int, Values &place) { old[pass] = place; });
      __syncwarp();
#pragma unroll
      for (int i = 0; i < WARP_M / 8; i++) {
        Chunk<Sum, 2 * PARTS> pair;
#pragma unroll
        for (int at = 0; at < 2 * PARTS; at++) pair.values[at] = sums[group / 2][i][at % PARTS][group % 2 * 2 + at / PARTS];
        *(Chunk<Sum, 2 * PARTS> *)(room + lane / 4 * PITCH + (8 * i + lane % 4 * 2) * PARTS) = pair;
      }
      __syncwarp();
      each_place(group, [&](int pass, int i, int near, Values &place) {
        auto chunk = *(const Chunk<Sum, ROWS * PARTS> *)(room + near * PITCH + i * PARTS);
        place = batch.result(chunk.values, old[pass], ACCUMULATE);
      });
    }
  }
};

static_assert(STAGE_SIZE >= WARPS_M * WARPS_N * Epilogue::SIZE);

// The copies' own place in the block's sequence of tiles and stages.
struct Loader {
  const Work &work;
  PanelA a;
  PanelB b;
  u32 next = blockIdx.x;
  int depth = 0;  // what is left of the current tile

  void fetch(u32 stage) {
    bool busy = depth > 0;
    if (Tile tile; !busy && (busy = tile.find(work, next))) {
      const Product &product = tile.product;
      a.start(product.addresses[0], product.leading_dimensions[0], tile.row, product.m, tile.first_depth);
      b.start(product.addresses[1], product.leading_dimensions[1], tile.column, product.n, tile.first_depth);
      depth = tile.depth, next += gridDim.x;
    }
    if (busy) {
      a.fetch(stage, depth);
      b.fetch(stage + PanelA::SIZE, depth);
    }
    depth = max(depth - DEPTH, 0);
  }
};

extern "C" __global__ void __launch_bounds__(THREADS, BLOCKS) tile_gemm(const __grid_constant__ Work work) {
  await_earlier_kernels();
  extern __shared__ __align__(128) char shared[];
  Engine engine{shared};
  Loader loader{work};
  engine.start(loader);
  int warp_row = engine.warp_row, warp_column = engine.warp_column;
  Tile tile;
  for (u32 index = blockIdx.x; tile.find(work, index); index += gridDim.x) {
    bool has_work = tile.row + warp_row < int(tile.product.m) && tile.column + warp_column < int(tile.product.n) &&
                    tile.reaches(work.batch, warp_row, WARP_M, warp_column, WARP_N);
    Sums sums = {};
    engine.add(sums, loader, tile.depth, has_work, [&](char *stage) {
      PanelA::settle(stage, tile.product.addresses[0], tile.product.leading_dimensions[0]);
      PanelB::settle(stage + PanelA::SIZE, tile.product.addresses[1], tile.product.leading_dimensions[1]);
    });
    // The last stage becomes the epilogue's room, once every warp has read it.
    __syncthreads();
    Sum *room = (Sum *)(shared + engine.current + engine.warp * Epilogue::SIZE);
    if (has_work) Epilogue::store(work.batch, tile, sums, room, warp_row, warp_column);
  }
}
