#include <cstdint>

#include <immintrin.h>

namespace sharpbox::winograd {
namespace {

using Lanes = __m256;
constexpr int kLanes = 8;

Lanes load(const float* place) {
    return _mm256_loadu_ps(place);
}
Lanes gathered(const float* place, std::int64_t stride) {
    return _mm256_setr_ps(place[0], place[stride], place[2 * stride], place[3 * stride],
                          place[4 * stride], place[5 * stride], place[6 * stride],
                          place[7 * stride]);
}
Lanes repeated(float value) {
    return _mm256_set1_ps(value);
}
void store(float* place, Lanes value) {
    _mm256_storeu_ps(place, value);
}
Lanes add(Lanes left, Lanes right) {
    return _mm256_add_ps(left, right);
}
Lanes subtract(Lanes left, Lanes right) {
    return _mm256_sub_ps(left, right);
}
Lanes product(Lanes left, Lanes right) {
    return _mm256_mul_ps(left, right);
}
Lanes fused(Lanes left, Lanes right, Lanes addend) {
    return _mm256_fmadd_ps(left, right, addend);
}
Lanes wherePositive(Lanes gate, Lanes value, Lanes otherwise) {
    return _mm256_blendv_ps(otherwise, value, _mm256_cmp_ps(gate, repeated(0), _CMP_GT_OQ));
}

}  // namespace
}  // namespace sharpbox::winograd

#include "core/compute/winograd_arithmetic.h"

const sharpbox::winograd::Kernels& sharpbox::winograd::avx2Kernels() {
    return kKernels;
}
