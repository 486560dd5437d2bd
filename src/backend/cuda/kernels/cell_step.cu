// Y = a (the sum over cells of H X) + b X + c Y + Z diag(d). A piece of work is one tile of one cell: rows are vectors and
// columns are nodes. X is gathered as it is copied. The tile's own columns of Z and Y follow as further stages.
//
// Cells of one colour share no point. Up to 64 colours run in one launch: a tile waits before it reads Y, and only there,
// until every tile of the earlier colours is done. Tiles are handed out in order, so those have all started.

constexpr u32 FIRST_TOUCH = 1u << 31;
constexpr int MOST_COLOURS = 64;

struct Cell {
  u64 size, matrix, nodes;
};

struct Block {
  u64 address;
  i64 leading_dimension;
};

enum Term { X, Z, Y };

struct Work {
  Block blocks[3];
  const Input *weights;
  u64 matrices;
  const Cell *cells;
  const u32 *nodes, *idle;
  u32 *counters;
  double a, ratio, c;  // The ratio is b / a.
  int vectors, weight_shift, most_nodes;
  Divisor tile_rows, tile_columns;
  u32 cell_tiles, count, idle_count;  // The other tiles are of the points that no cell has.
  u32 colour_ends[MOST_COLOURS];  // in tiles
};

// As many columns of a block as fit in a stage.
constexpr int TERM_COLUMNS = (STAGE_SIZE - 16) / PITCH_A < TILE_N ? (STAGE_SIZE - 16) / PITCH_A / 8 * 8 : TILE_N;
using TermPanel = Panel<TILE_M, TERM_COLUMNS, false, WIDTH_C, PITCH_A, false>;

// The rows in one store, where a lane's two neighbouring sums can go together.
constexpr int ROWS = WIDTH_C == 16 && BYTES < 16 ? 2 : 1;
using Values = Chunk<Input, ROWS * PARTS, WIDTH_C < ROWS * BYTES ? WIDTH_C : ROWS * BYTES>;

struct Cells {
  static constexpr bool IS_ORDERED = true;
  const Work &all;
  u32 known_done = 0;

  struct Tile {
    u64 matrix;
    int nodes, size, row, column, columns;  // `nodes` counts into `listed()`
    int products;  // its columns that have any: idle points are a cell with no matrix
    u32 earlier;  // the tiles of earlier colours
  };

  // The nodes of two tiles' cells follow the stages. From global memory, each would queue behind the copies in flight.
  static u32 *listed() { return (u32 *)(stages + STAGES * STAGE_SIZE); }

  bool find(u32 ticket, int side, Tile &tile) const {
    bool is_idle = ticket >= all.cell_tiles;
    u32 rest = is_idle ? ticket - all.cell_tiles : ticket;
    tile = {0, side * all.most_nodes, 0, int(all.tile_rows.take(rest)) * TILE_M};
    for (int colour = 0; all.colour_ends[colour] <= ticket; colour++) tile.earlier = all.colour_ends[colour];
    const u32 *nodes = all.idle + rest * TILE_N;
    int count = min(int(all.idle_count - rest * TILE_N), TILE_N);
    if (!is_idle) {
      tile.column = all.tile_columns.take(rest) * TILE_N;
      Cell cell = all.cells[rest];
      nodes = all.nodes + cell.nodes, count = cell.size;
      tile.matrix = all.matrices + (cell.matrix + tile.column * i64(count + 3 & ~3)) * BYTES;
    }
    tile.columns = min(count - tile.column, TILE_N), tile.products = is_idle ? 0 : tile.columns;
    tile.size = (is_idle ? all.ratio != 0 : tile.column < count) ? count : 0;
    for (int node = threadIdx.x % 32; node < count; node += 32)
      asm volatile("cp.async.ca.shared.global [%0], [%1], 4;" ::"r"(u32(__cvta_generic_to_shared(listed() + tile.nodes + node))), "l"(nodes + node) : "memory");
    asm volatile("cp.async.wait_all;" ::: "memory");
    for (int node = threadIdx.x % 32; is_idle && node < count; node += 32) listed()[tile.nodes + node] |= FIRST_TOUCH;
    return true;
  }

  // Only a point's first touch takes the terms. Later ones take Y as it is.
  bool reads(int term, u32 node) const { return node & FIRST_TOUCH ? term != Y || all.c != 0 : term == Y; }

  // Copies the tile's rows of a block at the first `count` of these nodes, where `wanted(node)` holds.
  template <class Panel, bool HAS_GAPS, class Wanted> void gather(u32 stage, const Block &block, int row, const u32 *nodes, int count, Wanted wanted) const {
    // With no leading dimension, the panel starts in the first column, and the points say how far on each run is.
    Panel panel;
    panel.start(block.address, 0, row, all.vectors, 0);
    panel.template copy<HAS_GAPS>(stage, count, [&](int run) -> u64 {
      u32 node = run < count ? nodes[run] : 0;
      return wanted(node) ? panel.source + (node & ~FIRST_TOUCH) * block.leading_dimension * BYTES : 0;
    });
  }

  template <class Ask> void copy(const Tile &tile, Ring &ring, Ask ask) {
    PanelB b;
    b.start(tile.matrix, tile.size + 3 & ~3, 0, tile.products, 0);
#pragma unroll 1
    for (int first = 0; first < tile.size; first += DEPTH)
      ring.fill([&](u32 stage) {
        b.fetch(stage + PANEL_B, tile.size - first);
        gather<PanelA, false>(stage, all.blocks[X], tile.row, listed() + tile.nodes + first, tile.size - first, [](u32) { return true; });
      });
    ask();
#pragma unroll 1
    for (int term = FORCED ? Z : Y; term <= Y; term++) {
      while (term == Y && known_done < tile.earlier)
        asm volatile("ld.acquire.gpu.global.u32 %0, [%1];" : "=r"(known_done) : "l"(all.counters + 1) : "memory");
      // A tile past the end of its cell still has a stage, so that it too is done only after the earlier colours.
#pragma unroll 1
      for (int first = 0; first < max(tile.columns, 1); first += TERM_COLUMNS)
        ring.fill([&](u32 stage) {
          gather<TermPanel, true>(stage, all.blocks[term], tile.row, listed() + tile.nodes + tile.column + first, tile.columns - first,
                                  [&](u32 node) { return reads(term, node); });
        });
    }
  }

  INLINE void work(const Tile &tile, Ring &ring) const {
    int rows = all.vectors - tile.row;
    Share share(rows, tile.products, 0);
    Sums sums = {};
    // Calls `visit(node, row, values, sum)` on this lane's part of the `count` columns in a stage, which start at `first`
    // in the tile. `sum(real)` belongs to `values.values[real]`.
    auto each_access = [&](const char *stage, int first, int count, bool all_nodes, auto visit) {
#pragma unroll
      for (int group = 0; group < WARP_N / 8; group++) {
        int column = share.column(group);
        if (u32(column - first) >= count || column >= tile.columns) continue;
        u32 node = listed()[tile.nodes + tile.column + column];
        if (!all_nodes && !(node & FIRST_TOUCH)) continue;
#pragma unroll
        for (int own = 0; own < WARP_M / 4; own += ROWS) {
          int row = share.row(own / 2) + own % 2;
          visit(node, row, *(const Values *)(stage + PanelA::offset(row, column - first)),
                [&](int real) -> Accumulator & { return sums[group / 2][own / 2][real % PARTS][group % 2 * 2 + own % 2 + real / PARTS]; });
        }
      }
    };
    auto each_stage = [&](bool all_nodes, auto visit) {
#pragma unroll 1
      for (int first = 0; first < max(tile.columns, 1); first += TERM_COLUMNS)
        ring.drain([&](const char *stage) { each_access(stage, first, TERM_COLUMNS, all_nodes, visit); });
    };

    // b X joins the sum as the tile's own columns of X pass by.
    share.add(sums, ring, tile.size, [&](const char *stage, int first) {
      if (first + DEPTH <= tile.column || first >= tile.column + TILE_N || all.ratio == 0) return;
      each_access(stage, first - tile.column, DEPTH, false, [&](u32, int, Values x, auto sum) {
        for (int real = 0; real < ROWS * PARTS; real++) sum(real) += Accumulator(all.ratio) * x.values[real];
      });
    });
#pragma unroll
    for (int at = 0; at < sizeof(Sums) / sizeof(Accumulator); at++) (&sums[0][0][0][0])[at] *= Accumulator(all.a);
    if (FORCED)
      each_stage(false, [&](u32, int row, Values z, auto sum) {
        for (int real = 0; real < ROWS * PARTS; real++)
          sum(real) += Accumulator(row < rows ? __ldg(all.weights + ((tile.row + row) * PARTS + real >> all.weight_shift)) : 0) * z.values[real];
      });
    each_stage(true, [&](u32 node, int row, Values y, auto sum) {
      for (int real = 0; real < ROWS * PARTS; real++) y.values[real] = sum(real) + Accumulator(node & FIRST_TOUCH ? all.c : 1) * y.values[real];
      Values *place = (Values *)(all.blocks[Y].address + (tile.row + row + (node & ~FIRST_TOUCH) * all.blocks[Y].leading_dimension) * BYTES);
      __builtin_assume(__isGlobal(place));
      if (row < rows) *place = y;
    });
  }
};

extern "C" __global__ void __launch_bounds__(THREADS, BLOCKS) cell_step(const __grid_constant__ Work work) {
  await_earlier_kernels();
  run_crew(Cells{work}, work.counters, work.count);
}
