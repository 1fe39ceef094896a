#pragma once

#include <cstddef>
#include <type_traits>

// A frame is many rows of a few dozen bytes, for which a call to memcpy or memset costs more than the work.

namespace warren {

/// Calls `handle(offset, size)` for pieces that cover `length` bytes and may overlap. `size` is known at
/// compile time, so each piece is one instruction.
template <typename Handle>
void forEachPiece(std::size_t length, Handle handle) {
    const auto cover = [&](auto size) {
        for (std::size_t offset = 0; offset + size < length; offset += size) {
            handle(offset, size);
        }
        handle(length - size, size);
    };
    if (length >= 16) {
        cover(std::integral_constant<std::size_t, 16>{});
    } else if (length >= 4) {
        cover(std::integral_constant<std::size_t, 4>{});
    } else if (length >= 1) {
        cover(std::integral_constant<std::size_t, 1>{});
    }
}

}  // namespace warren
