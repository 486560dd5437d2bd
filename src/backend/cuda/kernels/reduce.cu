// Reductions. A block takes one slice of `width` vectors, with THREADS / width threads on each.
// With several slices, a second launch with MERGING set reduces their states in the same way.
//
// A thread loads packets of PACK elements: of as many vectors if ACROSS is set, and otherwise of one. Sizes count packets.

enum Reduction { DOT, WEIGHTED_DOT, NORM, ABSOLUTE_SUM, LARGEST, INDEX_OF_LARGEST };
constexpr bool IS_DOT = REDUCTION <= WEIGHTED_DOT, FINDS_LARGEST = REDUCTION >= LARGEST;
constexpr int THREADS = 256, UNROLL = MERGING || REDUCTION == WEIGHTED_DOT || PACK * sizeof(Number) == 16 ? 4 : 8;

template <class T> struct Vectors {
  T *start;
  i64 steps[3];
  double imaginary_sign;

  T *at(i64 place, i64 vector, i64 member) const { return start + place * steps[0] + vector * steps[1] + member * steps[2]; }
};

// A dot's two parts; a norm's sums of medium, large and small squares; or the largest and its place from 1.
struct State {
  static constexpr int USED = FINDS_LARGEST ? 2 : REDUCTION == NORM ? (sizeof(Real) == 8 ? 3 : 1) : REDUCTION == ABSOLUTE_SUM ? 1 : PARTS;
  double values[USED];

  double get(int index) const { return index < USED ? values[index % USED] : 0; }

  void merge(const State &other) {
    if constexpr (FINDS_LARGEST) {
      // NaN is the largest, and the place 0 marks an empty state.
      const u64 own = __double_as_longlong(values[0]), theirs = __double_as_longlong(other.values[0]);
      if (other.values[1] > 0 && (values[1] == 0 || theirs > own || (theirs == own && other.values[1] < values[1]))) *this = other;
    } else {
      for (int index = 0; index < USED; index++) values[index] += other.values[index];
    }
  }
};

using Item = If<MERGING, State, Number>;

struct alignas(MERGING ? 8 : ALIGNED ? PACK * sizeof(Number) : sizeof(Real)) Packet {
  Item items[PACK];
};

struct Reduce {
  i64 length, count, batch;
  Vectors<const Item> x, y;
  Vectors<const Real> weights;
  Vectors<char> result;
  State *states;  // for each slice of each vector, if there are several
  i64 slices, slice_length;
  int width, result_is_complex;
};

// Squares of parts outside [2^-480, 2^480] are summed apart, scaled by 2^600 or 2^-600.
constexpr double SMALL = 0x1p-480, LARGE = 0x1p480, SCALE = 0x1p600;

// The packets that a thread has in flight. Those from `count` on are zero.
struct Loaded {
  Packet x[UNROLL], y[UNROLL];
  int count;
};

double size_of(Number x) { return PARTS == 2 ? fabs(double(x.re())) + fabs(double(x.im())) : fabs(double(x.re())); }

// Adds one item of each packet to a state. The first is at `place`, and each is `step` places after the last.
template <class Packets> void add(State &state, const Reduce &reduce, const Packets &loaded, int item, i64 member, i64 place, int step) {
  double *values = state.values, sum = 0;
  u64 largest = 0;
#pragma unroll
  for (int turn = 0; turn < UNROLL; turn++) {
    const auto x = loaded.x[turn].items[item], y = loaded.y[turn].items[item];
    if constexpr (MERGING) {
      state.merge(x);
    } else if constexpr (IS_DOT) {
      const double weight = REDUCTION == DOT ? 1 : turn < loaded.count ? __ldg(reduce.weights.at(place + turn * step, 0, member)) : 0;
      const double a = x.re() * weight, b = x.im() * weight * reduce.x.imaginary_sign, c = y.re(), d = y.im() * reduce.y.imaginary_sign;
      values[0] += a * c;
      if (PARTS == 2) values[0] -= b * d, values[PARTS - 1] += a * d + b * c;
    } else if constexpr (REDUCTION == NORM) {
      for (int part = 0; part < PARTS; part++) sum += double(x.parts[part]) * double(x.parts[part]);
    } else if constexpr (REDUCTION == ABSOLUTE_SUM) {
      sum += size_of(x);
    } else {
      // Without their signs, floats order as their bits do, with infinity and then NaN at the top.
      largest = max(largest, u64(__double_as_longlong(size_of(x))));
    }
  }
  if constexpr (!MERGING && FINDS_LARGEST) {
    constexpr u64 INFINITE = 0x7ffull << 52, NOT_A_NUMBER = 0xfffull << 51;
    if (largest > INFINITE) largest = NOT_A_NUMBER;
    if (values[1] > 0 && largest <= u64(__double_as_longlong(values[0]))) return;
    int first = 0;
#pragma unroll
    for (int turn = UNROLL - 1; turn >= 0 && REDUCTION == INDEX_OF_LARGEST; turn--) {
      const double size = size_of(loaded.x[turn].items[item]);
      if (size != size || size == __longlong_as_double(largest)) first = turn;
    }
    values[0] = __longlong_as_double(largest), values[1] = REDUCTION == LARGEST ? 1 : place + first * step + 1;
  } else if constexpr (!MERGING && !IS_DOT) {
    if (State::USED == 1 || !(sum < SMALL * SMALL || sum > LARGE * LARGE)) return void(values[0] += sum);
#pragma unroll
    for (int index = 0; index < UNROLL * PARTS; index++) {
      const double value = fabs(double(loaded.x[index / PARTS].items[item].parts[index % PARTS]));
      if (value > LARGE) values[1 % State::USED] += (value / SCALE) * (value / SCALE);
      else if (value < SMALL) values[2 % State::USED] += (value * SCALE) * (value * SCALE);
      else values[0] += value * value;
    }
  }
}

void finish(const State &state, const Reduce &reduce, i64 vector, i64 member) {
  const i64 offset = vector * reduce.result.steps[1] + member * reduce.result.steps[2];
  double re = state.get(0), im = IS_DOT ? state.get(1) : 0;
  if (REDUCTION == NORM && re == re) re = hypot(hypot(sqrt(re), sqrt(state.get(1)) * SCALE), sqrt(state.get(2)) / SCALE);
  if (REDUCTION == INDEX_OF_LARGEST) ((i64 *)reduce.result.start)[offset] = state.get(1);
  else if (reduce.result_is_complex) ((Number *)reduce.result.start)[offset] = Number::of(re, im);
  else ((Real *)reduce.result.start)[offset] = re;
}

Packet load(const Item *item) {
  __builtin_assume(__isGlobal(item));
  return *(const Packet *)item;
}

extern "C" __global__ void __launch_bounds__(THREADS, IS_DOT ? 3 : 4) reduce(const Reduce reduce) {
  await_earlier_kernels();
  constexpr int VECTORS = ACROSS ? PACK : 1, PLACES = PACK / VECTORS;  // in a packet
  __shared__ State shared[VECTORS][THREADS];
  const int phases = THREADS / reduce.width, to_next_phase = ACROSS ? reduce.width : 1;
  const int phase = ACROSS ? threadIdx.x / reduce.width : threadIdx.x % phases;
  const int own = ACROSS ? threadIdx.x % reduce.width : threadIdx.x / phases;
  const i64 groups = (reduce.count + reduce.width - 1) / reduce.width;

  for (i64 work = blockIdx.x; work < groups * reduce.slices * reduce.batch; work += gridDim.x) {
    const i64 vector = work % groups * reduce.width + own, slice = work / groups % reduce.slices, member = work / groups / reduce.slices;
    const bool active = vector < reduce.count && phase < phases && own < reduce.width;
    const i64 begin = slice * reduce.slice_length + phase, end = active ? min(reduce.length, (slice + 1) * reduce.slice_length) : 0;
    const Item *xs = reduce.x.at(begin * PLACES, vector * VECTORS, member), *ys = reduce.y.at(begin * PLACES, vector * VECTORS, member);
    State states[VECTORS] = {};
    for (i64 first = begin; first < end; first += UNROLL * phases) {
      const int left = min(end - first, i64(UNROLL * THREADS));
      Loaded loaded = {};
#pragma unroll
      for (int turn = 0; turn < UNROLL; turn++) {
        if (turn * phases < left) loaded.x[turn] = load(xs), loaded.count = turn + 1;
        if (turn * phases < left && IS_DOT && !MERGING) loaded.y[turn] = load(ys);
        xs += phases * PLACES * reduce.x.steps[0], ys += phases * PLACES * reduce.y.steps[0];
      }
#pragma unroll
      for (int item = 0; item < PACK; item++) {
        // Places interleave between the items of a packet, so a tie needs the full comparison.
        constexpr bool APART = REDUCTION == INDEX_OF_LARGEST && PLACES > 1;
        State found = {};
        add(APART ? found : states[item % VECTORS], reduce, loaded, item, member, first * PLACES + item % PLACES, phases * PLACES);
        if (APART) states[0].merge(found);
      }
    }

    for (int distance = phases > 1 ? 1 << 31 - __clz(phases - 1) : 0; distance > 0; distance /= 2) {
      for (int item = 0; item < VECTORS; item++) shared[item][threadIdx.x] = states[item];
      __syncthreads();
      if (active && phase < distance && phase + distance < phases)
        for (int item = 0; item < VECTORS; item++) states[item].merge(shared[item][threadIdx.x + distance * to_next_phase]);
      __syncthreads();
    }
    if (!active || phase > 0) continue;
#pragma unroll
    for (int item = 0; item < VECTORS; item++) {
      if (reduce.slices > 1) reduce.states[((member * reduce.count + vector) * VECTORS + item) * reduce.slices + slice] = states[item];
      else finish(states[item], reduce, vector * VECTORS + item, member);
    }
  }
}
