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

// Where beta is not zero, a tile's part of C follows its inputs through the ring, this many columns to a stage.
constexpr int PITCH_C = (TILE_M * BYTES / 32 | 1) * 32;
constexpr int STAGES_C = (TILE_N - 1) / ((STAGE_SIZE - 16) / PITCH_C / 8 * 8) + 1, COLUMNS_C = (TILE_N / 8 + STAGES_C - 1) / STAGES_C * 8;
using PanelC = Panel<TILE_M, COLUMNS_C, false, WIDTH_C, PITCH_C, false>;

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
    auto [first, end] = Share::lines(tile.piece);
    int rows = min(int(product.m), tile.row + end[0]), columns = min(int(product.n), tile.column + end[1]);
    a.start(product.addresses[0], product.leading_dimensions[0], tile.row + first[0], rows, tile.first_depth);
    b.start(product.addresses[1], product.leading_dimensions[1], tile.column + first[1], columns, tile.first_depth);
#pragma unroll 1
    for (int depth = tile.depth; depth > 0; depth -= DEPTH)
      ring.fill([&](u32 stage) {
        a.fetch(stage, depth);
        if (!MIRRORED) b.fetch(stage + PANEL_B, depth);
      });
    ask();
    if (!ACCUMULATE) return;
    PanelC c;
    c.start(product.addresses[2], product.leading_dimensions[2], tile.row, product.m, tile.column);
#pragma unroll 1
    for (int left = min(int(product.n) - tile.column, TILE_N); left > 0; left -= COLUMNS_C)
      ring.fill([&](u32 stage) { c.fetch(stage, left); });
  }

  INLINE void work(const Tile &tile, Ring &ring) const {
    const Product &product = tile.product;
    int rows = int(product.m) - tile.row, columns = int(product.n) - tile.column, below = tile.row - tile.column;
    Share share(rows, columns, Share::IS_WHOLE ? tile.piece : below);
    Sums sums = {};
    share.add(sums, ring, tile.depth, [](const char *, int) {});

    // A lane's two neighbouring sums are stored together where C is aligned.
    constexpr int SIZE = Stored<OUTPUT>::BYTES, ROWS = WIDTH_C == 16 && SIZE < 16 ? 2 : 1;
    using Values = Chunk<Output, ROWS * PARTS, ROWS == 2 ? 2 * SIZE : WIDTH_C>;
    // Calls `visit(row, column, values, sum)` on each of this lane's chunks of the tile. `sum(real)` is where a value is kept.
    auto each_chunk = [&](auto visit) INLINE {
      share.each_block([&](int i, int j, int first_row, int first_column) INLINE {
#pragma unroll
        for (int own = 0; own < 4; own += ROWS) {
          auto sum = [&](int real) -> Accumulator & { return sums[j][i][real % PARTS][own + real / PARTS]; };
          Values values;
#pragma unroll
          for (int real = 0; real < ROWS * PARTS; real++) values.values[real] = sum(real);
          visit(first_row + int(threadIdx.x % 4 * 2) + own % 2, first_column + int(threadIdx.x % 32 / 4) + own / 2 * 8, values, sum);
        }
      });
    };
#pragma unroll 1
    for (int first = 0; ACCUMULATE && first < min(columns, TILE_N); first += COLUMNS_C)
      ring.drain([&](const char *stage) INLINE {
        each_chunk([&](int row, int column, Values values, auto sum) INLINE {
          if (u32(column - first) >= COLUMNS_C) return;
          values = all.batch.result(values.values, *(const Values *)(stage + PanelC::offset(row, column - first)), true);
#pragma unroll
          for (int real = 0; real < ROWS * PARTS; real++) sum(real) = values.values[real];
        });
      });
    i64 leading_bytes = product.leading_dimensions[2] * SIZE;
    u64 corner = product.addresses[2] + i64(tile.row) * SIZE + tile.column * leading_bytes;
    each_chunk([&](int row, int column, Values values, auto) INLINE {
      if (row < rows && column < columns && (!TRIANGLE || (TRIANGLE == LOWER ? below + row >= column : below + row <= column)))
        in_global<Values>(corner + row * SIZE + column * leading_bytes) = ACCUMULATE ? values : all.batch.result(values.values, values, false);
    });
  }
};

extern "C" __global__ void __launch_bounds__(THREADS, BLOCKS) crew_gemm(const __grid_constant__ Work work) {
  await_earlier_kernels();
  run_crew(Products{work}, work.counters, work.count);
}
