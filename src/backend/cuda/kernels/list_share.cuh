// A worker's share where one tile is the whole of a small square C. The blocks of 8 rows by 16 columns in C, or in its
// triangle, are listed column by column, and each worker takes a stretch. Several pieces of work may divide the list.

struct Place {
  int row, column;
};

constexpr int column_top(int column) { return TRIANGLE == LOWER ? column : 0; }
constexpr int column_blocks(int column) {
  return ((TRIANGLE && TRIANGLE != LOWER && column + 16 < TILE_M ? column + 16 : TILE_M) - column_top(column)) / 8;
}
constexpr int blocks_before(int column) { return column ? blocks_before(column - 16) + column_blocks(column - 16) : 0; }

constexpr Place place_of(int block) {
  int column = 0;
  for (; block >= column_blocks(column); column += 16) block -= column_blocks(column);
  return {column_top(column) + 8 * block, column};
}

constexpr int LISTED = blocks_before(TILE_N), STRETCHES = (LISTED + WARP_M / 8 * WORKERS - 1) / (WARP_M / 8 * WORKERS) * WORKERS;

struct Share {
  static constexpr bool IS_WHOLE = true;
  static_assert(WARP_N == 16);
  int stretch;

  static constexpr int start(int stretch) { return stretch * LISTED / STRETCHES; }

  static constexpr Lines lines_of(int piece) {
    int left = place_of(start(piece * WORKERS)).column, right = place_of(start((piece + 1) * WORKERS) - 1).column + 16;
    int top = column_top(left), bottom = TRIANGLE && TRIANGLE != LOWER ? right : TILE_N;
    return {{top, MIRRORED ? top : left}, {bottom, right}};
  }

  static Lines lines(int piece) {
    Lines lines;
    with_constant<STRETCHES / WORKERS, 1>(piece + 1, [&](auto next) {
      constexpr Lines KNOWN = lines_of(decltype(next){} - 1);
      lines = KNOWN;
    });
    return lines;
  }

  // Every fourth worker has the same tensor core. Those take neighbouring stretches, whose lengths then even out.
  Share(int, int, int piece) : stretch(uniform(piece) * WORKERS + worker() % 4 * (WORKERS / 4) + worker() / 4) {}

  template <class Visit> void each_block(Visit visit) const {
    Place place = place_of(start(stretch));
#pragma unroll
    for (int i = 0; i < WARP_M / 8; i++) {
      if (i < start(stretch + 1) - start(stretch)) visit(i, 0, place.row, place.column);
      if ((place.row += 8) == column_top(place.column) + 8 * column_blocks(place.column)) place.row = column_top(place.column += 16);
    }
  }

  template <int FIRST, int END, int BLOCK = FIRST>
  static INLINE void multiply_stretch(Sums &sums, const char *a_place, const char *b_place, Fragment<2> b = {}) {
    if constexpr (BLOCK < END) {
      constexpr Place PLACE = place_of(BLOCK);
      if (BLOCK == FIRST || PLACE.row == column_top(PLACE.column)) {
        // There are no registers to keep one column's rows for the next.
        asm volatile("" ::: "memory");
        b.load<PanelB>(b_place + PanelB::offset(PLACE.column, 0));
      }
      Fragment<1> a;
      a.load<PanelA>(a_place + PanelA::offset(PLACE.row, 0));
      // On the diagonal, eight of a block's columns may be outside the triangle.
      constexpr bool HAS_LEFT = !TRIANGLE || TRIANGLE == LOWER || PLACE.row <= PLACE.column;
      constexpr bool HAS_RIGHT = TRIANGLE != LOWER || PLACE.row > PLACE.column;
      multiply_add<HAS_LEFT, HAS_RIGHT>(sums[0][BLOCK - FIRST], a, b);
      multiply_stretch<FIRST, END, BLOCK + 1>(sums, a_place, b_place, b);
    }
  }

  template <class Visit> INLINE void add(Sums &sums, Ring &ring, int depth, Visit) const {
    int a_offset = Fragment<1>::lane_offset<PanelA>(), b_offset = PANEL_B + Fragment<2>::lane_offset<PanelB>();
#pragma unroll 1
    for (; depth > 0; depth -= DEPTH)
      ring.drain([&](const char *stage) INLINE {
        with_constant<STRETCHES, 1>(stretch + 1, [&](auto next) INLINE {
          constexpr int NEXT = decltype(next){};
          constexpr Lines LINES = lines_of((NEXT - 1) / WORKERS);
#pragma unroll(WARP_M * PARTS > 64 ? 1 : WARP_M * PARTS > 16 ? 2 : 4)
          for (int step = 0; step < DEPTH; step += STEP)
            multiply_stretch<start(NEXT - 1), start(NEXT)>(sums, stage + a_offset + PanelA::offset(-LINES.first[0], step),
                                                           stage + b_offset + PanelB::offset(-LINES.first[1], step));
        });
      });
  }
};
