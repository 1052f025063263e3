#include "core/weights/download.h"

#include <algorithm>
#include <array>
#include <format>
#include <memory>

#include <curl/curl.h>

#include "core/base/error.h"
#include "core/base/files.h"
#include "core/base/os.h"
#include "core/base/random.h"
#include "core/base/text.h"

namespace sharpbox {
namespace {

constexpr std::string_view kHubScheme = "hf://";
constexpr curl_off_t kMaxBytes = curl_off_t{2} << 30;

struct Transfer {
    const DownloadHooks* hooks;
    std::string bytes;
};

size_t onData(const char* data, size_t /*one*/, size_t count, Transfer* transfer) noexcept {
    try {
        transfer->bytes.append(data, count);
        return count;
    } catch (const std::exception&) {
        return 0;
    }
}

int onProgress(const Transfer* transfer, curl_off_t total, curl_off_t received,
               curl_off_t /*toSend*/, curl_off_t /*sent*/) {
    return !transfer->hooks->progress || transfer->hooks->progress(received, total) ? 0 : 1;
}

std::string download(const std::string& url, const DownloadHooks& hooks) {
    const std::unique_ptr<CURL, void (*)(CURL*)> curl(curl_easy_init(), curl_easy_cleanup);
    if (!curl) throw std::bad_alloc();
    Transfer transfer{&hooks};
    std::array<char, CURL_ERROR_SIZE> reason{};
    const auto set = [&](CURLoption option, auto value) {
        curl_easy_setopt(curl.get(), option, value);
    };
    set(CURLOPT_URL, url.c_str());
    set(CURLOPT_PROTOCOLS_STR, "http,https");
    set(CURLOPT_FOLLOWLOCATION, 1L);
    set(CURLOPT_FAILONERROR, 1L);
    set(CURLOPT_NOSIGNAL, 1L);
    set(CURLOPT_USERAGENT, "Sharpbox");
    set(CURLOPT_CONNECTTIMEOUT, 20L);
    set(CURLOPT_LOW_SPEED_LIMIT, 1L);
    set(CURLOPT_LOW_SPEED_TIME, 120L);
    set(CURLOPT_MAXFILESIZE_LARGE, kMaxBytes);
    set(CURLOPT_SSL_OPTIONS, static_cast<long>(CURLSSLOPT_NATIVE_CA));
    // conda's curl looks for its authorities where it was installed, which a package has left
    // behind.
    for (const char* bundle :
         {"/etc/pki/tls/certs/ca-bundle.crt", "/etc/ssl/certs/ca-certificates.crt"}) {
        if (isFile(bundle)) set(CURLOPT_CAINFO, bundle);
    }
    // Company proxies sign with their own authority. The curl program reads these, but the library
    // does not.
    for (const char* name : {"SSL_CERT_FILE", "CURL_CA_BUNDLE"}) {
        if (const std::string bundle = os::environmentVariable(name); !bundle.empty())
            set(CURLOPT_CAINFO, bundle.c_str());
    }
    set(CURLOPT_ERRORBUFFER, reason.data());
    set(CURLOPT_WRITEFUNCTION, &onData);
    set(CURLOPT_WRITEDATA, &transfer);
    set(CURLOPT_NOPROGRESS, 0L);
    set(CURLOPT_XFERINFOFUNCTION, &onProgress);
    set(CURLOPT_XFERINFODATA, &transfer);
    const CURLcode result = curl_easy_perform(curl.get());
    if (result == CURLE_ABORTED_BY_CALLBACK) throw Error(msg("It was stopped."));
    if (result != CURLE_OK)
        throw Error(msg("%1.", reason[0] != 0 ? reason.data() : curl_easy_strerror(result)));
    return std::move(transfer.bytes);
}

}  // namespace

bool isAddress(std::string_view source) {
    return source.starts_with("http://") || source.starts_with("https://") ||
           source.starts_with(kHubScheme);
}

std::string urlOf(const std::string& source) {
    if (!source.starts_with(kHubScheme)) return source;
    const std::vector<std::string> parts = split(source.substr(kHubScheme.size()), '/');
    if (parts.size() < 3 || std::ranges::any_of(parts, &std::string::empty)) {
        throw Error(msg("%1 does not name a file.", source), {},
                    msg("Write hf://OWNER/NAME/FILE."));
    }
    std::string hub = os::environmentVariable("HF_ENDPOINT");
    if (hub.empty()) hub = "https://huggingface.co";
    if (hub.ends_with('/')) hub.pop_back();
    return std::format("{}/{}/{}/resolve/main/{}", hub, parts[0], parts[1],
                       join({parts.begin() + 2, parts.end()}, "/"));
}

fs::path cachedPathOf(const std::string& source) {
    const std::string path = source.substr(0, source.find_first_of("?#"));
    const std::string name = safeFileName(path.substr(path.rfind('/') + 1));
    // Many files are called model.safetensors, so each address has a folder.
    return cacheHome() / "downloads" / std::format("{:016x}", RandomStream::key(source)) /
           fromUtf8(name.empty() ? "weights" : name);
}

fs::path fetchIntoCache(const std::string& source, const DownloadHooks& hooks) {
    fs::path file = cachedPathOf(source);
    if (isFile(file)) return file;
    const std::string url = urlOf(source);
    std::string bytes;
    try {
        bytes = download(url, hooks);
        hooks.verify(bytes);
    } catch (const Error& cause) {
        const Message byHand =
            msg("Check the network, or fetch the file another way and save it as %1.", file);
        throw Error(msg("%1 could not be downloaded. %2", url, cause.problem().what), {},
                    source == url ? byHand : msg("%1 HF_ENDPOINT can name a mirror.", byHand));
    }
    writeFileAtomically(file, bytes);
    return file;
}

}  // namespace sharpbox
