#include <cstdint>

#include <immintrin.h>

namespace sharpbox::cpu {
namespace {

constexpr int kLanes = 8;

struct Lanes {
    Lanes() = default;
    Lanes(__m256 values) : all(values) {}
    Lanes(float value) : all(_mm256_set1_ps(value)) {}

    __m256 all;
};

struct Whole {
    static Lanes load(const float* place) { return _mm256_loadu_ps(place); }
    static void store(float* place, Lanes value) { _mm256_storeu_ps(place, value.all); }
};

/// The first lanes alone. The others load as 0.
struct Part {
    explicit Part(std::int64_t lanes)
        : mask(_mm256_cmpgt_epi32(_mm256_set1_epi32(static_cast<int>(lanes)),
                                  _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7))),
          count(lanes) {}

    Lanes load(const float* place) const { return _mm256_maskload_ps(place, mask); }
    void store(float* place, Lanes value) const {
        // A masked store is slow on AMD's processors.
        __m128 rest = _mm256_castps256_ps128(value.all);
        if ((count & 4) != 0) {
            _mm_storeu_ps(place, rest);
            rest = _mm256_extractf128_ps(value.all, 1);
        }
        if ((count & 2) != 0) {
            _mm_storel_pi(reinterpret_cast<__m64*>(place + (count & 4)), rest);
            rest = _mm_movehl_ps(rest, rest);
        }
        if ((count & 1) != 0) _mm_store_ss(place + count - 1, rest);
    }

    __m256i mask;
    std::int64_t count;
};

Lanes gathered(const float* place, std::int64_t stride) {
    return _mm256_setr_ps(place[0], place[stride], place[2 * stride], place[3 * stride],
                          place[4 * stride], place[5 * stride], place[6 * stride],
                          place[7 * stride]);
}
Lanes operator+(Lanes left, Lanes right) {
    return _mm256_add_ps(left.all, right.all);
}
Lanes operator-(Lanes left, Lanes right) {
    return _mm256_sub_ps(left.all, right.all);
}
Lanes operator*(Lanes left, Lanes right) {
    return _mm256_mul_ps(left.all, right.all);
}
Lanes operator/(Lanes left, Lanes right) {
    return _mm256_div_ps(left.all, right.all);
}
Lanes fused(Lanes left, Lanes right, Lanes addend) {
    return _mm256_fmadd_ps(left.all, right.all, addend.all);
}
Lanes squareRoot(Lanes value) {
    return _mm256_sqrt_ps(value.all);
}
Lanes larger(Lanes left, Lanes right) {
    return _mm256_max_ps(left.all, right.all);
}
Lanes smaller(Lanes left, Lanes right) {
    return _mm256_min_ps(left.all, right.all);
}
Lanes whereAbove(Lanes left, Lanes right, Lanes value, Lanes otherwise) {
    return _mm256_blendv_ps(otherwise.all, value.all,
                            _mm256_cmp_ps(left.all, right.all, _CMP_GT_OQ));
}
Lanes lowBitsAsExponent(Lanes value) {
    return _mm256_castsi256_ps(_mm256_slli_epi32(_mm256_castps_si256(value.all), 23));
}
float sumOf(Lanes value) {
    __m128 sum = _mm_add_ps(_mm256_castps256_ps128(value.all), _mm256_extractf128_ps(value.all, 1));
    sum = _mm_add_ps(sum, _mm_movehl_ps(sum, sum));
    return _mm_cvtss_f32(_mm_add_ss(sum, _mm_movehdup_ps(sum)));
}

}  // namespace
}  // namespace sharpbox::cpu

#include "core/compute/cpu/arithmetic/table.h"

const sharpbox::cpu::Kernels& sharpbox::cpu::avx2Kernels() {
    return kKernels;
}
