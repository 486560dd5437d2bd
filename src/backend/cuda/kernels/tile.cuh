// A tile of C: its panels in shared memory, and a warp's sums in registers.

using PanelA = Panel<MIRRORED ? TILE_N : TILE_M, DEPTH, TRANSPOSED_A, WIDTH_A, PITCH_A, HOT_A>;
using PanelB = Panel<TILE_N, DEPTH, !TRANSPOSED_B, WIDTH_B, PITCH_B, HOT_B>;
// Where the second starts in a stage. In X Xᴴ on a single tile, it is the first.
constexpr int PANEL_B = MIRRORED ? 0 : PanelA::SIZE;
static_assert(STAGE_SIZE >= PANEL_B + PanelB::SIZE);

// A lane's sum [j][i][part][2 h + r] is row 2 (lane % 4) + r and column 8 h + lane / 4 of its warp's block (i, j).
using Sums = Accumulator[WARP_N / 16][WARP_M / 8][PARTS][4];

// A call would put the sums in memory.
#define INLINE __attribute__((always_inline))

// Adds one STEP of k to the blocks that are `wanted(i, j)`, from this lane's places in the two panels.
template <int ROW_STEP, int COLUMN_STEP, class Wanted>
inline INLINE void multiply(Sums &sums, const char *a_place, const char *b_place, Wanted wanted) {
  Fragment<2> b[WARP_N / 16];
#pragma unroll
  for (int j = 0; j < WARP_N / 16; j++) b[j].load<PanelB>(b_place + PanelB::offset(COLUMN_STEP * j, 0));
#pragma unroll
  for (int i = 0; i < WARP_M / 8; i++) {
    Fragment<1> a;
    a.load<PanelA>(a_place + PanelA::offset(ROW_STEP * i, 0));
#pragma unroll
    for (int j = 0; j < WARP_N / 16; j++)
      if (wanted(i, j)) multiply_add(sums[j][i], a, b[j]);
  }
}
