#include "common/wire.hpp"

#include <utility>

namespace warren {
namespace {

constexpr unsigned kMostBits = 5 * kBitsAByte;

// Adds one byte to a number being read. True when it was the last.
bool addDigit(std::size_t& value, unsigned& bits, std::uint8_t digit) {
    if (bits >= kMostBits) {
        throw ProtocolError{"a number of more than 5 bytes"};
    }
    value |= static_cast<std::size_t>(digit & (kMoreFollows - 1)) << bits;
    bits += kBitsAByte;
    return digit < kMoreFollows;
}

void checkLimit(std::string_view what, std::size_t value, std::size_t largest) {
    if (value > largest) {
        throw ProtocolError{std::string{what} + " of " + std::to_string(value) + " where the limit is " +
                            std::to_string(largest)};
    }
}

}  // namespace

void WireWriter::signedNumber(int value) {
    number(value < 0 ? (static_cast<std::size_t>(-value) * 2) - 1 : static_cast<std::size_t>(value) * 2);
}

void WireWriter::text(std::string_view value) {
    number(value.size());
    *out_ += value;
}

void WireReader::failAtEnd() {
    throw ProtocolError{"a message that ends too soon"};
}

std::size_t WireReader::restOfNumber(std::uint8_t first, std::size_t largest) {
    std::size_t value = 0;
    unsigned bits = 0;
    for (std::uint8_t digit = first; !addDigit(value, bits, digit);) {
        digit = byte();
    }
    checkLimit("a value", value, largest);
    return value;
}

int WireReader::signedNumber(int largestMagnitude) {
    const std::size_t folded = number(static_cast<std::size_t>(largestMagnitude) * 2);
    const auto magnitude = static_cast<int>((folded + 1) / 2);
    return folded % 2 == 0 ? magnitude : -magnitude;
}

std::string_view WireReader::text() {
    const std::size_t length = number(SIZE_MAX);
    checkLimit("a text length", length, rest_.size());
    const std::string_view value = rest_.substr(0, length);
    rest_.remove_prefix(length);
    return value;
}

std::string_view WireReader::rest() {
    return std::exchange(rest_, {});
}

void WireReader::expectEnd() const {
    if (!rest_.empty()) {
        throw ProtocolError{"surplus bytes at the end of a message"};
    }
}

std::optional<std::string_view> MessageSplitter::next(std::string_view& input) {
    if (!readLength(input)) {
        return std::nullopt;
    }
    std::string_view message = input.substr(0, length_ - partial_.size());
    input.remove_prefix(message.size());
    if (message.size() < length_) {
        message = partial_.append(message);
    }
    if (message.size() < length_) {
        return std::nullopt;
    }
    length_ = 0;
    lengthBits_ = 0;
    lengthKnown_ = false;
    return message;
}

bool MessageSplitter::readLength(std::string_view& input) {
    while (!lengthKnown_ && !input.empty()) {
        partial_.clear();
        lengthKnown_ = addDigit(length_, lengthBits_, static_cast<std::uint8_t>(input.front()));
        input.remove_prefix(1);
        checkLimit("a message length", length_, longest_);
    }
    return lengthKnown_;
}

}  // namespace warren
