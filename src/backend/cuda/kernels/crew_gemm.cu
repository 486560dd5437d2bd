// Products on large tiles.

// A piece of work is a tile of one member, over one slice of k. Each slice has its own copy of C.
struct Work {
  Batch batch;
  Divisor tile_rows, tile_columns, slices;
  u32 count, slice_depth;
  i64 slice_bytes;
  u64 partials;  // where the slices go, or null if there is only one and it goes to C
  u32 *counters;
};

struct Products {
  static constexpr bool IS_ORDERED = false;
  const Work &all;

  struct Tile {
    Product product;
    int row, column, first_depth, depth, piece;
  };

  bool find(u32 ticket, int, Tile &tile) const {
    int row = all.tile_rows.take(ticket), column = all.tile_columns.take(ticket);
    int piece = row;
    if (Share::IS_WHOLE) {
      row = 0;
    } else if (TRIANGLE) {
      // The square tiles of a triangle are counted as a rectangle, in which each long column is paired with a short one.
      int side = (all.batch.product.m + TILE_M - 1) / TILE_M, shift = 1 - side % 2;
      int far = row >= column + shift ? row - shift : side - 1 - row, near = row >= column + shift ? column : side - shift - column;
      row = TRIANGLE == LOWER ? far : near, column = far + near - row;
    }
    u32 slice = all.slices.take(ticket);
    Product product = all.batch.member(ticket);
    if (all.partials)
      product.addresses[2] = all.partials + slice * all.slice_bytes + ticket * product.n * product.leading_dimensions[2] * Stored<OUTPUT>::BYTES;
    int first_depth = slice * all.slice_depth;
    tile = {product, row * TILE_M, column * TILE_N, first_depth, min(int(product.k) - first_depth, int(all.slice_depth)), piece};
    return tile.row < product.m && tile.column < product.n;
  }

  template <class Ask> void copy(const Tile &tile, Ring &ring, Ask ask) const {
    const Product &product = tile.product;
    PanelA a;
    PanelB b;
    a.start(product.addresses[0], product.leading_dimensions[0], tile.row, product.m, tile.first_depth);
    b.start(product.addresses[1], product.leading_dimensions[1], tile.column, product.n, tile.first_depth);
#pragma unroll 1
    for (int depth = tile.depth; depth > 0; depth -= DEPTH)
      ring.fill([&](u32 stage) {
        a.fetch(stage, depth);
        if (!MIRRORED) b.fetch(stage + PANEL_B, depth);
      });
    ask();
  }

  INLINE void work(const Tile &tile, Ring &ring) const {
    const Product &product = tile.product;
    int rows = int(product.m) - tile.row, columns = int(product.n) - tile.column, below = tile.row - tile.column;
    Share share(rows, columns, Share::IS_WHOLE ? tile.piece : below);
    Sums sums = {};
    share.add(sums, ring, tile.depth, [](const char *, int) {});

    // A lane's two neighbouring sums are stored together where C is aligned.
    constexpr int SIZE = Stored<OUTPUT>::BYTES, ROWS = WIDTH_C == 16 && SIZE < 16 ? 2 : 1;
    i64 leading_bytes = product.leading_dimensions[2] * SIZE;
    u64 corner = product.addresses[2] + i64(tile.row) * SIZE + tile.column * leading_bytes;
    share.each_block([&](int i, int j, int first_row, int first_column) {
#pragma unroll
      for (int own = 0; own < 4; own += ROWS) {
        int row = first_row + threadIdx.x % 4 * 2 + own % 2, column = first_column + threadIdx.x % 32 / 4 + own / 2 * 8;
        Sum values[ROWS * PARTS];
#pragma unroll
        for (int real = 0; real < ROWS * PARTS; real++) values[real] = sums[j][i][real % PARTS][own + real / PARTS];
        if (row < rows && column < columns && (!TRIANGLE || (TRIANGLE == LOWER ? below + row >= column : below + row <= column)))
          all.batch.store<ROWS == 2 ? 2 * SIZE : WIDTH_C>(corner + row * SIZE + column * leading_bytes, values, ACCUMULATE);
      }
    });
  }
};

extern "C" __global__ void __launch_bounds__(THREADS, BLOCKS) crew_gemm(const __grid_constant__ Work work) {
  run_crew(Products{work}, work.counters, work.count);
}
