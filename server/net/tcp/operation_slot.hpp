#pragma once

#include <array>
#include <cstddef>
#include <memory>

namespace warren::net {

/// Room for one of Asio's pending operations, inside its connection. A key then needs no allocation, and the
/// operation lies beside what its handler is about to use.
class OperationSlot {
public:
    template <typename Value>
    class Allocator {
    public:
        using value_type = Value;  // NOLINT(readability-identifier-naming): the standard's name.

        explicit Allocator(OperationSlot& slot) : slot_{&slot} {}
        template <typename Other>
        explicit Allocator(const Allocator<Other>& other) : slot_{&other.slot()} {}

        friend bool operator==(const Allocator&, const Allocator&) = default;

        [[nodiscard]] OperationSlot& slot() const { return *slot_; }

        // Another version of Asio may have larger operations.
        [[nodiscard]] Value* allocate(std::size_t count) const {
            void* const place = &slot_->bytes_;
            return count * sizeof(Value) <= kSize ? static_cast<Value*>(place)
                                                  : std::allocator<Value>{}.allocate(count);
        }

        void deallocate(Value* operation, std::size_t count) const {
            if (count * sizeof(Value) > kSize) {
                std::allocator<Value>{}.deallocate(operation, count);
            }
        }

    private:
        OperationSlot* slot_;
    };

    /// Only one operation may have it at a time.
    [[nodiscard]] Allocator<std::byte> allocator() { return Allocator<std::byte>{*this}; }

private:
    static constexpr std::size_t kSize = 160;

    alignas(std::max_align_t) std::array<std::byte, kSize> bytes_{};
};

}  // namespace warren::net
