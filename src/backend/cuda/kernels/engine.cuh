// The main loop for small tiles, in which every warp both copies and multiplies. Copies run STAGES - 1 stages ahead of
// the arithmetic, straight on from one tile into the next. Each warp owns WARP_M x WARP_N of the tile.

constexpr int THREADS = COPIERS;

// A loader's `fetch(address)` starts the copies of the next stage, if there is one, to that address in shared memory.
struct Engine {
  char *shared;
  int warp = threadIdx.x / 32, warp_row = warp % WARPS_M * WARP_M, warp_column = warp / WARPS_M * WARP_N;
  int a_offset = PanelA::offset(warp_row, 0) + Fragment<1>::lane_offset<PanelA>();
  int b_offset = PanelA::SIZE + PanelB::offset(warp_column, 0) + Fragment<2>::lane_offset<PanelB>();
  int current = (STAGES - 1) * STAGE_SIZE;  // where the stage that was used last is

  template <class Loader> void fetch(Loader &loader, int stage) const {
    loader.fetch(__cvta_generic_to_shared(shared + stage));
    asm volatile("cp.async.commit_group;" ::: "memory");
  }

  template <class Loader> void start(Loader &loader) const {
#pragma unroll 1
    for (int stage = 0; stage < STAGES - 1; stage++) fetch(loader, stage * STAGE_SIZE);
  }

  // Adds the next `depth` values of k. Every warp takes part, but only one with work multiplies.
  // `settle(stage)` may rearrange what this warp has fetched.
  template <class Loader, class Settle> void add(Sums &sums, Loader &loader, int depth, bool has_work, Settle settle) {
    do {
      int spent = current;
      current = current == (STAGES - 1) * STAGE_SIZE ? 0 : current + STAGE_SIZE;
      char *stage = shared + current;
      asm volatile("cp.async.wait_group %0;" ::"n"(STAGES - 2) : "memory");
      settle(stage);
      __syncthreads();
      // The f64 units are slow enough for every step of padding to matter. The others gain more from longer blocks of code.
      constexpr int SPAN = ON_F64 || DEPTH % (2 * STEP) ? STEP : 2 * STEP;
#pragma unroll
      for (int span = 0; span < DEPTH; span += SPAN) {
        // Copies are issued behind the first arithmetic where there is more to follow, so the tensor cores start at once.
        if (span == (DEPTH > SPAN && STAGES > 2 ? SPAN : 0)) fetch(loader, spent);
        if (has_work && span < depth)
#pragma unroll
          for (int step = span; step < span + SPAN; step += STEP)
            multiply<8, 16>(sums, stage + a_offset + PanelA::offset(0, step), stage + b_offset + PanelB::offset(0, step),
                            [](int, int) { return true; });
      }
    } while ((depth -= DEPTH) > 0);
  }
};
