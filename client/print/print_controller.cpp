#include "client/print/print_controller.hpp"

#include <unistd.h>

#include <cerrno>
#include <cstdio>

#include "client/standard_input.hpp"

namespace warren::client {

void PrintController::prepare(Poller& poller, bool wantKeys) {
    wantKeys_ = wantKeys;
    if (wantKeys && source_ == Stdin::Owned) {
        poller.watch(STDIN_FILENO, POLLIN);
    } else if (wantKeys) {
        poller.wakeAfter({});  // stdio may hold bytes that no poll would show, so it does the waiting.
    }
}

Input PrintController::read(const Poller& poller) {
    Input input;
    if (poller.isReady(STDIN_FILENO)) {
        input = readStandardInput(decoder_);
    } else if (wantKeys_ && source_ == Stdin::Shared) {
        readByte(input);
    }
    if (input.ended) {
        input.add(decoder_.flush());
    }
    return input;
}

void PrintController::readByte(Input& input) {
    std::clearerr(stdin);
    if (const int byte = std::getchar(); byte != EOF) {
        input.add(decoder_.feed(static_cast<char>(byte)));
    } else {
        input.ended = std::feof(stdin) != 0 || errno != EINTR;
    }
}

}  // namespace warren::client
