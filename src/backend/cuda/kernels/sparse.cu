// `Sparse` in Rust. A packet is WIDTH consecutive real numbers, and a thread has UNROLL packets of one point in each of ROUNDS.
// With SINGLE, each point has one term and no offset.

using From = Stored<FROM>::Real;
using To = Stored<TO>::Real;
constexpr int PARTS = Stored<FROM>::PARTS;

template <class Real> struct Block {
  struct alignas(ALIGNED ? WIDTH * sizeof(Real) : sizeof(Real)) Packet {
    Real parts[WIDTH];
  };
  Real *start;
  i64 point_step, packet_step;

  Packet &at(i64 point, i64 packet) const { return *(Packet *)(start + point * point_step + packet * packet_step); }
};

struct Sparse {
  i64 count;
  const i64 *targets, *starts, *sources;
  const double *weights, *offsets;
  Block<From> from;
  Block<To> to;
  i64 packets;
  double alpha;
  const void *factors;
  int factors_are_double, scales_sources, points_are_contiguous;
};

extern "C" __global__ void __launch_bounds__(128) sparse(const Sparse sparse) {
  await_earlier_kernels();
  const i64 lanes = (sparse.packets + UNROLL * ROUNDS - 1) / (UNROLL * ROUNDS), inner = sparse.points_are_contiguous ? sparse.count : lanes;
  const i64 work = i64(blockIdx.x) * blockDim.x + threadIdx.x;
  if (work >= lanes * sparse.count) return;
  const i64 slow = work / inner, fast = work - slow * inner;
  const i64 row = sparse.points_are_contiguous ? fast : slow, lane = sparse.points_are_contiguous ? slow : fast;
  const i64 target = sparse.targets ? sparse.targets[row] : row;
  const i64 begin = SINGLE ? row : sparse.starts[row], end = SINGLE ? row + 1 : sparse.starts[row + 1];
  const bool has_offset = !SINGLE && !ACCUMULATES && sparse.offsets;
  const double offset = has_offset ? sparse.offsets[row] : 0;
  const i64 first_source = begin < end ? sparse.sources[begin] : 0;
#pragma unroll 1
  for (int round = 0; round < ROUNDS; round++) {
    const i64 first = lane + round * UNROLL * lanes;
    if (round > 0 && first >= sparse.packets) break;
    // Past the end a thread loads its first packet again, so that no load waits on a branch.
    auto packet = [&](int turn) { return first + turn * lanes < sparse.packets ? first + turn * lanes : first; };

    double sums[UNROLL][WIDTH];
#pragma unroll
    for (int turn = 0; turn < UNROLL; turn++) {
      Block<To>::Packet old;
      if (ACCUMULATES) old = sparse.to.at(target, packet(turn));
      // -0 is what adding leaves unchanged.
      for (int part = 0; part < WIDTH; part++)
        sums[turn][part] = ACCUMULATES ? double(old.parts[part]) : part % PARTS == 0 && has_offset ? offset : begin < end ? -0.0 : 0.0;
    }
    i64 next = first_source;
#pragma unroll 1
    for (i64 term = begin; term < end; term++) {
      const i64 source = next, entry = sparse.scales_sources ? source : target;
      if (term + 1 < end) next = sparse.sources[term + 1];
      double weight = sparse.weights ? sparse.alpha * sparse.weights[term] : sparse.alpha;
      if (sparse.factors) weight *= sparse.factors_are_double ? ((const double *)sparse.factors)[entry] : ((const float *)sparse.factors)[entry];
#pragma unroll
      for (int turn = 0; turn < UNROLL; turn++) {
        const Block<From>::Packet values = sparse.from.at(source, packet(turn));
        for (int part = 0; part < WIDTH; part++) sums[turn][part] += weight * double(values.parts[part]);
      }
    }
#pragma unroll
    for (int turn = 0; turn < UNROLL; turn++) {
      Block<To>::Packet values;
      for (int part = 0; part < WIDTH; part++) values.parts[part] = To(sums[turn][part]);
      if (first + turn * lanes < sparse.packets) sparse.to.at(target, first + turn * lanes) = values;
    }
  }
}
