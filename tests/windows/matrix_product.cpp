// Takes the programs' place in the test of the DLL rules. It multiplies two matrices as LibTorch
// and OpenCV do, through BLAS, and exits with 0 if the product is right.

#include <algorithm>
#include <vector>

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" __declspec(dllimport) void cblas_sgemm(int layout, int transposeA, int transposeB,
                                                  int rows, int columns, int depth, float alpha,
                                                  const float* a, int strideA, const float* b,
                                                  int strideB, float beta, float* c, int strideC);

int main() {
    constexpr int kRowMajor = 101;
    constexpr int kAsItIs = 111;
    // Large enough for MKL to start its threads.
    constexpr int kSide = 512;
    const std::vector<float> twos(size_t{kSide} * kSide, 2);
    std::vector<float> product(twos.size());
    cblas_sgemm(kRowMajor, kAsItIs, kAsItIs, kSide, kSide, kSide, 1, twos.data(), kSide,
                twos.data(), kSide, 0, product.data(), kSide);
    return std::ranges::all_of(product, [](float sum) { return sum == 4 * kSide; }) ? 0 : 1;
}
