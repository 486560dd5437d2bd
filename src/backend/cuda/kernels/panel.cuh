// The tile engine's loader: one stage of op(A) or op(B), from global to shared memory.
//
// A panel is LINES lines of LENGTH values of k. A line is a row of op(A) or a column of op(B). It keeps the
// operand's own layout, as runs that are contiguous in both memories, so any op is one asynchronous copy.

constexpr int BYTES = Stored<INPUT>::BYTES;

// DEEP says that runs go along k. WIDTH is the bytes in each copy: it divides the address and the length of every run.
// HOT says that all blocks read the same few lines, which would queue at one slice of L2 unless L1 kept them.
template <int LINES, int LENGTH, bool DEEP, int WIDTH, int RUN_PITCH, bool HOT> struct Panel {
  // No asynchronous copy is as narrow as 2 bytes. Such runs are fetched as the 16-byte chunks that cover them, and
  // then shifted into place.
  static constexpr bool SHIFTED = WIDTH == 2;
  static constexpr int COPY = SHIFTED ? 16 : WIDTH;
  static constexpr int RUNS = DEEP ? LINES : LENGTH, RUN_BYTES = (DEEP ? LENGTH : LINES) * BYTES;
  static constexpr int COPIES = RUN_BYTES / COPY + SHIFTED;
  static constexpr int PITCH = RUN_PITCH;
  static_assert(PITCH >= COPIES * COPY && PITCH % 16 == 0);
  static constexpr int SIZE = RUNS * PITCH;
  // The first COPIERS threads form a grid, ACROSS along a run by DOWN runs.
  static constexpr int ACROSS = COPIES > 24 ? 32 : COPIES > 8 ? 16 : COPIES > 4 ? 8 : COPIES > 2 ? 4 : COPIES;
  static constexpr int DOWN = COPIERS / ACROSS, ROUNDS = (RUNS + DOWN - 1) / DOWN;
  static constexpr bool IS_DEEP = DEEP;

  u64 source;  // this thread's first copy in the next stage
  i64 leading_bytes;
  int lines;  // how many of them lie within the matrix

  static constexpr int offset(int line, int depth) { return DEEP ? line * PITCH + depth * BYTES : depth * PITCH + line * BYTES; }

  void start(u64 address, i64 leading_dimension, int first_line, int line_count, int first_depth) {
    leading_bytes = leading_dimension * BYTES;
    lines = min(line_count - first_line, LINES);
    source = address + ((DEEP ? first_line : first_depth) + int(threadIdx.x / ACROSS)) * leading_bytes +
             i64(DEEP ? first_depth : first_line) * BYTES + threadIdx.x % ACROSS * COPY;
  }

  // Starts the next stage, of which `depth` values of k exist. The rest becomes zero.
  void fetch(u32 panel, int depth) {
    copy<false>(panel, depth, [&](int) {
      u64 from = source;
      source += DOWN * leading_bytes;
      // Or the compiler keeps every run's offset, for which a crew's copiers have no registers.
      if (COPIERS == 96) asm volatile("" : "+l"(source));
      return from;
    });
    source += (DEEP ? LENGTH * BYTES : LENGTH * leading_bytes) - ROUNDS * DOWN * leading_bytes;
  }

  // The same, where `locate(run)` gives this thread's first copy in each of its runs in turn, or null for zeros if HAS_GAPS.
  template <bool HAS_GAPS, class Locate> void copy(u32 panel, int depth, Locate locate) const {
    int across = threadIdx.x % ACROSS, down = threadIdx.x / ACROSS;
    int runs_left = (DEEP ? lines : depth) - down, bytes_left = (DEEP ? min(depth, LENGTH) : lines) * BYTES - across * COPY;
    u32 to = panel + down * PITCH + across * COPY;
#pragma unroll
    for (int run = 0; run < RUNS; run += DOWN) {
      u64 from = locate(run + down);
#pragma unroll
      for (int copy = 0; copy < COPIES; copy += ACROSS) {
        if ((run + DOWN > RUNS && run + down >= RUNS) || (copy + ACROSS > COPIES && copy + across >= COPIES)) continue;
        u32 place = to + run * PITCH + copy * COPY;
        if constexpr (SHIFTED) {
          int shift = from & 15, bytes = run < runs_left && depth > 0 ? min(max(bytes_left + shift - copy * COPY, 0), 16) : 0;
          u64 chunk = from - shift + copy * COPY;
          if (HOT) asm volatile("cp.async.ca.shared.global.L2::128B [%0], [%1], 16, %2;" ::"r"(place), "l"(chunk), "r"(bytes));
          else asm volatile("cp.async.cg.shared.global.L2::128B [%0], [%1], 16, %2;" ::"r"(place), "l"(chunk), "r"(bytes));
        } else {
          copy_or_zero(place, from + copy * COPY, run < runs_left && copy * COPY < bytes_left && (!HAS_GAPS || from));
        }
      }
    }
  }

  static void copy_or_zero(u32 to, u64 from, int exists) {
    if constexpr (COPY == 16 && !HOT)
      asm volatile("{.reg .pred p; setp.eq.s32 p, %2, 0; cp.async.cg.shared.global.L2::128B [%0], [%1], 16, p;}" ::"r"(to), "l"(from), "r"(exists));
    else
      asm volatile("{.reg .pred p; setp.eq.s32 p, %2, 0; cp.async.ca.shared.global.L2::128B [%0], [%1], %3, p;}" ::"r"(to), "l"(from), "r"(exists), "n"(COPY));
  }

  // Moves each run that this warp fetched to the start of its row. Tiles and stages are multiples of 16 bytes apart,
  // so a run's shift follows from the matrix's address and leading dimension alone.
  static void settle(char *panel, u32 address, u32 leading_dimension) {
    if constexpr (SHIFTED) {
      constexpr int WORDS = RUN_BYTES / 4, TOGETHER = 32 / ACROSS, LANES = WORDS > 16 ? 32 : ACROSS;
      constexpr int AT_ONCE = 32 / LANES, PASSES = (WORDS + LANES - 1) / LANES;
      int word = threadIdx.x % LANES, first = threadIdx.x / 32 * TOGETHER + threadIdx.x % 32 / LANES;
#pragma unroll
      for (int group = 0; group < RUNS; group += 4 * DOWN) {
        u32 moved[4][TOGETHER / AT_ONCE][PASSES];
        auto each_word = [&](auto visit) {
          __syncwarp();
#pragma unroll
          for (int index = 0; index < 4 * TOGETHER / AT_ONCE * PASSES; index++) {
            int pass = index % PASSES, near = index / PASSES % (TOGETHER / AT_ONCE), far = index / PASSES / (TOGETHER / AT_ONCE);
            int base = group + far * DOWN, run = base + near * AT_ONCE + first, at = pass * LANES + word;
            if (base < RUNS && (base + DOWN <= RUNS || run < RUNS) && (WORDS % LANES == 0 || at < WORDS))
              visit(moved[far][near][pass], (u32 *)(panel + run * PITCH) + at, (address + (run - base / 8 * 8) * leading_dimension * BYTES) & 15);
          }
        };
        each_word([](u32 &value, u32 *place, u32 shift) { value = __funnelshift_r(place[shift / 4], place[shift / 4 + 1], 8 * shift); });
        each_word([](u32 &value, u32 *place, u32) { *place = value; });
      }
    }
  }
};
