// An element-wise kernel. A packet is WIDTH consecutive positions, and a thread loads UNROLL packets before it computes.
//
// EACH_INPUT(X) and EACH_OUTPUT(X) call X(index, type, form, conjugated). `apply` and `Real` come before this file.

enum Form { SCALAR, REPEATED, CONTIGUOUS, STRIDED };  // along the innermost dimension

struct Slot {
  u64 address;
  u64 steps[3];  // for a scalar, the bits of its two parts as doubles
};

struct Map {
  Box packets;
  Slot slots[INPUTS + OUTPUTS];
};

template <int TYPE, int FORM> struct Packet {
  using Part = typename Stored<TYPE>::Real;
  static constexpr int PARTS = Stored<TYPE>::PARTS, COUNT = FORM == CONTIGUOUS ? WIDTH : 1;
  struct alignas(ALIGNED ? COUNT * Stored<TYPE>::BYTES : sizeof(Part)) Elements {
    Part parts[COUNT][PARTS];
  } elements;

  static Elements *find(const Slot &slot, const Position &position) {
    u64 offset = position.at[0] * (FORM == CONTIGUOUS ? WIDTH : FORM == STRIDED ? slot.steps[0] : 0) +
                 position.at[1] * slot.steps[1] + position.at[2] * slot.steps[2];
    return &in_global<Elements>(slot.address + offset * Stored<TYPE>::BYTES);
  }

  void load(const Slot &slot, const Position &position) {
    if constexpr (FORM == SCALAR) {
      for (int part = 0; part < PARTS; part++) elements.parts[0][part] = __longlong_as_double(slot.steps[part]);
    } else {
      elements = *find(slot, position);
    }
  }

  void get(int lane, bool conjugated, Real (&value)[2]) const {
    const Part *parts = elements.parts[lane % COUNT];
    value[0] = Real(parts[0]);
    value[1] = PARTS == 1 ? Real(0) : conjugated ? -Real(parts[PARTS - 1]) : Real(parts[PARTS - 1]);
  }

  void set(int lane, const Real (&value)[2]) {
    for (int part = 0; part < PARTS; part++) elements.parts[lane % COUNT][part] = Part(value[part]);
  }
};

#define DECLARE(index, type, form, conjugated) Packet<type, form> operand##index[UNROLL];
#define LOAD(index, type, form, conjugated) operand##index[turn].load(map.slots[index], positions[turn]);
#define GET(index, type, form, conjugated) operand##index[turn].get(lane, conjugated, in[index]);
#define SET(index, type, form, conjugated) operand##index[turn].set(lane, out[index - INPUTS]);
#define STORE(index, type, form, conjugated) \
  *Packet<type, form>::find(map.slots[index], positions[turn]) = operand##index[turn].elements;

extern "C" __global__ void __launch_bounds__(THREADS) map_elements(const Map map) {
  await_earlier_kernels();
  const u64 first = u64(blockIdx.x) * (THREADS * UNROLL) + threadIdx.x;
  Position positions[UNROLL];
  EACH_INPUT(DECLARE)
  EACH_OUTPUT(DECLARE)
#pragma unroll
  for (int turn = 0; turn < UNROLL; turn++) {
    positions[turn] = Position(map.packets, first + turn * THREADS);
    if (first + turn * THREADS < map.packets.count) {
      EACH_INPUT(LOAD)
    }
  }
#pragma unroll
  for (int turn = 0; turn < UNROLL; turn++) {
    if (first + turn * THREADS >= map.packets.count) return;
#pragma unroll
    for (int lane = 0; lane < WIDTH; lane++) {
      Real in[INPUTS + 1][2], out[OUTPUTS][2];
      EACH_INPUT(GET)
      apply(in, out);
      EACH_OUTPUT(SET)
    }
    EACH_OUTPUT(STORE)
  }
}
