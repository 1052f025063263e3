#pragma once

// LibTorch has Gloo built in, but ships ProcessGroupGloo.hpp without the Gloo headers that it
// includes. That class holds Gloo's types only by pointer, so these declarations are enough.

#include <chrono>
#include <string>
#include <vector>

namespace gloo {

class Context {
public:
    void setTimeout(std::chrono::milliseconds);
};

namespace transport {
class Device;
class UnboundBuffer {};
}  // namespace transport

namespace rendezvous {
/// LibTorch's header derives from it. Sharpbox never makes or calls one.
class Store {
public:
    virtual ~Store() = default;
    virtual void set(const std::string&, const std::vector<char>&) = 0;
    virtual std::vector<char> get(const std::string&) = 0;
    virtual void wait(const std::vector<std::string>&) = 0;
    virtual void wait(const std::vector<std::string>&, const std::chrono::milliseconds&) = 0;
};
}  // namespace rendezvous

}  // namespace gloo
