#pragma once

#include <stdexcept>
#include <thread>

#include "tests/support/lsp_client.hpp"

namespace tests {

/// Until the server has compiled, indexed and begun to watch all that it will. Gives its statistics.
inline Json wait_until_idle(LspClient& client) {
  // Nothing announces it. The pause only keeps the questions from taking a core.
  constexpr std::chrono::milliseconds pause{20};
  constexpr int most_questions = 3000;
  for (int asked = 0; asked < most_questions; ++asked) {
    Json statistics = client.request("shadelens/statistics", Json::object()).at("result");
    if (statistics.at("isIdle")) return statistics;
    std::this_thread::sleep_for(pause);
  }
  throw std::runtime_error{"the server is never idle"};
}

}  // namespace tests
