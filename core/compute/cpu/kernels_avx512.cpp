#include <cstdint>

#include <immintrin.h>

namespace sharpbox::cpu {
namespace {

constexpr int kLanes = 16;

struct Lanes {
    Lanes() = default;
    Lanes(__m512 values) : all(values) {}
    Lanes(float value) : all(_mm512_set1_ps(value)) {}

    __m512 all;
};

struct Whole {
    static Lanes load(const float* place) { return _mm512_loadu_ps(place); }
    static void store(float* place, Lanes value) { _mm512_storeu_ps(place, value.all); }
};

/// The first lanes alone. The others load as 0.
struct Part {
    explicit Part(std::int64_t lanes) : mask(static_cast<__mmask16>((1U << lanes) - 1)) {}

    Lanes load(const float* place) const { return _mm512_maskz_loadu_ps(mask, place); }
    void store(float* place, Lanes value) const { _mm512_mask_storeu_ps(place, mask, value.all); }

    __mmask16 mask;
};

Lanes gathered(const float* place, std::int64_t stride) {
    return _mm512_setr_ps(place[0], place[stride], place[2 * stride], place[3 * stride],
                          place[4 * stride], place[5 * stride], place[6 * stride],
                          place[7 * stride], place[8 * stride], place[9 * stride],
                          place[10 * stride], place[11 * stride], place[12 * stride],
                          place[13 * stride], place[14 * stride], place[15 * stride]);
}
Lanes operator+(Lanes left, Lanes right) {
    return _mm512_add_ps(left.all, right.all);
}
Lanes operator-(Lanes left, Lanes right) {
    return _mm512_sub_ps(left.all, right.all);
}
Lanes operator*(Lanes left, Lanes right) {
    return _mm512_mul_ps(left.all, right.all);
}
Lanes operator/(Lanes left, Lanes right) {
    return _mm512_div_ps(left.all, right.all);
}
Lanes fused(Lanes left, Lanes right, Lanes addend) {
    return _mm512_fmadd_ps(left.all, right.all, addend.all);
}
Lanes squareRoot(Lanes value) {
    return _mm512_sqrt_ps(value.all);
}
Lanes larger(Lanes left, Lanes right) {
    return _mm512_max_ps(left.all, right.all);
}
Lanes smaller(Lanes left, Lanes right) {
    return _mm512_min_ps(left.all, right.all);
}
Lanes whereAbove(Lanes left, Lanes right, Lanes value, Lanes otherwise) {
    return _mm512_mask_blend_ps(_mm512_cmp_ps_mask(left.all, right.all, _CMP_GT_OQ), otherwise.all,
                                value.all);
}
Lanes lowBitsAsExponent(Lanes value) {
    return _mm512_castsi512_ps(_mm512_slli_epi32(_mm512_castps_si512(value.all), 23));
}
float sumOf(Lanes value) {
    return _mm512_reduce_add_ps(value.all);
}

}  // namespace
}  // namespace sharpbox::cpu

#include "core/compute/cpu/arithmetic/table.h"

const sharpbox::cpu::Kernels& sharpbox::cpu::avx512Kernels() {
    return kKernels;
}
