// What a GeForce driver's NVML answers. STAND_IN_NVML holds the status of its start.

#include <cstdlib>
#include <cstring>

#ifdef _WIN32
#define EXPORTED extern "C" __declspec(dllexport) int
#else
#define EXPORTED extern "C" int
#endif

namespace {

int onlyCard = 0;
constexpr int kNotSupported = 3;
constexpr int kNotFound = 6;
constexpr int kLost = 15;

int give(const char* text, char* buffer, unsigned length) {
    std::strncpy(buffer, text, length);
    return 0;
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming): these names are NVIDIA's.
EXPORTED nvmlInit_v2() {
    const char* status = std::getenv("STAND_IN_NVML");
    return status != nullptr ? static_cast<int>(std::strtol(status, nullptr, 10)) : 0;
}
EXPORTED nvmlSystemGetDriverVersion(char* buffer, unsigned length) {
    return give("576.02", buffer, length);
}
EXPORTED nvmlSystemGetCudaDriverVersion_v2(int* version) {
    *version = 12090;
    return 0;
}
EXPORTED nvmlDeviceGetCount_v2(unsigned* count) {
    *count = 2;
    return 0;
}
EXPORTED nvmlDeviceGetHandleByIndex_v2(unsigned index, void** card) {
    *card = &onlyCard;
    return index == 0 ? 0 : kLost;
}
EXPORTED nvmlDeviceGetHandleByUUID(const char* uuid, void** card) {
    *card = &onlyCard;
    return std::strcmp(uuid, "GPU-1") == 0 ? 0 : kNotFound;
}
EXPORTED nvmlDeviceGetName(void* /*card*/, char* buffer, unsigned length) {
    return give("NVIDIA GeForce RTX 3060", buffer, length);
}
EXPORTED nvmlDeviceGetUUID(void* /*card*/, char* buffer, unsigned length) {
    return give("GPU-1", buffer, length);
}
EXPORTED nvmlDeviceGetCudaComputeCapability(void* /*card*/, int* major, int* minor) {
    *major = 8;
    *minor = 6;
    return 0;
}
EXPORTED nvmlDeviceGetMemoryInfo(void* /*card*/, unsigned long long* totalFreeUsed) {
    totalFreeUsed[0] = 12ULL << 30U;
    totalFreeUsed[1] = 11ULL << 30U;
    totalFreeUsed[2] = 1ULL << 30U;
    return 0;
}
EXPORTED nvmlDeviceGetUtilizationRates(void* /*card*/, unsigned* /*rates*/) {
    return kNotSupported;
}
EXPORTED nvmlDeviceGetTemperature(void* /*card*/, int /*sensor*/, unsigned* celsius) {
    *celsius = 67;
    return 0;
}
// NOLINTEND(readability-identifier-naming)
