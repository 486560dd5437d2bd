// A worker's share of one tile among many. Blocks of 8 rows by 16 columns are dealt round a grid of workers, so that the
// edges of C and its diagonal spare them all alike.

struct Share {
  static constexpr bool IS_WHOLE = false;
  static constexpr int ROW_STEP = 8 * WARPS_M, COLUMN_STEP = 16 * WARPS_N;
  // Every fourth worker has the same tensor core, so those take different rows.
  int index = worker(), first_row = (index + index / 4) % WARPS_M * 8, first_column = index / WARPS_M * 16;
  int down, across, on_diagonal;
  static_assert(4 % WARPS_M == 0);

  // C has `rows` by `columns` from the tile's corner, which is `below` rows under the diagonal.
  Share(int rows, int columns, int below)
      : down(uniform((min(rows, TILE_M) - first_row + ROW_STEP - 1) / ROW_STEP)),
        across(uniform((min(columns, TILE_N) - first_column + COLUMN_STEP - 1) / COLUMN_STEP)), on_diagonal(uniform(below == 0)) {}

  static Lines lines(int) { return {{0, 0}, {TILE_M, TILE_N}}; }

  // Of this lane's pair of sums in `sums[group / 2][i]`.
  int row(int i) const { return first_row + i * ROW_STEP + threadIdx.x % 4 * 2; }
  int column(int group) const { return first_column + group / 2 * COLUMN_STEP + group % 2 * 8 + threadIdx.x % 32 / 4; }

  template <class Visit> void each_block(Visit visit) const {
#pragma unroll
    for (int j = 0; j < WARP_N / 16; j++)
#pragma unroll
      for (int i = 0; i < WARP_M / 8; i++) visit(i, j, first_row + i * ROW_STEP, first_column + j * COLUMN_STEP);
  }

  // Calls `use(wanted)`, where the compiler knows `wanted(i, j)`: an instruction that is switched off takes its time all
  // the same. Fast arithmetic has fewer cases, to compile sooner.
  template <class Use> INLINE void with_blocks(Use use) const {
    with_constant<WARP_M / 8, ON_F64 ? 1 : (WARP_M + 15) / 16>(down, [&](auto down) INLINE {
      with_constant<WARP_N / 16, (WARP_N + 63) / 64>(across, [&](auto across) INLINE {
        auto within = [=](int i, int j) { return i < down && j < across; };
        if (!TRIANGLE || !on_diagonal) return use(within);
        use([=](int i, int j) {
          return within(i, j) && (TRIANGLE == LOWER ? (i + 1) * ROW_STEP > j * COLUMN_STEP : i * ROW_STEP < (j + 1) * COLUMN_STEP);
        });
      });
    });
  }

  // Adds `depth` values of k. `visit(stage, first)` sees each stage, and its first value of k.
  template <class Visit> INLINE void add(Sums &sums, Ring &ring, int depth, Visit visit) const {
    int a_offset = PanelA::offset(first_row, 0) + Fragment<1>::lane_offset<PanelA>();
    int b_offset = PANEL_B + PanelB::offset(first_column, 0) + Fragment<2>::lane_offset<PanelB>();
#pragma unroll 1
    for (int first = 0; first < depth; first += DEPTH)
      ring.drain([&](const char *stage) INLINE {
        visit(stage, first);
        with_blocks([&](auto wanted) INLINE {
#pragma unroll 2
          for (int step = 0; step < DEPTH; step += STEP) {
            if (step > 0 && first + step >= depth) break;
            multiply<ROW_STEP, COLUMN_STEP>(sums, stage + a_offset + PanelA::offset(0, step), stage + b_offset + PanelB::offset(0, step), wanted);
          }
        });
      });
  }
};
