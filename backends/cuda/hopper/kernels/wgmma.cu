// The warpgroup-wide matrix instructions of sm_90a. A kernel defines a function for each shape:
//
//   DEFINE_WGMMA(scores, 128, bf16, bf16, 0, 0)
//   scores(sums, tile_descriptor(a), tile_descriptor(b), accumulate);  // Both in shared memory.
//   scores(sums, fragment, tile_descriptor(b), accumulate);            // `a` in four registers.
//
// It multiplies 64 rows by `n` columns over 32 bytes of depth, into sums[n / 8][4]. Each warp has
// 16 rows, and both its sums and its `a` are laid out as for `mma`. The types are f16, bf16, f32
// (cut to tf32), fp8, i8 or u8. A 16-bit tile may be transposed: its lines then run across the
// depth.

#include "backends/common/dialect/warp_matrix.cl"

// Inline PTX numbers its operands, so each `n`, a multiple of 16, needs lists of its own.
// clang-format off
#define SUMS_16 "%0,%1,%2,%3,%4,%5,%6,%7"
#define SUMS_32 SUMS_16 ",%8,%9,%10,%11,%12,%13,%14,%15"
#define SUMS_48 SUMS_32 ",%16,%17,%18,%19,%20,%21,%22,%23"
#define SUMS_64 SUMS_48 ",%24,%25,%26,%27,%28,%29,%30,%31"
#define SUMS_80 SUMS_64 ",%32,%33,%34,%35,%36,%37,%38,%39"
#define SUMS_96 SUMS_80 ",%40,%41,%42,%43,%44,%45,%46,%47"
#define SUMS_112 SUMS_96 ",%48,%49,%50,%51,%52,%53,%54,%55"
#define SUMS_128 SUMS_112 ",%56,%57,%58,%59,%60,%61,%62,%63"
#define SUMS_144 SUMS_128 ",%64,%65,%66,%67,%68,%69,%70,%71"
#define SUMS_160 SUMS_144 ",%72,%73,%74,%75,%76,%77,%78,%79"
#define SUMS_176 SUMS_160 ",%80,%81,%82,%83,%84,%85,%86,%87"
#define SUMS_192 SUMS_176 ",%88,%89,%90,%91,%92,%93,%94,%95"
#define SUMS_208 SUMS_192 ",%96,%97,%98,%99,%100,%101,%102,%103"
#define SUMS_224 SUMS_208 ",%104,%105,%106,%107,%108,%109,%110,%111"
#define SUMS_240 SUMS_224 ",%112,%113,%114,%115,%116,%117,%118,%119"
#define SUMS_256 SUMS_240 ",%120,%121,%122,%123,%124,%125,%126,%127"
#define BIND_16(f) FRAGMENT(f[0]), FRAGMENT(f[1])
#define BIND_32(f) BIND_16(f), FRAGMENT(f[2]), FRAGMENT(f[3])
#define BIND_48(f) BIND_32(f), FRAGMENT(f[4]), FRAGMENT(f[5])
#define BIND_64(f) BIND_48(f), FRAGMENT(f[6]), FRAGMENT(f[7])
#define BIND_80(f) BIND_64(f), FRAGMENT(f[8]), FRAGMENT(f[9])
#define BIND_96(f) BIND_80(f), FRAGMENT(f[10]), FRAGMENT(f[11])
#define BIND_112(f) BIND_96(f), FRAGMENT(f[12]), FRAGMENT(f[13])
#define BIND_128(f) BIND_112(f), FRAGMENT(f[14]), FRAGMENT(f[15])
#define BIND_144(f) BIND_128(f), FRAGMENT(f[16]), FRAGMENT(f[17])
#define BIND_160(f) BIND_144(f), FRAGMENT(f[18]), FRAGMENT(f[19])
#define BIND_176(f) BIND_160(f), FRAGMENT(f[20]), FRAGMENT(f[21])
#define BIND_192(f) BIND_176(f), FRAGMENT(f[22]), FRAGMENT(f[23])
#define BIND_208(f) BIND_192(f), FRAGMENT(f[24]), FRAGMENT(f[25])
#define BIND_224(f) BIND_208(f), FRAGMENT(f[26]), FRAGMENT(f[27])
#define BIND_240(f) BIND_224(f), FRAGMENT(f[28]), FRAGMENT(f[29])
#define BIND_256(f) BIND_240(f), FRAGMENT(f[30]), FRAGMENT(f[31])
#define INPUTS_16 "%8", "%9", "%10", "%11", "%12", "%13"
#define INPUTS_32 "%16", "%17", "%18", "%19", "%20", "%21"
#define INPUTS_48 "%24", "%25", "%26", "%27", "%28", "%29"
#define INPUTS_64 "%32", "%33", "%34", "%35", "%36", "%37"
#define INPUTS_80 "%40", "%41", "%42", "%43", "%44", "%45"
#define INPUTS_96 "%48", "%49", "%50", "%51", "%52", "%53"
#define INPUTS_112 "%56", "%57", "%58", "%59", "%60", "%61"
#define INPUTS_128 "%64", "%65", "%66", "%67", "%68", "%69"
#define INPUTS_144 "%72", "%73", "%74", "%75", "%76", "%77"
#define INPUTS_160 "%80", "%81", "%82", "%83", "%84", "%85"
#define INPUTS_176 "%88", "%89", "%90", "%91", "%92", "%93"
#define INPUTS_192 "%96", "%97", "%98", "%99", "%100", "%101"
#define INPUTS_208 "%104", "%105", "%106", "%107", "%108", "%109"
#define INPUTS_224 "%112", "%113", "%114", "%115", "%116", "%117"
#define INPUTS_240 "%120", "%121", "%122", "%123", "%124", "%125"
#define INPUTS_256 "%128", "%129", "%130", "%131", "%132", "%133"

// For each type: the depth and the type of the sums, its own name, and the immediates that it takes.
#define WGMMA_f16(pick, transposes) pick("k16.f32", ".f16", ", 1, 1, " transposes)
#define WGMMA_bf16(pick, transposes) pick("k16.f32", ".bf16", ", 1, 1, " transposes)
#define WGMMA_f32(pick, transposes) pick("k8.f32", ".tf32", ", 1, 1")
#define WGMMA_f8e4m3(pick, transposes) pick("k32.f32", ".e4m3", ", 1, 1")
#define WGMMA_f8e5m2(pick, transposes) pick("k32.f32", ".e5m2", ", 1, 1")
#define WGMMA_i8(pick, transposes) pick("k32.s32", ".s8", "")
#define WGMMA_u8(pick, transposes) pick("k32.s32", ".u8", "")
#define PICK_SHAPE(depth_and_sum, type, immediates) depth_and_sum type
#define PICK_TYPE(depth_and_sum, type, immediates) type
#define PICK_IMMEDIATES(depth_and_sum, type, immediates) immediates

#define WGMMA_TEXT(n, a_type, b_type, transposes, accumulate, operands)                          \
  "{ .reg .pred accumulate; setp.ne.b32 accumulate, " accumulate ", 0;\n"                        \
  "wgmma.mma_async.sync.aligned.m64n" #n WGMMA_##a_type(PICK_SHAPE, ) WGMMA_##b_type(PICK_TYPE, ) \
  " {" SUMS_##n "}, " operands ", accumulate" WGMMA_##a_type(PICK_IMMEDIATES, transposes) "; }"

#define DEFINE_NUMBERED_WGMMA(name, n, a_type, b_type, transpose_a, transpose_b, i0, i1, i2, i3, i4, i5) \
  FUNCTION void name(fragment_t (&sums)[n / 8][4], u64 a, u64 b, u32 accumulate) {               \
    asm volatile(WGMMA_TEXT(n, a_type, b_type, #transpose_a ", " #transpose_b, i0, i1 ", " i2)   \
                 : BIND_##n(sums) : "r"(accumulate), "l"(a), "l"(b));                            \
  }                                                                                              \
  FUNCTION void name(fragment_t (&sums)[n / 8][4], const u32 (&a)[4], u64 b, u32 accumulate) {   \
    asm volatile(WGMMA_TEXT(n, a_type, b_type, #transpose_b, i0,                                 \
                            "{" i1 ", " i2 ", " i3 ", " i4 "}, " i5)                             \
                 : BIND_##n(sums)                                                                \
                 : "r"(accumulate), "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "l"(b));         \
  }
// clang-format on
#define EXPAND_WGMMA(...) DEFINE_NUMBERED_WGMMA(__VA_ARGS__)
#define DEFINE_WGMMA(name, n, ...) EXPAND_WGMMA(name, n, __VA_ARGS__, PASTE(INPUTS_, n))

// Orders earlier writes of registers before the products that follow.
FUNCTION void wgmma_fence() { asm volatile("wgmma.fence.sync.aligned;" ::: "memory"); }
FUNCTION void wgmma_commit() { asm volatile("wgmma.commit_group.sync.aligned;" ::: "memory"); }
template <int Pending>
FUNCTION void wgmma_wait() {
  asm volatile("wgmma.wait_group.sync.aligned %0;" ::"n"(Pending) : "memory");
}

// The compiler does not know that wgmma writes late; this keeps it from reading the sums early.
template <int Fragments>
FUNCTION void fence_registers(fragment_t (&sums)[Fragments][4]) {
  UNROLL for (int j = 0; j < Fragments; ++j) asm volatile("" : FRAGMENT(sums[j])::"memory");
}

// And this keeps it from making `a` between the products, which would each have to wait for that.
template <int Fragments>
FUNCTION void fence_registers(u32 (&a)[Fragments][4]) {
  UNROLL for (int i = 0; i < 4 * Fragments; ++i) asm volatile("" : "+r"(a[i / 4][i % 4])::"memory");
}

// wgmma and TMA see a thread's ordinary writes of shared memory only after this.
FUNCTION void fence_async_proxy() { asm volatile("fence.proxy.async.shared::cta;" ::: "memory"); }

// Four 8 x 8 matrices of 16-bit elements, placed as `load_matrices` would read them.
FUNCTION void store_matrices(u32 line, const u32* words) {
  asm volatile("stmatrix.sync.aligned.m8n8.x4.shared.b16 [%0], {%1, %2, %3, %4};" ::"r"(line),
               "r"(words[0]), "r"(words[1]), "r"(words[2]), "r"(words[3])
               : "memory");
}

// Describes a tile whose lines have 128 or 64 bytes, with the swizzle of that size: bits 4 and up
// of an address within its line are XORed with bits 7 and up. If the lines run across rather than
// along the depth, each 64 rows are a block of `BlockLines` lines.
template <u64 LineBytes = 128, u64 BlockLines = 64>
FUNCTION u64 tile_descriptor(u32 address) {
  constexpr u64 block_bytes = BlockLines * LineBytes, swizzle = LineBytes == 128 ? 1 : 2;
  return (address & 0x3ffff) >> 4 | block_bytes >> 4 << 16 | 8 * LineBytes >> 4 << 32 |
         swizzle << 62;
}

FUNCTION u64 advanced(u64 descriptor, u32 bytes) { return descriptor + (bytes >> 4); }
// With `bytes` more from each group of eight lines to the next.
FUNCTION u64 with_groups_apart(u64 descriptor, u32 bytes) {
  return descriptor + ((u64)(bytes >> 4) << 32);
}
