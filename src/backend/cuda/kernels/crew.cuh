// The main loop for large tiles. A block stays for the whole launch, and its warps have roles that meet only at barriers
// in shared memory. A steward takes tiles in order, three warps copy their stages into a ring, and the workers multiply.

constexpr int LOWER = 1;  // of TRIANGLE
constexpr int WORKERS = WARPS_M * WARPS_N, THREADS = 32 * (4 + WORKERS);
// The first four warps give most of their registers to the workers.
constexpr int LAUNCH_REGISTERS = 65536 / BLOCKS / THREADS / 8 * 8, FEW_REGISTERS = 40;
constexpr int MANY_REGISTERS = (LAUNCH_REGISTERS + (LAUNCH_REGISTERS - FEW_REGISTERS) * 4 / WORKERS) / 8 * 8;
static_assert(COPIERS == 96 && WORKERS % 4 == 0 && STAGE_SIZE >= PANEL_B + PanelB::SIZE + 16);

// The compiler knows that a value from this is the same across the warp.
int uniform(int value) { return __shfl_sync(~0u, value, 0); }
int worker() { return uniform(threadIdx.x / 32 - 4); }

template <int VALUE> struct Constant {
  constexpr operator int() const { return VALUE; }
};

// Calls `use` with the least of the constants MOST, MOST - STRIDE and so on that is at least `value`, if that is positive.
template <int MOST, int STRIDE, class Use> inline INLINE void with_constant(int value, Use use) {
  if (value > max(MOST - STRIDE, 0)) use(Constant<MOST>{});
  else if constexpr (MOST > STRIDE) with_constant<MOST - STRIDE, STRIDE>(value, use);
}

// The lines of A and of B that a piece of work needs, from its tile's corner. Its panels start with the first of each.
struct Lines {
  int first[2], end[2];
};

extern __shared__ __align__(128) char stages[];

// Each phase ends once a set number of threads have arrived.
struct Barrier {
  u32 address;

  void expect(u32 arrivals) const { asm volatile("mbarrier.init.shared.b64 [%0], %1;" ::"r"(address), "r"(arrivals) : "memory"); }
  void arrive() const { asm volatile("mbarrier.arrive.shared.b64 _, [%0];" ::"r"(address) : "memory"); }
  void arrive_after_copies() const { asm volatile("cp.async.mbarrier.arrive.noinc.shared.b64 [%0];" ::"r"(address) : "memory"); }

  void wait(u32 phase) const {
    asm volatile("{.reg .pred p; again: mbarrier.try_wait.parity.shared.b64 p, [%0], %1; @!p bra again;}" ::"r"(address), "r"(phase & 1) : "memory");
  }
};

// One warp's place in the ring of stages. Each stage ends with its two barriers.
struct Ring {
  u32 first, stage = first, phase = 0;

  Barrier full() const { return {stage + STAGE_SIZE - 16}; }
  Barrier empty() const { return {stage + STAGE_SIZE - 8}; }

  void advance() {
    stage += STAGE_SIZE;
    if (stage == first + STAGES * STAGE_SIZE) stage = first, phase ^= 1;
  }

  // `copy(address)` starts the copies of the next stage.
  template <class Copy> void fill(Copy copy) {
    empty().wait(phase ^ 1);
    copy(stage);
    full().arrive_after_copies();
    advance();
  }

  template <class Read> INLINE void drain(Read read) {
    full().wait(phase);
    read((const char *)__cvta_shared_to_generic(stage));
    empty().arrive();
    advance();
  }
};

// Runs a job's `count` pieces of work. Its two counters, of pieces taken and finished, start and end at zero.
//
// `job.find(ticket, side, tile)` says whether a piece needs running. `job.copy(tile, ring, ask)` fills the tile's stages, and calls
// `ask` when the next should be found. `job.work(tile, ring)` drains them.
template <class Job> inline INLINE void run_crew(Job job, u32 *counters, u32 count) {
  __shared__ u64 barriers[5];
  __shared__ typename Job::Tile tiles[2];
  __shared__ bool is_over[2];
  // Tiles take the two sides in turn.
  auto barrier = [&](u32 index) { return Barrier{u32(__cvta_generic_to_shared(barriers + index))}; };
  auto found = [&](u32 turn) { return barrier(turn % 2); };
  auto stored = [&](u32 turn) { return barrier(2 + turn % 2); };
  auto has_tile = [&](u32 turn) { return found(turn).wait(turn / 2), !is_over[turn % 2]; };
  Barrier asked = barrier(4);
  Ring ring{u32(__cvta_generic_to_shared(stages))};
  if (threadIdx.x == 0) {
    for (Ring each = ring; each.phase == 0; each.advance()) each.full().expect(COPIERS), each.empty().expect(32 * WORKERS);
    for (int turn = 0; turn < 2; turn++) found(turn).expect(32), stored(turn).expect(32 * WORKERS);
    asked.expect(COPIERS);
  }
  __syncthreads();

  if (threadIdx.x >= 128) {
    asm volatile("setmaxnreg.inc.sync.aligned.u32 %0;" ::"n"(MANY_REGISTERS));
    for (u32 turn = 0; has_tile(turn); turn++) {
      job.work(tiles[turn % 2], ring);
      stored(turn).arrive();
    }
  } else {
    asm volatile("setmaxnreg.dec.sync.aligned.u32 %0;" ::"n"(FEW_REGISTERS));
    if (threadIdx.x < COPIERS) {
      for (u32 turn = 0; has_tile(turn); turn++) job.copy(tiles[turn % 2], ring, [&] { asked.arrive(); });
      asm volatile("cp.async.wait_all;" ::: "memory");
    } else {
      bool is_first = threadIdx.x == COPIERS;
      for (u32 turn = 0, ticket = 0; ticket < count; turn++) {
        if (turn > 0) asked.wait(turn - 1);
        // Each block takes one ticket past the end, and the last of those wraps the counter round.
        typename Job::Tile tile;
        do ticket = uniform(is_first ? atomicInc(counters, count + gridDim.x - 1) : 0);
        while (ticket < count && !job.find(ticket, turn % 2, tile));
        if (is_first) tiles[turn % 2] = tile, is_over[turn % 2] = ticket >= count;
        found(turn).arrive();
        if (turn == 0) continue;
        stored(turn - 1).wait((turn - 1) / 2);
        if (Job::IS_ORDERED && is_first) asm volatile("red.release.gpu.global.inc.u32 [%0], %1;" ::"l"(counters + 1), "r"(count - 1) : "memory");
      }
    }
  }
}
