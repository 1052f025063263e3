#include <cstdint>

#include <immintrin.h>

namespace sharpbox::winograd {
namespace {

using Lanes = __m512;
constexpr int kLanes = 16;

Lanes load(const float* place) {
    return _mm512_loadu_ps(place);
}
Lanes gathered(const float* place, std::int64_t stride) {
    return _mm512_setr_ps(place[0], place[stride], place[2 * stride], place[3 * stride],
                          place[4 * stride], place[5 * stride], place[6 * stride],
                          place[7 * stride], place[8 * stride], place[9 * stride],
                          place[10 * stride], place[11 * stride], place[12 * stride],
                          place[13 * stride], place[14 * stride], place[15 * stride]);
}
Lanes repeated(float value) {
    return _mm512_set1_ps(value);
}
void store(float* place, Lanes value) {
    _mm512_storeu_ps(place, value);
}
Lanes add(Lanes left, Lanes right) {
    return _mm512_add_ps(left, right);
}
Lanes subtract(Lanes left, Lanes right) {
    return _mm512_sub_ps(left, right);
}
Lanes product(Lanes left, Lanes right) {
    return _mm512_mul_ps(left, right);
}
Lanes fused(Lanes left, Lanes right, Lanes addend) {
    return _mm512_fmadd_ps(left, right, addend);
}
Lanes wherePositive(Lanes gate, Lanes value, Lanes otherwise) {
    return _mm512_mask_blend_ps(_mm512_cmp_ps_mask(gate, repeated(0), _CMP_GT_OQ), otherwise,
                                value);
}

}  // namespace
}  // namespace sharpbox::winograd

#include "core/compute/winograd_arithmetic.h"

const sharpbox::winograd::Kernels& sharpbox::winograd::avx512Kernels() {
    return kKernels;
}
