#pragma once

#include <map>

#include "server/lsp/client.hpp"

namespace server {

/// Gives the client's ranges for one answer. It counts through each line once, however many ranges lie on it.
/// The files must outlive it.
class RangeConverter {
 public:
  explicit RangeConverter(const Client& client) : encoding_(client.encoding) {}

  protocol::Range operator()(const core::SourceRange& range) {
    return {position_of(*range.file, range.begin), position_of(*range.file, range.end)};
  }
  protocol::Position position_of(const core::SourceFile& file, core::SourceOffset offset);

 private:
  protocol::PositionEncoding encoding_;
  std::map<const char*, protocol::LineIndex> lines_;  // by where each starts
};

}  // namespace server
