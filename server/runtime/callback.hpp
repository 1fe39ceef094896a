#pragma once

#include <functional>
#include <memory>
#include <stop_token>
#include <utility>

#include "server/runtime/refusal.hpp"

namespace warren {

/// A value, or the refusal that came in its place.
template <typename Value>
class Result {
public:
    Result(Value value) : value_{std::make_unique<Value>(std::move(value))} {}
    Result(Refusal refusal) : refusal_{std::make_unique<const Refusal>(std::move(refusal))} {}

    /// Null if there is a value.
    [[nodiscard]] const Refusal* refusal() const { return refusal_.get(); }

    /// Throws the refusal, if there is one.
    [[nodiscard]] Value take() {
        if (const Refusal* refused = refusal()) {
            throw Refusal{*refused};
        }
        return std::move(*value_);
    }

private:
    std::unique_ptr<Value> value_;
    std::unique_ptr<const Refusal> refusal_;
};

/// Where an answer goes. It is called on the game thread, either at once or later.
template <typename Value>
struct Callback {
    /// Set once nobody waits for the answer.
    std::stop_token cancelled;
    std::function<void(Result<Value>)> receive;

    void operator()(Result<Value> result) const {
        if (!cancelled.stop_requested()) {
            receive(std::move(result));
        }
    }
};

}  // namespace warren
