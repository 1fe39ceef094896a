#pragma once

#include <cstdint>
#include <iterator>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>

namespace warren {

/// The other side sent something that the native protocol does not allow.
class ProtocolError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

// A number's bytes.
constexpr unsigned kMoreFollows = 0x80;
constexpr unsigned kBitsAByte = 7;

/// Writes a number's bytes through an output iterator, and returns it.
template <typename Output>
Output putNumber(Output out, std::size_t value) {
    for (; value >= kMoreFollows; value >>= kBitsAByte) {
        *out++ = static_cast<char>(value | kMoreFollows);
    }
    *out++ = static_cast<char>(value);
    return out;
}

/// Appends the native protocol's primitives to a buffer. docs/protocol.md describes them.
class WireWriter {
public:
    explicit WireWriter(std::string& out) : out_{&out} {}

    void byte(std::uint8_t value) { *out_ += static_cast<char>(value); }

    void number(std::size_t value) { putNumber(std::back_inserter(*out_), value); }
    void signedNumber(int value);
    void text(std::string_view value);
    /// Appends bytes that are encoded already, with no length.
    void bytes(std::string_view encoded) { *out_ += encoded; }

private:
    std::string* out_;
};

/// Reads what `WireWriter` wrote, and throws `ProtocolError` at anything else.
class WireReader {
public:
    explicit WireReader(std::string_view bytes) : rest_{bytes} {}

    std::uint8_t byte() {
        if (rest_.empty()) {
            failAtEnd();
        }
        const auto value = static_cast<std::uint8_t>(rest_.front());
        rest_.remove_prefix(1);
        return value;
    }

    std::size_t number(std::size_t largest) {
        const std::uint8_t first = byte();
        return first < kMoreFollows && first <= largest ? first : restOfNumber(first, largest);
    }

    int signedNumber(int largestMagnitude);
    std::string_view text();
    std::string_view rest();
    [[nodiscard]] bool isAtEnd() const { return rest_.empty(); }
    void expectEnd() const;

private:
    [[noreturn]] static void failAtEnd();
    std::size_t restOfNumber(std::uint8_t first, std::size_t largest);

    std::string_view rest_;
};

/// Cuts a byte stream into length-prefixed messages.
class MessageSplitter {
public:
    explicit MessageSplitter(std::size_t longestMessage) : longest_{longestMessage} {}

    /// Takes bytes from the front of `input`, up to the end of the next message. If that completes it,
    /// returns it; it is valid until the next call, or as long as `input`'s bytes if that is shorter.
    std::optional<std::string_view> next(std::string_view& input);

    [[nodiscard]] bool midMessage() const { return lengthBits_ != 0; }

private:
    bool readLength(std::string_view& input);

    std::size_t longest_;
    std::size_t length_ = 0;
    unsigned lengthBits_ = 0;
    bool lengthKnown_ = false;
    std::string partial_;
};

}  // namespace warren
