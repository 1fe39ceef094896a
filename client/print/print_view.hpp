#pragma once

#include <string>

#include "client/view.hpp"

namespace warren::client {

/// The transcript on stdout, and notices on stderr.
class PrintView final : public View {
public:
    PrintView();
    PrintView(const PrintView&) = delete;
    PrintView(PrintView&&) = delete;
    PrintView& operator=(const PrintView&) = delete;
    PrintView& operator=(PrintView&&) = delete;
    /// On a terminal, ends a prompt's line, so that what follows starts on its own.
    ~PrintView() override;

    void show(const Frame& frame) override;
    void write(const Text& text) override;
    /// Throws `std::system_error` if stdout cannot be written.
    void flush() override;

private:
    std::string pending_;
    bool showsTips_;
    bool midLine_ = false;
};

}  // namespace warren::client
