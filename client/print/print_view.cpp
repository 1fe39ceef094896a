#include "client/print/print_view.hpp"

#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <system_error>
#include <tuple>

namespace warren::client {
namespace {

constexpr std::size_t kLargestBatch = 60 << 10;

}  // namespace

PrintView::PrintView() : showsTips_{isatty(STDIN_FILENO) != 0} {}

PrintView::~PrintView() {
    if (midLine_ && isatty(STDOUT_FILENO) != 0) {
        std::ignore = std::putchar('\n');
    }
}

void PrintView::show(const Frame& frame) {
    appendText(pending_, frame);
    if (pending_.size() >= kLargestBatch) {
        flush();
    }
}

void PrintView::write(const Text& text) {
    if (text.channel == Channel::Output) {
        pending_ += text.text;
    } else if (text.channel == Channel::Notice || showsTips_) {
        flush();
        std::ignore = std::fputs(text.text.c_str(), stderr);
    }
}

// Through stdio, so that the transcript stays in order with what a host program prints.
void PrintView::flush() {
    if (pending_.empty()) {
        return;
    }
    midLine_ = pending_.back() != '\n';
    if (std::fwrite(pending_.data(), 1, pending_.size(), stdout) != pending_.size() ||
        std::fflush(stdout) != 0) {
        throw std::system_error{errno, std::generic_category(), "cannot write to standard output"};
    }
    pending_.clear();
}

}  // namespace warren::client
