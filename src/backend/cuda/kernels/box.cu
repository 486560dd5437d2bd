// Copies a pitched box, or fills it with a pattern, in words of WORD bytes.

struct alignas(WORD) Word {
  If<WORD >= 4, u32, If<WORD == 2, unsigned short, unsigned char>> parts[(WORD + 3) / 4];
};

struct Side {
  u64 address;
  u64 steps[2];  // in bytes

  Word &at(const Position &position) const {
    return in_global<Word>(address + position.at[0] * WORD + position.at[1] * steps[0] + position.at[2] * steps[1]);
  }
};

struct Task {
  Word pattern[16 / WORD];
  Box box;
  Side from, to;
};

extern "C" __global__ void __launch_bounds__(THREADS) move_box(const __grid_constant__ Task task) {
  await_earlier_kernels();
  const u64 first = u64(blockIdx.x) * (THREADS * UNROLL) + threadIdx.x;
  Position positions[UNROLL];
  Word words[UNROLL];
#pragma unroll
  for (int turn = 0; turn < UNROLL; turn++) {
    positions[turn] = Position(task.box, first + turn * THREADS);
    if (first + turn * THREADS < task.box.count) {
      words[turn] = FILLS ? task.pattern[positions[turn].at[0] % (16 / WORD)] : task.from.at(positions[turn]);
    }
  }
#pragma unroll
  for (int turn = 0; turn < UNROLL; turn++) {
    if (first + turn * THREADS < task.box.count) task.to.at(positions[turn]) = words[turn];
  }
}
