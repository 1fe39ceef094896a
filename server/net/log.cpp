#include "server/net/log.hpp"

#include <poll.h>
#include <spdlog/sinks/base_sink.h>
#include <spdlog/spdlog.h>
#include <unistd.h>

#include <climits>

#include "common/text.hpp"

namespace warren::net {
namespace {

class UnblockedSink final : public spdlog::sinks::base_sink<std::mutex> {
protected:
    // NOLINTBEGIN(readability-identifier-naming): spdlog's names.
    void sink_it_(const spdlog::details::log_msg& message) override {
        if (pollfd error{STDERR_FILENO, POLLOUT, 0}; poll(&error, 1, 0) != 1) {
            ++leftOut_;
            return;
        }
        spdlog::memory_buf_t text;
        if (const long long count = std::exchange(leftOut_, 0); count > 0) {
            const std::string notice = counted(count, "line") + " left out, since the log was not being read";
            formatter_->format({"", spdlog::level::warn, notice}, text);
        }
        formatter_->format(message, text);
        // A pipe that is ready takes this much without blocking.
        text.resize(std::min<std::size_t>(text.size(), PIPE_BUF));
        text[text.size() - 1] = '\n';
        std::ignore = write(STDERR_FILENO, text.data(), text.size());
    }

    void flush_() override {}
    // NOLINTEND(readability-identifier-naming)

private:
    long long leftOut_ = 0;
};

}  // namespace

void startLog(const std::string& level) {
    spdlog::set_default_logger(std::make_shared<spdlog::logger>("warren", std::make_shared<UnblockedSink>()));
    spdlog::set_pattern("%Y-%m-%d %H:%M:%S %l: %v");
    spdlog::set_level(spdlog::level::from_str(level));
}

}  // namespace warren::net
