// The warpgroup-wide matrix instructions of sm_90a. They build on warp_matrix.cl.
//
//   WGMMA_SHAPE_AND_TYPES  as in "m64n256k16.f32.f16.f16"
//   WGMMA_IMMEDIATES       the scales and transposes that the type takes

// clang-format off
#define EIGHT_FRAGMENTS(f, j) \
  FRAGMENT(f[j]), FRAGMENT(f[j + 1]), FRAGMENT(f[j + 2]), FRAGMENT(f[j + 3]), \
  FRAGMENT(f[j + 4]), FRAGMENT(f[j + 5]), FRAGMENT(f[j + 6]), FRAGMENT(f[j + 7])
#define REGISTERS_64 \
  "%3,%4,%5,%6,%7,%8,%9,%10,%11,%12,%13,%14,%15,%16,%17,%18," \
  "%19,%20,%21,%22,%23,%24,%25,%26,%27,%28,%29,%30,%31,%32,%33,%34"
#define REGISTERS_128 REGISTERS_64 \
  ",%35,%36,%37,%38,%39,%40,%41,%42,%43,%44,%45,%46,%47,%48,%49,%50," \
  "%51,%52,%53,%54,%55,%56,%57,%58,%59,%60,%61,%62,%63,%64,%65,%66"
#define REGISTERS_256 REGISTERS_128 \
  ",%67,%68,%69,%70,%71,%72,%73,%74,%75,%76,%77,%78,%79,%80,%81,%82," \
  "%83,%84,%85,%86,%87,%88,%89,%90,%91,%92,%93,%94,%95,%96,%97,%98," \
  "%99,%100,%101,%102,%103,%104,%105,%106,%107,%108,%109,%110,%111,%112,%113,%114," \
  "%115,%116,%117,%118,%119,%120,%121,%122,%123,%124,%125,%126,%127,%128,%129,%130"
#define FRAGMENTS_64(f) EIGHT_FRAGMENTS(f, 0)
#define FRAGMENTS_128(f) FRAGMENTS_64(f), EIGHT_FRAGMENTS(f, 8)
#define FRAGMENTS_256(f) FRAGMENTS_128(f), EIGHT_FRAGMENTS(f, 16), EIGHT_FRAGMENTS(f, 24)
// clang-format on

// A warpgroup's 64 x TILE_N product of two tiles in shared memory. The first three operands are
// declared as outputs only so that the sums have the same numbers for every TILE_N.
template <class Sum>
FUNCTION void wgmma(Sum (&sums)[TILE_N / 8][4], u64 a, u64 b, u32 accumulate) {
  asm volatile(
      "{ .reg .pred accumulate; setp.ne.b32 accumulate, %2, 0;\n"
      "wgmma.mma_async.sync.aligned." WGMMA_SHAPE_AND_TYPES
      " {" PASTE(REGISTERS_, TILE_N) "}, %0, %1, accumulate" WGMMA_IMMEDIATES "; }"
      : "+l"(a), "+l"(b), "+r"(accumulate), PASTE(FRAGMENTS_, TILE_N)(sums));
}

FUNCTION void wgmma_begin() { asm volatile("wgmma.fence.sync.aligned;" ::: "memory"); }
FUNCTION void wgmma_commit() { asm volatile("wgmma.commit_group.sync.aligned;" ::: "memory"); }
template <int Pending>
FUNCTION void wgmma_wait() {
  asm volatile("wgmma.wait_group.sync.aligned %0;" ::"n"(Pending) : "memory");
}

// The compiler does not know that wgmma writes late; this keeps it from reading the sums early.
template <class Sum>
FUNCTION void pin(Sum (&sums)[TILE_N / 8][4]) {
  UNROLL for (int j = 0; j < TILE_N / 8; ++j) asm volatile("" : FRAGMENT(sums[j])::"memory");
}

// Describes a tile of 128-byte lines with the 128-byte swizzle. Eight lines are 1024 bytes. If the
// lines run across rather than along the depth, each 64 rows are a block of 64 lines.
FUNCTION u64 tile_descriptor(u32 address) {
  constexpr u64 block_bytes = 64 * 128, eight_lines_bytes = 1024, swizzle_128 = 1;
  return (address & 0x3ffff) >> 4 | block_bytes >> 4 << 16 | eight_lines_bytes >> 4 << 32 |
         swizzle_128 << 62;
}
