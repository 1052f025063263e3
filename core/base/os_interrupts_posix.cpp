#include <atomic>
#include <csignal>

#include "core/base/os.h"

namespace sharpbox::os {
namespace {

std::atomic<bool> interruptSeen = false;

}  // namespace

void catchInterrupts() {
    struct sigaction action{};
    action.sa_handler = [](int) { interruptSeen = true; };
    action.sa_flags = static_cast<int>(SA_RESETHAND | SA_RESTART);
    sigaction(SIGINT, &action, nullptr);
    // A cluster and its launcher may each send this one.
    action.sa_flags = SA_RESTART;
    sigaction(SIGTERM, &action, nullptr);
    // Unless nohup has asked for it to be ignored.
    if (struct sigaction before{};
        sigaction(SIGHUP, nullptr, &before) == 0 && before.sa_handler != SIG_IGN)
        sigaction(SIGHUP, &action, nullptr);
}

bool interrupted() {
    return interruptSeen;
}

}  // namespace sharpbox::os
