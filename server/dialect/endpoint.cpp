#include "server/dialect/endpoint.hpp"

#include "server/dialect/text_dialect.hpp"

namespace warren::dialect {
namespace {

constexpr std::size_t kMostCellsATurn = 200'000;

}  // namespace

Endpoint::Endpoint(session::Hub& hub)
    : session_{hub}, dialect_{std::make_unique<TextDialect>(session_, outbox_)} {}

void Endpoint::receive(std::string_view& input) {
    while (!input.empty() && !isClosed() && outbox_.bytes.size() < kHighWater &&
           outbox_.cellsDrawn < kMostCellsATurn) {
        dialect_->consume(input);
        adoptSuccessor();
    }
}

void Endpoint::endInput() {
    // An unfinished last line may still ask for another dialect, whose input has then ended too.
    while (!isClosed()) {
        dialect_->endInput();
        adoptSuccessor();
    }
}

void Endpoint::dismiss(std::string_view reason) {
    if (!isClosed()) {
        dialect_->close(Parting::Dropped, reason);
    }
}

void Endpoint::takeOutput(std::string& bytes) {
    if (!isClosed()) {
        dialect_->refresh();
    }
    outbox_.cellsDrawn = 0;
    bytes.clear();
    bytes.swap(outbox_.bytes);
}

void Endpoint::adoptSuccessor() {
    if (auto successor = dialect_->takeSuccessor()) {
        dialect_ = std::move(successor);
    }
}

}  // namespace warren::dialect
